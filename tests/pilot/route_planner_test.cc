#include "pilot/space/route_planner.h"

#include <gtest/gtest.h>

#include <deque>
#include <random>

#include "pilot/space/coarse_search.h"
#include "pilot/space/primitives.h"
#include "pilot/space/route_search.h"

namespace sortie::pilot {
namespace {

constexpr Work kWorkPerSecond = 90'000;  // What a small world's planner is allowed.
constexpr float kHoverRadiusM = 2.7F;
constexpr float kDroneRadiusM = 0.25F;

// A level and its planner, with requests that are always wanted.
class Planning {
 public:
  struct Answer {
    Route route;
    bool is_final = false;
    bool was_long = false;
    Work asked_at = 0;
    Work waited = 0;
  };
  struct Journey {
    Route::End end = Route::End::kPartWay;
    Position reached;
    double length_m = 0;
    float least_room_m = kFar;  // On the stretches that follow a coarse path.
    Work first_wait = 0;
    Work longest_later_wait = 0;
  };

  static RouteRequest Request(const Position& from, const Position& goal,
                              float hull_radius_m = kHoverRadiusM) {
    return {.from = from,
            .via = from,
            .goal = goal,
            .goal_radius_m = 1.5F * hull_radius_m,
            .hull_radius_m = hull_radius_m};
  }

  Position Turned(const Position& point) const { return origin + turn.cast<double>() * point; }
  std::string Box(const Position& low, const Position& high) {
    std::string name = std::to_string(level.piece_count());
    shapes.PlaceBox(name, {Turned((low + high) / 2), turn, (high - low).cast<float>()});
    return name;
  }
  // Closed, and centred on the z axis.
  void Hall(double half_m, double height_m, bool has_floor = true) {
    const double out_m = half_m + 2;
    if (has_floor) Box({-out_m, -out_m, -2}, {out_m, out_m, 0});
    Box({-out_m, -out_m, height_m}, {out_m, out_m, height_m + 2});
    for (const double low_m : {-out_m, half_m}) {
      Box({low_m, -out_m, -2}, {low_m + 2, out_m, height_m});
      Box({-out_m, low_m, -2}, {out_m, low_m + 2, height_m});
    }
  }
  void HalvedHall() {
    Hall(1500, 40);
    Box({-1, -1500, 0}, {1, 1500, 40});
  }

  const Answer& Ask(const RouteRequest& request) {
    planner.LevelChanged(level.Commit());
    planner.Submit({static_cast<uint32_t>(answers_.size()), 1}, request);
    return answers_.emplace_back(Answer{.asked_at = planner.work_done()});
  }
  void Tick() {
    planner.Run(
        kWorkPerSecond / 60, [](const RoutePlanner::Ticket& /*ticket*/) { return true; },
        [&](const RoutePlanner::Ticket& ticket, const Route& route, bool is_final) {
          Answer& answer = answers_[ticket.ship.slot];
          answer = {route, is_final, ticket.is_long, answer.asked_at,
                    planner.work_done() - answer.asked_at};
        });
    most_bytes = std::max(most_bytes, planner.bytes());
  }
  const Answer& Await(const Answer& answer) {
    while (!answer.is_final) Tick();
    return answer;
  }

  // Goes half of each route and asks again, as a pilot does.
  Journey Travel(RouteRequest request) {
    const LevelView view(level, request.plane, request.fences_for);
    Journey journey{.reached = request.from};
    for (int i = 0; i < 5000 && journey.end == Route::End::kPartWay; ++i) {
      const Answer& answer = Await(Ask(request));
      Work& wait = i == 0 ? journey.first_wait : journey.longest_later_wait;
      wait = std::max(wait, answer.waited);
      const Route& route = answer.route;
      if (route.size() == 0) break;
      journey.end = route.end;
      const int last = route.end == Route::End::kPartWay ? route.size() / 2 : route.size() - 1;
      for (int point = 1; point <= last; ++point) {
        EXPECT_TRUE(view.Sees(route.At(point - 1), route.At(point)));
        journey.length_m += Distance(route.At(point - 1), route.At(point));
        if (!route.onward) continue;
        journey.least_room_m =
            std::min(journey.least_room_m, view.Nearest(route.At(point), 100).distance_m);
      }
      journey.reached = request.from = request.via = route.At(last);
      request.onward = route.onward;
    }
    return journey;
  }

