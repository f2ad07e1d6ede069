#include <bit>

#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

// Turns both ways, a climb and a descent.
Extremes FlyCourse(Flight& flight, double base_m = 1000) {
  Patrol course{.radius_m = 100, .laps = 1};
  for (const btVector3& point :
       {btVector3(2000, 0, 0), {2500, 2000, 150}, {4500, 2000, 150}, {2500, 500, 0}})
    course.points.push_back(flight.match.engine().Point(point + btVector3(0, 0, base_m)));
  Extremes seen;
  const auto other = flight.before_physics;
  flight.before_physics = [&] {
    if (other) other();
    if (flight.alive(1)) seen.Add(flight.craft(1));
  };
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, course), 140), Outcome::kCompleted);
  flight.before_physics = other;
  EXPECT_EQ(flight.events.size(), 5) << "no point should be skipped";
  EXPECT_EQ(flight.figures().departures, 0);
  EXPECT_GT(seen.height_m.least, base_m - 150);
  return seen;
}

struct Case {
  std::string name;
  ShipSpec declared = ShipSpec::Fighter();
  std::optional<ShipSpec> truth;
  double hz = 30;
  double delay_s = 0;
  double height_m = 1000;
  btVector3 wind{0, 0, 0};
  double gust_mps = 0;
  double health = 1;
};

ShipSpec WithStallSpeed(double share) {
  ShipSpec spec = ShipSpec::Fighter();
  spec.airframe->max_lift /= share * share;
  return spec;
}

class AnyAircraft : public ::testing::TestWithParam<Case> {
 protected:
  AnyAircraft()
      : flight_({.scenery = FlatGround(),
                 .hz = GetParam().hz,
                 .delay_s = GetParam().delay_s,
                 .wind = GetParam().wind}) {
    const Case& c = GetParam();
    Start start = As(c.declared, Aircraft({0, 0, c.height_m}, 0, c.declared.cruise_mps));
    start.truth = c.truth;
    flight_.Add(1, start);
    flight_.before_physics = [this, &c] {
      const double t = flight_.time_s();
      if (t > 10 && flight_.alive(1)) flight_.craft(1).health = c.health;
      if (c.gust_mps == 0) return;
      flight_.match.SetWind(c.wind +
                            btVector3(std::sin(0.9 * t), std::sin(1.3 * t), std::sin(1.7 * t) / 2) *
                                c.gust_mps);
    };
  }

  Flight flight_;
};

INSTANTIATE_TEST_SUITE_P(
    Cases, AnyAircraft,
    ::testing::Values(Case{.name = "Fighter"},
                      Case{.name = "Simple", .declared = ShipSpec::SimpleFighter()},
                      Case{.name = "Wind", .wind = {-15, 25, 0}},
                      Case{.name = "Gusts", .wind = {10, 10, 0}, .gust_mps = 6},
                      Case{.name = "ThinAir", .height_m = 8000},
                      Case{.name = "Damaged", .health = 0.2},
                      Case{.name = "StallsSoonerThanDeclared",
                           .declared = WithStallSpeed(0.8),
                           .truth = ShipSpec::Fighter()},
                      Case{.name = "StallsLaterThanDeclared",
                           .declared = WithStallSpeed(1.2),
                           .truth = ShipSpec::Fighter()},
                      Case{.name = "WeakControls", .truth = ShipSpec::Fighter().Scaled(1, 1.0 / 3)},
                      Case{.name = "StrongControls", .truth = ShipSpec::Fighter().Scaled(1, 3)},
                      Case{.name = "SlowAndLate", .hz = 20, .delay_s = 0.1}),
    [](const auto& test) { return test.param.name; });

TEST_P(AnyAircraft, FliesACourseSmoothly) {
  const Extremes seen = FlyCourse(flight_, GetParam().height_m);
  EXPECT_LT(seen.alpha_deg.most, 16);
  EXPECT_LT(seen.load_g.most, 3.7);
  EXPECT_GT(seen.load_g.least, -0.5);
  EXPECT_LT(seen.slip_deg.most, 7);
  EXPECT_THAT(flight_.problems, IsEmpty());
}

TEST_P(AnyAircraft, ReversesAndShootsDownATurningTarget) {
  flight_.AddHostFlown(2, Aircraft({-500, 0, GetParam().height_m}, 180, 105, 2), Course::Turn(1.3));
  flight_.pilots().GiveOrder(1, Attack{2});
  Extremes seen;
  EXPECT_TRUE(flight_.FlyUntil(
      [&] {
        if (flight_.alive(1)) seen.Add(flight_.craft(1));
        return !flight_.alive(2);
      },
      // With a third of the control, it may circle close round its target for a minute at a time.
      GetParam().name == "WeakControls" ? 300 : 150));
  EXPECT_TRUE(flight_.alive(1));
  // A stall that the sheet denies is found only by flying into it.
  EXPECT_LT(seen.alpha_deg.most,
            std::string(GetParam().name) == "StallsSoonerThanDeclared" ? 19 : 18);
  EXPECT_LT(seen.load_g.most, 7.5);
  EXPECT_THAT(flight_.problems, IsEmpty());
}

