#include "absl/strings/str_cat.h"
#include "hosts/arena/game_run.h"

namespace sortie::arena {
namespace {

constexpr double kArrivedWithinM = 8;
constexpr int kRaceTries = 5000;

struct Racer {
  Dice dice;
  btVector3 goal;
  double deadline_s = 0;
};

std::vector<btVector3> PickRaceStarts(const Game& game, Dice& dice) {
  if (game.airspace) return game.airspace->PickStarts(game.ships, dice);
  std::vector<btVector3> spots(100 * static_cast<size_t>(game.ships));
  for (btVector3& spot : spots) spot = game.streets->Any(dice);
  return SpreadOut(spots, game.ships);
}

void SendOn(const Game& game, Match& match, const Craft& craft, Racer& racer) {
  for (int i = 0; i < kRaceTries; ++i) {
    racer.goal = game.airspace ? game.airspace->PickGoal(craft.position(), racer.dice)
                               : game.streets->Any(racer.dice);
    const double distance_m = racer.goal.distance(craft.position());
    if (distance_m < kApartM) continue;
    racer.deadline_s = match.time_s() + 10 + distance_m / (craft.spec.cruise_mps / 5);
    const auto radius_m = static_cast<float>(kArrivedWithinM * 7 / 8);
    match.pilots().GiveOrder(craft.id, GoTo{match.engine().Point(racer.goal), radius_m, true});
    return;
  }
  throw std::runtime_error(
      absl::StrCat("the level has no goal that is ", kApartM,
                   " m from a ship; check --scale and --up-axis, or use a larger level"));
}

}  // namespace

Result Race(const Game& game, int run, hosts::RunControl& control) {
  Dice dice(game.match.seed, 2'000'000 + run);
  GameRun flight(game, run, control);
  Match& match = flight.match();
  std::map<ShipId, Racer> racers;
  for (const btVector3& start : PickRaceStarts(game, dice)) {
    const ShipId id = racers.size() + 1;
    flight.Spawn(id, 1, static_cast<int>(racers.size() % 2), absl::StrCat("Racer ", id), start,
                 dice.Between(0, SIMD_2_PI));
    SendOn(game, match, match.crafts().at(id),
           racers.emplace(id, Racer{Dice(dice.Bits(), 0), start}).first->second);
  }

  flight.ScatterRocks(dice);

  Figures goals;
  while (!match.crafts().empty() && flight.Step()) {
    for (auto& [id, racer] : racers) {
      if (!match.crafts().contains(id)) continue;
      const Craft& craft = match.crafts().at(id);
      const bool arrived = craft.position().distance(racer.goal) <= kArrivedWithinM;
      if (!arrived && match.time_s() < racer.deadline_s) continue;
      ++(arrived ? goals.arrived : goals.timed_out);
      SendOn(game, match, craft, racer);
    }
  }
  Result result = flight.Finish();
  // A ship that is lost will never reach its goal.
  goals.timed_out += static_cast<int>(racers.size() - match.crafts().size());
  result.figures += goals;
  return result;
}

}  // namespace sortie::arena
