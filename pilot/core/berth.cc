#include "pilot/core/berth.h"

namespace sortie::pilot {
namespace {

// In the docking ship's lengths. Nearer, and avoidance keeps it from the entry.
constexpr float kEntryLengths = 4;

}  // namespace

Vec3 Berth::UsualEntry(const Vehicle& host, const Vehicle& guest, const Vec3& place) {
  const float clear_m = 2 * kEntryLengths * guest.hull.half_size_m.maxCoeff();
  const Vec3& half = host.hull.half_size_m;
  if (host.hull.shape == Hull::Shape::kSphere)
    return UnitOr(place, Vec3::UnitX()) * (std::max(place.norm(), half.x()) + clear_m);
  const bool is_disc = host.hull.shape == Hull::Shape::kDisc;
  Vec3 depths_m = half - place.cwiseAbs();
  if (is_disc) depths_m.head<2>().setConstant(half.x() - Flat(place).norm());
  if (guest.planar) depths_m.z() = kFar;
  int axis = 0;
  const float depth_m = depths_m.minCoeff(&axis);
  const Vec3 out = is_disc && axis < 2 ? UnitOr(Flat(place), Vec3::UnitX())
                                       : Vec3(Vec3::Unit(axis) * Sign(place[axis]));
  return place + out * (std::max(depth_m, 0.0F) + clear_m);
}

}  // namespace sortie::pilot
