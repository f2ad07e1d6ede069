#include "pilot/families/thruster/guidance/round_hulls.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kWeaveRadii = 5;

// Circles the station across the line of fire.
Intent Weave(const Situation& situation, const Mind& mind, Intent intent) {
  const float radius_m = kWeaveRadii * situation.vehicle().radius_m;
  const Vec3 out = situation.Confined(Between(*mind.station, situation.position()));
  if (out.norm() > 2 * radius_m) return intent;
  const Ship* attacker = situation.attacker();
  const Vec3 line =
      attacker == nullptr || situation.plane
          ? situation.up()
          : UnitOr(Between(situation.position(), attacker->motion.position), Vec3::UnitZ());
  const Vec3 outward = UnitOr(Across(out, line), situation.RightOf(line));
  const float speed_mps = std::min(std::sqrt(0.6F * situation.agility.cornering_mps2 * radius_m),
                                   situation.vehicle().cruise_mps);
  const Vec3 round = line.cross(outward) * std::min(1.0F, out.norm() / radius_m);
  intent.velocity = UnitOr(round + outward - out / radius_m, outward) * speed_mps;
  intent.attitude.facing = situation.LevelHeading();
  intent.reach_m = radius_m;
  intent.dwelling = true;
  return intent;
}

void TakeStation(Mind& mind) {
  const auto* hold = CurrentTask<Order::Hold>(mind);
  const auto* support = CurrentTask<Order::Support>(mind);
  if (hold != nullptr && hold->position) mind.station = hold->position;
  if (support != nullptr && support->position) mind.station = support->position;
}

// Stays at a point. It is the state of last resort, so it always applies.
class Hold final : public Behavior {
 public:
  const char* name() const override { return "hold"; }

  const char* Applies(const Situation& situation, Mind& mind, bool /*active*/) const override {
    if (situation.under_fire() && situation.aloft == nullptr)
      return "it is to stay near here, but weaves because it is being shot at";
    if (situation.duty.role == Duty::Role::kFree)
      return "it has broken formation, and has no target";
    if (mind.orders->current() == nullptr) return "it has no orders";
    if (CurrentTask<Order::Hold>(mind) != nullptr) return "it was ordered to hold";
    if (CurrentTask<Order::Support>(mind) != nullptr)
      return "it is waiting for its controller to give it a target";
    if (CurrentTask<Order::TakeOff>(mind) != nullptr || CurrentTask<Order::Land>(mind) != nullptr)
      return "it is waiting for the rest of its squad";
    if (CurrentTask<Order::Strike>(mind) != nullptr) return situation.duty.reason;
    if (CurrentTask<Order::Regroup>(mind) != nullptr) return "it is waiting for its squad to form";
    if (CurrentTask<Order::Engage>(mind) != nullptr ||
        CurrentTask<Order::CoverLeader>(mind) != nullptr ||
        CurrentTask<Order::Break>(mind) != nullptr || CurrentTask<Order::Attack>(mind) != nullptr)
      return situation.duty.reason;
    return "the ship in its order has not been seen yet";
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    const auto* task = CurrentTask<Order::Hold>(mind);
    TakeStation(mind);
    const Vehicle& vehicle = situation.vehicle();
    if (!mind.station && situation.forecast.settled_velocity.norm() < 0.02F * vehicle.cruise_mps) {
      mind.station = situation.position();
    }

    Intent intent{.attitude = {.facing = situation.LevelHeading()}, .dwelling = true};
    if (mind.station) {
      intent = mind.navigator.Steer(situation, {.goal = OutOfTheWay(situation, *mind.station),
                                                .speed_mps = OrderedSpeed(situation, mind),
                                                .radius_m = vehicle.radius_m,
                                                .stop = true});
    }
    if (task == nullptr || !task->position) {
      if (mind.navigator.unreachable()) mind.station.reset();
    } else if (mind.navigator.unreachable()) {
      mind.orders->Finish(v1::OUTCOME_UNREACHABLE);
      return intent;
    }
    if (situation.under_fire() && mind.station) intent = Weave(situation, mind, intent);
    if (task != nullptr && task->facing && intent.dwelling) intent.attitude.facing = *task->facing;
    return intent;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    TakeStation(mind);
    const float speed_mps = OrderedSpeed(situation, mind);
    // The circle begins where the aircraft is.
    if (!mind.station)
      mind.station =
          Moved(situation.position(), situation.path().level_right() * -EasyRadius(speed_mps));
    return Circle(situation, *mind.station, 0, speed_mps);
  }
};

}  // namespace

const Behavior& HoldBehavior() {
  static const Hold kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
