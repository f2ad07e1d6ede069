#pragma once

#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// How to turn so as to fly through a point, allowing for the wind and for the time to roll. For a
// point inside the turn, it first flies on or turns away, until there is room.
struct TurnPlan {
  struct Limits {
    float usual_g;
    float planned_g;  // The most that it begins a turn on.
    float hardest_g;  // The most that it pulls to finish one.
    float roll_rate;
  };

  // `line` is level, and leads to the point. Within `radius_m` of that will do.
  TurnPlan(const Situation& situation, const Vec3& line, float radius_m, const Limits& limits);

  bool flies_on = false;
  float turn = 0;  // As in Intent::Course: 0 once the point is somewhere ahead.
  float load = 1;
  float length_m = 0;        // Through the air.
  float fastest_mps = kFar;  // At which the turn would have room to spare.
};

}  // namespace sortie::pilot::wing
