#include "pilot/families/thruster/avoidance/cost_model.h"

#include "pilot/core/explain.h"

#include "pilot/families/thruster/avoidance/responder.h"

namespace sortie::pilot::thruster {
namespace {

struct CostModelTuning {
  // For a facing that the hull has no room to swing round to. Below the regret of holding the nose
  // still, the ship starts turns that it cannot finish.
  float no_room_to_turn_cost = 0.6F;
  // For a wall dead ahead, fading to nothing this many rollout steps away. Less steers round a wall
  // only once it has to brake; more shies from a street that bends.
  float closed_heading_cost = 0.4F;
  float heading_look_steps = 14;
  // With the main thruster brought to bear, the nose points along the change of velocity plus this
  // share of the new one. Less pushes harder at first, but ends with the nose off the path.
  float thrust_facing_lead = 0.5F;
  // A path with less than this share of its speed level has no heading to point along. Lower, and
  // the nose swings about in a steep climb.
  float least_level_share = 0.3F;
  // Options that are explained differ by this share of cruise speed. It has no effect on the
  // flying.
  float explained_apart_share = 0.25F;
};
constexpr CostModelTuning kCostModel;

}  // namespace

CostModel::CostModel(const Situation& situation, const Intent& intent, const Attitude& attitude,
                     float step_s, HullSweep& sweep)
    : situation_(situation),
      intent_(intent),
      attitude_(attitude),
      step_s_(step_s),
      missiles_(situation),
      walls_(situation,
             ExtentOfRollouts(situation,
                              missiles_.any() ? situation.vehicle().top_speed_mps
                                              : std::max(intent.velocity.norm(),
                                                         situation.vehicle().cruise_mps / 2),
                              step_s),
             intent, sweep),
      ships_(situation) {}

Attitude CostModel::AttitudeFor(const Candidate& candidate) const {
  if (candidate.stance == Stance::kAsWanted) return attitude_;
  const Motion& motion = situation_.motion();
  const Vec3 nose = Nose(motion.world_from_body);
  if (candidate.stance == Stance::kHeld) {
    const Vec3 run_on = motion.spin_body * situation_.agility.turn_lead_s;
    return {.facing = Nose(Rotated(motion.world_from_body, run_on)),
            .up = Vec3::Zero(),
            .slack_mps = kFar};
  }
  if (candidate.stance == Stance::kThrust) {
    // A craft that must turn to push does so by itself.
    const Vec3 change = situation_.agility.must_turn()
                            ? Vec3::Zero()
                            : Vec3(candidate.velocity - situation_.forecast.settled_velocity);
    return {.facing = UnitOr(change + kCostModel.thrust_facing_lead * candidate.velocity, nose),
            .up = attitude_.up};
  }
  const Vec3 level = Across(intent_.velocity, situation_.up());
  const Vec3 along = level.norm() > kCostModel.least_level_share * intent_.velocity.norm()
                         ? level.normalized()
                         : situation_.LevelHeading();
  return {.facing = along.dot(nose) < 0 ? Vec3(-along) : along, .up = attitude_.up};
}

const TurnRollout& CostModel::TurnFor(const Candidate& candidate) {
  std::optional<TurnRollout>& turn = turns_[static_cast<size_t>(candidate.stance)];
  if (!turn || candidate.stance == Stance::kThrust || situation_.agility.must_turn())
    turn = RollTurn(situation_, candidate.velocity, AttitudeFor(candidate), step_s_);
  return *turn;
}

CostModel::Score CostModel::Rate(const Candidate& candidate) {
  Score score{.cost = candidate.regret};
  if (ships_.any()) {
    const Move move{candidate.velocity, AttitudeFor(candidate)};
    score.ships = ships_.Judge(ships_.TracksFor({&move, 1}).At(0));
    score.cost += score.ships.cost;
  }
  AddAllButShips(candidate, kFar, score);
  return score;
}

// Ships are judged for eight candidates at once. The rest costs more, and so is judged for the most
// promising first, which then rules out most of the others.
void CostModel::Improve(std::span<const Candidate> candidates, Candidate& best, Score& best_score) {
  for (bool first = true; !candidates.empty() && candidates[0].regret < best_score.cost;) {
    std::array<Move, kWidth> moves;
    Wide costs = All(kFar);
    // Each track of a craft that must turn is flown by itself, so none is made on the off chance.
    const size_t most = std::min(situation_.agility.must_turn() ? 1 : kWidth, candidates.size());
    size_t count = 0;
    for (; count < most && candidates[count].regret < best_score.cost; ++count) {
      moves[count] = {candidates[count].velocity, AttitudeFor(candidates[count])};
      costs[count] = candidates[count].regret;
    }
    if (ships_.any())
      costs += ships_.Costs(ships_.TracksFor({moves.data(), count}), best_score.cost - costs);
    uint32_t open = Bits(costs < best_score.cost) & ((1U << count) - 1);
    while (open != 0) {
      const int lane = first && (open & 1U) != 0 ? 0 : LeastLane(costs, open);
      Score score{.cost = costs[lane]};
      AddAllButShips(candidates[lane], best_score.cost, score);
      if (score.cost < best_score.cost) {
        best = candidates[lane];
        best_score = score;
      }
      open &= ~(1U << lane) & Bits(costs < best_score.cost);
    }
    first = false;
    candidates = candidates.subspan(count);
  }
}

void CostModel::AddAllButShips(const Candidate& candidate, float give_up_cost, Score& score) {
  if (missiles_.any() && score.cost < give_up_cost) {
    score.missiles = missiles_.Judge(candidate.velocity, AttitudeFor(candidate));
    score.cost += score.missiles;
  }
  if (score.cost >= give_up_cost) return;
  if (walls_.any()) {
    const TurnRollout& turn = TurnFor(candidate);
    score.path = RollPath(situation_, candidate.velocity, turn, step_s_, candidate.held_steps,
                          walls_.body_velocity());
    score.walls = walls_.Judge(score.path, turn, give_up_cost - score.cost);
    // Its way out is to move along with what is near, or else to stand still.
    if (score.walls.cost > kNegligibleCost && !walls_.body_velocity().isZero()) {
      const PathRollout path = RollPath(situation_, candidate.velocity, turn, step_s_,
                                        candidate.held_steps, Vec3::Zero());
      const WallDanger::Verdict walls =
          walls_.Judge(path, turn, std::min(score.walls.cost, give_up_cost - score.cost));
      if (walls.cost < std::min(score.walls.cost, give_up_cost - score.cost)) {
        score.path = path;
        score.walls = walls;
      }
    }
    score.cost += score.walls.cost;
    const bool turns = candidate.stance == Stance::kAsWanted || candidate.stance == Stance::kThrust;
    if (score.cost < give_up_cost && turns &&
        !walls_.HasRoomToTurn(score.path.points[kHeldSteps], score.path.times_s[kHeldSteps],
                              AttitudeFor(candidate).facing)) {
      score.cost += kCostModel.no_room_to_turn_cost;
    }
  }
  if (score.cost < give_up_cost && situation_.level().has(Solid::kAll))
    score.cost += ClosedHeadingCost(candidate.velocity);
}

void CostModel::ExplainOptions(std::span<const Candidate> candidates, const Candidate& chosen) {
  constexpr std::array kStances = {"", ", nose along the path", ", nose held", ", on main thrust"};
  const float apart_mps = kCostModel.explained_apart_share * situation_.vehicle().cruise_mps;
  WeighedOptions& options = *situation_.why->mutable_avoidance_options();
  options.Clear();
  std::vector<Vec3> told;
  const auto tell = [&](const Candidate& one, bool is_chosen) {
    const Score score = Rate(one);
    const float others = one.regret + score.walls.cost + score.ships.cost + score.missiles;
    const std::string name =
        one.velocity == intent_.velocity ? "as wanted" : NameBeside(one.velocity, intent_.velocity);
    Write(one.velocity, AddOption(name + kStances[static_cast<size_t>(one.stance)], is_chosen,
                                  {{"regret", one.regret},
                                   {"walls", score.cost - others + score.walls.cost},
                                   {"ships", score.ships.cost},
                                   {"missiles", score.missiles}},
                                  options)
                            .mutable_velocity());
    told.push_back(one.velocity);
  };
  if (chosen.velocity != intent_.velocity || chosen.stance != Stance::kAsWanted)
    tell({intent_.velocity}, /*is_chosen=*/false);
  tell(chosen, /*is_chosen=*/true);
  for (const Candidate& one : candidates) {
    if (options.size() < kMostOptions && std::ranges::none_of(told, [&](const Vec3& velocity) {
          return (velocity - one.velocity).norm() < apart_mps;
        }))
      tell(one, /*is_chosen=*/false);
  }
}

// Looks beyond the rollout, so that the pilot steers round a wall before it has to brake for it.
float CostModel::ClosedHeadingCost(const Vec3& velocity) const {
  const float speed_mps = velocity.norm();
  const float hull_m = situation_.vehicle().radius_m;
  const float look_m =
      std::min(intent_.reach_m - hull_m, kCostModel.heading_look_steps * step_s_ * speed_mps);
  if (look_m < hull_m) return 0;
  const float open_m = situation_.level()
                           .Without(kDoor | kMoving)
                           .Raycast(situation_.position(), velocity / speed_mps, look_m);
  return kCostModel.closed_heading_cost * (1 - open_m / look_m);
}

}  // namespace sortie::pilot::thruster
