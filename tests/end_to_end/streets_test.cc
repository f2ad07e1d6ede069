#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::IsEmpty;

// Each scenario is flown with the level uploaded, and with whiskers alone.
class Streets : public ::testing::TestWithParam<bool> {
 protected:
  Scenario In(Scenery scenery) const {
    return {.scenery = std::move(scenery), .whiskers = GetParam()};
  }
};

INSTANTIATE_TEST_SUITE_P(Senses, Streets, ::testing::Bool(),
                         [](const auto& row) { return row.param ? "Whiskers" : "Geometry"; });

// An alley from x = 0 to its closed end at x = 60, up to the ceiling.
Scenery DeadEnd(double width_m) {
  Scenery scenery = Hall(20);
  scenery.AddBlock({{0, width_m / 2, 0}, {70, 30, 20}});
  scenery.AddBlock({{0, -30, 0}, {70, -width_m / 2, 20}});
  scenery.AddBlock({{60, -30, 0}, {70, 30, 20}});
  return scenery;
}

TEST_P(Streets, ChasingATargetIntoADeadEndHoldsThePilotUnderThreeSeconds) {
  Flight flight(In(DeadEnd(10)));
  flight.Add(1,
             {.position = {-60, 0, 10}, .doctrine = flight.Doctrine("tactics { standoff: 0.06 }")});
  Craft& target = flight.Add(2, {.position = {50, 0, 10}, .team = 2, .flown_by = FlownBy::kHost});
  const OrderId order = flight.pilots().GiveOrder(1, Attack{2});
  // It gets away over the end wall, where the pilot cannot follow.
  flight.craft(1).velocity = {25, 0, 0};
  ASSERT_TRUE(flight.FlyUntil([&] { return flight.craft(1).position().x() > 25; }, 8));
  target.pose.setOrigin({100, 0, 10});
  flight.match.pilots().Teleport(2);
  ASSERT_TRUE(flight.FlyUntil([&] { return target.health < 0.5; }, 60));
  const arena::Figures figures = flight.figures();
  EXPECT_EQ(figures.wall_hits, 0);
  EXPECT_LT(flight.LongestStay(1), 3);
  EXPECT_EQ(flight.Await(order, 30), Outcome::kTargetDestroyed);
}

TEST_P(Streets, ClearsAOneStoreyRoofThatItFliesLowAt) {
  // The roof is below the hull's centre line, and above its bottom.
  for (const double height_m : {3.2, 3.9, 2.0}) {
    Scenery scenery = Hall(40);
    scenery.AddBlock({{80, -500, 0}, {110, 500, 3}});
    Flight flight(In(scenery));
    flight.Add(1, {.position = {0, 0, height_m}, .velocity = {30, 0, 0}});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {200, 0, height_m}), 15), Outcome::kArrived) << height_m;
    EXPECT_EQ(flight.figures().wall_hits, 0) << height_m;
  }
}

TEST_P(Streets, TakesTheWideGapInAWallOfNoThickness) {
  // The narrow gap lies on the straight line.
  Scenery scenery = Hall(12);
  for (const auto& [from, to] :
       {std::pair(-1000.0, -2.25), std::pair(2.25, 20.0), std::pair(27.5, 1000.0)}) {
    const auto first = static_cast<uint32_t>(scenery.vertices.size());
    scenery.vertices.insert(scenery.vertices.end(),
                            {{60, from, 0}, {60, to, 0}, {60, to, 12}, {60, from, 12}});
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) scenery.indices.push_back(first + corner);
  }
  Flight flight(In(scenery));
  Craft& ship = flight.Add(1, {.position = {0, 0, 6}});
  const OrderId order = flight.GoTo(1, {120, 0, 6});
  ASSERT_TRUE(flight.FlyUntil([&] { return ship.position().x() > 60; }, GetParam() ? 60 : 10));
  EXPECT_NEAR(ship.position().y(), 23.75, 1.25);
  EXPECT_EQ(flight.Await(order, 10), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST_P(Streets, BacksOutOfAnAlleyTooNarrowToTurnIn) {
  for (const auto& [width_m, goal_x] :
       {std::pair(8.5, -60), std::pair(7.0, 120), std::pair(6.2, -60), std::pair(6.0, 120)}) {
    if (GetParam() && width_m < 6.1) continue;  // Whiskers need more room than this.
    Flight flight(In(DeadEnd(width_m)));
    flight.Add(1, {.position = {45, 0, 10}, .velocity = {5, 0, 0}});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {static_cast<double>(goal_x), 20, 10}), 60),
              Outcome::kArrived)
        << width_m;
    EXPECT_EQ(flight.figures().wall_hits, 0) << width_m;
  }
}

