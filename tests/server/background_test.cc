// What a pilot in the background must not put off.
#include "tests/server/moving_game.h"

namespace sortie::testing {
namespace {

// A hundred drones on long flights, and one that the host flies.
class Background : public ::testing::Test {
 protected:
  void SetUp() override {
    game.Set("changes { define_doctrine { name: 'slow' doctrine { calm_hz: 10 } } }");
    for (int id = 1; id <= 100; ++id) {
      game.Spawn(id, "drone", {0, 1000.0 * id, 100}, "team: 1 doctrine: 'slow'");
      game.Order(absl::StrCat("ship_id: ", id),
                 absl::StrCat("go_to { position { x: 9000 y: ", 1000 * id, " z: 100 } }"));
    }
    game.Spawn(200, "drone", {0, -5000, 100}, "team: 2 flown_by: FLOWN_BY_HOST");
    game.Fly(8);
  }

  void Hit(uint64_t ship, uint64_t shooter) {
    v1::Hit& hit = *game.next.add_hits();
    hit.set_ship_id(ship);
    hit.set_shooter_id(shooter);
  }

  // Of 20 ticks, on each of which the first ship is nudged.
  int FreshCommands() {
    int fresh = 0;
    float last = 2;
    for (int tick = 0; tick < 20; ++tick) {
      game.bodies[1].motion.spin_body.z() = 0.005F * static_cast<float>(tick % 7);
      const float yaw = game.Step().commands().yaw(0);
      fresh += std::exchange(last, yaw) != yaw ? 1 : 0;
    }
    return fresh;
  }

  MovingGame game{kDefineDrone};
};

TEST_F(Background, ANewSquadIsInTheMemoriesOfTheSameReply) {
  game.Set("changes { set_squad { squad_id: 7 member_ids: [1, 2, 3, 4, 5, 6, 7, 8] } }");
  game.memories.clear();
  game.Step();
  for (uint64_t id = 1; id <= 8; ++id) EXPECT_TRUE(game.memories.contains(id)) << id;
}

TEST_F(Background, TheFallbackBrakesAfterABounce) {
  for (uint64_t id = 1; id <= 8; ++id) {
    game.bodies[id].motion.velocity = {-20, 0, 0};
    game.next.add_contacts()->set_ship_id(id);
  }
  const v1::Reply& reply = game.Step();
  for (int row = 0; row < 8; ++row) EXPECT_GT(reply.fallback().recover().throttle(row), 0.5F);
}

TEST_F(Background, AHitByTheHostsShipKeepsItOutWhoeverHitsItNext) {
  EXPECT_LT(FreshCommands(), 16);
  Hit(1, 200);
  game.Fly(1);
  Hit(1, 2);
  game.Fly(3);
  EXPECT_EQ(FreshCommands(), 20);
  game.Fly(10);
  EXPECT_LT(FreshCommands(), 16);
}

}  // namespace
}  // namespace sortie::testing
