#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

using Method = Strike::Method;

constexpr ShipId kTarget = 20;

Start Raider(const ShipSpec& spec = arena::Attacker(), const std::string& doctrine = "ace",
             double aside_m = 0) {
  Start start = Inbound(spec, {-9000, 1500 + aside_m, 1500});
  start.doctrine = doctrine;
  return start;
}

double MedianMiss(const Flight& flight) {
  std::vector<double> misses_m;
  for (const Happenings::Impact& impact : flight.impacts)
    misses_m.push_back(impact.miss_m.value_or(1e9));
  std::ranges::sort(misses_m);
  return misses_m.empty() ? 1e9 : misses_m[misses_m.size() / 2];
}

// The steepest dive, the lowest height and the most g, until the order ends.
struct Passes {
  Passes(Flight& flight, OrderId order, double seconds) {
    flight.before_physics = [&] {
      if (!flight.alive(1)) return;
      const Craft& ship = flight.craft(1);
      seen.Add(ship);
      dive_deg = std::max(dive_deg, btDegrees(btAsin(-ship.velocity.normalized().z())));
      air_brakes = std::max(air_brakes, ship.controls.systems.air_brakes);
    };
    outcome = flight.Await(order, seconds);
    flight.before_physics = nullptr;
    EXPECT_THAT(flight.Crashes(), IsEmpty());
    EXPECT_GT(seen.height_m.least, 45);
    EXPECT_LT(seen.load_g.most, 7.3);
    EXPECT_LT(seen.indicated_mps.most, 210);
  }

  Outcome outcome;
  Extremes seen;
  double dive_deg = 0;
  float air_brakes = 0;
};

TEST(GroundAttack, DiveBombsFallNearVerticallyOnTheTargetInAWind) {
  Flight flight(Windy({4, -6, 0}));
  flight.Add(1, Raider());
  flight.AddSurface(kTarget, arena::RangeTarget(), {{0, 0, 0}});
  const Passes passes(flight, flight.pilots().GiveOrder(1, Strike{kTarget, Method::kDiveBombing}),
                      700);
  EXPECT_EQ(passes.outcome, Outcome::kOutOfAmmunition);
  EXPECT_EQ(flight.impacts.size(), 2U);
  EXPECT_LT(MedianMiss(flight), 20);
  EXPECT_GT(passes.dive_deg, 72);
  EXPECT_EQ(passes.air_brakes, 1);
  EXPECT_EQ(std::ranges::count(flight.RadioCalls(1), "bombs_away"), 2);
}

TEST(GroundAttack, WithoutAirBrakesTheDiveIsShallower) {
  Flight flight(OpenSky());
  ShipSpec spec = arena::Attacker();
  spec.airframe->systems.air_brakes = false;
  flight.Add(1, Raider(spec));
  flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}, {0, 9000, 0}}, 10);
  const Passes passes(flight, flight.pilots().GiveOrder(1, Strike{kTarget, Method::kDiveBombing}),
                      700);
  EXPECT_EQ(passes.outcome, Outcome::kTargetDestroyed);
  EXPECT_NEAR(passes.dive_deg, 52, 12);
}

TEST(GroundAttack, ABomberDropsSticksOnAPointFromLevelFlight) {
  Flight flight(Windy({-3, 7, 0}));
  flight.Add(1, Raider(arena::LevelBomber()));
  const Passes passes(
      flight, flight.pilots().GiveOrder(1, Strike{.target = Vec3{}, .height_m = 1200}), 700);
  EXPECT_EQ(passes.outcome, Outcome::kCompleted);
  ASSERT_EQ(flight.impacts.size(), 8U);
  EXPECT_LT(flight.impacts[0].position.length(), 45);
  EXPECT_GT(passes.seen.height_m.least, 1100);
}

TEST(GroundAttack, RocketsAndGunsDestroyAMovingTruckFromADive) {
  for (const Method method : {Method::kRockets, Method::kStrafe}) {
    SCOPED_TRACE(static_cast<int>(method));
    Flight flight(Windy({0, 5, 0}));
    flight.Add(1, Raider());
    flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}, {3000, 9000, 0}}, 10);
    const Passes passes(flight, flight.pilots().GiveOrder(1, Strike{kTarget, method}), 500);
    EXPECT_EQ(passes.outcome, Outcome::kTargetDestroyed);
    EXPECT_NEAR(passes.dive_deg, 23, 12);
    EXPECT_EQ(flight.impacts.empty(), method == Method::kStrafe);
    EXPECT_EQ(flight.craft(1).weapons[0].fired == 0, method == Method::kRockets);
  }
}

