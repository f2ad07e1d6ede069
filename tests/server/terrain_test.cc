#include <set>

#include "tests/server/stage.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

double Hills(double x, double y) { return 500 + 300 * std::sin(x / 700) * std::cos(y / 900); }

// A host with those hills, which answers on the next tick unless it is told to hold back.
class Surveyor : public Stage {
 public:
  explicit Surveyor(const std::string& terrain = "")
      : Stage({}, "open { protocol_version: 1 terrain { " + terrain + " } }") {}

  void Run(double seconds) {
    for (const double end_s = time + seconds; time < end_s;) {
      if (answers) {
        for (const auto& [id, request] : std::exchange(waiting, {})) Answer(request);
      }
      const v1::Reply& reply = Tick();
      for (const uint64_t id : reply.withdrawn_tiles()) withdrawn += waiting.erase(id);
      for (const v1::TileRequest& request : reply.tile_requests()) {
        waiting[request.id()] = request;
        spacings.push_back(request.spacing_m());
      }
      for (const v1::Problem& problem : reply.problems()) problems.push_back(problem.message());
      most_pieces = std::max(most_pieces, level().piece_count());
    }
  }
  v1::Tile& Answer(const v1::TileRequest& request) {
    v1::Tile& tile = *Change().mutable_tile();
    tile.set_id(request.id());
    for (int i = 0; i < request.places_size(); i += 3) {
      tile.add_heights(static_cast<float>(
          Hills(origin[0] + request.places(i), origin[1] + request.places(i + 1)) - origin[2]));
    }
    return tile;
  }
  const pilot::Level& level() const { return session.world().level(); }
  double ErrorAt(double x, double y) const {
    return std::abs(level().GroundHeight({x, y, 0}) - Hills(x, y));
  }
  double uncharted_m(uint64_t id) const { return session.world().Find(id)->uncharted_m; }

  bool answers = true;
  Point origin{};
  std::map<uint64_t, v1::TileRequest> waiting;
  std::vector<float> spacings;
  std::vector<std::string> problems;
  size_t withdrawn = 0;
  size_t most_pieces = 0;
};

TEST(Terrain, ItIsFineNearALowPilotAndCoarseFarOff) {
  Surveyor host;
  host.Spawn("scout", 1, {0, 0, 900});
  host.Run(0.9);
  EXPECT_EQ(host.spacings.front(), 1600);
  EXPECT_LT(host.spacings.size(), 150);
  // The first of these is the corner of four tiles.
  for (const double x : {0, -333, 555}) EXPECT_LT(host.ErrorAt(x, x / 2), 1);
  EXPECT_GT(host.ErrorAt(45'500, 700), 5);
  EXPECT_LT(host.ErrorAt(45'500, 700), 600);
  EXPECT_EQ(host.uncharted_m(0), -pilot::kFar);
  EXPECT_THAT(host.problems, ::testing::IsEmpty());
}

TEST(Terrain, AHighPilotWantsNoDetailAndAHostsShipNothing) {
  Surveyor host;
  host.Spawn("scout", 1, {0, 0, 900}).set_flown_by(v1::FLOWN_BY_HOST);
  host.Run(2);
  EXPECT_THAT(host.spacings, ::testing::IsEmpty());
  host.Spawn("scout", 1, {0, 0, 5000});
  host.Run(2);
  EXPECT_GE(std::ranges::min(host.spacings), 800);
}

TEST(Terrain, WhatHasNotComeCouldBeAsHighAsItsParentAllows) {
  Surveyor host("highest_m: 4000");
  host.answers = false;
  host.Spawn("scout", 1, {0, 0, 900});
  host.Run(3);
  EXPECT_EQ(host.uncharted_m(0), 4000);
  for (const auto& [id, request] : std::exchange(host.waiting, {})) host.Answer(request);
  host.Run(1);
  EXPECT_GT(host.uncharted_m(0), 800);
  EXPECT_LT(host.uncharted_m(0), 2000);
  host.answers = true;
  host.Run(1);
  EXPECT_EQ(host.uncharted_m(0), -pilot::kFar);
}

TEST(Terrain, ALongFlightStaysWithinItsMemoryAndKeepsItsDetail) {
  Surveyor host("max_megabytes: 30");
  host.Spawn("scout", 1, {0, 0, 900});
  host.time_per_tick = 0.1;
  for (int step = 1; step <= 150; ++step) {
    host.Put(0, {step * 700.0, step * 300.0, 900});
    host.Run(2);
    ASSERT_LT(host.ErrorAt(step * 700.0, step * 300.0), 1) << step;
  }
  EXPECT_GT(host.spacings.size(), 3 * 120);
  EXPECT_LE(host.most_pieces, 120);
  EXPECT_THAT(host.problems, ::testing::IsEmpty());
}

TEST(Terrain, PastItsMemoryPilotsKeepHighAndTheHostIsToldOnce) {
  Surveyor host("max_megabytes: 8");
  for (int ship = 0; ship < 6; ++ship) host.Spawn("scout", 1, {ship * 20'000.0, 9000, 900});
  host.time_per_tick = 0.1;
  host.Run(20);
  EXPECT_LE(host.most_pieces, 32);
  EXPECT_GT(host.uncharted_m(5), 800);
  EXPECT_THAT(host.problems, ::testing::ElementsAre(HasSubstr("terrain.max_megabytes")));
}

TEST(Terrain, RequestsThatNobodyNeedsAreWithdrawnAndLateAnswersIgnored) {
  Surveyor host;
  host.answers = false;
  host.Spawn("scout", 1, {0, 0, 900});
  host.Run(1);
  const auto asked = host.waiting;
  host.Destroy(0);
  host.time_per_tick = 0.1;
  host.Run(70);
  EXPECT_EQ(host.withdrawn, asked.size());
  host.Answer(asked.begin()->second);
  host.Run(1);
  EXPECT_EQ(host.most_pieces, 0);
  EXPECT_THAT(host.problems, ::testing::IsEmpty());
}

TEST(Terrain, ABadTileIsAProblemAndIsAskedForAgain) {
  Surveyor host;
  host.answers = false;
  host.Spawn("scout", 1, {0, 0, 900});
  host.Run(0.1);
  const auto take = [&] { return host.waiting.extract(host.waiting.begin()).mapped(); };
  host.Answer(take()).set_heights(7, NAN);
  host.Answer(take()).add_heights(0);
  host.Answer(host.waiting.begin()->second).set_id(999);
  host.answers = true;
  host.Run(4);
  EXPECT_THAT(host.problems,
              ::testing::ElementsAre(HasSubstr("nan for place 7"), HasSubstr("1090 numbers"),
                                     HasSubstr("no reply has asked for")));
  EXPECT_EQ(host.uncharted_m(0), 8850);
  host.Run(3);
  EXPECT_EQ(host.uncharted_m(0), -pilot::kFar);
  EXPECT_LT(host.ErrorAt(-10, -10), 1);
}

TEST(Terrain, AShiftOfOriginAsksAgainInTheNewAxes) {
  Surveyor host;
  host.answers = false;
  host.Spawn("scout", 1, {0, 0, 900});
  host.Run(0.1);
  const size_t asked = host.waiting.size();
  host.origin = {4000, -2500, 300};
  host.Change("shift_origin { origin ", Stage::Text(host.origin), "}");
  host.Put(0, {-4000, 2500, 600});
  host.Run(0.1);
  EXPECT_EQ(host.withdrawn, asked);
  host.answers = true;
  host.Run(1);
  EXPECT_LT(host.ErrorAt(100, 200), 1);
}

}  // namespace
}  // namespace sortie::testing
