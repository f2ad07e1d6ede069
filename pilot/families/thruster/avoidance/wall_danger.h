#pragma once

#include "pilot/families/thruster/avoidance/rollout.h"
#include "pilot/families/thruster/guidance/intent.h"

namespace sortie::pilot::thruster {

// The level as a source of danger. Costs are in the cost model's unit: 1 is as bad as not moving.
class WallDanger {
 public:
  struct Verdict {
    float cost = 0;
    float gap_m = kFar;        // The smallest on the way.
    Vec3 away = Vec3::Zero();  // From the costliest surface.
  };

  // A straight stretch of a rollout, relative to the ship.
  struct Leg {
    const HullBox& hull;
    const Vec3& from;
    const Vec3& to;
    float speed_mps;
    bool is_escape;  // It is only a way out, and is not meant to be flown.
    HullSweep::Times times;
  };
  struct Pass {
    Gap gap;
    float proximity_cost;
    float margin_cost;  // For being so near that an error of the model could mean a touch.
    bool crashes;
  };

  // Gathers into `sweep` all that the rollouts can reach.
  WallDanger(const Situation& situation, const RolloutExtent& extent, const Intent& intent,
             HullSweep& sweep);

  bool any() const { return !sweep_.empty(); }
  // Of the nearest moving piece, if the ship could keep up with that. Otherwise zero.
  const Vec3& body_velocity() const { return body_velocity_; }
  float clearance_m() const { return clearance_m_; }
  // At most the clearance.
  float gap_now_m() const { return gap_now_m_; }
  Pass Sweep(const Leg& leg) const;
  // Stops adding once the cost passes `give_up_cost`.
  Verdict Judge(const PathRollout& path, const TurnRollout& turn, float give_up_cost) const;
  // Where things move, a stop is safe only if the ship can stay at that velocity for a while.
  float LingeringCost(const HullBox& hull, const Vec3& at, const Vec3& velocity,
                      float time_s) const;
  // Whether the hull, at a point relative to the ship, has room to swing round to `facing` then.
  bool HasRoomToTurn(const Vec3& at, float time_s, const Vec3& facing) const;
  // The smallest shift across a unit direction after which the hull could move along it, or zero.
  Vec3 Sidestep(const Vec3& direction, float distance_m) const;
  // Away from what is close now, longer the closer it is, and at most 1.
  Vec3 WayOut() const;
  void Explain(const PathRollout& path, const TurnRollout& turn, float step_s) const;
  // Returns whether the hull gets past.
  bool Explain(const Leg& leg, float in_s) const;

 private:
  float WantedGap(float speed_mps, bool is_escape) const;

  const Situation& situation_;
  const HullSweep& sweep_;
  HullBox hull_now_;
  float clearance_m_;
  float gap_now_m_;
  Vec3 body_velocity_ = Vec3::Zero();
};

}  // namespace sortie::pilot::thruster
