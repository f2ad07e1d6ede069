#include "pilot/families/wing/systems.h"
#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

// Flaps, throttle and propeller are in shares of their travel.
struct SystemsTuning {
  // More flap lifts sooner, and leaves less power to climb with.
  float take_off_flaps = 0.3F;
  float base_flaps = 0.6F;
  // It takes off with less between these crosswinds, as shares of the stall speed. Higher takes the
  // weight off the wheels while they must still hold it straight.
  float full_flaps_crosswind = 0.08F;
  float no_flaps_crosswind = 0.16F;
  // They are moved at these rates. Quicker balloons or sinks; slower is late for the approach.
  float extend_per_s = 0.08F;
  float retract_per_s = 0.05F;
  // On final, they go out under this throttle. A lower one lands fast.
  float extend_below_throttle = 0.7F;
  // They come in over this throttle, if it is under this multiple of the approach speed. A higher
  // throttle sinks short with a weak engine; one too near the other makes them hunt.
  float retract_above_throttle = 0.9F;
  float retract_below_speed = 1.0F;
  // They go out only while the approach would be flown above the first angle of attack, and come in
  // under the second. Lower lands on the nose wheel; higher leaves the flaps unused.
  float extend_above_alpha = Radians(1);
  float retract_below_alpha = Radians(-1);
  // Nor do they go out under this angle at its present speed. Lower balloons.
  float ballooning_alpha = Radians(-3);
  // They are left alone below this height. Less changes the trim in the flare.
  float flaps_fixed_m = 25;
  // They come up between these multiples of the stall speed, in a go-around and after take-off.
  // Sooner sinks; later climbs badly.
  float go_around_flaps_from = 1.1F;
  float flaps_up_speed = 1.4F;
  float climb_flaps_from = 1.25F;
  // In a go-around, the gear stays down until this climb and this height. Less may touch with it
  // up.
  float gear_up_climb_mps = 1;
  float gear_up_m = 20;
  // In the circuit, the air brakes go out under this throttle and over this multiple of its speed.
  // Sooner works them against the engine; later arrives fast.
  float idle_throttle = 0.05F;
  float air_brake_speed = 1.15F;
  // The propeller's setting in cruise, and the throttles at which it goes to full and back. A lower
  // setting lacks thrust; throttles too close together make it hunt.
  float cruise_propeller = 0.8F;
  float cruise_below_throttle = 0.7F;
  float full_above_throttle = 0.95F;
  // The supercharger shifts down this far below where it shifts up. Less shifts to and fro.
  float supercharger_band_m = 150;
  // Lights go on under this daylight, and stay off this long after a threat. More daylight or less
  // time shows it to enemies.
  float dusk = 0.5F;
  float dark_after_threat_s = 30;
};
constexpr SystemsTuning kSystems;

// The gear goes down abeam the threshold.
bool IsConfiguring(const Situation& situation, const FlightStrip& strip) {
  return strip.phase() == Phase::kDownwind && strip.runway->Local(situation.position()).x() < 0;
}

// The most that the phase calls for.
float FlapsWanted(const Situation& situation, const FlightStrip& strip) {
  const float speed = situation.path().speed_mps / situation.envelope.sheet_stall_mps;
  if (strip.phase() == Phase::kFinal) return 1;
  if (strip.phase() == Phase::kBase) return kSystems.base_flaps;
  if (strip.phase() == Phase::kGoAround)
    return kSystems.base_flaps *
           Ramp(speed, kSystems.flaps_up_speed, kSystems.go_around_flaps_from);
  if (strip.phase() == Phase::kClimbOut)
    return kSystems.take_off_flaps *
           Ramp(speed, kSystems.flaps_up_speed, kSystems.climb_flaps_from);
  if (!strip.IsIn({Phase::kTaxiOut, Phase::kTakeOff}))
    return IsConfiguring(situation, strip) ? kSystems.take_off_flaps : 0;
  const float across = strip.runway == nullptr
                           ? 0
                           : std::abs(situation.air.wind.dot(RightOf(strip.runway->along))) /
                                 situation.envelope.sheet_stall_mps;
  return kSystems.take_off_flaps *
         Ramp(across, kSystems.no_flaps_crosswind, kSystems.full_flaps_crosswind);
}

