#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

btVector3 ArenaVector(const Vec3& point) { return {point.x, point.y, point.z}; }

// Legs of about this length, which turn by up to a right angle.
std::vector<Vec3> DrawGates(uint64_t seed, int count, double leg_m, double climb_deg = 20,
                            btVector3 at = {0, 0, 0}) {
  arena::Dice dice(seed, 0);
  std::vector<Vec3> points;
  double heading_deg = 0;
  for (int i = 0; i < count; ++i) {
    at += arena::Pointing(heading_deg, climb_deg * dice.Between(-1, 1)) * leg_m *
          dice.Between(0.7, 1.3);
    points.push_back({at.x(), at.y(), at.z()});
    heading_deg += dice.Between(-90, 90);
  }
  return points;
}

// How near ship 1 came to each point, and when.
struct Passes {
  Passes(Flight& flight, const std::vector<Vec3>& points)
      : misses_m(points.size(), 1e9), times_s(points.size()), ways(points.size()) {
    flight.before_physics = [this, &flight, points] {
      const Craft& craft = flight.craft(1);
      for (size_t i = 0; i < points.size(); ++i) {
        const double miss_m = craft.position().distance(ArenaVector(points[i]));
        if (miss_m >= misses_m[i]) continue;
        misses_m[i] = miss_m;
        times_s[i] = flight.time_s();
        ways[i] = craft.velocity;
      }
    };
  }

  std::vector<double> misses_m;
  std::vector<double> times_s;
  std::vector<btVector3> ways;
};

double LengthOf(const std::vector<Vec3>& points) {
  double length_m = ArenaVector(points[0]).length();
  for (size_t i = 1; i < points.size(); ++i)
    length_m += ArenaVector(points[i]).distance(ArenaVector(points[i - 1]));
  return length_m;
}

TEST(Paths, GatesAreAllPassedAndSoonerThanAsAPatrol) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<Vec3> points = DrawGates(seed, 10, seed % 2 == 0 ? 120 : 250);
    std::array<double, 2> times_s{};
    for (const bool races : {false, true}) {
      Flight flight;
      flight.Add(1);
      const Order order = races ? Order(FollowPath{.points = points, .radius_m = 8})
                                : Order(Patrol{.points = points, .radius_m = 8, .laps = 1});
      ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, order), 200), Outcome::kCompleted);
      times_s[races ? 1 : 0] = flight.time_s();
      if (!races) continue;
      EXPECT_LT(flight.figures().distance_m, 1.12 * LengthOf(points)) << "it went back for one";
      EXPECT_EQ(std::ranges::count(flight.events, Event::Kind::kOrderProgress, &Event::kind), 10);
    }
    EXPECT_LT(times_s[1], times_s[0]);
  }
}

TEST(Paths, ATimedPathIsKeptWithinTwoMetresAndAQuarterOfASecond) {
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<Vec3> points = DrawGates(seed, 6, 150);
    Flight flight;
    flight.Add(1);
    const Passes passes(flight, points);
    std::vector<double> due_s;
    for (const Vec3& point : points) {
      due_s.push_back((due_s.empty() ? 0 : due_s.back()) + (due_s.size() % 2 == 0 ? 12 : 8));
      flight.pilots().AppendOrder(
          1, FollowPath{.points = {point}, .radius_m = 2, .arrive_at_s = due_s.back()});
    }
    flight.Fly(due_s.back() + 0.5);
    for (size_t i = 0; i < points.size(); ++i) {
      EXPECT_LT(passes.misses_m[i], 2) << i;
      EXPECT_NEAR(passes.times_s[i], due_s[i], 0.25) << i;
    }
  }
}

TEST(Paths, AGateIsCrossedInItsDirectionAndAtItsSpeed) {
  for (const double heading_deg : {0, 90, 180}) {
    SCOPED_TRACE(heading_deg);
    Flight flight;
    flight.Add(1);
    const Passes passes(flight, {{200, 0, 0}});
    Order order =
        FollowPath{.points = {{200, 0, 0}}, .radius_m = 6, .direction = Toward(heading_deg)};
    order.speed_mps = 20;
    ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, order), 45), Outcome::kCompleted);
    const btVector3 velocity = flight.craft(1).velocity;
    EXPECT_LT(btDegrees(velocity.angle(ArenaVector(Toward(heading_deg)))), 30);
    EXPECT_LT(velocity.length(), 21);
    EXPECT_GT(velocity.length(), 10);
  }
}

