#include "pilot/avoid/chooser.h"

#include <optional>

#include "pilot/avoid/ship_danger.h"
#include "pilot/avoid/wall_danger.h"
#include "pilot/explain.h"

namespace sortie::pilot {
namespace {

constexpr float kNegligibleCost = 0.005F;
constexpr float kShipHorizonSteps = 18;
constexpr float kNoRoomToTurnCost = 0.6F;
constexpr float kClosedHeadingCost = 0.4F;
constexpr float kHeadingLookSteps = 14;

// Long enough to stop in, even under boost.
float ShipHorizon(const Situation& situation, float step_s) {
  const float stop_s = situation.motion().velocity.norm() / situation.agility.braking_mps2();
  return std::max(kShipHorizonSteps * step_s, 1.6F * stop_s);
}

Attitude AttitudeFor(Stance stance, const Situation& situation, const Intent& intent,
                     const Attitude& wanted) {
  if (stance == Stance::kAsWanted) return wanted;
  const Motion& motion = situation.motion();
  const Vec3 nose = Nose(motion.world_from_body);
  if (stance == Stance::kHeld) {
    const Vec3 run_on = motion.spin_body * situation.agility.turn_lead_s;
    return {.facing = Nose(Rotated(motion.world_from_body, run_on)), .up = Vec3::Zero()};
  }
  const Vec3 along = Flat(intent.velocity).norm() > 0.3F * intent.velocity.norm()
                         ? Flat(intent.velocity).normalized()
                         : situation.LevelHeading();
  return {.facing = along.dot(nose) < 0 ? Vec3(-along) : along, .up = wanted.up};
}

// Only for a ship that a wall has all but stopped, where no single move makes headway.
Vec3 Sidestep(const Situation& situation, const Intent& intent, const WallDanger& walls,
              float step_s) {
  const Vec3 direction = UnitOr(intent.velocity, Vec3::Zero());
  const float crawl_mps = 0.15F * situation.vehicle().cruise_mps;
  if (direction.isZero() || std::abs(situation.motion().velocity.dot(direction)) > crawl_mps)
    return Vec3::Zero();
  return Limited(walls.Sidestep(direction, intent.reach_m) / (kHeldSteps * step_s),
                 1.5F * crawl_mps);
}

// Scores candidates for one decision.
class Judge {
 public:
  struct Score {
    float cost = 0;
    PathRollout path{};
    WallDanger::Verdict walls;
    ShipDanger::Verdict ships;
  };

  Judge(const Situation& situation, const Intent& intent, const Attitude& attitude, float step_s,
        HullSweep& sweep)
      : situation_(situation),
        intent_(intent),
        attitude_(attitude),
        step_s_(step_s),
        walls_(situation, std::max(intent.velocity.norm(), situation.vehicle().cruise_mps / 2),
               intent.wall_clearance_share, step_s, sweep),
        ships_(situation, ShipHorizon(situation, step_s)) {}

  const WallDanger& walls() const { return walls_; }
  const ShipDanger& ships() const { return ships_; }

  const TurnRollout& TurnFor(Stance stance) {
    std::optional<TurnRollout>& turn = turns_[static_cast<size_t>(stance)];
    if (!turn) {
      turn = RollTurn(situation_, AttitudeFor(stance, situation_, intent_, attitude_), step_s_);
    }
    return *turn;
  }

  // Stops adding once the cost passes `give_up_cost`.
  Score Rate(const Candidate& candidate, float give_up_cost) {
    Score score;
    score.ships = ships_.Judge(candidate.velocity);
    score.cost = candidate.regret + score.ships.cost;
    if (score.cost >= give_up_cost) return score;
    const TurnRollout& turn = TurnFor(candidate.stance);
    score.path = RollPath(situation_, candidate.velocity, turn, step_s_, candidate.held_steps);
    if (walls_.any()) {
      score.walls = walls_.Judge(score.path, turn, give_up_cost - score.cost);
      score.cost += score.walls.cost;
      if (score.cost < give_up_cost && candidate.stance == Stance::kAsWanted &&
          !walls_.HasRoomToTurn(score.path.points[kHeldSteps], attitude_.facing)) {
        score.cost += kNoRoomToTurnCost;
      }
    }
    if (score.cost < give_up_cost) score.cost += ClosedHeadingCost(candidate.velocity);
    return score;
  }

