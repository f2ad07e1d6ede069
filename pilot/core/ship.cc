#include "pilot/core/ship.h"

namespace sortie::pilot {

Vec3 Ship::OutTo(const Position& point) const {
  const Vec3 local = motion.world_from_body.conjugate() * Between(motion.position, point);
  return motion.world_from_body * (local - vehicle->hull.Nearest(local));
}

float Ship::GapTo(const Ship& other) const {
  const bool is_larger = vehicle->radius_m >= other.vehicle->radius_m;
  const Ship& large = is_larger ? *this : other;
  const Ship& small = is_larger ? other : *this;
  const Vec3 out = large.OutTo(small.motion.position);
  const Vec3 towards = small.motion.world_from_body.conjugate() * UnitOr(out, Vec3::UnitX());
  return std::max(out.norm() - small.vehicle->hull.Extent(towards), 0.0F);
}

}  // namespace sortie::pilot
