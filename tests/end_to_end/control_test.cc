#include <cmath>

#include "hosts/arena/dice.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Turns ship 1 by 90 degrees on the spot, and checks how well it stops.
void ExpectCleanTurn(Flight& flight, double settle_s = 4) {
  const double goal_deg = HeadingDeg(flight.craft(1)) + 90;
  const auto error_deg = [&] {
    return std::remainder(HeadingDeg(flight.craft(1)) - goal_deg, 360);
  };
  flight.pilots().GiveOrder(1, Hold{.facing = Toward(goal_deg)});
  double overshoot_deg = 0;
  flight.FlyUntil([&] { return overshoot_deg = std::max(overshoot_deg, error_deg()), false; },
                  settle_s);
  double wobble_deg = 0;
  flight.FlyUntil([&] { return wobble_deg = std::max(wobble_deg, std::abs(error_deg())), false; },
                  3);
  EXPECT_LT(overshoot_deg, 10);
  EXPECT_LT(wobble_deg, 1);
}

TEST(Control, ReachesAGoalInsideItsTurnWithoutCirclingIt) {
  for (const double turn_dps : {5, 20, 90, 180}) {
    for (const double sideways_mps2 : {15, 3}) {
      for (const bool fly_through : {false, true}) {
        SCOPED_TRACE(::testing::Message()
                     << turn_dps << " dps, " << sideways_mps2 << " sideways, " << fly_through);
        Flight flight;
        Craft& ship = flight.Add(1, {.velocity = {30, 0, 0},
                                     .declared = {.sideways_mps2 = sideways_mps2,
                                                  .turn_dps = btVector3(1, 1, 1) * turn_dps,
                                                  .turn_dps2 = 4 * turn_dps}});
        const btVector3 goal(0, 20, 0);
        double circled_rad = 0;
        btVector3 last = ship.position() - goal;
        flight.before_physics = [&] {
          circled_rad += std::exchange(last, ship.position() - goal).angle(ship.position() - goal);
        };
        EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, GoTo{{0, 20, 0}, 2, fly_through}), 20),
                  Outcome::kArrived);
        EXPECT_LT(ship.position().distance(goal), 2.6);
        EXPECT_LT(circled_rad, SIMD_PI);
      }
    }
  }
}

TEST(Control, FliesOneRouteAlikeAtAnyTickRate) {
  std::vector<double> times_s;
  for (const double hz : {10, 20, 60, 240, 0}) {
    SCOPED_TRACE(hz);
    Scenery scenery = Hall(30);
    for (const double x : {60, 180}) scenery.AddBlock({{x, -200, 0}, {x + 20, 25, 30}});
    scenery.AddBlock({{120, -25, 0}, {140, 200, 30}});
    Flight flight({.scenery = scenery, .hz = hz});
    arena::Dice dice(1, 0);
    if (hz == 0) flight.next_dt_s = [&] { return dice.Between(0.004, 0.08); };
    flight.Add(1, {.position = {0, 0, 15}});
    ASSERT_EQ(flight.Await(flight.GoTo(1, {260, 0, 15}), 40), Outcome::kArrived);
    EXPECT_EQ(flight.figures().wall_hits, 0);
    times_s.push_back(flight.time_s());
  }
  EXPECT_LT(std::ranges::max(times_s), 1.15 * std::ranges::min(times_s))
      << ::testing::PrintToString(times_s);
}

TEST(Control, TurnsCleanlyWithDelayedCommands) {
  for (const double delay_s : {0.0, 0.05, 0.1, 0.15, 0.2}) {
    for (const bool torque : {false, true}) {
      for (const bool reported : {true, false}) {
        SCOPED_TRACE(::testing::Message()
                     << delay_s << " s, torque " << torque << ", reported " << reported);
        Flight flight({.delay_s = delay_s});
        if (!reported) flight.pilots().SetCommandDelay(0);
        flight.Add(1, {.declared = {.stick_commands_torque = torque}});
        // A delay that the host keeps quiet about is learnt from the first turn.
        if (!reported && torque) {
          flight.pilots().GiveOrder(1, Hold{.facing = Toward(-30)});
          flight.Fly(3);
        }
        ExpectCleanTurn(flight);
        EXPECT_THAT(flight.problems, IsEmpty());
      }
    }
  }
}

