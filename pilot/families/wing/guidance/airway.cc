#include "pilot/families/wing/guidance/airway.h"

#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/families/wing/guidance/manners.h"
#include "pilot/families/wing/guidance/turn_plan.h"

namespace sortie::pilot::wing {
namespace {

struct AirwayTuning {
  // How far it looks along a route, and along a velocity. Less finds a hill too late to climb; more
  // climbs for ground that it may never reach.
  float look_ahead_s = 50;
  float velocity_look_s = 6;
  // The look stops this many clearances short of the goal. Less climbs for the ground behind it.
  float goal_clearances = 3;
  // A route's height, in the doctrine's clearances. Nearer to 1, avoidance keeps stepping in.
  float route_clearances = 1.8F;
  // It regains that height in this time. Less climbs abruptly; more stays low.
  float regain_height_s = 5;
  // The rays start at least this far over the ground. Less, and they graze it.
  float ray_lift_m = 5;
  // The climb that clears is bisected this often, up to this. Fewer halvings climb more than they
  // must.
  int halvings = 7;
  float steepest_search = Radians(80);
  // The steepest descent to a point, and slope along a velocity. Steeper runs into the speed
  // limits; shallower arrives high, or strays from the velocity.
  float steepest_descent = Radians(25);
  float steepest_slope = Radians(60);
  // A descent settles in this time at this share of the greatest speed. Quicker or faster runs into
  // the speed limits.
  float descent_settle_s = 12;
  float descent_speed = 0.92F;
  // The sine of the greatest crab angle. At 1, it may head square across its track.
  float most_drift = 0.9F;

  // A turn takes these shares of the sustained load and of the wing's, each with a floor, rising to
  // the g limit between these multiples of the stall speed. More load bleeds speed; less turns
  // wide.
  float sustained_share = 0.9F;
  float least_sustained_g = 1.15F;
  float wing_share = 0.85F;
  float easy_wing_share = 0.72F;  // Outside combat.
  float least_wing_g = 1.1F;
  float spare_speed_from = 1.4F;
  float spare_speed_to = 2.4F;
  // It may pull this multiple of a turn's load, to begin a climb in it. At 1, that widens the turn.
  float pull_reserve = 1.12F;
  // The share of the g limit for an upset, or for a point inside the turn. More leaves no margin.
  float hard_load = 0.8F;
  // It is upset as its path goes between these angles below the course, or above this climb. Less
  // pulls hard in ordinary flight; more recovers too gently.
  float usual_climb = Radians(20);
  float upset_from = Radians(15);
  float upset_to = Radians(45);
  // A leader keeps to this share of its climb, and to this load. More leaves its wingmen behind.
  float leader_climb = 0.7F;
  float leader_g = 2.0F;
  // Under its goal, it turns with this share of the sustained load. More leaves no power to climb.
  float climbing_turn = 0.7F;
  // For a tight turn, it slows to this share of its speed, and to this multiple of the stall speed
  // in that turn. Less takes long to regain; more flies a wider way round.
  float tight_turn_speed = 0.85F;
  float tight_turn_stall_speeds = 1.3F;
  // It climbs first: so as to close the height in this time, at up to this share of its best slope.
  // Quicker or steeper spends its speed; the reverse stays low for longer.
  float climb_first_s = 20;
  float climb_first_share = 0.6F;
  // Further off course than this, it also clears the ground ahead of its nose. More turns into a
  // slope.
  float turning = Radians(20);

  // It spirals up with this load, and at most this climb. More load climbs less; less needs more
  // room.
  float spiral_g = 1.25F;
  float spiral_climb = Radians(30);
  // It begins this many of the spiral's radii from what blocks it, or from under its goal. Fewer
  // leave no room to turn; more circle where it could have climbed on the way.
  float blocked_radii = 5;
  float under_radii = 2;
  // Beyond this bank, it spirals the way that it is turning. More lets the spiral change sides.
  float banked = Radians(10);
  // A way round is sought in this many steps of this angle to each side. Coarser misses gaps; fewer
  // give up and spiral.
  int detour_steps = 10;
  float detour_step = Radians(8);
  // It must be open for this multiple of the distance to the obstacle. Less leads into a bay.
  float detour_reach = 2;
  // On the way round, it keeps up the climb for the straight way if that is under this. More spends
  // its speed on a climb that it cannot make.
  float detour_climb = Radians(45);

