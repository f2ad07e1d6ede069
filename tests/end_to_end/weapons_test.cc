#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using arena::WeaponSpec;

ShipSpec Armed(ShipSpec spec, std::vector<WeaponSpec> weapons) {
  spec.weapons = std::move(weapons);
  return spec;
}

Craft& AddNumberedDrone(Flight& flight, ShipId id, btVector3 position,
                        btVector3 velocity = {0, 0, 0}) {
  return flight.Add(
      id, {.position = position, .velocity = velocity, .team = 2, .flown_by = FlownBy::kHost});
}

std::vector<Event> Launches(const Flight& flight) {
  std::vector<Event> launches;
  std::ranges::copy_if(flight.events, std::back_inserter(launches),
                       [](const Event& event) { return event.kind == Event::Kind::kLaunch; });
  return launches;
}

TEST(Weapons, BroadsidesAreBroughtToBear) {
  for (const ShipSpec& hull : {ShipSpec::Planar(), ShipSpec()}) {
    for (const double side : {1, -1}) {
      Flight flight;
      Craft& ship = flight.Add(1, {.declared = Armed(hull, {{.yaw_deg = 90}, {.yaw_deg = -90}})});
      AddNumberedDrone(flight, 2, {40, -150 * side, hull.planar ? 0.0 : 40.0}, {8, 0, 0});
      flight.pilots().GiveOrder(1, Attack{2});
      ASSERT_TRUE(flight.FlyUntil([&] { return flight.figures().hits > 0; }, 10));
      EXPECT_EQ(ship.weapons[side > 0 ? 1 : 0].fired, 0) << "the nearer side should be used";
      EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(2); }, 25)) << hull.planar;
      EXPECT_GT(flight.figures().hits, 0.6 * flight.figures().shots);
    }
  }
}

TEST(Weapons, ABeamIsNotLed) {
  Flight flight;
  flight.Add(1, {.declared = Armed({}, {{.kind = WeaponSpec::Kind::kBeam}}), .doctrine = "ace"});
  AddNumberedDrone(flight, 2, {150, -100, 0}, {0, 28, 0});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 25), Outcome::kTargetDestroyed);
  EXPECT_GT(flight.figures().hits, 0.8 * flight.figures().shots);
}

TEST(Weapons, TurretsFindTheirOwnTargetsWithinTheirArcsOnTheWay) {
  const WeaponSpec::Turret side{
      .yaw_arc_deg = 70, .min_pitch_deg = -10, .max_pitch_deg = 60, .rate_dps = 60};
  Flight flight({.delay_s = 0.05, .engine = arena::EngineAxes(Axes::Unreal())});
  Craft& ship = flight.Add(
      1,
      {.declared = Armed({}, {{.yaw_deg = 90, .turret = side}, {.yaw_deg = -90, .turret = side}}),
       .doctrine = "ace"});
  Craft& right = AddNumberedDrone(flight, 2, {100, -90, 30}, {20, 0, 0});
  Craft& left = AddNumberedDrone(flight, 3, {100, 120, 0}, {20, 0, 0});
  Craft& below = AddNumberedDrone(flight, 4, {60, 20, -70}, {20, 0, 0});
  Order order = GoTo{flight.match.engine().Point({2000, 0, 0})};
  order.speed_mps = 30;
  flight.pilots().GiveOrder(1, order);
  flight.Fly(6);
  EXPECT_LT(right.health, 0.6);
  EXPECT_LT(left.health, 0.6);
  EXPECT_EQ(below.health, 1);
  EXPECT_GT(flight.figures().hits, 0.6 * flight.figures().shots);
  EXPECT_NEAR(HeadingDeg(ship), 0, 1);
  ASSERT_EQ(flight.pilots().AimsFor(1).size(), 2);
  EXPECT_EQ(flight.pilots().AimsFor(1)[0].target_id, 2);
  EXPECT_NEAR(flight.pilots().AimsFor(1)[0].yaw_deg, 65, 20);
}

TEST(Weapons, TheShipTurnsToPutItsTargetWithinATurretsArc) {
  Flight flight;
  flight.Add(1, {.declared = Armed(ShipSpec::Planar(),
                                   {{.yaw_deg = 180, .turret = {{.yaw_arc_deg = 40}}}})});
  AddNumberedDrone(flight, 2, {150, 0, 0});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 25), Outcome::kTargetDestroyed);
}

TEST(Weapons, FireOnlyWhileTheHostReportsThemReady) {
  Flight flight;
  Craft& ship = flight.Add(1, {.declared = Armed({}, {{.damage = 0, .heat_per_round = 0.3}})});
  AddNumberedDrone(flight, 2, {100, 0, 0});
  flight.pilots().GiveOrder(1, Attack{2});
  int hot_ticks = 0;
  flight.before_physics = [&] {
    if (!ship.weapons[0].overheated || ship.weapons[0].heat < 0.05) return;
    ++hot_ticks;
    EXPECT_EQ(flight.pilots().CommandsFor(1).controls.fire, 0);
  };
  flight.Fly(10);
  EXPECT_GT(hot_ticks, 200);
  EXPECT_GT(flight.figures().shots, 12);
}

TEST(Weapons, OneThatIsNeverReadyIsNoLongerCountedOn) {
  Flight flight;
  flight.Add(1, {.declared = Armed(ShipSpec::Planar(),
                                   {{.yaw_deg = 90, .rounds_per_s = 1e-3, .range_m = 900},
                                    {.yaw_deg = -90, .range_m = 150}})});
  AddNumberedDrone(flight, 2, {0, -400, 0});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 60), Outcome::kTargetDestroyed);
}

