#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

using Height = std::function<double(double, double)>;

double Rise(double x, double from, double to) {
  return std::clamp((x - from) / (to - from), 0.0, 1.0);
}

// From the ground, at its nearest.
double Gap(const Height& ground, const btVector3& at) {
  double gap_m = 1e9;
  for (int x = -60; x <= 60; x += 15) {
    for (int y = -60; y <= 60; y += 15)
      gap_m = std::min(gap_m, std::hypot(x, y, at.z() - ground(at.x() + x, at.y() + y)));
  }
  return gap_m;
}

// Returns the least gap.
double Cross(const Height& ground, const Start& start, const btVector3& goal, double seconds,
             bool whiskers = false) {
  Flight flight({.scenery = Terrain(ground), .hz = 20, .whiskers = whiskers});
  flight.Add(1, start);
  Range gap_m;
  flight.before_physics = [&] {
    if (flight.alive(1)) gap_m.Add(Gap(ground, flight.craft(1).position()));
  };
  EXPECT_EQ(flight.Await(flight.GoTo(1, goal, 100), seconds), Outcome::kArrived);
  EXPECT_EQ(flight.figures().crashes, 0);
  EXPECT_EQ(flight.figures().departures, 0);
  return gap_m.least;
}

TEST(Ground, APursuerOutlivesATargetThatDivesIntoIt) {
  for (uint64_t seed = 1; seed <= 100; ++seed) {
    SCOPED_TRACE(seed);
    arena::Dice dice(seed, 0);
    const double dive_deg = dice.Between(20, 75);
    const double speed_mps = dice.Between(100, 170);
    const btVector3 way(btCos(btRadians(dive_deg)), 0, -btSin(btRadians(dive_deg)));
    const btVector3 from(0, 0, 150 - 950 * way.z());
    Flight flight({.scenery = FlatGround(), .hz = 20, .seed = seed});
    flight.Add(1,
               As(Harmless(), Aircraft(from, 0, speed_mps, 1, -dive_deg, seed % 2 == 0 ? 180 : 0)));
    flight.AddHostFlown(2,
                        Aircraft(from + way * dice.Between(150, 400), 0, speed_mps, 2, -dive_deg),
                        {.climb_deg = -dive_deg});
    flight.pilots().GiveOrder(1, Attack{2});
    ASSERT_TRUE(flight.FlyUntil([&] { return !flight.alive(2); }, 20));
    EXPECT_GT(Watch(flight, 1, 5).height_m.least, 30);
  }
}

TEST(Ground, IsLeftToTheLastSafeMoment) {
  for (const double dive_deg : {15, 30, 45}) {
    SCOPED_TRACE(dive_deg);
    // The target flies on through a floor that only the pilots are told of.
    Flight flight({.hz = 30});
    ASSERT_TRUE(flight.pilots().AddBox("floor", {{0, 0, -5}}, {1e5, 1e5, 10}).ok());
    const btVector3 way(btCos(btRadians(dive_deg)), 0, -btSin(btRadians(dive_deg)));
    Start start = As(Harmless(), Aircraft(way * -1500, 0, 120, 1, -dive_deg));
    start.doctrine = flight.Doctrine("airmanship { maneuvers: 'turn_and_shoot' }");
    const Craft& ship = flight.Add(1, start);
    flight.AddHostFlown(2, Aircraft(way * -1200, 0, 120, 2, -dive_deg), {.climb_deg = -dive_deg});
    flight.pilots().GiveOrder(1, Attack{2});
    ASSERT_TRUE(flight.FlyUntil([&] { return flight.Why(1).response == "pull_up"; }, 20));
    const double pull_out_m =
        ship.velocity.length2() / (6 * 9.81) * (1 - btCos(btRadians(ship.air.climb_deg)));
    EXPECT_LT(ship.position().z(), 60 + 1.3 * pull_out_m - 1.5 * ship.velocity.z());
    const double lowest_m = Watch(flight, 1, 8).height_m.least;
    EXPECT_GT(lowest_m, 45);
    EXPECT_LT(lowest_m, 110);
  }
}

