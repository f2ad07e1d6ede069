#pragma once

#include <array>
#include <string_view>

namespace sortie {

// What Airmanship.maneuvers may name. Each preset allows the first so many.
inline constexpr std::array<std::string_view, 16> kAirManeuvers = {
    "turn_and_shoot",    "sustained_turn", "max_rate_turn", "steep_climb",  "ascending_spiral",
    "descending_spiral", "combat_turn",    "split_s",       "beam_defense", "skid",
    "zoom_climb",        "half_loop",      "high_yo_yo",    "low_yo_yo",    "scissors",
    "snap_roll"};

}  // namespace sortie