// In the air it moves them slowly, and puts out no more than the wing and the engine can carry.
float FlapsFor(const Situation& situation, const FlightStrip& strip, float throttle, float before) {
  float wanted = FlapsWanted(situation, strip);
  if (strip.stands_or_rolls()) return wanted;
  const Envelope& envelope = situation.envelope;
  const float speed_mps = situation.path().speed_mps;
  const float approach_mps = ApproachSpeed(situation);
  if (strip.phase() == Phase::kFinal) {
    if (strip.runway->Local(situation.position()).z() < kSystems.flaps_fixed_m) return before;
    if (throttle > kSystems.extend_below_throttle)
      wanted = std::max(before, kSystems.take_off_flaps);
    if (throttle > kSystems.retract_above_throttle &&
        speed_mps < kSystems.retract_below_speed * approach_mps)
      wanted = kSystems.take_off_flaps;
  }
  if (envelope.AlphaAt(approach_mps) < kSystems.extend_above_alpha ||
      envelope.AlphaAt(speed_mps) < kSystems.ballooning_alpha)
    wanted = envelope.AlphaAt(approach_mps) < kSystems.retract_below_alpha
                 ? 0
                 : std::min(wanted, before);
  const float dt_s = situation.clock.dt_s;
  return std::clamp(wanted, before - kSystems.retract_per_s * dt_s,
                    before + kSystems.extend_per_s * dt_s);
}

}  // namespace

Systems WorkSystems(const Situation& situation, const TacticalMemory& memory, const Intent& intent,
                    const Controls& controls, const Systems& before) {
  const v1::Systems& has = situation.vehicle().sheet.systems();
  const FlightStrip& strip = memory.strip;
  const bool on_wheels = strip.stands_or_rolls() || situation.self.on_ground;
  const bool sinks_in_go_around =
      strip.phase() == Phase::kGoAround && !before.gear_up &&
      (situation.motion().velocity.z() < kSystems.gear_up_climb_mps ||
       strip.runway->Local(situation.position()).z() < kSystems.gear_up_m);
  const bool gear_down =
      on_wheels || strip.IsIn(kOnApproach) || IsConfiguring(situation, strip) || sinks_in_go_around;
  const bool is_dark = situation.scene.daylight < kSystems.dusk;
  const bool fights = memory.target || intent.delivery ||
                      situation.Since(memory.threatened_at_s) < kSystems.dark_after_threat_s;
  const bool on_runway = strip.IsIn(kTakingOff | kLanding);
  const float throttle = controls.stick[0];
  const auto altitude_m =
      static_cast<float>(situation.position().z()) + situation.scene.air.origin_altitude_m;
  const bool needs_power = fights || strip.phase() != Phase::kEnRoute ||
                           throttle > (before.propeller == 1 ? kSystems.cruise_below_throttle
                                                             : kSystems.full_above_throttle);
  const bool too_fast =
      strip.IsIn({Phase::kJoin, Phase::kDownwind}) && throttle < kSystems.idle_throttle &&
      situation.path().speed_mps > kSystems.air_brake_speed * strip.circuit.speed_mps;
  return {.brake_left = has.wheel_brakes() ? controls.systems.brake_left : 0,
          .brake_right = has.wheel_brakes() ? controls.systems.brake_right : 0,
          .flaps = has.flaps() ? FlapsFor(situation, strip, throttle, before.flaps) : 0,
          .air_brakes = has.air_brakes() &&
                                (intent.air_brakes || too_fast || strip.phase() == Phase::kRollOut)
                            ? 1.0F
                            : 0,
          .propeller = !has.propeller_governor() ? 0
                       : needs_power             ? 1
                                                 : kSystems.cruise_propeller,
          .gear_up = has.retractable_gear() && !gear_down,
          .tail_wheel_locked =
              has.tail_wheel_lock() && (!on_wheels || controls.systems.tail_wheel_locked),
          .supercharger_high =
              has.has_supercharger_above_m() &&
              altitude_m > has.supercharger_above_m() -
                               (before.supercharger_high ? kSystems.supercharger_band_m : 0),
          .navigation_lights =
              has.navigation_lights() && is_dark && !fights && strip.phase() != Phase::kParked,
          .landing_lights = has.landing_lights() && is_dark && (on_runway || strip.taxis()),
          .cockpit_lights = has.cockpit_lights() && is_dark,
          .canopy_open = has.canopy() &&
                         (strip.phase() == Phase::kParked || strip.phase() == Phase::kBailedOut ||
                          (strip.taxis() && !strip.cleared))};
}

}  // namespace sortie::pilot::wing
