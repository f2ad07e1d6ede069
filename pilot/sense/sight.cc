#include "pilot/sense/sight.h"

namespace sortie::pilot {
namespace {

struct SightTuning {
  // Shares of the range by day, at which lights, a gun's flash and a fire are seen. Higher gives a
  // ship away from further off. The last must be the largest, since it limits the search.
  float lights_share = 0.7F;
  float flash_share = 1.2F;
  float fire_share = 1.5F;
  // After a shot. Shorter than the time between looks, and a flash can be missed.
  float flash_s = 0.5F;
  // A pilot moves its head for a part of each such period. Longer, and an enemy can stay in a blind
  // zone for longer.
  double look_round_every_s = 4;
};
constexpr SightTuning kSight;

float DayRange(const Looker& looker) {
  const v1::Senses& senses = looker.ship.vehicle->sheet.senses();
  return senses.range_m() * (senses.eyes() ? (1 + looker.awareness) / 2 : 1);
}

float Brightness(const Scene& scene, const v1::Senses& senses, const Ship& other) {
  if (other.burning || other.vehicle->sheet.has_missile()) return kSight.fire_share;
  if (scene.clock.Since(other.flashed_at_s) < kSight.flash_s) return kSight.flash_share;
  const bool lit = scene.zones.AnyHolds(v1::Zone::KIND_SEARCHLIGHT, other.motion.position);
  return std::max(std::lerp(senses.night_share(), 1.0F, lit ? 1 : scene.daylight),
                  other.lights ? kSight.lights_share : 0);
}

bool IsClouded(const Scene& scene, const Position& from, const Vec3& line) {
  float murk = 0;
  scene.zones.VisitAlong(v1::Zone::KIND_CLOUD, from, line, [&](const Zone& zone) {
    if (const auto stretch = zone.Cross(from, line))
      murk += (stretch->leaves - stretch->enters) * line.norm() / zone.visibility_m;
    return murk <= 1;
  });
  return murk > 1;
}

bool IsInBlindZone(const Scene& scene, const Looker& looker, const Vec3& line, bool tracking) {
  const v1::Senses& senses = looker.ship.vehicle->sheet.senses();
  const double phase = scene.clock.now_s / kSight.look_round_every_s +
                       0.618 * static_cast<double>(looker.ship.id % 1000);
  const bool moves_head = tracking || phase - std::floor(phase) < looker.awareness;
  const Vec3 body = looker.ship.motion.world_from_body.conjugate() * line;
  return std::ranges::any_of(senses.blind_zones(), [&](const v1::BlindZone& zone) {
    const Vec3 axis = Bearing{-Radians(zone.yaw_deg()), Radians(zone.pitch_deg())}.Direction();
    return AngleBetween(axis, body) <
           Radians(zone.half_angle_deg() - (moves_head ? senses.head_movement_deg() : 0));
  });
}

}  // namespace

float SenseLimit(const Looker& looker) {
  if (looker.ship.vehicle->knows_all()) return kFar;
  return DayRange(looker) * (looker.ship.vehicle->sheet.senses().eyes() ? kSight.fire_share : 1);
}

bool Senses(const Scene& scene, const Looker& looker, const Ship& other, bool tracking) {
  if (looker.ship.vehicle->knows_all()) return true;
  const v1::Senses& senses = looker.ship.vehicle->sheet.senses();
  const Position& from = looker.ship.motion.position;
  const Vec3 line = Between(from, other.motion.position);
  const float range_m = DayRange(looker) * (senses.eyes() ? Brightness(scene, senses, other) : 1);
  if (range_m <= 0 || line.norm() - other.vehicle->radius_m > range_m ||
      IsInBlindZone(scene, looker, line, tracking))
    return false;
  if (senses.eyes() && IsClouded(scene, from, line)) return false;
  return !(senses.eyes() || senses.needs_clear_line()) ||
         (scene.HasLine(looker.ship, other) &&
          FindScreen(scene, looker.ship, other.motion.position, other) == nullptr);
}

bool Grazes(const Ship& ship, const Vec3& start, const Vec3& span, float margin_m) {
  if ((start + span * NearestShare(start, span)).norm() > ship.vehicle->radius_m + margin_m)
    return false;
  const Quat body_from_world = ship.motion.world_from_body.conjugate();
  return CrossesBox(ship.vehicle->hull.half_size_m.array() + margin_m, body_from_world * start,
                    body_from_world * span);
}

const Ship* FindScreen(const Scene& scene, const Ship& self, const Position& point,
                       const Ship& target) {
  const Vehicle& vehicle = *self.vehicle;
  if (!scene.index.has_obstacles() &&
      scene.index.largest_radius_m() <= Vehicle::kDwarfed * vehicle.radius_m)
    return nullptr;
  const Position& from = self.motion.position;
  const Vec3 line = Between(from, point);
  const auto hides = [&](ShipHandle handle) {
    const Ship* ship = Find(scene.ships, handle);
    return ship != nullptr && handle != target.handle && !self.SeesShapeOf(*ship) &&
           !self.IsJoinedTo(*ship) &&
           (!ship->vehicle->is_ship() || vehicle.IsDwarfedBy(*ship->vehicle)) &&
           Grazes(*ship, Between(ship->motion.position, from), line, 0);
  };
  const ShipIndex::Found found = scene.index.Nearest({.asker = &self,
                                                      .from = from,
                                                      .span = line,
                                                      .within_m = vehicle.radius_m,
                                                      .count = 1,
                                                      .accepts = hides});
  return found.size > 0 ? Find(scene.ships, found.ships[0]) : nullptr;
}

}  // namespace sortie::pilot
