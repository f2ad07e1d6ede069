#include "proto/text_decoding.h"

#include <boost/locale/encoding_utf.hpp>
#include <cstdint>
#include <optional>

#include "absl/strings/str_replace.h"

namespace sortie {
namespace {

// It begins with a byte-order mark.
std::optional<std::string> Utf8FromUtf16(const std::string& bytes) try {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const size_t high = bytes[0] == '\xFE' ? 0 : 1;
  std::u16string units;
  for (size_t i = 0; i < bytes.size(); i += 2)
    units += static_cast<char16_t>(uint8_t(bytes[i + high]) << 8U | uint8_t(bytes[i + 1 - high]));
  return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
} catch (const boost::locale::conv::conversion_error&) {
  return std::nullopt;
}

}  // namespace

absl::Status DecodeText(std::string_view bytes, std::string& text) {
  std::optional<std::string> utf8(bytes);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) utf8 = Utf8FromUtf16(*utf8);
  if (utf8) utf8->erase(utf8->find_last_not_of('\0') + 1);
  if (!utf8 || utf8->find('\0') != std::string::npos) {
    return absl::InvalidArgumentError(
        "it is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8");
  }
  text = absl::StrReplaceAll(
      *utf8, {{"\xEF\xBB\xBF", ""}, {"\xC2\xA0", " "}, {"\r\n", "\n"}, {"\r", "\n"}});
  return absl::OkStatus();
}

}  // namespace sortie
