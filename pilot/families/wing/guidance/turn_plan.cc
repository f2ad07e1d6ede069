#include "pilot/families/wing/guidance/turn_plan.h"

namespace sortie::pilot::wing {
namespace {

struct TurnPlanTuning {
  // The load is raised until the point is outside a turn this much wider. Less room misses the
  // point; more pulls harder than it must.
  float easy_room = 1.15F;
  // It begins a turn only if one this much wider would come within this share of the radius. It
  // gives one up only if that would miss by the second share. Too close together, it dithers; too
  // far apart, it flies a long way out.
  float begin_room = 1.1F;
  float begin_share = 0.2F;
  float go_on_share = 0.95F;
  // A turn has begun beyond this bank, or this share of the rate of roll. More lets it dither.
  float begun_bank = Radians(8);
  float begun_roll = 0.2F;
  // Within this of dead astern, a point is reached by the turn that has begun. Wider goes the long
  // way round.
  float astern = Radians(30);
  // It slows down only for more of a turn than this. Less closes the throttle at every point.
  float nearly_round = Radians(40);
  // It flies straight on if that makes room within this time. Less swings away for a little gain.
  float flying_on_s = 12;
  // What a roll takes besides its angle over its rate. Less begins turns that fall short.
  float roll_lag_s = 0.7F;
  // The wind's drift and the time to the point are worked out from each other this many times.
  int rounds = 3;
};
constexpr TurnPlanTuning kTurnPlan;

// A turn and then a straight line, through the air.
struct Way {
  float side;  // 1 is to the right.
  float turn_m;
  float ahead_m;  // Of the point, from where the turn takes hold.
  float aside_m;
  float angle;
  float length_m;

  bool Misses(float widened, float within_m, float later_m = 0) const {
    return std::hypot(ahead_m - later_m, aside_m - widened * turn_m) < widened * turn_m - within_m;
  }
};

Way WayTo(const Situation& situation, const Vec3& line, float load, float roll_rate) {
  const Path& path = situation.path();
  const float bank = path.bank();
  const float steep = std::acos(1 / std::max(load, 1.01F));
  Way way{.turn_m = TurnRadius(path.speed_mps, load), .length_m = line.norm()};
  for (int round = 0; round < kTurnPlan.rounds; ++round) {
    const Vec3 point = line - Flat(situation.air.wind) * (way.length_m / path.speed_mps);
    const float off = TurnTo(path.heading(), UnitOr(point, path.heading()));
    way.side =
        Sign(std::abs(off) > kPi - kTurnPlan.astern && std::abs(bank) > kTurnPlan.begun_bank ? bank
                                                                                             : off);
    const float to_roll = std::max(steep - way.side * bank, 0.0F);
    const float rolling_m =
        path.speed_mps * to_roll / steep * (to_roll / (2 * roll_rate) + kTurnPlan.roll_lag_s);
    way.ahead_m = point.dot(path.heading()) - rolling_m;
    way.aside_m = way.side * point.dot(path.level_right());
    const float from_centre_m = std::hypot(way.ahead_m, way.turn_m - way.aside_m);
    way.angle = std::atan2(way.ahead_m, way.turn_m - way.aside_m) -
                std::acos(way.turn_m / std::max(from_centre_m, way.turn_m));
    if (way.angle < 0) way.angle = point.dot(path.heading()) < 0 ? way.angle + 2 * kPi : 0;
    way.length_m =
        std::max(rolling_m + way.turn_m * way.angle +
                     std::sqrt(std::max(Square(from_centre_m) - Square(way.turn_m), 0.0F)),
                 point.norm());
    if (way.angle == 0) way.length_m = point.norm();
  }
  return way;
}

}  // namespace

TurnPlan::TurnPlan(const Situation& situation, const Vec3& line, float radius_m,
                   const Limits& limits)
    : load(limits.usual_g) {
  const Path& path = situation.path();
  const float roll_rate = std::min(limits.roll_rate, situation.envelope.RollRate(path.speed_mps));
  Way way = WayTo(situation, line, load, roll_rate);
  const float go_on_m = kTurnPlan.go_on_share * radius_m;
  const bool has_begun = way.side * path.bank() > kTurnPlan.begun_bank ||
                         way.side * situation.air.rates.x() > kTurnPlan.begun_roll * roll_rate ||
                         (way.aside_m < go_on_m && line.dot(path.heading()) > 0);
  const float most = has_begun ? limits.hardest_g : limits.planned_g;
  const float begin_m = kTurnPlan.begin_share * radius_m;
  // Of the circle that touches its heading and passes by the point, with room to spare.
  const float easy_m =
      way.aside_m <= begin_m
          ? kFar
          : std::max(Square(way.ahead_m) + Square(way.aside_m) - Square(begin_m), 1.0F) /
                (2 * (way.aside_m - begin_m) * kTurnPlan.easy_room);
  load = std::max(load, std::min(std::hypot(Square(path.speed_mps) / (kG * easy_m), 1.0F), most));
  if (load != limits.usual_g) way = WayTo(situation, line, load, roll_rate);
  length_m = way.length_m;
  if (way.angle > kTurnPlan.nearly_round)
    fastest_mps = path.speed_mps * std::sqrt(easy_m / TurnRadius(path.speed_mps, most));

  if (!(has_begun ? way.Misses(1, go_on_m) : way.Misses(kTurnPlan.begin_room, begin_m))) {
    if (way.angle > kPi / 2) turn = way.side;
    return;
  }
  length_m = std::max(length_m, 2 * kPi * way.turn_m);
  flies_on = way.side * path.bank() > -kTurnPlan.begun_bank &&
             !way.Misses(kTurnPlan.begin_room, begin_m, kTurnPlan.flying_on_s * path.speed_mps);
  if (!flies_on) turn = -way.side;
}

}  // namespace sortie::pilot::wing
