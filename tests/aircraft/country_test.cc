// Airfields among hills.
#include <set>

#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

TEST(Country, ItTakesOffAwayFromARidgeEvenWithABreezeBehindIt) {
  Flight flight(InCountry([](double x, double) { return Slope(-x, 1400, 2600, 600); }, {2, 0, 0}));
  flight.PlaceAirfield();
  flight.AddParked(1, Of(arena::LevelBomber()));
  EXPECT_EQ(flight.Await(flight.GoTo(1, {-6000, 0, 1000}, 150), 700), Outcome::kArrived);
  EXPECT_EQ(PlaceCalled(flight, 1, "airborne"), "home 09");
}

TEST(Country, SentAtACornerOfHillsItTurnsToTheOpenSideAsItClimbs) {
  Flight flight(InCountry([](double x, double y) {
    return std::max(Slope(x, 3000, 4000, 800), Slope(-y, 600, 1600, 800));
  }));
  flight.PlaceAirfield();
  const Craft& ship = flight.AddParked(1, Of(arena::LevelBomber()));
  ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, TakeOff{.runway = "09"}), 300),
            Outcome::kCompleted);
  EXPECT_GT(TrackDeg(ship), 20);
}

TEST(Country, ItFliesTheCircuitOnTheSideWhereTheGroundIsLow) {
  Flight flight(InCountry([](double, double y) { return Slope(y, 800, 2000, 900); }));
  flight.PlaceAirfield();
  const Craft& ship = flight.Add(1, Inbound(arena::LevelBomber(), {5000, -6000, 600}, 120));
  flight.pilots().GiveOrder(1, Land{});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "downwind", 200));
  EXPECT_THAT(flight.Why(1).maneuver_reason, HasSubstr("other hand"));
  EXPECT_LT(ship.position().y(), 0);
  ASSERT_TRUE(FlyUntilDown(flight, 1, 400));
  EXPECT_FALSE(HasCalled(flight, 1, "going_around"));
}

TEST(Country, InANarrowValleyItSpiralsDownAndComesStraightIn) {
  Flight flight(
      InCountry([](double, double y) { return Slope(std::abs(y), 600, 1600, 1100); }, {0, 4, 0}));
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::Attacker(), {-9000, 7000, 1700}, 270));
  flight.pilots().GiveOrder(1, Land{});
  std::set<std::string> steps;
  flight.before_physics = [&] {
    const Explanation why = flight.Why(1);
    steps.insert({why.maneuver, why.response});
  };
  ASSERT_TRUE(FlyUntilDown(flight, 1, 700));
  EXPECT_THAT(steps, Contains("spiral"));
  for (const char* step : {"downwind", "go_around", "pull_up"})
    EXPECT_EQ(steps.count(step), 0U) << step;
  EXPECT_TRUE(flight.IsOnRunway(flight.touchdowns[0].position));
}

TEST(Country, ItSteepensItsGlideOverRisingGroundAtBothEnds) {
  Flight flight(InCountry([](double x, double) { return Slope(std::abs(x), 1000, 11'000, 900); }));
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::LevelBomber(), {0, 8000, 900}, 270));
  flight.pilots().GiveOrder(1, Land{});
  ASSERT_TRUE(FlyUntilDown(flight, 1, 500));
  EXPECT_FALSE(HasCalled(flight, 1, "going_around"));
  EXPECT_LT(flight.WorstSinkMps(1), 2);
}

TEST(Country, ItDivertsFromAnAirfieldAtTheBottomOfAPit) {
  Flight flight(InCountry([](double x, double y) {
    const double out_m = std::hypot(x, y);
    return Slope(out_m, 1000, 1800, 700) - Slope(out_m, 2200, 3000, 700);
  }));
  flight.PlaceAirfield();
  flight.PlaceAirfield("plain", StandardAirfield({0, 12'000, 0}));
  const Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter(), {-4000, 5000, 900}));
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Land{}), 700), Outcome::kArrived);
  EXPECT_THAT(PlaceCalled(flight, 1, "diverting"), HasSubstr("plain"));
  EXPECT_GT(ship.position().y(), 11'000);
}

}  // namespace
}  // namespace sortie::testing
