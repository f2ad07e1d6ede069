#pragma once

#include "pilot/sense/situation.h"

namespace sortie::pilot {

// Follows the missiles of one launcher. A sheet gives only their ranges, so it learns from each how
// fast and how long they fly.
class MissileWatch {
 public:
  void NoteLaunch(const Situation& situation, const Ship& mark);
  // At each decision.
  void Follow(const Situation& situation);

  // Whether its last missile may still hit that ship.
  bool Awaits(const Situation& situation, ShipHandle mark) const;
  // Whether one that left along `line` now would catch it, if it flew on as it is.
  bool CouldCatch(const Situation& situation, const Mount& mount, const Part& part,
                  const Vec3& line) const;

 private:
  ShipHandle mark_;
  ShipHandle missile_;
  double launched_at_s_ = kNever;
  double due_at_s_ = kNever;
  Position launched_from_ = Position::Zero();
  float to_go_s_ = 0;  // At the last look.

  // What it has learnt. A speed of 0 is for nothing yet.
  float speed_mps_ = 0;
  float turn_rate_ = 0;
  float flown_s_ = 0;  // The longest that one has.
  bool has_seen_one_spent_ = false;
};

}  // namespace sortie::pilot
