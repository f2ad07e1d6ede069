#pragma once

#include <array>

#include "pilot/sense/situation.h"

namespace sortie::pilot {

// Other ships as a source of danger. Costs are in the chooser's unit: 1 is as bad as not moving.
class ShipDanger {
 public:
  struct Verdict {
    float cost = 0;
    Vec3 dodge = Vec3::Zero();  // The change of velocity that would clear the costliest ship.
  };

  ShipDanger(const Situation& situation, float horizon_s);

  // For a ship that takes up `velocity` and keeps it.
  Verdict Judge(const Vec3& velocity) const;
  void Explain(const Vec3& velocity) const;

 private:
  static constexpr size_t kLegs = 3;

  struct Neighbour {
    const Ship* ship;
    Vec3 position;  // Relative to this ship.
    VelocityChange change;
    float wanted_gap_m;
    Mat3 world_from_body;
    float threat;
  };
  // Where this ship will be at a few moments, with straight lines between.
  struct Track {
    std::array<float, kLegs + 1> times_s;
    std::array<Vec3, kLegs + 1> points;
  };
  struct Pass {
    float gap_m;
    float in_s;
    Vec3 away;
  };

  Track TrackFor(const Vec3& velocity) const;
  // The closest pass on one leg of the track. A gap beyond `enough_m` may be understated.
  Pass PassOn(const Track& track, size_t leg, const Neighbour& neighbour, float enough_m) const;

  static constexpr size_t kMaxNeighbours = 10;

  const Situation& situation_;
  float horizon_s_;
  float clearance_m_;
  Mat3 world_from_body_;
  std::array<Neighbour, ShipIndex::kMaxFound> neighbours_;
  size_t count_ = 0;
};

}  // namespace sortie::pilot
