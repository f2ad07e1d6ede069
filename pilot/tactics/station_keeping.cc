#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

// At an offset from the leader, facing as it does. One that lies inside a wall is drawn in.
Intent KeepStation(const Situation& situation, Mind& mind, const Ship& leader, const Vec3& offset,
                   const Vec3& facing) {
  const float hull_m = situation.vehicle().radius_m;
  const Position from = situation.PositionOf(leader);
  const Vec3 direction = UnitOr(offset, Vec3::UnitX());
  const float open_m = situation.level().Raycast(from, direction, offset.norm() + hull_m);
  const Position station = Moved(from, direction * std::max(0.0F, open_m - hull_m));

  Intent intent = mind.navigator.Steer(situation, {.goal = station,
                                                   .speed_mps = OrderedSpeed(situation, mind),
                                                   .radius_m = hull_m,
                                                   .stop = true,
                                                   .goal_velocity = leader.motion.velocity});
  if (Distance(situation.position(), station) < 4 * hull_m) {
    intent.attitude.facing = facing;
    intent.dwelling = true;
  }
  return intent;
}

// By the leader's course, not by its nose, which may swing about as it aims or turns to burn.
Intent KeepPlace(const Situation& situation, Mind& mind, const Ship& leader, const Vec3& place) {
  const Vec3 nose = Nose(leader.motion.world_from_body);
  const Vec3 course = leader.motion.velocity + leader.mean_velocity +
                      nose * (0.1F * situation.vehicle().cruise_mps);
  const Vec3 ahead = UnitOr(Across(course, situation.up()), situation.LevelHeading());
  const Vec3 offset = ahead * place.x() - situation.RightOf(ahead) * place.y();
  // Where the street is too narrow for the formation, it falls in behind.
  const bool fits = situation.level().Sees(
      leader.motion.position,
      Moved(leader.motion.position, offset + offset.normalized() * situation.vehicle().radius_m));
  return KeepStation(situation, mind, leader, fits ? offset : Vec3(-ahead * place.norm()), ahead);
}

// An aircraft circles a leader that is too slow to fly beside.
FlightIntent FlyBeside(const Situation& situation, const Ship& leader, const Vec3& place) {
  const Envelope& envelope = situation.envelope();
  const float leader_mps = (leader.mean_velocity + leader.motion.velocity).norm() / 2;
  if ((leader.vehicle->winged() && !leader.on_ground) || leader_mps > 1.3F * envelope.stall_mps())
    return {.way = FlightIntent::Station{leader.handle, place},
            .max_load = 0.85F * envelope.MaxLoad(situation.path().speed_mps)};
  const float above_m = 3 * situation.doctrine.airmanship().ground_clearance_m();
  return Circle(situation, Moved(leader.motion.position, Vec3::UnitZ() * above_m), 0,
                envelope.cruise_mps);
}

// Lone escorts of one ship take different places round it.
Vec3 EscortPlace(const Situation& situation, const Mind& mind) {
  const Ship& ward = *situation.Known(CurrentTask<Order::Escort>(mind)->ward);
  const float angle = kPi + 2.4F * static_cast<float>(situation.self.id % 64);
  const float out_m = 1.5F * ward.vehicle->radius_m + 12 * situation.vehicle().radius_m;
  return Vec3(std::cos(angle), std::sin(angle), 0) * out_m;
}

class Follow final : public Behavior {
 public:
  const char* name() const override { return "follow"; }

  const char* Applies(const Situation& situation, Mind& mind, bool /*active*/) const override {
    const auto* task = CurrentTask<Order::Follow>(mind);
    return task != nullptr && situation.Known(task->leader) != nullptr
               ? "it was ordered to follow a ship"
               : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const Order::Follow& task = *CurrentTask<Order::Follow>(mind);
    const Ship& leader = *situation.Known(task.leader);
    const Quat& attitude = leader.motion.world_from_body;
    return KeepStation(situation, mind, leader, attitude * task.offset_body, Nose(attitude));
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Order::Follow& task = *CurrentTask<Order::Follow>(mind);
    return FlyBeside(situation, *situation.Known(task.leader), task.offset_body);
  }
};

class Escort final : public Behavior {
 public:
  const char* name() const override { return "escort"; }

  const char* Applies(const Situation& situation, Mind& mind, bool /*active*/) const override {
    const auto* task = CurrentTask<Order::Escort>(mind);
    return task != nullptr && situation.Known(task->ward) != nullptr
               ? "it was ordered to escort a ship, and no enemy is near that"
               : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    return KeepPlace(situation, mind, *situation.Known(CurrentTask<Order::Escort>(mind)->ward),
                     EscortPlace(situation, mind));
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    return FlyBeside(situation, *situation.Known(CurrentTask<Order::Escort>(mind)->ward),
                     EscortPlace(situation, mind));
  }
};

class Formation final : public Behavior {
 public:
  const char* name() const override { return "formation"; }

  const char* Applies(const Situation& situation, Mind& /*mind*/, bool /*active*/) const override {
    const Duty& duty = situation.duty;
    if (duty.cover) return "it is to stay above the fight, as cover";
    if (situation.Known(duty.leader) == nullptr) return nullptr;
    return duty.role == Duty::Role::kRejoining
               ? "it was drawn too far from its leader, and is returning"
               : "it is a wingman with no target";
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const Duty& duty = situation.duty;
    mind.station.reset();
    if (!duty.cover) return KeepPlace(situation, mind, *situation.Known(duty.leader), duty.station);
    // As high as the level lets it.
    const float hull_m = situation.vehicle().radius_m;
    const auto climb_m = static_cast<float>(duty.cover->z() - situation.position().z());
    Position goal = *duty.cover;
    if (climb_m > 0)
      goal.z() =
          situation.position().z() +
          situation.level().Raycast(situation.position(), Vec3::UnitZ(), climb_m + 2 * hull_m) -
          2 * hull_m;
    return mind.navigator.Steer(situation, {.goal = goal,
                                            .speed_mps = situation.vehicle().cruise_mps,
                                            .radius_m = 4 * hull_m,
                                            .stop = true});
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    const Duty& duty = situation.duty;
    mind.station.reset();
    if (duty.cover)
      return Circle(situation, *duty.cover, situation.vehicle().weapon_range_m,
                    situation.envelope().cruise_mps);
    return FlyBeside(situation, *situation.Known(duty.leader), duty.station);
  }
};

}  // namespace

const Behavior& FollowBehavior() {
  static const Follow kBehavior;
  return kBehavior;
}

const Behavior& EscortBehavior() {
  static const Escort kBehavior;
  return kBehavior;
}

const Behavior& FormationBehavior() {
  static const Formation kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
