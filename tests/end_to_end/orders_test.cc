#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const Start kIdle{.position = {150, 40, 10}, .team = 2, .flown_by = FlownBy::kHost};

TEST(Orders, GoToStopsOnThePointAndStaysThere) {
  Flight flight;
  Craft& ship = flight.Add(1);
  EXPECT_EQ(flight.Await(flight.GoTo(1, {300, -100, 50}), 15), Outcome::kArrived);
  EXPECT_GT(flight.figures().distance_m / flight.time_s(), 28) << "it should boost in the open";
  flight.Fly(4);
  EXPECT_LT(ship.position().distance({300, -100, 50}), 0.2);
  EXPECT_EQ(flight.events.size(), 1);
}

TEST(Orders, KeepsToTheOrderedSpeed) {
  Flight flight;
  Craft& ship = flight.Add(1);
  Order order = GoTo{{300, 0, 0}};
  order.speed_mps = 12;
  flight.pilots().GiveOrder(1, order);
  flight.Fly(5);
  EXPECT_NEAR(ship.velocity.length(), 12, 0.1);
}

TEST(Orders, AListIsFlownInOrderAndANewOrderCancelsTheRest) {
  Flight flight;
  flight.Add(1);
  const OrderId first = flight.GoTo(1, {60, 0, 0});
  const OrderId second = flight.pilots().AppendOrder(1, GoTo{{60, 60, 0}});
  const OrderId third = flight.pilots().AppendOrder(1, GoTo{{900, 60, 0}});
  EXPECT_EQ(flight.Await(second, 15), Outcome::kArrived);
  const OrderId last = flight.GoTo(1, {0, 0, 0});
  EXPECT_EQ(flight.Await(last, 15), Outcome::kArrived);
  EXPECT_EQ(flight.Await(third, 0), Outcome::kCancelled);
  EXPECT_THAT(flight.events,
              ElementsAre(Field(&Event::order_id, first), Field(&Event::order_id, second),
                          Field(&Event::order_id, third), Field(&Event::order_id, last)));
}

TEST(Orders, PatrolReportsEachPointAndCompletesItsLaps) {
  Flight flight;
  flight.Add(1);
  const OrderId order = flight.pilots().GiveOrder(
      1, Patrol{.points = {{80, 0, 0}, {80, 80, 0}, {0, 80, 20}}, .laps = 2});
  EXPECT_EQ(flight.Await(order, 60), Outcome::kCompleted);
  ASSERT_EQ(flight.events.size(), 7);
  for (uint32_t i = 0; i < 6; ++i) EXPECT_EQ(flight.events[i].points_passed, i + 1);
}

TEST(Orders, PatrolBreaksOffForAnEnemyAndThenCarriesOn) {
  Flight flight;
  flight.Add(1);
  flight.Add(2, kIdle);
  const OrderId order =
      flight.pilots().GiveOrder(1, Patrol{.points = {{-200, 0, 0}, {-200, 200, 0}}, .laps = 1});
  EXPECT_EQ(flight.Await(order, 60), Outcome::kCompleted);
  EXPECT_FALSE(flight.alive(2));
}

TEST(Orders, GoToIgnoresEnemies) {
  Flight flight;
  flight.Add(1);
  flight.Add(2, kIdle);
  EXPECT_EQ(flight.Await(flight.GoTo(1, {300, 0, 0}), 15), Outcome::kArrived);
  EXPECT_EQ(flight.figures().shots, 0);
}

TEST(Orders, FollowKeepsStationAndEndsWhenTheLeaderGoes) {
  Flight flight;
  Craft& leader = flight.Add(1);
  Craft& wingman = flight.Add(2, {.position = {-100, 60, 0}});
  Order cruise = GoTo{{2000, 0, 0}};
  cruise.speed_mps = 25;
  flight.pilots().GiveOrder(1, cruise);
  const OrderId order = flight.pilots().GiveOrder(2, Follow{1, Offset{-15, 20, 5}});
  flight.Fly(15);
  EXPECT_LT(wingman.position().distance(leader.position() + btVector3(-15, -20, 5)), 1);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
  flight.match.Remove(1, /*destroyed=*/false);
  EXPECT_EQ(flight.Await(order, 1), Outcome::kTargetGone);
  flight.Fly(4);
  EXPECT_LT(wingman.velocity.length(), 1);
}

TEST(Orders, ShipsToldToFollowEachOtherGetOneProblem) {
  Flight flight;
  for (const int id : {1, 2, 3}) flight.Add(id, {.position = {40.0 * id, 0, 0}});
  flight.pilots().GiveOrder(1, Follow{2});
  flight.GoTo(2, {80, 30, 0});
  flight.pilots().AppendOrder(2, Follow{3});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(3, Follow{1}), 1), Outcome::kRefused);
  flight.Fly(20);
  EXPECT_THAT(flight.problems,
              ElementsAre(Field(&Problem::message, HasSubstr("itself following"))));
  EXPECT_LT(flight.craft(1).velocity.length(), 1);
}

