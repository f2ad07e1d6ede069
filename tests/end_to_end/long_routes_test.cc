#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;

// How long a ship takes for 80 m out of an alcove, while others are sent through a wall.
double TimeOutOfAlcove(int others) {
  Flight flight({.scenery = {.boxes = {{{-1502, -1502, -2}, {1502, 1502, 0}},
                                       {{-1502, -1502, 40}, {1502, 1502, 42}},
                                       {{-1502, -1502, 0}, {-1500, 1502, 40}},
                                       {{1500, -1502, 0}, {1502, 1502, 40}},
                                       {{-1502, -1502, 0}, {1502, -1500, 40}},
                                       {{-1502, 1500, 0}, {1502, 1502, 40}},
                                       {{-1, -1500, 0}, {1, 1500, 40}},
                                       {{-690, -15, 0}, {-688, 15, 40}},
                                       {{-720, -17, 0}, {-688, -15, 40}},
                                       {{-720, 15, 0}, {-688, 17, 40}}}}});
  std::vector<OrderId> hopeless;
  for (int i = 0; i < others; ++i) {
    const double y = 100.0 * i - 1200;
    flight.Add(2 + i, {.position = {-200, y, 20}});
    hopeless.push_back(flight.GoTo(2 + i, {200, y, 20}));
  }
  flight.Add(1, {.position = {-700, 0, 20}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {-620, 0, 20}), 30), Outcome::kArrived);
  const double time_s = flight.time_s();
  for (const OrderId order : hopeless) EXPECT_EQ(flight.Await(order, 0.1), Outcome::kUnreachable);
  EXPECT_THAT(flight.problems, IsEmpty());
  return time_s;
}

TEST(LongRoutes, GoalsBeyondAWallAreUnreachableAndHoldNobodyUp) {
  EXPECT_LT(TimeOutOfAlcove(10), TimeOutOfAlcove(0) + 1);
}

TEST(LongRoutes, AShipFliesToTheFarSideOfAPlanet) {
  Flight flight({.scenery = {.balls = {{{0, 0, 0}, 10'000}}}, .hz = 20});
  flight.Add(1, {.position = {10'100, 0, 0}, .declared = {.cruise_mps = 100, .boost_mps = 120}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {-10'500, 0, 0}), 380), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(LongRoutes, ADroneFliesRoundALargeWall) {
  Flight flight({.scenery = {.boxes = {{{-1, -200, -100}, {1, 200, 100}}}}});
  flight.Add(1, {.position = {-20, 0, 0},
                 .declared = {.size_m = {0.5, 0.5, 0.2}, .cruise_mps = 10, .boost_mps = 15}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {20, 0, 0}, 1), 35), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(LongRoutes, ASearchThatRunsOutOfAllowanceSaysSoOnceAndKeepsTheOrder) {
  Flight flight({.scenery = {.balls = {{{0, 0, 0}, 10'000}}}, .hz = 20});
  Craft& ship = flight.Add(1, {.position = {10'300, 0, 0}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {0, 0, 0}), 45), Outcome::kNone);
  EXPECT_LT(ship.position().length(), 10'030);
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_THAT(flight.problems, ElementsAre(AllOf(Field(&Problem::code, Problem::Code::kLongSearch),
                                                 Field(&Problem::ship_id, 1))));
}

TEST(LongRoutes, ALongSearchIsDroppedWhenItsGoalMovesAway) {
  Flight flight({.scenery = {.balls = {{{0, 0, 0}, 10'000}}}, .hz = 20});
  Craft& ship = flight.Add(1, {.position = {10'100, 0, 0}});
  Craft& leader = flight.Add(2, {.flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, Follow{2});
  flight.Fly(8);
  leader.pose.setOrigin({-10'500, 0, 0});
  flight.pilots().Teleport(2);
  flight.Fly(10);
  EXPECT_GT(std::hypot(ship.position().y(), ship.position().z()), 100);
}

}  // namespace
}  // namespace sortie::testing
