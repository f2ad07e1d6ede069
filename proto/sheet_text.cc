#include "proto/sheet_text.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace sortie {
namespace {

class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
  void AddError(int line, int /*column*/, const std::string& message) override {
    if (!text.empty()) return;
    text = message;
    at_line = line;
  }
  std::string text;
  int at_line = -1;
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

bool IsJson(const std::string& plain) {
  const size_t start = plain.find_first_not_of(" \t\n");
  return start != std::string::npos && plain[start] == '{';
}

std::string Prefix(int line) { return line < 0 ? "" : absl::StrCat("line ", line + 1, ": "); }

// The JSON parser keeps no positions, so the keys of the path are looked for one after another.
// Counts from 0, and is -1 for none.
int JsonLine(const std::string& plain, const std::string& path) {
  const auto squeezed = [](const std::string& text) {
    return absl::AsciiStrToLower(absl::StrReplaceAll(text, {{"_", ""}}));
  };
  const std::string text = squeezed(plain);
  size_t at = std::string::npos;
  for (const std::string& part : std::vector<std::string>(
           absl::StrSplit(squeezed(path), absl::ByAnyChar(".()"), absl::SkipWhitespace()))) {
    const size_t found = text.find(
        '"' + std::string(absl::StripAsciiWhitespace(part.substr(0, part.find('[')))) + '"',
        at + 1);
    if (found != std::string::npos) at = found;
  }
  return at == std::string::npos
             ? -1
             : static_cast<int>(
                   std::count(text.begin(), text.begin() + static_cast<ptrdiff_t>(at), '\n'));
}

// The first line, from 0, that has one of these outside a string and a # comment; or -1.
int FirstLineWith(const std::string& plain, std::initializer_list<std::string_view> marks) {
  int line = 0;
  bool in_string = false;
  bool in_comment = false;
  for (std::string_view rest = plain; !rest.empty(); rest.remove_prefix(1)) {
    if (rest[0] == '\n') {
      ++line;
      in_string = in_comment = false;
    }
    if (rest[0] == '"' && !in_comment) in_string = !in_string;
    if (rest[0] == '#' && !in_string) in_comment = true;
    if (!in_string && !in_comment &&
        std::ranges::any_of(marks, [&](std::string_view mark) { return rest.starts_with(mark); }))
      return line;
  }
  return -1;
}

// Slips that the parsers describe badly. Empty when there is none.
std::string CommonSlip(const std::string& plain) {
  if (const int line = FirstLineWith(plain, {"\u201C", "\u201D", "\u2018", "\u2019"}); line >= 0)
    return Prefix(line) + "a quotation mark is curly; type a straight one";
  if (const int line = FirstLineWith(plain, {"//", "/*"}); line >= 0)
    return Prefix(line) +
           (IsJson(plain) ? "JSON has no comments; remove it" : "a comment begins with #");
  return "";
}

}  // namespace

std::string LineOf(std::string_view text, const google::protobuf::Message& sheet,
                   const std::string& field) {
  const std::string plain = Normalize(text);
  if (IsJson(plain)) return Prefix(JsonLine(plain, field));
  google::protobuf::TextFormat::ParseInfoTree root;
  google::protobuf::TextFormat::Parser parser;
  parser.WriteLocationsTo(&root);
  const std::unique_ptr<google::protobuf::Message> scratch(sheet.New());
  if (!parser.ParseFromString(plain, scratch.get())) return "";
  const auto* tree = &root;
  const auto* type = sheet.GetDescriptor();
  int line = -1;
  for (const std::string& part : std::vector<std::string>(absl::StrSplit(field, '.'))) {
    const size_t bracket = part.find('[');
    const auto* found = type != nullptr ? type->FindFieldByName(part.substr(0, bracket)) : nullptr;
    if (tree == nullptr || found == nullptr) break;
    const int row = !found->is_repeated()          ? -1
                    : bracket == std::string::npos ? 0
                                                   : std::stoi(part.substr(bracket + 1));
    line = std::max(line, tree->GetLocation(found, row).line);
    type = found->message_type();
    tree = type != nullptr ? tree->GetTreeForNested(found, row) : nullptr;
  }
  return Prefix(line);
}

absl::Status ParseSheet(std::string_view text, google::protobuf::Message& sheet) {
  const std::string plain = Normalize(text);
  if (IsJson(plain)) {
    const auto status = google::protobuf::util::JsonStringToMessage(plain, &sheet);
    if (status.ok()) return absl::OkStatus();
    if (const std::string slip = CommonSlip(plain); !slip.empty())
      return absl::InvalidArgumentError(slip);
    const std::string message = status.message().ToString();
    return absl::InvalidArgumentError(absl::StrCat(
        Prefix(JsonLine(plain, message.substr(0, message.find(':')))), "JSON: ", message));
  }
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  if (parser.ParseFromString(plain, &sheet)) return absl::OkStatus();
  if (const std::string slip = CommonSlip(plain); !slip.empty())
    return absl::InvalidArgumentError(slip);
  // The parser names the token that it got, and the end of the text has no name.
  if (error.text.ends_with("got: "))
    error.text = "the text ends too soon; a } or a value is missing";
  return absl::InvalidArgumentError(Prefix(error.at_line) + error.text);
}

}  // namespace sortie
