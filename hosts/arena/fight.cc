#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "hosts/arena/game_run.h"
#include "hosts/arena/rival_seat.h"
#include "hosts/common/to_the_death.h"

namespace sortie::arena {
namespace {

constexpr int kFightTries = 2000;
constexpr std::array kSideNames = {"Blue", "Red"};

std::array<btVector3, 2> PickCamps(const Streets& streets, double apart_m, Dice& dice) {
  for (int i = 0; i < kFightTries; ++i) {
    const btVector3 first = streets.Any(dice);
    const btVector3 second = streets.Any(dice);
    if (first.distance(second) >= apart_m) return {first, second};
  }
  throw std::runtime_error(
      absl::StrCat("the level has no two starts that are ", apart_m,
                   " m apart; check --scale and --up-axis, or use a larger level"));
}

// Each side starts around its camp, and on its own side of a strip that keeps the two apart.
std::array<std::vector<btVector3>, 2> PickStarts(const Game& game, Dice& dice) {
  const std::array<btVector3, 2> camps = PickCamps(*game.streets, kApartM, dice);
  if (game.ships == 1) return {{{camps[0]}, {camps[1]}}};
  std::array<std::vector<btVector3>, 2> starts;
  for (size_t side = 0; side < 2; ++side) {
    const btVector3& camp = camps[side];
    const btVector3 away = (camp - camps[1 - side]).normalized();
    std::vector<btVector3> spots;
    std::ranges::copy_if(game.streets->spots(), std::back_inserter(spots),
                         [&](const btVector3& spot) {
                           return (spot - (camps[0] + camps[1]) / 2).dot(away) >= kApartM / 2;
                         });
    std::ranges::stable_sort(spots, {},
                             [&](const btVector3& spot) { return spot.distance2(camp); });
    starts[side] = SpreadOut(spots, game.ships);
  }
  return starts;
}

std::array<Airspace::Formation, 2> PickSides(const Game& game, Dice& dice) {
  const auto starts = PickStarts(game, dice);
  return {{{starts[0], dice.Between(0, SIMD_2_PI)}, {starts[1], dice.Between(0, SIMD_2_PI)}}};
}

}  // namespace

Result Fight(const Game& game, int run, hosts::RunControl& control) {
  // Two runs share their starts, with the sides swapped.
  Dice dice(game.match.seed, 1'000'000 + run / 2);
  auto camps = game.airspace ? game.airspace->PickSides(game.ships, dice) : PickSides(game, dice);
  if (game.starts_on_tail) {
    const Airspace::Formation& first = camps[run % 2];
    camps[1 - run % 2] = {
        {first.positions[0] + TailPlace(dice).rotate({0, 0, 1}, first.heading_rad)},
        first.heading_rad};
  }
  GameRun flight(game, run, control);
  for (int camp = 0; camp < 2; ++camp) {
    const int side = (camp + run) % 2;
    for (int i = 0; i < game.ships; ++i) {
      const ShipId id = side * game.ships + i + 1;
      flight.Spawn(id, side + 1, side, absl::StrCat(kSideNames[side], " ", i + 1),
                   camps[camp].positions[i], camps[camp].heading_rad);
    }
    if (side == 1 && game.rival) continue;
    World& pilots = flight.match().pilots();
    for (int first = 0; first < game.ships; first += game.squad_sizes[side]) {
      Squad squad{.id = static_cast<SquadId>(side) * game.ships + first + 1};
      for (int i = 0; i < std::min(game.squad_sizes[side], game.ships - first); ++i)
        squad.member_ids.push_back(squad.id + i);
      if (squad.member_ids.size() == 1) {
        pilots.GiveOrder(squad.id, hosts::ToTheDeath());
      } else {
        pilots.SetSquad(squad);
        pilots.GiveSquadOrder(squad.id, hosts::ToTheDeath());
      }
    }
  }

  flight.ScatterRocks(dice);

  std::map<ShipId, Craft>& crafts = flight.match().crafts();
  std::optional<Rival> rival;
  if (game.rival) {
    rival.emplace(*game.rival, AirplaneOf(crafts.at(2).spec),
                  Dice(game.match.seed, 8'000'000 + run));
    crafts.at(2).is_rival = true;
    flight.match().pilots().HandOver(2, FlownBy::kHost);
  }

  Referee referee(game.ships);
  std::array<int, 2> losses{};
  while (!referee.is_over() && (!game.before_tick || game.before_tick(flight.match())) &&
         flight.Step()) {
    if (rival && crafts.size() == 2) {
      crafts.at(2).controls = rival->Fly(Sight(crafts.at(2), game.match.wind),
                                         Sight(crafts.at(1), game.match.wind), 1 / game.hz);
    }
    for (const Happenings::Loss& loss : flight.match().happenings().losses) {
      referee.CountLoss((loss.ship - 1) / game.ships, loss.cause);
      ++losses.at((loss.ship - 1) / game.ships);
    }
  }
  Result result = flight.Finish();
  result.figures.losses = losses;
  if (const auto winner = referee.winner())
    result.figures.decided = result.figures.wins[*winner] = 1;
  return result;
}

}  // namespace sortie::arena
