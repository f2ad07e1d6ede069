#include "proto/sheet_text.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace sortie {
namespace {

class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
  void AddError(int line, int /*column*/, const std::string& message) override {
    if (text.empty()) text = absl::StrCat("line ", line + 1, ": ", message);
  }
  std::string text;
};

// Sheets hold no free text, so what lies outside ASCII can only be in a comment.
std::string AsciiFromUtf16(std::string_view bytes, bool little_endian) {
  std::string text;
  for (size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char low = bytes[little_endian ? i : i + 1];
    const char high = bytes[little_endian ? i + 1 : i];
    text += high == 0 && absl::ascii_isascii(static_cast<unsigned char>(low)) ? low : '?';
  }
  return text;
}

std::string Normalize(std::string_view bytes) {
  std::string text(bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (bytes.starts_with("\xFF\xFE")) text = AsciiFromUtf16(bytes.substr(2), true);
  if (bytes.starts_with("\xFE\xFF")) text = AsciiFromUtf16(bytes.substr(2), false);
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}, {"\xC2\xA0", " "}});
}

}  // namespace

absl::Status ParseSheet(std::string_view text, google::protobuf::Message& sheet) {
  const std::string plain = Normalize(text);
  const size_t start = plain.find_first_not_of(" \t\n");
  if (start != std::string::npos && plain[start] == '{') {
    const auto status = google::protobuf::util::JsonStringToMessage(plain, &sheet);
    if (status.ok()) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("JSON: ", status.message().ToString()));
  }
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  if (parser.ParseFromString(plain, &sheet)) return absl::OkStatus();
  return absl::InvalidArgumentError(error.text);
}

}  // namespace sortie
