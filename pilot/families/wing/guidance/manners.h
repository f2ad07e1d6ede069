#pragma once

#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// How an aircraft is turned when nothing forces its hand: by its doctrine, its class and its
// height. In combat they are hardly a limit. Guidance holds every gentle course to these.
struct Manners {
  // Well clear of the ground.
  static Manners Aloft(const Situation& situation);
  // Where it is, or will be by the time that it has rolled out.
  static Manners Here(const Situation& situation);

  // Of a level turn.
  float load() const { return 1 / std::cos(bank); }

  float bank;
  float roll_rate;
  float pull_g;     // Beyond what holds its path, to begin or to end a climb.
  float aloft = 1;  // 0 where it counts as low.
};

}  // namespace sortie::pilot::wing
