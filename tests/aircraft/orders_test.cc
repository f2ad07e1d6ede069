#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

TEST(AirOrders, AGoalInsideTheTurnIsReachedWithoutCirclingIt) {
  for (const ShipSpec& spec : {ShipSpec::Fighter(), ShipSpec::Bomber()}) {
    for (const double abeam_m : {100, 250, -500, 900}) {
      SCOPED_TRACE(::testing::Message() << abeam_m << " m at " << spec.cruise_mps << " m/s");
      Flight flight(OpenSky());
      const Craft& ship = flight.Add(1, As(spec, Aircraft({0, 0, 1000}, 0, spec.cruise_mps)));
      double turned_deg = 0;
      double track_deg = 0;
      flight.before_physics = [&] {
        turned_deg += std::abs(std::remainder(TrackDeg(ship) - track_deg, 360));
        track_deg = TrackDeg(ship);
      };
      EXPECT_EQ(flight.Await(flight.GoTo(1, {0, abeam_m, 1000}, 30), 90), Outcome::kArrived);
      EXPECT_LT(turned_deg, 360);
    }
  }
}

TEST(AirOrders, AGoalFarAboveOrBelowIsReached) {
  for (const double rise_m : {2500, -2500}) {
    SCOPED_TRACE(rise_m);
    Flight flight({.scenery = FlatGround(), .hz = 20});
    flight.Add(1, Aircraft({0, 0, 3000}));
    EXPECT_EQ(flight.Await(flight.GoTo(1, {300, 0, 3000 + rise_m}, 100), rise_m > 0 ? 240 : 100),
              Outcome::kArrived);
    EXPECT_EQ(flight.figures().departures, 0);
  }
}

TEST(AirOrders, AWeakClimberReachesAGoalThatItPassesJustUnder) {
  ShipSpec weak = arena::Scout();
  weak.airframe->power_w *= 0.6;
  for (const double rise_m : {200, 260, 320}) {
    SCOPED_TRACE(rise_m);
    Flight flight({.scenery = FlatGround(), .hz = 20});
    flight.Add(1, As(weak, Aircraft({0, 0, 300}, 0, 44)));
    EXPECT_EQ(flight.Await(flight.GoTo(1, {1200, 0, 300 + rise_m}, 60), 240), Outcome::kArrived);
  }
}

TEST(AirOrders, AGoalUndergroundIsUnreachable) {
  for (const Scenery& ground : {FlatGround(), Terrain([](double x, double) { return x / 100; })}) {
    Flight flight({.scenery = ground, .hz = 20});
    flight.Add(1, Aircraft({0, 0, 600}));
    EXPECT_EQ(flight.Await(flight.GoTo(1, {2000, 0, -300}, 100), 180), Outcome::kUnreachable);
    EXPECT_GT(Watch(flight, 1, 20).height_m.least, 50);
  }
}

TEST(AirOrders, AGoalJustAboveTheClearanceIsReached) {
  Flight flight(OpenSky());
  flight.Add(1, Aircraft({0, 0, 400}));
  EXPECT_EQ(flight.Await(flight.GoTo(1, {3000, 0, 75}, 20), 40), Outcome::kArrived);
}

TEST(AirOrders, APatrolFliesItsLapsAndSkipsABuriedPoint) {
  Flight flight({.scenery = Terrain([](double, double) { return 0; }), .hz = 20});
  flight.Add(1, Aircraft({0, 0, 800}));
  const OrderId order = flight.pilots().GiveOrder(
      1, Patrol{.points = {{2000, 0, 800}, {0, 0, -500}, {2000, 2000, 900}, {0, 1000, 800}},
                .laps = 2});
  EXPECT_EQ(flight.Await(order, 150), Outcome::kCompleted);
  EXPECT_LT(flight.craft(1).position().distance({0, 1000, 800}), 260);
}

TEST(AirOrders, HoldCirclesItsPointEvenInAWind) {
  for (const double wind_mps : {0, 20}) {
    SCOPED_TRACE(wind_mps);
    Flight flight({.scenery = FlatGround(), .hz = 20, .wind = {wind_mps, 0, 0}});
    const Craft& ship = flight.Add(1, Aircraft({0, 0, 800}));
    flight.pilots().GiveOrder(1, Hold{Vec3{3000, 0, 1000}});
    flight.Fly(80);
    Range out_m;
    flight.before_physics = [&] { out_m.Add(FlatDistance(ship.position(), {3000, 0, 0})); };
    const Extremes seen = Watch(flight, 1, 100);
    EXPECT_LT(out_m.most, 2200);
    EXPECT_LT(out_m.most - out_m.least, 250);
    EXPECT_NEAR(seen.height_m.least, 1000, 20);
    EXPECT_NEAR(seen.height_m.most, 1000, 20);
  }
}

TEST(AirOrders, AGuardKillsAnIntruderAndIgnoresAPasserBy) {
  Flight flight(OpenSky());
  const Craft& ship = flight.Add(1, Aircraft({0, 0, 1000}));
  flight.pilots().GiveOrder(1, Guard{{0, 0, 1000}, 2000});
  flight.AddHostFlown(2, Aircraft({-3000, 4000, 1000}, 0, 90, 2));
  Range out_m;
  flight.before_physics = [&] { out_m.Add(FlatDistance(ship.position(), {0, 0, 0})); };
  flight.Fly(70);
  EXPECT_LT(out_m.most, 2000) << "it should keep within its area";
  EXPECT_EQ(flight.figures().shots, 0);
  flight.AddHostFlown(3, Aircraft({0, 900, 1000}, 0, 90, 2), Course::Turn(1.3));
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(3); }, 120));
}

TEST(AirOrders, FollowKeepsItsOffset) {
  Flight flight(OpenSky());
  const Craft& leader = flight.AddHostFlown(2, Aircraft({600, 300, 1100}));
  const Craft& ship = flight.Add(1, Aircraft({0, 0, 1000}));
  flight.pilots().GiveOrder(1, Follow{2, Offset{-60, 40, 10}});
  flight.Fly(70);
  EXPECT_LT((ship.position() - leader.position()).distance({-60, -40, 10}), 5);
}

TEST(AirOrders, AnEscortKillsTheAttackerOfItsWardAndReturns) {
  Flight flight(OpenSky());
  flight.AddHostFlown(2, As(ShipSpec::Bomber(), Aircraft({0, 0, 1500}, 0, 90)));
  flight.Add(1, Aircraft({-500, 200, 1500}));
  flight.pilots().GiveOrder(1, Escort{2});
  const auto apart_m = [&] {
    return flight.craft(1).position().distance(flight.craft(2).position());
  };
  flight.Fly(40);
  EXPECT_LT(apart_m(), 200);
  flight.AddHostFlown(3, Aircraft(flight.craft(2).position() + btVector3(-600, 300, 0), 0, 95, 2));
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(3); }, 120));
  EXPECT_TRUE(flight.FlyUntil([&] { return apart_m() < 200; }, 90));
  EXPECT_EQ(flight.figures().friendly_hits, 0);
}

}  // namespace
}  // namespace sortie::testing
