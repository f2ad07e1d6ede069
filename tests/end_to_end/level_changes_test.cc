#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// A room round the origin, with a doorway in its +X wall.
Scenery Room() {
  Scenery scenery = Hall(14);
  for (const arena::Box& wall : std::vector<arena::Box>{{{-32, -32, 0}, {-30, 32, 14}},
                                                        {{-32, -32, 0}, {32, -30, 14}},
                                                        {{-32, 30, 0}, {32, 32, 14}},
                                                        {{30, -32, 0}, {32, -8, 14}},
                                                        {{30, 8, 0}, {32, 32, 14}}}) {
    scenery.AddBlock(wall);
  }
  return scenery;
}

// How near a ship on its way from x = -100 to 100 comes to the X axis at x = 0, in any direction.
double Detour(Flight& flight) {
  Craft& ship = flight.Add(1, {.position = {-100, 0, 0}});
  const OrderId order = flight.GoTo(1, {100, 0, 0});
  flight.FlyUntil([&] { return ship.position().x() > 0; }, 20);
  const double aside_m = std::hypot(ship.position().y(), ship.position().z());
  EXPECT_EQ(flight.Await(order, 20), Outcome::kArrived);
  EXPECT_THAT(flight.problems, IsEmpty());
  flight.match.Remove(1, false);
  return aside_m;
}

std::vector<float> CubeCorners(float half) {
  std::vector<float> corners = {0, 0, 0};
  for (unsigned i = 0; i < 24; ++i)
    corners.push_back(((i / 3) >> (i % 3) & 1U) != 0 ? half : -half);
  return corners;
}

TEST(Level, EveryKindOfPieceCanBeAddedMovedAndRemovedInMidMatch) {
  Flight flight;
  World& pilots = flight.pilots();
  EXPECT_LT(Detour(flight), 0.1);
  ASSERT_TRUE(pilots.DefineConvexHull("crate", CubeCorners(1)).ok());
  const std::vector<std::function<Status()>> kinds = {
      [&] {
        return pilots.AddBox("it", {}, {30, 30, 30});
      },
      [&] { return pilots.AddSphere("it", {}, 15); },
      [&] {
        return pilots.AddCapsule("it", {{0, 0, 70}}, 15, 300);
      },
      [&] { return pilots.AddConvexHull("it", CubeCorners(15)); },
      [&] {
        return pilots.AddInstance("it", "crate", {{}, {0, 0, 0.3827F, 0.9239F}}, {15, 15, 40});
      }};
  for (const auto& add : kinds) {
    ASSERT_EQ(add().message, "");
    EXPECT_GT(Detour(flight), 17);
    ASSERT_TRUE(pilots.MovePiece("it", {{0, 500, 0}}).ok());
    EXPECT_LT(Detour(flight), 0.1);
    ASSERT_TRUE(pilots.MovePiece("it", {}).ok());
    EXPECT_GT(Detour(flight), 16);
    ASSERT_TRUE(pilots.RemovePiece("it").ok());
    EXPECT_LT(Detour(flight), 0.1);
  }
  EXPECT_THAT(pilots.MovePiece("it", {}).message, HasSubstr("\"it\": there is none"));
  EXPECT_THAT(pilots.AddInstance("it", "barrel", {}).message, HasSubstr("barrel"));
}

TEST(Level, AnInstanceOutlivesItsShapesNameAndARestart) {
  auto server = std::make_unique<hosts::PrivateServer>();
  const std::string address = server->address();
  Flight flight({.address = address});
  flight.pilots().DefineConvexHull("crate", CubeCorners(15));
  flight.pilots().AddInstance("it", "crate", {});
  flight.pilots().DefineConvexHull("crate", CubeCorners(1));
  EXPECT_GT(Detour(flight), 17);
  server.reset();
  server = std::make_unique<hosts::PrivateServer>(std::vector<std::string>{}, address);
  flight.Step();
  EXPECT_THAT(std::exchange(flight.problems, {}),
              ElementsAre(Field(&Problem::code, Problem::Code::kConnectionBroke)));
  EXPECT_GT(Detour(flight), 17);
}

TEST(Level, ALargeMeshBecomesSolidAfterATimeThatItsSizeSets) {
  Flight flight;
  Craft& ship = flight.Add(1);
  flight.Fly(0.1);
  // Half a million triangles of ground, just under the hull.
  constexpr uint32_t kSide = 500;
  const std::vector<float> heights(size_t{kSide} * kSide, 0);
  ASSERT_TRUE(
      flight.pilots().AddHeightField("ground", {heights, kSide, 1, 1}, {{-250, 250, -1.1}}).ok());
  flight.Fly(0.95);
  EXPECT_EQ(ship.position().z(), 0) << "the ticks go on without it";
  flight.Fly(1);
  EXPECT_GT(ship.position().z(), 0.2);
}

TEST(Routes, AWalledInGoalIsReportedUnreachableUntilTheDoorOpens) {
  Flight flight({.scenery = Room()});
  flight.pilots().AddBox("door", {{31, 0, 7}}, {2, 16, 14});
  flight.Add(1, {.position = {-120, 40, 7}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {0, 0, 7}), 5), Outcome::kUnreachable);
  flight.pilots().MovePiece("door", {{31, 0, 30}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {0, 0, 7}), 20), Outcome::kArrived);
  flight.Fly(2);
  flight.pilots().MovePiece("door", {{31, 0, 7}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {-120, 40, 7}), 20), Outcome::kUnreachable)
      << "and from within";
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Routes, APatrolSkipsThePointThatItCannotReach) {
  Flight flight({.scenery = Room()});
  flight.pilots().AddBox("door", {{31, 0, 7}}, {2, 16, 14});
  flight.Add(1, {.position = {-120, 40, 7}});
  EXPECT_EQ(
      flight.Await(
          flight.pilots().GiveOrder(1, Patrol{.points = {{0, 0, 7}, {-60, 80, 7}}, .laps = 1}), 20),
      Outcome::kCompleted);
  EXPECT_EQ(
      flight.Await(flight.pilots().GiveOrder(1, Patrol{.points = {{0, 0, 7}, {9, 0, 7}}}), 20),
      Outcome::kUnreachable);
}

