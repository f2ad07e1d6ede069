#include "server/operations/address.h"

#include <arpa/inet.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace sortie::server {

absl::StatusOr<Address> Address::Parse(const std::string& text, const char* flag) {
  const size_t colon = text.rfind(':');
  const std::string host = text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  uint32_t port = 0;
  if (colon == std::string::npos || host.empty() ||
      host.find_first_of(bracketed ? ", " : ", :") != std::string::npos ||
      !absl::SimpleAtoi(text.substr(colon + 1), &port) || port > 65535) {
    return absl::InvalidArgumentError(absl::StrCat(
        flag, " is \"", text, "\"; write HOST:PORT, such as 127.0.0.1:7678 or [::1]:7678"));
  }
  return Address{host, static_cast<uint16_t>(port)};
}

bool Address::IsLoopback() const {
  if (host.starts_with('[')) {
    in6_addr six{};
    return inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &six) == 1 &&
           IN6_IS_ADDR_LOOPBACK(&six);
  }
  in_addr four{};
  return host == "localhost" || (inet_pton(AF_INET, host.c_str(), &four) == 1 &&
                                 ntohl(four.s_addr) >> 24U == IN_LOOPBACKNET);
}

absl::Status CannotListen(const std::string& address, const char* flag) {
  return absl::UnavailableError(absl::StrCat(
      "cannot listen on ", address,
      ": the port is in use, or the address is not this machine's; choose another with ", flag));
}

}  // namespace sortie::server
