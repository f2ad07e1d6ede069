// Turns a file's bytes into text, for data sheets, missions and levels.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace sortie {

// Takes UTF-8, or UTF-16 with its byte-order mark. The text is UTF-8 with no mark, plain spaces and
// lines that end in \n. UTF-8 is not checked, so that a comment may be in any code page.
// On a failure, `text` stays as it was.
absl::Status DecodeText(std::string_view bytes, std::string& text);

}  // namespace sortie
