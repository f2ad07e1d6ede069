#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using Heights = std::function<double(double, double)>;

// A flight whose host has each tile ready some time after it is first asked for it.
struct SlowHost {
  SlowHost(const Heights& heights, double size_m, float spacing_m = 50)
      : flight({.scenery = Terrain(heights, size_m, size_m / 400),
                .terrain = {
                    .fill_tile =
                        [this, heights](const Tile& tile) {
                          if (flight.time_s() <
                              asked_at_s.try_emplace(tile.id, flight.time_s()).first->second +
                                  delay_s)
                            return false;
                          for (size_t i = 0; i < tile.places.size(); ++i)
                            tile.heights[i] =
                                static_cast<float>(heights(tile.places[i].x, tile.places[i].y));
                          return true;
                        },
                    .spacing_m = spacing_m,
                    .highest_m = 2500}}) {}

  double delay_s = 0;
  std::map<uint64_t, double> asked_at_s;
  Flight flight;
};

// Narrow enough for the coarsest tiles to miss.
double Spine(double x, double /*y*/) { return std::max(1300 - 1.3 * std::abs(x - 8800), 0.0); }

TEST(TerrainOnDemand, AnAircraftClearsARidgeHoweverSlowItsHost) {
  for (const double delay_s : {0, 2, 10, 10'000}) {
    SCOPED_TRACE(delay_s);
    SlowHost host(Spine, 40'000);
    host.delay_s = delay_s;
    Flight& flight = host.flight;
    flight.Add(1, Aircraft({0, 0, 400}));
    std::set<std::string> states;
    flight.before_physics = [&] { states.insert(flight.alive(1) ? flight.Why(1).state : ""); };
    const OrderId order = flight.GoTo(1, {17'000, 0, 400}, 200);
    const Outcome outcome = flight.Await(order, 600);
    EXPECT_THAT(flight.Crashes(), ::testing::IsEmpty());
    EXPECT_EQ(states.contains("await_terrain"), delay_s > 0);
    if (delay_s < 600) {
      EXPECT_EQ(outcome, Outcome::kArrived);
    } else {
      EXPECT_GT(flight.craft(1).position().z(), 2500);
      // With its terrain at last, it finishes what it was told.
      host.delay_s = 0;
      EXPECT_EQ(flight.Await(order, 300), Outcome::kArrived);
    }
  }
}

TEST(TerrainOnDemand, AHoverShipReachesAValleyThatCoarseTilesBury) {
  SlowHost host(
      [](double x, double y) {
        return std::min(std::max(std::hypot(x - 4400, y - 400) - 60, 0.0), 200.0);
      },
      10'000, 10);
  host.delay_s = 0.1;
  Flight& flight = host.flight;
  flight.Add(1, {.position = {0, 0, 230}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {4400, 400, 25}), 400), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(TerrainOnDemand, AHoverShipRisesWhileItWaits) {
  SlowHost host([](double, double) { return 0; }, 10'000);
  host.delay_s = 10'000;
  Flight& flight = host.flight;
  const Craft& ship = flight.Add(1, {.position = {0, 0, 2300}});
  flight.GoTo(1, {3000, 0, 100});
  EXPECT_TRUE(flight.FlyUntil([&] { return ship.position().z() > 2500; }, 30));
  EXPECT_LT(ship.position().x(), 100);
  flight.Fly(150);
  EXPECT_GT(ship.position().z(), 2500);
  EXPECT_GT(ship.position().x(), 2900);
}

}  // namespace
}  // namespace sortie::testing
