#pragma once

#include <optional>

#include "pilot/families/thruster/avoidance/candidates.h"
#include "pilot/families/thruster/avoidance/missile_danger.h"
#include "pilot/families/thruster/avoidance/ship_danger.h"
#include "pilot/families/thruster/avoidance/wall_danger.h"

namespace sortie::pilot::thruster {

// Scores candidates for one decision, against every kind of danger at once.
class CostModel {
 public:
  struct Score {
    float cost = 0;
    PathRollout path;  // Only when there are walls.
    WallDanger::Verdict walls;
    ShipDanger::Verdict ships;
    float missiles = 0;
  };

  // `attitude` is the intent's, with any aiming worked out. `sweep` is scratch space.
  CostModel(const Situation& situation, const Intent& intent, const Attitude& attitude,
            float step_s, HullSweep& sweep);

  void LookAtShips() { ships_.Look(intent_, step_s_); }

  const WallDanger& walls() const { return walls_; }
  const ShipDanger& ships() const { return ships_; }
  const MissileDanger& missiles() const { return missiles_; }

  Attitude AttitudeFor(const Candidate& candidate) const;
  // Valid until the next call.
  const TurnRollout& TurnFor(const Candidate& candidate);
  Score Rate(const Candidate& candidate);
  // Replaces `best` and its score with the cheapest of the candidates, if that is cheaper. After
  // the first, they come by rising regret. Such a score has no verdict on the ships.
  void Improve(std::span<const Candidate> candidates, Candidate& best, Score& best_score);

  // Notes the wanted motion, the chosen one, and the nearest others that differ from both.
  void ExplainOptions(std::span<const Candidate> candidates, const Candidate& chosen);

 private:
  // Stops adding once the cost passes `give_up_cost`.
  void AddAllButShips(const Candidate& candidate, float give_up_cost, Score& score);
  float ClosedHeadingCost(const Vec3& velocity) const;

  const Situation& situation_;
  const Intent& intent_;
  const Attitude& attitude_;
  float step_s_;
  MissileDanger missiles_;
  WallDanger walls_;
  ShipDanger ships_;
  std::array<std::optional<TurnRollout>, 4> turns_;  // By stance.
};

}  // namespace sortie::pilot::thruster
