// The game `gates`.
#include "hosts/arena/game_run.h"
#include "hosts/arena/point_mass.h"

namespace sortie::arena {
namespace {

constexpr ShipId kRacer = 1;
constexpr int kGates = 12;
constexpr double kGateRadiusM = 8;
constexpr double kTimedRadiusM = 2;
constexpr double kSharpestTurnDeg = 100;
constexpr double kTimedSpeedShare = 0.6;  // Of cruise speed.
constexpr double kTimedStartS = 2;

// The start, and then the gates.
std::vector<btVector3> DrawCourse(bool is_flat, Dice& dice) {
  std::vector<btVector3> points = {{0, 0, 0}};
  double heading_deg = 0;
  for (int i = 0; i < kGates; ++i) {
    const btVector3 way = Pointing(heading_deg, is_flat ? 0 : dice.Between(-25, 25));
    points.push_back(points.back() + way * dice.Between(120, 300));
    heading_deg += dice.Between(-kSharpestTurnDeg, kSharpestTurnDeg);
  }
  return points;
}

std::vector<double> Timetable(std::span<const btVector3> points, double speed_mps) {
  std::vector<double> times_s = {kTimedStartS};
  for (size_t i = 1; i < points.size(); ++i)
    times_s.push_back(times_s.back() + points[i].distance(points[i - 1]) / speed_mps);
  return times_s;
}

void OrderCourse(std::span<const btVector3> points, std::span<const double> times_s, Match& match) {
  FollowPath whole{.radius_m = static_cast<float>(kGateRadiusM)};
  for (size_t i = 1; i < points.size(); ++i) {
    whole.points.push_back(match.engine().Point(points[i]));
    if (times_s.empty()) continue;
    match.pilots().AppendOrder(kRacer, FollowPath{.points = {whole.points.back()},
                                                  .radius_m = static_cast<float>(kTimedRadiusM),
                                                  .arrive_at_s = times_s[i]});
  }
  if (times_s.empty()) match.pilots().GiveOrder(kRacer, whole);
}

}  // namespace

Result Gates(const Game& game, int run, hosts::RunControl& control) {
  Dice dice(game.match.seed, 11'000'000 + run);
  GameRun flight(game, run, control);
  Match& match = flight.match();
  flight.Spawn(kRacer, 1, 0, "Racer", {0, 0, 0}, 0);
  const Craft& racer = match.crafts().at(kRacer);
  const std::vector<btVector3> points = DrawCourse(racer.spec.planar, dice);
  const std::vector<double> times_s =
      game.is_timed ? Timetable(points, kTimedSpeedShare * racer.spec.cruise_mps)
                    : std::vector<double>();
  OrderCourse(points, times_s, match);

  // A gate is judged where the ship first comes nearest to it, within a third of the leg.
  size_t next = 1;
  int missed = 0;
  double worst_m = 0;
  double worst_s = 0;
  for (btVector3 before = racer.position(); next < points.size() && flight.Step();
       before = racer.position()) {
    const btVector3 move = racer.position() - before;
    const double share = (points[next] - before).dot(move) / (move.length2() + 1e-12);
    const double miss_m = (before + move * std::max(share, 0.0)).distance(points[next]);
    if (share >= 1 || miss_m > points[next].distance(points[next - 1]) / 3) continue;
    missed += miss_m > (game.is_timed ? kTimedRadiusM : kGateRadiusM) ? 1 : 0;
    worst_m = std::max(worst_m, miss_m);
    if (game.is_timed)
      worst_s = std::max(
          worst_s, std::abs(match.time_s() - (1 - std::max(share, 0.0)) / game.hz - times_s[next]));
    ++next;
  }
  const double time_s = match.time_s();
  const PointMass mass{racer.spec.ahead_mps2, racer.spec.boost_mps};
  Result result = flight.Finish();
  Figures& figures = result.figures;
  figures.sums = {{"gates", kGates},
                  {"missed", missed + static_cast<int>(points.size() - next)},
                  {"time_s", time_s}};
  figures.worsts = {{"worst_miss_m", worst_m}};
  if (game.is_timed) {
    figures.worsts["worst_timing_s"] = worst_s;
  } else {
    figures.sums["point_mass_s"] = BestTime(mass, points, kGateRadiusM, dice);
    figures.worsts["worst_time_ratio"] = time_s / figures.sums["point_mass_s"];
  }
  return result;
}

}  // namespace sortie::arena