TEST(Weapons, ABroadsideShipWithNoStrafeClosesBowFirst) {
  ShipSpec frigate = Armed(ShipSpec::Planar(), {{.yaw_deg = 90, .range_m = 600, .damage = 0}});
  frigate.sideways_mps2 = 0;
  Flight flight({.hz = 30});
  Craft& ship = flight.Add(1, {.declared = frigate});
  AddNumberedDrone(flight, 2, {0, -500, 0});
  flight.pilots().GiveOrder(1, Attack{2});
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        return ship.position().distance({0, -500, 0}) < 300 && flight.figures().hits > 10;
      },
      40));
}

TEST(Weapons, ATurretTakesAClearTargetOverOneBehindARock) {
  Flight flight;
  flight.Add(1, {.declared = Armed({}, {{.turret = WeaponSpec::Turret{}}})});
  AddNumberedDrone(flight, 2, {150, 0, 0});
  const Craft& clear = AddNumberedDrone(flight, 3, {0, 190, 0});
  flight.match.AddRock({.id = 9, .position = {90, 0, 0}});
  flight.Fly(5);
  EXPECT_LT(clear.health, 1);
}

TEST(Weapons, DoNotFireThroughARock) {
  Flight flight;
  flight.Add(1, {.declared = ShipSpec::Planar()});
  AddNumberedDrone(flight, 2, {160, 0, 0});
  flight.match.AddRock({.id = 9, .position = {110, 0, 0}, .radius_m = 30});
  const OrderId order = flight.pilots().GiveOrder(1, Attack{2});
  EXPECT_TRUE(flight.FlyUntil(
      [&] { return flight.Why(1).hold_fire_reason == "an obstacle is in the line of fire"; }, 1));
  EXPECT_EQ(flight.Await(order, 40), Outcome::kTargetDestroyed);
  EXPECT_GT(flight.figures().hits, 0.75 * flight.figures().shots);
}

TEST(Weapons, AMissileIsLaunchedOnceAfterALockWithinItsRanges) {
  Flight flight({.delay_s = 0.1});
  Craft& ship =
      flight.Add(1, {.heading_deg = 90, .declared = Armed({}, {WeaponSpec::Launcher(2)})});
  Craft& drone = AddNumberedDrone(flight, 2, {450, 0, 0});
  flight.pilots().GiveOrder(1, Attack{2});
  ASSERT_TRUE(flight.FlyUntil([&] { return std::abs(HeadingDeg(ship)) < 17; }, 5));
  flight.Fly(0.8);
  EXPECT_THAT(Launches(flight), ::testing::IsEmpty());
  flight.Fly(0.6);
  ASSERT_EQ(Launches(flight).size(), 1);
  EXPECT_EQ(Launches(flight)[0].target_id, 2);
  flight.Fly(30);
  EXPECT_EQ(Launches(flight).size(), 2) << "the launcher is empty, and the host says so";
  EXPECT_EQ(drone.health, 0.5);
  EXPECT_GT(ship.position().distance(drone.position()), 250);
}

TEST(Weapons, CountermeasuresAreReleasedShortlyBeforeAMissileArrives) {
  WeaponSpec flares = WeaponSpec::Flares(5);
  flares.decoy_chance = 1;
  Flight flight;
  flight.Add(1, {.declared = Armed({}, {{}, flares})});
  flight.match.simulation().ordnance().Add(
      {.shooter = 99, .team = 2, .target = 1, .position = {600, 0, 0}, .velocity = {-110, 0, 0}});
  flight.Fly(2.5);
  EXPECT_THAT(Launches(flight), ::testing::IsEmpty());
  flight.Fly(6);
  ASSERT_EQ(Launches(flight).size(), 1) << "one that has lost its lock needs no more";
  EXPECT_EQ(Launches(flight)[0].weapon, 1);
  EXPECT_EQ(flight.figures().missile_hits, 0);
}

TEST(Weapons, ALaunchDoesNotReachAShipThatHasTakenTheId) {
  Flight flight;
  const ShipSpec spec = Armed({}, {WeaponSpec::Launcher(2)});
  flight.Add(1, {.declared = spec});
  AddNumberedDrone(flight, 2, {450, 0, 0});
  flight.pilots().GiveOrder(1, Attack{2});
  flight.Fly(0.9);
  // The ticks on which it launches are answered only after the ship has been replaced.
  flight.match.TellStates();
  ASSERT_TRUE(flight.pilots().Post(1.3).ok());
  flight.match.Remove(1, true);
  flight.Add(1, {.declared = spec});
  flight.Fly(1);
  EXPECT_THAT(Launches(flight), ::testing::IsEmpty());
}

TEST(Weapons, FaultsInASheetAreNamed) {
  World world;
  const std::string hull = "hull { radius_m: 3 } ";
  for (const auto& [sheet, field] : std::vector<std::pair<std::string, std::string>>{
           {"hull { radius_m: 3 length_m: 2 }", "hull.radius_m"},
           {"hull { length_m: 2 }", "hull.width_m"},
           {hull + "planar { cruise_speed_mps: 9 throttle { accel_mps2: 3 } }", "planar.yaw"},
           {hull + "weapons { beam {} }", "weapons[0].beam.range_m"},
           {hull + "weapons { launcher { range_m: 5 min_range_m: 9 } }", "min_range_m"},
           {hull + "weapons { beam { range_m: 9 } turret { min_pitch_deg: 9 max_pitch_deg: 0 } }",
            "min_pitch_deg"}}) {
    EXPECT_THAT(world.DefineVehicle("ship", sheet).message, ::testing::HasSubstr(field));
  }
}

}  // namespace
}  // namespace sortie::testing
