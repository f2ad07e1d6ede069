#include "pilot/weapon/point_defense.h"

#include "pilot/sense/missiles.h"
#include "proto/ranges.h"

namespace sortie::pilot {
namespace {

struct PointDefenseTuning {
  // The nearest missiles that are weighed, and the allies whose turrets are counted. Fewer overlook
  // one in a salvo.
  size_t missiles = 12;
  size_t allies = 8;
  // An unguided missile is a danger if it will pass within this many of the victim's radii, and a
  // guided one within this angle. Wider wastes fire on those that would miss.
  float miss_radii = 1.5F;
  float seeker_cone = Radians(40);
  // The time to impact counts this much more for each turret that is on a missile already, and this
  // share for the one that this turret is on. Near 1, all shoot at one, or it flits between them.
  float taken_ratio = 4;
  float present_share = 0.6F;
  // One with hit points that is coming for another ship counts as this far from impact. Less takes
  // fire from those that are a danger.
  float passing_s = 1000;
};
constexpr PointDefenseTuning kPointDefense;

}  // namespace

bool IsBreakable(const Ship& missile) { return missile.vehicle->sheet.hit_points() < kUnbreakable; }

float TimeToImpact(const Ship& missile, const Ship* victim) {
  if (victim == nullptr) return kFar;
  const Vec3 line = Between(missile.motion.position, victim->motion.position);
  const Vec3 closing = missile.motion.velocity - victim->motion.velocity;
  if (line.dot(closing) <= 0) return kFar;
  const v1::Missile& sheet = missile.vehicle->sheet.missile();
  const bool homes =
      sheet.turn_rate_dps() > 0 &&
      (missile.target_is_told ? missile.target == victim->handle
                              : AngleBetween(closing, line) < kPointDefense.seeker_cone);
  const bool strikes = Across(line, closing.normalized()).norm() <
                       sheet.fuze_m() + kPointDefense.miss_radii * victim->vehicle->radius_m;
  return homes || strikes ? victim->GapTo(missile.motion.position) / closing.norm() : kFar;
}

const Ship* MissileToShoot(const Situation& situation, float range_m, ShipHandle last,
                           absl::FunctionRef<int(const Ship&)> own_turrets) {
  const Scene& scene = situation.scene;
  const Ship& self = situation.self;
  const Ship* charge = Find(scene.ships, situation.duty.charge);
  const auto impact_s = [&](ShipHandle handle) {
    const Ship* missile = Find(scene.ships, handle);
    if (missile == nullptr ||
        (missile->team != 0 && scene.relations.AreAllies(missile->team, self.team)))
      return kFar;
    return std::min({TimeToImpact(*missile, &self), TimeToImpact(*missile, charge),
                     IsBreakable(*missile) ? kPointDefense.passing_s : kFar});
  };
  const auto is_danger = [&](ShipHandle handle) { return impact_s(handle) < kFar; };
  const ShipIndex::Found missiles = scene.missiles.Nearest({.asker = &self,
                                                            .from = situation.position(),
                                                            .within_m = range_m,
                                                            .count = kPointDefense.missiles,
                                                            .accepts = is_danger});
  if (missiles.size == 0) return nullptr;
  const ShipIndex::Found allies = scene.index.Nearest({.asker = &self,
                                                       .from = situation.position(),
                                                       .within_m = 2 * range_m,
                                                       .side = ShipIndex::Side::kNotEnemies,
                                                       .count = kPointDefense.allies});
  const Ship* best = nullptr;
  float best_s = kFar;
  for (const ShipHandle handle : missiles) {
    const Ship& missile = scene.ships[handle.slot];
    auto turrets = static_cast<ptrdiff_t>(own_turrets(missile));
    if (turrets < 0 || !IsSensed(situation, missile)) continue;
    for (const ShipHandle other : allies) {
      // Of two on one missile, only the higher id gives way, or both would.
      const Ship* ally = Find(scene.ships, other);
      if (ally != nullptr && (handle != last || ally->id < self.id))
        turrets += std::ranges::count(ally->intercepts, handle);
    }
    const float cost_s = impact_s(handle) * (handle == last ? kPointDefense.present_share : 1) *
                         (1 + (kPointDefense.taken_ratio - 1) * static_cast<float>(turrets));
    if (cost_s >= best_s) continue;
    best = &missile;
    best_s = cost_s;
  }
  return best;
}

}  // namespace sortie::pilot
