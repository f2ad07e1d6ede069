#include "pilot/families/wing/guidance/airway.h"

#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kLookAheadS = 50;
constexpr float kRouteClearance = 1.8F;  // Of the doctrine's, so that avoidance has nothing to do.
constexpr float kSteepestDescent = Radians(25);
constexpr float kSpiralLoad = 1.25F;
constexpr float kCircleLoad = 1.45F;

float Clearance(const Situation& situation) {
  return situation.doctrine.airmanship().ground_clearance_m();
}

// Beyond what it can keep up, it spends only the speed that it has to spare.
float RouteLoad(const Situation& situation, float wanted) {
  const Envelope& envelope = situation.envelope;
  const float speed_mps = situation.path().speed_mps;
  const float kept = std::max(0.9F * envelope.SustainedLoad(speed_mps), 1.15F);
  return std::min(
      {wanted, std::max(0.85F * envelope.MaxLoad(speed_mps), 1.1F),
       std::lerp(kept, envelope.max_g, Ramp(speed_mps / envelope.stall_mps(), 1.4F, 2.4F))});
}

// A leader leaves its wingmen some power in hand.
Intent OnCourse(const Situation& situation, Intent::Course course, float load, float speed_mps) {
  const Envelope& envelope = situation.envelope;
  course.min_speed_mps = std::min(speed_mps, envelope.best_climb_mps);
  const float climb = situation.path().climb();
  const float upset = Ramp(std::max(std::min(course.climb, 0.0F) - climb, climb - Radians(20)),
                           Radians(15), Radians(45));
  course.gentle = upset == 0;
  if (situation.duty.speed_limit_mps < kFar) {
    const float steepest = SteepestClimb(course.min_speed_mps, situation.path().speed_mps, 1,
                                         envelope, situation.scene.gravity);
    course.climb = std::min(course.climb, std::max(0.7F * steepest, 0.0F));
    load = std::min(load, 2.0F);
  }
  // Out of a steep dive or climb, it pulls what that takes.
  return {.way = course,
          .max_load = std::lerp(load, std::max(load, 0.8F * envelope.max_g), upset),
          .speed_mps = speed_mps};
}

// The nearest track that passes beside what cannot be climbed over, on the side that it is flying
// to.
std::optional<Vec3> WayRound(const Situation& situation, const Vec3& track, float climb,
                             float look_m) {
  constexpr float kStep = Radians(8);
  constexpr int kSteps = 10;
  const auto open_m = [&](float aside, float length_m) {
    return situation.level().Raycast(
        situation.position(),
        Turned(track, aside) * std::cos(climb) + Vec3::UnitZ() * std::sin(climb), length_m);
  };
  const float straight_m = open_m(0, look_m);
  if (straight_m >= look_m) return std::nullopt;
  const float length_m = std::max(2 * straight_m, look_m / 2);
  const float off_track = TurnTo(track, situation.path().heading());
  std::optional<float> best;
  for (const float side : {1.0F, -1.0F}) {
    for (int step = 1; step <= kSteps; ++step) {
      const float aside = side * kStep * static_cast<float>(step + 1);
      if (open_m(aside - side * kStep, length_m) < length_m || open_m(aside, length_m) < length_m)
        continue;
      if (!best || std::abs(aside - off_track) < std::abs(*best - off_track)) best = aside;
      break;
    }
  }
  return best ? std::optional(Turned(track, *best)) : std::nullopt;
}

}  // namespace

Vec3 IntoWind(const Situation& situation, const Vec3& track) {
  const float drift = situation.air.wind.dot(RightOf(track)) / situation.path().speed_mps;
  return Turned(track, -std::asin(std::clamp(drift, -0.9F, 0.9F)));
}

float RoomBelow(const Situation& situation, float max_m) {
  const float clearance_m = Clearance(situation);
  return std::min(
             situation.level().Raycast(situation.position(), -Vec3::UnitZ(), max_m + clearance_m),
             static_cast<float>(situation.position().z() - situation.self.felt_floor_m)) -
         clearance_m;
}

