#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <future>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

TEST(Monitoring, MetricsCountWhatWasFlown) {
  const ServerProgram server({"--metrics-listen", kAnyPort, "--threads", "3"});
  Swarm swarm({.address = server.door()}, 7);
  for (int tick = 0; tick < 10; ++tick) ASSERT_TRUE(swarm.Step().ok());
  EXPECT_FALSE(FirstStep({.address = server.door(), .fallback_after_s = -1}).ok());
  std::map<std::string, double> metrics;
  ASSERT_TRUE(Eventually(
      [&] { return (metrics = Scrape(server.metrics_address()))["sortie_worlds"] == 1; }));
  EXPECT_EQ(metrics.at("sortie_pilots"), 7);
  EXPECT_EQ(metrics.at("sortie_ticks_total"), 10);
  EXPECT_EQ(metrics.at("sortie_pilot_ticks_total"), 70);
  EXPECT_EQ(metrics.at("sortie_ticks_skipped_total"), 0);
  EXPECT_EQ(metrics.at("sortie_tick_seconds_bucket{le=\"+Inf\"}"), 10);
  EXPECT_EQ(metrics.at("sortie_worker_threads"), 3);
  EXPECT_EQ(metrics.at("sortie_overloaded_worlds"), 0);
  EXPECT_EQ(metrics.at("sortie_streams_ended_total{status=\"INVALID_ARGUMENT\"}"), 1);
  EXPECT_GT(metrics.at("sortie_worker_busy_seconds_total"), 0);
  EXPECT_GT(metrics.at("process_cpu_seconds_total"), 0);
  EXPECT_GT(metrics.at("process_resident_memory_bytes"), 1e6);
  EXPECT_GT(metrics.at("sortie_peak_resident_memory_bytes"), 1e6);
}

TEST(Monitoring, EachLineOfAJsonLogIsAnObject) {
  const TempDir dir;
  const std::string address = DeadAddress();
  auto logged = std::async(std::launch::async, [&] {
    return RunProgram("sh", absl::StrCat("-c 'echo $$ >", dir / "pid",
                                         "; exec timeout 100 sortie-server --log-format json "
                                         "--listen ",
                                         address, "'"));
  });
  EXPECT_FALSE(FirstStep({.address = address, .fallback_after_s = -1}).ok());
  kill(std::stoi(ReadFile(dir / "pid")), SIGINT);
  std::map<std::string, nlohmann::json> entries;
  const std::string log = logged.get().err;
  for (const absl::string_view line : absl::StrSplit(log, '\n', absl::SkipEmpty())) {
    const auto entry = nlohmann::json::parse(line.begin(), line.end());
    EXPECT_THAT(entry["time"].get<std::string>(), ::testing::MatchesRegex("[-0-9]+T[:.0-9]+Z"));
    entries[entry["message"]] = entry;
  }
  EXPECT_EQ(entries["started"]["address"], address);
  EXPECT_EQ(entries["world ended"]["level"], "warning");
  EXPECT_EQ(entries["world ended"]["world"], 1);
  EXPECT_EQ(entries["world ended"]["status"], "INVALID_ARGUMENT");

  const Output failed =
      RunProgram("sortie-server", "--log-format json --listen 127.0.0.1:0 --token-file '\"\n\xFF'");
  EXPECT_THAT(nlohmann::json::parse(failed.err)["reason"].get<std::string>(), HasSubstr("\"\n"));
}

TEST(Monitoring, ALogThatNobodyReadsHoldsUpNeitherWorldsNorTheEnd) {
  const TempDir dir;
  ASSERT_EQ(mkfifo((dir / "log").c_str(), 0600), 0);
  const int log = open((dir / "log").c_str(), O_RDWR | O_NONBLOCK);
  while (write(log, "full", 4) > 0) continue;
  // The server inherits this process's standard error.
  const int blocking = open((dir / "log").c_str(), O_WRONLY);
  const int usual = dup(STDERR_FILENO);
  dup2(blocking, STDERR_FILENO);
  ServerProgram server({"--log-level", "info"});
  dup2(usual, STDERR_FILENO);
  for (int world = 0; world < 3; ++world)
    EXPECT_EQ(FirstStep({.address = server.door()}).message, "");
  EXPECT_EQ(server.Stop(SIGTERM), 0);
  for (const int descriptor : {log, blocking, usual}) close(descriptor);
}

}  // namespace
}  // namespace sortie::testing
