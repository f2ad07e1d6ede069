#include "client_sdk/src/replicas.h"

#include <sys/wait.h>

#include <deque>
#include <map>
#include <mutex>

#include "tests/support/servers.h"
#include "tests/support/swarm.h"

namespace sortie::testing {
namespace {

using hosts::PrivateServer;
using std::chrono::steady_clock;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;
using namespace std::chrono_literals;

std::vector<std::string> OneRound(sdk::Replicas& replicas) {
  std::vector<std::string> targets = {replicas.Next().target};
  while (replicas.HasUntried()) targets.push_back(replicas.Next().target);
  return targets;
}

TEST(Replicas, EachAddressOfANameIsOneAndTheNameIsLookedUpAgain) {
  const auto look_ups = std::make_shared<std::atomic<int>>();
  sdk::Replicas replicas("pilots:7, 127.0.0.9:8,unix:/socket", [=](const std::string& host) {
    EXPECT_EQ(host, "pilots");
    return ++*look_ups == 1 ? std::vector<std::string>{"127.0.0.2", "[::1]", "127.0.0.2"}
                            : std::vector<std::string>{"127.0.0.3"};
  });
  ASSERT_TRUE(Eventually([&] { return replicas.Ready() && replicas.size() == 4; }));
  EXPECT_THAT(OneRound(replicas),
              UnorderedElementsAre("127.0.0.2:7", "[::1]:7", "127.0.0.9:8", "unix:/socket"));

  replicas.LookUpAgain();
  ASSERT_TRUE(Eventually([&] { return replicas.HasUntried(); }));
  const sdk::Replica added = replicas.Next();
  EXPECT_EQ(added.target, "127.0.0.3:7");
  EXPECT_EQ(added.name, "pilots:7");
  EXPECT_EQ(replicas.size(), 3);
}

TEST(Replicas, ASilentNameServerHoldsUpNeitherTheOthersNorTheEnd) {
  std::promise<void> answer;
  sdk::Replicas replicas("pilots:7,127.0.0.9:8",
                         [silence = answer.get_future().share()](const std::string&) {
                           silence.wait();
                           return std::vector<std::string>();
                         });
  ASSERT_TRUE(Eventually([&] { return replicas.Ready(); }));
  EXPECT_THAT(OneRound(replicas), UnorderedElementsAre("pilots:7", "127.0.0.9:8"));
}

TEST(Replicas, OptionsThatCannotWorkFailAtOnce) {
  EXPECT_THAT(World({.address = " , "}).Post(0).message, HasSubstr("address is empty"));
  EXPECT_THAT(World({.token = "secret\n"}).Post(0).message, HasSubstr("line break"));
  EXPECT_THAT(World({.tls = Tls{"ca.pem"}}).Post(0).message, HasSubstr("not its name"));
}

TEST(Replicas, AWebSocketsNameIsLookedUpAndItsPathKept) {
  sdk::Replicas replicas("WSS://Pilots/eu", [](const std::string& host) {
    return std::vector<std::string>{host == "pilots" ? "[::2]" : "?"};
  });
  while (!replicas.Ready()) std::this_thread::yield();
  EXPECT_EQ(replicas.Next().target, "wss://[::2]:443/eu");
}

TEST(Replicas, ABadUrlIsRefusedWithoutBeingQuoted) {
  for (const char* address : {"ws://", "ws://a:0", "ws://a:secret@b", "ws://a/?token=secret",
                              "ws://a b", "ws://::1", "https://a:7/secret"}) {
    const Status status = World({.address = address}).Post(0);
    EXPECT_EQ(status.code, Status::Code::kFailed) << address;
    EXPECT_THAT(status.message, ::testing::Not(HasSubstr("secret")));
  }
  EXPECT_THAT(World({.address = "ws://a", .tls = Tls{}}).Post(0).message, HasSubstr("wss://"));
  EXPECT_THAT(World({.record_dir = "flights"}).Post(0).message, HasSubstr("local://"));
}

bool MaySendAToken(const char* address) {
  return sdk::Replicas(address).FindFault({.token = "token"}) == nullptr;
}

TEST(Replicas, ATokenGoesInClearOnlyToLoopbackAndSockets) {
  for (const char* address : {"127.0.0.1:7", "127.8.9.1:7, LocalHost:8", "[::1]:7", "localhost",
                              "unix:/socket", "ipv4:127.0.0.1:7", "dns:///localhost:7",
                              "ws://[::1]:7", "ws://localhost/a", "wss://pilots", "local://"})
    EXPECT_TRUE(MaySendAToken(address)) << address;
  for (const char* address :
       {"pilots:7", "127.0.0.1:7,pilots:7", "127.example:7", "0.0.0.0:7", "localhost.example:7",
        "[::2]:7", "unix:7", "dns://127.0.0.1/a:7", "ws://pilots", "wss://a,ws://b/localhost"})
    EXPECT_FALSE(MaySendAToken(address)) << address;
}

// Nothing is looked up or connected to before the first tick.
TEST(Replicas, ATokenLeavesThisMachineOnlyEncrypted) {
  const auto has_failed = [](const World& world) {
    return world.connection().code == Status::Code::kFailed;
  };
  const std::string far = "pilots.invalid:7678";
  EXPECT_THAT(World({.address = far, .token = "secret"}).connection().message,
              HasSubstr("unencrypted"));
  EXPECT_FALSE(has_failed(World({.address = far, .token = "secret", .tls = Tls{}})));
  EXPECT_FALSE(has_failed(World({.address = far, .token = "secret", .link_is_encrypted = true})));
  EXPECT_FALSE(has_failed(World({.token = "secret"})));
  World later({.address = far});
  EXPECT_FALSE(has_failed(later));
  later.SetToken("secret");
  EXPECT_TRUE(has_failed(later));
}

TEST(Replicas, WorldsMoveOnFromOneThatIsFullDeadOrFrozen) {
  const PrivateServer full({"--max-worlds", "1"});
  Swarm tenant({.address = full.address()});
  ASSERT_TRUE(tenant.Step().ok());
  const PrivateServer frozen;
  kill(frozen.pid(), SIGSTOP);
  const PrivateServer good;
  const std::string dead = DeadAddress();
  for (int world = 0; world < 4; ++world) {
    Swarm swarm(
        {.address = full.address() + "," + dead + "," + frozen.address() + "," + good.address(),
         .silence_timeout = 10min});
    EXPECT_EQ(swarm.Step().message, "");
    EXPECT_EQ(swarm.world.server(), good.address());
  }

  Swarm homeless({.address = full.address() + "," + dead, .give_up_after = 0ms});
  const Status status = homeless.Step();
  EXPECT_EQ(status.code, Status::Code::kFailed);
  EXPECT_THAT(status.message, HasSubstr(full.address() + ": the server is full"));
  EXPECT_THAT(status.message, HasSubstr(dead + ": "));
}

// A game loop for several worlds. Returns whether `done` came true.
template <class Done>
bool PostUntil(std::deque<Swarm>& swarms, Done done) {
  return Eventually(
      [&] {
        for (Swarm& swarm : swarms) EXPECT_EQ(swarm.Post().message, "");
        return std::ranges::all_of(swarms, done);
      },
      15ms);
}

TEST(Replicas, WhenOneOfThreeIsKilledItsWorldsFlyAgainWithinTwoSecondsWithTheirOrders) {
  std::array<PrivateServer, 3> servers;
  const std::string all =
      servers[0].address() + "," + servers[1].address() + "," + servers[2].address();
  std::deque<Swarm> swarms;
  for (int world = 0; world < 9; ++world) swarms.emplace_back(Options{.address = all}, 20, 400);
  for (Swarm& swarm : swarms) ASSERT_TRUE(swarm.Step().ok());
  std::map<std::string, int> worlds;
  for (const Swarm& swarm : swarms) ++worlds[swarm.world.server()];
  EXPECT_THAT(worlds, Each(Pair(::testing::_, 3)));
  ASSERT_TRUE(PostUntil(swarms, [](const Swarm& swarm) { return swarm.time_s > 0.5; }));

  servers[1].Stop(SIGKILL);
  const auto killed_at = steady_clock::now();
  ASSERT_TRUE(PostUntil(swarms, [&](const Swarm& swarm) {
    return swarm.IsFlown() && swarm.world.server() != servers[1].address();
  }));
  EXPECT_LT(steady_clock::now() - killed_at, 2s);
  for (Swarm& swarm : swarms) EXPECT_TRUE(swarm.Arrives());
}

TEST(Replicas, WorldsStayOnADrainingServerUntilAnotherTakesThemAndThenItExits) {
  PrivateServer draining({"--drain-s", "600"});
  const std::string spare = DeadAddress();
  std::deque<Swarm> swarms;
  for (int world = 0; world < 3; ++world)
    swarms.emplace_back(Options{.address = draining.address() + "," + spare}, 5, 400);
  for (Swarm& swarm : swarms) ASSERT_TRUE(swarm.Step().ok());

  kill(draining.pid(), SIGTERM);
  ASSERT_TRUE(Eventually([&] {
    return RunProgram("sortie-server", "--check-health " + draining.address()).status == 1;
  }));
  for (int tick = 0; tick < 50; ++tick) {
    for (Swarm& swarm : swarms) {
      ASSERT_TRUE(swarm.Step().ok());
      ASSERT_EQ(swarm.world.server(), draining.address());
    }
    std::this_thread::sleep_for(15ms);
  }

  const PrivateServer other({}, spare);
  ASSERT_TRUE(PostUntil(swarms, [&](const Swarm& swarm) {
    EXPECT_EQ(swarm.world.connection().message, "") << "it is never without a server";
    return swarm.world.server() == spare;
  }));
  EXPECT_EQ(draining.Stop(/*signal=*/0), 0) << "it exits by itself";
  for (Swarm& swarm : swarms) EXPECT_TRUE(swarm.Arrives());
}

}  // namespace
}  // namespace sortie::testing
