#include "server/viewer/stores.h"

namespace sortie::server {
namespace {

constexpr double kLongestFallS = 90;
constexpr float kRocketRanges = 3;

}  // namespace

StoreFlight::StoreFlight(const pilot::World& world, const pilot::Ship& ship, size_t weapon) {
  const pilot::Mount& mount = ship.vehicle->mounts[weapon];
  const v1::Bombs& bombs = ship.vehicle->sheet.weapons(static_cast<int>(weapon)).bombs();
  is_bomb = mount.kind == v1::Weapon::kBombs;
  blast_m = bombs.blast_m();
  path = {ship.motion.PointAt(mount.muzzle)};
  Vec3 velocity = ship.motion.velocity;
  if (!is_bomb) velocity += ship.motion.world_from_body * mount.rest.Direction() * mount.round_mps;
  const double longest_s =
      is_bomb ? kLongestFallS
              : std::min<double>(kRocketRanges * mount.range_m / mount.round_mps, kLongestFallS);
  constexpr auto kStep = static_cast<float>(kStepS);
  while (!lands && flight_s < longest_s) {
    const Vec3 change =
        (world.gravity() + (ship.FromCompass(world.air().wind) - velocity) * bombs.drag_per_s()) *
        kStep;
    const Vec3 move = (velocity + change / 2) * kStep;
    const float length_m = std::max(move.norm(), 1e-3F);
    const float share =
        world.level().Raycast(path.back(), pilot::UnitOr(move, Vec3::UnitX()), length_m) / length_m;
    lands = share < 1;
    path.push_back(pilot::Moved(path.back(), move * share));
    flight_s += kStepS * share;
    velocity += change;
  }
}

Position StoreFlight::After(double time_s) const {
  const size_t step =
      std::min(static_cast<size_t>(std::max(time_s, 0.0) / kStepS), path.size() - 2);
  const double from_s = static_cast<double>(step) * kStepS;
  const double share = (time_s - from_s) / std::clamp(flight_s - from_s, 1e-6, kStepS);
  return path[step] + (path[step + 1] - path[step]) * std::clamp(share, 0.0, 1.0);
}

}  // namespace sortie::server
