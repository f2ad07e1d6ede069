#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "absl/strings/str_cat.h"
#include "hosts/load/trial.h"
#include "tests/support/servers.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;
using namespace std::chrono_literals;

constexpr const char* kBrief = "--pilots 8 --seconds 2 --warm-up-s 0 --lockstep ";

Json Load(const std::string& arguments) {
  const Output output = RunProgram("sortie-load", arguments + " --json");
  EXPECT_EQ(output.status, 0) << output.err;
  return Json::parse(output.out);
}

// A yard 200 m square and 30 m high, with a wall across its middle at x = 0 that leaves a gap.
std::string WriteYard(const TempDir& dir) {
  return dir.Write("yard.obj",
                   "v -100 -100 0\nv 100 -100 0\nv 100 100 0\nv -100 100 0\n"
                   "v 0 -100 0\nv 0 50 0\nv 0 50 30\nv 0 -100 30\nf 1 2 3 4\nf 5 6 7 8\n");
}

class EachFamily : public ::testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Load, EachFamily, ::testing::Values("hover", "planar", "fighter"));

TEST_P(EachFamily, FightsAndReplacesItsDead) {
  const Json figures = Load(absl::StrCat(
      "--pilots 41 --worlds 2 --hz 30 --seconds 50 --lockstep --vehicle ", GetParam()));
  EXPECT_EQ(figures["pilot_ticks"], 41 * 30 * 50);
  EXPECT_EQ(figures["problems"], 0);
  EXPECT_GT(figures["shots"], figures["hits"]);
  EXPECT_GT(figures["hits"], 100);
  EXPECT_GT(figures["kills"], 0);
  EXPECT_GE(figures["ships_replaced"], figures["kills"]);
  EXPECT_GT(figures["mean_speed_mps"], 15);
  EXPECT_GT(figures["server_cpu_us_per_pilot_tick"], 0);
  EXPECT_GT(figures["server_peak_rss_mb"], 1);
  EXPECT_GE(figures["round_trip_ms_p99"], figures["round_trip_ms_p50"]);
}

TEST(Load, AFightKeepsItsSpacing) {
  for (const double spacing_m : {20, 200}) {
    const Json figures = Load(absl::StrCat(
        "--pilots 600 --hz 20 --warm-up-s 12 --seconds 3 --lockstep --spacing-m ", spacing_m));
    EXPECT_NEAR(figures["mean_spacing_m"], spacing_m, 0.25 * spacing_m);
  }
}

TEST(Load, AFurballFightsWithFewCollisions) {
  const Json figures = Load("--pilots 400 --spacing-m 20 --seconds 15 --lockstep");
  const double minutes = figures["ship_minutes"];
  EXPECT_LT(figures["ship_collisions"], 0.15 * minutes);
  EXPECT_GT(figures["shots"], 60 * minutes);
}

TEST(Load, ALockstepFightIsRepeatable) {
  const TempDir dir;
  const std::string fight = "--pilots 12 --seconds 15 --lockstep --level " + WriteYard(dir);
  const Json first = Load(fight + " --threads 1");
  const Json second = Load(fight + " --threads 2");
  EXPECT_GT(first["hits"], 100);
  for (const char* key : {"shots", "hits", "mean_speed_mps"}) EXPECT_EQ(first[key], second[key]);
  EXPECT_NE(Load(fight + " --seed 2")["mean_speed_mps"], first["mean_speed_mps"]);
}

TEST(Load, WallsStopRoundsAndAreFeltByHulls) {
  const TempDir dir;
  for (const arena::ShipSpec& ship : {arena::ShipSpec(), arena::ShipSpec::Planar()}) {
    const load::Battlefield field(ship, WriteYard(dir), std::nullopt, 200);
    EXPECT_NEAR(field.FreeShare({-25, 0, 5}, {100, 0, 0}), 0.25, 1e-9);
    EXPECT_EQ(field.FreeShare({-25, 75, 5}, {100, 0, 0}), 1);
    const auto touch = [&](double x_m) {
      return field.Touch(
          {btTransform(btMatrix3x3::getIdentity(), {x_m, 0, 5}), ship.size_m / 2, {0.5, 0, 0}});
    };
    const double touching_m = -ship.size_m.x() / 2;
    EXPECT_EQ(touch(touching_m - 0.1), std::nullopt);
    EXPECT_LT(touch(touching_m + 0.1).value().distance({-1, 0, 0}), 1e-9);
  }
}

// Its pilots are not told of the wall, so they fly into it.
TEST(Load, NoShipPassesThroughAWall) {
  const TempDir dir;
  const load::Battlefield field({}, WriteYard(dir), std::nullopt, 200);
  World pilots({.address = SharedServer()});
  load::Melee melee(field, 16, {}, 1, pilots);
  ASSERT_TRUE(pilots.RemovePiece("level").ok());
  while (melee.time_s() < 30) {
    const std::vector<arena::Craft> before = melee.crafts();
    ASSERT_TRUE(pilots.Step(melee.time_s()).ok());
    melee.Advance(1.0 / 60);
    for (size_t i = 0; i < before.size(); ++i) {
      const arena::Craft& craft = melee.crafts()[i];
      if (craft.id != before[i].id) continue;
      ASSERT_EQ(field.FreeShare(before[i].position(), craft.position() - before[i].position()), 1);
    }
  }
  EXPECT_GT(melee.TakeScore().wall_hits, 3);
}

