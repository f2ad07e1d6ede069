// How an aircraft is flown when nothing forces the pilot's hand.
#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

// What an onlooker would see of one aircraft, after its first seconds.
struct Conduct {
  explicit Conduct(Flight& flight, double settling_s = 6) {
    flight.before_physics = [this, &flight, settling_s] {
      if (!flight.alive(1) || flight.time_s() < settling_s) return;
      const Craft& craft = flight.craft(1);
      bank_deg.Add(std::abs(craft.air.bank_deg));
      roll_dps.Add(btDegrees(std::abs(craft.spin.dot(craft.nose()))));
      load_g.Add(craft.air.load_g);
      throttle_travel +=
          std::abs(craft.controls.throttle - throttle.value_or(craft.controls.throttle));
      throttle = craft.controls.throttle;
      lit_ticks += craft.controls.boost ? 1 : 0;
    };
  }

  Range bank_deg, roll_dps, load_g;
  std::optional<float> throttle;
  double throttle_travel = 0;
  int lit_ticks = 0;
};

// Out and back, with a turn each way.
Outcome FlyDogLeg(Flight& flight, double height_m, double seconds = 400) {
  return flight.Await(
      flight.pilots().GiveOrder(
          1, Patrol{.points = {{2000, 0, height_m}, {0, 4000, height_m}, {4000, 6000, height_m}},
                    .radius_m = 100,
                    .laps = 1}),
      seconds);
}

TEST(Manners, ATransportBanksRollsAndPullsGently) {
  Flight flight({.scenery = FlatGround(), .hz = 20, .delay_s = 0.1, .wind = {10, -11, 0}});
  flight.Add(1, As(ShipSpec::Bomber(), Aircraft({0, 0, 1500}, 0, 90)));
  const Conduct seen(flight);
  EXPECT_EQ(FlyDogLeg(flight, 1500), Outcome::kCompleted);
  EXPECT_GT(seen.bank_deg.most, 28);
  EXPECT_LT(seen.bank_deg.most, 35);
  EXPECT_LT(seen.roll_dps.most, 13);
  EXPECT_GT(seen.load_g.least, 0.7);
  EXPECT_LT(seen.load_g.most, 1.4);
}

TEST(Manners, AFighterBanksSteeplyOnlyWhenHigh) {
  for (const auto& [height_m, least_deg, most_deg] : {std::tuple(1500, 60, 73), {250, 30, 42}}) {
    Flight flight(OpenSky());
    flight.Add(1, Aircraft({0, 0, static_cast<double>(height_m)}));
    const Conduct seen(flight);
    EXPECT_EQ(FlyDogLeg(flight, height_m), Outcome::kCompleted);
    EXPECT_GT(seen.bank_deg.most, least_deg);
    EXPECT_LT(seen.bank_deg.most, most_deg);
  }
}

TEST(Manners, AreDoctrine) {
  Flight flight(OpenSky());
  Start start = As(ShipSpec::Bomber(), Aircraft({0, 0, 200}, 0, 90));
  start.doctrine =
      flight.Doctrine("airmanship { route_bank_deg: 50 low_height_m: 0 route_roll_dps: 5 }");
  flight.Add(1, start);
  const Conduct seen(flight);
  EXPECT_EQ(FlyDogLeg(flight, 200), Outcome::kCompleted);
  EXPECT_GT(seen.bank_deg.most, 42);
  EXPECT_LT(seen.bank_deg.most, 53);
  EXPECT_LT(seen.roll_dps.most, 7);
}

TEST(Manners, APointInsideATransportsTurnIsReachedWithinOneCircleInAnyWind) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    arena::Dice dice(seed, 0);
    Flight flight({.scenery = FlatGround(),
                   .hz = 15,
                   .wind = {dice.Between(-11, 11), dice.Between(-11, 11), 0}});
    flight.Add(1, As(ShipSpec::Bomber(), Aircraft({0, 0, 1500}, 0, 90)));
    const btVector3 point(dice.Between(-1000, 1500), dice.Between(-2000, 2000), 1500);
    // A circle takes 95 s.
    EXPECT_EQ(flight.Await(flight.GoTo(1, point, 80), 130), Outcome::kArrived);
  }
}

