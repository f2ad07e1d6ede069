#pragma once

#include <span>

#include "pilot/space/level_view.h"
#include "pilot/space/route.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// Turns a search's corners into a line to fly: it drops needless ones, rounds the rest, and moves
// the line away from walls. Returns whether the route had room to reach the last corner.
bool SmoothRoute(const LevelView& level, std::span<const Position> corners, float hull_radius_m,
                 Route& route, Work& work);

// The first place, away from its ends, where the route leaves the hull hardly any room.
std::optional<Position> FindPinch(const LevelView& level, const Route& route, float hull_radius_m,
                                  Work& work);

}  // namespace sortie::pilot
