#pragma once

#include <map>

#include "pilot/space/level.h"

namespace sortie::pilot {

// Follows the pieces that move: it works out their rates from the host's moves, carries those that
// are attached, and keeps the level's bodies up to date.
class Movers {
 public:
  explicit Movers(Level& level) : level_(level) {}

  // On each tick, once the ships have their motions and before the level commits.
  void Advance(Ships& ships, double now_s);

 private:
  // Where a piece has stood still.
  struct Rest {
    Pose pose;
    float for_s;
  };

  // Its poses and rates are in its parent's axes, if it has one.
  struct Track {
    uint32_t life;
    Pose told;
    double told_at_s = kNever;
    double shifted_at_s = kNever;
    float interval_s = 0;  // Between the last two moves.
    std::optional<Rates> estimate;
    std::optional<Rates> rates;                // While it moves.
    std::array<std::optional<Rest>, 2> rests;  // The last, and the one before.
    uint32_t body = kNoBody;
  };

  struct Carrier {
    ShipHandle ship;
    uint32_t body;
    uint64_t pieces = 0;  // A digest of those that are fixed to it.
    bool is_used = false;
  };

  void Note(const Level::Told& move, double now_s);
  // Returns false once there is no more to remember.
  bool Follow(uint32_t slot, Track& track, double now_s);
  // Gives a piece that moves by itself a body of its own, at that pose and those rates.
  void Embody(uint32_t slot, Track& track, const Pose& pose, const Rates& rates);
  void Disembody(Track& track);
  void CarryAttached(Ships& ships);

  Level& level_;
  std::map<uint32_t, Track> tracks_;      // By slot.
  std::map<uint32_t, Carrier> carriers_;  // By the ship's life.
};

}  // namespace sortie::pilot
