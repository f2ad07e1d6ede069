// What a thruster craft's pilot learns, shares and reports.
#include <regex>

#include "absl/strings/str_replace.h"
#include "hosts/arena/model_draw.h"

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

void FlyAbout(Flight& flight, ShipId id) {
  for (const btVector3& leg : {btVector3(150, 100, 60), btVector3(-200, 30, -40),
                               btVector3(20, -150, 50), btVector3(400, 20, -70)})
    ASSERT_EQ(flight.Await(flight.GoTo(id, flight.craft(id).position() + leg), 40),
              Outcome::kArrived);
}

// How far it goes past a goal that lies straight ahead.
double Overshoot(Flight& flight, ShipId id, double distance_m) {
  const Craft& ship = flight.craft(id);
  const btVector3 along = ship.nose();
  const btVector3 goal = ship.position() + along * distance_m;
  flight.GoTo(id, goal);
  double past_m = -distance_m;
  flight.FlyUntil(
      [&] { return past_m = std::max(past_m, (ship.position() - goal).dot(along)), false; }, 20);
  return past_m;
}

TEST(Learning, ComesDownToAPlanetWhosePullWasNotDeclared) {
  for (const btVector3& up : {btVector3(0, 0, 1), btVector3(0.6, 0, 0.8), btVector3(0, -1, 0),
                              btVector3(0, 0.28, -0.96)}) {
    for (const btVector3& start :
         {btVector3(up * 1400), btVector3(up.rotate(btVector3(1, 1, 1).normalized(), 1) * 1200)}) {
      Flight flight({.scenery = {.balls = {{{0, 0, 0}, 1000}}}, .hz = 30});
      Craft& ship = flight.Add(
          1, {.position = start, .declared = {.sideways_mps2 = 20, .vertical_mps2 = 20}});
      flight.before_physics = [&] { ship.velocity -= ship.position().normalized() * (12.0 / 30); };
      EXPECT_EQ(flight.Await(flight.GoTo(1, up * 1030), 90), Outcome::kArrived);
      flight.Fly(10);
      EXPECT_LT(ship.position().distance(up * 1030), 4);
      EXPECT_EQ(flight.figures().wall_hits, 0);
      EXPECT_THAT(flight.problems, IsEmpty());
    }
  }
}

TEST(Learning, SaysThatTheShipCannotHoldItselfUpBeforeItHitsTheGround) {
  for (const double thrust_over_weight : {1.05, 0.9}) {
    Flight flight({.scenery = FlatGround()});
    flight.Add(1, {.position = {0, 0, 60},
                   .declared = {.vertical_mps2 = 1.5 * arena::kGravityMps2, .falls = true},
                   .truth = ShipSpec{.vertical_mps2 = thrust_over_weight * arena::kGravityMps2,
                                     .falls = true}});
    flight.GoTo(1, {100, 0, 6});
    ASSERT_TRUE(flight.FlyUntil([&] { return !flight.problems.empty(); }, 10));
    EXPECT_EQ(flight.figures().wall_hits, 0);
    EXPECT_EQ(flight.problems[0].code, Problem::Code::kWrongSheet);
    EXPECT_EQ(flight.problems[0].field, "thrusters.strafe_up.accel_mps2");
    EXPECT_THAT(flight.problems[0].message, HasSubstr("too weak to hold the ship up"));
  }
}

TEST(Learning, NamesAWrongFieldAndItsValueOnceForAType) {
  for (const ShipId ships : {1, 12}) {
    Flight flight({.hz = 30});
    for (ShipId id = 1; id <= ships; ++id) {
      const btTransform pose(btQuaternion::getIdentity(), {0, 2000.0 * id, 0});
      flight.match.Spawn({.id = id, .spec = {.ahead_mps2 = 10}, .pose = pose}, {},
                         {.hull_scale = 1});
      flight.GoTo(id, pose.getOrigin() + btVector3(600, 0, 0));
    }
    flight.Fly(10);
    ASSERT_EQ(flight.problems.size(), 1) << ships;
    EXPECT_EQ(flight.problems[0].code, Problem::Code::kWrongSheet);
    EXPECT_EQ(flight.problems[0].field, "thrusters.throttle.accel_mps2");
    EXPECT_THAT(flight.problems[0].message,
                ::testing::ContainsRegex("is 25 in the sheet, but measures (10|9\\.9)"));
  }
}

TEST(Learning, NamesATopSpeedThatTheShipNeverReaches) {
  for (const ShipSpec& truth :
       {ShipSpec{.cruise_mps = 14, .boost_mps = 14}, ShipSpec{.drag_per_s = 25.0 / 14}}) {
    Flight flight;
    flight.Add(1, {.truth = truth});
    FlyAbout(flight, 1);
    ASSERT_EQ(flight.problems.size(), 1);
    EXPECT_THAT(flight.problems[0].message,
                ::testing::ContainsRegex(
                    "thrusters.cruise_speed_mps is 30 in the sheet, but measures (14|13\\.)"));
    flight.Fly(5);
    EXPECT_LT(Overshoot(flight, 1, 100), 2);
  }
}

