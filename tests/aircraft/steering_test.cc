#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

TEST(AirSteering, ItMakesGoodTheVelocityOverTheGroundInAWind) {
  for (const btVector3& wanted :
       {btVector3(0, 120, 0), btVector3(-100, -30, 6), btVector3(90, 90, -12)}) {
    Scenario windy = OpenSky();
    windy.wind = {10, -12, 0};
    Flight flight(windy);
    const Craft& ship = flight.Add(1, Aircraft({0, 0, 2000}));
    flight.FlyUntil(
        [&] {
          flight.pilots().GiveOrder(1, Steer{{wanted.x(), wanted.y(), wanted.z()}});
          return false;
        },
        60);
    EXPECT_LT(ship.velocity.distance(wanted), 3);
    EXPECT_EQ(flight.figures().departures, 0);
    EXPECT_THAT(flight.events, IsEmpty());
  }
}

TEST(AirSteering, AScriptCanNeitherCrashItNorStallIt) {
  for (const Vec3& wanted :
       {Vec3{0, 0, -200}, Vec3{100, 0, -100}, Vec3{0, 0, 300}, Vec3{-5, 0, 0}, Vec3{}}) {
    SCOPED_TRACE(::testing::Message() << wanted.x << ", " << wanted.z);
    Flight flight(OpenSky());
    flight.Add(1, Aircraft({0, 0, 900}));
    flight.pilots().GiveOrder(1, Steer{wanted});
    EXPECT_GT(Watch(flight, 1, 90).height_m.least, 50);
    EXPECT_EQ(flight.figures().departures, 0);
  }
}

TEST(AirSteering, ToldToStopItCirclesWhereItIs) {
  Flight flight(OpenSky());
  const Craft& ship = flight.Add(1, Aircraft({0, 0, 900}));
  flight.pilots().GiveOrder(1, Steer{});
  const Extremes seen = Watch(flight, 1, 180);
  EXPECT_LT(FlatDistance(ship.position(), {0, 0, 0}), 3500);
  EXPECT_LT(seen.height_m.most - seen.height_m.least, 100);
}

TEST(AirSteering, SteeredRoughlyAtAnEnemyItDoesTheAimingItself) {
  Flight flight(OpenSky());
  const Craft& ship = flight.Add(1, Aircraft({0, 0, 1500}, 0, 130));
  flight.AddHostFlown(2, Aircraft({900, 500, 1550}, 0, 100, 2), {.airspeed_mps = 100});
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        if (!flight.alive(2)) return true;
        const btVector3 line = flight.craft(2).position() - ship.position();
        const btVector3 rough = line.normalized().rotate({0, 0, 1}, btRadians(10)) * 135;
        flight.pilots().GiveOrder(
            1, Steer{.velocity = {rough.x(), rough.y(), rough.z()}, .aim_at_id = 2});
        return false;
      },
      90));
  EXPECT_TRUE(flight.alive(1));
}

TEST(AirSteering, HoldingFireItKeepsToTheVelocity) {
  Flight flight(OpenSky());
  const Craft& ship = flight.Add(1, Aircraft({0, 0, 1500}, 0, 120));
  flight.AddHostFlown(2, Aircraft({400, 150, 1500}, 0, 120, 2), {.airspeed_mps = 120});
  Order order = Steer{.velocity = {120, 0, 0}, .aim_at_id = 2};
  order.hold_fire = true;
  flight.pilots().GiveOrder(1, order);
  flight.Fly(15);
  EXPECT_LT(std::abs(ship.position().y()), 30);
}

TEST(AirSteering, AParkedAircraftTakesOffFirst) {
  Flight flight({.scenery = FlatGround(), .hz = 30});
  flight.PlaceAirfield();
  const Craft& ship = flight.AddParked(1, As(arena::NoseWheelFighter(), {}));
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        flight.pilots().GiveOrder(1, Steer{{0, 100, 3}});
        return ship.position().y() > 3000 && ship.position().z() > 100;
      },
      400));
  EXPECT_THAT(flight.Crashes(), IsEmpty());
}

}  // namespace
}  // namespace sortie::testing
