#pragma once

#include "pilot/airfield/runway.h"
#include "pilot/core/ship.h"
#include "pilot/space/level.h"

namespace sortie::pilot {

// The pattern that one type of aircraft flies to land. Its places are those of Runway::Local.
struct Circuit {
  static constexpr float kLoad = 1.2F;  // Of its turns.
  // It goes no lower without the runway. Less leaves no room to go round.
  static constexpr float kDecisionHeightM = 40;

  Circuit() = default;
  // `stall_mps` is true airspeed. The glide is made as steep as it must be to clear the level.
  Circuit(const Runway& runway, float stall_mps, float circuit_height_m, const Level& level);

  // On the glide, with so far to go to the aiming point.
  float HeightAt(float to_go_m) const { return std::min(height_m, slope * to_go_m); }

  float speed_mps = 0;
  float height_m = 0;
  float turn_m = 0;      // The radius of its turns.
  float downwind_m = 0;  // To the right of the runway, or if negative to the left.
  float final_m = 0;
  float aim_m = 0;  // Past the threshold.
  float slope = 0;
  bool is_clear = false;  // Whether any glide clears the level.
  Vec3 entry = Vec3::Zero();
};

}  // namespace sortie::pilot