TEST(Load, TicksKeepToTheirScheduleWhileTheServerIsSilent) {
  const hosts::PrivateServer server({"--metrics-listen", "127.0.0.1:0"});
  auto run =
      std::async(std::launch::async, Load,
                 "--pilots 8 --hz 20 --seconds 4 --warm-up-s 0 --server " + server.address());
  while (Scrape(server.metrics_address())["sortie_ticks_total"] < 5 &&
         run.wait_for(10ms) != std::future_status::ready) {
  }
  kill(server.pid(), SIGSTOP);
  std::this_thread::sleep_for(1s);
  kill(server.pid(), SIGCONT);
  const Json figures = run.get();
  EXPECT_EQ(figures["ticks"], 80);
  EXPECT_LT(figures["unsent_ticks"], 15);
  EXPECT_GT(figures["late_share"], 0.2);
  EXPECT_LT(figures["late_share"], 0.7);
  EXPECT_GT(figures["round_trip_ms_p99"], 800);
  EXPECT_LT(figures["pilot_ticks"], 8 * 80) << "skipped ticks are not flown";
  EXPECT_GT(figures["server_cpu_us_per_pilot_tick"], 0) << "it finds the server by its port";
}

TEST(Load, ReadsSeveralServersThroughTheirMetrics) {
  const TempDir dir;
  const std::string token = dir.Write("token", "open-sesame\n");
  const std::vector<std::string> flags = {"--metrics-listen", "127.0.0.1:0", "--token-file", token};
  const hosts::PrivateServer one(flags);
  const hosts::PrivateServer two(flags);
  const std::string fight = absl::StrCat(kBrief, "--worlds 4 --token-file ", token, " --server ",
                                         one.address(), ",", two.address());
  const Output blind = RunProgram("sortie-load", fight + " --json");
  EXPECT_THAT(blind.err, HasSubstr("add --metrics"));
  EXPECT_TRUE(Json::parse(blind.out).at("server_peak_rss_mb").is_null());

  const Json figures =
      Load(absl::StrCat(fight, " --metrics ", one.metrics_address(), ",", two.metrics_address()));
  const double both_mb = (load::ProcessGauge(one.pid())().peak_rss_bytes +
                          load::ProcessGauge(two.pid())().peak_rss_bytes) /
                         1e6;
  EXPECT_NEAR(figures["server_peak_rss_mb"], both_mb, 0.2 * both_mb);
  EXPECT_GT(figures["server_cpu_us_per_pilot_tick"], 0);
}

TEST(Load, ChurnReplacesWorldsAndEachIsRecorded) {
  const TempDir dir;
  const Json figures = Load(absl::StrCat(kBrief, "--churn-s 0.9 --record ", dir / "w.sortie"));
  EXPECT_EQ(figures["worlds_replaced"], 2);
  EXPECT_GT(figures["ships_replaced"], 20);
  EXPECT_EQ(figures["problems"], 0);
  for (const char* name : {"w.sortie", "w-2.sortie", "w-3.sortie"})
    EXPECT_EQ(RunProgram("sortie-replay", "verify " + dir / name).status, 0) << name;
}

TEST(Load, TheSearchFindsTheCapacityFromEitherSide) {
  for (const int first : {2, 100, 5000}) {
    const int found = load::FindCapacity(2, first, 9000, [](int pilots) { return pilots <= 777; });
    EXPECT_LE(found, 777);
    EXPECT_GE(found, 777 / 1.05);
  }
  EXPECT_EQ(load::FindCapacity(4, 100, 9000, [](int /*pilots*/) { return false; }), 0);
  EXPECT_EQ(load::FindCapacity(4, 100, 9000, [](int /*pilots*/) { return true; }), 9000);
}

TEST(Load, PercentilesAreWithinHalfAPercent) {
  load::Histogram times;
  for (int ms = 1; ms <= 1000; ++ms) times.Add(ms);
  EXPECT_NEAR(times.PercentileMs(0.5), 500, 2.6);
  EXPECT_NEAR(times.PercentileMs(0.99), 990, 5);
}

TEST(Load, BadInputGetsAClearError) {
  const std::string nobody = "--server " + DeadAddress();
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"--pilots 1", 2, "1 is not a number from 2"},
      {"--hz nan", 2, "--hz"},
      {"--pilots 5 --worlds 3", 2, "two pilots in each world"},
      {"--vehicle tank", 2, "hover,planar,fighter"},
      {"--ceiling 40", 2, "add --level"},
      {"--level town.obj --spacing-m 20", 2, "open space"},
      {"--level alps.png", 2, "add --vehicle fighter"},
      {"--lockstep --find-capacity", 2, "excludes"},
      {nobody + " --record x", 2, "--record-dir"},
      {"--level missing.obj", 1, "missing.obj"},
      {"--vehicle fighter --ceiling 40", 1, "raise --ceiling"},
      {nobody + " --metrics 9678", 1, "not HOST:PORT"},
      {nobody + " --metrics " + DeadAddress(), 1, "--metrics-listen"},
      {nobody, 1, "cannot reach"},
  };
  for (const auto& [arguments, status, message] : cases) {
    const Output output = RunProgram("sortie-load", arguments);
    EXPECT_EQ(output.status, status) << arguments;
    EXPECT_THAT(output.err, HasSubstr(message)) << arguments;
    EXPECT_EQ(output.out, "") << arguments;
  }
}

}  // namespace
}  // namespace sortie::testing
