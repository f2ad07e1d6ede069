#pragma once

#include <optional>

#include "pilot/core/ship.h"

namespace sortie::pilot {

// The part of an Explanation that costs next to nothing: what a pilot has decided, and why. The
// fields mean the same as there. Every text is a literal, so it lasts as long as the program.
struct DecisionSummary {
  bool operator==(const DecisionSummary&) const = default;

  ShipHandle ship;
  ShipId ship_id = 0;
  const char* state = "";
  const char* state_reason = "";
  double state_since_s = 0;
  const char* maneuver = "";
  const char* maneuver_reason = "";
  std::optional<ShipId> target_id;
  const char* target_reason = "";
  const char* response = "";
  const char* hold_fire_reason = "";
  const char* role = "";  // Empty outside a squad.
  uint64_t squad_id = 0;
};

}  // namespace sortie::pilot