TEST(Learning, SaysOnceThatAPullWhichWasNotDeclaredIsTooStrong) {
  Flight flight;
  for (const ShipId id : {1, 2, 3}) flight.Add(id, {.position = {0, 500.0 * id, 0}});
  flight.before_physics = [&] {
    for (auto& [id, ship] : flight.match.crafts()) ship.velocity[2] -= 17.0 / 60;
  };
  flight.Fly(5);
  ASSERT_THAT(flight.problems, ::testing::SizeIs(1));
  EXPECT_THAT(
      flight.problems[0].message,
      ::testing::ContainsRegex(
          "is 15 in the sheet, which is too weak to hold the ship up safely; it needs 1[5-9]"));
}

TEST(Learning, EveryOneOfManyTypesGetsItsTurn) {
  constexpr ShipId kTypes = 80;
  Flight flight({.hz = 30});
  for (ShipId id = 1; id <= kTypes; ++id) {
    flight.Add(id, {.position = {0, 2000.0 * id, 0},
                    .declared = {.ahead_mps2 = 25 + 0.01 * id},
                    .truth = ShipSpec().Scaled(0.4, 0.5)});
    flight.GoTo(id, flight.craft(id).position() + btVector3(100, 60, 40));
  }
  double furthest_m = 0;
  flight.FlyUntil(
      [&] { return furthest_m = std::max(furthest_m, flight.craft(kTypes).position().x()), false; },
      12);
  EXPECT_NEAR(furthest_m, 100, 3);
}

TEST(Learning, AShipThatIsDamagedBeforeItsTypeIsKnownNeitherTeachesNorReports) {
  Flight flight;
  flight.Add(1, {.truth = ShipSpec().Scaled(0.35, 1)});
  flight.SetHealth(1, 0.3);
  FlyAbout(flight, 1);
  flight.Add(2, {.position = {0, 5000, 0}});
  flight.GoTo(2, {40, 5000, 0});
  flight.Fly(3);
  EXPECT_NEAR(flight.craft(2).position().x(), 40, 3);
  FlyAbout(flight, 2);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Learning, TorqueAgainstDampingIsNoReversedControl) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    Flight flight({.delay_s = 0.05 * (seed % 3)});
    flight.Add(1, {.heading_deg = 30.0 * seed, .declared = Drawn("damped", seed)});
    FlyAbout(flight, 1);
    EXPECT_THAT(flight.problems, IsEmpty()) << seed;
  }
}

TEST(Learning, ANewShipKnowsWhatOthersOfItsTypeHaveLearnt) {
  const ShipSpec weak_brakes{.astern_mps2 = 4, .sideways_mps2 = 4, .vertical_mps2 = 4};
  const auto overshoot_m = [&](bool is_first) {
    Flight flight;
    if (!is_first) {
      flight.Add(2, {.position = {0, 3000, 0}, .truth = weak_brakes});
      FlyAbout(flight, 2);
    }
    flight.Add(1, {.truth = weak_brakes});
    return Overshoot(flight, 1, 200);
  };
  EXPECT_GT(overshoot_m(true), 20);
  EXPECT_LT(overshoot_m(false), 2);
}

TEST(Learning, ADamagedShipGoesItsOwnWayAndLeavesItsTypeAsItWas) {
  Flight flight;
  for (const ShipId id : {1, 2}) {
    flight.Add(id, {.position = {0, 3000.0 * id, 0}});
    FlyAbout(flight, id);
  }
  const auto seconds_for_a_leg = [&](ShipId id) {
    flight.Fly(5);
    const double from_s = flight.time_s();
    EXPECT_EQ(flight.Await(
                  flight.GoTo(id, flight.craft(id).position() + flight.craft(id).nose() * 200), 30),
              Outcome::kArrived);
    return flight.time_s() - from_s;
  };
  const double sound_s = seconds_for_a_leg(2);
  flight.craft(1).spec = ShipSpec().Scaled(0.35, 0.6);
  flight.SetHealth(1, 0.4);
  FlyAbout(flight, 1);
  flight.Fly(10);
  EXPECT_LT(Overshoot(flight, 1, 200), 2);
  EXPECT_NEAR(seconds_for_a_leg(2), sound_s, 0.2);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Learning, ADeclaredLeastSpeedIsFlownFromTheFirstTick) {
  const ShipSpec plain = Drawn("never_stops", 1);
  ShipSpec told = plain;
  told.own_sheet = absl::StrReplaceAll(
      plain.Sheet(), {{"thrusters {", absl::StrCat("thrusters { grip_per_s: 1000 min_speed_mps: ",
                                                   plain.model->least_speed_mps)}});
  const auto first_turn = [](const ShipSpec& spec) {
    Flight flight;
    const Craft& ship = flight.Add(1, {.declared = spec});
    flight.pilots().GiveOrder(1, Hold{Vec3{0, 0, 0}});
    flight.Fly(0.1);
    EXPECT_THAT(flight.problems, IsEmpty());
    return std::hypot(ship.controls.yaw, ship.controls.pitch);
  };
  EXPECT_LT(first_turn(plain), 0.05);
  EXPECT_GT(first_turn(told), 0.3) << "it should begin to circle";
}

