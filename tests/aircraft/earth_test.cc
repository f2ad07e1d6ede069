#include <regex>

#include "hosts/common/private_server.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

// 480 km from the middle of the theatre and over the date line, where north is 12 degrees off the
// chart's.
const btVector3 kFarEast(150'000, -455'000, 0);

Scenario AtTheDateLine() {
  Scenario scenario{.engine = arena::EngineAxes(Axes::Earth(70, 172))};
  scenario.terrain.fill_tile = [](const Tile& tile) {
    std::ranges::fill(tile.heights, 0);
    return true;
  };
  scenario.scenery = FlatGround();
  return scenario;
}

TEST(OnEarth, AnAircraftTakesOffAndLandsInACrosswind) {
  Scenario scenario = AtTheDateLine();
  scenario.wind = {-2, 4, 0};
  Flight flight(scenario);
  flight.PlaceAirfield("home", StandardAirfield(kFarEast, 30));
  flight.AddParked(1, {.declared = arena::NoseWheelFighter()}, 2);
  flight.pilots().GiveOrder(1, TakeOff{});
  ASSERT_EQ(flight.Await(flight.pilots().AppendOrder(1, Land{}), 1000), Outcome::kArrived)
      << ::testing::PrintToString(flight.Crashes());
  EXPECT_TRUE(flight.IsParked(1));
  EXPECT_LT(flight.WorstSinkMps(1), 2);
  EXPECT_THAT(flight.problems, ::testing::IsEmpty());
}

TEST(OnEarth, AFighterShootsDownItsTarget) {
  Flight flight(AtTheDateLine());
  flight.Add(1, Aircraft(kFarEast + btVector3(0, 0, 2000), 40));
  flight.AddHostFlown(2, Aircraft(kFarEast + btVector3(900, 300, 2100), 70, 100, 2));
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 90), Outcome::kTargetDestroyed);
}

TEST(OnEarth, SteeringAndFacingAreByTheCompassAndSoAreReasons) {
  Flight flight(AtTheDateLine());
  const Craft& ship = flight.Add(1, {.position = kFarEast + btVector3(0, 0, 300)});
  const auto state = [&] { return flight.match.engine().StateOf(ship); };
  flight.pilots().GiveOrder(1, Steer{.velocity = {20, 0, -2}});
  flight.Why(1);
  flight.Fly(8);
  EXPECT_LT(state().position.y, -170);
  for (const Vec3& velocity : {state().velocity, flight.Why(1).wanted_velocity}) {
    EXPECT_NEAR(velocity.x, 20, 0.3);
    EXPECT_NEAR(velocity.y, 0, 0.1);
    EXPECT_NEAR(velocity.z, -2, 0.1);
  }
  flight.pilots().GiveOrder(1, Hold{.facing = Vec3{0, 1, 0}});
  flight.Fly(8);
  const Quat q = state().orientation;
  EXPECT_NEAR(quatRotate({q.x, q.y, q.z, q.w}, {1, 0, 0}).x(), 0, 0.02);
}

TEST(OnEarth, ARecordingRepeatsAndTacviewGetsTheRealPlace) {
  const TempDir dir;
  hosts::PrivateServer server({"--record-dir", dir.path()});
  Scenario scenario = AtTheDateLine();
  scenario.address = server.address();
  State first;
  std::string file;
  {
    Flight flight(scenario);
    first = flight.match.engine().StateOf(flight.Add(1, Aircraft(kFarEast + btVector3(0, 0, 900))));
    flight.Fly(3);
    file = dir / flight.pilots().recording();
  }
  server.Stop();
  EXPECT_EQ(RunProgram("sortie-replay", "verify " + file).status, 0);
  ASSERT_EQ(RunProgram("sortie-replay", "acmi " + file + " -o " + dir / "out.acmi").status, 0);
  const std::string text = ReadFile(dir / "out.acmi");
  std::smatch pose;
  ASSERT_TRUE(std::regex_search(
      text, pose, std::regex(R"(T=(.+?)\|(.+?)\|(.+?)\|.+?\|.+?\|([^|]+?),Type=Air)")));
  EXPECT_NEAR(std::stod(pose[1]), first.position.y, 1e-7);
  EXPECT_NEAR(std::stod(pose[2]), first.position.x, 1e-7);
  EXPECT_NEAR(std::stod(pose[3]), 900, 0.01);
  EXPECT_NEAR(std::stod(pose[4]), btDegrees(std::atan2(first.velocity.y, first.velocity.x)), 0.1);
}

TEST(OnEarth, TheSdkRefusesToShiftItsOrigin) {
  World world({.address = SharedServer(), .axes = Axes::Earth(10, 10)});
  world.ShiftOrigin({1, 0, 0});
  EXPECT_THAT(world.TakeProblems().at(0).message, ::testing::HasSubstr("no origin"));
}

}  // namespace
}  // namespace sortie::testing