float ClimbToClear(const Situation& situation, const Vec3& heading, float wanted, float length_m) {
  constexpr int kHalvings = 7;
  const float margin_m = kRouteClearance * Clearance(situation);
  const Position& here = situation.position();
  const float over_floor_m = static_cast<float>(here.z() - situation.self.felt_floor_m) - margin_m;
  wanted = std::max(wanted, std::atan2(-over_floor_m, 5 * situation.path().speed_mps));
  if (here.z() - margin_m + std::min(std::sin(wanted), 0.0F) * length_m >
      situation.scene.level.top_m())
    return wanted;
  // Rays from under the aircraft stand for the room that it wants.
  const float below_m = situation.level().Raycast(here, -Vec3::UnitZ(), margin_m + 5) - 5;
  const auto is_clear = [&](float climb) {
    const Vec3 direction = heading * std::cos(climb) + Vec3::UnitZ() * std::sin(climb);
    return situation.level().Raycast(Moved(here, Vec3::UnitZ() * -below_m), direction, length_m) >=
           length_m;
  };
  float low = std::max(
      wanted, below_m < margin_m ? (margin_m - below_m) / (5 * situation.path().speed_mps) : -kPi);
  if (is_clear(low)) return low;
  float high = Radians(80);
  for (int i = 0; i < kHalvings; ++i) {
    const float middle = (low + high) / 2;
    (is_clear(middle) ? high : low) = middle;
  }
  return high;
}

Intent FlyTo(const Situation& situation, const Position& goal, float radius_m, float speed_mps) {
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const Vec3 line = Between(situation.position(), goal);
  const float distance_m = Flat(line).norm();
  const Vec3 track = UnitOr(Flat(line), path.heading());
  Intent::Course course{.heading = IntoWind(situation, track)};
  const float off_course = TurnTo(path.heading(), course.heading);
  const float making_mps = std::max(path.speed_mps + situation.air.wind.dot(track), 1.0F);

  const float zoom_m =
      std::max(Square(path.speed_mps) - Square(envelope.best_climb_mps), 0.0F) / (2 * kG);
  const float slope = std::max(envelope.climb_mps, 0.0F) / envelope.best_climb_mps;
  // Under its goal, it makes no turn that would cost it height.
  const float most = std::lerp(envelope.max_g,
                               std::max(kSpiralLoad, 0.7F * envelope.SustainedLoad(path.speed_mps)),
                               Ramp(line.z() - zoom_m, 0, radius_m / 2));
  float load = RouteLoad(situation, std::min(situation.doctrine.airmanship().route_g(), most));
  const auto is_inside_turn = [&](float turn_load, float widened) {
    const float turn_m = widened * TurnRadius(path.speed_mps, turn_load);
    const Vec3 centre = path.level_right() * (Sign(off_course) * turn_m);
    return (Flat(line) - centre).norm() < turn_m - radius_m / 2;
  };
  const float hardest = RouteLoad(situation, std::min(0.8F * envelope.max_g, most));
  while (is_inside_turn(load, 1.15F) && load < hardest) load = std::min(1.08F * load, hardest);
  // It begins a turn only with room to spare, and gives one up only when there is none.
  const float begun = Ramp(path.bank() * Sign(off_course), Radians(5), Radians(30));
  if (is_inside_turn(load, std::lerp(1.3F, 0.97F, begun))) course.heading = path.heading();
  const float turn_m = TurnRadius(path.speed_mps, load);

  const float way_m = std::max(
      distance_m + turn_m * (std::abs(off_course) - std::abs(std::sin(off_course))), radius_m);
  const float direct =
      std::max(std::atan2(line.z() * making_mps / path.speed_mps, way_m), -kSteepestDescent);
  const float look_m = std::clamp(distance_m - radius_m - 3 * Clearance(situation), 1.0F,
                                  kLookAheadS * path.speed_mps);
  course.climb = ClimbToClear(situation, track, direct, look_m);

  // Short of what it cannot climb over, or under a goal that is too high, it gains height in
  // circles.

  const float near_m = std::min(look_m, 5 * TurnRadius(envelope.best_climb_mps, kSpiralLoad));
  const bool blocked =
      course.climb > direct &&
      std::tan(ClimbToClear(situation, track, direct, near_m)) * near_m > slope * near_m + zoom_m;
  const float spiral_m = TurnRadius(path.speed_mps, kSpiralLoad);
  const bool under =
      distance_m < 2 * spiral_m && line.z() > slope * (way_m + spiral_m) + zoom_m + radius_m;
  const std::optional<Vec3> round =
      course.climb > direct && std::tan(course.climb) > slope + zoom_m / look_m
          ? WayRound(situation, track, std::atan(slope), look_m)
          : std::nullopt;
  if (round) {
    course.heading = IntoWind(situation, *round);
    course.climb = std::max(ClimbToClear(situation, *round, direct, near_m),
                            course.climb < Radians(45) ? course.climb : -kPi);
  } else if (blocked || under) {
    course.turn = std::abs(path.bank()) > Radians(10) ? Sign(path.bank()) : Sign(off_course);
    course.climb = Radians(30);
    load = kSpiralLoad;
  } else if (std::abs(off_course) > Radians(20)) {
    course.climb = ClimbToClear(situation, path.heading(), course.climb, 2 * turn_m);
  }
  return OnCourse(situation, course, load, speed_mps);
}

