#pragma once

#include "pilot/families/thruster/guidance/navigator.h"
#include "pilot/families/thruster/guidance/trail.h"

namespace sortie::pilot::thruster {

// Notices that a ship is stuck, and leads it back along its trail.
class BackOut {
 public:
  // At each decision. When it is newly stuck, this picks the way out and tells the navigator.
  bool IsStuck(const Situation& situation, bool backing_out, Trail& trail, Navigator& navigator);
  Intent Fly(const Situation& situation, const Trail& trail) const;

  void ForgetTries() { times_stuck_ = 0; }
  // It keeps failing in one place.
  bool IsHopeless() const;
  // Of the doctrine's. After being stuck, a pilot squeezes closer to walls for a while.
  float WallClearanceShare(const Situation& situation) const;

 private:
  void NoteStuck(const Situation& situation, Navigator& navigator);

  int times_stuck_ = 0;  // At a wall, in one place.
  double stuck_at_s_ = kNever;
  Position stuck_at_ = Position::Zero();
  Position way_out_ = Position::Zero();
};

}  // namespace sortie::pilot::thruster