TEST(Control, SettlesAndArrivesOnAWrongDataSheet) {
  size_t reports = 0;
  for (const double torque : {1.0 / 3, 3.0}) {
    for (const double thrust : {0.7, 1.3}) {
      for (const int model : {0, 1, 2}) {
        for (const double delay_s : {0.0, 0.1}) {
          SCOPED_TRACE(::testing::Message() << torque << " torque, " << thrust << " thrust, model "
                                            << model << ", " << delay_s);
          const ShipSpec declared{.stick_commands_torque = model == 1,
                                  .stick_commands_speed = model == 2};
          Flight flight({.delay_s = delay_s});
          Craft& ship =
              flight.Add(1, {.declared = declared, .truth = declared.Scaled(thrust, torque)});
          const btVector3 goal(-120, 90, 40);
          EXPECT_EQ(flight.Await(flight.GoTo(1, goal), 15), Outcome::kArrived);
          EXPECT_FALSE(flight.FlyUntil([&] { return ship.position().distance(goal) > 5; }, 5));
          EXPECT_LT(ship.position().distance(goal), 0.3);
          EXPECT_LT(ship.velocity.length(), 0.1);
          EXPECT_LT(btDegrees(ship.spin.length()), 1);
          ExpectCleanTurn(flight);
          for (const Problem& problem : flight.problems) {
            EXPECT_EQ(problem.code, Problem::Code::kWrongSheet);
            EXPECT_THAT(problem.field, EndsWith("accel_dps2"));
          }
          EXPECT_LE(flight.problems.size(), 3);
          reports += flight.problems.size();
        }
      }
    }
  }
  EXPECT_GT(reports, 0) << "a torque that is three times out should be named";
}

// Which fits it makes on the way turns on the last digits, so one flight proves little.
TEST(Control, ASpeedStickCountsOnNoBrakesThatItHasNotTried) {
  const ShipSpec declared{.stick_commands_speed = true};
  for (int cm = 0; cm < 48; ++cm) {
    Flight flight({.delay_s = 0.1});
    const Craft& ship =
        flight.Add(1, {.declared = declared, .truth = declared.Scaled(0.7, 1.0 / 3)});
    const btVector3 goal(-120 + 0.01 * cm, 90, 40);
    ASSERT_EQ(flight.Await(flight.GoTo(1, goal), 15), Outcome::kArrived);
    EXPECT_FALSE(flight.FlyUntil([&] { return ship.position().distance(goal) > 5; }, 1.5)) << cm;
  }
}

TEST(Control, HoldsItsPlaceAgainstGravityDragAndLagThatWereNotDeclared) {
  const std::vector<std::pair<ShipSpec, ShipSpec>> declared_and_true = {
      {{.falls = true}, {.falls = true}},
      {{}, {.falls = true}},
      {{}, {.drag_per_s = 0.7}},
      {{}, {.lag_s = 0.35}}};
  for (const auto& [declared, truth] : declared_and_true) {
    SCOPED_TRACE(truth.Sheet());
    Flight flight;
    Craft& ship = flight.Add(1, {.declared = declared, .truth = truth});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {100, 100, 20}), 15), Outcome::kArrived);
    flight.Fly(8);
    EXPECT_LT(ship.position().distance({100, 100, 20}), 0.5);
    ExpectCleanTurn(flight);
  }
}

TEST(Control, StaysLevelEnoughToHoldItselfUpOrSaysThatItCannot) {
  Flight flight;
  flight.Add(1, {.declared = {.cruise_mps = 12,
                              .boost_mps = 12,
                              .ahead_mps2 = 0.5,
                              .astern_mps2 = 0.5,
                              .sideways_mps2 = 0.5,
                              .vertical_mps2 = 22,
                              .falls = true}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {-50, 60, 50}), 90), Outcome::kArrived);
  flight.Add(2, {.declared = {.vertical_mps2 = 3, .falls = true}});
  flight.Step();
  ASSERT_FALSE(flight.problems.empty());
  EXPECT_THAT(flight.problems[0].message, HasSubstr("too weak to hover"));
}

TEST(Control, PitchesThroughTheVerticalWithoutASuddenRoll) {
  for (const double sense : {1, -1}) {
    Flight flight;
    Craft& ship = flight.Add(1);
    double fastest_roll_dps = 0;
    double worst_error_deg = 0;
    for (int degrees = 0; degrees < 130; ++degrees) {
      const btVector3 facing(std::cos(btRadians(degrees)), 0.002,
                             sense * std::sin(btRadians(degrees)));
      flight.pilots().GiveOrder(1, Hold{.facing = flight.match.engine().Vector(facing)});
      flight.Fly(0.03);
      fastest_roll_dps =
          std::max(fastest_roll_dps, btDegrees(std::abs(ship.spin.dot(ship.nose()))));
      worst_error_deg = std::max(worst_error_deg, btDegrees(ship.nose().angle(facing)));
    }
    EXPECT_LT(fastest_roll_dps, 15);
    EXPECT_LT(worst_error_deg, 12);
    flight.pilots().GiveOrder(1, Hold{});
    flight.Fly(8);
    EXPECT_GT(ship.pose.getBasis().getColumn(2).z(), 0.99) << "it should end upright";
  }
}

