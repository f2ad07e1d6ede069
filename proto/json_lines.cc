#include "proto/json_lines.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace sortie {
namespace {

constexpr size_t kDeepestNesting = 64;
constexpr size_t kLongestQuote = 40;  // Of the user's text, in a message.

// Goes through the tokens of a text, which need not be sound, and knows where each one is.
class JsonCursor {
 public:
  enum class Kind { kKey, kValue, kEnd, kComment };  // An opening bracket is a value.
  struct Level {
    bool is_list;
    bool wants_key;
    std::string_view key;
    int index = -1;
  };

  explicit JsonCursor(std::string_view text) : text_(text) {}

  bool Next() {
    if (opens()) levels_.push_back({token_ == "[", token_ == "{"});
    do {
      if (levels_.size() > kDeepestNesting || !TakeToken()) return false;
      if (token_ == "," && !levels_.empty()) levels_.back().wants_key = !levels_.back().is_list;
    } while (token_ == "," || token_ == ":");
    if (token_.starts_with("//") || token_.starts_with("/*") || token_.starts_with('#')) {
      kind_ = Kind::kComment;
    } else if (token_ == "}" || token_ == "]") {
      kind_ = Kind::kEnd;
      if (!levels_.empty()) levels_.pop_back();
    } else if (!levels_.empty() && levels_.back().wants_key) {
      kind_ = Kind::kKey;
      levels_.back() = {false, false, IsQuote(token_[0]) ? Unquoted() : token_};
    } else {
      kind_ = Kind::kValue;
      if (!levels_.empty()) ++levels_.back().index;
    }
    return true;
  }

  Kind kind() const { return kind_; }
  std::string_view token() const { return token_; }
  bool opens() const { return token_ == "{" || token_ == "["; }
  int line() const { return line_; }
  size_t end() const { return end_; }
  // The objects and lists around the token, from the outermost.
  const std::vector<Level>& levels() const { return levels_; }

 private:
  static bool IsQuote(char letter) { return letter == '"' || letter == '\''; }
  std::string_view Unquoted() const { return token_.substr(1, token_.size() - 2); }

  static size_t TokenLength(std::string_view rest) {
    if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size()) + 2;
    if (rest.starts_with("//") || rest[0] == '#') return rest.find('\n');
    if (!IsQuote(rest[0])) return std::max<size_t>(1, rest.find_first_of("{}[]:,\"/# \t\n"));
    size_t last = 1;
    while (last < rest.size() && rest[last] != rest[0]) last += rest[last] == '\\' ? 2 : 1;
    return last + 1;
  }

  bool TakeToken() {
    const size_t start = text_.find_first_not_of(" \t\n", end_);
    if (start == std::string_view::npos) return false;
    const size_t last_start = end_ - token_.size();
    line_ +=
        static_cast<int>(std::ranges::count(text_.substr(last_start, start - last_start), '\n'));
    token_ = text_.substr(start, TokenLength(text_.substr(start)));
    end_ = start + token_.size();
    return true;
  }

  std::string_view text_;
  std::string_view token_;
  size_t end_ = 0;
  int line_ = 1;
  Kind kind_ = Kind::kEnd;
  std::vector<Level> levels_;
};

std::string KeyIn(JsonDialect dialect, std::string_view key) {
  const std::string written(key);
  return dialect.has_camel_case ? absl::AsciiStrToLower(absl::StrReplaceAll(written, {{"_", ""}}))
                                : written;
}

