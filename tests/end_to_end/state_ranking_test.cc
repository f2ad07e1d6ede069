#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

struct Patrolled {
  bool attacked = false;
  double furthest_m = 0;
};

// Past an enemy that never dies.
Patrolled PatrolPastAnEnemy(const std::string& doctrine) {
  Flight flight;
  const Craft& ship = flight.Add(
      1, {.declared = {.weapons = {{.damage = 1e-5}}}, .doctrine = flight.Doctrine(doctrine)});
  flight.Add(2, {.position = {100, 60, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, Patrol{{{600, 0, 0}, {0, 0, 0}}});
  Patrolled seen;
  flight.FlyUntil(
      [&] {
        seen.attacked = seen.attacked || flight.Why(1).state == "attack";
        seen.furthest_m = std::max<double>(seen.furthest_m, ship.position().x());
        return false;
      },
      25);
  return seen;
}

TEST(StateRanking, APatrolStopsToFightUnlessAttackIsOffOrRankedBelowIt) {
  const Patrolled usual = PatrolPastAnEnemy("");
  EXPECT_TRUE(usual.attacked);
  EXPECT_LT(usual.furthest_m, 400);
  for (const char* doctrine :
       {"states { off: 'attack' }", "states { order: ['patrol', 'attack'] }"}) {
    const Patrolled seen = PatrolPastAnEnemy(doctrine);
    EXPECT_FALSE(seen.attacked) << doctrine;
    EXPECT_GT(seen.furthest_m, 580) << doctrine;
  }
}

TEST(StateRanking, WithTheStateOfItsOrderOffAPilotHoldsAndSaysWhyUntilItsDoctrineChanges) {
  Flight flight;
  const Craft& ship = flight.Add(1, {.doctrine = flight.Doctrine("states { off: 'go_to' }")});
  flight.Why(1);
  const OrderId order = flight.GoTo(1, {100, 0, 0});
  flight.Fly(3);
  EXPECT_LT(ship.position().length(), 1);
  EXPECT_THAT(flight.Why(1).state_reason, ::testing::HasSubstr("switched off"));
  flight.pilots().SetDoctrine(1, "hard");
  EXPECT_EQ(flight.Await(order, 15), Outcome::kArrived);
}

}  // namespace
}  // namespace sortie::testing
