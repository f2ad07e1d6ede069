// The server's decisions that need no server running.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "server/operations/governor.h"
#include "server/operations/linux/cgroups.h"
#include "server/server.h"
#include "tests/support/servers.h"

namespace sortie::testing {
namespace {

using server::Clock;
using namespace std::chrono_literals;

TEST(Exposure, BeyondLoopbackTakesEncryptedTokensOrLeave) {
  for (const char* listen : {"127.0.0.1:1", "127.8.9.10:0", "[::1]:1", "localhost:1"}) {
    EXPECT_TRUE(server::CheckExposure({.listen = listen}).ok()) << listen;
    EXPECT_TRUE(server::CheckExposure({.listen = listen, .token_file = "tokens"}).ok()) << listen;
  }
  for (const char* listen : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1", "0:1"}) {
    EXPECT_TRUE(absl::IsFailedPrecondition(server::CheckExposure({.listen = listen}))) << listen;
    EXPECT_TRUE(absl::IsFailedPrecondition(
        server::CheckExposure({.listen = listen, .token_file = "tokens"})));
    EXPECT_TRUE(absl::IsFailedPrecondition(
        server::CheckExposure({.listen = listen, .link_is_encrypted = true})));
    EXPECT_TRUE(
        server::CheckExposure({.listen = listen, .tls_cert_file = "crt", .token_file = "tokens"})
            .ok());
    EXPECT_TRUE(
        server::CheckExposure({.listen = listen, .token_file = "tokens", .link_is_encrypted = true})
            .ok());
    EXPECT_TRUE(server::CheckExposure({.listen = listen, .allow_unauthenticated = true}).ok());
  }
  for (const char* listen : {"", "7678", ":7678", "::1:7678", "a:65536", "127.0.0.1,b:1"})
    EXPECT_TRUE(absl::IsInvalidArgument(server::CheckExposure({.listen = listen}))) << listen;
}

server::CgroupLimits LimitsIn(const std::map<std::string, std::string>& files) {
  const TempDir root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root / name).parent_path());
    root.Write(name, text);
  }
  return server::ReadCgroupLimits(root.path());
}

TEST(Cgroups, TheTightestLimitOfVersionTwoCounts) {
  const auto limits = LimitsIn({{"proc/self/cgroup", "0::/pod/server\n"},
                                {"sys/fs/cgroup/pod/cpu.max", "250000 100000\n"},
                                {"sys/fs/cgroup/pod/memory.max", "4000000000\n"},
                                {"sys/fs/cgroup/pod/server/cpu.max", "max 100000\n"},
                                {"sys/fs/cgroup/pod/server/memory.max", "536870912\n"}});
  EXPECT_EQ(limits.cores, 2.5);
  EXPECT_EQ(limits.memory_bytes, 536870912);
}

TEST(Cgroups, VersionOneIsFoundAtAContainersMountAndMayHaveNoLimit) {
  const auto limits =
      LimitsIn({{"proc/self/cgroup", "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n"},
                {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n"},
                {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"}});
  EXPECT_EQ(limits.cores, 0.5);
  EXPECT_EQ(limits.memory_bytes, std::nullopt);
  EXPECT_EQ(LimitsIn({}).cores, std::nullopt);
}

// A host that ticks every 10 ms, and a server whose work on a tick is half thinking.
struct PacedWorld {
  void Run(int ticks, Clock::duration full_cost) {
    for (int i = 0; i < ticks; ++i) {
      now += 10ms;
      if (done_at > now) governor.NoteOverlap(now);
      // The next tick will be here before this one's turn.
      if (done_at >= now + 10ms) {
        ++skipped;
        continue;
      }
      const double share = governor.thinking_share();
      done_at = std::max(now, done_at) + server::Span(server::Seconds(full_cost) * (1 + share) / 2);
      governor.NoteReply(now, done_at);
    }
  }

  server::Governor governor;
  Clock::time_point now = Clock::time_point() + 1h;
  Clock::time_point done_at;
  int skipped = 0;
};

TEST(Governor, ThinksLessBeforeATickIsSkippedAndMoreWhenTheLoadPasses) {
  PacedWorld world;
  world.Run(500, 8ms);
  EXPECT_EQ(world.governor.thinking_share(), 1);
  world.Run(300, 11ms);
  EXPECT_LT(world.governor.thinking_share(), 1);
  EXPECT_EQ(world.skipped, 0);
  world.Run(300, 40ms);
  EXPECT_EQ(world.governor.thinking_share(), 0.25F);
  world.Run(500, 4ms);
  EXPECT_EQ(world.governor.thinking_share(), 1);
}

TEST(Governor, OneLongStallIsNotOverload) {
  PacedWorld world;
  world.Run(100, 2ms);
  world.Run(1, 2s);
  for (int tick = 0; tick < 400; ++tick) {
    world.Run(1, 2ms);
    ASSERT_EQ(world.governor.thinking_share(), 1);
  }
}

TEST(Governor, LeavesAloneAHostThatWaitsForEachReply) {
  server::Governor governor;
  for (Clock::time_point now; now < Clock::time_point(1min); now += 50ms) {
    governor.NoteReply(now, now + 50ms);
    ASSERT_EQ(governor.thinking_share(), 1);
  }
}

}  // namespace
}  // namespace sortie::testing
