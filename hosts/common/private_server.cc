#include "hosts/common/private_server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <stdexcept>
#include <utility>

namespace sortie::hosts {
namespace {

constexpr int kStartTimeoutMs = 30'000;

std::string ReadLine(int descriptor) {
  std::string line;
  pollfd waiting{descriptor, POLLIN, 0};
  char next = 0;
  while (poll(&waiting, 1, kStartTimeoutMs) > 0 && read(descriptor, &next, 1) == 1 && next != '\n')
    line += next;
  return line;
}

}  // namespace

std::string SiblingProgram(const std::string& name) {
  std::error_code ignored;
  const auto beside = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / name;
  return std::filesystem::exists(beside, ignored) ? beside.string() : name;
}

PrivateServer::PrivateServer(const std::vector<std::string>& flags, const std::string& listen) {
  std::vector<std::string> words = {SiblingProgram("sortie-server"), "--listen", listen};
  if (std::ranges::count(flags, "--log-level") == 0)
    words.insert(words.end(), {"--log-level", "error"});
  words.insert(words.end(), flags.begin(), flags.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  std::array<int, 2> output{};
  if (pipe2(output.data(), O_CLOEXEC) != 0)
    throw std::runtime_error("cannot make a pipe for sortie-server");
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ == 0) {
    // A shell starts its background jobs with this signal ignored.
    std::signal(SIGINT, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGINT);
    if (getppid() == parent && dup2(output[1], STDOUT_FILENO) >= 0) execvp(argv[0], argv.data());
    _exit(127);
  }
  close(output[1]);
  const std::string line = pid_ > 0 ? ReadLine(output[0]) : "";
  for (const std::string& flag : flags) {
    if (line.empty() || !(flag.ends_with("-listen") || flag == "--inspect")) continue;
    const std::string next = ReadLine(output[0]);
    const std::string address = next.substr(next.rfind(' ') + 1);
    if (next.starts_with("metrics")) metrics_address_ = address;
    if (next.starts_with("websocket")) websocket_address_ = address;
    if (next.starts_with("inspector")) inspector_url_ = address;
  }
  close(output[0]);

  const std::string greeting = "listening on ";
  if (!line.starts_with(greeting)) {
    const int status = Stop();
    const bool missing = WIFEXITED(status) && WEXITSTATUS(status) == 127;
    throw std::runtime_error(missing ? "cannot run " + words[0] +
                                           "; put it beside this program, or use --server"
                                     : words[0] + " did not start");
  }
  address_ = line.substr(greeting.size());
}

int PrivateServer::Stop(int signal) {
  int status = 0;
  if (pid_ <= 0) return status;
  kill(pid_, signal);
  kill(pid_, SIGCONT);
  waitpid(std::exchange(pid_, -1), &status, 0);
  return status;
}

PrivateServer::~PrivateServer() { Stop(); }

}  // namespace sortie::hosts
