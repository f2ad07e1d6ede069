// The games that are for rotorcraft alone.
#include "hosts/arena/dice.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr double kHoverHeightM = 60;
constexpr double kHoverSettleS = 40;
constexpr double kHoverS = 60;
constexpr double kOnPadWithinM = 2;
constexpr double kGentleSinkMps = 1;
constexpr double kLongestHopS = 400;
constexpr double kStandsS = 5;

}  // namespace

// It is taken over drifting with the wind, which is then to come from its left or its right.
Figures FlyHover(const Game& game, int run, hosts::RunControl& control) {
  arena::Dice dice(game.seed, run);
  const btVector3 place(0, 0, kHoverHeightM);
  const btVector3 downwind = game.wind.fuzzyZero() ? btVector3(0, 1, 0) : game.wind.normalized();
  Sky sky(game, run);
  const Flyer& flyer = sky.Launch(0, place, dice.Between(0, SIMD_2_PI));
  sky.pilots().GiveOrder(
      flyer.id, Hold{ToSdk(place), ToSdk(downwind.cross({0, 0, run % 2 == 0 ? 1.0 : -1.0}))});
  double& worst_m = sky.figures().worst_error_m;
  while (sky.time_s() < kHoverSettleS + kHoverS && flyer.flying() && !control.abandoned) {
    sky.Tick();
    if (sky.time_s() > kHoverSettleS || !flyer.flying())
      worst_m = std::max(worst_m, flyer.reading.position.distance(place));
  }
  return sky.Finish();
}

// From the ground, with a pilot that has never flown it, to a point, and down on another pad.
Figures FlyFromPad(const Game& given, int run, hosts::RunControl& control) {
  arena::Dice dice(given.seed, run);
  Game game = given;
  if (game.crosswind_mps)
    game.wind = Towards(dice.Between(0, SIMD_2_PI)) * dice.Between(0, *game.crosswind_mps);
  if (!game.survey.stance) throw std::runtime_error("it has no skids or wheels to stand on");
  const btVector3 pad = Towards(dice.Between(0, SIMD_2_PI)) * dice.Between(100, 600);
  const btVector3 point = Towards(dice.Between(0, SIMD_2_PI)) * 500 + btVector3(0, 0, 100);
  Sky sky(game, run);
  const Flyer& flyer = sky.Park({0, 0, 0}, dice.Between(0, SIMD_2_PI));
  if (const Status status =
          sky.pilots().PlaceAirfield("pad", {.parking = {{.position = ToSdk(pad)}}});
      !status.ok())
    throw std::runtime_error(status.message);
  sky.pilots().GiveOrder(flyer.id, GoTo{.position = ToSdk(point), .fly_through = true});
  sky.pilots().AppendOrder(flyer.id, Land{});
  Figures& figures = sky.figures();
  figures.worst_crosswind_mps = game.wind.length();
  for (double stood_s = 0;
       stood_s < kStandsS && sky.time_s() < kLongestHopS && flyer.flying() && !control.abandoned;) {
    sky.Tick();
    if (flyer.reading.position.z() > point.z() / 2) figures.took_off = 1;
    const bool is_down = figures.took_off == 1 && flyer.reading.on_wheels;
    stood_s = is_down ? stood_s + kTickS : 0;
    if (!is_down) continue;
    figures.landed = 1;
    figures.worst_sink_mps = std::max(figures.worst_sink_mps, flyer.sink_mps);
    figures.worst_off_centre_m = std::max(figures.worst_off_centre_m,
                                          (flyer.reading.position - pad).cross({0, 0, 1}).length());
    figures.parked = stood_s >= kStandsS && figures.worst_off_centre_m <= kOnPadWithinM &&
                             figures.worst_sink_mps < kGentleSinkMps
                         ? 1
                         : 0;
  }
  return sky.Finish();
}

}  // namespace sortie::jsbsim
