#include <deque>
#include <future>

#include "absl/strings/str_cat.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using namespace std::chrono_literals;

TEST(Limits, AChangeThatPassesOneIsRefusedAndOnlyAMessageEndsItsWorld) {
  const ServerProgram server({"--max-ships", "5", "--max-triangles", "1000", "--max-pieces", "3",
                              "--max-definitions", "4", "--max-level-extent-m", "5000",
                              "--max-message-mb", "2", "--max-orders-per-ship", "2"});
  Swarm bystander({.address = server.door()}, 5);
  ASSERT_TRUE(bystander.Step().ok());
  const auto box = [](World& world, int number, double x) {
    world.AddBox(std::to_string(number), {{x, 0, -100}}, {10, 10, 10});
  };
  struct Case {
    const char* words;
    int times;  // The last passes the limit.
    std::function<void(World&, int)> grow;
  };
  const std::vector<Case> cases = {
      {"more than 5 ships", 5,
       [](World& w, int i) {
         w.Spawn({ShipId(1 + i), "drone"});
       }},
      {"more than 1000 triangles", 2, [](World& w, int i) { AddGround(w, 20, absl::StrCat(i)); }},
      {"more than 3 pieces", 4, [&](World& w, int i) { box(w, i, 0); }},
      {"more than 4 vehicle", 4,
       [](World& w, int i) {
         w.DefineVehicle(absl::StrCat(i), "hull { length_m: 1 width_m: 1 height_m: 1 }");
       }},
      {"6010 m across", 3, [&](World& w, int i) { box(w, i, 3000 * i); }},
      {"6010 m across", 3, [&](World& w, int i) {
         if (i == 0) box(w, 0, 0), box(w, 1, 0);
         w.MovePiece("1", {{3000.0 * i, 0, -100}});
       }}};
  for (const Case& limit : cases) {
    Swarm swarm({.address = server.door()});
    for (int i = 0; i < limit.times; ++i) {
      ASSERT_EQ(swarm.Step().message, "") << limit.words;
      limit.grow(swarm.world, i);
    }
    ASSERT_EQ(swarm.Step().message, "") << limit.words;
    EXPECT_THAT(swarm.world.TakeProblems(),
                ::testing::Contains(
                    ::testing::AllOf(::testing::Field(&Problem::code, Problem::Code::kOverLimit),
                                     ::testing::Field(&Problem::message, HasSubstr(limit.words)))));
    EXPECT_TRUE(swarm.Step().ok() && swarm.IsFlown()) << limit.words;
  }

  Swarm talker({.address = server.door()});
  ASSERT_TRUE(talker.Step().ok());
  for (int i = 0; i < 40'000; ++i) talker.world.ReportShot(0, {1, 2, 3}, {4, 5, 6});
  const Status status = talker.Step();
  EXPECT_EQ(status.code, Status::Code::kFailed);
  EXPECT_THAT(status.message, HasSubstr("larger than max"));

  // A level may travel any distance.
  for (int i = 0; i < 10; ++i) {
    box(bystander.world, i % 2, 3000 * i);
    ASSERT_EQ(bystander.Step().message, "");
  }
  EXPECT_FALSE(bystander.WasTold(Problem::Code::kOverLimit));
  for (int i = 0; i < 2; ++i) bystander.world.AppendOrder(0, Hold{});
  ASSERT_TRUE(bystander.Step().ok());
  EXPECT_THAT(bystander.world.TakeEvents(),
              ::testing::Contains(::testing::Field(&Event::outcome, Outcome::kRefused)));
  EXPECT_TRUE(bystander.WasTold(Problem::Code::kOverLimit));
}

TEST(Limits, AnIdleWorldIsEndedAndComesBackByItself) {
  const auto server = Start({.limits = {.max_idle_s = 0.3}});
  Swarm swarm({.address = DoorOf(*server)}, 3, 100);
  ASSERT_TRUE(swarm.Step().ok());
  ASSERT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 0; }));
  EXPECT_TRUE(swarm.Arrives());
}

TEST(Limits, KeepaliveFindsAHostThatHasStoppedAnswering) {
  const auto server = Start({.keepalive_s = 0.5});
  const TempDir dir;
  auto host = std::async(std::launch::async, [&] {
    return RunProgram("sh", absl::StrCat("-c 'echo $$ >", dir / "pid",
                                         "; exec sortie-arena battle --seconds 600 --server ",
                                         server->addresses().grpc, "'"));
  });
  ASSERT_TRUE(Eventually([&] { return server->TakeCensus().pilots > 0; }));
  const pid_t pid = std::stoi(ReadFile(dir / "pid"));
  kill(pid, SIGSTOP);
  EXPECT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 0; }));
  kill(pid, SIGKILL);
}

TEST(Limits, MemoryEndsTheWorldThatGrowsTurnsNewOnesAwayAndComesBack) {
  const ServerProgram server({"--max-memory-mb", "200", "--metrics-listen", kAnyPort});
  const auto metric = [&](const char* name) { return Scrape(server.metrics_address()).at(name); };
  Swarm bystander({.address = server.door()});
  ASSERT_TRUE(bystander.Step().ok());
  const double empty_bytes = metric("process_resident_memory_bytes");
  // A world's memory is given back some time after its host hears of the end.
  const auto emptied = [&] {
    return metric("sortie_worlds") == 1 &&
           metric("process_resident_memory_bytes") < empty_bytes + 40e6;
  };

  Swarm glutton({.address = server.door()});
  ASSERT_TRUE(AddGround(glutton.world, 1200).ok());
  EXPECT_THAT(glutton.Step().message, HasSubstr("more memory than this server's limit of 200 MB"));
  ASSERT_TRUE(Eventually(emptied, 200ms));

  std::deque<Swarm> crowd;
  Status status;
  while (status.ok() && crowd.size() < 200) {
    Swarm& added = crowd.emplace_back(Options{.address = server.door(), .give_up_after = 0ms});
    ASSERT_TRUE(AddGround(added.world, 200).ok());
    status = added.Step();
  }
  EXPECT_THAT(status.message, HasSubstr("near its memory limit"));
  EXPECT_GT(crowd.size(), 5);
  EXPECT_LT(metric("sortie_peak_resident_memory_bytes"), 200e6);
  EXPECT_TRUE(bystander.Step().ok());
  EXPECT_EQ(metric("sortie_worlds"), crowd.size()) << "all but the last, and the bystander";

  crowd.clear();
  EXPECT_TRUE(Eventually(emptied, 200ms));
  EXPECT_TRUE(FirstStep({.address = server.door()}).ok());
}

TEST(Limits, MemoryThatGrowsInSmallStepsEndsItsWorldToo) {
  const ServerProgram server({"--max-memory-mb", "100"});
  Swarm bystander({.address = server.door()});
  Swarm creeper({.address = server.door(), .give_up_after = 0ms});
  ASSERT_TRUE(bystander.Step().ok());
  Status status;
  for (int shape = 0; shape < 5000 && status.ok(); ++shape) {
    ASSERT_TRUE(AddGround(creeper.world, 35, std::to_string(shape)).ok());
    status = creeper.Step();
  }
  EXPECT_THAT(status.message, HasSubstr("memory"));
  EXPECT_EQ(bystander.Step().message, "");
}

}  // namespace
}  // namespace sortie::testing