std::string WordSlip(const JsonCursor& cursor, JsonDialect dialect) {
  const std::string_view token = cursor.token();
  if (cursor.kind() == JsonCursor::Kind::kComment) {
    if (!dialect.has_comments) return "JSON has no comments; remove it";
    return token[0] == '#' ? "a comment begins with //" : "";
  }
  for (const std::string_view curly : {"\u201C", "\u201D", "\u2018", "\u2019"}) {
    if (token.starts_with(curly)) return "a quotation mark is curly; type a straight one";
  }
  const size_t first = token.size() > 1 && token[0] == '-' ? 1 : 0;
  if (cursor.kind() != JsonCursor::Kind::kValue ||
      !absl::ascii_isalpha(static_cast<unsigned char>(token[first])) || token == "true" ||
      token == "false" || token == "null") {
    return "";
  }
  return absl::StrCat(std::string(token.substr(0, kLongestQuote)),
                      " is no JSON value; use a finite number, true, false, null or quoted text");
}

std::string ClosedAfterLine(std::string_view text, int line) {
  size_t end = 0;
  std::string closers;
  for (JsonCursor cursor(text); cursor.Next() && cursor.line() <= line;) {
    if (cursor.kind() == JsonCursor::Kind::kKey) continue;
    end = cursor.end();
    closers.clear();
    for (const JsonCursor::Level& level : cursor.levels()) closers += level.is_list ? ']' : '}';
    if (cursor.opens()) closers += cursor.token() == "[" ? ']' : '}';
  }
  return std::string(text.substr(0, end)).append(closers.rbegin(), closers.rend());
}

}  // namespace

bool IsJsonObject(std::string_view text) {
  for (JsonCursor cursor(text); cursor.Next();) {
    if (cursor.kind() != JsonCursor::Kind::kComment) return cursor.token() == "{";
  }
  return false;
}

std::optional<JsonFault> FindJsonSlip(std::string_view text, JsonDialect dialect) {
  std::vector<std::set<std::string>> keys;  // For each level.
  JsonCursor cursor(text);
  while (cursor.Next()) {
    if (std::string cause = WordSlip(cursor, dialect); !cause.empty())
      return JsonFault{cursor.line(), std::move(cause)};
    keys.resize(cursor.levels().size());
    if (cursor.kind() != JsonCursor::Kind::kKey) continue;
    const std::string_view key = cursor.levels().back().key;
    if (keys.back().insert(KeyIn(dialect, key)).second) continue;
    return JsonFault{cursor.line(), absl::StrCat("an object has the key \"",
                                                 std::string(key.substr(0, kLongestQuote)),
                                                 "\" twice; remove one")};
  }
  if (cursor.levels().size() <= kDeepestNesting) return std::nullopt;
  return JsonFault{cursor.line(),
                   absl::StrCat("brackets are nested more than ", kDeepestNesting, " deep")};
}

std::optional<int> JsonLineOf(std::string_view text, std::string_view path, JsonDialect dialect) {
  const std::vector<std::string> steps =
      absl::StrSplit(KeyIn(dialect, path), absl::ByAnyChar(".[]"), absl::SkipEmpty());
  std::optional<int> line;
  size_t found = 0;
  for (JsonCursor cursor(text); found < steps.size() && cursor.Next();) {
    const size_t depth = cursor.levels().size();
    if (found > 0 && depth <= found && cursor.kind() == JsonCursor::Kind::kEnd) break;
    if (depth != found + 1) continue;
    const JsonCursor::Level& level = cursor.levels().back();
    if (cursor.kind() != (level.is_list ? JsonCursor::Kind::kValue : JsonCursor::Kind::kKey) ||
        steps[found] != (level.is_list ? absl::StrCat(level.index) : KeyIn(dialect, level.key))) {
      continue;
    }
    line = cursor.line();
    ++found;
  }
  return line;
}

int FirstRefusedJsonLine(std::string_view text,
                         const std::function<bool(const std::string&)>& parses) {
  int sound = 0;
  int refused = 1 + static_cast<int>(
                        std::ranges::count(text.substr(0, text.find_last_not_of(" \t\n")), '\n'));
  while (refused - sound > 1) {
    const int line = (sound + refused) / 2;
    const std::string closed = ClosedAfterLine(text, line);
    (closed.empty() || parses(closed) ? sound : refused) = line;
  }
  return refused;
}

}  // namespace sortie
