#pragma once

#include <array>

#include "pilot/families/wing/foresight/habits.h"
#include "proto/repertoire.h"

namespace sortie::pilot::wing {

class Maneuver;

// How a manoeuvre is flown, where there is a choice.
struct Style {
  bool operator==(const Style&) const = default;

  float side = 1;          // Right or left.
  float tilt = 0;          // Of its plane, to the right.
  float pull = 1;          // The share of its load.
  float speed_mps = kFar;  // In place of the manoeuvre's own.
};

struct DogfightMemory {
  DogfightMemory() { ended_at_s.fill(kNever); }
  void ForgetTarget() {
    ran_in_at_s = angle_at_s = opposed_at_s = weighed_at_s = ran_out_at_s = kNever;
    fired_from_m = worth = 0;
    habits = {};
  }

  const Maneuver* maneuver = nullptr;
  const char* reason = "";
  double since_s = kNever;
  std::array<double, kWingManeuvers.size()> ended_at_s;  // By place in the table.

  // Of the present manoeuvre.
  Vec3 heading = Vec3::UnitX();  // At its start.
  Vec3 ahead = Vec3::UnitX();
  Vec3 axis = Vec3::UnitZ();  // Of its turn then,
  float tilted = 0;           // and how far that has been tilted since.
  float speed_mps = 0;

  float turned = 0;  // Since then, to the right.
  float rolled = 0;
  Style style;
  int phase = 0;
  bool is_foreseen = false;  // It was chosen by foresight.

  Vec3 last_heading = Vec3::UnitX();
  double decided_at_s = kNever;
  double ran_in_at_s = kNever;  // The last moment of closing on the target with it ahead,
  float run_aspect = 0;         // and from which side of it.
  float angle = 0;              // To the target, when that last changed.
  double angle_at_s = kNever;
  double threat_since_s = kNever;
  double opposed_at_s = kNever;  // When the target was last seen to fight back.
  float target_health = 1;
  double hit_at_s = kNever;  // When that last fell by much.
  float fired_from_m = 0;    // The furthest that it has fired from.
  double weighed_at_s = kNever;
  float worth = 0;  // Of the best that it then foresaw, in kills.
  // The target as it was then.
  struct Look {
    double energy = 0;  // For each kg.
    float load = 1;
  };
  Look look;
  Habits habits;
  // From -1 to 1: how much the pilot overrates each manoeuvre just now.
  std::array<float, kWingManeuvers.size()> leanings{};
  double ran_out_at_s = kNever;  // When it last flew away from a slow target.
  double flicked_at_s = kNever;
  bool gives_up = false;  // On a target that it has lost.
};

}  // namespace sortie::pilot::wing
