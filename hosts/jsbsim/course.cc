// One aircraft flies through eight waypoints.
#include <algorithm>

#include "hosts/arena/dice.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr double kRadiusS = 1.5;  // Of flight at the starting speed, as are the legs.
constexpr double kShortestLegS = 30;
constexpr double kLongestLegS = 45;
constexpr double kAllowedLegS = 180;
constexpr double kLowestShare = 0.5;  // Of the starting height.

struct Leg {
  double turn_deg;  // From the last leg, to either side.
  double slope_deg;
};

// A light aircraft can climb at 3°. The dives give back what the climbs gained.
constexpr std::array<Leg, 8> kLegs = {
    {{20, 0}, {70, 3}, {170, 0}, {45, -7}, {100, 3}, {165, 2}, {30, 3}, {150, -8}}};

std::vector<btVector3> Waypoints(const Game& game, arena::Dice& dice, double heading_rad) {
  std::vector<btVector3> points;
  btVector3 point(0, 0, game.altitude_m);
  for (const Leg& leg : kLegs) {
    const double turn_rad = (leg.turn_deg + dice.Between(-10, 10)) * kDegreeRad;
    heading_rad += dice.Chance(0.5) ? turn_rad : -turn_rad;
    const double length_m = game.speed_mps * dice.Between(kShortestLegS, kLongestLegS);
    point += Towards(heading_rad) * length_m;
    point.setZ(std::max(point.z() + length_m * std::tan(leg.slope_deg * kDegreeRad),
                        kLowestShare * game.altitude_m));
    points.push_back(point);
  }
  return points;
}

}  // namespace

Figures FlyCourse(const Game& game, int run, hosts::RunControl& control) {
  arena::Dice dice(game.seed, run);
  const double heading_rad = dice.Between(0, 360) * kDegreeRad;
  const std::vector<btVector3> points = Waypoints(game, dice, heading_rad);
  const double radius_m = kRadiusS * game.speed_mps;

  Sky sky(game, run);
  const Flyer& flyer = sky.Launch(0, {0, 0, game.altitude_m}, heading_rad);
  const auto order_from = [&](size_t first) {
    for (size_t i = first; i < points.size(); ++i) {
      const GoTo leg{ToSdk(points[i]), static_cast<float>(radius_m), /*fly_through=*/true};
      i == first ? sky.pilots().GiveOrder(flyer.id, leg) : sky.pilots().AppendOrder(flyer.id, leg);
    }
  };
  order_from(0);
  sky.figures().waypoints = static_cast<int>(points.size());
  double leg_start_s = 0;
  for (size_t next = 0; next < points.size() && flyer.flying() && !control.abandoned;) {
    const btVector3 before = flyer.reading.position;
    sky.Tick();
    const bool arrived =
        NearestApproach(before - points[next], flyer.reading.position - points[next]) <= radius_m;
    if (!arrived && sky.time_s() - leg_start_s < kAllowedLegS) continue;
    ++next;
    leg_start_s = sky.time_s();
    control.done_share = static_cast<double>(next) / static_cast<double>(points.size());
    if (arrived) {
      ++sky.figures().reached;
    } else if (flyer.flying()) {
      order_from(next);
    }
  }
  return sky.Finish();
}

}  // namespace sortie::jsbsim
