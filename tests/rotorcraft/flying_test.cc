#include <sys/wait.h>

#include <csignal>

#include "tests/rotorcraft/drawn.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Stick = arena::RotorSpec::Stick;

TEST(RotorFlying, AnyCraftWithAnyStickIsTakenOverAndHoversInACrosswind) {
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    for (const Stick stick : {Stick::kTorque, Stick::kRate, Stick::kTilt}) {
      SCOPED_TRACE(::testing::Message() << seed << ", " << static_cast<int>(stick));
      ShipSpec spec = Rotorcraft(seed);
      spec.rotor->stick = stick;
      Flight flight({.wind = {0, 7.7, 0}});
      const Craft& craft = flight.Add(1, {.position = {0, 0, 100}, .declared = spec});
      flight.pilots().GiveOrder(1, Hold{Vec3{0, 0, 100}, Toward(0)});
      flight.Fly(30);
      EXPECT_FALSE(flight.FlyUntil([&] { return craft.position().distance({0, 0, 100}) > 1; }, 5));
      EXPECT_NEAR(HeadingDeg(craft), 0, 5);
      EXPECT_LT(craft.rotor.reversals_per_s(), 0.5);
      EXPECT_THAT(flight.problems, IsEmpty());
    }
  }
}

TEST(RotorFlying, AGameMayHoldItStillOrCarryItAtAnyTime) {
  for (const double from_s : {0.0, 6.0}) {
    for (const double carried_mps : {0.0, 2.0}) {
      SCOPED_TRACE(::testing::Message() << from_s << ", " << carried_mps);
      Flight flight;
      ShipSpec spec = arena::Multirotor(1);
      spec.rotor->stick = Stick::kRate;
      Craft& craft = flight.Add(1, {.position = {0, 0, 300}, .declared = spec});
      flight.Fly(from_s);
      const OrderId order = flight.GoTo(1, {80, 40, 300});
      for (int tick = 0; tick < 180; ++tick) {
        craft.pose = btTransform(btQuaternion::getIdentity(), {carried_mps * tick / 60, 0, 300});
        craft.velocity = {carried_mps, 0, 0};
        craft.spin.setZero();
        flight.Step();
      }
      EXPECT_EQ(flight.Await(order, 40), Outcome::kArrived);
      flight.Fly(10);
      const std::array before = craft.rotor.reversals;
      flight.Fly(3);
      EXPECT_EQ(craft.rotor.reversals, before);
    }
  }
}

TEST(RotorFlying, AHostThatNeverSaysThatItStandsIsTold) {
  Flight flight({.scenery = FlatGround()});
  flight.misreport = [](ShipId /*id*/, State& state) { state.on_ground = false; };
  flight.Add(1, {.position = {0, 0, 8}, .declared = arena::Multirotor(2)});
  ASSERT_TRUE(flight.pilots().PlaceAirfield("pad", {.parking = {{.position = {9, 0, 0}}}}).ok());
  flight.pilots().GiveOrder(1, Land{});
  flight.Fly(30);
  EXPECT_THAT(flight.problems, ElementsAre(Field(&Problem::message, HasSubstr("set on_ground"))));
}

