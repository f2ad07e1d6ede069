// Reads data sheets as users write them.
#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace sortie {

// Parses JSON, or the Protocol Buffers text format when the text does not start with '{'.
// The text may be a file's bytes; see DecodeText. In JSON, a key whose value is null is left out.
absl::Status ParseSheet(std::string_view text, google::protobuf::Message& sheet);

// "line 7: ", for the line of a sheet that sets a field such as "weapons[1].gun.range_m", or else
// the nearest part around it. Empty when there is none. `sheet` gives the type.
std::string LineOf(std::string_view text, const google::protobuf::Message& sheet,
                   const std::string& field);

}  // namespace sortie
