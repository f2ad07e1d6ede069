#include "hosts/jsbsim/child.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hosts/common/private_server.h"

namespace sortie::jsbsim {
namespace {

using std::chrono::milliseconds;

// A message that carries one descriptor between processes.
struct Parcel {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
};

bool SendDescriptor(int channel, int descriptor) {
  Parcel parcel;
  cmsghdr* header = CMSG_FIRSTHDR(&parcel.message);
  header->cmsg_len = CMSG_LEN(sizeof(int));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &descriptor, sizeof(int));
  return sendmsg(channel, &parcel.message, MSG_NOSIGNAL) == 1;
}

Descriptor ReceiveDescriptor(int channel) {
  Parcel parcel;
  int descriptor = -1;
  if (recvmsg(channel, &parcel.message, MSG_CMSG_CLOEXEC) == 1) {
    if (const cmsghdr* header = CMSG_FIRSTHDR(&parcel.message))
      std::memcpy(&descriptor, CMSG_DATA(header), sizeof(int));
  }
  return Descriptor(descriptor);
}

// JSBSim listens on every interface, so it gets a network that has only a loopback.
bool EnterPrivateNetwork() {
  if (unshare(CLONE_NEWNET) != 0 && unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0) return false;
  const Descriptor handle(socket(AF_INET, SOCK_DGRAM, 0));
  ifreq loopback{};
  std::strcpy(loopback.ifr_name, "lo");
  loopback.ifr_flags = IFF_UP;
  return ioctl(handle.get(), SIOCSIFFLAGS, &loopback) == 0;
}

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
    : log_(std::move(log)) {
  std::vector<std::string> words = {program.path};
  words.insert(words.end(), flags.begin(), flags.end());
  if (program.private_network) Spawn(words, true);
  if (!socket_.is_open()) Spawn(words, false);
  if (!socket_.is_open()) {
    throw std::runtime_error("cannot start " + program.path +
                             "; check the limits on processes and open files");
  }
}

Child::~Child() {
  Stop();
  std::error_code ignored;
  std::filesystem::remove(log_, ignored);
}

void Child::Spawn(std::vector<std::string> words, bool private_network) {
  std::vector<std::string> variables = {"JSBSIM_DEBUG=0"};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("JSBSIM_")) variables.emplace_back(*variable);
  }
  const std::vector<char*> argv = Pointers(words);
  const std::vector<char*> envp = Pointers(variables);
  const std::string folder = log_.parent_path();
  const Descriptor log(open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  std::array<int, 2> ends{};
  if (!log.is_open() || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return;
  const Descriptor ours(ends[0]);
  Descriptor theirs(ends[1]);

  const pid_t parent = getpid();
  status_.reset();
  pid_ = fork();
  if (pid_ == 0) {
    if (private_network && !EnterPrivateNetwork()) _exit(127);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent && chdir(folder.c_str()) == 0 && dup2(log.get(), STDOUT_FILENO) >= 0 &&
        dup2(log.get(), STDERR_FILENO) >= 0 &&
        SendDescriptor(theirs.get(), ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))) {
      execve(argv[0], argv.data(), envp.data());
    }
    _exit(127);
  }
  theirs = Descriptor();
  if (pid_ > 0) socket_ = ReceiveDescriptor(ours.get());
  if (!socket_.is_open()) Stop();
}

void Child::Stop() {
  if (pid_ <= 0 || status_) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, &status_.emplace(), 0);
}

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
