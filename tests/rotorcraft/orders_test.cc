#include "tests/rotorcraft/drawn.h"

namespace sortie::testing {
namespace {

using ::testing::IsEmpty;

TEST(RotorOrders, ItRestsUntilItIsSentAndThenFliesFromTheGroundToARoof) {
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario{.scenery = FlatGround(), .wind = {3, -4, 0}};
    scenario.scenery.boxes.push_back({{80, -20, 0}, {120, 20, 25}});
    Flight flight(scenario);
    const Craft& craft = flight.AddStanding(1, {.heading_deg = 70, .declared = Rotorcraft(seed)});
    ASSERT_TRUE(
        flight.pilots().PlaceAirfield("roof", {.parking = {{.position = {100, 0, 25}}}}).ok());
    flight.Fly(3);
    EXPECT_EQ(craft.controls.throttle, 0);
    EXPECT_TRUE(craft.footing.on_ground);

    for (int hop = 0; hop < 2; ++hop) {
      ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, TakeOff{}), 20), Outcome::kCompleted);
      flight.Fly(8);
      EXPECT_FALSE(craft.footing.on_ground);
      ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, Land{}), 90), Outcome::kArrived);
      flight.Fly(4);
      EXPECT_LT(craft.position().distance({100, 0, 25 + craft.spec.size_m.z() / 2}), 1);
      EXPECT_EQ(craft.controls.throttle, 0);
    }
    EXPECT_LT(flight.WorstSinkMps(1), 1);
    EXPECT_EQ(flight.figures().wall_hits, 0);
    EXPECT_THAT(flight.problems, IsEmpty());
  }
}

TEST(RotorOrders, ItTravelsAtItsCruiseSpeedUnlessTheOrderGivesAnother) {
  Flight flight;
  const Craft& craft = flight.Add(1, {.position = {0, 0, 100}, .declared = Rotorcraft(3)});
  const double cruise_mps = craft.spec.cruise_mps;
  Order order = GoTo{{9000, 0, 100}};
  flight.pilots().GiveOrder(1, order);
  flight.Fly(25);
  EXPECT_NEAR(craft.velocity.length(), cruise_mps, 0.03 * cruise_mps);
  order.speed_mps = 500;
  flight.pilots().GiveOrder(1, order);
  flight.Fly(25);
  EXPECT_GT(craft.velocity.length(), 1.1 * cruise_mps);
}

TEST(RotorOrders, AHelicopterLeavesTheGroundForAPlaceWithinItsOwnLength) {
  Flight flight({.scenery = FlatGround()});
  const Craft& craft = flight.AddStanding(1, {.declared = arena::Helicopter()});
  // The pad is given too high, too.
  ASSERT_TRUE(flight.pilots().PlaceAirfield("pad", {.parking = {{.position = {8, 0, 2}}}}).ok());
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Land{}), 60), Outcome::kArrived);
  EXPECT_LT(craft.position().distance({8, 0, 1.8}), 2);
  flight.pilots().GiveOrder(1, Hold{.position = Vec3{8, 0, 8}});
  flight.Fly(30);
  EXPECT_GT(craft.position().z(), 6);
}

TEST(RotorOrders, ItLandsOnADeckUnderWayStaysThereAndLaunches) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    Flight flight;
    const ShipSpec barge{.size_m = {80, 30, 8},
                         .weapons = {},
                         .caps_speed = false,
                         .blocks = {{{-40, -15, -4}, {40, 15, 4}}},
                         .mass = 1e9};
    const Craft& deck =
        flight.Add(2, {.velocity = {10, 0, 0}, .declared = barge, .flown_by = FlownBy::kHost});
    const Craft& craft = flight.Add(1, {.position = {50, 120, 50}, .declared = Rotorcraft(seed)});
    const auto up_m = static_cast<float>(4 + craft.spec.size_m.z() / 2);
    ASSERT_EQ(
        flight.Await(
            flight.pilots().GiveOrder(1, Dock{.ship_id = 2, .berth = Offset{.up_m = up_m}}), 90),
        Outcome::kArrived);
    flight.Fly(10);
    EXPECT_LT(deck.pose.invXform(craft.position()).distance({0, 0, up_m}), 1);
    EXPECT_EQ(craft.controls.throttle, 0);
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, LaunchFrom{.ship_id = 2}), 60),
              Outcome::kCompleted);
    EXPECT_GT(craft.position().z(), up_m + 2);
    EXPECT_EQ(flight.figures().ship_collisions, 0);
  }
}

TEST(RotorOrders, ItFollowsAPathWithAnotherOnItsWing) {
  Flight flight;
  const ShipSpec spec = arena::Multirotor(2);
  const Craft& leader = flight.Add(1, {.position = {0, 0, 100}, .declared = spec});
  const Craft& wingman = flight.Add(2, {.position = {-30, 30, 100}, .declared = spec});
  flight.pilots().GiveOrder(2, Follow{1, Offset{.forward_m = -10, .right_m = 10}});
  Order path = FollowPath{.points = {{200, 0, 100}, {300, 150, 130}, {300, 500, 130}}};
  path.speed_mps = 12;
  const OrderId order = flight.pilots().GiveOrder(1, path);
  ASSERT_TRUE(flight.FlyUntil([&] { return leader.position().y() > 400; }, 70));
  EXPECT_LT((wingman.position() - leader.position()).distance({10, -10, 0}), 3);
  EXPECT_EQ(flight.Await(order, 30), Outcome::kCompleted);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

}  // namespace
}  // namespace sortie::testing
