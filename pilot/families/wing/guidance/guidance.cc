#include "pilot/families/wing/guidance/guidance.h"

#include "pilot/families/wing/guidance/formation.h"
#include "pilot/families/wing/guidance/manners.h"

namespace sortie::pilot::wing {
namespace {

struct GuidanceTuning {
  // A climb eases so as to settle, in this time, at no less than this multiple of the stall speed.
  // Less of either runs nearer the stall; more wastes a zoom.
  float settle_s = 4;
  float safe_speed = 1.25F;
  // The sine of the steepest dive to regain speed. More spends height; less stays slow for longer.
  float recovery_dive = 0.5F;
  // A gentle course's limits on the heading's gain, whole and as a share, and the share of its rate
  // of roll that it counts on to end a turn. More flies a route like a fight, or swings past the
  // heading; less is late in its turns.
  float gentle_gain_per_s = 0.4F;
  float gentle_gain_share = 0.75F;
  float roll_out_share = 0.5F;
  // While it gathers speed, it climbs with this share of its spare power. More is slow to its
  // speed.
  float climbing_share = 0.4F;
  // The most that it pushes. More lifts passengers off their seats; less overshoots a height.
  float gentle_push_g = 0.4F;
  // That and its pull double when the climb is this far out. More is slow to end a zoom or a dive.
  float urgent_climb_error = Radians(12);
  // The gain on the climb is this multiple of the heading's, and at most this over the load's lag.
  // More porpoises; less loses height in turns.
  float climb_gain = 1.2F;
  float climb_gain_lags = 0.4F;
  // Beyond this error, a reversal goes on the way that it has begun if the error times the sine of
  // the bank passes this. A smaller angle goes the long way round; a larger one dithers.
  float reversal = Radians(150);
  float begun_reversal = 0.5F;
  // Near the vertical, it turns as if the path's cosine were this. Less leaves the heading
  // unsteered.
  float least_cosine = 0.2F;
  // The least upward lift: when straight, and between these loads rising to that of a gentle turn,
  // or falling to a share of the most. Lower rolls past the vertical to descend; higher descends
  // slowly.
  float least_upward_g = 0.1F;
  float gentle_upward_g = 0.5F;
  float downward_share = 0.6F;
  float hard_turn_from_g = 1.5F;
  float hard_turn_to_g = 3;

