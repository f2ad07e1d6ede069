#include "hosts/arena/stores.h"

#include <algorithm>
#include <cmath>

#include "hosts/arena/damage.h"

namespace sortie::arena {
namespace {

// For a level with no floor.
constexpr double kLongestFallS = 180;

}  // namespace

void Stores::Release(Craft& craft, size_t weapon) {
  if (!craft.Discharge(weapon)) return;
  const WeaponSpec& spec = craft.spec.weapons[weapon];
  const btVector3 scatter{dice_.Normal(), dice_.Normal(), dice_.Normal()};
  flying_.push_back(
      {spec, craft.id, craft.team, craft.MuzzleOf(weapon),
       craft.velocity + craft.LineOf(weapon) * spec.round_mps + scatter * spec.scatter_mps});
}

void Stores::Burst(const Store& store, Happenings& happenings) {
  Happenings::Impact impact{store.shooter, store.spec.kind == WeaponSpec::Kind::kBombs,
                            store.position};
  for (auto& [id, craft] : crafts_) {
    if (craft.health <= 0) continue;
    if (craft.spec.surface && craft.team != store.team && craft.team != 0) {
      const btVector3 apart = craft.position() - store.position;
      const double miss_m = std::hypot(apart.x(), apart.y());
      impact.miss_m = std::min(miss_m, impact.miss_m.value_or(miss_m));
    }
    const double left =
        1 - craft.spec.DistanceTo(craft.pose.invXform(store.position)) / store.spec.blast_m;
    if (left > 0)
      Damage(craft, store.spec.damage * left * left, store.shooter, store.team, happenings);
  }
  happenings.impacts.push_back(impact);
}

bool Stores::Move(Store& store, const btVector3& wind, double dt_s, Happenings& happenings) {
  if (store.age_s == 0)
    happenings.releases.push_back({store.shooter, store.spec.kind == WeaponSpec::Kind::kBombs});
  store.age_s += dt_s;
  const btVector3 before = store.velocity;
  store.velocity = wind + (before - wind) * std::exp(-store.spec.drag_per_s * dt_s) -
                   btVector3(0, 0, kGravityMps2 * dt_s);
  const btVector3 move = (before + store.velocity) * (dt_s / 2);
  double share = free_share_(store.position, move);
  FirstStruck(crafts_, store.shooter, store.position, move, dt_s, share);
  store.position += move * share;
  if (share < 1) Burst(store, happenings);
  return share >= 1 && store.age_s < kLongestFallS;
}

void Stores::Advance(const btVector3& wind, double dt_s, Happenings& happenings) {
  std::erase_if(flying_, [&](Store& store) { return !Move(store, wind, dt_s, happenings); });
}

}  // namespace sortie::arena
