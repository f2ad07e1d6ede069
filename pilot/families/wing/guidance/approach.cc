#include "pilot/families/wing/guidance/approach.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kApproachSpeed = 1.27F;  // Of the stall speed, with the flaps as they are.
constexpr float kTouchSpeed = 1.15F;
constexpr float kTouchMps = 0.5F;
constexpr float kFlareMps2 = 0.45F;
constexpr float kOntoGlideS = 5;
constexpr float kMostSlip = Radians(8);

}  // namespace

Intent::Course OntoLine(const Situation& situation, const Vec3& along, float aside_m,
                        float turn_m) {
  constexpr float kLeadS = 0.8F;
  constexpr float kSettleS = 6;
  const float speed_mps = situation.path().speed_mps;
  const float drift_mps = situation.motion().velocity.dot(RightOf(along));
  const float soon_m = aside_m + kLeadS * drift_mps;
  const auto cut_at = [&](float off_m) {
    return -Sign(off_m) * std::min(std::acos(1 - std::min(std::abs(off_m) / turn_m, 1.0F)),
                                   std::abs(off_m) / (kSettleS * speed_mps));
  };
  return {.heading = IntoWind(situation, Turned(along, cut_at(soon_m))),
          .turn_rate = cut_at(soon_m + drift_mps) - cut_at(soon_m),
          .gentle = true};
}

Intent ClimbAway(const Situation& situation, const Runway& runway) {
  constexpr float kClimbSpeed = 1.4F;  // Of the stall speed.
  const Vec3 local = runway.Local(situation.position());
  const float clearance_m = situation.doctrine.airmanship().ground_clearance_m();
  Intent::Course course =
      OntoLine(situation, runway.heading(), local.y() / 3, EasyRadius(situation.path().speed_mps));
  // It trades climb for speed, but never all of it.
  const float speed = situation.path().speed_mps / situation.envelope.sheet_stall_mps;
  course.climb = std::lerp(Radians(2), Radians(10), Ramp(speed, 1.15F, kClimbSpeed + 0.1F));
  course.min_speed_mps = -1;
  return {.way = course, .max_load = 1.3F, .low = local.z() < 1.2F * clearance_m};
}

float ApproachSpeed(const Situation& situation) {
  return kApproachSpeed * situation.envelope.stall_mps();
}

Setpoint GlideTo(const Situation& situation, const FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  const Circuit& circuit = strip.circuit;
  const Path& path = situation.path();
  const Envelope& envelope = situation.envelope;
  const Vec3 local = runway.Local(situation.position());
  const Vec3& velocity = situation.motion().velocity;
  const float along_mps = velocity.dot(runway.heading());
  const float height_m = std::max(local.z() - strip.wheel_height_m, 0.0F);
  const float ground_rises_mps = local.x() > 0 ? runway.slope() * along_mps : 0;
  const float sinking_mps = ground_rises_mps - velocity.z();

  // The sink that keeps it on the glide, but no more than it can lose before the wheels touch.
  const float gliding_mps = circuit.slope * along_mps +
                            (height_m - circuit.HeightAt(circuit.aim_m - local.x())) / kOntoGlideS;
  const float flaring_mps =
      std::sqrt(Square(kTouchMps) +
                2 * kFlareMps2 * std::max(height_m - sinking_mps * envelope.smooth_lag_s, 0.0F));
  const float sink_mps = std::min(std::clamp(gliding_mps, local.x() > 0 ? kTouchMps : -1.5F,
                                             2 * circuit.slope * path.speed_mps),
                                  flaring_mps);

  const float easing_mps2 =
      gliding_mps > flaring_mps
          ? kFlareMps2 * std::clamp(sinking_mps / flaring_mps, 0.0F, 1.0F) * Ramp(height_m, 0, 0.3F)
          : 0;
  const float rising_mps2 = std::clamp(
      std::min(0.5F / envelope.smooth_lag_s, 1.1F) * (sinking_mps - sink_mps) + easing_mps2, -2.5F,
      4.0F);

  const float gain = std::min(envelope.HeadingGain(path.speed_mps), 0.7F);
  const float closing_mps =
      std::clamp(-0.25F * gain * local.y(), -0.4F * path.speed_mps, 0.4F * path.speed_mps);
  const float most_bank = std::lerp(Radians(4), Radians(30), Ramp(height_m, 1, 60));
  const float aside = std::clamp(gain * (closing_mps - velocity.dot(RightOf(runway.along))) / kG,
                                 -std::tan(most_bank), std::tan(most_bank));

  // It comes in crabbed, and in the last seconds puts the nose along the runway and a wing down.
  const float crab = TurnTo(runway.heading(), IntoWind(situation, runway.heading()));
  const float low = Ramp(flaring_mps / std::max(circuit.slope * along_mps, 1.0F), 1.6F, 0.9F);
  const Vec3 support = Across(-situation.scene.gravity, path.ahead) / kG;
  const Vec3 lift = support + path.level_top() * (rising_mps2 / kG) + path.level_right() * aside;
  // The ground and the closing throttle both upset the trim, just when that matters most.
  const float lacking = std::clamp(0.7F * Square(envelope.load_lag_s / envelope.smooth_lag_s) *
                                       (lift.norm() - situation.air.load),
                                   -0.15F, 0.15F);
  return {.lift = lift + path.level_top() * lacking,
          .holds_height = true,
          .max_roll_rate = Radians(40),
          .speed_mps = std::lerp(ApproachSpeed(situation), kTouchSpeed * envelope.stall_mps(),
                                 Ramp(height_m, 12, 0)),
          .sideslip = std::clamp(crab, -kMostSlip, kMostSlip) * low};
}

}  // namespace sortie::pilot::wing
