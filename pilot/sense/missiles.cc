#include "pilot/sense/missiles.h"

namespace sortie::pilot {
namespace {

// A missile whose target is not known is taken to home on any enemy this near to its heading.
constexpr float kSeekerCone = Radians(40);

bool Matters(const Situation& situation, const v1::Missile& missile) {
  return missile.damage() >= situation.doctrine.dodging().ignore_missiles_below() *
                                 situation.self.health * situation.vehicle().sheet.hit_points();
}

}  // namespace

Incoming::Incoming(const Situation& situation) {
  if (situation.scene.missiles.empty()) return;
  const Ship& self = situation.self;
  for (const ShipHandle handle : situation.scene.missiles.Nearest(
           {.asker = &self, .from = situation.position(), .count = ShipIndex::kMaxFound})) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship == nullptr || !Matters(situation, ship->vehicle->sheet.missile())) continue;
    const v1::Missile& sheet = ship->vehicle->sheet.missile();
    const Vec3 position = Between(situation.position(), situation.PositionOf(*ship));
    const Vec3 closing = ship->motion.velocity - situation.motion().velocity;
    const float closing_mps = -closing.dot(UnitOr(position, Vec3::Zero()));
    if (closing_mps <= 1e-3F || ship->motion.velocity.dot(position) >= 0) continue;

    const bool homing =
        sheet.turn_rate_dps() > 0 &&
        (ship->target_is_told ? ship->target == self.handle
                              : (ship->team != self.team || ship->team == 0) &&
                                    AngleBetween(ship->motion.velocity, -position) < kSeekerCone);
    const float miss_m = Across(position, closing.normalized()).norm();
    if (!homing && miss_m > sheet.fuze_m() + 3 * situation.vehicle().radius_m) continue;
    const Missile missile{ship, position, position.norm() / closing_mps, homing};
    if (!situation.level().Sees(situation.position(), ship->motion.position)) continue;
    size_t at = std::min(size_, list_.size() - 1);
    if (size_ == list_.size() && list_[at].in_s <= missile.in_s) continue;
    size_ = at + 1;
    for (; at > 0 && list_[at - 1].in_s > missile.in_s; --at) list_[at] = list_[at - 1];
    list_[at] = missile;
  }
}

}  // namespace sortie::pilot
