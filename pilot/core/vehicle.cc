#include "pilot/core/vehicle.h"

#include <utility>

namespace sortie::pilot {

Vehicle::Vehicle(v1::VehicleType completed_sheet, const Abilities& abilities)
    : Abilities(abilities),
      sheet(std::move(completed_sheet)),
      hull(sheet.hull()),
      is_fighter_class(sheet.ship_class() == "fighter") {
  const Vec3 half = planar ? Flat(hull.half_size_m) : hull.half_size_m;
  radius_m = hull.Extent(half.normalized());
  frontal_radius_m = hull.Extent(Vec3(0, half.y(), half.z()).normalized());
  if (hull.shape == Hull::Shape::kDisc) radius_m = frontal_radius_m;

  std::pair<bool, float> best(false, 0);
  for (const v1::Weapon& weapon : sheet.weapons()) {
    const Mount& mount = mounts.emplace_back(weapon);
    if (!mount.is_aimed()) continue;
    longest_range_m = std::max(longest_range_m, mount.range_m);
    if (std::pair(mount.has_trigger(), mount.range_m) <= best) continue;
    best = {mount.has_trigger(), mount.range_m};
    weapon_range_m = mount.range_m;
    weapon_min_range_m = mount.min_range_m;
  }
}

}  // namespace sortie::pilot
