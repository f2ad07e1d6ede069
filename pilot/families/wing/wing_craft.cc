#include "pilot/families/wing/wing_craft.h"

#include "pilot/families/wing/maneuvers/arrival.h"
#include "pilot/families/wing/maneuvers/forced_landing.h"
#include "pilot/families/wing/maneuvers/landing.h"
#include "pilot/families/wing/maneuvers/raid.h"
#include "pilot/families/wing/maneuvers/take_off.h"
#include "pilot/families/wing/maneuvers/taxi.h"

namespace sortie::pilot::wing {
namespace {

struct WingCraftTuning {
  // It must fly straight within this time of a ground target, plus its height up to this. Less
  // spoils the aim; more is an easy target for longer.
  float run_in_s = 24;
  float most_run_in_height_m = 1000.0F;
  // It gives up a strike after this many passes in a row without firing. Fewer gives up on a hard
  // target; more circles one that it cannot hit.
  int most_dry_passes = 4;
  // It leaves a velocity for a shot within this angle and this multiple of its guns' reach. More
  // strays from the order; less has no time to aim.
  float shot_cone = Radians(35);
  float shot_reaches = 2.5F;
  // While its squad catches up, it keeps to this multiple of the stall speed. Faster, and that
  // takes them long; slower leaves little lift to turn with.
  float gathering_speed = 1.6F;
};
constexpr WingCraftTuning kWingCraft;

}  // namespace

bool WingCraft::MustFlyStraight() const {
  const RaidMemory& raid = memory_.raid;
  const float height_m = Between(raid.mark, situation_.position()).z();
  const bool is_near = LevelDistance(situation_.position(), raid.mark) <
                       kWingCraft.run_in_s * situation_.path().speed_mps +
                           std::min(height_m, kWingCraft.most_run_in_height_m);
  return raid.is_committed() || (raid.phase == RaidMemory::kRunIn && is_near);
}

void WingCraft::NoteNewTarget() {
  memory_.dogfight.ForgetTarget();
  memory_.dogfight.maneuver = nullptr;
}

void WingCraft::NoteNewState() {
  memory_.progress.Reset();
  memory_.travel.Reset();
  memory_.dogfight.maneuver = nullptr;
  if (std::exchange(memory_.raid.is_resumed, false)) return;
  memory_.raid.phase = RaidMemory::kSpacing;
  // One that is behind its leader has done some of its spacing.
  const Path& path = situation_.path();
  const Ship* leader = situation_.Known(situation_.duty.leader);
  const float behind_m =
      leader != nullptr ? Between(situation_.position(), leader->motion.position).dot(path.ahead)
                        : 0;
  memory_.raid.since_s = situation_.now_s() - std::max(behind_m, 0.0F) / path.speed_mps;
}

// Its journeys have a patience of their own, which a fresh start would only renew.
void WingCraft::TryAnotherWay() { memory_.dogfight.maneuver = nullptr; }

Progress WingCraft::Pursue(const Goal& goal) {
  memory_.goal = goal;
  memory_.intent = std::visit([&](const auto& what) { return Fly(what); }, goal.what);
  if (strip_.gathers && (std::holds_alternative<Goal::Reach>(goal.what) ||
                         std::holds_alternative<Goal::Hold>(goal.what))) {
    Intent& intent = memory_.intent;
    intent.speed_mps = std::min(intent.speed_mps, kWingCraft.gathering_speed * LeastSpeed());
    if (auto* course = std::get_if<Intent::Course>(&intent.way))
      course->min_speed_mps = std::min(course->min_speed_mps, intent.speed_mps);
  }
  if (goal.evasion) memory_.intent = memory_.evasion.Fly(situation_, goal, memory_.intent);
  return unreachable_ ? Progress::kUnreachable : Progress::kUnderWay;
}

// Its guns point where it flies, so it leaves the course only for a shot that lies near to that.
Intent WingCraft::Fly(const Goal::Velocity& goal) {
  Intent intent = FlyAlong(situation_, goal.velocity);
  const Ship* target = situation_.Known(goal.aim_at);
  if (target == nullptr) return intent;
  intent.max_load = std::max(intent.max_load, FightingLoad(situation_));
  auto& course = std::get<Intent::Course>(intent.way);
  course.gentle = false;
  const Vec3 line = Between(situation_.position(), situation_.PositionOf(*target));
  const Vec3& ahead = situation_.path().ahead;
  if (situation_.self.CanFight() && !situation_.duty.hold_fire &&
      !situation_.scene.AreAllies(situation_.self, *target) &&
      line.norm() < kWingCraft.shot_reaches * gunner_.Reach(situation_).second &&
      std::max(AngleBetween(line, ahead), AngleBetween(line, UnitOr(goal.velocity, ahead))) <
          kWingCraft.shot_cone)
    intent.way = Intent::Aim{target->handle};
  return intent;
}

Intent WingCraft::Fly(const Goal::Turn& goal) {
  return {.way = Intent::Course{.heading = goal.heading}, .max_load = FightingLoad(situation_)};
}

Intent WingCraft::Fly(const Goal::Fight& goal) {
  Dogfight fight(situation_, *situation_.Known(goal.target), memory_.dogfight,
                 gunner_.Reach(situation_).second);
  const Intent intent = Fight(fight);
  if (fight.age_s() == 0) {
    for (float& leaning : memory_.dogfight.leanings) leaning = random_.Uniform(-1, 1);
  }
  unreachable_ = std::exchange(memory_.dogfight.gives_up, false);
  return intent;
}

Intent WingCraft::Fly(const Goal::Strike& goal) {
  RaidMemory& raid = memory_.raid;
  const std::optional<Loadout> loadout = LoadoutAgainst(situation_, goal.target);
  unreachable_ =
      raid.fruitless >= kWingCraft.most_dry_passes && !raid.is_committed() && goal.may_give_up;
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

Intent WingCraft::Fly(const Goal::Land& /*goal*/) {
  return strip_.forced.is_on ? LandWithoutPower(situation_, strip_) : Land(situation_, strip_);
}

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
  if (std::holds_alternative<Goal::Return>(what)) return DescribeArrival(situation, strip);
  if (std::holds_alternative<Goal::Land>(what))
    return strip.forced.is_on ? DescribeForcedLanding(situation, strip)
                              : DescribeLanding(situation, strip);
  if (std::holds_alternative<Goal::Recover>(what)) return memory.recovery.Describe();
  if (strip.gathers && std::holds_alternative<Goal::Reach>(what))
    return {"form_up", "it flies slowly, so that its squad can join it on the way"};
  return DescribeFight(memory.dogfight);
}

}  // namespace sortie::pilot::wing
