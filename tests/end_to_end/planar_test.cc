#include <cmath>

#include "hosts/common/to_the_death.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

ShipSpec Planar(double astern_mps2 = 10, double sideways_mps2 = 8, double drag_per_s = 0) {
  ShipSpec spec = ShipSpec::Planar();
  spec.astern_mps2 = astern_mps2;
  spec.sideways_mps2 = sideways_mps2;
  spec.drag_per_s = drag_per_s;
  return spec;
}

template <class Change>
ShipSpec With(ShipSpec spec, Change change) {
  change(spec);
  return spec;
}

struct PlanarKind {
  const char* name;
  ShipSpec spec;
};

std::string NameOf(const ::testing::TestParamInfo<PlanarKind>& row) { return row.param.name; }

class NoReverse : public ::testing::TestWithParam<PlanarKind> {};

INSTANTIATE_TEST_SUITE_P(
    Kinds, NoReverse,
    ::testing::Values(PlanarKind{"Rocket", Planar(0, 0)}, PlanarKind{"Strafing", Planar(0, 8)},
                      PlanarKind{"SlightUndeclaredDrag", Planar(0, 0, 0.1)},
                      PlanarKind{"StrongUndeclaredDrag", Planar(0, 0, 0.5)},
                      PlanarKind{"DeclaredDrag", With(Planar(0, 0, 0.3),
                                                      [](ShipSpec& s) { s.declares_drag = true; })},
                      PlanarKind{"Keys", With(Planar(0, 0), [](ShipSpec& s) { s.on_off = true; })},
                      PlanarKind{"SlowTorque", With(Planar(0, 0),
                                                    [](ShipSpec& s) {
                                                      s.stick_commands_torque = true;
                                                      s.turn_dps.setZ(25);
                                                    })},
                      PlanarKind{"InSpace",
                                 {.astern_mps2 = 0, .sideways_mps2 = 0, .vertical_mps2 = 0}}),
    NameOf);

TEST_P(NoReverse, StopsAtAPointWithOneTurnAndOneBurn) {
  for (const double distance_m : {120, 900}) {
    SCOPED_TRACE(distance_m);
    Flight flight;
    Craft& ship = flight.Add(1, {.heading_deg = 50, .declared = GetParam().spec});
    const btVector3 goal(distance_m, 0, 0);
    int turns = 0;
    std::vector<double> burns_mps;
    bool backwards = false;
    double burnt_at_s = -1e9;
    double furthest_m = 0;
    flight.before_physics = [&] {
      EXPECT_GE(ship.controls.throttle, 0);
      furthest_m = std::max(furthest_m, ship.position().x());
      if (ship.nose().x() * (backwards ? -1 : 1) < -0.8) {
        backwards = !backwards;
        ++turns;
      }
      if (turns == 0 || ship.controls.throttle < 0.05) return;
      if (flight.time_s() - std::exchange(burnt_at_s, flight.time_s()) > 0.3)
        burns_mps.push_back(0);
      burns_mps.back() += ship.controls.throttle * ship.spec.ahead_mps2 / 60;
    };
    ASSERT_EQ(flight.Await(flight.GoTo(1, goal), 50), Outcome::kArrived);
    flight.Fly(6);
    EXPECT_EQ(turns, 1);
    // Trimming off the last half metre a second is no burn.
    EXPECT_EQ(std::ranges::count_if(burns_mps, [](double mps) { return mps > 0.5; }), 1);
    EXPECT_LT(furthest_m, distance_m + 4);
    EXPECT_LT(ship.position().distance(goal), 5);
    EXPECT_LT(ship.velocity.length(), 0.3);
  }
}

class AnyPlanar : public ::testing::TestWithParam<PlanarKind> {};

INSTANTIATE_TEST_SUITE_P(
    Kinds, AnyPlanar,
    ::testing::Values(PlanarKind{"Reference", Planar()}, PlanarKind{"NoStrafe", Planar(10, 0)},
                      PlanarKind{"NoReverse", Planar(0, 8)}, PlanarKind{"Rocket", Planar(0, 0)},
                      PlanarKind{"Boat", With(Planar(0, 0, 0.33),
                                              [](ShipSpec& s) {
                                                s.caps_speed = false;
                                                s.disc = false;
                                                s.size_m = {16, 7, 3};
                                              })},
                      PlanarKind{"Keys", With(Planar(), [](ShipSpec& s) { s.on_off = true; })},
                      PlanarKind{"RocketOnKeys", With(Planar(0, 0),
                                                      [](ShipSpec& s) {
                                                        s.on_off = s.stick_commands_torque = true;
                                                      })}),
    NameOf);