TEST(GroundAttack, AFlightClearsAnAreaWithAllThatItCarries) {
  Flight flight(OpenSky());
  for (ShipId id = 1; id <= 3; ++id)
    flight.Add(id, Raider(arena::Attacker(), "hard", 60.0 * static_cast<double>(id)));
  for (int i = 0; i < 9; ++i)
    flight.AddSurface(kTarget + i, arena::Truck(), {{90.0 * i, 40.0 * (i % 2), 0}});
  flight.AddSurface(40, arena::Truck(), {{0, 3000, 0}});
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}});
  const Passes passes(
      flight, flight.pilots().GiveSquadOrder(1, Strike{.target = Vec3{}, .radius_m = 1000}), 1500);
  EXPECT_EQ(passes.outcome, Outcome::kCompleted);
  EXPECT_EQ(flight.match.crafts().size(), 4U);
  EXPECT_TRUE(flight.alive(40));
  EXPECT_TRUE(HasCalled(flight, 1, "attack_target"));
  EXPECT_TRUE(HasCalled(flight, 2, "acknowledged"));
}

TEST(GroundAttack, NoBombFallsBesideAnAlly) {
  Flight flight(OpenSky());
  flight.Add(1, Raider());
  flight.AddSurface(kTarget, arena::RangeTarget(), {{0, 0, 0}});
  flight.AddSurface(21, arena::Truck(), {{12, 0, 0}}, 0, 1);
  flight.pilots().GiveOrder(1, Strike{kTarget, Method::kDiveBombing});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "pull_out", 400));
  flight.Fly(15);
  EXPECT_THAT(flight.impacts, IsEmpty());
}

TEST(GroundAttack, ItKeepsClearOfTheHillsRoundItsTarget) {
  Flight flight(
      {.scenery = Terrain(
           [](double x, double y) { return 450 * (1 - std::exp(-std::pow(x + 0.3 * y, 2) / 2e6)); },
           30'000, 150),
       .hz = 30});
  flight.Add(1, Raider());
  flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}});
  EXPECT_EQ(
      Passes(flight, flight.pilots().GiveOrder(1, Strike{kTarget, Method::kRockets}), 900).outcome,
      Outcome::kTargetDestroyed);
}

TEST(GroundAttack, ItWeavesUnderFlakAndOtherwiseLeavesTheGroundAlone) {
  Flight flight(OpenSky());
  const Craft& ship = flight.Add(1, Inbound(arena::Attacker(), {-3000, 300, 600}));
  flight.AddSurface(kTarget, Harmless(arena::AntiAircraftGun()), {{0, 0, 0}});
  const OrderId patrol =
      flight.pilots().GiveOrder(1, Patrol{.points = {{6000, 300, 600}}, .laps = 1});
  ASSERT_TRUE(flight.FlyUntil([&] { return flight.Why(1).state == "evade"; }, 25));
  EXPECT_THAT(flight.Why(1).state_reason, HasSubstr("guns on the ground"));
  Range track_deg;
  flight.before_physics = [&] { track_deg.Add(TrackDeg(ship)); };
  EXPECT_EQ(flight.Await(patrol, 100), Outcome::kCompleted);
  EXPECT_GT(track_deg.most, 12);
  EXPECT_LT(track_deg.least, -12);
  EXPECT_EQ(ship.weapons[0].fired, 0);
}

TEST(GroundAttack, AFighterInterruptsItAndThenItGoesOn) {
  Flight flight(OpenSky());
  flight.Add(1, Raider());
  flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}});
  const OrderId strike = flight.pilots().GiveOrder(1, Strike{kTarget, Method::kStrafe});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "run_in", 30));
  flight.Add(
      2, As(Harmless(), Aircraft(flight.craft(1).position() + btVector3(0, 1000, 0), -90, 120, 2)));
  flight.pilots().GiveOrder(2, Engage{});
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.Why(1).state == "attack"; }, 3));
  flight.match.Remove(2, false);
  EXPECT_EQ(flight.Await(strike, 400), Outcome::kTargetDestroyed);
}

