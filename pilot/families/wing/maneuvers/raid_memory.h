#pragma once

#include "pilot/weapon/stores.h"

namespace sortie::pilot::wing {

// Of an attack on the ground.
struct RaidMemory {
  enum Phase { kSpacing, kSetUp, kRunIn, kAttack, kPullOut };

  bool is_committed() const { return phase == kAttack || phase == kPullOut; }

  Phase phase = kSetUp;
  double since_s = kNever;
  Loadout loadout{v1::Strike::METHOD_STRAFE, 0};
  Position mark = Position::Zero();
  Vec3 run = Vec3::UnitX();
  Vec3 error = Vec3::Zero();  // Of this pass, for each metre of range.
  int released = 0;           // In this pass.
  double impact_at_s = kNever;
  bool overruled = false;   // By avoidance, in this pass.
  float margin = 1.2F;      // On the height of the pull-out. It grows if that proves too little.
  float steepness = 1;      // On the angle of a bombing dive. It shrinks if the speed runs away.
  bool fired = false;       // Anything, in this pass.
  int fruitless = 0;        // Passes in a row.
  bool is_resumed = false;  // From a saved memory, so its first state is no new one.
};

}  // namespace sortie::pilot::wing
