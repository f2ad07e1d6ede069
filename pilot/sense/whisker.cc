#include "pilot/sense/whisker.h"

namespace sortie::pilot {
namespace {

constexpr float kVoxelRadii = 0.5F;

bool IsWithinHull(const Ship& ship, const Position& point, float grown_share) {
  const Vec3 body = ship.motion.world_from_body.conjugate() * Between(ship.motion.position, point);
  return ship.vehicle->hull.Nearest(body / grown_share) == body / grown_share;
}

}  // namespace

bool TakeWhisker(Ship& ship, const Whisker& whisker, float distance_m, Scene& scene) {
  const Position from = Moved(ship.motion.position, whisker.offset);
  bool touched = distance_m < whisker.length_m;
  distance_m = std::min(distance_m, whisker.length_m);
  const Position end = Moved(from, whisker.direction * distance_m);
  if (touched) {
    if (distance_m <= 0 || IsWithinHull(ship, end, 1.01F)) return false;
    // A host's rays may stop at other ships, which must not be remembered as walls.
    for (const ShipHandle handle : scene.index.Nearest(
             {.asker = &ship, .from = end, .within_m = ship.vehicle->cruise_mps / 2, .count = 3})) {
      const Ship* other = Find(scene.ships, handle);
      touched = touched && (other == nullptr || !IsWithinHull(*other, end, 1.2F));
    }
  }
  // An aircraft covers too much ground to map it.
  if (!ship.vehicle->hovers) {
    // Ground that is far off counts for less, by what could be climbed on the way to it.
    constexpr float kNearS = 4;
    constexpr float kSlope = 0.1F;
    const float beyond_m = std::max(distance_m - kNearS * ship.motion.velocity.norm(), 0.0F);
    if (touched) ship.felt_floor_m = std::max(ship.felt_floor_m, end.z() - kSlope * beyond_m);
    return true;
  }
  scene.level.Feel(from, whisker.direction, distance_m, touched,
                   kVoxelRadii * ship.vehicle->frontal_radius_m);
  return true;
}

}  // namespace sortie::pilot
