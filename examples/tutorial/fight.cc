#include <set>
#include <utility>
#include <vector>

#include "game.h"

constexpr double kMuzzleSpeedMps = 200, kRangeM = 200, kReloadS = 0.2, kHitRadiusM = 3;
constexpr float kDamage = 0.04F;

struct Round {
  uint64_t shooter;
  Vec position, velocity;
  double spent_at_s;
};

void Fire(Game& game, std::vector<Round>& rounds) {
  for (auto& [id, ship] : game.ships) {
    if ((ship.stick.fire & 1) == 0 || game.time_s < ship.loaded_at_s) continue;
    ship.loaded_at_s = game.time_s + kReloadS;
    const Vec velocity = Rotate(ship.state.orientation, {kMuzzleSpeedMps, 0, 0});
    rounds.push_back({id, ship.state.position, velocity, game.time_s + kRangeM / kMuzzleSpeedMps});
    Check(sortie_report_shot(game.world, id, &ship.state.position, &velocity));
  }
}

// Returns whether the round has hit anything.
bool Strike(Game& game, const Round& round) {
  for (const Box& box : kLevel) {
    if (box.Holds(round.position)) return true;
  }
  for (auto& [id, ship] : game.ships) {
    if (id == round.shooter || Length(ship.state.position - round.position) > kHitRadiusM) continue;
    const bool shooter_lives = game.ships.contains(round.shooter);
    Check(sortie_report_hit(game.world, id, shooter_lives ? round.shooter : SORTIE_NO_ID));
    ship.health -= kDamage;
    if (ship.health > kDamage / 2) {
      Check(sortie_set_health(game.world, id, ship.health));
    } else {
      std::printf("%.0f s: ship %d shot down ship %d.\n", game.time_s, int(round.shooter), int(id));
      Check(sortie_remove(game.world, id, /*destroyed=*/true));
      game.ships.erase(uint64_t{id});
    }
    return true;
  }
  return false;
}

int main() {
  Game game("fights");
  game.Spawn(1, "Blue 1", 1, "ace", {-100, -15, 20});
  game.Spawn(2, "Blue 2", 1, "ace", {-100, 15, 20});
  game.Spawn(3, "Red 1", 2, "medium", {100, -15, 20});
  game.Spawn(4, "Red 2", 2, "medium", {100, 15, 20});
  const SortieOrder engage{sizeof engage, SORTIE_ORDER_ENGAGE};
  for (auto& [id, ship] : game.ships) Check(sortie_give_order(game.world, id, &engage, nullptr));

  std::vector<Round> rounds;
  while (game.time_s < 300) {
    game.Tick();
    std::set<uint32_t> teams;
    for (auto& [id, ship] : game.ships) teams.insert(ship.team);
    if (teams.size() < 2) {
      for (const uint32_t team : teams) std::printf("Team %d wins.\n", int(team));
      return EXIT_SUCCESS;
    }
    Fire(game, rounds);
    for (Round round : std::exchange(rounds, {})) {
      round.position = round.position + kStepS * round.velocity;
      if (!Strike(game, round) && game.time_s <= round.spent_at_s) rounds.push_back(round);
    }
  }
  std::puts("It is a draw.");
}
