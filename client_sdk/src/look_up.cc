#include "client_sdk/src/look_up.h"

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netdb.h>
#include <sys/socket.h>
#endif

#include <array>

namespace sortie::sdk {
namespace {

std::vector<std::string> Addresses(const std::string& host, int flags) {
  addrinfo hints{};
  hints.ai_flags = flags;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), nullptr, &hints, &found) != 0) return {};
  std::vector<std::string> addresses;
  for (const addrinfo* at = found; at != nullptr; at = at->ai_next) {
    std::array<char, NI_MAXHOST> text{};
    if (getnameinfo(at->ai_addr, at->ai_addrlen, text.data(), text.size(), nullptr, 0,
                    NI_NUMERICHOST) != 0) {
      continue;
    }
    const std::string number = text.data();
    addresses.push_back(at->ai_family == AF_INET6 ? "[" + number + "]" : number);
  }
  freeaddrinfo(found);
  return addresses;
}

}  // namespace

bool IsNumericHost(const std::string& host) { return !Addresses(host, AI_NUMERICHOST).empty(); }

std::vector<std::string> LookUpHost(const std::string& host) { return Addresses(host, 0); }

}  // namespace sortie::sdk
