#pragma once

#include "pilot/families/wing/guidance/situation.h"
#include "pilot/families/wing/maneuvers/raid_memory.h"

namespace sortie::pilot::wing {

// The path and the speeds of one pass. Heights are above the target, and distances are level.
struct RaidPlan {
  // `height_m` and `run` are the aircraft's present ones.
  RaidPlan(const Situation& situation, const RaidMemory& raid, float height_m, const Vec3& run);

  float dive = 0;
  float entry_height_m = 0;
  float entry_m = 0;  // Where the dive begins, or a level bomb goes.
  float entry_mps = 0;
  float release_height_m = 0;
  float wheel_m = 0;  // The circle on which it waits, climbs, and turns in from.
};

// The load of a pull-out, and the lowest that one may begin.
float PullOutLoad(const Situation& situation, float speed_mps);
float PullOutHeight(const Situation& situation, const RaidMemory& raid, float speed_mps,
                    float dive);

}  // namespace sortie::pilot::wing
