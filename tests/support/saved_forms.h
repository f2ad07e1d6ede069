#pragma once

#include <map>
#include <string>

#include "absl/strings/str_replace.h"

namespace sortie::testing {

// Each byte is taken as a character of Latin-1.
inline std::string Utf16(const std::string& text, bool big_endian = false) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : text)
    bytes += big_endian ? std::string{0, letter} : std::string{letter, 0};
  return bytes;
}

// An ASCII text as editors and shells save it, by the name of the form.
inline std::map<std::string, std::string> SavedForms(const std::string& text) {
  const std::string crlf = absl::StrReplaceAll(text, {{"\n", "\r\n"}});
  return {{"CRLF", crlf},
          {"CR", absl::StrReplaceAll(text, {{"\n", "\r"}})},
          {"no-break spaces", absl::StrReplaceAll(text, {{" ", "\xC2\xA0"}})},
          {"byte-order mark", "\xEF\xBB\xBF" + text},
          {"UTF-16LE", Utf16(crlf)},
          {"UTF-16BE", Utf16(text, /*big_endian=*/true)}};
}

}  // namespace sortie::testing
