#pragma once

#include <array>
#include <optional>

#include "pilot/core/math.h"
#include "proto/repertoire.h"

namespace sortie::pilot::wing {

class Maneuver;

// How a manoeuvre is flown, where there is a choice.
struct Style {
  float side = 1;  // Right or left.
  // A turn is flown in the plane that is rolled this far from its present one, and not level.
  std::optional<float> tilt;
  bool idles = false;  // With the throttle closed, for a tighter turn.
};

struct DogfightMemory {
  DogfightMemory() { ended_at_s.fill(kNever); }
  void ForgetTarget() { ran_in_at_s = angle_at_s = kNever; }

  const Maneuver* maneuver = nullptr;
  const char* reason = "";
  double since_s = kNever;
  std::array<double, kWingManeuvers.size()> ended_at_s;  // By place in the table.

  // Of the present manoeuvre.
  Vec3 heading = Vec3::UnitX();  // At its start.
  Vec3 axis = Vec3::UnitZ();     // Of a tilted turn.
  float speed_mps = 0;

  float turned = 0;  // Since then, to the right.
  float rolled = 0;
  Style style;
  int phase = 0;

  Vec3 last_heading = Vec3::UnitX();
  double decided_at_s = kNever;
  double ran_in_at_s = kNever;  // The last moment of closing on the target with it ahead,
  float run_aspect = 0;         // and from which side of it.
  float angle = 0;              // To the target, when that last changed.
  double angle_at_s = kNever;
  double threat_since_s = kNever;
  double weighed_at_s = kNever;
  double opposed_at_s = kNever;  // When the target was last seen to fight back.
  double flicked_at_s = kNever;
  bool gives_up = false;  // On a target that it has lost.
};

}  // namespace sortie::pilot::wing
