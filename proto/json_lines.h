// Finds the lines of a JSON text's values and faults, which the parsers do not keep.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace sortie {

// Lines count from 1.
struct JsonFault {
  int line;
  std::string cause;
};

struct JsonDialect {
  bool has_comments = false;
  bool has_camel_case = false;  // "widthM" is the key "width_m".
};

// Whether it starts with '{', perhaps after comments.
bool IsJsonObject(std::string_view text);

// The first of the slips that a parser would take in silence or describe badly: a repeated key,
// NaN or another word that JSON lacks, a curly quotation mark, a comment, or too deep a nesting.
std::optional<JsonFault> FindJsonSlip(std::string_view text, JsonDialect dialect);

// The line of the value at a path such as "weapons[1].gun", or else of the nearest one around it.
std::optional<int> JsonLineOf(std::string_view text, std::string_view path, JsonDialect dialect);

// For a text that `parses` refuses: the first line such that the text up to its end, with the open
// brackets closed, is refused too.
int FirstRefusedJsonLine(std::string_view text,
                         const std::function<bool(const std::string&)>& parses);

}  // namespace sortie
