// The two ways in which a host's input is turned down.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sortie/v1/reply.pb.h"

namespace sortie::server {

// One change or order is left out, and the world flies on.
struct Refusal : std::runtime_error {
  Refusal(v1::Problem::Code problem, std::string field_at_fault, const std::string& message)
      : std::runtime_error(message), code(problem), field(std::move(field_at_fault)) {}

  v1::Problem::Code code;
  std::string field;
};

// The message is the field's name followed by the other arguments.
template <class... Text>
Refusal BadValue(const std::string& field, const Text&... text) {
  return {v1::Problem::CODE_BAD_VALUE, field, absl::StrCat(field, " ", text...)};
}

// The stream ends with this status.
struct StreamError : std::runtime_error {
  StreamError(absl::StatusCode status, const std::string& message)
      : std::runtime_error(message), code(status) {}

  absl::StatusCode code;
};

// Call inside a catch block, for an exception that nothing expected.
inline absl::Status StatusOfFault() {
  constexpr const char* kLead = "the server failed on this world: ";
  try {
    throw;
  } catch (const std::exception& error) {
    return absl::InternalError(absl::StrCat(kLead, error.what()));
  } catch (...) {
    return absl::InternalError(absl::StrCat(kLead, "an exception of unknown type"));
  }
}

// Call before the change is made, with what the count would then be.
inline void CheckLimit(size_t wanted, size_t limit, const char* things, const char* field) {
  if (wanted <= limit) return;
  throw Refusal(v1::Problem::CODE_OVER_LIMIT, field,
                absl::StrCat("the world would have more than ", limit, " ", things,
                             ", which is this server's limit; send fewer"));
}

inline void CheckName(const std::string& name, const char* field) {
  constexpr size_t kMaxBytes = 256;
  if (name.size() > kMaxBytes)
    throw BadValue(field, "is longer than ", kMaxBytes, " bytes; shorten it");
}

// A host's name, fit to go into a message.
inline std::string Quoted(const std::string& name) {
  return name.size() > 256 ? "with a long name" : absl::StrCat("\"", name, "\"");
}

}  // namespace sortie::server
