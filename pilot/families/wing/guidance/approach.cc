#include "pilot/families/wing/guidance/approach.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

struct ApproachTuning {
  // Multiples of the stall speed, with the flaps as they are; it slows from one to the other below
  // this height. Slower leaves no lift for the flare; faster floats.
  float speed = 1.27F;
  float touch_speed = 1.15F;
  float slowing_height_m = 12;
  // A weak elevator raises the stall speed, but the approach to no more than this multiple of the
  // sheet's. More floats; less cannot flare.
  float most_speed = 1.33F;
  // A sheet's stall speed may be too low, so it also keeps under this angle of attack, at up to
  // this multiple of that speed. A higher angle nears the stall, and strikes the tail; a lower one
  // floats.
  float most_alpha = Radians(11.5F);
  float most_raised_speed = 1.6F;
  // The sink at touchdown, the time in which the flare ends the glide's, and the limits of its
  // deceleration. Firmer lands hard; softer floats.
  float touch_mps = 0.5F;
  float flare_s = 6.5F;
  float least_flare_mps2 = 0.45F;
  float most_flare_mps2 = 1.2F;
  // The flare's pull fades below this height. Less holds it off the runway.
  float flare_fade_m = 0.3F;
  // It closes on the glide in this time, climbing at most at this and sinking at most at this
  // multiple of the glide's. Quicker porpoises; slower lands long or short.
  float onto_glide_s = 5;
  float most_climb_mps = 1.5F;
  float most_sink_glides = 2;
  // The gain on the sink is this over the load's lag, and at most this; and the limits of what it
  // asks for. More porpoises; less lets a gust through.
  float sink_gain_lags = 0.5F;
  float most_sink_gain_per_s = 1.1F;
  float most_push_mps2 = 2.5F;
  float most_pull_mps2 = 4.0F;
  // The share of the load's error that is asked for again, and its limit. More rings; less sinks as
  // the throttle closes.
  float load_feedback = 0.7F;
  float most_load_feedback_g = 0.15F;
  // The gain on the drift, as a share of the heading's and at most; the share of that on the
  // offset; and the most closing speed, as a share of its own. More weaves; less lands off the
  // centre line.
  float drift_gain_share = 0.7F;
  float most_drift_gain_per_s = 0.4F;
  float offset_gain = 0.42F;
  float most_closing = 0.4F;
  // The most bank at two heights, and the most rate of roll, in rad/s. More strikes a wing tip;
  // less cannot hold the line.
  float low_bank = Radians(4);
  float high_bank = Radians(30);
  float low_m = 1;
  float high_m = 60;
  float max_roll_rate = Radians(20);
  // It takes out up to this much crab, as the flare's sink falls between these multiples of the
  // glide's. More or sooner drifts downwind; less or later touches sideways.
  float most_slip = Radians(8);
  float decrab_from = 1.6F;
  float decrab_to = 0.9F;

  // It turns on to a line from where it will be after this lead, and closes the last of it in this
  // time. Less of either swings through the line; more joins it late.
  float line_lead_s = 0.8F;
  float line_settle_s = 6;
  // Climbing away, it closes on the line this many times more gently, within this load. Brisker
  // banks near the ground.
  float climb_line_easing = 3;
  float climb_g = 1.3F;
  // Its climb steepens between these multiples of the stall speed. Steeper or sooner gains no
  // speed; shallower clears less.
  float least_climb = Radians(2);
  float most_climb = Radians(10);
  float climb_speed_from = 1.15F;
  float climb_speed_to = 1.5F;
  // Avoidance is off below this many clearances. Under 1, it takes over to pull up from the runway.
  float low_clearances = 1.2F;
};
constexpr ApproachTuning kApproach;

float MostBankAt(float height_m) {
  return std::lerp(kApproach.low_bank, kApproach.high_bank,
                   Ramp(height_m, kApproach.low_m, kApproach.high_m));
}

}  // namespace

Intent::Course OntoLine(const Situation& situation, const Vec3& along, float aside_m,
                        float turn_m) {
  const float speed_mps = situation.path().speed_mps;
  const float drift_mps = situation.motion().velocity.dot(RightOf(along));
  const float soon_m = aside_m + kApproach.line_lead_s * drift_mps;
  const auto cut_at = [&](float off_m) {
    return -Sign(off_m) * std::min(std::acos(1 - std::min(std::abs(off_m) / turn_m, 1.0F)),
                                   std::abs(off_m) / (kApproach.line_settle_s * speed_mps));
  };
  return {.heading = IntoWind(situation, Turned(along, cut_at(soon_m))),
          .turn_rate = cut_at(soon_m + drift_mps) - cut_at(soon_m),
          .gentle = true};
}

