#include "pilot/sense/whisker.h"

namespace sortie::pilot {
namespace {

struct TouchTuning {
  // The map's voxels, in the ship's frontal radii. Larger closes gaps that it fits; smaller takes
  // more rays to fill a wall.
  float voxel_radii = 0.5F;
  // A hit within these multiples of its own hull, or of one of the nearest others, is no wall.
  // Smaller, and ships are mapped as walls; larger, and walls beside them are missed.
  float own_hull_ratio = 1.01F;
  float other_hull_ratio = 1.2F;
  size_t others_checked = 3;
  // For an aircraft, ground beyond this much flight counts for less, by what it could climb at this
  // gradient. Nearer or steeper, and it climbs late.
  float near_ground_s = 4;
  float climb_slope = 0.1F;
};
constexpr TouchTuning kTouch;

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
    if (distance_m <= 0 || IsWithinHull(ship, end, kTouch.own_hull_ratio)) return false;
    // A host's rays may stop at other ships, which must not be remembered as walls.
    for (const ShipHandle handle : scene.index.Nearest({.asker = &ship,
                                   .from = end,
                                   .within_m = ship.vehicle->cruise_mps / 2,
                                   .count = kTouch.others_checked})) {
      const Ship* other = Find(scene.ships, handle);
      touched =
          touched && (other == nullptr || !IsWithinHull(*other, end, kTouch.other_hull_ratio));
    }
  }
  // An aircraft covers too much ground to map it.
  if (!ship.vehicle->hovers) {
    const float beyond_m =
        std::max(distance_m - kTouch.near_ground_s * ship.motion.velocity.norm(), 0.0F);
    if (touched)
      ship.felt_floor_m = std::max(ship.felt_floor_m, end.z() - kTouch.climb_slope * beyond_m);
    return true;
  }
  scene.level.Feel(from, whisker.direction, distance_m, touched,
                   kTouch.voxel_radii * ship.vehicle->frontal_radius_m);
  return true;
}

}  // namespace sortie::pilot
