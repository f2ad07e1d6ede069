#include "pilot/families/wing/systems.h"
#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kTakeOffFlaps = 0.3F;
constexpr float kBaseFlaps = 0.6F;
constexpr float kDusk = 0.5F;
constexpr float kCruisePropeller = 0.8F;
constexpr float kSuperchargerBandM = 150;
constexpr float kDarkAfterThreatS = 30;

// The gear goes down abeam the threshold.
bool IsConfiguring(const Situation& situation, const FlightStrip& strip) {
  return strip.phase() == Phase::kDownwind && strip.runway->Local(situation.position()).x() < 0;
}

float FlapsFor(const Situation& situation, const FlightStrip& strip, float throttle, float before) {
  const float speed = situation.path().speed_mps / situation.envelope.sheet_stall_mps;
  if (strip.phase() == Phase::kFinal) {
    // It puts out no more than the engine can carry, and leaves them alone near the ground.
    if (strip.runway->Local(situation.position()).z() < 25) return before;
    const bool labours =
        throttle > 0.85F && situation.path().speed_mps < 1.02F * ApproachSpeed(situation);
    const float rate = labours ? -0.05F : throttle < 0.7F ? 0.08F : 0;
    return std::clamp(before + rate * situation.scene.clock.dt_s, kTakeOffFlaps, 1.0F);
  }
  if (strip.phase() == Phase::kBase) return kBaseFlaps;
  if (strip.phase() == Phase::kGoAround)
    return std::lerp(kBaseFlaps, 0.0F, Ramp(speed, 1.1F, 1.4F));
  if (strip.phase() == Phase::kClimbOut) return kTakeOffFlaps * Ramp(speed, 1.4F, 1.25F);
  return strip.IsIn({Phase::kTaxiOut, Phase::kTakeOff}) || IsConfiguring(situation, strip)
             ? kTakeOffFlaps
             : 0;
}

}  // namespace

Systems WorkSystems(const Situation& situation, const TacticalMemory& memory, const Intent& intent,
                    const Controls& controls, const Systems& before) {
  const v1::Systems& has = situation.vehicle().sheet.systems();
  const FlightStrip& strip = memory.strip;
  const bool on_wheels = strip.stands_or_rolls() || situation.self.on_ground;
  const bool sinks_in_go_around =
      strip.phase() == Phase::kGoAround && !before.gear_up &&
      (situation.motion().velocity.z() < 1 || strip.runway->Local(situation.position()).z() < 20);
  const bool gear_down =
      on_wheels || strip.IsIn(kOnApproach) || IsConfiguring(situation, strip) || sinks_in_go_around;
  const bool is_dark = situation.scene.daylight < kDusk;
  const bool fights = memory.target || intent.delivery ||
                      situation.Since(memory.threatened_at_s) < kDarkAfterThreatS;
  const bool on_runway = strip.IsIn(kTakingOff | kLanding);
  const float throttle = controls.stick[0];
  const auto altitude_m =
      static_cast<float>(situation.position().z()) + situation.scene.air.origin_altitude_m;
  const bool needs_power = fights || strip.phase() != Phase::kEnRoute ||
                           throttle > (before.propeller == 1 ? 0.7F : 0.95F);
  const bool too_fast = strip.IsIn({Phase::kJoin, Phase::kDownwind}) && throttle < 0.05F &&
                        situation.path().speed_mps > 1.15F * strip.circuit.speed_mps;
  return {.brake_left = has.wheel_brakes() ? controls.systems.brake_left : 0,
          .brake_right = has.wheel_brakes() ? controls.systems.brake_right : 0,
          .flaps = has.flaps() ? FlapsFor(situation, strip, throttle, before.flaps) : 0,
          .air_brakes = has.air_brakes() &&
                                (intent.air_brakes || too_fast || strip.phase() == Phase::kRollOut)
                            ? 1.0F
                            : 0,
          .propeller = !has.propeller_governor() ? 0
                       : needs_power             ? 1
                                                 : kCruisePropeller,
          .gear_up = has.retractable_gear() && !gear_down,
          .tail_wheel_locked =
              has.tail_wheel_lock() && (!on_wheels || controls.systems.tail_wheel_locked),
          .supercharger_high = has.has_supercharger_above_m() &&
                               altitude_m > has.supercharger_above_m() -
                                                (before.supercharger_high ? kSuperchargerBandM : 0),
          .navigation_lights =
              has.navigation_lights() && is_dark && !fights && strip.phase() != Phase::kParked,
          .landing_lights = has.landing_lights() && is_dark && (on_runway || strip.taxis()),
          .cockpit_lights = has.cockpit_lights() && is_dark,
          .canopy_open = has.canopy() &&
                         (strip.phase() == Phase::kParked || strip.phase() == Phase::kBailedOut ||
                          (strip.taxis() && !strip.cleared))};
}

}  // namespace sortie::pilot::wing