Intent ClimbAway(const Situation& situation, const Runway& runway) {
  const Vec3 local = runway.Local(situation.position());
  const float clearance_m = situation.doctrine.airmanship().ground_clearance_m();
  Intent::Course course =
      OntoLine(situation, runway.heading(), local.y() / kApproach.climb_line_easing,
               EasyRadius(situation.path().speed_mps));
  // It trades climb for speed, but never all of it.
  const float speed = situation.path().speed_mps / situation.envelope.sheet_stall_mps;
  course.climb = std::lerp(kApproach.least_climb, kApproach.most_climb,
                           Ramp(speed, kApproach.climb_speed_from, kApproach.climb_speed_to));
  course.min_speed_mps = -1;
  course.max_bank = MostBankAt(local.z());
  return {.way = course,
          .max_load = kApproach.climb_g,
          .low = local.z() < kApproach.low_clearances * clearance_m};
}

float ApproachSpeed(const Situation& situation) {
  const Envelope& envelope = situation.envelope;
  return std::max(std::min(kApproach.speed * envelope.stall_mps(),
                           kApproach.most_speed * envelope.sheet_stall_mps),
                  std::min(envelope.SpeedAt(kApproach.most_alpha),
                           kApproach.most_raised_speed * envelope.sheet_stall_mps));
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
  const float gliding_mps =
      circuit.slope * along_mps +
      (height_m - circuit.HeightAt(circuit.aim_m - local.x())) / kApproach.onto_glide_s;
  const float flare_mps2 = std::clamp(circuit.slope * along_mps / kApproach.flare_s,
                                      kApproach.least_flare_mps2, kApproach.most_flare_mps2);
  const float flaring_mps =
      std::sqrt(Square(kApproach.touch_mps) +
                2 * flare_mps2 * std::max(height_m - sinking_mps * envelope.smooth_lag_s, 0.0F));
  const float sink_mps = std::min(
      std::clamp(gliding_mps, local.x() > 0 ? kApproach.touch_mps : -kApproach.most_climb_mps,
                 kApproach.most_sink_glides * circuit.slope * path.speed_mps),
      flaring_mps);

  const float easing_mps2 = gliding_mps > flaring_mps
                                ? flare_mps2 * std::clamp(sinking_mps / flaring_mps, 0.0F, 1.0F) *
                                      Ramp(height_m, 0, kApproach.flare_fade_m)
                                : 0;
  const float rising_mps2 = std::clamp(
      std::min(kApproach.sink_gain_lags / envelope.smooth_lag_s, kApproach.most_sink_gain_per_s) *
              (sinking_mps - sink_mps) +
          easing_mps2,
      -kApproach.most_push_mps2, kApproach.most_pull_mps2);

  const float gain = std::min(kApproach.drift_gain_share * envelope.HeadingGain(path.speed_mps),
                              kApproach.most_drift_gain_per_s);
  const float drift_mps = velocity.dot(RightOf(runway.along));
  const float most_closing_mps = kApproach.most_closing * path.speed_mps;
  const float closing_mps = -kApproach.offset_gain * gain * local.y();
  // The closing speed falls as it nears the line, which is fed forward.
  const float aside_mps2 =
      gain * (std::clamp(closing_mps, -most_closing_mps, most_closing_mps) - drift_mps) -
      (std::abs(closing_mps) < most_closing_mps ? kApproach.offset_gain * gain * drift_mps : 0);
  const float most_aside = std::tan(MostBankAt(height_m));
  const float aside = std::clamp(aside_mps2 / kG, -most_aside, most_aside);

  // It comes in crabbed, and in the last seconds puts the nose along the runway and a wing down.
  const float crab = TurnTo(runway.heading(), IntoWind(situation, runway.heading()));
  const float low = Ramp(flaring_mps / std::max(circuit.slope * along_mps, 1.0F),
                         kApproach.decrab_from, kApproach.decrab_to);
  const Vec3 support = Across(-situation.scene.gravity, path.ahead) / kG;
  const Vec3 lift = support + path.level_top() * (rising_mps2 / kG) + path.level_right() * aside;
  // The ground and the closing throttle both upset the trim, just when that matters most.
  const float correction =
      std::clamp(kApproach.load_feedback * Square(envelope.load_lag_s / envelope.smooth_lag_s) *
                     (lift.norm() - situation.air.load),
                 -kApproach.most_load_feedback_g, kApproach.most_load_feedback_g);
  return {.lift = lift + path.level_top() * correction,
          .holds_height = true,
          .max_roll_rate = kApproach.max_roll_rate,
          .speed_mps = std::lerp(ApproachSpeed(situation),
                                 kApproach.touch_speed / kApproach.speed * ApproachSpeed(situation),
                                 Ramp(height_m, kApproach.slowing_height_m, 0)),
          .sideslip = std::clamp(crab, -kApproach.most_slip, kApproach.most_slip) * low};
}

}  // namespace sortie::pilot::wing