TEST(Wiring, AControlThatIsBackwardsIsNamed) {
  for (const auto& [name, control] :
       {std::pair("pitch", &Controls::pitch), {"roll", &Controls::roll}, {"yaw", &Controls::yaw}}) {
    SCOPED_TRACE(name);
    Flight flight(OpenSky());
    flight.Add(1, Aircraft({0, 0, 1000}));
    flight.match.wiring = [control = control](Controls& controls) { controls.*control *= -1; };
    const OrderId order = flight.GoTo(1, {1500, 1500, 1100}, 100);
    EXPECT_TRUE(flight.FlyUntil([&] { return !flight.problems.empty(); }, 5));
    EXPECT_EQ(flight.Await(order, 40), Outcome::kArrived);
    EXPECT_EQ(flight.problems.size(), 1);
    for (const Problem& problem : flight.problems) {
      EXPECT_EQ(problem.code, Problem::Code::kReversedControl);
      EXPECT_EQ(problem.field, name);
    }
  }
}

TEST(Wiring, AKnockAfterALongCruiseIsNotTakenForAReversedControl) {
  Flight flight({.scenery = FlatGround(), .hz = 20});
  Craft& ship = flight.Add(1, Aircraft({0, 0, 2000}));
  flight.GoTo(1, {100'000, 0, 2000}, 100);
  flight.Fly(300);
  ship.spin += {2, -1, 1};
  ship.velocity += {0, 15, -10};
  flight.Fly(3);
  EXPECT_EQ(flight.Await(flight.GoTo(1, ship.position() + btVector3(0, 2000, 0), 100), 30),
            Outcome::kArrived);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Axes, EveryPresetGivesTheSameFlight) {
  std::optional<btVector3> reference;
  for (const Axes& axes :
       {Axes::ZUp(), Axes::Unity(), Axes::Unreal(), Axes::Godot(), Axes::Ned()}) {
    Flight flight({.scenery = FlatGround(),
                   .hz = 30,
                   .engine = arena::EngineAxes(axes, {300, -200, 900}),
                   .wind = {5, -10, 0}});
    const Craft& ship = flight.Add(1, Aircraft({0, 0, 1000}));
    flight.GoTo(1, {-1000, 4000, 1400}, 100);
    flight.Fly(25);
    if (!reference) reference = ship.position();
    EXPECT_LT(ship.position().distance(*reference), 2);
    EXPECT_THAT(flight.problems, IsEmpty());
  }
}

TEST(Sheets, ABadFigureIsRefusedByName) {
  Flight flight;
  for (const auto& [figures, field] :
       {std::pair<std::string, std::string>("max_g: 7", "stall_speed_mps"),
        {"stall_speed_mps: 50", "max_g"},
        {"stall_speed_mps: nan max_g: 7", "stall_speed_mps"},
        {"stall_speed_mps: 50 max_g: 1", "max_g"},
        {"stall_speed_mps: 50 max_g: 7 min_g: 1", "min_g"},
        {"stall_speed_mps: 50 max_g: 7 max_speed_mps: 60", "max_speed_mps"},
        {"stall_speed_mps: 50 max_g: 7 cruise_speed_mps: 55", "cruise_speed_mps"},
        {"stall_speed_mps: 50 max_g: 7 max_speed_mps: 150 cruise_speed_mps: 160",
         "cruise_speed_mps"},
        {"stall_speed_mps: 50 max_g: 7 max_alpha_deg: 90", "max_alpha_deg"}}) {
    const std::string sheet =
        "hull { length_m: 10 width_m: 11 height_m: 3 } fixed_wing { " + figures + " }";
    EXPECT_THAT(flight.pilots().DefineVehicle("bad", sheet).message,
                HasSubstr("fixed_wing." + field))
        << figures;
  }
  EXPECT_THAT(flight.pilots().DefineDoctrine("bad", "airmanship { maneuvers: 'loop' }").message,
              HasSubstr("airmanship.maneuvers"));
}

TEST(Sheets, BadAirIsRefusedByName) {
  for (const auto& [air, field] : {std::pair(Air{.wind = {NAN, 0, 0}}, "wind"),
                                   {Air{.wind = {1e30, 0, 0}}, "wind"},
                                   {Air{.origin_altitude_m = 1e6}, "origin_altitude_m"}}) {
    Flight flight(OpenSky());
    flight.Add(1, Aircraft({0, 0, 1000}));
    flight.Fly(1);
    flight.pilots().SetAir(air);
    EXPECT_GT(Watch(flight, 1, 5).height_m.least, 970);
    ASSERT_EQ(flight.problems.size(), 1);
    EXPECT_THAT(flight.problems[0].field, HasSubstr(field));
  }
}

std::vector<uint32_t> CommandBits(int threads) {
  const hosts::PrivateServer server({"--threads", std::to_string(threads)});
  Flight flight({.scenery = FlatGround(), .hz = 20, .address = server.address()});
  for (uint32_t id = 1; id <= 24; ++id) {
    const uint32_t side = id % 2;
    flight.Add(id, Aircraft({1500.0 * side, 60.0 * id, 400}, 180 * side, 120, 1 + side));
    flight.pilots().GiveOrder(id, Engage{});
  }
  std::vector<uint32_t> bits;
  flight.match.wiring = [&](Controls& c) {
    for (const float axis : {c.pitch, c.yaw, c.roll, c.throttle})
      bits.push_back(std::bit_cast<uint32_t>(axis));
    bits.push_back(c.fire);
  };
  flight.Fly(45);
  EXPECT_GT(flight.figures().shots, 0);
  return bits;
}

TEST(Determinism, AnAirBattleHasTheSameBitsWithOneAndTwoThreads) {
  EXPECT_TRUE(CommandBits(1) == CommandBits(2));
}

}  // namespace
}  // namespace sortie::testing
