#include "game.h"

int main() {
  Game game("flights");
  game.Spawn(1, "Scout", 1, "hard", {-100, 0, 20});

  SortieOrder order{sizeof order, SORTIE_ORDER_GO_TO};
  order.position = {100, 0, 20};  // Behind the middle tower.
  Check(sortie_give_order(game.world, 1, &order, nullptr));

  while (game.time_s < 60) {
    game.Tick();
    SortieEvent event{sizeof event};
    while (Check(sortie_next_event(game.world, &event))) {
      if (event.outcome != SORTIE_OUTCOME_ARRIVED) continue;
      std::printf("Arrived after %.0f s.\n", game.time_s);
      return EXIT_SUCCESS;
    }
  }
  std::puts("It did not arrive.");
  return EXIT_FAILURE;
}
