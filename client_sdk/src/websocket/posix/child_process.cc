#include "client_sdk/src/websocket/child_process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"

extern char** environ;

namespace sortie::sdk {
namespace {

struct Pipe {
  Pipe() {
#ifdef __APPLE__
    if (pipe(ends.data()) != 0) return;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
    if (pipe2(ends.data(), O_CLOEXEC) != 0) ends = {-1, -1};
#endif
  }
  ~Pipe() { Close(0), Close(1); }
  void Close(size_t end) {
    if (ends[end] >= 0) close(std::exchange(ends[end], -1));
  }

  std::array<int, 2> ends{-1, -1};  // To read, and to write.
};

absl::Status StatusOfErrno(int number) {
  return {number == ENOENT ? absl::StatusCode::kNotFound : absl::StatusCode::kUnavailable,
          std::generic_category().message(number)};
}

}  // namespace

struct ChildProcess::Handles {
  Pipe input;
  Pipe output;
  pid_t pid = 0;
};

absl::StatusOr<std::shared_ptr<ChildProcess>> ChildProcess::Start(
    const std::vector<std::string>& words, const std::string& input) {
  auto handles = std::make_unique<Handles>();
  // Now, since writing to a child that has already gone would raise SIGPIPE in the game.
  if (handles->output.ends[0] < 0 ||
      write(handles->input.ends[1], input.data(), input.size()) != std::ssize(input)) {
    return StatusOfErrno(errno);
  }
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (const std::string& word : words) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const absl::Cleanup free_actions = [&] { posix_spawn_file_actions_destroy(&actions); };
  posix_spawn_file_actions_adddup2(&actions, handles->input.ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, handles->output.ends[1], STDOUT_FILENO);
  if (const int error =
          posix_spawnp(&handles->pid, argv[0], &actions, nullptr, argv.data(), environ))
    return StatusOfErrno(error);
  handles->input.Close(0);
  handles->output.Close(1);
  return std::make_shared<ChildProcess>(std::move(handles));
}

std::string ChildProcess::BesideThisCode(const std::string& program) {
  Dl_info code{};
  if (dladdr(reinterpret_cast<void*>(&StatusOfErrno), &code) == 0) return program;
  std::error_code ignored;
  return std::filesystem::absolute(code.dli_fname, ignored).replace_filename(program);
}

ChildProcess::ChildProcess(std::unique_ptr<Handles> handles) : handles_(std::move(handles)) {}

ChildProcess::~ChildProcess() = default;

std::string ChildProcess::ReadLine() {
  std::string line;
  for (char next = 0;;) {
    const ssize_t count = read(handles_->output.ends[0], &next, 1);
    if (count < 0 && errno == EINTR) continue;
    if (count != 1 || next == '\n') return line;
    line += next;
  }
}

void ChildProcess::Stop(std::chrono::milliseconds patience) {
  handles_->input.Close(1);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (waitpid(handles_->pid, nullptr, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) kill(handles_->pid, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace sortie::sdk