TEST(Learning, ASpeedStickMayBrakeWithoutReversing) {
  ShipSpec spec{.stick_commands_speed = true};
  spec.own_sheet =
      absl::StrReplaceAll(spec.Sheet(), {{"reverse_accel_mps2: 18", "reverse_accel_mps2: 0"}});
  ASSERT_NE(spec.own_sheet, ShipSpec{.stick_commands_speed = true}.Sheet());
  Flight flight;
  const Craft& ship = flight.Add(1, {.declared = spec});
  flight.before_physics = [&] { ASSERT_GE(ship.controls.throttle, 0); };
  EXPECT_LT(Overshoot(flight, 1, 200), 4);
  FlyAbout(flight, 1);
  EXPECT_THAT(flight.problems, IsEmpty());
}

class LearntSheet : public ::testing::Test {
 protected:
  // Flies ship 1 about, and returns what `sortie-replay sheet` prints for a ship.
  Output Printed(const ShipSpec& spec, const std::string& ship = "1") {
    const std::string file = [&] {
      hosts::PrivateServer server({"--record-dir", dir.path()});
      Flight flight({.address = server.address()});
      flight.Add(1, {.declared = spec});
      flight.Add(2, {.position = {0, 0, -5000}, .flown_by = FlownBy::kHost});
      FlyAbout(flight, 1);
      return dir / flight.pilots().recording();
    }();
    return RunProgram("sortie-replay", "sheet " + file + " --ship " + ship);
  }

  std::string Learnt(const ShipSpec& spec) {
    const Output output = Printed(spec);
    EXPECT_EQ(output.err, "");
    EXPECT_EQ(RunProgram("sortie-check", dir.Write("learnt.txtpb", output.out)).status, 0)
        << output.out;
    ShipSpec told = spec;
    told.own_sheet = output.out;
    Flight flight;
    flight.Add(1, {.declared = told});
    FlyAbout(flight, 1);
    EXPECT_THAT(flight.problems, IsEmpty());
    return output.out;
  }

  // The number after the first match of a pattern.
  static double Value(const std::string& sheet, const std::string& pattern) {
    std::smatch match;
    EXPECT_TRUE(std::regex_search(sheet, match, std::regex(pattern + ": (\\S+)")))
        << pattern << " in " << sheet;
    return match.empty() ? -1 : std::stod(match[1]);
  }

  TempDir dir;
};

TEST_F(LearntSheet, HoldsWhatTheHostReallyDoesAndIsReadyToUse) {
  const ShipSpec quadratic = Drawn("quadratic", 1);
  EXPECT_NEAR(Value(Learnt(quadratic), "drag_per_m") / quadratic.model->square_drag_per_m, 1, 0.15);

  const ShipSpec damped = Drawn("damped", 2);
  const std::string of_damped = Learnt(damped);
  EXPECT_NEAR(Value(of_damped, "\n  drag_per_s") / damped.model->linear_damping_per_s, 1, 0.15);
  EXPECT_NEAR(Value(of_damped, "yaw [^}]*\\}\\s*drag_per_s") / damped.model->angular_damping_per_s,
              1, 0.25);

  const ShipSpec curved = Drawn("curved", 3);
  EXPECT_NEAR(Value(Learnt(curved), "yaw [^}]*dead_zone"), curved.model->turn_curve.dead_zone,
              0.08);

  const ShipSpec never_stops = Drawn("never_stops", 4);
  const std::string of_never_stops = Learnt(never_stops);
  EXPECT_NEAR(Value(of_never_stops, "min_speed_mps"), never_stops.model->least_speed_mps, 0.5);
  EXPECT_GT(Value(of_never_stops, "grip_per_s"), 20);
}

TEST_F(LearntSheet, IsRefusedForAShipThatHadNoPilot) {
  for (const auto& [ship, words] :
       {std::pair("2", "the host flies ship 2"), {"3", "no ship with id 3"}}) {
    const Output output = Printed({}, ship);
    EXPECT_NE(output.status, 0);
    EXPECT_EQ(output.out, "");
    EXPECT_THAT(output.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace sortie::testing