  // The least speed along a velocity, as a multiple of the stall speed. Less leaves no lift to
  // turn.
  float slowest = 1.5F;
  // A velocity under this share of cruise is an order to stay. More ignores slow orders.
  float standing_share = 0.02F;
  // The load of an easy circle, and the multiple of it for getting on to one. More is tighter, and
  // needs more power; with no multiple to spare, it cannot correct outward drift.
  float circle_g = 1.45F;
  float circle_reserve = 1.4F;
  // It is also this much wider than its manners could turn. At 1, it cannot correct outward drift.
  float circle_room = 1.25F;
  // To keep a radius, it slows to this multiple of the stall speed. Less has no lift for the turn.
  float slowest_circle = 1.7F;
  // The circle is sized for at most this multiple of its present speed. More is too wide while it
  // gathers speed.
  float circle_speed_lead = 1.2F;
  // Beyond this many radii, it flies to the centre. Fewer arrives square to the circle; more goes
  // further without a route's care for the ground.
  float circle_join_radii = 3;
  // The slope of its track towards the circle, for each radius off it. More weaves; less closes
  // slowly.
  float circle_gain = 3;
  // It closes an error of height in this time, at most at this climb. Quicker spends speed.
  float circle_height_s = 8;
  float circle_climb = Radians(30);
  // It clears the ground this far into the turn, in radians, for this many radii. Less sees a slope
  // late; more climbs for ground outside the circle.
  float circle_look_aside = 0.3F;
  float circle_look_radii = 1.5F;
  // A goal is given up after this time and this turn with no progress. Less gives up on one that
  // needs another circle; more keeps the host waiting.
  float patience_s = 60;
  float patience_turn = 8 * kPi;
};
constexpr AirwayTuning kAirway;

float Clearance(const Situation& situation) {
  return situation.doctrine.airmanship().ground_clearance_m();
}

// Beyond what it can keep up, it spends only the speed that it has to spare.
float RouteLoad(const Situation& situation, float wanted) {
  const Envelope& envelope = situation.envelope;
  const float speed_mps = situation.path().speed_mps;
  const float kept = std::max(kAirway.sustained_share * envelope.SustainedLoad(speed_mps),
                              kAirway.least_sustained_g);
  return std::min({wanted,
                   std::max((situation.in_combat ? kAirway.wing_share : kAirway.easy_wing_share) *
                                envelope.MaxLoad(speed_mps),
                            kAirway.least_wing_g),
                   std::lerp(kept, envelope.max_g,
                             Ramp(speed_mps / envelope.stall_mps(), kAirway.spare_speed_from,
                                  kAirway.spare_speed_to))});
}

// A leader leaves its wingmen some power in hand.
Intent OnCourse(const Situation& situation, Intent::Course course, float load, float speed_mps) {
  const Envelope& envelope = situation.envelope;
  course.min_speed_mps = std::min(speed_mps, envelope.best_climb_mps);
  const float climb = situation.path().climb();
  const float upset =
      Ramp(std::max(std::min(course.climb, 0.0F) - climb, climb - kAirway.usual_climb),
           kAirway.upset_from, kAirway.upset_to);
  course.gentle = upset == 0;
  if (!course.gentle) course.max_bank = kPi;
  if (situation.duty.speed_limit_mps < kFar) {
    const float steepest = SteepestClimb(course.min_speed_mps, situation.path().speed_mps, 1,
                                         envelope, situation.scene.gravity);
    course.climb = std::min(course.climb, std::max(kAirway.leader_climb * steepest, 0.0F));
    load = std::min(load, kAirway.leader_g);
  }
  // Out of a steep dive or climb, it pulls what that takes.
  return {.way = course,
          .max_load = std::lerp(load, std::max(load, kAirway.hard_load * envelope.max_g), upset),
          .speed_mps = speed_mps};
}

// The nearest track that passes beside what cannot be climbed over, on the side that it is flying
// to.
std::optional<Vec3> WayRound(const Situation& situation, const Vec3& track, float climb,
                             float look_m) {
  const auto open_m = [&](float aside, float length_m) {
    return situation.level().Raycast(
        situation.position(),
        Turned(track, aside) * std::cos(climb) + Vec3::UnitZ() * std::sin(climb), length_m);
  };
  const float straight_m = open_m(0, look_m);
  if (straight_m >= look_m) return std::nullopt;
  const float length_m = std::max(kAirway.detour_reach * straight_m, look_m / 2);
  const float off_track = TurnTo(track, situation.path().heading());
  std::optional<float> best;
  for (const float side : {1.0F, -1.0F}) {
    for (int step = 1; step <= kAirway.detour_steps; ++step) {
      const float aside = side * kAirway.detour_step * static_cast<float>(step + 1);
      if (open_m(aside - side * kAirway.detour_step, length_m) < length_m ||
          open_m(aside, length_m) < length_m)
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
  return Turned(track, -std::asin(std::clamp(drift, -kAirway.most_drift, kAirway.most_drift)));
}

float RoomBelow(const Situation& situation, float max_m) {
  const float clearance_m = Clearance(situation);
  return std::min(
             situation.level().Raycast(situation.position(), -Vec3::UnitZ(), max_m + clearance_m),
             static_cast<float>(situation.position().z() - situation.self.floor_m())) -
         clearance_m;
}

float ClimbToClear(const Situation& situation, const Vec3& heading, float wanted, float length_m) {
  const float margin_m = kAirway.route_clearances * Clearance(situation);
  const Position& here = situation.position();
  const float over_floor_m = static_cast<float>(here.z() - situation.self.floor_m()) - margin_m;
  wanted = std::max(
      wanted, std::atan2(-over_floor_m, kAirway.regain_height_s * situation.path().speed_mps));
  if (here.z() - margin_m + std::min(std::sin(wanted), 0.0F) * length_m >
      situation.scene.level.top_m())
    return wanted;
  // Rays from under the aircraft stand for the room that it wants.
  const float below_m =
      situation.level().Raycast(here, -Vec3::UnitZ(), margin_m + kAirway.ray_lift_m) -
      kAirway.ray_lift_m;
  const auto is_clear = [&](float climb) {
    const Vec3 direction = heading * std::cos(climb) + Vec3::UnitZ() * std::sin(climb);
    return situation.level().Raycast(Moved(here, Vec3::UnitZ() * -below_m), direction, length_m) >=
           length_m;
  };
  float low = std::max(
      wanted, below_m < margin_m
                  ? (margin_m - below_m) / (kAirway.regain_height_s * situation.path().speed_mps)
                  : -kPi);
  if (is_clear(low)) return low;
  float high = kAirway.steepest_search;
  for (int i = 0; i < kAirway.halvings; ++i) {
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

  const float zoom_m =
      std::max(Square(path.speed_mps) - Square(envelope.best_climb_mps), 0.0F) / (2 * kG);
  const float slope = std::max(envelope.climb_mps, 0.0F) / envelope.best_climb_mps;
  // Under its goal, it makes no turn that would cost it height.
  const float most = std::lerp(
      envelope.max_g,
      std::max(kAirway.spiral_g, kAirway.climbing_turn * envelope.SustainedLoad(path.speed_mps)),
      Ramp(line.z() - zoom_m, 0, radius_m / 2));
  const Manners manners = Manners::Here(situation);
  const float hardest =
      RouteLoad(situation, std::min(kAirway.hard_load * envelope.max_g, manners.load()));
  const TurnPlan plan(
      situation, Flat(line), radius_m,
      {.usual_g = std::min({situation.doctrine.airmanship().route_g(), most, hardest}),
       .planned_g = std::min(most, hardest),
       .hardest_g = hardest,
       .roll_rate = manners.roll_rate});
  float load = plan.load;
  course.turn = plan.turn;
  // The line to the point swings as it passes, which is fed forward.
  if (plan.turn == 0)
    course.turn_rate =
        path.speed_mps * std::sin(off_course) / std::max(distance_m, 2 * radius_m + path.speed_mps);
  if (plan.flies_on) course = {.heading = path.heading()};
  const float turn_m = TurnRadius(path.speed_mps, load);
  if (!situation.in_combat) {
    speed_mps = std::min(
        speed_mps,
        std::max({plan.fastest_mps,
                  kAirway.tight_turn_speed * std::min(speed_mps, envelope.top_speed_mps),
                  kAirway.tight_turn_stall_speeds * envelope.stall_mps() * std::sqrt(load)}));
  }

  const float way_m = std::max(plan.length_m, radius_m);
  float direct = std::max(std::atan2(line.z(), way_m), -kAirway.steepest_descent);
  // It comes down no faster than its drag can keep it from its greatest speed, or from one that
  // would make its turn too wide.
  const float spare_mps = std::min(kAirway.descent_speed * envelope.max_speed_mps,
                                   std::max(plan.fastest_mps, speed_mps)) -
                          path.speed_mps;
  if (!situation.in_combat)
    direct = std::max(direct, -std::max(envelope.Drag(path.speed_mps, 1) +
                                            spare_mps / (kAirway.descent_settle_s * kG),
                                        0.0F));
  if (line.z() > 0 && !situation.in_combat)
    direct = std::max(direct, std::min(line.z() / (kAirway.climb_first_s * path.speed_mps),
                                       kAirway.climb_first_share * slope));
  const float look_m =
      std::clamp(distance_m - radius_m - kAirway.goal_clearances * Clearance(situation), 1.0F,
                 kAirway.look_ahead_s * path.speed_mps);
  course.climb = ClimbToClear(situation, track, direct, look_m);

  // Short of what it cannot climb over, or under a goal that is too high, it gains height in
  // circles.

  const float near_m = std::min(
      look_m, kAirway.blocked_radii * TurnRadius(envelope.best_climb_mps, kAirway.spiral_g));
  const bool blocked =
      course.climb > direct &&
      std::tan(ClimbToClear(situation, track, direct, near_m)) * near_m > slope * near_m + zoom_m;
  const float spiral_m = TurnRadius(path.speed_mps, kAirway.spiral_g);
  const bool under = distance_m < kAirway.under_radii * spiral_m &&
                     line.z() > slope * (way_m + spiral_m) + zoom_m + radius_m;
  const std::optional<Vec3> round =
      course.climb > direct && std::tan(course.climb) > slope + zoom_m / look_m
          ? WayRound(situation, track, std::atan(slope), look_m)
          : std::nullopt;
  if (round) {
    course.turn = course.turn_rate = 0;
    load = RouteLoad(situation, std::min(situation.doctrine.airmanship().route_g(), most));
    course.heading = IntoWind(situation, *round);
    course.climb = std::max(ClimbToClear(situation, *round, direct, near_m),
                            course.climb < kAirway.detour_climb ? course.climb : -kPi);
  } else if (blocked || under) {
    course.turn = std::abs(path.bank()) > kAirway.banked ? Sign(path.bank()) : Sign(off_course);
    course.climb = kAirway.spiral_climb;
    load = kAirway.spiral_g;
  } else if (std::abs(off_course) > kAirway.turning) {
    course.climb = ClimbToClear(situation, path.heading(), course.climb, 2 * turn_m);
  }
  if (!situation.in_combat) {
    // Its bank is held to the turn's, so that it can pull for a climb as well.
    course.max_bank = std::acos(1 / load);
    load = std::max(kAirway.pull_reserve * load, RouteLoad(situation, 1 + manners.pull_g));
  }
  Intent intent = OnCourse(situation, course, load, speed_mps);
  // The ground comes before its manners.
  if (round || blocked) std::get<Intent::Course>(intent.way).gentle = false;
  return intent;
}

Intent FlyAlong(const Situation& situation, const Vec3& velocity) {
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const float look_m = kAirway.velocity_look_s * path.speed_mps;
  const float slowest_mps = kAirway.slowest * envelope.stall_mps();
  if (velocity.norm() < kAirway.standing_share * envelope.cruise_mps) {
    return OnCourse(situation,
                    {.climb = ClimbToClear(situation, path.heading(), 0, look_m), .turn = -1},
                    RouteLoad(situation, kAirway.spiral_g), slowest_mps);
  }
  const Vec3 track = UnitOr(Flat(velocity), path.heading());
  const Vec3 through_air = velocity - situation.air.wind;
  const bool can_fly_it = std::min(velocity.norm(), through_air.norm()) > slowest_mps;
  const Vec3& way = can_fly_it ? through_air : velocity;
  const float climb = std::clamp(std::atan2(way.z(), Flat(way).norm()), -kAirway.steepest_slope,
                                 kAirway.steepest_slope);
  return OnCourse(situation,
                  {.heading = IntoWind(situation, track),
                   .climb = ClimbToClear(situation, path.heading(), climb, look_m)},
                  RouteLoad(situation, situation.doctrine.airmanship().route_g()),
                  std::max(through_air.norm(), slowest_mps));
}

float EasyRadius(float speed_mps) { return TurnRadius(speed_mps, kAirway.circle_g); }

float CircleRadius(float speed_mps, float bank) {
  return std::max(EasyRadius(speed_mps),
                  kAirway.circle_room * TurnRadius(speed_mps, 1 / std::cos(bank)));
}

Intent Circle(const Situation& situation, const Position& centre, float radius_m, float speed_mps) {
  const Path& path = situation.path();
  // It slows down to keep within a radius that it has been given.
  if (radius_m > 0)
    speed_mps =
        std::min(speed_mps, std::max(speed_mps * std::sqrt(radius_m / EasyRadius(speed_mps)),
                                     kAirway.slowest_circle * situation.envelope.stall_mps()));
  radius_m = std::max(radius_m,
                      CircleRadius(std::min(speed_mps, kAirway.circle_speed_lead * path.speed_mps),
                                   Manners::Here(situation).bank));
  const Vec3 out = Between(centre, situation.position());
  if (Flat(out).norm() > kAirway.circle_join_radii * radius_m)
    return FlyTo(situation, centre, radius_m, speed_mps);
  const Vec3 outward = UnitOr(Flat(out), path.level_right());
  const float inwards = std::atan(kAirway.circle_gain * (Flat(out).norm() - radius_m) / radius_m);
  const Vec3 track = Turned(-RightOf(outward), -inwards);
  const float climb = std::clamp(-out.z() / (kAirway.circle_height_s * path.speed_mps),
                                 -kAirway.steepest_descent / 2, kAirway.circle_climb);
  return OnCourse(
      situation,
      {.heading = IntoWind(situation, track),
       .climb = ClimbToClear(situation, Turned(path.heading(), -kAirway.circle_look_aside), climb,
                             kAirway.circle_look_radii * radius_m),
       .turn_rate = -path.speed_mps * std::cos(inwards) / radius_m},
      RouteLoad(situation, kAirway.circle_reserve * kAirway.circle_g), speed_mps);
}

bool ProgressMonitor::IsHopeless(const Situation& situation, const Position& goal, float radius_m) {
  // Long enough for several circles.
  const float patience_s =
      kAirway.patience_s + kAirway.patience_turn / situation.vehicle().turn_rate;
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
