// Stable approaches, the queue for the runway, and diversions.
#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

// Carries it sideways, faster than it can correct, through that band of heights on each final.
void PushOffTheLine(Flight& flight, double from_m, double to_m) {
  flight.before_physics = [&flight, from_m, to_m] {
    Craft& ship = flight.craft(1);
    if (flight.Why(1).maneuver == "final" && ship.position().z() < from_m &&
        ship.position().z() > to_m && ship.position().y() < 150)
      ship.pose.getOrigin() += btVector3(0, 1.5, 0);
  };
}

TEST(Arrivals, EachKindIsSettledOnTheFinalByTheStableHeight) {
  for (const auto& [spec, stable_m] :
       {std::pair(arena::Scout(), 150), std::pair(arena::LevelBomber(), 150),
        std::pair(arena::NoseWheelFighter(), 300)}) {
    SCOPED_TRACE(spec.cruise_mps);
    Flight flight(Windy({-3, 5, 0}));
    flight.PlaceAirfield();
    Start start = Inbound(spec, {4000, 2500, 400}, 180);
    start.doctrine =
        flight.Doctrine("airmanship { stable_height_m: " + std::to_string(stable_m) + " }");
    const Craft& ship = flight.Add(1, start);
    flight.pilots().GiveOrder(1, Land{});
    ASSERT_TRUE(FlyUntilDoing(flight, 1, "final", 400));
    ASSERT_GT(ship.position().z(), stable_m);
    flight.FlyUntil([&, height_m = stable_m] { return ship.position().z() < height_m; }, 100);
    const double speed_mps = ship.air.indicated_airspeed_mps;
    EXPECT_LT(std::abs(ship.position().y()), 30);
    EXPECT_LT(std::abs(ship.air.bank_deg), 5);
    EXPECT_FALSE(ship.controls.systems.gear_up);
    flight.FlyUntil([&] { return ship.position().z() < 25; }, 100);
    EXPECT_NEAR(ship.air.indicated_airspeed_mps, speed_mps, 0.06 * speed_mps);
    ASSERT_TRUE(FlyUntilDown(flight, 1, 100));
    EXPECT_FALSE(HasCalled(flight, 1, "going_around"));
  }
}

TEST(Arrivals, ItGoesRoundWhenItIsNotStableAndGivesUpAfterThreeTries) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  const Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter()));
  const OrderId down = flight.pilots().GiveOrder(1, Land{});
  PushOffTheLine(flight, 175, 0);
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "go_around", 400));
  EXPECT_THAT(flight.Why(1).maneuver_reason, HasSubstr("not stable"));
  EXPECT_GT(ship.position().z(), 120);
  EXPECT_EQ(flight.Await(down, 1000), Outcome::kUnreachable);
  EXPECT_EQ(CountCalls(flight, 1, "going_around"), 3);
}

TEST(Arrivals, OneThatMustLandDoesSoFromAnUnstableApproach) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::NoseWheelFighter()));
  flight.Step();
  flight.SetHealth(1, 0.35);
  PushOffTheLine(flight, 175, 130);
  ASSERT_TRUE(FlyUntilDown(flight, 1, 1300));
  EXPECT_EQ(CountCalls(flight, 1, "going_around"), 2);
}

TEST(Arrivals, AMomentsGustIsNoReasonToGoRound) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  const Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter()));
  flight.pilots().GiveOrder(1, Land{});
  // Its airspeed reads a quarter too high for half a second in every five.
  flight.misreport = [&](ShipId, State& state) {
    if (ship.position().z() < 160 && ship.position().z() > 40 &&
        std::fmod(flight.time_s(), 5) < 0.5)
      state.local_wind = {-15, 0, 0};
  };
  ASSERT_TRUE(FlyUntilDown(flight, 1, 500));
  EXPECT_FALSE(HasCalled(flight, 1, "going_around"));
}

TEST(Arrivals, TheyWaitStackedApartAndLandAMinuteApartWithTheThirstiestFirst) {
  Flight flight(Windy({-3, 2, 0}));
  flight.PlaceAirfield();
  const std::map<ShipId, double> fuel = {{1, 0.9}, {2, 0.6}, {3, 0.8}, {4, 0.5}, {5, 0.7}};
  for (const auto& [id, share] : fuel) {
    flight.Add(
        id, Inbound(arena::NoseWheelFighter(),
                    {9000 + 200.0 * static_cast<double>(id), 300.0 * static_cast<double>(id), 800},
                    180));
    flight.SetFuel(id, share);
    flight.pilots().GiveOrder(id, Land{});
    flight.Why(id);
  }
  flight.Fly(120);
  std::vector<double> heights_m;
  for (const auto& [id, share] : fuel) {
    if (flight.Why(id).maneuver == "wait") heights_m.push_back(flight.craft(id).position().z());
  }
  std::ranges::sort(heights_m);
  ASSERT_GE(heights_m.size(), 2U);
  for (size_t i = 1; i < heights_m.size(); ++i) EXPECT_GT(heights_m[i] - heights_m[i - 1], 100);

  std::vector<double> times_s;
  for (const ShipId id : {4, 2, 5, 3, 1}) {
    ASSERT_FALSE(flight.craft(id).footing.on_ground) << id;
    ASSERT_TRUE(FlyUntilDown(flight, id, 300, 70));
    times_s.push_back(flight.time_s());
    EXPECT_FALSE(HasCalled(flight, id, "going_around"));
  }
  EXPECT_LT((times_s.back() - times_s.front()) / 4, 60);
  EXPECT_THAT(flight.Crashes(), IsEmpty());
}

