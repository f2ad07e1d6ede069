#include "pilot/weapon/stores.h"

namespace sortie::pilot {
namespace {

struct StoresTuning {
  // Left to choose, an aircraft that can pull this much dives with its bombs. Lower, and heavy ones
  // dive, and must pull out very high.
  float least_diving_g = 4.5F;
  // A weapon within this cosine of the nose can be aimed in a dive. Lower, and it makes passes with
  // ones that never bear.
  float forward_cosine = 0.8F;
};
constexpr StoresTuning kStores;

}  // namespace

std::optional<Loadout> LoadoutFor(const Ship& ship, v1::Strike::Method method, bool on_a_point) {
  using v1::Strike;
  const Vehicle& vehicle = *ship.vehicle;
  const bool dives = method == Strike::METHOD_UNSPECIFIED ? vehicle.max_g >= kStores.least_diving_g
                                                          : method == Strike::METHOD_DIVE_BOMBING;
  for (const Strike::Method way :
       {dives ? Strike::METHOD_DIVE_BOMBING : Strike::METHOD_LEVEL_BOMBING, Strike::METHOD_ROCKETS,
        Strike::METHOD_STRAFE}) {
    if (method != Strike::METHOD_UNSPECIFIED && method != way) continue;
    for (size_t i = 0; i < vehicle.mounts.size(); ++i) {
      const Mount& mount = vehicle.mounts[i];
      const bool ahead = !mount.is_turret && mount.rest.Direction().x() > kStores.forward_cosine;
      const bool fits = way == Strike::METHOD_STRAFE ? mount.is_aimed() && ahead && !on_a_point
                        : way == Strike::METHOD_ROCKETS
                            ? mount.kind == v1::Weapon::kRockets && ahead
                            : mount.kind == v1::Weapon::kBombs;
      if (fits && ship.Ammunition(i) > 0) return Loadout{way, i};
    }
  }
  return std::nullopt;
}

std::optional<Loadout> LoadoutAgainst(const Situation& situation, ShipHandle target) {
  const Duty::Raid& raid = situation.duty.raid;
  const Ship* ship = situation.Known(target);
  const bool has_target = ship != nullptr && ship->grounded();
  return has_target || raid.point ? LoadoutFor(situation.self, raid.method, !has_target)
                                  : std::nullopt;
}

}  // namespace sortie::pilot
