#include "pilot/families/wing/maneuvers/take_off.h"

#include "pilot/families/wing/control/wheel_controller.h"
#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/maneuvers/climb_out.h"

namespace sortie::pilot::wing {
namespace {

struct TakeOffTuning {
  // It is airborne this high. Lower, and a bounce ends the run.
  float airborne_m = 12;
  // It expects to lift off this share of the stall speed after it rotates. Less, and it presses on
  // along too short a runway.
  float lift_off_margin = 0.05F;
  // It expects to brake this hard, after this long. Harder or sooner, and a rejected take-off
  // overruns.
  float braking_mps2 = 2.5F;
  float reject_delay_s = 3;
  // It judges its acceleration only this long after it has lined up, or has come to this server.
  // Sooner, and one that is not yet measured, or that the fallback has just cut, ends a sound run.
  float judge_after_s = 2;
  // It waits for its squad at this multiple of the stall speed. Faster, and they cannot catch up.
  float form_up_stall_margin = 1.7F;
  // And at this multiple of the circuit's height, so long past the runway. Less, and it is in the
  // way of others.
  float form_up_height_ratio = 1.7F;
  float form_up_beyond_s = 20;
};
constexpr TakeOffTuning kTakeOff;

// It is the last moment to stop, and what is left of the runway will not get it off.
bool MustGiveUp(const Situation& situation, const Runway& runway) {
  const float left_m = runway.length_m - runway.Local(situation.position()).x();
  const float speed_mps = situation.motion().velocity.norm();
  const float off_mps = speed_mps +
                        (WheelController::kRotateSpeed + kTakeOff.lift_off_margin) *
                            situation.envelope.sheet_stall_mps -
                        situation.path().speed_mps;
  const float gaining_mps2 = std::max(situation.self.acceleration.dot(runway.along), 0.01F);
  return situation.self.on_ground &&
         left_m < Square(speed_mps) / (2 * kTakeOff.braking_mps2) +
                      kTakeOff.reject_delay_s * speed_mps &&
         (Square(off_mps) - Square(speed_mps)) / (2 * gaining_mps2) > left_m;
}

Intent FormUp(const Situation& situation, const FlightStrip& strip, float travel_mps) {
  const Runway& runway = *strip.runway;
  const float speed_mps =
      std::min(travel_mps, kTakeOff.form_up_stall_margin * situation.envelope.stall_mps());
  const float above_m =
      kTakeOff.form_up_height_ratio * situation.doctrine.airmanship().circuit_height_m();
  return Circle(situation,
                runway.At({runway.length_m + kTakeOff.form_up_beyond_s * speed_mps,
                           -EasyRadius(speed_mps), above_m}),
                0, speed_mps);
}

}  // namespace

Intent TakeOff(const Situation& situation, FlightStrip& strip, float travel_mps) {
  if (strip.phase() == Phase::kFormUp) return FormUp(situation, strip, travel_mps);
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(situation.position());
  if (strip.phase() == Phase::kTakeOff) {
    if (local.z() > strip.wheel_height_m + kTakeOff.airborne_m) {
      strip.Note(PhaseEvent::kLiftsOff);
    } else if (situation.Since(strip.moved_at_s) > kTakeOff.judge_after_s &&
               MustGiveUp(situation, runway)) {
      strip.Note(PhaseEvent::kRejectsTakeOff);
      strip.failed = true;
      strip.reason = strip.setback = "the runway is too short for it to take off";
    }
    return {.way = Intent::Wheels{}};
  }
  const Intent intent = FlyClimbOut(situation, strip);
  if (HasClimbedOut(situation, strip)) strip.Note(PhaseEvent::kReachesSafeHeight);
  return intent;
}

Doing DescribeTakeOff(const FlightStrip& strip) {
  if (strip.phase() == Phase::kFormUp) return {"form_up", "some of its squad have yet to take off"};
  if (strip.phase() == Phase::kTakeOff) return {"run", "it is lined up, and has the runway"};
  if (strip.turned_away) return {"climb_out", "it turns away from rising ground"};
  return {"climb_out", "it is off the ground, but too low to turn"};
}

}  // namespace sortie::pilot::wing
