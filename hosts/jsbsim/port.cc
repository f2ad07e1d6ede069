#include "hosts/jsbsim/port.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <atomic>
#include <cstdio>
#include <stdexcept>

namespace sortie::jsbsim {
namespace {

// Below the ports that the kernel hands out for outgoing connections.
constexpr unsigned kFirstPort = 20'000;
constexpr unsigned kPorts = 10'000;

template <class Address>
Descriptor Bound(int family, const Address& address) {
  Descriptor handle(socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const bool bound =
      bind(handle.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
  return bound ? std::move(handle) : Descriptor();
}

}  // namespace

Port::Port() {
  static std::atomic<unsigned> next = static_cast<unsigned>(getpid()) * 101;
  for (unsigned tries = 0; tries < kPorts; ++tries) {
    number_ = static_cast<uint16_t>(kFirstPort + next++ % kPorts);
    // An abstract name leaves no file, and is released even when its owner is killed.
    sockaddr_un name{.sun_family = AF_UNIX};
    std::snprintf(name.sun_path + 1, sizeof(name.sun_path) - 1, "sortie-jsbsim-%d", number_);
    claim_ = Bound(AF_UNIX, name);
    if (claim_.is_open() && Bound(AF_INET, Loopback()).is_open()) return;
  }
  throw std::runtime_error("no TCP port from 20000 to 29999 is free for JSBSim");
}

sockaddr_in Port::Loopback() const {
  return {.sin_family = AF_INET, .sin_port = htons(number_), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

}  // namespace sortie::jsbsim
