#include "hosts/arena/rival_seat.h"

namespace sortie::arena {

Airplane AirplaneOf(const ShipSpec& spec) {
  const AirframeSpec& frame = *spec.airframe;
  const WeaponSpec& gun = spec.weapons.front();
  Airplane airplane{.stall_mps = frame.StallSpeedMps(),
                    .top_mps = frame.max_speed_mps,
                    .max_g = frame.max_g,
                    .max_alpha_rad = btRadians(std::min(frame.stall_alpha_deg - 0.7, 18.0)),
                    .round_mps = gun.round_mps,
                    .rounds_inherit = gun.inherits_velocity,
                    .range_m = gun.range_m};
  if (const auto& stick = frame.alpha_stick) {
    airplane.power =
        btVector3(stick->roll_per_s * stick->roll_dps, stick->stiffness_per_s2 * stick->alpha_deg,
                  stick->stiffness_per_s2 * stick->sideslip_deg) *
        btRadians(1);
    return airplane;
  }
  airplane.felt_at_mps = spec.cruise_mps;
  const double on_wing_n = kSeaLevelDensity * spec.cruise_mps * spec.cruise_mps / 2 * frame.wing_m2;
  airplane.power =
      btVector3(frame.aileron * frame.span_m, frame.elevator * frame.wing_m2 / frame.span_m,
                frame.rudder * frame.span_m) *
      on_wing_n / frame.inertia_kgm2;
  return airplane;
}

Sighting Sight(const Craft& craft, const btVector3& wind) {
  return {craft.pose,
          craft.velocity - wind,
          craft.spin,
          craft.air.indicated_airspeed_mps,
          btRadians(craft.air.alpha_deg),
          btRadians(craft.air.sideslip_deg),
          craft.air.load_g};
}

}  // namespace sortie::arena
