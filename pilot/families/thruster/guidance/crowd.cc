#include "pilot/families/thruster/guidance/crowd.h"

namespace sortie::pilot::thruster {
namespace {

struct CrowdTuning {
  // So many neighbours are a crowd. Fewer slows a pilot in an ordinary melee.
  size_t ships = 12;
  // Between looks. Shorter costs CPU; longer is slow for longer after it has got out.
  float look_every_s = 1;
  // The share of its brakes that it counts on. More leaves nothing for a ship that comes at it.
  float braking_share = 0.5F;
  // Of cruise speed, that it may always fly at. Less makes it a sitting target.
  float least_speed_share = 0.3F;
};
constexpr CrowdTuning kCrowd;

}  // namespace

void Crowd::Look(const Situation& situation) {
  const Vehicle& vehicle = situation.vehicle();
  const Agility& agility = situation.agility;
  const auto count = static_cast<float>(kCrowd.ships);
  // Of the radius that holds so many, to their spacing.
  const float spacing_share =
      situation.plane ? std::sqrt(kPi / count) : std::cbrt(4 * kPi / (3 * count));
  const float stop_m =
      Square(vehicle.cruise_mps) / (2 * kCrowd.braking_share * agility.braking_mps2);
  const ShipIndex::Found near =
      situation.scene.index.Nearest({.asker = &situation.self,
                                     .from = situation.position(),
                                     .within_m = (stop_m + 2 * vehicle.radius_m) / spacing_share,
                                     .count = kCrowd.ships});
  safe_mps_ = kFar;
  velocity_.setZero();
  if (near.size < kCrowd.ships) return;
  for (const ShipHandle handle : near) {
    const Ship* ship = situation.Known(handle);
    if (ship == nullptr || !ship->vehicle->is_ship() || ship->parent) return;
    velocity_ += ship->mean_velocity / count;
  }
  const float room_m =
      spacing_share * (near.distances_m[near.size - 1] + vehicle.radius_m) - 2 * vehicle.radius_m;
  safe_mps_ = std::max(agility.SpeedToSlowIn(std::max(room_m, 0.0F), 0, kCrowd.braking_share),
                       kCrowd.least_speed_share * vehicle.cruise_mps);
}

void Crowd::SlowFor(const Situation& situation, Intent& intent) {
  if (situation.now_s() >= due_at_s_) {
    due_at_s_ = situation.now_s() + kCrowd.look_every_s;
    Look(situation);
  }
  if (safe_mps_ < kFar && !situation.agility.follows_nose())
    intent.velocity = velocity_ + Limited(intent.velocity - velocity_, safe_mps_);
}

}  // namespace sortie::pilot::thruster