TEST(WhiskersInStreets, GetOutOfANarrowAlleyWhereverTheyStart) {
  for (int start = 0; start < 6; ++start) {
    Flight flight({.scenery = DeadEnd(6.2), .whiskers = true});
    flight.Add(1, {.position = {45.0 - start, 0.03 * (start - 4), 10},
                   .heading_deg = 180.0 * (start % 2),
                   .velocity = {5, 0, 0}});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {-60, 20, 10}), 60), Outcome::kArrived) << start;
    EXPECT_EQ(flight.figures().wall_hits, 0) << start;
  }
}

TEST_P(Streets, AShipShutInATightCellReportsItsGoalUnreachable) {
  Scenery scenery = DeadEnd(6.5);
  scenery.AddBlock({{40, -30, 0}, {50, 30, 20}});
  scenery.AddBlock({{50, -30, 6}, {60, 30, 20}});
  Flight flight(In(scenery));
  flight.Add(1, {.position = {55, 0, 3}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {-60, 20, 10}), 60), Outcome::kUnreachable);
}

TEST_P(Streets, WorksItselfFreeOfAWallThatItSpawnedIn) {
  for (const double inside_m : {0.0, 0.5, 1.5}) {
    for (const double heading_deg : {0, 40, 90}) {
      SCOPED_TRACE(::testing::Message() << inside_m << " m in, heading " << heading_deg);
      Scenery scenery = Hall(30);
      scenery.AddBlock({{0, -60, 0}, {30, 60, 30}});
      const double reach_m =
          3.8 * std::cos(btRadians(heading_deg)) + 2.5 * std::sin(btRadians(heading_deg));
      Flight flight(In(scenery));
      flight.Add(1, {.position = {inside_m - reach_m, 0, 15}, .heading_deg = heading_deg});
      const OrderId order = flight.GoTo(1, {80, 0, 15});
      flight.Fly(1.5);
      const int at_first = flight.figures().wall_hits;
      EXPECT_EQ(flight.Await(order, 40), Outcome::kArrived);
      EXPECT_EQ(flight.figures().wall_hits, at_first);
      EXPECT_THAT(flight.problems, IsEmpty());
    }
  }
}

TEST(Shaft, IsClimbedFromRightUnderItsLip) {
  // A floor at 12 m with an opening 16 m square.
  Scenery scenery = Hall(24);
  scenery.boxes.insert(scenery.boxes.end(), {{{-900, -900, 12}, {900, 0, 12.5}},
                                             {{-900, 16, 12}, {900, 900, 12.5}},
                                             {{-900, 0, 12}, {0, 16, 12.5}},
                                             {{16, 0, 12}, {900, 16, 12.5}}});
  for (const double heading_deg : {0, 45, 100}) {
    for (const btVector3& start : {btVector3(8, 1, 7), btVector3(2, 2, 9), btVector3(-3, 8, 6)}) {
      Flight flight({.scenery = scenery});
      flight.Add(1, {.position = start, .heading_deg = heading_deg});
      EXPECT_EQ(flight.Await(flight.GoTo(1, {-20, -60, 18}), 15), Outcome::kArrived)
          << heading_deg << " " << start.x();
      EXPECT_EQ(flight.figures().wall_hits, 0);
    }
  }
}

