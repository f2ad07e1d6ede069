#pragma once

#include "pilot/families/thruster/avoidance/arcs.h"
#include "pilot/families/thruster/avoidance/track.h"
#include "pilot/sense/missiles.h"

namespace sortie::pilot::thruster {

// Missiles as a source of danger. Each is simulated against the candidate, steering as its
// data sheet says, so the pilot finds the moment at which a break is more than it can follow.
class MissileDanger {
 public:
  explicit MissileDanger(const Situation& situation);

  // Whether one is near enough to be evaded.
  bool any() const { return !near_.empty(); }
  bool any_homing() const { return std::ranges::any_of(near_, &Incoming::Missile::homing); }
  // The unit direction to the soonest.
  Vec3 bearing() const { return UnitOr(near_[0].position, Vec3::UnitX()); }

  // In the cost model's unit: 1 is as bad as not moving.
  float Judge(const Vec3& velocity, const Attitude& attitude) const;
  // Towards a missile, and away from it, since it is the faster. The gaps' edges lie across its
  // path.
  void AddArcs(bool triggered, Arcs& arcs) const;
  void Explain(const Vec3& velocity, const Attitude& attitude) const;

 private:
  struct Pass {
    float gap_m;  // Beyond the reach of its fuze.
    float in_s;
    Vec3 position;
  };

  Track TrackFor(const Vec3& velocity, const Attitude& attitude) const;
  Pass PassOf(const Incoming::Missile& missile, const Track& track) const;
  float WantedGap() const;

  const Situation& situation_;
  Incoming incoming_;
  std::span<const Incoming::Missile> near_;
};

}  // namespace sortie::pilot::thruster