TEST(RotorFlying, ItCruisesNoseFirstBanksIntoATurnAndFlaresToStop) {
  Flight flight;
  const Craft& craft = flight.Add(1, {.position = {0, 0, 200}, .declared = arena::Helicopter()});
  flight.pilots().GiveOrder(1, Steer{.velocity = {45, 0, 0}});
  flight.Fly(30);
  EXPECT_NEAR(craft.velocity.x(), 45, 1);
  EXPECT_LT(craft.nose().z(), -0.05);

  double worst_slip_deg = 0;
  double most_bank = 0;
  for (int step = 1; step <= 300; ++step) {
    const btVector3 wanted = arena::Pointing(-0.3 * step, 0) * 45;
    flight.pilots().GiveOrder(1, Steer{.velocity = {wanted.x(), wanted.y(), 0}});
    flight.Fly(0.1);
    const btVector3 airflow = craft.velocity * craft.pose.getBasis();
    worst_slip_deg = std::max(worst_slip_deg, btDegrees(std::abs(airflow.y() / airflow.x())));
    most_bank = std::max(most_bank, -craft.pose.getBasis()[2][1]);
  }
  EXPECT_LT(worst_slip_deg, 9);
  EXPECT_GT(most_bank, 0.15);
  EXPECT_NEAR(craft.position().z(), 200, 10);

  const OrderId stop = flight.GoTo(1, craft.position() + btVector3(0, 800, 0));
  double most_nose_up = 0;
  flight.before_physics = [&] { most_nose_up = std::max(most_nose_up, craft.nose().z()); };
  EXPECT_EQ(flight.Await(stop, 60), Outcome::kArrived);
  EXPECT_GT(most_nose_up, 0.12);
}

TEST(RotorFlying, ItDoesNotDescendIntoItsOwnWake) {
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Flight flight;
    const Craft& craft = flight.Add(1, {.position = {0, 0, 160}, .declared = Rotorcraft(seed)});
    flight.Fly(8);
    const double before_s = craft.rotor.in_wake_s;
    EXPECT_EQ(flight.Await(flight.GoTo(1, {0, 0, 100}), 60), Outcome::kArrived);
    EXPECT_EQ(craft.rotor.in_wake_s, before_s);
  }
}

TEST(RotorFlying, ItLearnsALoadThatIsPutOnInFlight) {
  Flight flight;
  ShipSpec spec = arena::Multirotor(1);
  spec.rotor->thrust_to_weight = 3.2;
  Craft& craft = flight.Add(1, {.position = {0, 0, 100}, .declared = spec});
  flight.pilots().GiveOrder(1, Hold{.position = Vec3{0, 0, 100}});
  flight.Fly(10);
  craft.spec.rotor->thrust_to_weight = 1.6;
  EXPECT_FALSE(flight.FlyUntil([&] { return craft.position().z() < 96; }, 10));
  EXPECT_NEAR(craft.position().z(), 100, 0.3);
  EXPECT_EQ(flight.Await(flight.GoTo(1, {100, 50, 120}), 30), Outcome::kArrived);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(RotorFlying, WithItsMemoryItHasNoNeedToFeelOutTheControlsAgain) {
  Flight first;
  first.Add(1, {.position = {0, 0, 100}, .declared = arena::Helicopter()});
  first.Fly(15);
  first.pilots().RefreshMemories();
  first.Fly(0.1);
  for (const bool remembers : {true, false}) {
    Flight flight;
    const Craft& craft = flight.Add(1, {.position = {0, 0, 100}, .declared = arena::Helicopter()});
    if (remembers) flight.pilots().LoadMemory(1, first.pilots().SaveMemory(1));
    hosts::Stroke stroke;
    int reversals = 0;
    flight.before_physics = [&] { reversals += stroke.Reverses(craft.controls.pitch) ? 1 : 0; };
    flight.Fly(3);
    EXPECT_EQ(reversals < 3, remembers) << reversals;
  }
}

TEST(RotorFlying, WithoutThePowerToHoverItSaysSoAndSetsDown) {
  Flight flight({.scenery = FlatGround()});
  Craft& craft = flight.Add(1, {.position = {0, 0, 15}, .declared = arena::Multirotor(2)});
  flight.Fly(8);
  craft.spec.rotor->thrust_to_weight = 0.985;
  const OrderId order = flight.GoTo(1, {0, 0, 200});
  EXPECT_EQ(flight.Await(order, 20), Outcome::kUnreachable);
  ASSERT_TRUE(flight.FlyUntil([&] { return craft.footing.on_ground; }, 60));
  flight.Fly(5);
  EXPECT_EQ(craft.controls.throttle, 0);
  EXPECT_LT(TiltDeg(craft), 1);
  EXPECT_THAT(flight.problems, ElementsAre(Field(&Problem::message, HasSubstr("power to hover"))));

  craft.spec.rotor->thrust_to_weight = 2;
  EXPECT_EQ(flight.Await(flight.GoTo(1, {0, 0, 30}), 30), Outcome::kArrived);
}

TEST(RotorFlying, WhenItsServerIsLostItLevelsOff) {
  for (const Stick stick : {Stick::kRate, Stick::kTilt}) {
    SCOPED_TRACE(static_cast<int>(stick));
    hosts::PrivateServer server;
    Flight flight({.address = server.address()});
    ShipSpec spec = arena::Multirotor(2);
    spec.rotor->stick = stick;
    const Craft& craft = flight.Add(1, {.position = {0, 0, 200}, .declared = spec});
    flight.pilots().GiveOrder(1, Steer{.velocity = {17, 0, 0}});
    flight.Fly(15);
    ASSERT_GT(TiltDeg(craft), 15);
    kill(server.pid(), SIGSTOP);
    waitpid(server.pid(), nullptr, WUNTRACED);
    for (int frame = 0; frame < 4 * 60; ++frame) {
      flight.match.TellStates();
      flight.pilots().Post(flight.time_s());
      flight.match.TakeCommands();
      flight.match.Advance(1.0 / 60);
    }
    kill(server.pid(), SIGCONT);
    EXPECT_LT(TiltDeg(craft), 7);
    EXPECT_NEAR(craft.position().z(), 200, 10);
  }
}

TEST(RotorFlying, AStickThatIsWiredBackwardsIsFoundAndTold) {
  Flight flight;
  ShipSpec spec = arena::Multirotor(2);
  spec.rotor->stick = Stick::kRate;
  spec.rotor->roll_sign = -1;
  flight.Add(1, {.position = {0, 0, 100}, .declared = spec});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {50, 100, 100}), 40), Outcome::kArrived);
  EXPECT_THAT(flight.problems, ElementsAre(Field(&Problem::message, HasSubstr("roll is wired"))));
}

