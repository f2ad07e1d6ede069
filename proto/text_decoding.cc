#include "proto/text_decoding.h"

#include <iconv.h>

#include <cstdint>
#include <optional>

#include "absl/strings/str_replace.h"

namespace sortie {
namespace {

std::optional<std::string> Utf8FromUtf16(std::string bytes) {
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

absl::Status DecodeText(std::string_view bytes, std::string& text) {
  std::optional<std::string> utf8(bytes);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    utf8 = Utf8FromUtf16(*std::move(utf8));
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
