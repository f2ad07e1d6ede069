#pragma once

#include <optional>

#include "pilot/sense/situation.h"

namespace sortie::pilot {

// An enemy threatens a ship that is this near to its nose. Wider, and pilots defend against ships
// that are only passing.
inline constexpr float kThreatCone = Radians(25);

// An enemy whose nose is on the ship, or nearly.
struct Threat {
  const Ship* ship;
  Vec3 direction;  // Unit, to it.
  float range_m;
  float reach_m;   // From which it could be expected to hit.
  float off_aim;   // How far its nose is from the ship.
  float off_tail;  // 0 when it is dead astern.
};

float RoundSpeed(const Vehicle& vehicle);
// From which an enemy of that type could be expected to hit.
float HittingRange(const Situation& situation, const Vehicle& vehicle);
// `ahead` is the way that the ship flies through the air.
std::optional<Threat> ThreatFrom(const Situation& situation, const Vec3& ahead, const Ship& enemy);
// The most pressing, if there is one.
std::optional<Threat> FindThreat(const Situation& situation, const Vec3& ahead);

}  // namespace sortie::pilot