TEST(Manners, AWingmanThatJoinsLowKeepsThemTooHoweverSlowItsArm) {
  for (const char* doctrine : {"", "airmanship { stick_travel_s: 2 }"}) {
    SCOPED_TRACE(doctrine);
    Flight flight(OpenSky());
    Start start = Aircraft({-800, 900, 170}, 60, 90);
    start.doctrine = flight.Doctrine(doctrine);
    flight.Add(1, start);
    flight.AddHostFlown(2, Aircraft({0, 0, 200}, 0, 100));
    flight.pilots().SetSquad({.id = 1, .member_ids = {2, 1}});
    const Conduct seen(flight, 0);
    EXPECT_GT(Watch(flight, 1, 150).height_m.least, 60);
    EXPECT_LT(seen.bank_deg.most, 45);
    EXPECT_LT(flight.craft(1).position().distance(flight.craft(2).position()), 120);
  }
}

TEST(Manners, ASteepDescentStaysUnderTheGreatestSpeedWithoutAPullOut) {
  Flight flight(OpenSky());
  ShipSpec spec = ShipSpec::Bomber();
  spec.airframe->max_speed_mps = 110;
  const Craft& ship = flight.Add(1, As(spec, Aircraft({0, 0, 3000}, 0, 95)));
  flight.GoTo(1, {7000, 0, 800}, 100);
  const Conduct seen(flight);
  EXPECT_LT(Watch(flight, 1, 55).indicated_mps.most, 106);
  EXPECT_LT(seen.load_g.most, 1.3);
  EXPECT_LT(ship.position().z(), 2300);
}

TEST(Hands, TheStickMovesNoFasterThanTheDoctrinesArm) {
  Flight flight(OpenSky());
  Start start = As(Harmless(), Aircraft({0, 0, 1500}));
  start.doctrine = flight.Doctrine("airmanship { stick_travel_s: 0.25 }");
  const Craft& ship = flight.Add(1, start);
  flight.AddHostFlown(2, Aircraft({-400, 100, 1500}, 180, 100, 2), Course::Turn(2));
  flight.pilots().GiveOrder(1, Attack{2});
  flight.Fly(0.2);
  Range step;
  Controls before = ship.controls;
  flight.before_physics = [&] {
    for (const auto axis : {&Controls::pitch, &Controls::roll, &Controls::yaw})
      step.Add(std::abs(ship.controls.*axis - before.*axis));
    before = ship.controls;
  };
  flight.Fly(30);
  EXPECT_NEAR(step.most, 1 / (0.25 * 30), 1e-3);
}

