#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

double LeastSeparation(Flight& flight) {
  double least_m = 1e9;
  for (const auto& [id, one] : flight.match.crafts()) {
    for (const auto& [other_id, other] : flight.match.crafts()) {
      if (id < other_id) least_m = std::min(least_m, one.position().distance(other.position()));
    }
  }
  return least_m;
}

TEST(Traffic, AircraftSwapPlacesInExactSymmetry) {
  constexpr double kRadiusM = 2000;
  for (const ShipId count : {2, 4, 16}) {
    SCOPED_TRACE(count);
    Flight flight(OpenSky());
    std::vector<OrderId> orders;
    for (ShipId id = 1; id <= count; ++id) {
      const double heading_deg = 360.0 * static_cast<double>(id) / static_cast<double>(count);
      const btVector3 way(Toward(heading_deg).x * kRadiusM, Toward(heading_deg).y * kRadiusM, 0);
      flight.Add(id, Aircraft(btVector3(0, 0, 1500) - way, heading_deg));
      orders.push_back(flight.GoTo(id, btVector3(0, 0, 1500) + way, 100));
    }
    Range apart_m;
    flight.before_physics = [&] { apart_m.Add(LeastSeparation(flight)); };
    for (const OrderId order : orders)
      EXPECT_EQ(flight.Await(order, 67 - flight.time_s()), Outcome::kArrived);
    EXPECT_EQ(flight.figures().ship_collisions, 0);
    EXPECT_GT(apart_m.least, 15);
  }
}

TEST(Traffic, AnAircraftThatHoldsItsCourseIsGivenRoom) {
  for (const double heading_deg : {180, 135, 90, 30}) {
    SCOPED_TRACE(heading_deg);
    Flight flight(OpenSky());
    const btVector3 way(Toward(heading_deg).x, Toward(heading_deg).y, 0);
    flight.Add(1, Aircraft({-1200, 0, 1000}));
    flight.AddHostFlown(2, Aircraft(btVector3(0, 0, 1000) - way * 1200, heading_deg));
    const OrderId order = flight.pilots().GiveOrder(1, AtSpeed(GoTo{{2000, 0, 1000}}, 120));
    Range apart_m;
    flight.before_physics = [&] { apart_m.Add(LeastSeparation(flight)); };
    EXPECT_EQ(flight.Await(order, 35), Outcome::kArrived);
    EXPECT_GT(apart_m.least, 22);
    EXPECT_LT(apart_m.least, 100);
  }
}

TEST(Traffic, EnemiesWhoMeetHeadOnDoNotRam) {
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    Flight flight(OpenSky(seed));
    const double speed_mps = 70 + 15 * static_cast<double>(seed);
    flight.Add(1, As(Harmless(), Aircraft({-1000, 0, 1000}, 0, speed_mps, 1)));
    flight.Add(2, As(Harmless(), Aircraft({1000, 0, 1000}, 180, speed_mps, 2)));
    flight.pilots().GiveOrder(1, Attack{2});
    flight.pilots().GiveOrder(2, Attack{1});
    flight.Fly(30);
    EXPECT_EQ(flight.figures().ship_collisions, 0) << seed;
  }
}

TEST(Traffic, TwoAircraftAtOnePositionPart) {
  // The pilots are told of one place, while the physics keeps the hulls 50 km apart.
  const btVector3 shift(0, 50'000, 0);
  Flight flight(OpenSky());
  const Craft& one = flight.Add(1, Aircraft({0, 0, 1000}));
  const Craft& other = flight.Add(2, Aircraft(btVector3(0, 0, 1000) + shift));
  for (const ShipId id : {1, 2}) flight.GoTo(id, {9000, 0, 1000}, 100);
  for (int tick = 0; tick < 150; ++tick) {
    flight.match.TellStates();
    Craft told = other;
    told.pose.getOrigin() -= shift;
    flight.pilots().SetState(2, flight.match.engine().StateOf(told));
    flight.match.Ask();
    flight.match.TakeCommands();
    flight.match.Advance(1.0 / 30);
    for (const Controls& c : {one.controls, other.controls}) {
      for (const float axis : {c.pitch, c.roll, c.yaw, c.throttle}) ASSERT_LE(std::abs(axis), 1);
    }
  }
  EXPECT_GT(one.position().distance(other.position() - shift), 11);
}

// Of twelve missiles from all round.
int MissileHits(const ShipSpec& spec, FlownBy flown_by, double turn_dps, int* flares = nullptr) {
  int hits = 0;
  for (uint64_t seed = 0; seed < 12; ++seed) {
    Flight flight(OpenSky(seed));
    const Start start = As(spec, Aircraft({0, 0, 2000}, 0, 140));
    if (flown_by == FlownBy::kHost) {
      flight.AddHostFlown(1, start);
    } else {
      flight.Add(1, start);
      flight.GoTo(1, {20'000, 0, 2000}, 100);
    }
    flight.Fly(3);
    const Vec3 out = Toward(30.0 * static_cast<double>(seed));
    const btVector3 from(out.x, out.y, 0);
    flight.match.simulation().ordnance().Add(
        {.spec = {.speed_mps = 350, .turn_dps = turn_dps, .life_s = 12},
         .shooter = 99,
         .team = 2,
         .target = 1,
         .position = flight.craft(1).position() + from * 1800,
         .velocity = from * -350});
    flight.Fly(12);
    hits += flight.figures().missile_hits;
    EXPECT_EQ(flight.figures().departures, 0);
    if (flares != nullptr) *flares += flight.craft(1).weapons.back().fired;
  }
  return hits;
}

TEST(Missiles, ThatHitAStraightFlierAreOutturned) {
  EXPECT_GE(MissileHits(ShipSpec::Fighter(), FlownBy::kHost, 12), 11);
  EXPECT_LE(MissileHits(ShipSpec::Fighter(), FlownBy::kSortie, 12), 3);
}

TEST(Missiles, ThatCannotBeOutturnedAreLuredByFlares) {
  ShipSpec spec = ShipSpec::Fighter();
  const int without = MissileHits(spec, FlownBy::kSortie, 60);
  EXPECT_GE(without, 9);
  spec.weapons.push_back(arena::WeaponSpec::Flares(20));
  spec.weapons.back().range_m = 1000;  // Within the usual range there is time for only one.
  int flares = 0;
  EXPECT_LE(MissileHits(spec, FlownBy::kSortie, 60, &flares), without / 2);
  EXPECT_GE(flares, 12);
}

}  // namespace
}  // namespace sortie::testing
