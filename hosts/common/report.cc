#include "hosts/common/report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"

namespace sortie::hosts {
namespace {

std::string Spaced(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

std::string Cell(const nlohmann::ordered_json& value) {
  if (value.is_number_float()) return absl::StrFormat("%.3f", value.get<double>());
  if (value.is_string()) return value.get<std::string>();
  if (value.is_primitive()) return value.dump();
  std::string text;
  for (const auto& [key, part] : value.items()) {
    if (value.is_object() && part == 0) continue;
    if (!text.empty()) text += value.is_array() ? " : " : ", ";
    text += value.is_array() ? Cell(part) : Spaced(key) + ": " + Cell(part);
  }
  return text;
}

}  // namespace

void PrintReport(const nlohmann::ordered_json& figures, bool as_json, std::ostream& out) {
  if (as_json) {
    out << figures.dump() << '\n';
    return;
  }
  for (const auto& [key, value] : figures.items()) {
    if (const std::string cell = Cell(value); !cell.empty())
      out << absl::StrFormat("%-27s %s\n", Spaced(key), cell);
  }
}

}  // namespace sortie::hosts
