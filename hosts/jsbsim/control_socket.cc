#include "hosts/jsbsim/control_socket.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <iterator>
#include <stdexcept>

namespace sortie::jsbsim {
namespace {

#if defined(__x86_64__)
constexpr uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
#error "Name this processor's AUDIT_ARCH here."
#endif

// The call is skipped, and fails with error 0. That is, it returns 0.
constexpr uint32_t kReturnZero = SECCOMP_RET_ERRNO;

// A new socket, after `bind` or `connect` has succeeded on it. An address holds only 107 bytes, so
// the folder goes by a descriptor.
Descriptor UnixSocket(const std::filesystem::path& path,
                      int (*attach)(int, const sockaddr*, socklen_t)) {
  const Descriptor folder(open(path.parent_path().c_str(), O_PATH | O_CLOEXEC));
  sockaddr_un address{.sun_family = AF_UNIX};
  std::snprintf(address.sun_path, sizeof(address.sun_path), "/proc/self/fd/%d/%s", folder.get(),
                path.filename().c_str());
  Descriptor handle(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (attach(handle.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0)
    return Descriptor();
  return handle;
}

}  // namespace

Descriptor ListenAt(const std::filesystem::path& path) {
  Descriptor listener = UnixSocket(path, bind);
  if (!listener.is_open() || listen(listener.get(), 1) != 0) {
    throw std::runtime_error("cannot make the socket " + path.string() +
                             "; check the limit on open files, or set TMPDIR to a local folder");
  }
  return listener;
}

Descriptor ConnectTo(const std::filesystem::path& path) { return UnixSocket(path, connect); }

bool SubstituteForNetwork(int listener) {
  // A jump's two numbers are how many lines to skip if it is equal, and if it is not.
  sock_filter filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kArchitecture, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      // Binding descriptor 0 succeeds, and changes nothing.
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_bind, 0, 2),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, STDIN_FILENO, 5, 6),
      // A new socket is descriptor 0 for IPv4, real for Unix, and otherwise refused.
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 5),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_UNIX, 2, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAFNOSUPPORT),
      BPF_STMT(BPF_RET | BPF_K, kReturnZero),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const sock_fprog program{std::size(filter), filter};
  return dup2(listener, STDIN_FILENO) == STDIN_FILENO &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace sortie::jsbsim
