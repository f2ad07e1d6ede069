#pragma once

#include "pilot/core/goal.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// The least height for a ship over ground whose tiles are overdue. Very low when none are.
inline double SafeOverUncharted(const Situation& situation) {
  constexpr float kHoverRadii = 4;
  const Vehicle& vehicle = situation.vehicle();
  return situation.self.uncharted_m + (vehicle.hovers
                                           ? kHoverRadii * vehicle.radius_m
                                           : situation.doctrine.airmanship().ground_clearance_m());
}

// Raises the place that a goal leads to, if it has one, to that height.
inline void KeepAboveUncharted(const Situation& situation, Goal& goal) {
  if (situation.self.uncharted_m == -kFar || situation.vehicle().planar) return;
  const auto raise = [&](Position& point) {
    point.z() = std::max(point.z(), SafeOverUncharted(situation));
  };
  if (auto* reach = std::get_if<Goal::Reach>(&goal.what)) raise(reach->point);
  if (auto* orbit = std::get_if<Goal::Orbit>(&goal.what)) raise(orbit->centre);
  if (auto* hold = std::get_if<Goal::Hold>(&goal.what); hold != nullptr && hold->point)
    raise(*hold->point);
}

}  // namespace sortie::pilot
