#include "pilot/weapon/line_of_fire.h"

namespace sortie::pilot {

bool Grazes(const Ship& ship, const Vec3& start, const Vec3& span, float margin_m) {
  if ((start + span * NearestShare(start, span)).norm() > ship.vehicle->radius_m + margin_m)
    return false;
  const Quat body_from_world = ship.motion.world_from_body.conjugate();
  return CrossesBox(ship.vehicle->hull.half_size_m.array() + margin_m, body_from_world * start,
                    body_from_world * span);
}

void Bystanders::Gather(const Situation& situation, const Position& target, float range_m) {
  const Vec3 line = UnitOr(Between(situation.position(), target), Vec3::UnitX()) * range_m;
  near_ = {};
  std::ranges::copy(situation.scene.index.Nearest({.asker = &situation.self,
                                                   .from = situation.position(),
                                                   .span = line,
                                                   .within_m = range_m / 3,
                                                   .side = ShipIndex::Side::kNotEnemies,
                                                   .count = kWatched}),
                    near_.begin());
}

const char* Bystanders::Objection(const Situation& situation, const Round& round,
                                  const Ship& target) const {
  for (const ShipHandle handle : near_) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship == nullptr || ship == &target) continue;
    const Vec3 start = Between(situation.PositionOf(*ship), round.muzzle);
    const Vec3 velocity = round.velocity - ship->motion.velocity;
    if (!ship->vehicle->is_ship()) {
      if (Grazes(*ship, start, velocity * round.flight_s, 0))
        return "an obstacle is in the line of fire";
      continue;
    }
    const Vec3 span = velocity * round.life_s;
    const float share = NearestShare(start, span);
    // It may change course, or turn, while the round is on its way.
    const float swerve_m = 0.5F * ship->acceleration.norm() * Square(share * round.life_s);
    const bool endangered =
        situation.vehicle().IsDwarfedBy(*ship->vehicle)
            ? Grazes(*ship, start, span, swerve_m + situation.vehicle().radius_m / 2)
            : share > 0 &&
                  (start + span * share).norm() < 1.25F * ship->vehicle->radius_m + swerve_m;
    if (endangered) return "a ship that is no enemy is near the line of fire";
  }
  return nullptr;
}

const Ship* FindScreen(const Situation& situation, const Position& point, const Ship& target) {
  const ShipIndex& index = situation.scene.index;
  const Vehicle& vehicle = situation.vehicle();
  if (!index.has_obstacles() && index.largest_radius_m() <= Vehicle::kDwarfed * vehicle.radius_m)
    return nullptr;
  const Vec3 line = Between(situation.position(), point);
  for (const ShipHandle handle : index.Nearest({.asker = &situation.self,
                                 .from = situation.position(),
                                 .span = line,
                                 .within_m = vehicle.radius_m,
                                 .count = 4})) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship != nullptr && ship != &target &&
        (!ship->vehicle->is_ship() || vehicle.IsDwarfedBy(*ship->vehicle)) &&
        Grazes(*ship, Between(situation.PositionOf(*ship), situation.position()), line, 0)) {
      return ship;
    }
  }
  return nullptr;
}

}  // namespace sortie::pilot