TEST_P(AnyPlanar, FindsItsWayRoundWallsOverAFloor) {
  Flight flight({.scenery = {.boxes = {{{-900, -900, -9}, {900, 900, -1.6}},
                                       {{150, -200, -5}, {160, 120, 5}},
                                       {{300, -60, -5}, {310, 260, 5}}}}});
  Craft& ship = flight.Add(1, {.declared = GetParam().spec});
  flight.before_physics = [&] {
    const Controls& c = ship.controls;
    EXPECT_TRUE(c.pitch == 0 && c.roll == 0 && c.strafe_up == 0);
    if (!ship.spec.on_off) return;
    for (const float key : {c.yaw, c.throttle, c.strafe_right}) EXPECT_EQ(key, std::round(key));
  };
  // The goal's height does not matter.
  EXPECT_EQ(flight.Await(flight.GoTo(1, {450, 100, 30}, 8), 120), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_THAT(flight.problems, ::testing::IsEmpty());
}

TEST_P(AnyPlanar, CrossesAFieldOfRocks) {
  Flight flight({.hz = 30, .delay_s = 1.0 / 30});
  const std::array starts = {btVector3(-550, -300, 0), btVector3(550, 300, 0),
                             btVector3(0, 550, 0)};
  arena::Dice dice(7, 0);
  for (const arena::Rock& rock : arena::ScatterRocks(true, starts, dice))
    flight.match.AddRock(rock);
  // They stay away from the edges, where a rock may wrap round on top of a ship.
  std::vector<OrderId> orders;
  for (size_t i = 0; i < starts.size(); ++i) {
    flight.Add(i, {.position = starts[i], .declared = GetParam().spec});
    orders.push_back(flight.pilots().GiveOrder(
        i, GoTo{flight.match.engine().Point(-0.6 * starts[i]), 50, true}));
  }
  for (const OrderId order : orders) EXPECT_EQ(flight.Await(order, 100), Outcome::kArrived);
  EXPECT_EQ(flight.figures().rock_hits + flight.figures().ship_collisions, 0);
}

TEST_P(AnyPlanar, FightsADuel) {
  Flight flight({.hz = 30});
  for (const uint32_t id : {1, 2}) {
    flight.Add(id,
               {.position = {500.0 * id, 70.0 * id, 0}, .team = id, .declared = GetParam().spec});
    flight.pilots().GiveOrder(id, hosts::ToTheDeath());
  }
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.match.crafts().size() < 2; }, 150));
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

TEST_P(AnyPlanar, ComesToRestAndLeavesItsControlsAlone) {
  Flight flight;
  Craft& ship = flight.Add(1, {.velocity = {20, 25, 0}, .declared = GetParam().spec});
  flight.Fly(20);
  int moves = 0;
  flight.before_physics = [&] {
    moves += std::abs(ship.controls.throttle) + std::abs(ship.controls.yaw) > 0.1 ? 1 : 0;
  };
  flight.Fly(5);
  EXPECT_LT(ship.velocity.length(), 0.3);
  EXPECT_LT(moves, 10);
}

TEST(Planar, FliesInAnUprightPlane) {
  // A side view: the ship's top points along -Y, and a wall stands on the way.
  for (const bool whiskers : {false, true}) {
    Flight flight({.scenery = {.boxes = {{{150, -20, -90}, {160, 20, 130}}}},
                   .engine = arena::EngineAxes(Axes::Unity()),
                   .whiskers = whiskers});
    const btTransform side_on(btQuaternion({1, 0, 0}, SIMD_HALF_PI), {0, 0, 0});
    Craft& ship = flight.match.Spawn({.id = 1, .spec = Planar(), .pose = side_on}, Planar());
    EXPECT_EQ(flight.Await(flight.GoTo(1, {300, 0, 40}), 60), Outcome::kArrived) << whiskers;
    EXPECT_NEAR(ship.position().y(), 0, 1e-6);
    EXPECT_EQ(flight.figures().wall_hits, 0) << whiskers;
  }
}

TEST(Planar, AGoalThatIsWalledInWithinItsPlaneIsUnreachable) {
  Flight flight({.scenery = {.boxes = {{{100, -50, -3}, {105, 50, 3}},
                                       {{200, -50, -3}, {205, 50, 3}},
                                       {{100, -55, -3}, {205, -50, 3}},
                                       {{100, 50, -3}, {205, 55, 3}}}}});
  flight.Add(1, {.declared = Planar()});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {150, 0, 0}), 20), Outcome::kUnreachable);
}

}  // namespace
}  // namespace sortie::testing