  Quat turn = Quat::Identity();  // Of the boxes.
  Position origin = Position::Zero();
  Level level;
  Primitives shapes{level};
  RoutePlanner planner{level};
  size_t most_bytes = 0;

 private:
  std::deque<Answer> answers_;
};

// Open towards -x, round the point (-700, 0), in a hall 40 m high.
void AddAlcove(Planning& planning) {
  planning.Box({-690, -15, 0}, {-688, 15, 40});
  planning.Box({-720, -17, 0}, {-688, -15, 40});
  planning.Box({-720, 15, 0}, {-688, 17, 40});
}

TEST(RoutePlanner, TenGoalsBeyondAWallDoNotHoldUpAShortTrip) {
  const RouteRequest trip = Planning::Request({-700, 0, 20}, {-620, 0, 20});
  Planning alone;
  alone.HalvedHall();
  AddAlcove(alone);
  const Work alone_work = alone.Await(alone.Ask(trip)).waited;

  for (const double across_m : {20, 1000}) {
    Planning planning;
    planning.HalvedHall();
    AddAlcove(planning);
    std::vector<const Planning::Answer*> others;
    for (int i = 0; i < 10; ++i) {
      const double y = 100.0 * i - 1200;
      others.push_back(&planning.Ask(Planning::Request({-across_m, y, 20}, {across_m, y, 20})));
    }
    const Planning::Answer& answer = planning.Await(planning.Ask(trip));
    EXPECT_EQ(answer.route.end, Route::End::kAtGoal);
    EXPECT_LT(answer.waited - alone_work, kWorkPerSecond) << across_m;
    for (const Planning::Answer* other : others)
      EXPECT_EQ(planning.Await(*other).route.end, Route::End::kUnreachable);
    EXPECT_LT(planning.planner.work_done(), 2 * kWorkPerSecond) << across_m;
    EXPECT_LT(planning.most_bytes, 4 << 20);
  }
}

TEST(RoutePlanner, NorDoTheyWhenTheTripIsDearer) {
  for (const double z : {20, 30, 50, 100}) {
    std::array<Work, 2> waited{};
    for (const int others : {0, 10}) {
      Planning planning;
      planning.Hall(1500, 200);
      planning.Box({-1, -1500, 0}, {1, 1500, 200});
      planning.Box({-480, -22, 0}, {-478, 22, 200});
      for (const double y : {-22, 20}) planning.Box({-520, y, 0}, {-480, y + 2, 200});
      for (int i = 0; i < others; ++i)
        planning.Ask(
            Planning::Request({-300, 200.0 + 100 * i, 50}, {600, 170.0 * i - 900, 60}, 1.6F));
      waited[others / 10] =
          planning.Await(planning.Ask(Planning::Request({-495, 0, z}, {-415, 0, z}, 1.6F))).waited;
    }
    EXPECT_LT(waited[1] - waited[0], kWorkPerSecond) << z << " " << waited[0];
  }
}

TEST(RoutePlanner, ProvesAHallHalvedForLittleWorkWhateverTheHullAndTheSlant) {
  for (const float hull_radius_m : {0.05F, kDroneRadiusM, kHoverRadiusM, 12.0F}) {
    for (const float slant : {0.0F, 0.6F}) {
      Planning planning;
      planning.turn = Rotation(Vec3(0.3F, -0.5F, 1) * slant);
      planning.HalvedHall();
      for (int i = 0; i < 400; ++i) {
        const Eigen::Vector2i grid(i % 20, i / 20);
        const Position foot(140.0 * grid.x() - 1350, 140.0 * grid.y() - 1350, 0);
        planning.Box(foot, foot + Position(10, 10, 40));
      }
      const Planning::Answer& answer = planning.Await(planning.Ask(Planning::Request(
          planning.Turned({-300, 0, 20}), planning.Turned({400, 150, 20}), hull_radius_m)));
      EXPECT_EQ(answer.route.end, Route::End::kUnreachable) << hull_radius_m << " " << slant;
      EXPECT_LT(answer.waited, kWorkPerSecond * 2 / 3) << hull_radius_m << " " << slant;
    }
  }
}

TEST(RoutePlanner, FindsTheOneDoorAtTheFarEndOfAWallAndPassesASlitBy) {
  for (const bool planar : {false, true}) {
    for (const float radius_m : {kDroneRadiusM, kHoverRadiusM}) {
      SCOPED_TRACE(::testing::Message() << planar << " " << radius_m);
      Planning planning;
      planning.Hall(1500, 40);
      planning.Box({-1, -1500, 0}, {1, -0.7 * radius_m, 40});
      planning.Box({-1, 0.7 * radius_m, 0}, {1, 1400, 40});
      planning.Box({-1, 1400 + 4 * radius_m, 0}, {1, 1500, 40});
      RouteRequest request = Planning::Request({-50, 0, 20}, {50, 0, 20}, radius_m);
      if (planar) request.plane = Slice{2, 20, 0.2F};
      const Planning::Journey journey = planning.Travel(request);
      EXPECT_EQ(journey.end, Route::End::kAtGoal);
      EXPECT_LT(journey.length_m, 1.05 * 2800);
      EXPECT_GT(journey.least_room_m, radius_m);
      EXPECT_LT(journey.first_wait, kWorkPerSecond);

      planning.Box({-1, 1390, 0}, {1, 1450, 40});
      const Planning::Answer& shut = planning.Await(planning.Ask(request));
      EXPECT_EQ(shut.route.end, Route::End::kUnreachable);
      EXPECT_LT(shut.waited, kWorkPerSecond / 2);
    }
  }
}

TEST(RoutePlanner, GoesRoundAPlanetWhateverTheHull) {
  Planning planning;
  planning.shapes.PlaceCapsule("planet", {}, 10'000, 0);
  for (const float radius_m : {kDroneRadiusM, kHoverRadiusM, 30.0F}) {
    for (const Position& up : {Position(1, 0, 0), Position(0.48, -0.6, 0.64)}) {
      const Planning::Journey journey =
          planning.Travel(Planning::Request(up * 10'100, up * -10'500, radius_m));
      EXPECT_EQ(journey.end, Route::End::kAtGoal) << radius_m;
      EXPECT_LT(journey.length_m, 1.1 * kPi * 10'000) << radius_m;
      EXPECT_GT(journey.least_room_m, radius_m);
      EXPECT_LT(journey.first_wait, kWorkPerSecond) << radius_m;
      EXPECT_LT(journey.longest_later_wait, kWorkPerSecond / 30) << radius_m;
    }
  }
}

TEST(RoutePlanner, TakesADroneRoundAFreeWallOrAFence) {
  for (const bool is_fence : {false, true}) {
    Planning planning;
    const std::string wall = planning.Box({-1, -200, -100}, {1, 200, 100});
    if (is_fence) planning.level.MakeFence(wall, 3);
    RouteRequest request = Planning::Request({-20, 0, 0}, {20, 0, 0}, kDroneRadiusM);
    request.fences_for = 3;
    const Planning::Journey journey = planning.Travel(request);
    EXPECT_EQ(journey.end, Route::End::kAtGoal);
    EXPECT_GT(journey.length_m, 204);
    EXPECT_LT(journey.length_m, 1.15 * 204);
    EXPECT_LT(journey.first_wait, kWorkPerSecond / 2);
  }
}

TEST(RoutePlanner, LeavesALongWayRoundThatHasBeenShut) {
  Planning planning;
  planning.Hall(1500, 40);
  planning.Box({-1, -1400, 0}, {1, 900, 40});
  planning.Box({-1, 920, 0}, {1, 1500, 40});
  RouteRequest request = Planning::Request({-50, 0, 20}, {50, 0, 20});
  request.onward = planning.Await(planning.Ask(request)).route.onward;
  ASSERT_TRUE(request.onward);
  planning.Box({-1, 900, 0}, {1, 920, 40});
  const Planning::Journey journey = planning.Travel(request);
  EXPECT_EQ(journey.end, Route::End::kAtGoal);
  EXPECT_GT(journey.length_m, 2800);
}

TEST(RoutePlanner, AWalledOffGoalIsReachedIfItsRadiusReachesOut) {
  Planning planning;
  planning.Hall(1500, 40);
  planning.Box({-1, -1500, 0}, {1, 1500, 40});
  planning.Box({-401, -1500, 0}, {-400, 1400, 40});
  RouteRequest request = Planning::Request({-450, 0, 20}, {100, 0, 20});
  request.goal_radius_m = 95;
  EXPECT_EQ(planning.Await(planning.Ask(request)).route.end, Route::End::kUnreachable);
  // The hull can get to 103.7 m of it.
  for (const float radius_m : {104.5F, 107.F, 111.F, 120.F}) {
    request.goal_radius_m = radius_m;
    const Planning::Journey journey = planning.Travel(request);
    EXPECT_NE(journey.end, Route::End::kUnreachable) << radius_m;
    if (radius_m < 111) continue;
    EXPECT_EQ(journey.end, Route::End::kAtGoal) << radius_m;
    EXPECT_LT(Distance(journey.reached, request.goal), radius_m);
  }
}

TEST(RoutePlanner, FindsADoorFarFromTheOrigin) {
  Planning planning;
  planning.origin = {0, 2e9, 0};
  planning.Hall(1500, 40);
  planning.Box({-1, -1500, 0}, {1, 1400, 40});
  EXPECT_EQ(planning.Travel(Planning::Request({-50, 2e9, 20}, {50, 2e9, 20})).end,
            Route::End::kAtGoal);
}

TEST(RoutePlanner, FindsNoWayUnderAWallThatStandsInTerrain) {
  constexpr uint32_t kSide = 41;
  MeshData ground{.terrain = true};
  for (uint32_t i = 0; i < kSide * kSide; ++i) {
    const Eigen::Vector2f at = Eigen::Vector2i(i % kSide, i / kSide).cast<float>().array() - 20;
    ground.vertices.emplace_back(100 * at.x(), 100 * at.y(), 5 + 4 * std::sin(at.x() + at.y()));
    if (at.maxCoeff() == 20) continue;
    ground.triangles.push_back({i, i + 1, i + kSide + 1});
    ground.triangles.push_back({i, i + kSide + 1, i + kSide});
  }
  for (const double wall_end_m : {1400, 1500}) {
    Planning planning;
    planning.level.Place("ground", std::make_shared<Mesh>(planning.level.device(), ground), {});
    planning.Hall(1500, 60, /*has_floor=*/false);
    planning.Box({-1, -1500, -2}, {1, wall_end_m, 60});
    // It has landed, so it has less room than a route may.
    planning.planner.LevelChanged(planning.level.Commit());
    const Position start(-50, 0, planning.level.GroundHeight({-50, 0, 0}) + 1);
    const Planning::Answer& answer =
        planning.Await(planning.Ask(Planning::Request(start, {50, 0, 30})));
    EXPECT_EQ(answer.route.end == Route::End::kUnreachable, wall_end_m == 1500);
    EXPECT_FALSE(answer.was_long);
    if (!answer.route.onward) continue;
    for (const Position& point : answer.route.onward->points)
      EXPECT_GT(point.z(), planning.level.GroundHeight(point));
  }
}

// Every facet of the planet would have to be tried for a hole.
TEST(RoutePlanner, ASearchWithNoEndInSightMakesProgressInBoundedMemoryAndLetsOthersBy) {
  Planning planning;
  planning.shapes.PlaceCapsule("planet", {}, 10'000, 0);
  planning.Box({-20'001, -30, -30}, {-20'000, 30, 30});
  const Planning::Answer& endless = planning.Ask(Planning::Request({10'200, 0, 0}, {0, 0, 0}));
  while (!endless.was_long && !endless.is_final) planning.Tick();
  ASSERT_FALSE(endless.is_final);
  EXPECT_LT(endless.route.At(endless.route.size() - 1).norm(), 10'020);
  for (int tick = 0; tick < 60; ++tick) planning.Tick();

  const Planning::Answer& trip =
      planning.Await(planning.Ask(Planning::Request({-20'040, 0, 0}, {-19'960, 0, 0})));
  EXPECT_EQ(trip.route.end, Route::End::kAtGoal);
  EXPECT_LT(trip.waited, kWorkPerSecond / 4);

  planning.Ask(Planning::Request({0, 10'200, 0}, {0, 0, 0}, 1));
  planning.Ask(Planning::Request({0, 0, 10'200}, {0, 0, 0}, 2));
  EXPECT_EQ(planning.Await(endless).route.end, Route::End::kOutOfAllowance);
  EXPECT_GT(planning.most_bytes, RoutePlanner::kMostBytes / 2);
  EXPECT_LT(planning.most_bytes, RoutePlanner::kMostBytes + 10'000);
}

// Each of 40 ships asks for its way through a town five times.
Work WorkForFleetOf(int sizes) {
  Planning planning;
  planning.Hall(200, 30);
  const auto corner = [](int i) { return Position(50 * (i % 7) - 175, 50 * (i / 7 % 7) - 175, 0); };
  for (int i = 0; i < 49; ++i)
    planning.Box(corner(i) + Position(10, 10, 0), corner(i) + Position(40, 40, 30));
  for (int round = 0; round < 5; ++round) {
    std::vector<const Planning::Answer*> answers;
    for (int ship = 0; ship < 40; ++ship) {
      const float radius_m =
          2 * std::exp2(static_cast<float>(ship % sizes) / static_cast<float>(sizes - 1));
      const Position up(0, 0, 15);
      answers.push_back(&planning.Ask(
          Planning::Request(corner(ship) + up, corner(ship * 11 + 24) + up, radius_m)));
    }
    for (const Planning::Answer* answer : answers) {
      EXPECT_NE(planning.Await(*answer).route.end, Route::End::kUnreachable);
      EXPECT_FALSE(answer->was_long);
    }
  }
  return planning.planner.work_done();
}

TEST(RoutePlanner, ManySizesOfHullCostLittleMoreThanEight) {
  const Work eight = WorkForFleetOf(8);
  EXPECT_LT(WorkForFleetOf(12), eight * 13 / 10);
  EXPECT_LT(WorkForFleetOf(17), eight * 13 / 10);
}

// Two searches that share no method must agree, but for gaps that the hull only just fits.
TEST(CoarseSearch, AgreesWithTheOctreeAmongSlabsAtRandom) {
  int proofs = 0;
  int paths = 0;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const auto spread = [&](double most) {
      return most * (static_cast<double>(random()) / 0x1p31 - 1);
    };
    Planning planning;
    planning.Hall(40, 16);
    for (int slab = 0; slab < 9; ++slab) {
      planning.turn = Rotation(Position{spread(0.2), spread(0.2), spread(3)}.cast<float>());
      const Position middle{spread(25), spread(25), 8};
      const Position half{1, 18 + spread(14), 30};
      planning.Box(middle - half, middle + half);
    }
    planning.level.Commit();
    RouteRequest request = Planning::Request({-33, -33, 8}, {33, 33, 8}, 2);
    request.goal_radius_m = 0;
    if (seed % 3 == 0) request.plane = Slice{2, 8, 0.5F};
    const LevelView view(planning.level, request.plane, std::nullopt);
    Work work = 0;
    FreeSpace space(view, request.hull_radius_m, work);
    RouteSearch fine(space, request);
    if (fine.status() != RouteSearch::Status::kSearching || !fine.goal()) continue;
    CoarseSearch coarse(view, request, fine.start(), fine.goal(), work);
    while (coarse.status() == CoarseSearch::Status::kSearching && work < 1'000'000)
      coarse.Step(work);
    while (fine.status() == RouteSearch::Status::kSearching) fine.Step();

    const bool found = fine.status() == RouteSearch::Status::kFound;
    EXPECT_NE(coarse.status(), CoarseSearch::Status::kSearching) << seed;
    if (coarse.status() == CoarseSearch::Status::kUnreachable) {
      ++proofs;
      EXPECT_FALSE(found) << seed;
    } else if (coarse.status() == CoarseSearch::Status::kFound) {
      ++paths;
      EXPECT_TRUE(found) << seed;
    }
  }
  EXPECT_GE(proofs, 10);
  EXPECT_GE(paths, 10);
}

}  // namespace
}  // namespace sortie::pilot
