#pragma once

#include <CLI/CLI.hpp>

#include "hosts/arena/rival.h"

namespace sortie::arena {

// --rival and --start, for a duel of aircraft in either host.
inline void AddRivalFlags(CLI::App& command, std::optional<Rival::Style>& rival,
                          bool& starts_on_tail) {
  command
      .add_option_function<std::string>(
          "--rival",
          [&](const std::string& name) {
            rival = static_cast<Rival::Style>(std::ranges::find(Rival::kNames, name) -
                                              Rival::kNames.begin());
          },
          "The host's own pilot flies the second side, in this style")
      ->check(CLI::IsMember(std::vector<std::string>(Rival::kNames.begin(), Rival::kNames.end())));
  command
      .add_option_function<std::string>(
          "--start", [&](const std::string& start) { starts_on_tail = start == "tail"; },
          "With tail, the second side starts behind the first")
      ->check(CLI::IsMember({"neutral", "tail"}))
      ->default_str("neutral");
}

}  // namespace sortie::arena