TEST(Control, NamesAControlThatIsWiredBackwardsAndFliesOn) {
  const std::vector<std::pair<std::string, float Controls::*>> axes = {
      {"pitch", &Controls::pitch},
      {"yaw", &Controls::yaw},
      {"roll", &Controls::roll},
      {"throttle", &Controls::throttle},
      {"strafe_right", &Controls::strafe_right},
      {"strafe_up", &Controls::strafe_up}};
  for (const auto& [name, control] : axes) {
    for (const double hz : {60, 20}) {
      SCOPED_TRACE(::testing::Message() << name << " at " << hz);
      Flight flight({.hz = hz});
      Craft& ship = flight.Add(1);
      flight.match.wiring = [control = control](Controls& controls) { controls.*control *= -1; };
      const OrderId order = flight.GoTo(1, {100, 150, 80});
      ASSERT_TRUE(flight.FlyUntil([&] { return !flight.problems.empty(); }, 4));
      EXPECT_EQ(flight.Await(order, 20), Outcome::kArrived);
      EXPECT_LT(ship.position().distance({100, 150, 80}), 5);
      ASSERT_EQ(flight.problems.size(), 1);
      EXPECT_EQ(flight.problems[0].code, Problem::Code::kReversedControl);
      EXPECT_EQ(flight.problems[0].field, name);
      EXPECT_THAT(flight.problems[0].message, HasSubstr(name));
    }
  }
}

// What a game does to a ship without telling its pilot.
class AfterUpset : public ::testing::TestWithParam<std::tuple<bool, double>> {
 protected:
  void TearDown() override {
    flight.before_physics = nullptr;
    flight.match.wiring = nullptr;
    flight.pilots().GiveOrder(1, Hold{});
    flight.Fly(4);
    ExpectCleanTurn(flight);
    EXPECT_THAT(flight.problems, IsEmpty());
  }

  Flight flight{{.scenery = {.boxes = {{{-500, 300, -500}, {500, 310, 500}}}},
                 .delay_s = std::get<1>(GetParam())}};
  Craft& ship = flight.Add(1, {.declared = {.stick_commands_torque = std::get<0>(GetParam())}});
};

TEST_P(AfterUpset, Collision) {
  flight.GoTo(1, {50, 285, 0});
  flight.Fly(10);
  ship.velocity = {5, 45, 0};
  flight.Fly(2);
  EXPECT_GT(flight.figures().wall_hits, 0);
}

TEST_P(AfterUpset, KnockBacks) {
  arena::Dice dice(2, 0);
  for (int i = 0; i < 12; ++i) {
    ship.velocity += btVector3(dice.Between(-15, 15), dice.Between(-15, 15), dice.Between(-15, 15));
    ship.spin += btVector3(dice.Between(-2, 2), dice.Between(-2, 2), dice.Between(-2, 2));
    flight.Fly(dice.Between(0.2, 1.2));
  }
}

TEST_P(AfterUpset, Cutscenes) {
  flight.pilots().GiveOrder(1, Hold{Vec3{0, 0, 0}, Toward(0)});
  flight.match.wiring = [](Controls& controls) { controls = {}; };
  for (const double pace : {0.0, 0.7, 2.0, 4.0, 7.0}) {
    flight.before_physics = [&, pace] {
      const double t = pace * flight.time_s();
      ship.velocity =
          btVector3(std::sin(t), std::cos(1.3 * t), std::sin(0.7 * t)) * std::min(2 * pace, 5.0);
      ship.spin =
          btVector3(std::sin(1.1 * t), std::cos(0.9 * t), std::cos(t)) * std::min(pace / 3, 0.6);
    };
    flight.Fly(8);
  }
}

INSTANTIATE_TEST_SUITE_P(TurnsCleanly, AfterUpset,
                         ::testing::Combine(::testing::Bool(), ::testing::Values(0, 0.15)));

TEST(Control, TurnsCleanlyAfterAnHourOfStraightCruise) {
  Flight flight({.hz = 20, .delay_s = 0.1});
  flight.Add(1);
  flight.GoTo(1, {1e6, 0, 0});
  flight.Fly(3600);
  EXPECT_GT(flight.craft(1).position().x(), 100'000);
  ExpectCleanTurn(flight);
  EXPECT_THAT(flight.problems, IsEmpty());
}

}  // namespace
}  // namespace sortie::testing
