#pragma once

#include <array>

#include "pilot/sense/situation.h"

namespace sortie::pilot {

bool IsSensed(const Situation& situation, const Ship& missile);

// The missiles that are coming for a ship and would matter to it, soonest first.
class Incoming {
 public:
  struct Missile {
    const Ship* ship;
    Vec3 position;  // Relative to the ship.
    float in_s;
    bool homing;  // On this ship.
  };

  // Within the time in which the doctrine dodges them, or this one if it is longer.
  explicit Incoming(const Situation& situation, float within_s = 0);

  const Missile* begin() const { return list_.data(); }
  const Missile* end() const { return list_.data() + size_; }

 private:
  std::array<Missile, 4> list_;
  size_t size_ = 0;
};

}  // namespace sortie::pilot
