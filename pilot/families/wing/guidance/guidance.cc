#include "pilot/families/wing/guidance/guidance.h"

#include "pilot/families/wing/guidance/formation.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kSafeSpeed = 1.25F;  // Of the stall speed.
constexpr float kGentleRollRate = Radians(50);
constexpr float kGentleGain = 0.55F;  // 1/s
constexpr float kSettleS = 4;         // In which a speed is traded for height.

Vec3 Support(const Path& path, const Vec3& gravity) { return Across(-gravity, path.ahead) / kG; }

// Of a line that is itself turning at `spin`.
Vec3 LiftTowards(const Situation& situation, const Vec3& from, const Vec3& direction,
                 const Vec3& spin, float max_load) {
  const Path& path = situation.path();
  const float angle = AngleBetween(from, direction);
  // Dead astern, any way round is as short, so it takes the one that needs no roll.
  const Vec3 side =
      UnitOr(Across(direction, from) + path.top * (0.3F * Ramp(angle, 2.4F, kPi)), path.top);
  const Vec3 turning = side * (situation.envelope.HeadingGain(path.speed_mps) * angle) +
                       spin.cross(path.ahead) * Ramp(angle, kPi / 2, kPi / 4);
  return Limited(Across(turning, path.ahead) * (path.speed_mps / kG), 2 * max_load) +
         Support(path, situation.scene.gravity);
}

void Follow(const Situation& situation, const Intent::Course& course, Setpoint& setpoint) {
  setpoint.lift = LiftFor(course, situation.path(), setpoint.max_load, situation.envelope,
                          situation.scene.gravity);
  setpoint.holds_height = true;
  if (course.gentle) setpoint.max_roll_rate = kGentleRollRate;
}

void Aim(const Situation& situation, const Setpoint::Sight& sight, Setpoint& setpoint) {
  const Path& path = situation.path();
  const float alpha = situation.air.alpha;

  // The rudder's part of the aim is left out, so that the bank takes it over.
  const Vec3 nose = path.ahead * std::cos(alpha) + path.top * std::sin(alpha);
  setpoint.lift = LiftTowards(situation, nose, sight.direction, sight.spin,
                              situation.envelope.MaxLoad(path.speed_mps));
  if (nose.dot(sight.direction) > std::cos(Radians(15))) setpoint.sight = sight;
}

}  // namespace

float SteepestClimb(float min_speed_mps, float speed_mps, float load, const Envelope& envelope,
                    const Vec3& gravity) {
  if (min_speed_mps < 0) return kPi / 2;
  const float floor_mps = std::max(min_speed_mps, kSafeSpeed * envelope.stall_mps());
  const float spare_mps2 =
      kG * envelope.Excess(speed_mps, load) + (speed_mps - floor_mps) / kSettleS;
  return std::asin(std::clamp(spare_mps2 / std::max(gravity.norm(), 1e-3F), -0.5F, 1.0F));
}

Vec3 LiftFor(const Intent::Course& course, const Path& path, float max_load,
             const Envelope& envelope, const Vec3& gravity) {
  const float speed_mps = path.speed_mps;
  const float most = std::min(max_load, envelope.MaxLoad(speed_mps));
  const Vec3 heading = path.heading();
  const Vec3 level_right = RightOf(heading);
  const Vec3 level_top = level_right.cross(path.ahead);
  const float gain = std::min(envelope.HeadingGain(speed_mps), course.gentle ? kGentleGain : kFar);

  float off_course = course.turn * kPi;
  if (course.turn == 0) {
    off_course = TurnTo(heading, course.heading);
    // A reversal goes on the way that it has begun.
    if (std::abs(off_course) > Radians(150) && off_course * path.top.dot(level_right) < -0.5F)
      off_course = -off_course;
  }
  const float aside = (gain * off_course + course.turn_rate) * speed_mps *
                          std::max(path.ahead.dot(heading), 0.2F) / kG +
                      Support(path, gravity).dot(level_right);

  const float load = std::min(std::hypot(aside, 1.0F), most);
  const float climb = std::min(
      course.climb, SteepestClimb(course.min_speed_mps, speed_mps, load, envelope, gravity));
  const float rising = std::min(1.2F * gain, 0.4F / envelope.load_lag_s) * (climb - path.climb()) +
                       course.climb_rate;
  // Only in a hard turn that is not for a route does it let the lift go below the horizon.
  const float least = std::lerp(0.1F, course.gentle ? 0.5F : -0.6F * most, Ramp(load, 1.5F, 3));
  const float upward = std::min(
      std::max(Support(path, gravity).dot(level_top) + rising * speed_mps / kG, least), most);
  const float left = std::sqrt(std::max(Square(most) - Square(upward), 0.0F));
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
    Follow(situation, *course, setpoint);
  } else if (const auto* towards = std::get_if<Intent::Towards>(&intent.way)) {
    setpoint.lift = LiftTowards(situation, path.ahead, towards->direction, Vec3::Zero(), most);
  } else if (const auto* lift = std::get_if<Intent::Lift>(&intent.way)) {
    setpoint.lift =
        UnitOr(Across(lift->direction, path.ahead), path.top) * std::max(2 * most, 2.0F);
  } else if (sight) {
    Aim(situation, *sight, setpoint);
  } else if (const auto* station = std::get_if<Intent::Station>(&intent.way)) {
    if (const Ship* leader = situation.Known(station->leader)) {
      const StationKeeping keeping = KeepStationOn(situation, *leader, station->place);
      Follow(situation, keeping.course, setpoint);
      setpoint.speed_mps = std::min(setpoint.speed_mps, keeping.speed_mps);
      setpoint.speeding_mps2 = keeping.speeding_mps2;
    }
  }
  return setpoint;
}

}  // namespace sortie::pilot::wing
