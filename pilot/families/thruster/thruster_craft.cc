#include "pilot/families/thruster/thruster_craft.h"

#include "pilot/families/thruster/guidance/docking.h"
#include "pilot/families/thruster/guidance/racing_line.h"
#include "pilot/families/thruster/guidance/round_hulls.h"
#include "pilot/families/thruster/guidance/station_keeping.h"

namespace sortie::pilot::thruster {
namespace {

struct ThrusterCraftTuning {
  // The room that it needs to stop in or turn away, in its own radii. Less, and a ship that leaves
  // a zone stays too near its edge.
  float turning_room_radii = 4;
  float turning_room_turn_radii = 4;  // And this many of its tightest turns.
  // Below this share of cruise speed, it takes where it is as the place to hold. Higher, and it
  // overshoots that place and comes back; lower, and it drifts for longer before it has one.
  float at_rest_share = 0.02F;
};
constexpr ThrusterCraftTuning kCraft;

}  // namespace

float ThrusterCraft::TravelSpeed(const Order* order) const {
  const Vehicle& vehicle = situation_.vehicle();
  const Duty& duty = situation_.duty;
  if (order == nullptr) return duty.leader ? vehicle.top_speed_mps : vehicle.cruise_mps;
  return std::min(
      {order->speed_mps, vehicle.top_speed_mps, duty.target ? kFar : duty.speed_limit_mps});
}

float ThrusterCraft::TurningRoom() const {
  return kCraft.turning_room_radii * situation_.vehicle().radius_m +
         kCraft.turning_room_turn_radii * situation_.agility.turn_radius_m();
}

std::optional<Position> ThrusterCraft::PlaceToHold(float /*speed_mps*/) const {
  const bool at_rest =
      !situation_.agility.can_stop() ||
      situation_.forecast.settled_velocity.norm() < kCraft.at_rest_share * CruiseSpeed();
  return at_rest ? std::optional(situation_.position()) : std::nullopt;
}

void ThrusterCraft::NoteNewOrder() {
  memory_.back_out.ForgetTries();
  memory_.navigator.Reset();
}

void ThrusterCraft::NoteNewTarget() {
  FightMemory& fight = memory_.fight;
  fight.saw_target_at_s = kNever;
  if (fight.maneuver == &SearchManeuver()) fight.maneuver = nullptr;
  memory_.navigator.Reset();
}

void ThrusterCraft::NoteNewState() {
  memory_.fight.maneuver = nullptr;
  memory_.navigator.Reset();
}

void ThrusterCraft::TryAnotherWay() {
  memory_.fight.maneuver = nullptr;
  memory_.navigator.TryAnotherWay(situation_.position());
}

Progress ThrusterCraft::Pursue(const Goal& goal) {
  memory_.intent = std::visit([&](const auto& what) { return Fly(what); }, goal.what);
  return unreachable_ ? Progress::kUnreachable : Progress::kUnderWay;
}

Intent ThrusterCraft::Fly(const Goal::Reach& goal) {
  const Leg leg{Moved(goal.point, goal.drift * situation_.forecast.ahead_s), goal.speed_mps,
                goal.radius_m, goal.stops, goal.drift};
  Intent intent =
      goal.straight ? FlyDirect(situation_, leg) : memory_.navigator.Steer(situation_, leg);
  intent.aim_at = goal.aim_at;
  unreachable_ = memory_.navigator.unreachable() || memory_.back_out.IsHopeless() ||
                 IsBuried(situation_, goal.point, goal.radius_m);
  return intent;
}

Intent ThrusterCraft::Fly(const Goal::Orbit& goal) {
  return Orbit(situation_, goal, memory_.navigator);
}

Intent ThrusterCraft::Fly(const Goal::Hold& goal) {
  const Intent intent = Hold(situation_, goal, memory_.navigator);
  unreachable_ = memory_.navigator.unreachable();
  return intent;
}

Intent ThrusterCraft::Fly(const Goal::KeepStation& goal) {
  return KeepStation(situation_, goal, memory_.navigator);
}

Intent ThrusterCraft::Fly(const Goal::Velocity& goal) { return FlyAlong(situation_, goal); }

Intent ThrusterCraft::Fly(const Goal::Path& goal) {
  const Intent intent = FlyPath(situation_, goal, memory_.navigator);
  unreachable_ = memory_.navigator.unreachable() || memory_.back_out.IsHopeless();
  return intent;
}

Intent ThrusterCraft::Fly(const Goal::Pose& goal) {
  return TakePose(situation_, goal, memory_.navigator);
}

Intent ThrusterCraft::Fly(const Goal::Turn& goal) {
  return {.velocity = goal.heading * CruiseSpeed(),
          .reach_m = CruiseSpeed(),
          .attitude = {.facing = goal.heading}};
}

Intent ThrusterCraft::Fly(const Goal::Fight& goal) {
  FightMemory& fight = memory_.fight;
  std::tie(fight.min_reach_m, fight.reach_m) = gunner_.Reach(situation_);
  Duel duel(situation_, *situation_.Known(goal.target), goal.speed_mps, fight, memory_.navigator,
            random_);
  Intent intent = Fight(duel);
  memory_.crowd.SlowFor(situation_, intent);
  unreachable_ = std::exchange(fight.gives_up, false);
  return intent;
}

Intent ThrusterCraft::Fly(const Goal::BackOut& /*goal*/) {
  return memory_.back_out.Fly(situation_, memory_.trail);
}

}  // namespace sortie::pilot::thruster
