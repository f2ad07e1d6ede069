#include "pilot/families/wing/maneuvers/take_off.h"

#include "pilot/families/wing/control/wheel_controller.h"
#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kAirborneM = 12;
constexpr float kClimbOutShare = 0.5F;  // Of the circuit's height.
constexpr float kStoppingMps2 = 2.5F;

// It is the last moment to stop, and what is left of the runway will not get it off.
bool MustGiveUp(const Situation& situation, const Runway& runway) {
  const float left_m = runway.length_m - runway.Local(situation.position()).x();
  const float speed_mps = situation.motion().velocity.norm();
  const float off_mps =
      speed_mps + (WheelController::kRotateSpeed + 0.05F) * situation.envelope.sheet_stall_mps -
      situation.path().speed_mps;
  const float gaining_mps2 = std::max(situation.self.acceleration.dot(runway.along), 0.01F);
  return situation.self.on_ground &&
         left_m < Square(speed_mps) / (2 * kStoppingMps2) + 3 * speed_mps &&
         (Square(off_mps) - Square(speed_mps)) / (2 * gaining_mps2) > left_m;
}

Intent FormUp(const Situation& situation, const FlightStrip& strip, float travel_mps) {
  const Runway& runway = *strip.runway;
  const float speed_mps = std::min(travel_mps, 2 * situation.envelope.stall_mps());
  const float above_m = 1.7F * situation.doctrine.airmanship().circuit_height_m();
  return Circle(situation,
                runway.At({runway.length_m + 20 * speed_mps, -EasyRadius(speed_mps), above_m}), 0,
                speed_mps);
}

}  // namespace

Intent TakeOff(const Situation& situation, FlightStrip& strip, float travel_mps) {
  if (strip.phase() == Phase::kFormUp) return FormUp(situation, strip, travel_mps);
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(situation.position());
  if (strip.phase() == Phase::kTakeOff) {
    if (local.z() > strip.wheel_height_m + kAirborneM) {
      strip.Note(PhaseEvent::kLiftsOff);
    } else if (MustGiveUp(situation, runway)) {
      strip.Note(PhaseEvent::kRejectsTakeOff);
      strip.failed = true;
      strip.reason = strip.setback = "the runway is too short for it to take off";
    }
    return {.way = Intent::Wheels{}};
  }
  const v1::Airmanship& airmanship = situation.doctrine.airmanship();
  // Over rising ground, it turns as soon as it safely can.
  const bool is_blocked =
      situation.level().Raycast(situation.position(), situation.path().ahead,
                                25 * situation.path().speed_mps) < 25 * situation.path().speed_mps;
  if (local.z() > std::max(is_blocked ? 0 : kClimbOutShare * airmanship.circuit_height_m(),
                           airmanship.ground_clearance_m() + kAirborneM))
    strip.Note(PhaseEvent::kReachesSafeHeight);
  return ClimbAway(situation, runway);
}

Doing DescribeTakeOff(const FlightStrip& strip) {
  if (strip.phase() == Phase::kFormUp) return {"form_up", "some of its squad have yet to join it"};
  if (strip.phase() == Phase::kTakeOff) return {"run", "it is lined up, and has the runway"};
  return {"climb_out", "it is off the ground, but too low to turn"};
}

}  // namespace sortie::pilot::wing
