#include "pilot/sense/missiles.h"

namespace sortie::pilot {
namespace {

struct MissilesTuning {
  // A missile whose target is not known is taken to home on any enemy this near to its heading.
  // Wider, and pilots dodge missiles that are meant for others.
  float seeker_cone = Radians(40);
  // Any other is ignored if it will miss by its fuze and so many of the ship's radii. Less, and a
  // small move takes the ship into it.
  float safe_miss_radii = 3;
  // Missiles are sought this much further ahead, since the index has older places and speeds. Less,
  // and one that is speeding up is noticed late.
  float index_lag_s = 1;
};
constexpr MissilesTuning kMissiles;

std::optional<Incoming::Missile> Threat(const Situation& situation, const Ship* ship) {
  if (ship == nullptr) return std::nullopt;
  const Ship& self = situation.self;
  const v1::Missile& sheet = ship->vehicle->sheet.missile();
  const float left = self.health * situation.vehicle().sheet.hit_points();
  if (sheet.damage() < situation.doctrine.dodging().ignore_missiles_below() * left)
    return std::nullopt;
  const Vec3 position = Between(situation.position(), situation.PositionOf(*ship));
  const Vec3 closing = ship->motion.velocity - situation.motion().velocity;
  const float closing_mps = -closing.dot(UnitOr(position, Vec3::Zero()));
  if (closing_mps <= 1e-3F || ship->motion.velocity.dot(position) >= 0) return std::nullopt;

  const bool friendly =
      ship->team != 0 && situation.scene.relations.AreAllies(ship->team, self.team);
  const bool homing =
      sheet.turn_rate_dps() > 0 &&
      (ship->target_is_told
           ? ship->target == self.handle
           : !friendly && AngleBetween(ship->motion.velocity, -position) < kMissiles.seeker_cone);
  const float miss_m = Across(position, closing.normalized()).norm();
  if ((!homing &&
       miss_m > sheet.fuze_m() + kMissiles.safe_miss_radii * situation.vehicle().radius_m) ||
      !situation.HasLine(situation.position(), ship->motion.position)) {
    return std::nullopt;
  }
  if (!IsSensed(situation, *ship)) return std::nullopt;
  return Incoming::Missile{ship, position, position.norm() / closing_mps, homing};
}

}  // namespace

bool IsSensed(const Situation& situation, const Ship& missile) {
  const auto told = situation.contacts.Override(situation.self.team, missile.handle);
  if (told != v1::SetVisibility::VISIBILITY_UNSPECIFIED)
    return told == v1::SetVisibility::VISIBILITY_SEEN;
  return Senses(situation.scene, {situation.self, situation.doctrine.alertness().awareness()},
                missile, true);
}

Incoming::Incoming(const Situation& situation, float within_s) {
  const Scene& scene = situation.scene;
  if (scene.missiles.empty()) return;
  const auto threatens = [&](ShipHandle handle) {
    return Threat(situation, Find(scene.ships, handle)).has_value();
  };
  // One from further off cannot arrive within the time that the doctrine looks ahead.
  const auto& dodging = situation.doctrine.dodging();
  const float reach_m =
      (scene.missiles.top_speed_mps() + situation.motion().velocity.norm()) *
      (std::max({dodging.evade_missiles_s(), dodging.countermeasures_s(), within_s}) +
       situation.forecast.ahead_s + kMissiles.index_lag_s);
  for (const ShipHandle handle : scene.missiles.Nearest({.asker = &situation.self,
                                 .from = situation.position(),
                                 .within_m = reach_m,
                                 .count = list_.size(),
                                 .accepts = threatens})) {
    if (const auto missile = Threat(situation, Find(scene.ships, handle)))
      list_[size_++] = *missile;
  }
  for (size_t i = 1; i < size_; ++i) {
    for (size_t at = i; at > 0 && list_[at].in_s < list_[at - 1].in_s; --at)
      std::swap(list_[at], list_[at - 1]);
  }
}

}  // namespace sortie::pilot
