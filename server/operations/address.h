#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "net/names.h"

namespace sortie::server {

struct Address {
  // `flag` is named in the error.
  static absl::StatusOr<Address> Parse(const std::string& text, const char* flag);

  bool IsLoopback() const { return net::IsLoopbackHost(host); }
  std::string WithPort(int bound_port) const { return host + ":" + std::to_string(bound_port); }

  std::string host;  // IPv6 keeps its brackets.
  uint16_t port = 0;
};

// The error for an address that could not be bound.
absl::Status CannotListen(const std::string& address, const char* flag);

}  // namespace sortie::server