  // From this angle off the nose to dead astern, in radians, a turn leans this much towards the
  // present lift. Less rolls to and fro; more turns the longer way.
  float astern_bias = 0.3F;
  float astern_from = 2.4F;
  // The line's own turn is fed forward in full within the first angle, and not beyond the second.
  // Wider bends the shortest arc; narrower trails a crossing target.
  float no_lead_beyond = kPi / 2;
  float full_lead_within = kPi / 4;
  // It asks for up to this multiple of the load that there is, so that the turn and not the weight
  // sets the bank. Less pulls above the line; more sinks below it.
  float overdemand = 2;
  // Fine aim begins within this angle. Less leaves the last of the error to the bank.
  float fine_aim = Radians(15);
};
constexpr GuidanceTuning kGuidance;

Vec3 Support(const Path& path, const Vec3& gravity) { return Across(-gravity, path.ahead) / kG; }

// Pursuit of a line that is itself turning at `spin`: the path turns in proportion to the angle off
// the line, with that spin fed forward. A rate ω takes a lift of ω V / g, on top of the weight.
Vec3 LiftTowards(const Situation& situation, const Vec3& from, const Vec3& direction,
                 const Vec3& spin, float max_load) {
  const Path& path = situation.path();
  const float angle = AngleBetween(from, direction);
  // Dead astern, any way round is as short, so it takes the one that needs no roll.
  const Vec3 side =
      UnitOr(Across(direction, from) +
                 path.top * (kGuidance.astern_bias * Ramp(angle, kGuidance.astern_from, kPi)),
             path.top);
  const Vec3 turning =
      side * (situation.envelope.HeadingGain(path.speed_mps) * angle) +
      spin.cross(path.ahead) * Ramp(angle, kGuidance.no_lead_beyond, kGuidance.full_lead_within);
  return Limited(Across(turning, path.ahead) * (path.speed_mps / kG),
                 kGuidance.overdemand * max_load) +
         Support(path, situation.scene.gravity);
}

void Follow(const Situation& situation, Intent::Course course, float max_bank, Setpoint& setpoint) {
  course.max_bank = std::min(course.max_bank, max_bank);
  course.dives_for_speed = situation.in_combat && !course.gentle;
  if (course.gentle) {
    const Manners manners = Manners::Here(situation);
    course.max_bank = std::min(course.max_bank, manners.bank);
    setpoint.max_roll_rate = course.max_roll_rate = manners.roll_rate;
    course.max_pull_g = manners.pull_g;
    setpoint.smooth = !situation.in_combat;
  }
  setpoint.lift = LiftFor(course, situation.path(), setpoint.max_load, situation.envelope,
                          situation.scene.gravity);
  setpoint.holds_height = true;
  setpoint.climb = course.climb;
}

void Aim(const Situation& situation, const Setpoint::Sight& sight, Setpoint& setpoint) {
  const Path& path = situation.path();
  const float alpha = situation.air.alpha;

  // The rudder's part of the aim is left out, so that the bank takes it over.
  const Vec3 nose = path.ahead * std::cos(alpha) + path.top * std::sin(alpha) -
                    path.right() * situation.air.resting_sideslip;
  setpoint.lift = LiftTowards(situation, nose, sight.direction, sight.spin,
                              situation.envelope.MaxLoad(path.speed_mps));
  if (nose.dot(sight.direction) > std::cos(Radians(45))) setpoint.sight = sight;
}

}  // namespace

float SteepestClimb(float min_speed_mps, float speed_mps, float load, const Envelope& envelope,
                    const Vec3& gravity) {
  if (min_speed_mps < 0) return kPi / 2;
  const float floor_mps = std::max(min_speed_mps, kGuidance.safe_speed * envelope.stall_mps());
  const float spare_mps2 =
      kG * envelope.Excess(speed_mps, load) + (speed_mps - floor_mps) / kGuidance.settle_s;
  return std::asin(
      std::clamp(spare_mps2 / std::max(gravity.norm(), 1e-3F), -kGuidance.recovery_dive, 1.0F));
}

Vec3 LiftFor(const Intent::Course& course, const Path& path, float max_load,
             const Envelope& envelope, const Vec3& gravity) {
  const float speed_mps = path.speed_mps;
  const float most = std::min(max_load, envelope.MaxLoad(speed_mps));
  const Vec3 heading = path.heading();
  const Vec3 level_right = RightOf(heading);
  const Vec3 level_top = level_right.cross(path.ahead);
  const float gain = course.gentle
                         ? std::min(kGuidance.gentle_gain_share * envelope.HeadingGain(speed_mps),
                                    kGuidance.gentle_gain_per_s)
                         : envelope.HeadingGain(speed_mps);

  float off_course = course.turn * kPi;
  if (course.turn == 0) {
    off_course = TurnTo(heading, course.heading);
    // A reversal goes on the way that it has begun.
    if (std::abs(off_course) > kGuidance.reversal &&
        off_course * path.top.dot(level_right) < -kGuidance.begun_reversal)
      off_course = -off_course;
  }
  // It asks for no more bank than it can roll out of in the turn that is left.
  const float closing_g = std::min(gain * std::abs(off_course) * speed_mps / kG,
                                   std::sqrt(kGuidance.roll_out_share * 2 * course.max_roll_rate *
                                             std::abs(off_course) * speed_mps / kG));
  const float steepest = course.max_bank < kPi / 2 ? std::tan(course.max_bank) : kFar;
  const float aside =
      std::clamp((Sign(off_course) * closing_g + course.turn_rate * speed_mps / kG) *
                         std::max(path.ahead.dot(heading), kGuidance.least_cosine) +
                     Support(path, gravity).dot(level_right),
                 -steepest, steepest);

  const float load = std::min(std::hypot(aside, 1.0F), most);
  float steepest_climb = SteepestClimb(course.min_speed_mps, speed_mps, load, envelope, gravity);
  if (!course.dives_for_speed && course.min_speed_mps > 0) {
    // It shares its power between speed and height, and dives only to keep off the stall.
    steepest_climb =
        std::min(std::max(steepest_climb, kGuidance.climbing_share *
                                              std::max(envelope.Excess(speed_mps, load), 0.0F)),
                 SteepestClimb(0, speed_mps, load, envelope, gravity));
  }
  const float climb = std::min(course.climb, steepest_climb);
  const float rising =
      std::min(kGuidance.climb_gain * (course.gentle ? gain / kGuidance.gentle_gain_share : gain),
               kGuidance.climb_gain_lags / envelope.load_lag_s) *
          (climb - path.climb()) +
      course.climb_rate;
  // Only in a hard turn that is not for a route does it let the lift go below the horizon.
  const float least =
      std::lerp(kGuidance.least_upward_g,
                course.gentle || course.max_bank < kPi / 2 ? kGuidance.gentle_upward_g
                                                           : -kGuidance.downward_share * most,
                Ramp(load, kGuidance.hard_turn_from_g, kGuidance.hard_turn_to_g));
  const float urgency = 1 + std::abs(climb - path.climb()) / kGuidance.urgent_climb_error;
  const float push_g = std::min(course.max_pull_g, course.gentle ? kGuidance.gentle_push_g : kFar);
  const float change_g =
      std::clamp(rising * speed_mps / kG, -urgency * push_g, urgency * course.max_pull_g);
  const float upward =
      std::min(std::max(Support(path, gravity).dot(level_top) + change_g, least), most);
  const float left = std::min(std::sqrt(std::max(Square(most) - Square(upward), 0.0F)),
                              steepest * std::abs(upward));
  return level_top * upward + level_right * std::clamp(aside, -left, left);
}

Setpoint Guide(const Situation& situation, const Intent& intent,
               const std::optional<Setpoint::Sight>& sight) {
  const Path& path = situation.path();
  const float most = std::min(intent.max_load, situation.envelope.MaxLoad(path.speed_mps));
  Setpoint setpoint{.lift = Support(path, situation.scene.gravity),
                    .max_load = intent.max_load,
                    .speed_mps = intent.speed_mps,
                    .sideslip = intent.sideslip,
                    .snap = intent.snap,
                    .unstall = std::holds_alternative<Intent::Unstall>(intent.way)};
  if (const auto* course = std::get_if<Intent::Course>(&intent.way)) {
    Follow(situation, *course, intent.max_bank, setpoint);
  } else if (const auto* towards = std::get_if<Intent::Towards>(&intent.way)) {
    setpoint.lift = LiftTowards(situation, path.ahead, towards->direction, Vec3::Zero(), most);
  } else if (const auto* lift = std::get_if<Intent::Lift>(&intent.way)) {
    setpoint.lift = UnitOr(Across(lift->direction, path.ahead), path.top) *
                    std::max(kGuidance.overdemand * most, 2.0F);
  } else if (const auto* bank = std::get_if<Intent::Bank>(&intent.way)) {
    setpoint.lift =
        (path.level_top() * std::cos(bank->angle) + path.level_right() * std::sin(bank->angle)) *
        std::max(kGuidance.overdemand * most, 2.0F);
  } else if (sight) {
    Aim(situation, *sight, setpoint);
    if (intent.tilt != 0) {
      setpoint.lift = UnitOr(setpoint.lift, path.top) * (kGuidance.overdemand * most);
      setpoint.sight.reset();
    }
  } else if (const auto* station = std::get_if<Intent::Station>(&intent.way)) {
    if (const Ship* leader = situation.Known(station->leader)) {
      const StationKeeping keeping = KeepStationOn(situation, *leader, station->place);
      Follow(situation, keeping.course, intent.max_bank, setpoint);
      setpoint.speed_mps = std::min(setpoint.speed_mps, keeping.speed_mps);
      setpoint.speeding_mps2 = keeping.speeding_mps2;
    }
  }
  if (intent.tilt != 0) {
    setpoint.lift = Rotation(path.ahead * intent.tilt) * setpoint.lift;
    setpoint.holds_height = false;
  }
  return setpoint;
}

}  // namespace sortie::pilot::wing