TEST(RotorFlying, ItTakesACornerOfANarrowStreetWithNoContact) {
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    const ShipSpec spec = Rotorcraft(seed);
    const double half_m = spec.size_m.x() + 2;
    Scenario scenario{.scenery = Hall(30)};
    scenario.scenery.boxes.push_back({{-400, half_m, 0}, {200 - half_m, 400, 30}});
    scenario.scenery.boxes.push_back({{-400, -50, 0}, {300, -half_m, 30}});
    scenario.scenery.boxes.push_back({{200 + half_m, -50, 0}, {300, 400, 30}});
    Flight flight(scenario);
    flight.Add(1, {.position = {0, 0, 15}, .declared = spec});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {200, 200, 10}), 80), Outcome::kArrived);
    EXPECT_EQ(flight.figures().wall_hits, 0);
  }
}

TEST(RotorFlying, ByDoctrineItFollowsTheGroundIntoAValley) {
  const auto height_m = [](double x, double /*y*/) { return 60 + 60 * std::cos(x / 500); };
  for (const bool is_low : {false, true}) {
    Flight flight({.scenery = Terrain(height_m, 10'000, 50), .hz = 30});
    const Craft& craft = flight.Add(
        1, {.position = {0, 0, 150},
            .declared = arena::Helicopter(),
            .doctrine = flight.Doctrine(is_low ? "flying { contour_height_m: 25 }" : "")});
    double over_valley_m = 0;
    flight.before_physics = [&] {
      if (craft.position().x() < 500 * SIMD_PI) over_valley_m = craft.position().z();
    };
    EXPECT_EQ(flight.Await(flight.GoTo(1, {3140, 0, 150}), 150), Outcome::kArrived);
    EXPECT_NEAR(over_valley_m, is_low ? 35 : 150, 20);
    EXPECT_EQ(flight.figures().wall_hits, 0);
  }
}

}  // namespace
}  // namespace sortie::testing