TEST(Paths, AShipThatStandsInItsOnlyGateHasPassedIt) {
  Flight flight;
  flight.Add(1);
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, FollowPath{{{3, 0, 0}}, 8}), 1),
            Outcome::kCompleted);
}

TEST(Paths, ACurveOfClosePointsIsFollowedRoundAndRound) {
  FollowPath ring{.loops = true};
  for (int i = 0; i < 300; ++i)
    ring.points.push_back(
        {100 * std::sin(i * SIMD_2_PI / 300), 100 - 100 * std::cos(i * SIMD_2_PI / 300), 0});
  Flight flight;
  flight.Add(1);
  flight.pilots().GiveOrder(1, ring);
  double worst_m = 0;
  flight.before_physics = [&] {
    worst_m = std::max(worst_m, std::abs(flight.craft(1).position().distance({0, 100, 0}) - 100));
  };
  flight.Fly(50);
  EXPECT_LT(worst_m, 7.6);
  EXPECT_GT(flight.events.back().points_passed, 600);
}

TEST(Paths, ShipsThatCannotStrafeFollowThemToo) {
  for (const ShipSpec& ship : {ShipSpec::Planar(), ShipSpec{.sideways_mps2 = 0, .vertical_mps2 = 0},
                               Drawn("on_rails", 1), Drawn("never_stops", 1)}) {
    Flight flight;
    flight.Add(1, {.declared = ship});
    const std::vector<Vec3> points = DrawGates(3, 6, 300, 0);
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, FollowPath{points, 20}), 150),
              Outcome::kCompleted);
    EXPECT_LT(flight.figures().distance_m, 1.3 * LengthOf(points));
  }
}

TEST(Paths, ShipsThatFollowTheirNosesHitSmallGatesAtTheFirstTry) {
  for (const char* model : {"trailing", "on_rails", "never_stops"}) {
    SCOPED_TRACE(model);
    Flight flight;
    flight.Add(1, {.declared = Drawn(model, 2)});
    const std::vector<Vec3> points = DrawGates(5, 6, 200);
    flight.pilots().GiveOrder(1, FollowPath{points, 8});
    const Vec3 last{points.back().x, points.back().y, points.back().z + 300};
    const FollowPath askew{.points = {last}, .radius_m = 8, .direction = Vec3{0.5, 0, 1}};
    EXPECT_EQ(flight.Await(flight.pilots().AppendOrder(1, askew), 90), Outcome::kCompleted);
    EXPECT_LT(flight.figures().distance_m, 1.12 * (LengthOf(points) + 300));
    EXPECT_LT(btDegrees(flight.craft(1).velocity.angle({0.5, 0, 1})), 20);
  }
}

TEST(Paths, AWallBetweenTwoGatesIsFlownRound) {
  Scenario scenario{.scenery = Hall(60)};
  scenario.scenery.boxes.push_back({{140, -60, 0}, {150, 60, 60}});
  Flight flight(scenario);
  flight.Add(1, {.position = {0, 0, 20}});
  const FollowPath path{{{80, 0, 20}, {220, 0, 20}, {400, 0, 20}}};
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, path), 60), Outcome::kCompleted);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Paths, AnAircraftIsOnTargetOnTimeAndFromTheOrderedSide) {
  Flight flight({.scenery = FlatGround(), .wind = {0, 10, 0}});
  flight.Add(1, Aircraft({0, 0, 1500}));
  const FollowPath path{.points = {{6000, 0, 1500}, {12'000, 5000, 1500}},
                        .radius_m = 150,
                        .direction = Toward(90),
                        .arrive_at_s = 150};
  ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, path), 300), Outcome::kCompleted);
  EXPECT_NEAR(flight.time_s(), 150, 2);
  EXPECT_LT(btDegrees(flight.craft(1).velocity.angle({0, 1, 0})), 15);
}

TEST(Paths, AnImpossiblePathIsRefusedWithItsCause) {
  for (const auto& [path, cause] : std::vector<std::pair<FollowPath, std::string>>{
           {{}, "follow_path.points"},
           {{.points = {{9, 0, 0}}, .loops = true}, "use Hold"},
           {{.points = {{9, 0, 0}}, .points_passed = 1}, "leaves none"},
           {{.points = {{9, 0, 0}}, .direction = Vec3{}}, "no direction"},
           {{.points = {{9, 0, 0}}, .arrive_at_s = 1.7e9}, "Tick.time_s"}}) {
    Flight flight;
    flight.Add(1);
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, path), 1), Outcome::kRefused);
    ASSERT_EQ(flight.problems.size(), 1) << cause;
    EXPECT_THAT(flight.problems[0].message, ::testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace sortie::testing
