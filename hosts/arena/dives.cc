#include <algorithm>
#include <cmath>

#include "hosts/arena/game_run.h"

namespace sortie::arena {
namespace {

constexpr ShipId kDiver = 1;
constexpr ShipId kLure = 2;
constexpr double kPulledOutAtM = 35;
constexpr double kLureAheadM = 300;
constexpr double kLureEndsM = 15;
constexpr double kHardPull = 0.8;  // Of the g limit.
constexpr double kFlownS = 15;

struct Dive {
  double speed_mps;
  double dive_deg;
  double bank_deg;
  double spare_s;  // Before a pull at the g limit must begin.
};

void Place(Craft& craft, const btVector3& position, const Dive& dive, const btVector3& wind) {
  craft.pose = btTransform(btQuaternion({0, 1, 0}, btRadians(dive.dive_deg)) *
                               btQuaternion({1, 0, 0}, btRadians(dive.bank_deg)),
                           position);
  craft.Trim(dive.speed_mps, wind);
}

}  // namespace

Result Dives(const Game& game, int run, hosts::RunControl& control) {
  Dice dice(game.match.seed, 6'000'000 + run);
  const AirframeSpec& frame = *game.ship.airframe;
  const double corner_mps = frame.StallSpeedMps() * std::sqrt(frame.max_g);
  const double speed_mps = dice.Between(1.25 * corner_mps, 0.9 * frame.max_speed_mps);
  const bool is_urgent = run % 2 == 0;
  const Dive dive = is_urgent ? Dive{speed_mps, dice.Between(70, 85), 0, 1.1}
                              : Dive{speed_mps, dice.Between(15, 85), dice.Between(-180, 180), 3};
  const btVector3 way(btCos(btRadians(dive.dive_deg)), 0, -btSin(btRadians(dive.dive_deg)));
  const double turn_m = speed_mps * speed_mps / (kGravityMps2 * (frame.max_g - 1));
  const btVector3 from(0, 0,
                       kPulledOutAtM + turn_m * (1 - way.x()) - dive.spare_s * speed_mps * way.z());

  GameRun flight(game, run, control);
  Match& match = flight.match();
  flight.Spawn(kDiver, 1, 0, "Blue 1", from, 0);
  Place(match.crafts().at(kDiver), from, dive, game.match.wind);
  flight.Spawn(kLure, 2, 1, "Red 1", from + way * kLureAheadM, 0);
  Place(match.crafts().at(kLure), from + way * kLureAheadM, {speed_mps, dive.dive_deg, 0, 0},
        game.match.wind);
  match.pilots().HandOver(kLure, FlownBy::kHost);
  match.pilots().GiveOrder(kDiver, Attack{kLure});

  std::optional<double> pulled_at_s;
  while (match.time_s() < kFlownS && flight.Step() && match.crafts().contains(kDiver)) {
    if (!pulled_at_s && match.crafts().at(kDiver).air.load_g > kHardPull * frame.max_g)
      pulled_at_s = match.time_s();
    // The figures are to be the diver's alone.
    const auto lure = match.crafts().find(kLure);
    if (lure != match.crafts().end() &&
        lure->second.position().z() < kLureEndsM + 2 * frame.max_speed_mps / game.hz)
      match.Remove(kLure, /*destroyed=*/true);
  }
  Result result = flight.Finish();
  result.figures.aircraft = 1;  // Without the lure.
  if (is_urgent) result.figures.slowest_pull_s = pulled_at_s.value_or(kFlownS);
  return result;
}

}  // namespace sortie::arena
