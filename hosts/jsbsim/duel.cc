// One against one with guns, until one is lost or the time is up.
#include <algorithm>

#include "hosts/arena/dice.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {

Figures FlyDuel(const Game& game, int run, hosts::RunControl& control) {
  constexpr double kMostRiseM = 400;
  // Two runs in turn have the same starts, with the sides swapped.
  arena::Dice dice(game.seed, run / 2);
  const double bearing_rad = dice.Between(0, 360) * kDegreeRad;
  const double apart_m = dice.Between(2000, 3000);
  const double rise_m = dice.Between(-1, 1) * std::min(kMostRiseM, game.altitude_m / 2);
  const btVector3 centre(0, 0, game.altitude_m);
  const btVector3 half = (Towards(bearing_rad) * std::sqrt(apart_m * apart_m - rise_m * rise_m) +
                          btVector3(0, 0, rise_m)) /
                         2;
  const std::array positions = {centre - half, centre + half};
  const std::array headings_rad = {dice.Between(0, 360) * kDegreeRad,
                                   dice.Between(0, 360) * kDegreeRad};

  Sky sky(game, run);
  sky.CountManeuvers();
  std::array<const Flyer*, 2> sides{};
  for (size_t side = 0; side < sides.size(); ++side) {
    const size_t start = (side + run) % 2;
    sides[side] = &sky.Launch(side, positions[start], headings_rad[start]);
    sky.pilots().GiveOrder(sides[side]->id, Engage{});
  }
  while (sky.time_s() < game.seconds && sides[0]->flying() && sides[1]->flying() &&
         !control.abandoned) {
    sky.Tick();
    control.done_share = sky.time_s() / game.seconds;
  }
  for (size_t side = 0; side < sides.size(); ++side) {
    if (sides[side]->flying() && sides[1 - side]->fate == Flyer::Fate::kShotDown) {
      sky.figures().decided = 1;
      sky.figures().wins[side] = 1;
    }
  }
  return sky.Finish();
}

}  // namespace sortie::jsbsim
