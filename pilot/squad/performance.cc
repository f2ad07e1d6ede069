#include "pilot/squad/performance.h"

namespace sortie::pilot {

void Performances::Update(const Ships& ships) {
  seen_.resize(ships.size());
  for (const Ship& ship : ships) {
    if (!ship.present || (ship.vehicle->flyable && ship.vehicle->hovers)) continue;
    auto& [handle, best] = seen_[ship.handle.slot];
    if (std::exchange(handle, ship.handle) != ship.handle) best = {ship.vehicle->cruise_mps};
    // A dive or a short zoom says little, so these count what it keeps up.
    best.top_speed_mps = std::max(best.top_speed_mps, Flat(ship.motion.velocity).norm());
    best.climb_mps = std::max(best.climb_mps, ship.mean_velocity.z());
  }
}

Performances::Figures Performances::Of(const Ship& ship) const {
  const auto& rows = ship.vehicle->sheet.performance().rows();
  if (!rows.empty()) {
    const auto altitude_m = static_cast<float>(ship.motion.position.z());
    int above = 0;
    while (above + 1 < rows.size() && rows[above].altitude_m() < altitude_m) ++above;
    const v1::Performance::Row& low = rows[std::max(above - 1, 0)];
    const v1::Performance::Row& high = rows[above];
    const float share = above == 0 ? 0
                                   : std::min(1.0F, (altitude_m - low.altitude_m()) /
                                                        (high.altitude_m() - low.altitude_m()));
    return {std::lerp(low.top_speed_mps(), high.top_speed_mps(), share),
            std::lerp(low.climb_mps(), high.climb_mps(), share)};
  }
  if (ship.top_speed_mps > 0) return {ship.top_speed_mps, ship.climb_mps};
  if (ship.vehicle->flyable && ship.vehicle->hovers)
    return {ship.vehicle->top_speed_mps, ship.vehicle->planar ? 0 : ship.vehicle->cruise_mps};
  const size_t slot = ship.handle.slot;
  return slot < seen_.size() && seen_[slot].first == ship.handle ? seen_[slot].second : Figures{};
}

}  // namespace sortie::pilot
