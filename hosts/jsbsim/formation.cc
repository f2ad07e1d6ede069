// Three wingmen keep station on a leader that the bridge flies.
#include <algorithm>

#include "hosts/arena/dice.h"
#include "hosts/jsbsim/autopilot.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr int kWingmen = 3;
constexpr SquadId kSquad = 1;
constexpr double kSettlingS = 10;
constexpr double kLeadersThrottle = 0.75;  // The rest is the wingmen's margin.

struct Stretch {
  double until_s;
  double bank_deg;  // 60° is a level turn at 2 g.
  double climb_deg;
};

constexpr std::array<Stretch, 10> kRoutine = {{{20, 0, 0},
                                               {45, 60, 0},
                                               {55, 0, 0},
                                               {75, 0, 5},
                                               {82, 0, 0},
                                               {100, 0, -7},
                                               {108, 0, 0},
                                               {135, -60, 0},
                                               {165, 30, 3},
                                               {180, 0, -4}}};

double Spacing(const Game& game) {
  constexpr double kUsualM = 40;
  constexpr double kLeastSpans = 2.5;
  return game.spacing_m.value_or(std::max(kUsualM, kLeastSpans * game.survey.span_m));
}

// Ahead, left and up, for the wingmen from 1.
btVector3 Station(const Game& game, int place) {
  const int rank = (place + 1) / 2;
  const int side = place % 2 == 1 ? -1 : 1;
  const double diagonal_m = Spacing(game) * std::sqrt(0.5);
  switch (game.formation) {
    case Formation::kLineAbreast:
      return btVector3(0, side * rank, 0) * Spacing(game);
    case Formation::kTrail:
      return btVector3(-place, 0, 0) * Spacing(game);
    case Formation::kEchelon:
      return btVector3(-place, -place, 0) * diagonal_m;
    case Formation::kFingerFour:
      return btVector3(-rank, place == 1 ? 1 : -rank, 0) * diagonal_m;
    case Formation::kWedge:
      break;
  }
  return btVector3(-rank, side * rank, 0) * diagonal_m;
}

btVector3 StationInWorld(const Game& game, int place, const Reading& leader) {
  const double track_rad = std::atan2(leader.velocity.y(), leader.velocity.x());
  return leader.position + Station(game, place).rotate({0, 0, 1}, track_rad);
}

}  // namespace

Figures FlyFormation(const Game& game, int run, hosts::RunControl& control) {
  arena::Dice dice(game.seed, run);
  const double heading_rad = dice.Between(0, 360) * kDegreeRad;
  const double hand = dice.Chance(0.5) ? 1 : -1;

  Sky sky(game, run);
  Flyer& leader = sky.Launch(0, {0, 0, game.altitude_m}, heading_rad, FlownBy::kHost);
  Squad squad{.id = kSquad,
              .member_ids = {leader.id},
              .formation = game.formation,
              .spacing_m = static_cast<float>(Spacing(game))};
  std::array<const Flyer*, kWingmen> wingmen{};
  for (int i = 0; i < kWingmen; ++i) {
    wingmen[i] = &sky.Launch(0, StationInWorld(game, i + 1, leader.reading), heading_rad);
    squad.member_ids.push_back(wingmen[i]->id);
  }
  sky.pilots().SetSquad(squad);

  Autopilot autopilot(game.stall_mps);
  Figures& figures = sky.figures();
  for (const Stretch& stretch : kRoutine) {
    while (sky.time_s() < stretch.until_s && leader.flying() && !control.abandoned) {
      leader.controls =
          autopilot.Fly(leader.reading, {.bank_rad = hand * stretch.bank_deg * kDegreeRad,
                                         .climb_rad = stretch.climb_deg * kDegreeRad,
                                         .airspeed_mps = game.speed_mps,
                                         .most_throttle = kLeadersThrottle});
      sky.Tick();
      control.done_share = sky.time_s() / kRoutine.back().until_s;
      figures.leader_max_g = std::max(figures.leader_max_g, leader.reading.load_g);
      for (int i = 0; i < kWingmen; ++i) {
        if (sky.time_s() <= kSettlingS || !wingmen[i]->flying()) continue;
        const double error_m =
            wingmen[i]->reading.position.distance(StationInWorld(game, i + 1, leader.reading));
        figures.squared_error_m2 += error_m * error_m;
        ++figures.error_samples;
        figures.worst_error_m = std::max(figures.worst_error_m, error_m);
      }
    }
  }
  return sky.Finish();
}

}  // namespace sortie::jsbsim