// A wall with a slit between two corners on the straight line, and perhaps a wide gap further off.
Scenery Pinched(double slit_m, bool other_way) {
  Scenery scenery = Hall(24);
  const double step_m = slit_m / std::sqrt(2.0);
  scenery.AddBlock({{-20, 0, 0}, {0, 40, 24}});
  scenery.AddBlock({{-20, other_way ? 55.0 : 40.0, 0}, {0, 150, 24}});
  scenery.AddBlock({{step_m, -150, 0}, {25, -step_m, 24}});
  scenery.boxes.insert(scenery.boxes.end(), {{{-100, 150, 0}, {100, 160, 24}},
                                             {{-100, -160, 0}, {100, -150, 24}},
                                             {{-110, -160, 0}, {-100, 160, 24}},
                                             {{100, -160, 0}, {110, 160, 24}}});
  return scenery;
}

TEST(Pinch, IsFlownRoundWhenThereIsAWayAndOtherwiseTriedUntilThereIsAnAnswer) {
  for (const double slit_m : {5.2, 5.5, 5.8, 6.1, 6.4, 7.0}) {
    for (const bool other_way : {true, false}) {
      SCOPED_TRACE(::testing::Message() << slit_m << " m, other way " << other_way);
      Flight flight({.scenery = Pinched(slit_m, other_way)});
      flight.Add(1, {.position = {-40, -30, 12}});
      const Outcome outcome = flight.Await(flight.GoTo(1, {40, 30, 12}), 60);
      EXPECT_EQ(flight.figures().wall_hits, 0);
      EXPECT_NE(outcome, Outcome::kNone);
      if (other_way || slit_m >= 7) {
        EXPECT_EQ(outcome, Outcome::kArrived);
        EXPECT_EQ(flight.figures().stalled_s, 0);
      }
    }
  }
}

// Physics that pushes a hull out of a wall would hide a pilot that does not.
TEST(Spawning, LeavesAWallByItsOwnThrust) {
  Flight flight;
  flight.pilots().AddBox("wall", {{15, 0, 0}}, {30, 200, 200});
  Craft& ship = flight.Add(1, {.position = {-2.5, 0, 0}});
  flight.Fly(3);
  EXPECT_LT(ship.position().x(), -4.1);
}

TEST(Trail, SwingingBackAndForthIsSeenAsStuck) {
  for (const double swing_m : {4, 6, 8}) {
    for (const double period_s : {1.3, 2.0, 3.0}) {
      SCOPED_TRACE(::testing::Message() << swing_m << " m in " << period_s << " s");
      Flight flight;
      Craft& ship = flight.Add(1);
      flight.GoTo(1, {1000, 0, 0});
      flight.Why(1);
      flight.Fly(3);
      const btVector3 trap = ship.position();
      const double since_s = flight.time_s();
      flight.before_physics = [&] {
        const double phase = SIMD_2_PI * (flight.time_s() - since_s) / period_s;
        ship.pose.setOrigin(trap + btVector3(swing_m / 2 * std::sin(phase), 0, 0));
        ship.velocity = {swing_m / 2 * SIMD_2_PI / period_s * std::cos(phase), 0, 0};
      };
      ASSERT_TRUE(flight.FlyUntil([&] { return flight.Why(1).state == "retrace"; }, 4));

      flight.before_physics = nullptr;
      const double began_s = flight.time_s();
      ASSERT_TRUE(flight.FlyUntil([&] { return flight.Why(1).state == "go_to"; }, 3.2));
      EXPECT_TRUE(ship.position().x() < trap.x() - 6 || flight.time_s() - began_s > 2.9);
    }
  }
}

TEST(Trail, StayingPutByChoiceOrBeingSlowIsNotStuck) {
  Flight flight;
  flight.Add(1);
  flight.Add(2, {.position = {0, 100, 0}, .declared = {.cruise_mps = 2, .boost_mps = 2}});
  flight.Add(3, {.position = {0, 200, 0}});
  flight.GoTo(1, {60, 0, 0});
  flight.GoTo(2, {60, 100, 0});
  Order creep = GoTo{{40, 200, 0}};
  flight.pilots().GiveOrder(3, creep);
  creep.task = GoTo{{100, 200, 0}};
  creep.speed_mps = 1;
  flight.pilots().AppendOrder(3, creep);
  EXPECT_FALSE(flight.FlyUntil(
      [&] {
        return flight.Why(1).state == "retrace" || flight.Why(2).state == "retrace" ||
               flight.Why(3).state == "retrace";
      },
      20));
}

}  // namespace
}  // namespace sortie::testing
