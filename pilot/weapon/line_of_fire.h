#pragma once

#include "pilot/sense/situation.h"

namespace sortie::pilot {

// The ships and obstacles near a weapon's line that it must not hit.
class Bystanders {
 public:
  struct Round {
    Position muzzle;
    Vec3 velocity;
    float flight_s;  // To the target.
    float life_s;
  };

  void Gather(const Situation& situation, const Position& target, float range_m);

  // Why the round must not be fired, as a clause, or null.
  const char* Objection(const Situation& situation, const Round& round, const Ship& target) const;

 private:
  static constexpr size_t kWatched = 8;

  std::array<ShipHandle, kWatched> near_{};
  double gathered_at_s_ = kNever;
  Vec3 line_ = Vec3::Zero();
  float filled_within_m_ = kFar;
};

}  // namespace sortie::pilot
