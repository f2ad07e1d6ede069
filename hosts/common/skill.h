#pragma once

#include <optional>
#include <string>

namespace sortie::hosts {

// What --skill gives one side.
struct Skill {
  std::string Doctrine() const { return sheet.value_or("preset: '" + preset + "'"); }

  std::string preset = "hard";
  std::optional<std::string> sheet;  // The text of a doctrine file, used instead.
};

}  // namespace sortie::hosts