TEST(AirControl, AControllerDirectsAFlightUntilItsAreaIsClear) {
  Flight flight(OpenSky());
  ShipSpec blind = arena::Attacker();
  blind.extra_sheet += "senses { range_m: 1500 }";
  ShipSpec scout = arena::Scout();
  scout.extra_sheet += "senses { range_m: 4000 }";
  flight.Add(1, Raider(blind));
  flight.Add(2, Raider(blind, "ace", 70));
  flight.Add(5, Inbound(scout, {0, -7000, 900}, 90));
  flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}});
  flight.AddSurface(21, Harmless(arena::AntiAircraftGun()), {{900, 0, 0}});
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
  flight.pilots().GiveOrder(5, ControlArea{{0, 0, 900}, 2500});
  EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, Support{5, Vec3{-9000, 0, 1500}}), 1200),
            Outcome::kCompleted);
  EXPECT_FALSE(flight.alive(kTarget) || flight.alive(21));
  const std::vector<std::string> said = flight.RadioCalls(5);
  ASSERT_GE(said.size(), 3U);
  EXPECT_EQ(said.front(), "stand_by");
  EXPECT_THAT(said, Contains("direct_to_target"));
  EXPECT_EQ(said.back(), "area_clear");
  EXPECT_THAT(flight.RadioCalls(1), ::testing::IsSupersetOf({"checking_in", "acknowledged"}));
  EXPECT_TRUE(std::ranges::any_of(flight.events, [](const Event& event) {
    return event.radio.call == Radio::Call::kTargetDestroyed && event.radio.to_ship_id == 5U;
  }));
}

TEST(AirControl, FightersAreSentAtAircraftBeforeTheGround) {
  Flight flight(OpenSky());
  flight.Add(1, Raider(arena::NoseWheelFighter()));
  flight.Add(5, Inbound(arena::Scout(), {0, -1000, 400}));
  flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}});
  Start intruder = Inbound(arena::Scout(), {500, 500, 1500});
  intruder.team = 2;
  flight.Add(6, intruder);
  flight.pilots().GiveOrder(5, ControlArea{{0, 0, 400}, 3000});
  flight.pilots().GiveOrder(1, Support{5});
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(6); }, 400));
  EXPECT_TRUE(flight.alive(kTarget));
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(kTarget); }, 400));
}

TEST(AirControl, APlayerDirectsWithSetTarget) {
  Flight flight(OpenSky());
  flight.Add(1, Raider());
  flight.AddSurface(5, arena::Truck(), {{0, -2000, 0}}, 0, 1);
  flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}});
  flight.pilots().GiveOrder(1, Support{5});
  flight.Fly(20);
  EXPECT_THAT(flight.RadioCalls(5), ElementsAre("stand_by"));
  flight.pilots().SetTarget(5, kTarget);
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(kTarget); }, 600));
}

TEST(GroundAttack, ItStrafesThroughADelay) {
  Flight flight({.scenery = FlatGround(), .hz = 20, .delay_s = 0.1});
  flight.Add(1, Raider(arena::NoseWheelFighter()));
  flight.AddSurface(kTarget, arena::Truck(), {{0, 0, 0}});
  EXPECT_EQ(Passes(flight, flight.pilots().GiveOrder(1, Strike{kTarget}), 500).outcome,
            Outcome::kTargetDestroyed);
}

TEST(AirControl, AFlightIsToldWhenItsControllerLeaves) {
  Flight flight(OpenSky());
  flight.Add(1, Raider());
  flight.Add(5, Inbound(arena::Scout(), {0, -1000, 400}));
  flight.pilots().GiveOrder(5, ControlArea{{0, 0, 400}, 3000});
  const OrderId support = flight.pilots().GiveOrder(1, Support{5});
  EXPECT_EQ(flight.Await(support, 30), Outcome::kNone);
  flight.pilots().CancelOrders(5);
  EXPECT_EQ(flight.Await(support, 2), Outcome::kTargetGone);
}

}  // namespace
}  // namespace sortie::testing