Intent FlyAlong(const Situation& situation, const Vec3& velocity) {
  constexpr float kLookS = 6;
  constexpr float kSlowest = 1.5F;         // Of the stall speed.
  constexpr float kStandingShare = 0.02F;  // Of cruise speed.
  constexpr float kSteepestSlope = Radians(60);
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const float look_m = kLookS * path.speed_mps;
  const float slowest_mps = kSlowest * envelope.stall_mps();
  if (velocity.norm() < kStandingShare * envelope.cruise_mps) {
    return OnCourse(situation,
                    {.climb = ClimbToClear(situation, path.heading(), 0, look_m), .turn = -1},
                    RouteLoad(situation, kSpiralLoad), slowest_mps);
  }
  const Vec3 track = UnitOr(Flat(velocity), path.heading());
  const Vec3 through_air = velocity - situation.air.wind;
  const bool can_fly_it = std::min(velocity.norm(), through_air.norm()) > slowest_mps;
  const Vec3& way = can_fly_it ? through_air : velocity;
  const float climb =
      std::clamp(std::atan2(way.z(), Flat(way).norm()), -kSteepestSlope, kSteepestSlope);
  return OnCourse(situation,
                  {.heading = IntoWind(situation, track),
                   .climb = ClimbToClear(situation, path.heading(), climb, look_m)},
                  RouteLoad(situation, situation.doctrine.airmanship().route_g()),
                  std::max(through_air.norm(), slowest_mps));
}

float EasyRadius(float speed_mps) { return TurnRadius(speed_mps, kCircleLoad); }

Intent Circle(const Situation& situation, const Position& centre, float radius_m, float speed_mps) {
  const Path& path = situation.path();
  // It slows down to keep within a radius that it has been given.
  if (radius_m > 0)
    speed_mps =
        std::min(speed_mps, std::max(speed_mps * std::sqrt(radius_m / EasyRadius(speed_mps)),
                                     1.7F * situation.envelope.stall_mps()));
  radius_m = std::max(radius_m, EasyRadius(std::min(speed_mps, 1.2F * path.speed_mps)));
  const Vec3 out = Between(centre, situation.position());
  if (Flat(out).norm() > 3 * radius_m) return FlyTo(situation, centre, radius_m, speed_mps);
  const Vec3 outward = UnitOr(Flat(out), path.level_right());
  const float inwards = std::atan(3 * (Flat(out).norm() - radius_m) / radius_m);
  const Vec3 track = Turned(-RightOf(outward), -inwards);
  const float climb =
      std::clamp(-out.z() / (8 * path.speed_mps), -kSteepestDescent / 2, Radians(30));
  return OnCourse(
      situation,
      {.heading = IntoWind(situation, track),
       .climb = ClimbToClear(situation, Turned(path.heading(), -0.3F), climb, 1.5F * radius_m),
       .turn_rate = -path.speed_mps * std::cos(inwards) / radius_m},
      RouteLoad(situation, 1.4F * kCircleLoad), speed_mps);
}

bool ProgressMonitor::IsHopeless(const Situation& situation, const Position& goal, float radius_m) {
  // Long enough for several circles.
  const float patience_s = 60 + 8 * kPi / situation.vehicle().turn_rate;
  const Position& here = situation.position();
  const float distance_m = Distance(here, goal);
  if (made_at_s_ == kNever || distance_m < nearest_m_ - radius_m / 2 ||
      here.z() > highest_m_ + Clearance(situation) / 2) {
    nearest_m_ = made_at_s_ == kNever ? distance_m : std::min(nearest_m_, distance_m);
    highest_m_ = made_at_s_ == kNever ? here.z() : std::max(highest_m_, here.z());
    made_at_s_ = situation.now_s();
  }
  const v1::Performance& limits = situation.vehicle().sheet.performance();
  return situation.level().GroundHeight(goal) + Clearance(situation) > goal.z() + radius_m ||
         (limits.has_ceiling_m() && goal.z() - radius_m > limits.ceiling_m()) ||
         situation.Since(made_at_s_) > patience_s;
}

}  // namespace sortie::pilot::wing
