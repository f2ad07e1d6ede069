// Reads data sheets as users write them.
#pragma once

#include <google/protobuf/message.h>

#include <string_view>

#include "absl/status/status.h"

namespace sortie {

// Parses JSON, or the Protocol Buffers text format when the text does not start with '{'.
// Accepts a byte-order mark, UTF-16 and any line ending.
absl::Status ParseSheet(std::string_view text, google::protobuf::Message& sheet);

}  // namespace sortie
