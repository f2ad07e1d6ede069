// One against one with guns, until one is lost or the time is up.
#include <algorithm>

#include "hosts/arena/dice.h"
#include "hosts/common/to_the_death.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

arena::Airplane AirplaneOf(const Game& game) {
  constexpr double kMaxAlphaDeg = 14.5;
  constexpr double kTopCornerSpeeds = 1.7;  // As for a data sheet that gives no top speed.
  btVector3 power = game.survey.power;
  power.setMax({0.5, 0.5, 0.5});
  return {
      .stall_mps = game.stall_mps,
      .top_mps = game.top_mps.value_or(kTopCornerSpeeds * game.stall_mps * std::sqrt(game.max_g)),
      .max_g = game.max_g,
      .max_alpha_rad = kMaxAlphaDeg * kDegreeRad,
      .power = power,
      .felt_at_mps = game.speed_mps * std::sqrt(DensityRatio(game.altitude_m)),
      .round_mps = Guns::kMuzzleSpeedMps,
      .rounds_inherit = true,
      .range_m = Guns::kRangeM};
}

arena::Sighting Sight(const Reading& now, const btVector3& wind) {
  return {btTransform(now.world_from_body, now.position),
          now.velocity - wind,
          now.angular_velocity,
          now.airspeed_mps * std::sqrt(DensityRatio(now.position.z())),
          now.alpha_rad,
          now.beta_rad,
          now.load_g};
}

}  // namespace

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
  std::array positions = {centre - half, centre + half};
  std::array headings_rad = {dice.Between(0, 360) * kDegreeRad, dice.Between(0, 360) * kDegreeRad};

  if (game.starts_on_tail) {
    const double heading_rad = headings_rad[1 - run % 2] = headings_rad[run % 2];
    positions[1 - run % 2] =
        positions[run % 2] + arena::TailPlace(dice).rotate({0, 0, 1}, -heading_rad);
  }
  std::optional<arena::Rival> rival;
  if (game.rival)
    rival.emplace(*game.rival, AirplaneOf(game), arena::Dice(game.seed, 8'000'000 + run));

  Sky sky(game, run);
  sky.CountManeuvers();
  std::array<Flyer*, 2> sides{};
  for (size_t side = 0; side < sides.size(); ++side) {
    const size_t start = (side + run) % 2;
    sides[side] = &sky.Launch(side, positions[start], headings_rad[start],
                              side == 1 && rival ? FlownBy::kHost : FlownBy::kSortie);
    if (sides[side]->flown_by == FlownBy::kSortie)
      sky.pilots().GiveOrder(sides[side]->id, hosts::ToTheDeath());
  }
  while (sky.time_s() < game.seconds && sides[0]->flying() && sides[1]->flying() &&
         !control.abandoned) {
    if (rival) {
      sides[1]->controls = OnOneLever(rival->Fly(Sight(sides[1]->reading, game.wind),
                                                 Sight(sides[0]->reading, game.wind), kTickS),
                                      game.survey);
    }
    sky.Tick();
    control.done_share = sky.time_s() / game.seconds;
  }
  for (size_t side = 0; side < sides.size(); ++side) {
    if (sides[side]->flying() && sides[1 - side]->fate == Flyer::Fate::kShotDown) {
      sky.figures().decided = 1;
      sky.figures().wins[side] = 1;
    }
  }
  if (rival && sides[1]->fate == Flyer::Fate::kCrashed) {
    --sky.figures().crashes;
    ++sky.figures().rival_crashes;
  }
  return sky.Finish();
}

}  // namespace sortie::jsbsim
