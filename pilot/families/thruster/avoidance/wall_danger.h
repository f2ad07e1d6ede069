#pragma once

#include "pilot/families/thruster/avoidance/rollout.h"

namespace sortie::pilot::thruster {

// The level as a source of danger. Costs are in the cost model's unit: 1 is as bad as not moving.
class WallDanger {
 public:
  struct Verdict {
    float cost = 0;
    float gap_m = kFar;        // The smallest on the way.
    Vec3 away = Vec3::Zero();  // From the costliest surface.
  };

  // Gathers into `sweep` all that a rollout at up to `max_speed_mps` can reach.
  WallDanger(const Situation& situation, float max_speed_mps, float clearance_share, float step_s,
             HullSweep& sweep);

  bool any() const { return !sweep_.empty(); }
  // Stops adding once the cost passes `give_up_cost`.
  Verdict Judge(const PathRollout& path, const TurnRollout& turn, float give_up_cost) const;
  // Whether the hull, at a point relative to the ship, has room to swing round to `facing`.
  bool HasRoomToTurn(const Vec3& at, const Vec3& facing) const;
  // The smallest shift across a unit direction after which the hull could move along it, or zero.
  Vec3 Sidestep(const Vec3& direction, float distance_m) const;
  // Away from what is close now, longer the closer it is, and at most 1.
  Vec3 WayOut() const;
  void Explain(const PathRollout& path, const TurnRollout& turn, float step_s) const;

 private:
  float WantedGap(int leg, float speed_mps) const;

  const Situation& situation_;
  const HullSweep& sweep_;
  HullBox hull_now_;
  float clearance_m_;
  float gap_now_m_;
};

}  // namespace sortie::pilot::thruster
