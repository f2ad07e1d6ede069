#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

void ExpectToStopUnharmed(Flight& flight, ShipId id) {
  ASSERT_TRUE(FlyUntilDown(flight, id, 600, 0.3)) << ::testing::PrintToString(flight.Crashes());
  EXPECT_FALSE(flight.craft(id).abandoned);
  EXPECT_LT(flight.WorstSinkMps(id), 3);
}

TEST(ForcedLanding, WithEmptyTanksEachKindGlidesToTheRunwayAndCoastsOffIt) {
  for (const Start& start :
       {Inbound(arena::NoseWheelFighter(), {1500, 800, 2000}, 40),
        Inbound(arena::LevelBomber(), {-9000, 4000, 1500}, 180),
        Inbound(arena::Attacker(), {-5000, 0, 900}), Inbound(arena::Scout(), {2500, -2500, 900})}) {
    SCOPED_TRACE(start.position.x());
    Flight flight(Windy({-4, 4, 0}));
    flight.PlaceAirfield();
    const Craft& ship = flight.Add(1, start);
    const OrderId out = flight.GoTo(1, {50'000, 0, 2000}, 100);
    flight.Fly(2);
    flight.SetFuel(1, 0);
    EXPECT_EQ(flight.Await(out, 2), Outcome::kAborted);
    ASSERT_TRUE(FlyUntilDoing(flight, 1, "glide", 1));
    EXPECT_EQ(flight.Why(1).state_reason, "its fuel has run out");
    ASSERT_NO_FATAL_FAILURE(ExpectToStopUnharmed(flight, 1));
    EXPECT_THAT(PlaceCalled(flight, 1, "forced_landing"), HasSubstr("home"));
    EXPECT_TRUE(flight.IsOnRunway(flight.touchdowns[0].position));
    EXPECT_FALSE(flight.IsOnRunway(ship.position()));
  }
}

TEST(ForcedLanding, ItNoticesADeadEngineAndFindsTheFlatGroundAmongHills) {
  Flight flight(InCountry([](double x, double y) {
    const double rough_m = 250 + 120 * std::sin(x / 330) * std::cos(y / 270);
    return Slope(std::abs(y - 3000), 900, 2200, rough_m);
  }));
  Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter(), {-5000, 0, 1300}));
  flight.GoTo(1, {50'000, 0, 1300}, 100);
  flight.Fly(15);
  ship.spec.airframe->power_w = 0;
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "glide", 45));
  EXPECT_EQ(flight.Why(1).state_reason, "its engine has failed");
  ASSERT_NO_FATAL_FAILURE(ExpectToStopUnharmed(flight, 1));
  EXPECT_NEAR(ship.position().y(), 3000, 1000);
  EXPECT_EQ(PlaceCalled(flight, 1, "forced_landing"), " ");
}

TEST(ForcedLanding, AWeakEngineIsNotADeadOne) {
  Flight flight(OpenSky());
  Craft& ship = flight.Add(1, Inbound(arena::LevelBomber(), {0, 0, 1000}));
  ship.spec.airframe->power_w *= 0.4;
  flight.pilots().GiveOrder(1, Patrol{{{4000, 0, 1500}, {0, 2000, 1500}}});
  flight.Fly(240);
  EXPECT_FALSE(HasCalled(flight, 1, "forced_landing"));
}

TEST(ForcedLanding, ItFliesOnWhenItsPowerComesBack) {
  for (const bool is_fuel : {true, false}) {
    Flight flight(OpenSky());
    flight.PlaceAirfield();
    Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter(), {-25'000, 0, 1500}));
    const OrderId down = flight.pilots().GiveOrder(1, Land{});
    flight.Fly(5);
    double& supply = is_fuel ? ship.fuel : ship.spec.airframe->power_w;
    const double before = std::exchange(supply, 0);
    ASSERT_TRUE(FlyUntilCall(flight, 1, "forced_landing", 60));
    flight.Fly(20);
    supply = before;
    EXPECT_EQ(flight.Await(down, 900), Outcome::kArrived);
  }
}

TEST(ForcedLanding, JustAfterTakeOffItLandsAhead) {
  for (const double height_m : {20, 70}) {
    Flight flight(OpenSky());
    flight.PlaceAirfield();
    const Craft& ship =
        flight.AddStanding(1, As(arena::NoseWheelFighter(), {.position = {-620, 0, 0}}));
    flight.pilots().GiveOrder(1, TakeOff{});
    ASSERT_TRUE(flight.FlyUntil([&] { return ship.position().z() > height_m; }, 300));
    flight.SetFuel(1, 0);
    ASSERT_NO_FATAL_FAILURE(ExpectToStopUnharmed(flight, 1));
    EXPECT_LT(std::abs(ship.position().y()), 100);
  }
}

TEST(ForcedLanding, TwoThatRunDryTogetherBothGetDown) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  for (ShipId id = 1; id <= 2; ++id) {
    flight.Add(id, Inbound(arena::NoseWheelFighter(),
                           {-5000, 3000 + 80.0 * static_cast<double>(id), 1000}));
    flight.SetFuel(id, 0);
  }
  for (ShipId id = 1; id <= 2; ++id) ASSERT_NO_FATAL_FAILURE(ExpectToStopUnharmed(flight, id));
  EXPECT_NE(PlaceCalled(flight, 1, "forced_landing"), PlaceCalled(flight, 2, "forced_landing"));
}

TEST(ForcedLanding, WithNoFlatGroundItBailsOutInTime) {
  Flight flight(InCountry(
      [](double x, double y) { return 200 + 150 * std::sin(x / 300) * std::cos(y / 260); }));
  const Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter(), {0, 0, 900}));
  flight.SetFuel(1, 0);
  ASSERT_TRUE(FlyUntilCall(flight, 1, "bailing_out", 300));
  EXPECT_GT(flight.time_s(), 30);
  EXPECT_GT(ship.position().z(), 300);
}

}  // namespace
}  // namespace sortie::testing
