#include "pilot/families/wing/maneuvers/forced_landing.h"

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/approach.h"
#include "pilot/families/wing/guidance/ring.h"

namespace sortie::pilot::wing {
namespace {

struct DeadStickTuning {
  // It takes out an error of speed in this time, within these angles. Quicker or steeper porpoises.
  float speed_time_s = 6;
  float steepest_zoom = Radians(12);
  float steepest_dive = Radians(25);
  // In g, the most. Lower, and the wind carries it wide; higher costs height.
  float max_load = 1.4F;
  // It begins the final within this of the runway's heading, and within these turn radii of its
  // line and of its start. Wider swings through the line; narrower may miss it.
  float final_within = Radians(25);
  float final_aside_turns = 0.2F;
  float final_early_turns = 0.35F;
  // And in any case with this long left to glide. Less, and the gear is not down in time.
  float last_s = 12;
  // With nowhere to go, it looks this far ahead for ground, and turns this far to the side that has
  // more room. Shorter is too late to turn.
  float look_s = 40;
  float turn_away = Radians(45);
  // Under this much of its glide, the plan alone keeps it off the ground. Less, and avoidance pulls
  // up with no power to do so.
  float low_s = 60;

  // On the final it flies no slower than this multiple of the stall speed. Slower leaves nothing
  // for the flare; faster cannot stretch a glide.
  float least_speed = 1.25F;
  // It adds drag between these heights in hand, counting its speed, as time of its glide. Sooner
  // lands short; later lands long.
  float flaps_over_s = 1;
  float slip_from_s = 3;
  float slip_by_s = 8;
  float most_slip = Radians(10);
  // It dives at most this multiple of the final's slope, easing to that slope between these
  // heights. More or lower cannot be rounded out.
  float steepest_final = 1.6F;
  float steep_above_m = 150;
  float steep_until_m = 50;
  // It asks for a path at most this far under the one that it has. More pushes over so hard that it
  // overshoots.
  float most_push = Radians(6);
  // Sinking faster than it should, it rounds out up to this many times harder, within this load.
  // Less does not catch up.
  float most_catching_up = 3;
  float flare_load = 1.8F;
  // It rounds out at this, down to this height, flares at this, and touches at this. Harder needs
  // more lift than it may have; softer runs out of speed.
  float round_out_mps2 = 1.6F;
  float flare_m = 4;
  float flare_mps2 = 0.55F;
  float touch_mps = 0.7F;
  // It flares for the ground that will be under it after this long. Less flies into a rise.
  float ground_lead_s = 1;
  // Its bank is limited to these, between these heights. More strikes a wing tip.
  float low_bank = Radians(3);
  float high_bank = Radians(30);
  float low_m = 2;
  float high_m = 50;
  // Under this height it takes out this much crab. More or sooner drifts downwind.
  float decrab_m = 3;
  float most_decrab = Radians(8);
  // It has stopped under this. More, and it is said to stand while it rolls.
  float stopped_mps = 0.5F;
};
constexpr DeadStickTuning kDeadStick;

float GlideSpeed(const Situation& situation) {
  return Glider::kSpeedRatio * situation.envelope.sheet_stall_mps;
}

// The climb at which it settles at that speed, from one that would hold the speed that it has.
float ClimbForSpeed(const Situation& situation, float steady, float speed_mps) {
  return std::clamp(
      steady + (situation.path().speed_mps - speed_mps) / (kDeadStick.speed_time_s * kG),
      -kDeadStick.steepest_dive, kDeadStick.steepest_zoom);
}

// Straight on, or towards the side where the ground is further off.
Intent::Course AwayFromGround(const Situation& situation, float gradient) {
  const Path& path = situation.path();
  const float look_m = kDeadStick.look_s * path.speed_mps;
  Vec3 best = path.heading();
  float most_m = 0;
  for (const float turn : {0.0F, Sign(path.bank()), -Sign(path.bank())}) {
    const Vec3 heading = Turned(path.heading(), turn * kDeadStick.turn_away);
    const float free_m = situation.level().Raycast(
        situation.position(), (heading - Vec3::UnitZ() * gradient).normalized(), look_m);
    if (free_m <= most_m) continue;
    most_m = free_m;
    best = heading;
  }
  return {.heading = best, .gentle = true};
}

// Its throttle stays open, in case the power comes back.
Intent Glide(const Situation& situation, FlightStrip& strip) {
  const ForcedLanding& forced = strip.forced;
  const float gradient = forced.sink_mps / GlideSpeed(situation);
  const float low_m = kDeadStick.low_s * forced.sink_mps;
  Intent::Course course;
  if (const std::optional<GlidePlan>& plan = forced.plan) {
    const Runway& runway = *strip.runway;
    const Vec3 local = runway.Local(situation.position());
    course = OntoRing(situation, plan->CentreOn(runway), plan->turn_m, plan->side);
    if ((plan->ends && std::abs(local.y()) < kDeadStick.final_aside_turns * plan->turn_m &&
         std::abs(local.x() + plan->final_m) < kDeadStick.final_early_turns * plan->turn_m &&
         AngleBetween(Flat(situation.motion().velocity), runway.heading()) <
             kDeadStick.final_within) ||
        local.z() < kDeadStick.last_s * forced.sink_mps)
      strip.Note(PhaseEvent::kTurnsFinal);
  } else {
    course = AwayFromGround(situation, gradient);
  }
  course.climb = ClimbForSpeed(situation, -gradient, GlideSpeed(situation));
  course.min_speed_mps = -1;
  return {.way = course,
          .max_load = kDeadStick.max_load,
          .low = !forced.plan || RoomBelow(situation, low_m) < low_m};
}

// Of its wheels, over the runway or over the ground that is really there, whichever is nearer.
float HeightToFlare(const Situation& situation, const FlightStrip& strip, float lead_s) {
  const Position point = Moved(situation.position(), Flat(situation.motion().velocity) * lead_s);
  const float over_runway_m = strip.runway->Local(point).z();
  const float most_m = std::max(over_runway_m, 0.0F) + kDeadStick.high_m;
  const float over_ground_m = situation.level().Raycast(point, -Vec3::UnitZ(), most_m);
  const bool is_over_it = strip.runway->Local(point).x() > 0 && over_ground_m < most_m;
  return (is_over_it ? over_ground_m : std::min(over_ground_m, over_runway_m)) -
         strip.wheel_height_m;
}

// Straight at its aiming point. Speed is what it has in hand, and drag takes off what is too much.
Intent FlyFinal(const Situation& situation, const FlightStrip& strip) {
  const ForcedLanding& forced = strip.forced;
  const Runway& runway = *strip.runway;
  const Path& path = situation.path();
  const Vec3 local = runway.Local(situation.position());
  const float ground_mps = std::max(Flat(situation.motion().velocity).norm(), 1.0F);
  const float to_go_m = forced.aim_m - local.x();
  const float slope = std::min(local.z() / std::max(to_go_m, 1.0F),
                               forced.slope * std::lerp(1.0F, kDeadStick.steepest_final,
                                                        Ramp(local.z(), kDeadStick.steep_until_m,
                                                             kDeadStick.steep_above_m)));
  const float steady = -forced.slope * ground_mps / path.speed_mps;
  const float gliding_mps = std::max(
      slope * ground_mps,
      -path.speed_mps * ClimbForSpeed(situation, steady,
                                      kDeadStick.least_speed * situation.envelope.stall_mps()));

  const float height_m = std::max(HeightToFlare(situation, strip, 0), 0.0F);
  const float ground_rises_mps =
      height_m < kDeadStick.high_m
          ? (height_m - std::max(HeightToFlare(situation, strip, kDeadStick.ground_lead_s), 0.0F)) /
                kDeadStick.ground_lead_s
          : 0;
  const float sinking_mps = ground_rises_mps - situation.motion().velocity.z();
  const float soon_m = std::max(height_m - sinking_mps * situation.envelope.smooth_lag_s, 0.0F);
  const float flaring_mps =
      std::sqrt(Square(kDeadStick.touch_mps) +
                2 * kDeadStick.flare_mps2 * std::min(soon_m, kDeadStick.flare_m) +
                2 * kDeadStick.round_out_mps2 * std::max(soon_m - kDeadStick.flare_m, 0.0F));
  const bool flares = flaring_mps < std::max(gliding_mps + ground_rises_mps, sinking_mps);

  Intent::Course course = OntoLine(situation, runway.heading(), local.y(), strip.circuit.turn_m);
  course.gentle = height_m > kDeadStick.high_m && !flares;
  course.min_speed_mps = -1;
  course.climb = std::max(std::max(ground_rises_mps - flaring_mps, -gliding_mps) / path.speed_mps,
                          path.climb() - kDeadStick.most_push);
  if (flares)
    course.climb_rate =
        (soon_m > kDeadStick.flare_m ? kDeadStick.round_out_mps2 : kDeadStick.flare_mps2) *
        std::min(Square(std::max(sinking_mps, 0.0F) / flaring_mps), kDeadStick.most_catching_up) /
        path.speed_mps;
  course.max_bank = std::lerp(kDeadStick.low_bank, kDeadStick.high_bank,
                              Ramp(height_m, kDeadStick.low_m, kDeadStick.high_m));

  const float spare_s = (local.z() - forced.slope * to_go_m +
                         (Square(path.speed_mps) - Square(GlideSpeed(situation))) / (2 * kG)) /
                        forced.sink_mps;
  const float crab = TurnTo(runway.heading(), IntoWind(situation, runway.heading()));
  const float slip =
      flares ? std::clamp(crab, -kDeadStick.most_decrab, kDeadStick.most_decrab) *
                   Ramp(height_m, kDeadStick.decrab_m, kDeadStick.decrab_m / 2)
             : kDeadStick.most_slip * Ramp(spare_s, kDeadStick.slip_from_s, kDeadStick.slip_by_s);
  // The flaps go out while the throttle is closed.
  return {.way = course,
          .max_load = flares ? kDeadStick.flare_load : kDeadStick.max_load,
          .speed_mps = spare_s > kDeadStick.flaps_over_s ? 0 : kFar,
          .sideslip = slip,
          .low = true,
          .air_brakes = !flares && spare_s > kDeadStick.slip_from_s};
}

}  // namespace

Intent LandWithoutPower(const Situation& situation, FlightStrip& strip) {
  if (strip.phase() == Phase::kGlide) return Glide(situation, strip);
  if (strip.phase() == Phase::kFinal) return FlyFinal(situation, strip);
  if (situation.motion().velocity.norm() < kDeadStick.stopped_mps) {
    strip.Note(PhaseEvent::kStops);
    strip.reason = "it has come down without power";
  }
  return {.way = Intent::Wheels{}};
}

Doing DescribeForcedLanding(const Situation& situation, const FlightStrip& strip) {
  const ForcedLanding& forced = strip.forced;
  if (strip.phase() == Phase::kGlide) {
    if (!forced.plan) return {"glide", "it has yet to find anywhere to come down"};
    if (forced.plan->circles)
      return {"glide", forced.off_field ? "it has height to lose over flat ground"
                                        : "it has height to lose near a runway"};
    return {"glide", forced.off_field ? "no runway is in reach, but flat ground is"
                                      : "a runway is in reach"};
  }
  if (strip.phase() != Phase::kFinal) return {"roll_out", "it is down, and has no power to taxi"};
  if (HeightToFlare(situation, strip, 0) < 2 * kDeadStick.flare_m)
    return {"flare", "it is about to touch down"};
  return {"final", "it is lined up, and cannot go round"};
}

}  // namespace sortie::pilot::wing
