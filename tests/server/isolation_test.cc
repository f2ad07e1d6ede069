#include <deque>
#include <future>

#include "server/clock.h"
#include "server/grpc/health.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using server::CheckHealth;
using server::Clock;
using ::testing::HasSubstr;
using namespace std::chrono_literals;

// Hooks pick out the worlds whose clock is past this.
constexpr double kMarkedS = 1000;

TEST(Isolation, OthersKeepTickingOnOneThreadWhileTwoFiftyMegabyteLevelsLoad) {
  const ServerProgram server({"--threads", "1"});
  Swarm small({.address = server.door()});
  ASSERT_TRUE(small.Step().ok());
  std::deque<Swarm> huge;
  for (int i = 0; i < 2; ++i) {
    Swarm& added = huge.emplace_back(Options{.address = server.door(), .silence_timeout = 60s});
    ASSERT_TRUE(AddGround(added.world, 1200).ok());
  }
  const Clock::time_point began = Clock::now();
  auto first = std::async(std::launch::async, [&] { return huge[0].Step(); });
  auto both =
      std::async(std::launch::async, [&] { return huge[1].Step().ok() && first.get().ok(); });
  Clock::duration longest{};
  while (both.wait_for(5ms) != std::future_status::ready) {
    const Clock::time_point sent = Clock::now();
    ASSERT_TRUE(small.Step().ok());
    longest = std::max(longest, Clock::now() - sent);
  }
  EXPECT_TRUE(both.get());
  const double load_s = server::Seconds(Clock::now() - began);
  RecordProperty("longest_tick_s", std::to_string(server::Seconds(longest)));
  RecordProperty("load_s", std::to_string(load_s));
  EXPECT_LT(server::Seconds(longest), load_s / 5);
}

TEST(Isolation, ASmallWorldIsNotHeldUpWhileFourteenPlaceLargeAirfields) {
  const ServerProgram server({"--threads", "1"});
  Swarm small({.address = server.door()});
  ASSERT_TRUE(small.Step().ok());
  std::deque<Swarm> large;
  for (int i = 0; i < 14; ++i) {
    Swarm& added = large.emplace_back(Options{.address = server.door(), .silence_timeout = 60s});
    ASSERT_TRUE(added.Step().ok());
    for (const int y : {0, 1000, 2000})
      added.world.PlaceAirfield(std::to_string(y), LargeAirfield(y));
  }
  for (Swarm& swarm : large) swarm.Post();
  // Counted in its own ticks: were it behind them all, it would get one.
  int ticks = 0;
  const auto is_loading = [](Swarm& swarm) {
    return swarm.world.Poll().ok() && swarm.world.progress().answered_tick < 2;
  };
  for (; std::ranges::count_if(large, is_loading) > 0; ++ticks) ASSERT_TRUE(small.Step().ok());
  EXPECT_GT(ticks, 14);
}

TEST(Isolation, StuckWorldsHoldUpNoOtherAndFailTheHealthCheckOnceTheyAreAsManyAsTheThreads) {
  std::atomic<bool> released = false;
  std::atomic<int> stuck = 0;
  const auto server = Start(
      {.threads = 2, .wedged_after_s = 0.5, .before_request = [&](const v1::FlyRequest& request) {
         if (request.tick().time_s() < kMarkedS) return;
         ++stuck;
         while (!released) std::this_thread::sleep_for(5ms);
       }});
  std::deque<Swarm> swarms;
  const auto add_stuck_world = [&] {
    Swarm& swarm = swarms.emplace_back(Options{.address = DoorOf(*server)});
    EXPECT_TRUE(swarm.Step().ok());
    swarm.time_s = kMarkedS;
    EXPECT_TRUE(Eventually([&] { return swarm.Post().ok() && stuck == std::ssize(swarms); }));
  };
  add_stuck_world();
  std::this_thread::sleep_for(800ms);
  EXPECT_TRUE(CheckHealth(server->addresses().grpc, "liveness").ok());

  for (int i = 0; i < 3; ++i) add_stuck_world();
  EXPECT_TRUE(Swarm({.address = DoorOf(*server)}, 10, 50).Arrives());
  EXPECT_TRUE(Eventually([&] { return !CheckHealth(server->addresses().grpc, "liveness").ok(); }));
  EXPECT_TRUE(absl::IsFailedPrecondition(CheckHealth(server->addresses().grpc)));
  released = true;
  EXPECT_TRUE(Eventually([&] { return CheckHealth(server->addresses().grpc).ok(); }));
}

TEST(Isolation, AnExceptionOfAnyTypeEndsOnlyItsOwnWorld) {
  const auto server = Start({.threads = 1, .before_request = [](const v1::FlyRequest& request) {
                               const double time_s = request.tick().time_s();
                               if (time_s > 3 * kMarkedS) throw 42;
                               if (time_s > 2 * kMarkedS) throw std::bad_alloc();
                               if (time_s > kMarkedS) throw std::logic_error("a slip");
                             }});
  Swarm bystander({.address = DoorOf(*server), .give_up_after = 0ms});
  double time_s = 0;
  for (const char* words : {"a slip", "bad_alloc", "unknown type"}) {
    ASSERT_TRUE(bystander.Step().ok());
    Swarm swarm({.address = DoorOf(*server), .give_up_after = 0ms});
    swarm.time_s = time_s += kMarkedS;
    EXPECT_THAT(swarm.Step().message, HasSubstr(words));
  }
  EXPECT_TRUE(bystander.Step().ok());
}

TEST(Isolation, ASearchForARouteThatIsNotThereEndsNoOtherWorld) {
  const ServerProgram server({"--max-memory-mb", "100"});
  std::deque<Swarm> idle;
  for (int i = 0; i < 4; ++i) ASSERT_TRUE(idle.emplace_back(Options{server.door()}).Step().ok());

  // A closed hall, with a wall between the drones and their goals.
  Swarm walled_off({.address = server.door()}, 10, 1000);
  for (const double side : {-1, 1}) {
    const std::string name = std::to_string(side);
    walled_off.world.AddBox("x" + name, {{1500 * side, 0, 0}}, {10, 3010, 310});
    walled_off.world.AddBox("y" + name, {{0, 1500 * side, 0}}, {3010, 10, 310});
    walled_off.world.AddBox("z" + name, {{0, 0, 150 * side}}, {3010, 3010, 10});
  }
  walled_off.world.AddBox("wall", {{500, 0, 0}}, {10, 3010, 310});
  int unreachable = 0;
  for (int tick = 0; tick < 3600 && unreachable < 10; ++tick) {
    ASSERT_EQ(walled_off.Step().message, "");
    for (const Event& event : walled_off.world.TakeEvents())
      unreachable += event.outcome == Outcome::kUnreachable ? 1 : 0;
  }
  EXPECT_EQ(unreachable, 10);
  for (Swarm& swarm : idle) {
    EXPECT_EQ(swarm.Step().message, "");
    EXPECT_EQ(swarm.world.progress().breaks, 0);
  }
}

}  // namespace
}  // namespace sortie::testing
