#include "hosts/jsbsim/scratch.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace sortie::jsbsim {

Scratch::Scratch() {
  const char* parent = std::getenv("TMPDIR");
  if (parent == nullptr || *parent == 0) parent = "/tmp";
  std::string name = std::filesystem::absolute(parent) / "sortie-jsbsim-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error(std::string("cannot make a folder in ") + parent + ": " +
                             std::strerror(errno) + "; set TMPDIR to one that can be written");
  }
  path_ = name;

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
  const Descriptor listening(ends[0]);
  lifeline_ = Descriptor(ends[1]);
  sweeper_ = fork();
  if (sweeper_ != 0) return;
  // What kills the bridge's whole process group must spare the sweeper.
  setsid();
  signal(SIGTERM, SIG_IGN);
  dup2(listening.get(), STDIN_FILENO);
  execl("/bin/sh", "sh", "-c", "read -r line; exec rm -rf -- \"$0\"", name.c_str(), nullptr);
  _exit(127);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  if (sweeper_ <= 0) return;
  kill(sweeper_, SIGKILL);
  waitpid(sweeper_, nullptr, 0);
}

void Scratch::Write(const std::filesystem::path& name, std::string_view text) const {
  const std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << text << std::flush))
    throw std::runtime_error("cannot write " + file.string());
}

}  // namespace sortie::jsbsim
