#pragma once

#include <CLI/CLI.hpp>

#include "hosts/jsbsim/game.h"

namespace sortie::jsbsim {

// The flags that choose an aircraft and give its figures.
struct AircraftFlags {
  void AddTo(CLI::App& command);
  // Fills in those of a built-in aircraft. Throws CLI::ValidationError.
  void Complete();
  // Sets the game's speeds and its g limit, once they are complete.
  void Describe(Game& game) const;

  Model model;
  std::optional<double> speed_kts;
  std::optional<double> stall_kts;
  std::optional<double> cruise_kts;
  std::optional<double> top_kts;
  std::optional<double> max_g;
};

}  // namespace sortie::jsbsim
