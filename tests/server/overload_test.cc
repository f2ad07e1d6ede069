#include <deque>
#include <future>

#include "server/clock.h"
#include "server/grpc/health.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using server::CheckHealth;
using server::Clock;
using namespace std::chrono_literals;

TEST(Overload, AtTwiceWhatItCanHoldWorldsThinkLessFlyOnAndRecover) {
  constexpr int kWorlds = 4;
  constexpr int kShips = 1000;
  const auto server = Start({.threads = 1});
  std::deque<Swarm> swarms;
  for (int i = 0; i < kWorlds; ++i)
    ASSERT_TRUE(swarms.emplace_back(Options{.address = DoorOf(*server)}, kShips).Step().ok());
  Swarm waiting({.address = DoorOf(*server)}, 10);

  // The quickest of several rounds, since a busy machine only makes them slower.
  double round_s = 1e9;
  for (int round = 0; round < 20; ++round) {
    const double before_s = server->TakeCensus().worker_busy_s;
    for (Swarm& swarm : swarms) ASSERT_TRUE(swarm.Step().ok());
    round_s = std::min(round_s, server->TakeCensus().worker_busy_s - before_s);
  }

  std::atomic<bool> loading = true;
  auto waited = std::async(std::launch::async, [&] {
    bool untouched = true;
    while (loading) untouched &= waiting.Step().ok() && waiting.world.thinking_share() == 1;
    return untouched;
  });
  size_t most_queued_bytes = 0;
  Clock::time_point due = Clock::now();
  const auto post_until = [&](double period_s, auto done) {
    return Eventually(
        [&] {
          std::this_thread::sleep_until(due);
          due = std::max(due + server::Span(period_s), Clock::now());
          for (Swarm& swarm : swarms) EXPECT_TRUE(swarm.Post().ok());
          most_queued_bytes = std::max(most_queued_bytes, server->TakeCensus().queued_bytes);
          return std::ranges::all_of(swarms, done);
        },
        0ms);
  };
  EXPECT_TRUE(post_until(round_s / 2, [](Swarm& swarm) {
    return swarm.WasTold(Problem::Code::kOverloaded) && swarm.world.thinking_share() < 1;
  }));
  EXPECT_GT(server->TakeCensus().overloaded_worlds, 0);
  const double until_s = swarms[0].time_s + 300 * Swarm::kTickS;
  EXPECT_TRUE(post_until(
      round_s / 2, [&](const Swarm& swarm) { return swarm.time_s > until_s && swarm.IsFlown(); }));
  EXPECT_TRUE(CheckHealth(server->addresses().grpc).ok());
  EXPECT_LT(most_queued_bytes, kWorlds * 17 * kShips * 200) << "17 ticks each";
  loading = false;
  EXPECT_TRUE(waited.get());

  EXPECT_TRUE(post_until(10 * round_s,
                         [](const Swarm& swarm) { return swarm.world.thinking_share() == 1; }));
}

TEST(Overload, ARecordingOfItReplaysBitForBit) {
  const TempDir dir;
  auto server =
      Start({.recorder = {.directory = dir.path()},
             .before_request = [](const v1::FlyRequest&) { std::this_thread::sleep_for(4ms); }});
  Swarm swarm({.address = DoorOf(*server)}, 10, 100);
  ASSERT_TRUE(
      Eventually([&] { return swarm.Post().ok() && swarm.world.thinking_share() < 0.3; }, 2ms));
  server->Drain();
  for (int tick = 0; tick < 60; ++tick) ASSERT_TRUE(swarm.Step().ok());
  server.reset();
  const Output output = RunProgram("sortie-replay", "verify " + dir / swarm.world.recording());
  EXPECT_EQ(output.status, 0) << output.out << output.err;
}

}  // namespace
}  // namespace sortie::testing
