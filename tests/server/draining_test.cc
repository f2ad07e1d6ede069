#include "server/clock.h"
#include "server/grpc/health.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using server::CheckHealth;
using server::Clock;
using ::testing::HasSubstr;
using namespace std::chrono_literals;

TEST(Draining, FailsReadinessAndRefusesNewWorldsButFliesTheOld) {
  const auto server = Start({.health_listen = kAnyPort});
  Swarm swarm({.address = DoorOf(*server)});
  ASSERT_TRUE(swarm.Step().ok());
  server->Drain();
  for (const std::string& address : {server->addresses().grpc, server->addresses().health}) {
    EXPECT_TRUE(absl::IsFailedPrecondition(CheckHealth(address)));
    EXPECT_TRUE(absl::IsFailedPrecondition(CheckHealth(address, "sortie.v1.PilotService")));
    EXPECT_TRUE(CheckHealth(address, "liveness").ok());
  }
  EXPECT_THAT(FirstStep({.address = DoorOf(*server), .give_up_after = 0ms}).message,
              HasSubstr("draining"));
  for (int tick = 0; tick < 100; ++tick) ASSERT_TRUE(swarm.Step().ok());
}

TEST(Draining, EndsWhenTheTimeIsUpOrAtASecondSignal) {
  for (const bool second_signal : {false, true}) {
    ServerProgram server({"--drain-s", second_signal ? "3000" : "0.5"});
    Swarm swarm({.address = server.door()});
    ASSERT_TRUE(swarm.Step().ok());
    const Clock::time_point began = Clock::now();
    kill(server.pid(), SIGTERM);
    ASSERT_TRUE(Eventually([&] { return !CheckHealth(server.address()).ok(); }));
    EXPECT_EQ(server.Stop(second_signal ? SIGTERM : 0), 0);
    EXPECT_TRUE(second_signal || Clock::now() - began >= 500ms);
  }
}

}  // namespace
}  // namespace sortie::testing
