#include <cmath>

#include "hosts/arena/city.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

void ExpectInRange(const Controls& c) {
  for (const float axis : {c.pitch, c.yaw, c.roll, c.throttle, c.strafe_right, c.strafe_up}) {
    EXPECT_TRUE(axis >= -1 && axis <= 1) << axis;
  }
}

TEST(Numbers, TwoShipsInOnePlacePart) {
  for (const double speed_mps : {0, 20}) {
    // Each has a world of its own for physics, so that only the pilots can part them.
    Flight flight;
    arena::Simulation ghost(std::make_shared<const arena::Stage>(Scenery{}));
    Craft& first = flight.Add(1, {.velocity = {speed_mps, 0, 0}});
    Craft& second = ghost.Add({.id = 2, .velocity = {speed_mps, 0, 0}});
    flight.pilots().Spawn({.id = 2, .vehicle = "hover", .team = 1});
    for (const ShipId id : {1, 2}) {
      if (speed_mps > 0) flight.GoTo(id, {1000, 0, 0});
    }
    for (int tick = 0; tick < 240; ++tick) {
      flight.pilots().SetState(2, flight.match.engine().StateOf(second));
      flight.Step();
      second.controls = flight.pilots().CommandsFor(2).controls;
      ExpectInRange(first.controls);
      ExpectInRange(second.controls);
      arena::Happenings unused;
      ghost.Advance(1.0 / 60, unused);
    }
    const btVector3 apart = first.pose.invXform(second.position()).absolute() - first.spec.size_m;
    EXPECT_GT(apart[apart.maxAxis()], 0.5) << speed_mps;
  }
}