TEST(Hands, TheThrottleDoesNotHuntHoweverSlowTheEngine) {
  for (const double lag_s : {0.2, 2.0, 5.0}) {
    SCOPED_TRACE(lag_s);
    Flight flight({.scenery = FlatGround(), .hz = 20, .delay_s = 0.1});
    Start start = Aircraft({0, 0, 1500});
    start.truth = start.declared;
    start.truth->airframe->throttle_lag_s = lag_s;
    const Craft& ship = flight.Add(1, start);
    flight.pilots().GiveOrder(1, AtSpeed(GoTo{{100'000, 0, 1500}}, 130));
    flight.Fly(40);
    flight.pilots().GiveOrder(1, AtSpeed(GoTo{{100'000, 0, 1500}}, 120));
    const Conduct seen(flight, 80);
    flight.Fly(100);
    EXPECT_NEAR(ship.air.true_airspeed_mps, 120, 0.5);
    EXPECT_LT(seen.throttle_travel, 0.1);
  }
}

TEST(Afterburner, IsLitInAFightAndForAnOrderedSpeedButNotOnARoute) {
  const auto lit_ticks = [](const Order& order, bool has_enemy = false) {
    Flight flight(OpenSky());
    flight.Add(1, As(Harmless(ShipSpec::Jet()), Aircraft({0, 0, 1500}, 0, 90)));
    Start enemy = As(ShipSpec::Jet(), Aircraft({3000, 0, 3000}, 0, 250, 2));
    if (has_enemy) flight.AddHostFlown(2, enemy);
    flight.pilots().GiveOrder(1, order);
    const Conduct seen(flight, 0);
    flight.Fly(20);
    return seen.lit_ticks;
  };
  EXPECT_EQ(lit_ticks(GoTo{{20'000, 0, 6000}}), 0);
  EXPECT_GT(lit_ticks(AtSpeed(GoTo{{20'000, 0, 1500}}, 380)), 300);
  EXPECT_GT(lit_ticks(Attack{2}, true), 300);
}

TEST(Afterburner, IsNeverAskedOfAnAircraftThatHasNone) {
  Flight flight(OpenSky());
  flight.Add(1, Aircraft({0, 0, 1500}));
  flight.AddHostFlown(2, Aircraft({2000, 0, 2500}, 0, 140, 2));
  flight.pilots().GiveOrder(1, Attack{2});
  const Conduct seen(flight, 0);
  flight.Fly(10);
  EXPECT_EQ(seen.lit_ticks, 0);
}

TEST(StallSpeed, FifteenPercentEitherWayChangesTheHardestTurnLittle) {
  const auto turned_deg = [](double share) {
    Flight flight(OpenSky());
    Start start = As(Harmless(), Aircraft({0, 0, 3000}, 0, 120));
    start.truth = start.declared;
    start.declared.airframe->max_lift /= share * share;
    start.doctrine =
        flight.Doctrine("preset: 'ace' airmanship { maneuvers: 'turn_and_shoot' foresight_s: 0 }");
    const Craft& ship = flight.Add(1, start);
    Craft& enemy = flight.AddHostFlown(2, Aircraft({0, 300, 3000}, 0, 120, 2));
    flight.pilots().GiveOrder(1, Attack{2});
    double turned = 0;
    btVector3 before = ship.velocity;
    flight.before_physics = [&] {
      // The enemy stays abeam.
      enemy.pose.setOrigin(ship.position() +
                           btVector3(0, 0, 1).cross(ship.velocity).normalized() * 300);
      turned += btDegrees(std::exchange(before, ship.velocity).angle(ship.velocity));
    };
    flight.Fly(25);
    EXPECT_EQ(flight.figures().departures, 0);
    return turned;
  };
  const double right_deg = turned_deg(1);
  EXPECT_NEAR(turned_deg(0.85) / right_deg, 1, 0.08);
  EXPECT_NEAR(turned_deg(1.15) / right_deg, 1, 0.08);
}

TEST(Flaps, ThatLiftAGreatDealNeitherBalloonItNorLandItOnItsNose) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  ShipSpec spec = arena::Scout();
  spec.airframe->systems.flap_lift = 1.8;
  const Craft& ship = flight.Add(1, As(spec, Aircraft({-3000, 2000, 300}, 0, spec.cruise_mps)));
  Range height_m;
  double last_pitch_deg = 0;
  flight.before_physics = [&] {
    if (!flight.alive(1) || !flight.touchdowns.empty()) return;
    height_m.Add(ship.position().z());
    last_pitch_deg = btDegrees(btAsin(ship.nose().z()));
  };
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Land{"home"}), 600), Outcome::kArrived);
  EXPECT_LT(height_m.most, 325);
  EXPECT_GT(last_pitch_deg, 0);
  ExpectParked(flight, 1);
}

}  // namespace
}  // namespace sortie::testing
