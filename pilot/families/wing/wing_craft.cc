#include "pilot/families/wing/wing_craft.h"

#include "pilot/families/wing/maneuvers/arrival.h"
#include "pilot/families/wing/maneuvers/landing.h"
#include "pilot/families/wing/maneuvers/raid.h"
#include "pilot/families/wing/maneuvers/take_off.h"
#include "pilot/families/wing/maneuvers/taxi.h"

namespace sortie::pilot::wing {
namespace {

constexpr int kMostFruitless = 4;

}  // namespace

float WingCraft::TravelSpeed(const Order* order) const {
  const Envelope& envelope = situation_.envelope;
  const bool is_named = order != nullptr && order->speed_mps < kFar;
  // A leader's limit is in the sheet's terms, and must leave its wingmen some power.
  const float leading_mps =
      situation_.duty.speed_limit_mps < kFar
          ? std::min(situation_.duty.speed_limit_mps / std::sqrt(situation_.air.density),
                     0.85F * envelope.top_speed_mps)
          : kFar;
  return std::max(std::min(is_named ? order->speed_mps : envelope.cruise_mps, leading_mps),
                  1.35F * envelope.stall_mps());
}

// The circle begins where the aircraft is.
std::optional<Position> WingCraft::PlaceToHold(float speed_mps) const {
  return Moved(situation_.position(), situation_.path().level_right() * -EasyRadius(speed_mps));
}

bool WingCraft::MustFlyStraight() const {
  const RaidMemory& raid = memory_.raid;
  const float height_m = Between(raid.mark, situation_.position()).z();
  const bool is_near = LevelDistance(situation_.position(), raid.mark) <
                       24 * situation_.path().speed_mps + std::min(height_m, 1000.0F);
  return raid.is_committed() || (raid.phase == RaidMemory::kRunIn && is_near);
}

void WingCraft::NoteNewTarget() {
  memory_.dogfight.ForgetTarget();
  memory_.dogfight.maneuver = nullptr;
}

void WingCraft::NoteNewState() {
  memory_.progress.Reset();
  memory_.dogfight.maneuver = nullptr;
  memory_.raid.phase = RaidMemory::kSpacing;
  // One that is behind its leader has done some of its spacing.
  const Path& path = situation_.path();
  const Ship* leader = situation_.Known(situation_.duty.leader);
  const float behind_m =
      leader != nullptr ? Between(situation_.position(), leader->motion.position).dot(path.ahead)
                        : 0;
  memory_.raid.since_s = situation_.now_s() - std::max(behind_m, 0.0F) / path.speed_mps;
}

Progress WingCraft::Pursue(const Goal& goal) {
  memory_.goal = goal;
  memory_.intent = std::visit([&](const auto& what) { return Fly(what); }, goal.what);
  if (goal.evasion) memory_.intent = memory_.evasion.Fly(situation_, goal, memory_.intent);
  return unreachable_ ? Progress::kUnreachable : Progress::kUnderWay;
}

Intent WingCraft::Fly(const Goal::Reach& goal) {
  unreachable_ = memory_.progress.IsHopeless(situation_, goal.point, goal.radius_m);
  return FlyTo(situation_, goal.point, goal.radius_m, goal.speed_mps);
}

Intent WingCraft::Fly(const Goal::Orbit& goal) {
  return Circle(situation_, goal.centre, goal.radius_m, goal.speed_mps);
}

Intent WingCraft::Fly(const Goal::Hold& goal) {
  return Circle(situation_, *goal.point, 0, goal.speed_mps);
}

// It circles a leader that is too slow to fly beside.
Intent WingCraft::Fly(const Goal::KeepStation& goal) {
  const Ship& leader = *situation_.Known(goal.leader);
  const Envelope& envelope = situation_.envelope;
  const float leader_mps = (leader.mean_velocity + leader.motion.velocity).norm() / 2;
  if ((!leader.vehicle->hovers && !leader.on_ground) || leader_mps > 1.3F * envelope.stall_mps())
    return {.way = Intent::Station{leader.handle, goal.offset},
            .max_load = 0.85F * envelope.MaxLoad(situation_.path().speed_mps)};
  const float above_m = 3 * situation_.doctrine.airmanship().ground_clearance_m();
  return Circle(situation_, Moved(leader.motion.position, Vec3::UnitZ() * above_m), 0,
                envelope.cruise_mps);
}

// Its guns point where it flies, so it leaves the course only for a shot that lies near to that.
Intent WingCraft::Fly(const Goal::Velocity& goal) {
  constexpr float kShotCone = Radians(35);
  constexpr float kShotReaches = 2.5F;
  Intent intent = FlyAlong(situation_, goal.velocity);
  const Ship* mark = situation_.Known(goal.aim_at);
  if (mark == nullptr) return intent;
  intent.max_load = std::max(intent.max_load, FightingLoad(situation_));
  auto& course = std::get<Intent::Course>(intent.way);
  course.gentle = false;
  const Vec3 line = Between(situation_.position(), situation_.PositionOf(*mark));
  const Vec3& ahead = situation_.path().ahead;
  if (situation_.self.CanFight() && !situation_.scene.AreAllies(situation_.self, *mark) &&
      line.norm() < kShotReaches * gunner_.Reach(situation_).second &&
      std::max(AngleBetween(line, ahead), AngleBetween(line, UnitOr(goal.velocity, ahead))) <
          kShotCone)
    intent.way = Intent::Aim{mark->handle};
  return intent;
}

Intent WingCraft::Fly(const Goal::Turn& goal) {
  return {.way = Intent::Course{.heading = goal.heading}, .max_load = FightingLoad(situation_)};
}

Intent WingCraft::Fly(const Goal::Fight& goal) {
  Dogfight fight(situation_, *situation_.Known(goal.target), memory_.dogfight,
                 gunner_.Reach(situation_).second);
  const Intent intent = Fight(fight);
  unreachable_ = std::exchange(memory_.dogfight.gives_up, false);
  return intent;
}

Intent WingCraft::Fly(const Goal::Strike& goal) {
  RaidMemory& raid = memory_.raid;
  const std::optional<Loadout> loadout = LoadoutAgainst(situation_, goal.target);
  unreachable_ = raid.fruitless >= kMostFruitless && !raid.is_committed() && goal.may_give_up;
  if (unreachable_) {
    raid = {.mark = raid.mark};
  } else if (goal.search && !loadout && !raid.is_committed()) {
    raid.phase = RaidMemory::kSetUp;
    raid.since_s = situation_.now_s();
    return Fly(*goal.search);
  }
  const Ship* target = situation_.Known(goal.target);
  return Raid(situation_, target != nullptr && target->grounded() ? target : nullptr, loadout, raid,
              random_);
}

Intent WingCraft::Fly(const Goal::Park& /*goal*/) { return {.way = Intent::Wheels{}}; }

Intent WingCraft::Fly(const Goal::Taxi& /*goal*/) { return Taxi(situation_, strip_); }

Intent WingCraft::Fly(const Goal::TakeOff& goal) {
  return TakeOff(situation_, strip_, goal.speed_mps);
}

Intent WingCraft::Fly(const Goal::Return& goal) {
  return Arrive(situation_, strip_, goal.speed_mps);
}

Intent WingCraft::Fly(const Goal::Land& /*goal*/) { return Land(situation_, strip_); }

Intent WingCraft::Fly(const Goal::Recover& goal) {
  unreachable_ = IsDoomed(situation_, goal.age_s);
  return {.way = Intent::Unstall{}};
}

Doing DescribeGoal(const Situation& situation, const FlightStrip& strip, const Memory& memory) {
  const auto& what = memory.goal.what;
  if (memory.goal.evasion) return memory.evasion.Describe();
  if (const auto* strike = std::get_if<Goal::Strike>(&what)) {
    return memory.raid.is_committed() || LoadoutAgainst(situation, strike->target)
               ? DescribeRaid(memory.raid)
               : Doing{"search", "it has no target there yet"};
  }
  if (std::holds_alternative<Goal::Taxi>(what)) return DescribeTaxi(strip);
  if (std::holds_alternative<Goal::TakeOff>(what)) return DescribeTakeOff(strip);
  if (std::holds_alternative<Goal::Return>(what)) return DescribeArrival(strip);
  if (std::holds_alternative<Goal::Land>(what)) return DescribeLanding(situation, strip);
  if (std::holds_alternative<Goal::Recover>(what)) return memory.recovery.Describe();
  return DescribeFight(memory.dogfight);
}

}  // namespace sortie::pilot::wing