TEST(Orders, ARefusedOrderLeavesThePresentOneInForce) {
  Flight flight;
  flight.Add(1);
  const OrderId sound = flight.GoTo(1, {100, 0, 0});
  for (const Order& bad : std::vector<Order>{GoTo{{1e30, 0, 0}}, GoTo{{0, 0, 0}, 1e30F}, Attack{9},
                                             Follow{1}, Patrol{}, Hold{.facing = Vec3{}}}) {
    flight.problems.clear();
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, bad), 0.1), Outcome::kRefused);
    EXPECT_THAT(flight.problems, ElementsAre(Field(&Problem::ship_id, 1)));
  }
  EXPECT_EQ(flight.Await(sound, 10), Outcome::kArrived);
}

TEST(Orders, AttackTakesTheOrderedTargetAndNoOther) {
  Flight flight;
  flight.Add(1);
  flight.Add(2, {.position = {60, -60, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.Add(3, kIdle);
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{3}), 25), Outcome::kTargetDestroyed);
  flight.Fly(3);
  EXPECT_EQ(flight.craft(2).health, 1);
}

TEST(Orders, EngageDestroysEveryEnemyAndSparesAlliesAndNeutrals) {
  Flight flight;
  flight.Add(1);
  flight.Add(2, kIdle);
  flight.Add(3, {.position = {-400, 0, 0}, .team = 3, .flown_by = FlownBy::kHost});
  flight.Add(4, {.position = {75, 20, 5}, .team = 1, .flown_by = FlownBy::kHost});
  flight.Add(5, {.position = {-330, 0, 0}, .team = 0, .flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, Engage{});
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(2) && !flight.alive(3); }, 60));
  EXPECT_EQ(flight.craft(4).health, 1);
  EXPECT_EQ(flight.craft(5).health, 1);
}

TEST(Orders, LeadsACrossingTarget) {
  Flight flight;
  flight.Add(1, {.doctrine = flight.Doctrine("gunnery { aim_error_deg: 0 }")});
  flight.Add(
      2,
      {.position = {150, -100, 0}, .velocity = {0, 28, 4}, .team = 2, .flown_by = FlownBy::kHost});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 30), Outcome::kTargetDestroyed);
  EXPECT_GT(flight.figures().hits, 0.85 * flight.figures().shots);
}

TEST(Orders, StaysWithOneOfTwoEqualTargets) {
  Flight flight;
  flight.Add(1);
  for (const int id : {2, 3})
    flight.Add(
        id, {.position = {150, id == 2 ? 40.0 : -40.0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, Engage{});
  ASSERT_TRUE(flight.FlyUntil([&] { return !flight.alive(2) || !flight.alive(3); }, 20));
  EXPECT_GT(flight.craft(flight.alive(2) ? 2 : 3).health, 0.9);
}

TEST(Orders, ATeamSpreadsOverItsTargets) {
  Flight flight;
  for (int id = 1; id <= 6; ++id) {
    flight.Add(id, {.position = {0, 20.0 * id, 0}});
    flight.pilots().GiveOrder(id, Engage{});
    flight.Why(id);
  }
  flight.Add(11, {.position = {600, 70, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.Add(12, {.position = {650, 70, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.Fly(4);
  int on_nearer = 0;
  for (int id = 1; id <= 6; ++id) on_nearer += flight.Why(id).target_id == 11 ? 1 : 0;
  EXPECT_GE(on_nearer, 2);
  EXPECT_LE(on_nearer, 4);
}

TEST(Orders, PassesBetweenPlayerAndPilotInMidFlight) {
  Flight flight;
  Craft& ship = flight.Add(1);
  const OrderId order = flight.GoTo(1, {1000, 0, 0});
  flight.Fly(2);
  flight.pilots().HandOver(1, FlownBy::kHost);
  ship.controls = {.pitch = 0.5F, .roll = 1, .throttle = 1};
  EXPECT_EQ(flight.Await(order, 1), Outcome::kCancelled);
  flight.Fly(2.3);
  EXPECT_EQ(flight.pilots().CommandsFor(1).source, Commands::Source::kNone);
  flight.pilots().HandOver(1, FlownBy::kSortie);
  EXPECT_EQ(flight.Await(flight.GoTo(1, {0, 0, 0}), 15), Outcome::kArrived);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Orders, KeepsItsOrderThroughATeleport) {
  for (const bool announced : {true, false}) {
    Flight flight;
    Craft& ship = flight.Add(1);
    const OrderId order = flight.GoTo(1, {200, 0, 0});
    flight.Fly(2);
    // Straight across the goal, which is not an arrival.
    ship.pose.setOrigin({400, 0, 0});
    if (announced) flight.pilots().Teleport(1);
    EXPECT_EQ(flight.Await(order, 20), Outcome::kArrived);
    EXPECT_LT(ship.position().distance({200, 0, 0}), 5);
  }
}

}  // namespace
}  // namespace sortie::testing
