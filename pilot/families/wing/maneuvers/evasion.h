#pragma once

#include "pilot/core/goal.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::wing {

// Weaves about the course that a goal calls for, and dives if that will gain distance.
class Evasion {
 public:
  // `direct` is what it would fly unthreatened.
  Intent Fly(const Situation& situation, const Goal& goal, const Intent& direct);
  Doing Describe() const;

 private:
  void ConsiderDiving(const Situation& situation, bool is_new);

  Vec3 heading_ = Vec3::UnitX();  // To weave about, when the goal has no course.
  bool diving_ = false;
};

}  // namespace sortie::pilot::wing
