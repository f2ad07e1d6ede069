#include "pilot/squad/air_control.h"

namespace sortie::pilot {
namespace {

struct AirControlTuning {
  // A controller answers a check-in after this long. At 0, both calls come at once.
  float answer_s = 2;
  // Without a target, in an area that had one. Shorter, and a target that is briefly hidden ends
  // the order.
  float clear_after_s = 15;
  // It looks this far beyond the area's radius, to allow for height. Less, and it misses what is
  // far above or below the area's centre.
  float height_allowance_m = 10'000;
  // The present target is kept out to this multiple of the radius. At 1, one on the edge comes and
  // goes.
  float keep_radius_ratio = 1.4F;
};
constexpr AirControlTuning kAirControl;

bool CanTakeOn(const Flight& flight, const Ship& enemy) {
  if (flight.IsGroundTarget(enemy)) return flight.CanStrike();
  return std::ranges::any_of(flight.members, [](const Member& member) {
    return member.ship->vehicle->is_fighter() && member.ship->CanFight();
  });
}

// Aircraft come first, then what the flight already has, then what can shoot back, and among
// equals the nearest that nobody else attacks.
const Ship* Choose(const Battlespace& battlespace, const Flight& flight, const Ship& controller,
                   const Order::ControlArea& area, ShipHandle present) {
  const Ship* best = nullptr;
  std::tuple<bool, bool, bool, int, float> least;
  const auto weigh = [&](ShipHandle handle) {
    const Ship* enemy = battlespace.contacts.Known(controller, handle);
    if (enemy == nullptr || !CanTakeOn(flight, *enemy) ||
        !battlespace.scene.AreEnemies(flight.judge(), *enemy) ||
        LevelDistance(enemy->motion.position, area.position) >
            area.radius_m * (handle == present ? kAirControl.keep_radius_ratio : 1))
      return;
    const std::tuple cost(enemy->grounded(), handle != present, !enemy->vehicle->armed(),
                          battlespace.claims.Of(flight.judge().team, handle),
                          Distance(flight.judge().motion.position, enemy->motion.position));
    if (best != nullptr && cost >= least) return;
    best = enemy;
    least = cost;
  };
  weigh(present);
  for (const Realm realm : {Realm::kAir, Realm::kGround}) {
    for (const ShipHandle handle : battlespace.contacts.Enemies(
             controller, area.position, area.radius_m + kAirControl.height_allowance_m,
             ShipIndex::kMaxFound, realm))
      weigh(handle);
  }
  return best;
}

}  // namespace

v1::Outcome Direct(const Battlespace& battlespace, const Flight& flight, Order::Support& support,
                   Orders* controller_orders, Radio& radio) {
  const Clock& clock = battlespace.scene.clock;
  const Ship* controller = Find(battlespace.scene.ships, support.controller);
  if (controller == nullptr || !controller->present || flight.judge().on_ground)
    return v1::OUTCOME_UNSPECIFIED;
  if (support.checked_in_at_s == kNever) {
    radio.Say(flight.judge(), v1::Radio::CALL_CHECKING_IN, controller);
    support.checked_in_at_s = support.busy_at_s = clock.now_s;
  }
  if (clock.Since(support.checked_in_at_s) < kAirControl.answer_s) return v1::OUTCOME_UNSPECIFIED;

  const Ship* target = nullptr;
  if (controller_orders == nullptr) {
    target = Find(battlespace.scene.ships, controller->target);
    if (target != nullptr &&
        (!target->present || battlespace.scene.AreAllies(flight.judge(), *target)))
      target = nullptr;
  } else if (std::ranges::none_of(controller_orders->all(), &Order::is<Order::ControlArea>)) {
    return v1::OUTCOME_TARGET_GONE;
  } else if (auto* area = std::get_if<Order::ControlArea>(&controller_orders->current()->task)) {
    target = Choose(battlespace, flight, *controller, *area, support.directed);
    if (target != nullptr) support.busy_at_s = clock.now_s;
    area->had_enemies = area->had_enemies || target != nullptr;
    if (area->had_enemies && clock.Since(support.busy_at_s) > kAirControl.clear_after_s) {
      radio.Tell(*controller, v1::Radio::CALL_AREA_CLEAR, flight.judge());
      return v1::OUTCOME_COMPLETED;
    }
  }

  const ShipHandle handle = target != nullptr ? target->handle : ShipHandle{};
  if (std::exchange(support.directed, handle) != handle && target != nullptr) {
    radio.Tell(*controller, v1::Radio::CALL_DIRECT_TO_TARGET, flight.judge(), target);
  }
  if (!std::exchange(support.stands_by, target == nullptr) && target == nullptr)
    radio.Say(*controller, v1::Radio::CALL_STAND_BY, &flight.judge());
  return v1::OUTCOME_UNSPECIFIED;
}

}  // namespace sortie::pilot