TEST(Numbers, TurnsOnATargetDeadAstern) {
  Flight flight;
  flight.Add(1);
  flight.Add(2, {.position = {-80, 0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.before_physics = [&] { ExpectInRange(flight.pilots().CommandsFor(1).controls); };
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 20), Outcome::kTargetDestroyed);
}

TEST(Numbers, ZeroTimeStepsDoNoHarm) {
  Flight flight;
  flight.Add(1);
  int tick = 0;
  flight.next_dt_s = [&] { return ++tick % 3 == 0 && tick > 30 ? 1.0 / 60 : 0; };
  flight.before_physics = [&] { ExpectInRange(flight.pilots().CommandsFor(1).controls); };
  EXPECT_EQ(flight.Await(flight.GoTo(1, {50, 50, 10}), 10), Outcome::kArrived);
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Numbers, OneBadShipInFiftyCostsOnlyItself) {
  const std::vector<std::pair<std::string, State>> faults = {
      {"positions", {.position = {NAN, 0, 0}}},
      {"positions", {.position = {1e30, 0, 0}}},
      {"orientations", {.orientation = {0, 0, 0, 0}}},
      {"velocities", {.velocity = {0, INFINITY, 0}}},
      {"angular_velocities", {.angular_velocity = {0, 0, NAN}}}};
  for (const auto& [field, state] : faults) {
    Flight flight({.hz = 20});
    for (int id = 1; id <= 50; ++id) {
      flight.Add(id, {.position = {0, 30.0 * id, 0}});
      flight.GoTo(id, {60, 30.0 * id, 0});
    }
    for (int tick = 0; tick < 120; ++tick) {
      flight.match.TellStates();
      if (tick > 10) flight.pilots().SetState(17, state);
      flight.match.Ask();
      flight.match.TakeCommands();
      flight.match.Advance(0.05);
    }
    EXPECT_EQ(flight.match.TakeEvents().size(), 49);
    const std::vector<Problem> problems = flight.pilots().TakeProblems();
    ASSERT_EQ(problems.size(), 1);
    EXPECT_EQ(problems[0].ship_id, 17);
    EXPECT_EQ(problems[0].field, field);
    EXPECT_THAT(problems[0].message, HasSubstr("ship 17"));
    EXPECT_LT(flight.craft(17).velocity.length(), 3) << "its fallback should have braked it";

    flight.Fly(6);
    EXPECT_LT(flight.craft(17).position().distance({60, 510, 0}), 4) << "it flies on once mended";
  }
}

std::vector<btVector3> Track(Flight& flight, bool shift_origin) {
  std::vector<btVector3> track;
  for (int tick = 0; tick < 600; ++tick) {
    if (shift_origin && tick % 50 == 30) {
      const btVector3 origin(1000.25 * tick, -3000, 77);
      flight.pilots().ShiftOrigin(flight.match.engine().Point(origin));
      flight.match.engine().MoveOrigin(origin);
    }
    flight.Step();
    track.push_back(flight.craft(1).position());
  }
  return track;
}

// A flight through a city with a mesh, boxes, a sphere and terrain, past another ship.
std::vector<btVector3> CityTrack(const arena::EngineAxes& engine, bool shift_origin) {
  Scenery scenery = arena::GenerateCity(3);
  scenery.Enclose(45);
  const btVector3 start = scenery.flyable->low + btVector3(8, 8, 20);
  scenery.balls.push_back({start + btVector3(40, 0, -8), 7});
  scenery.terrain = {start + btVector3(-8, 90, -20), 3, 40, {1, 9, 2, 4, 3, 1}};
  Flight flight({.scenery = scenery, .engine = engine});
  flight.Add(1, {.position = start, .heading_deg = 200});
  flight.Add(2, {.position = start + btVector3(1, 60, 3), .flown_by = FlownBy::kHost});
  const OrderId order = flight.GoTo(1, scenery.flyable->high - btVector3(8, 150, 25));
  std::vector<btVector3> track = Track(flight, shift_origin);
  EXPECT_EQ(flight.Await(order, 40), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_THAT(flight.problems, IsEmpty());
  return track;
}

// A climbing turn and a stop, with nothing in the way.
std::vector<btVector3> OpenTrack(const arena::EngineAxes& engine, bool shift_origin) {
  Flight flight({.engine = engine});
  flight.Add(1, {.heading_deg = 200, .velocity = {-20, 5, 0}});
  flight.GoTo(1, {150, 90, 60});
  return Track(flight, shift_origin);
}

double WidestGap(const std::vector<btVector3>& first, const std::vector<btVector3>& second) {
  double widest_m = 0;
  for (size_t i = 0; i < first.size(); ++i)
    widest_m = std::max(widest_m, first[i].distance(second[i]));
  return widest_m;
}

void ExpectSameFlight(const arena::EngineAxes& engine, bool shift_origin = false) {
  // The host's own rounding differs in the last bit, which can tip a close choice. So the flights
  // have to keep within half a metre of each other in the open, and half a hull among walls.
  EXPECT_LT(WidestGap(OpenTrack(engine, shift_origin), OpenTrack({}, false)), 0.5);
  static const std::vector<btVector3> reference = CityTrack({}, false);
  EXPECT_LT(WidestGap(CityTrack(engine, shift_origin), reference), 3.8);
  EXPECT_GT(reference.back().distance(reference.front()), 100);
}

TEST(Numbers, FliesTheSameTenThousandKilometresFromTheOrigin) {
  ExpectSameFlight(arena::EngineAxes(Axes::ZUp(), {1e7, -1e7, 1e7}));
}

TEST(Numbers, FliesTheSameWhenTheOriginShiftsInMidTurn) {
  ExpectSameFlight({}, /*shift_origin=*/true);
}

TEST(Numbers, FliesTheSameInAnyAxes) {
  const Axes odd_feet{Axes::kMinusY, Axes::kPlusZ, Axes::kMinusX, 0.3048};
  for (const Axes& axes : {Axes::Unity(), Axes::Unreal(), Axes::Godot(), Axes::Ned(), odd_feet}) {
    SCOPED_TRACE(::testing::Message() << axes.forward << axes.right << axes.up);
    ExpectSameFlight(arena::EngineAxes(axes));
  }
}

}  // namespace
}  // namespace sortie::testing
