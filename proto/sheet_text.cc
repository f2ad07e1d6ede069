#include "proto/sheet_text.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "proto/json_lines.h"
#include "proto/text_decoding.h"

namespace sortie {
namespace {

constexpr JsonDialect kSheetJson{.has_camel_case = true};

class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int line, int /*column*/, absl::string_view message) override {
#else
  void AddError(int line, int /*column*/, const std::string& message) override {
#endif
    if (!text.empty()) return;
    text = message;
    at_line = line + 1;
  }
  std::string text;
  int at_line = 0;
};

// Lines count from 1, and 0 is none.
std::string Prefix(int line) { return line == 0 ? "" : absl::StrCat("line ", line, ": "); }

absl::Status FaultAt(int line, const std::string& cause) {
  return absl::InvalidArgumentError(Prefix(line) + cause);
}

// The first line that has one of these outside a string and a # comment.
int FirstLineWith(const std::string& plain, std::initializer_list<std::string_view> marks) {
  int line = 1;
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
  return 0;
}

absl::Status ParseTextFormat(const std::string& plain, google::protobuf::Message& sheet) {
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  if (parser.ParseFromString(plain, &sheet)) return absl::OkStatus();
  // Slips that the parser describes badly.
  if (const int line = FirstLineWith(plain, {"\u201C", "\u201D", "\u2018", "\u2019"}))
    return FaultAt(line, "a quotation mark is curly; type a straight one");
  if (const int line = FirstLineWith(plain, {"//", "/*"}))
    return FaultAt(line, "a comment begins with #");
  // The parser names the token that it got, and the end of the text has no name.
  if (error.text.ends_with("got: "))
    return FaultAt(error.at_line, "the text ends too soon; a } or a value is missing");
  return FaultAt(error.at_line, error.text);
}

absl::Status ParseJson(const std::string& plain, google::protobuf::Message& sheet) {
  using google::protobuf::util::JsonStringToMessage;
  if (const auto slip = FindJsonSlip(plain, kSheetJson)) return FaultAt(slip->line, slip->cause);
  const auto status = JsonStringToMessage(plain, &sheet);
  if (status.ok()) return absl::OkStatus();
  const int line = FirstRefusedJsonLine(plain, [&](const std::string& part) {
    const std::unique_ptr<google::protobuf::Message> scratch(sheet.New());
    return JsonStringToMessage(part, scratch.get()).ok();
  });
  // Further lines quote the text around the fault.
  const std::string message(status.message());
  return FaultAt(line, "JSON: " + message.substr(0, message.find('\n')));
}

}  // namespace

std::string LineOf(std::string_view text, const google::protobuf::Message& sheet,
                   const std::string& field) {
  std::string plain;
  if (!DecodeText(text, plain).ok()) return "";
  if (IsJsonObject(plain)) return Prefix(JsonLineOf(plain, field, kSheetJson).value_or(0));
  google::protobuf::TextFormat::ParseInfoTree root;
  google::protobuf::TextFormat::Parser parser;
  parser.WriteLocationsTo(&root);
  const std::unique_ptr<google::protobuf::Message> scratch(sheet.New());
  if (!parser.ParseFromString(plain, scratch.get())) return "";
  const auto* tree = &root;
  const auto* type = sheet.GetDescriptor();
  int line = 0;
  for (const std::string& part : std::vector<std::string>(absl::StrSplit(field, '.'))) {
    const size_t bracket = part.find('[');
    const auto* found = type != nullptr ? type->FindFieldByName(part.substr(0, bracket)) : nullptr;
    if (tree == nullptr || found == nullptr) break;
    const int row = !found->is_repeated()          ? -1
                    : bracket == std::string::npos ? 0
                                                   : std::stoi(part.substr(bracket + 1));
// Its successor is not in Protobuf 3.21.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    line = std::max(line, tree->GetLocation(found, row).line + 1);
#pragma GCC diagnostic pop
    type = found->message_type();
    tree = type != nullptr ? tree->GetTreeForNested(found, row) : nullptr;
  }
  return Prefix(line);
}

absl::Status ParseSheet(std::string_view text, google::protobuf::Message& sheet) {
  std::string plain;
  if (absl::Status status = DecodeText(text, plain); !status.ok()) return status;
  return IsJsonObject(plain) ? ParseJson(plain, sheet) : ParseTextFormat(plain, sheet);
}

}  // namespace sortie
