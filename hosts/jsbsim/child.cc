#include "hosts/jsbsim/child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hosts/common/private_server.h"
#include "hosts/jsbsim/control_socket.h"

namespace sortie::jsbsim {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view kNoFilter =
    "the kernel refuses a seccomp filter, without which JSBSim would listen on every interface\n";

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

std::string FindProgram(std::string wanted) {
  if (wanted.empty()) wanted = Variable("SORTIE_JSBSIM");
  if (wanted.empty()) wanted = hosts::SiblingProgram("JSBSim");
  std::vector<std::string> folders = {"."};
  if (wanted.find('/') == std::string::npos) folders = absl::StrSplit(Variable("PATH"), ':');
  for (const std::string& folder : folders) {
    const std::filesystem::path file = std::filesystem::path(folder) / wanted;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0)
      return std::filesystem::absolute(file);
  }
  throw std::runtime_error("cannot find the program " + wanted +
                           "; ./dev build fetches JSBSim, or name it with --jsbsim PATH");
}

Child::Child(const Program& program, const std::vector<std::string>& flags,
             std::filesystem::path log)
    : log_(std::move(log)), socket_(log_.string() + ".socket") {
  std::vector<std::string> words = {program.path};
  words.insert(words.end(), flags.begin(), flags.end());
  Spawn(words, ListenAt(socket_).get());
  if (pid_ <= 0) {
    throw std::runtime_error("cannot start " + program.path +
                             "; check the limits on processes and open files");
  }
}

Child::~Child() {
  if (!status_) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  std::error_code ignored;
  for (const auto& file : {log_, socket_}) std::filesystem::remove(file, ignored);
}

void Child::Spawn(std::vector<std::string> words, int listener) {
  std::vector<std::string> variables = {"JSBSIM_DEBUG=0"};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("JSBSIM_")) variables.emplace_back(*variable);
  }
  const std::vector<char*> argv = Pointers(words);
  const std::vector<char*> envp = Pointers(variables);
  const std::string folder = log_.parent_path();
  const Descriptor log(open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!log.is_open()) return;

  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent || chdir(folder.c_str()) != 0 || dup2(log.get(), STDOUT_FILENO) < 0 ||
      dup2(log.get(), STDERR_FILENO) < 0) {
    _exit(127);
  }
  if (SubstituteForNetwork(listener)) {
    execve(argv[0], argv.data(), envp.data());
  } else {
    [[maybe_unused]] const ssize_t written =
        write(STDERR_FILENO, kNoFilter.data(), kNoFilter.size());
  }
  _exit(127);
}

Descriptor Child::Connect() const { return ConnectTo(socket_); }

bool Child::EndsWithin(milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (!status_) {
    if (int status = 0; waitpid(pid_, &status, WNOHANG) != 0) {
      status_ = status;
    } else if (std::chrono::steady_clock::now() >= deadline) {
      return false;
    } else {
      std::this_thread::sleep_for(milliseconds(2));
    }
  }
  return true;
}

bool Child::EndedBy(int signal) const {
  return status_ && WIFSIGNALED(*status_) && WTERMSIG(*status_) == signal;
}

std::string Child::Log() const {
  std::ostringstream text;
  text << std::ifstream(log_).rdbuf();
  return text.str();
}

std::string Child::Fate() {
  constexpr size_t kLastLines = 8;
  constexpr size_t kLineLength = 300;
  std::string fate = "stopped answering";
  if (EndsWithin(milliseconds(500))) {
    fate = WIFSIGNALED(*status_) ? absl::StrCat("was ended by signal ", WTERMSIG(*status_))
                                 : absl::StrCat("exited with status ", WEXITSTATUS(*status_));
  }
  const std::vector<std::string> lines = absl::StrSplit(Log(), '\n', absl::SkipWhitespace());
  if (!lines.empty()) fate += ". It last said:";
  for (size_t i = lines.size() - std::min(lines.size(), kLastLines); i < lines.size(); ++i)
    absl::StrAppend(&fate, "\n  ", absl::StripAsciiWhitespace(lines[i]).substr(0, kLineLength));
  return fate;
}

}  // namespace sortie::jsbsim