TEST(Arrivals, AFlightTurnsBackWithFuelForItsOwnQueue) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  ShipSpec spec = arena::NoseWheelFighter();
  spec.endurance_s = 800;
  for (ShipId id = 1; id <= 5; ++id)
    flight.Add(id, Inbound(spec, {-7000, 5000 + 80.0 * static_cast<double>(id), 900}));
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3, 4, 5}});
  flight.pilots().GiveSquadOrder(1, Patrol{{{-3000, 9000, 900}, {-10'000, 5000, 900}}});
  flight.Fly(100);
  for (ShipId id = 1; id <= 5; ++id) EXPECT_FALSE(HasCalled(flight, id, "low_fuel"));
  for (ShipId id = 1; id <= 5; ++id) {
    ASSERT_TRUE(FlyUntilCall(flight, id, "runway_vacated", 1500));
    // The reserve of 180 s, at the half throttle of a circuit.
    EXPECT_GT(flight.craft(id).fuel, 0.1) << id;
  }
}

TEST(Arrivals, ItDivertsFromARunwayThatIsTooShortForIt) {
  Flight flight(OpenSky());
  flight.PlaceAirfield(
      "strip", {.runways = {{"09", {0, 6000, 0}, {500, 6000, 0}}}, .parking = {{{100, 6080, 0}}}});
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::LevelBomber(), {6000, 6000, 500}, 180));
  flight.Add(2, Inbound(arena::Scout(), {3000, 7000, 300}, 180));
  const OrderId heavy = flight.pilots().GiveOrder(1, Land{"strip"});
  flight.pilots().GiveOrder(2, Land{"strip"});
  EXPECT_EQ(flight.Await(heavy, 700), Outcome::kAborted);
  ExpectParked(flight, 1);
  EXPECT_THAT(PlaceCalled(flight, 1, "diverting"), HasSubstr("home"));
  EXPECT_EQ(PlaceCalled(flight, 2, "cleared_to_land"), "strip 09");
}

TEST(Arrivals, FromABlockedRunwayItGoesToAnotherThereOrElsewhere) {
  for (const bool has_second : {true, false}) {
    Flight flight(OpenSky());
    Airfield home = StandardAirfield();
    if (has_second) home.runways.push_back({"09R", {-600, -400, 0}, {600, -400, 0}});
    flight.PlaceAirfield("home", home);
    flight.PlaceAirfield("away", StandardAirfield({0, 9000, 0}));
    flight.AddSurface(9, arena::Truck(), {{0, 0, 0}}, 0, 1);
    flight.Add(1, Inbound(arena::NoseWheelFighter()));
    flight.pilots().GiveOrder(1, Land{});
    ASSERT_TRUE(FlyUntilDown(flight, 1, 800));
    EXPECT_EQ(PlaceCalled(flight, 1, "diverting"), has_second ? "home 09R" : "away 09");
    EXPECT_NEAR(flight.craft(1).position().y(), has_second ? -400 : 9000, 20);
  }
}

TEST(Arrivals, ALeaderHeadsOnOnceItsWingmanRollsAndIsJoinedOnTheWay) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  const Craft& leader = flight.AddParked(1, Of(arena::NoseWheelFighter()), 1);
  const Craft& wingman = flight.AddParked(2, Of(arena::NoseWheelFighter()), 2);
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
  flight.pilots().GiveSquadOrder(1, GoTo{{60'000, 0, 600}});
  ASSERT_TRUE(FlyUntilCall(flight, 2, "airborne", 400));
  flight.Why(1);
  flight.Fly(1);
  EXPECT_EQ(flight.Why(1).state, "go_to");
  ASSERT_TRUE(
      flight.FlyUntil([&] { return leader.position().distance(wingman.position()) < 200; }, 200));
  EXPECT_GT(leader.position().x(), 4000);
  flight.Fly(90);
  EXPECT_GT(leader.velocity.length(), 100);
}

}  // namespace
}  // namespace sortie::testing