TEST(Ground, AGreatClearanceIsKeptAsAHardDeck) {
  Flight flight({.hz = 30});
  ASSERT_TRUE(flight.pilots().AddBox("floor", {{0, 0, -5}}, {1e5, 1e5, 10}).ok());
  const btVector3 way(btCos(btRadians(30)), 0, -btSin(btRadians(30)));
  Start start = As(Harmless(), Aircraft(way * -5000, 0, 120, 1, -30));
  start.doctrine = flight.Doctrine("airmanship { ground_clearance_m: 1500 }");
  flight.Add(1, start);
  flight.AddHostFlown(2, Aircraft(way * -4700, 0, 120, 2, -30), {.climb_deg = -30});
  flight.pilots().GiveOrder(1, Attack{2});
  const double lowest_m = Watch(flight, 1, 30).height_m.least;
  EXPECT_GT(lowest_m, 1450);
  EXPECT_LT(lowest_m, 1650);

  start = Aircraft({0, 20'000, 150}, 0, 120, 1);
  start.doctrine = flight.Doctrine("airmanship { ground_clearance_m: 10000 }");
  const Craft& low = flight.Add(3, start);
  EXPECT_GT(Watch(flight, 3, 90).height_m.least, 130);
  EXPECT_GT(low.position().z(), 800);
  EXPECT_EQ(flight.figures().departures, 0);
}

TEST(Ground, ARidgeTooSteepToClimbIsCrossedAfterGainingHeight) {
  const Height ridge = [](double x, double) {
    return 1500 * (Rise(x, 0, 800) - Rise(x, 1000, 1800));
  };
  for (const double from_m : {700, 2500}) {
    SCOPED_TRACE(from_m);
    EXPECT_GT(Cross(ridge, Aircraft({-from_m, 0, 200}, 0, 100), {5000, 0, 900}, 240), 50);
  }
  EXPECT_GT(
      Cross(ridge, As(ShipSpec::Bomber(), Aircraft({-2000, 0, 500}, 0, 90)), {5000, 0, 900}, 400),
      50);
  EXPECT_GT(
      Cross(ridge, As(ShipSpec::SimpleFighter(), Aircraft({-1000, 0, 200})), {5000, 0, 900}, 240),
      50);
}

TEST(Ground, ABoxCanyonIsClimbedOutOf) {
  for (const double half_width_m : {400, 900}) {
    SCOPED_TRACE(half_width_m);
    const Height canyon = [=](double x, double y) {
      return 1200 * std::max(Rise(x, 0, 300), Rise(std::abs(y), half_width_m, half_width_m + 300));
    };
    EXPECT_GT(Cross(canyon, Aircraft({-2000, 0, 150}, 0, 100), {3000, 0, 1400}, 300), 50);
  }
}

TEST(Ground, HillsAreClearedWithOnlyWhiskers) {
  const Height hills = [](double x, double y) {
    return 250 * (1 - std::cos(x / 600) * std::cos(y / 900));
  };
  EXPECT_GT(Cross(hills, Aircraft({-7500, 0, 200}), {7500, 0, 600}, 240, /*whiskers=*/true), 30);
}

TEST(Ground, TowersAreNotFlownInto) {
  Scenario town = OpenSky();
  for (int row = 0; row < 5; ++row) {
    for (int column = -3; column <= 3; ++column) {
      const btVector3 foot(600 * row, 400 * column + 130 * row, 0);
      town.scenery.AddBlock(
          {foot - btVector3(30, 30, 0), foot + btVector3(30, 30, 300 + 100 * row)});
    }
  }
  for (const double y : {0, 45, 200}) {
    SCOPED_TRACE(y);
    Flight flight(town);
    flight.Add(1, Aircraft({-700, y, 120}));
    EXPECT_EQ(flight.Await(flight.GoTo(1, {4500, y, 150}, 100), 150), Outcome::kArrived);
    EXPECT_EQ(flight.figures().crashes, 0);
  }
}

TEST(Fences, AnAircraftStaysInAKeepInZoneThatItsTargetLeaves) {
  Flight flight(OpenSky());
  flight.pilots().PlaceZone("ring",
                            {Zone::Kind::kKeepIn, {{0, 0, 1000}}, Zone::Box{{4000, 4000, 2000}}});
  const Craft& ship = flight.Add(1, As(Harmless(), Aircraft({0, 0, 1500})));
  flight.AddHostFlown(2, Aircraft({500, 0, 1500}, 0, 120, 2), {.climb_deg = 3});
  flight.pilots().GiveOrder(1, Attack{2});
  Range out_m;
  flight.before_physics = [&] {
    const btVector3& at = ship.position();
    out_m.Add(std::max({std::abs(at.x()), std::abs(at.y()), at.z()}));
  };
  Watch(flight, 1, 90);
  EXPECT_GT(out_m.most, 1600);
  EXPECT_LT(out_m.most, 2000);
}

TEST(Fences, AnAircraftOutsideAKeepInZoneComesIn) {
  Flight flight(OpenSky());
  flight.pilots().PlaceZone("ring",
                            {Zone::Kind::kKeepIn, {{0, 0, 1000}}, Zone::Box{{4000, 4000, 2000}}});
  const Craft& ship = flight.Add(1, Aircraft({3000, 0, 1000}));
  const auto is_inside = [&] {
    return std::max(std::abs(ship.position().x()), std::abs(ship.position().y())) < 2000;
  };
  ASSERT_TRUE(flight.FlyUntil(is_inside, 45));
  EXPECT_FALSE(flight.FlyUntil(std::not_fn(is_inside), 90));
}

TEST(Fences, AKeepOutZoneOfAnyHeightIsFlownRound) {
  Flight flight(OpenSky());
  flight.pilots().PlaceZone(
      "town", {Zone::Kind::kKeepOut, {{3000, 0, 0}}, Zone::Box{{1500, 1500, 40'000}}});
  const Craft& ship = flight.Add(1, Aircraft({0, 0, 1000}));
  Range out_m;
  flight.before_physics = [&] {
    out_m.Add(std::max(std::abs(ship.position().x() - 3000), std::abs(ship.position().y())));
  };
  EXPECT_EQ(flight.Await(flight.GoTo(1, {6000, 0, 1000}, 100), 100), Outcome::kArrived);
  EXPECT_GT(out_m.least, 750);
}

}  // namespace
}  // namespace sortie::testing
