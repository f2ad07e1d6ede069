#pragma once

#include "pilot/families/wing/avoidance/point_mass.h"

namespace sortie::pilot::wing {

// Keeps an aircraft clear of ships, obstacles and missiles.
class Traffic {
 public:
  // At each decision. `ignored` never trigger it, but are avoided once something else does.
  void Check(const Situation& situation, const Setpoint& wanted, const NeverTrigger& ignored);

  // Null while the wanted setpoint will do.
  const char* response() const { return response_; }
  Setpoint Dodge(const Setpoint& wanted) const {
    return {.lift = lift_, .speed_mps = wanted.speed_mps};
  }

 private:
  const char* response_ = nullptr;
  Vec3 lift_ = Vec3::UnitZ();
};

// The time that it takes to pull clear by that much, perhaps after some of a roll.
float DodgeTime(const Situation& situation, float distance_m, bool rolls);

}  // namespace sortie::pilot::wing
