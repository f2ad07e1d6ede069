#include "hosts/arena/airspace.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using arena::Happenings;

// Two fighters in the physics alone: the first fires at the second.
Happenings Shoot(const btVector3& target_offset, double hz, double seconds) {
  arena::Simulation simulation(std::make_shared<const arena::Stage>(FlatGround()));
  for (const uint32_t id : {1, 2}) {
    Craft craft{.id = id, .team = id, .spec = ShipSpec::SimpleFighter()};
    craft.pose.setOrigin(btVector3(0, 0, 1000) + target_offset * (id - 1));
    craft.Trim(120, {0, 0, 0});
    craft.controls.fire = id == 1 ? 1 : 0;
    simulation.Add(craft);
  }
  Happenings happenings;
  for (int i = 0; i < std::lround(seconds * hz); ++i) simulation.Advance(1 / hz, happenings);
  return happenings;
}

TEST(AircraftGun, FiresSixtyRoundsASecondAtAnyTickRate) {
  for (const double hz : {10, 30, 50, 60, 90, 144, 1000})
    EXPECT_NEAR(static_cast<double>(Shoot({0, 500, 0}, hz, 10).shots.size()), 600, 1) << hz;
  EXPECT_NEAR(Shoot({0, 500, 0}, 60, 1).shots[0].velocity.x(), 850 + 120, 0.1);
}

TEST(AircraftGun, DestroysWithFiftyHitsOnASphereWithinItsRange) {
  const Happenings kill = Shoot({100, 3.8, 0}, 60, 2);
  EXPECT_EQ(kill.hits.size(), 50);
  ASSERT_EQ(kill.losses.size(), 1);
  EXPECT_EQ(kill.losses[0].cause, Happenings::Loss::Cause::kEnemyFire);
  EXPECT_TRUE(Shoot({100, 4.2, 0}, 60, 2).hits.empty());
  EXPECT_FALSE(Shoot({690, 0, -6}, 60, 2).hits.empty());
  EXPECT_TRUE(Shoot({690, 0, 2}, 60, 2).hits.empty());
  EXPECT_TRUE(Shoot({720, 0, -3}, 60, 2).hits.empty());
}

TEST(Crash, RemovesTheAircraftAndCountsWhetherItWasDamaged) {
  Flight flight({.scenery = FlatGround()});
  flight.AddHostFlown(1, Aircraft({0, 0, 200}), {.climb_deg = -30});
  flight.AddHostFlown(2, Aircraft({0, 500, 200}), {.climb_deg = -30}).health = 0.5;
  flight.AddHostFlown(3, Aircraft({0, 1000, 10}));
  flight.Fly(10);
  EXPECT_FALSE(flight.alive(1) || flight.alive(2));
  EXPECT_TRUE(flight.alive(3));
  EXPECT_EQ(flight.figures().aircraft, 3);
  EXPECT_EQ(flight.figures().crashes, 2);
  EXPECT_EQ(flight.figures().undamaged_crashes, 1);
}

TEST(Crash, HappensOnARidgeAndNotJustAboveIt) {
  Flight flight(
      {.scenery = Terrain([](double x, double) { return std::max(0.0, 500 - std::abs(x)); }),
       .hz = 10});
  for (const ShipId id : {1, 2}) {
    Start start = Aircraft({-600, id == 1 ? 0.0 : 100.0, id == 1 ? 500.5 : 503}, 0, 160);
    start.declared = ShipSpec::SimpleFighter();
    flight.AddHostFlown(id, start);
  }
  flight.Fly(6);
  EXPECT_FALSE(flight.alive(1));
  EXPECT_TRUE(flight.alive(2));
}

TEST(Crash, DestroysBothAircraftThatMeet) {
  Flight flight({.scenery = FlatGround()});
  flight.AddHostFlown(1, Aircraft({-200, 0, 1000}, 0, 200));
  flight.AddHostFlown(2, Aircraft({200, 9, 1000}, 180, 200));
  flight.AddHostFlown(3, Aircraft({250, -13, 1000}, 180, 200));
  flight.Fly(2);
  EXPECT_FALSE(flight.alive(1) || flight.alive(2));
  EXPECT_TRUE(flight.alive(3));
  EXPECT_EQ(flight.figures().ship_collisions, 1);
  EXPECT_EQ(flight.figures().crashes, 0);
}

TEST(Departure, CountsOnceForAWholeSpin) {
  Flight flight({.wind = {10, 0, 0}});
  flight.AddHostFlown(1, Aircraft({0, 0, 3000}, 0, 70));
  flight.Fly(1);
  EXPECT_NEAR(flight.craft(1).velocity.x(), 80, 1);
  flight.Steer(1, std::nullopt);
  flight.craft(1).controls = {.pitch = 1, .yaw = 1};
  flight.Fly(10);
  EXPECT_EQ(flight.figures().departures, 1);
}

TEST(Airspace, StartsEachSideAboveTheHighestGroundNearIt) {
  const arena::Airspace airspace(Terrain([](double x, double) { return 3000 + x / 10; }, 40'000),
                                 300, std::nullopt);
  arena::Dice dice(1, 0);
  for (int i = 0; i < 20; ++i) {
    const auto sides = airspace.PickSides(4, dice);
    const btVector3 apart = sides[0].positions[0] - sides[1].positions[0];
    EXPECT_NEAR(std::hypot(apart.x(), apart.y()), 3500, 500);
    for (const btVector3& start : sides[0].positions)
      EXPECT_NEAR(start.z() - (3000 + (start.x() + 2000) / 10), 308, 8);
  }
  EXPECT_THROW(arena::Airspace({}, 2000, 1000).PickSides(1, dice), std::runtime_error);
}

}  // namespace
}  // namespace sortie::testing