TEST(Routes, AGoalUnderTheTerrainIsUnreachable) {
  Flight flight({.scenery = {.terrain = Scenery::Terrain{{-500, 500, 0}, 2, 1000, {0, 0, 0, 0}}}});
  flight.Add(1, {.position = {0, 0, 20}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {100, 0, -30}), 1), Outcome::kUnreachable);
}

TEST(Routes, AWayThatClosesInMidFlightIsPlannedAgain) {
  // A long wall with a near gap and a far one.
  Scenery scenery = Hall(14);
  for (const auto& [from, to] :
       {std::pair(-1000, -120), std::pair(-100, 30), std::pair(50, 1000)}) {
    scenery.AddBlock({{0, static_cast<double>(from), 0}, {4, static_cast<double>(to), 14}});
  }
  Flight flight({.scenery = scenery});
  Craft& ship = flight.Add(1, {.position = {-150, 0, 7}});
  const OrderId order = flight.GoTo(1, {60, 0, 7});
  ASSERT_TRUE(flight.FlyUntil([&] { return ship.position().x() > -110; }, 10));
  flight.pilots().AddBox("gate", {{2, 40, 7}}, {4, 20, 14});
  ASSERT_TRUE(flight.FlyUntil([&] { return ship.position().x() > 2; }, 20));
  EXPECT_NEAR(ship.position().y(), -110, 10);
  EXPECT_EQ(flight.Await(order, 20), Outcome::kArrived);
}

// A world of one ship whose rays are answered by `cast_ray`. Returns its problems.
std::vector<Problem> ProblemsWith(const CastRay& cast_ray) {
  World world({.address = SharedServer(), .cast_ray = cast_ray});
  world.DefineVehicle("hover", ShipSpec().Sheet());
  world.Spawn({.id = 7, .vehicle = "hover"});
  for (int tick = 0; tick < 200; ++tick) {
    world.SetState(7, {.position = {1000.0 + tick, 0, 0}, .velocity = {60, 0, 0}});
    EXPECT_TRUE(world.Step(tick / 60.0).ok());
  }
  return world.TakeProblems();
}

TEST(Whiskers, AHostWhoseRaysKeepReportingZeroIsTold) {
  EXPECT_THAT(ProblemsWith([](const Ray& ray) { return ray.length; }), IsEmpty());
  EXPECT_THAT(ProblemsWith([](const Ray& /*ray*/) { return 0.0; }),
              ElementsAre(::testing::AllOf(
                  Field(&Problem::code, Problem::Code::kBlindWhiskers), Field(&Problem::ship_id, 7),
                  Field(&Problem::message, HasSubstr("skip the ship's own body")))));
}

TEST(Whiskers, StartFromTheHullsEdgesWhereTheShipIsNowAndLookEveryWay) {
  std::vector<Ray> rays;
  ProblemsWith([&](const Ray& ray) { return rays.push_back(ray), ray.length; });
  rays.erase(rays.begin(), rays.end() - 24);
  double widest_m = 0;
  btVector3 most(0, 0, 0);
  btVector3 least(0, 0, 0);
  for (const Ray& ray : rays) {
    EXPECT_LE(std::abs(ray.origin.x - 1199), 3.8);
    widest_m = std::max(widest_m, std::abs(ray.origin.y));
    most.setMax({ray.direction.x, ray.direction.y, ray.direction.z});
    least.setMin({ray.direction.x, ray.direction.y, ray.direction.z});
  }
  EXPECT_GT(widest_m, 2);
  EXPECT_GT(most[most.minAxis()], 0.6);
  EXPECT_LT(least[least.maxAxis()], -0.6);
}

TEST(Whiskers, AWallThatHasGoneIsForgotten) {
  // The host's rays meet a wall at x = 60 for the first seconds. It is not in the physics.
  double wall_until_s = 3;
  Flight physics;
  Craft& ship = physics.Add(1, {.flown_by = FlownBy::kHost});
  World world({.address = SharedServer(), .cast_ray = [&](const Ray& ray) {
                 const bool meets = physics.time_s() < wall_until_s && ray.direction.x > 0;
                 return meets ? std::min(ray.length, (60 - ray.origin.x) / ray.direction.x)
                              : ray.length;
               }});
  world.DefineVehicle("hover", ShipSpec().Sheet());
  world.Spawn({.id = 1, .vehicle = "hover"});
  world.GiveOrder(1, GoTo{{120, 0, 0}});
  physics.before_physics = [&] {
    world.SetState(1, physics.match.engine().StateOf(ship));
    world.Step(physics.time_s());
    ship.controls = world.CommandsFor(1).controls;
  };
  physics.Fly(wall_until_s);
  EXPECT_LT(ship.position().x(), 56);
  EXPECT_TRUE(physics.FlyUntil([&] { return ship.position().distance({120, 0, 0}) < 5; }, 15));
}

}  // namespace
}  // namespace sortie::testing
