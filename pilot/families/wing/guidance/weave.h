#pragma once

#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// Keeps an aircraft with a ship that is slower than it can fly, by S-turns across that one's track.
class Weave {
 public:
  // Whether the ship is fast enough for that. If not, it has to be circled.
  bool Suits(const Situation& situation, const Ship& ward);
  // `place` is what it crosses, and moves with the ward.
  Intent Fly(const Situation& situation, const Ship& ward, const Position& place);

  static float Speed(const Situation& situation);

 private:
  float side_ = 1;  // That it is heading out to; 1 is the right.
  bool suits_ = false;
};

}  // namespace sortie::pilot::wing
