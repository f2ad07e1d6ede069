#include "server/operations/address.h"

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

absl::Status CannotListen(const std::string& address, const char* flag) {
  return absl::UnavailableError(absl::StrCat(
      "cannot listen on ", address,
      ": the port is in use, or the address is not this machine's; choose another with ", flag));
}

}  // namespace sortie::server