 private:
  // Looks beyond the rollout, so that the pilot steers round a wall before it has to brake for it.
  float ClosedHeadingCost(const Vec3& velocity) const {
    const float speed_mps = velocity.norm();
    const float hull_m = situation_.vehicle().radius_m;
    const float look_m =
        std::min(intent_.reach_m - hull_m, kHeadingLookSteps * step_s_ * speed_mps);
    if (look_m < hull_m) return 0;
    const float open_m =
        situation_.level().Raycast(situation_.position(), velocity / speed_mps, look_m);
    return kClosedHeadingCost * (1 - open_m / look_m);
  }

  const Situation& situation_;
  const Intent& intent_;
  const Attitude& attitude_;
  float step_s_;
  WallDanger walls_;
  ShipDanger ships_;
  std::array<std::optional<TurnRollout>, 3> turns_;
};

}  // namespace

void Chooser::Choose(const Situation& situation, const Intent& intent, const Attitude& attitude,
                     HullSweep& sweep) {
  step_s_ = RolloutStep(situation);
  Judge judge(situation, intent, attitude, step_s_, sweep);
  Candidate best{intent.velocity};
  Judge::Score best_score = judge.Rate(best, kFar);
  if (situation.why != nullptr) {
    situation.why->clear_dangers();
    judge.walls().Explain(best_score.path, judge.TurnFor(best.stance), step_s_);
    judge.ships().Explain(best.velocity);
  }

  if (best_score.cost > kNegligibleCost) {
    const Hints hints{.wall_away = best_score.walls.away,
                      .way_out = judge.walls().WayOut(),
                      .dodge = best_score.ships.dodge,
                      .sidestep = best_score.walls.gap_m < 0
                                      ? Sidestep(situation, intent, judge.walls(), step_s_)
                                      : Vec3::Zero(),
                      .try_other_stances = judge.walls().any()};
    for (const Candidate& candidate : Candidates(situation, intent.velocity, choice_, hints)) {
      if (candidate.regret >= best_score.cost) break;
      const Judge::Score score = judge.Rate(candidate, best_score.cost);
      if (score.cost >= best_score.cost) continue;
      best = candidate;
      best_score = score;
    }
  }

  choice_ = best;
  safe_attitude_ = AttitudeFor(best.stance, situation, intent, attitude);
  chosen_at_s_ = situation.now_s();
  room_m_ = std::clamp(best_score.walls.gap_m, 0.1F * situation.vehicle().frontal_radius_m,
                       2 * situation.vehicle().radius_m);
  start_ = situation.position();
  path_ = best_score.path;
  attitudes_ = judge.TurnFor(best.stance).attitudes;
}

bool Chooser::StillHolds(const Situation& situation) const {
  // The next tick has to fall within the hold too.
  const float steps = situation.Since(chosen_at_s_) / step_s_;
  if (steps + situation.scene.clock.usual_dt_s / step_s_ > static_cast<float>(choice_.held_steps)) {
    return false;
  }
  const int step = std::min(static_cast<int>(steps), kHeldSteps - 1);
  const float share = steps - static_cast<float>(step);
  const Vec3 point = path_.points[step] * (1 - share) + path_.points[step + 1] * share;
  const Vec3 velocity =
      path_.settled_velocities[step] * (1 - share) + path_.settled_velocities[step + 1] * share;
  const Quat attitude = attitudes_[step].slerp(share, attitudes_[step + 1]);

  // An error in the velocity grows into distance until the controller has closed it.
  const float velocity_error_mps = (situation.forecast.settled_velocity - velocity).norm();
  const float closing_s = 2 * situation.agility.travel_response_s +
                          velocity_error_mps / (2 * situation.agility.cornering_mps2());
  const float strayed_m =
      (Between(start_, situation.position()) - point).norm() + velocity_error_mps * closing_s +
      attitude.angularDistance(situation.motion().world_from_body) * situation.vehicle().radius_m;
  return strayed_m < room_m_;
}

}  // namespace sortie::pilot
