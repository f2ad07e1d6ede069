#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

void ExpectUnscathedTrip(const Scenery& scenery, const btVector3& from, const btVector3& to,
                         double seconds) {
  Flight flight({.scenery = scenery});
  flight.Add(1, {.position = from});
  EXPECT_EQ(flight.Await(flight.GoTo(1, to), seconds), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_EQ(flight.figures().stalled_s, 0);
}

TEST(Avoidance, FliesRoundABox) {
  ExpectUnscathedTrip({.boxes = {{{80, -60, -60}, {120, 60, 60}}}}, {0, 0, 0}, {200, 0, 0}, 15);
}

TEST(Avoidance, FliesRoundSpheresOfAnySize) {
  for (const double radius_m : {1, 30, 300}) {
    SCOPED_TRACE(radius_m);
    ExpectUnscathedTrip({.balls = {{{0, 0, 0}, radius_m}}}, {-radius_m - 80, 0, 0},
                        {radius_m + 80, 0, 0}, 15 + radius_m / 8);
  }
}

TEST(Avoidance, ClimbsOverAHeightField) {
  Scenery::Terrain ridges{{-100, 1000, 0}, 101, 20};
  for (int i = 0; i < 101 * 60; ++i) {
    const int row = i / 101;
    ridges.heights_m.push_back(
        static_cast<float>(90 * std::pow(std::sin(row * 0.16 - 0.8), 4) + i % 101 % 3));
  }
  ExpectUnscathedTrip({.terrain = ridges}, {0, 0, 10}, {785, 100, 10}, 40);
}

TEST(Avoidance, StopsShortOfAWallThatItIsRushingAt) {
  Flight flight(
      {.scenery = {.boxes = {{{70, -900, -900}, {80, 900, 900}}}}, .hz = 20, .delay_s = 0.1});
  flight.Add(1, {.velocity = {40, 0, 0}});
  flight.GoTo(1, {200, 0, 0});
  flight.Fly(5);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Avoidance, ShipsSwapPlacesInExactSymmetry) {
  for (const int count : {2, 16}) {
    Flight flight;
    std::vector<OrderId> orders;
    for (int i = 0; i < count; ++i) {
      const btVector3 place = btVector3(120, 0, 0).rotate({0, 0, 1}, SIMD_2_PI * i / count);
      flight.Add(i, {.position = place, .heading_deg = 180 + 360.0 * i / count});
      orders.push_back(flight.GoTo(i, -place));
    }
    for (const OrderId order : orders)
      EXPECT_EQ(flight.Await(order, 16 - flight.time_s()), Outcome::kArrived) << count;
    EXPECT_EQ(flight.figures().ship_collisions, 0) << count;
  }
}

TEST(Avoidance, StepsAsideForAPlayerWhoDoesNot) {
  Flight flight;
  Craft& ship = flight.Add(1);
  flight.pilots().GiveOrder(1, Hold{Vec3{0, 0, 0}});
  flight.Add(2, {.position = {-150, 0, 0}, .velocity = {30, 0, 0}, .flown_by = FlownBy::kHost});
  flight.Fly(12);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
  EXPECT_LT(ship.position().length(), 1) << "it should come back";
}

}  // namespace
}  // namespace sortie::testing
