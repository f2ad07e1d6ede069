// A world whose replica is lost, frozen or slow.
#include <ctime>

#include "absl/strings/str_cat.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using hosts::PrivateServer;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using namespace std::chrono_literals;

auto IsABreak(const std::string& words) {
  return AllOf(Field(&Problem::code, Problem::Code::kConnectionBroke),
               Field(&Problem::message, HasSubstr(words)));
}

struct TwoReplicas {
  explicit TwoReplicas(const std::vector<std::string>& flags = {}) : first(flags), second(flags) {}

  std::string address() const { return first.address() + "," + second.address(); }
  PrivateServer& Of(const Swarm& swarm) {
    return swarm.world.server() == first.address() ? first : second;
  }

  PrivateServer first;
  PrivateServer second;
};

// Other work on the machine does not count in this.
std::chrono::nanoseconds OwnCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void AddCrates(World& world, int first, int count) {
  for (int i = first; i < first + count; ++i) {
    const int row = i / 500;
    world.AddBox(std::to_string(i), {{10.0 * (i % 500), 10.0 * row, -500}}, {2, 2, 2});
  }
}

Airfield LargeAirfield(double y) {
  Airfield airfield{.runways = {{.name = "09", .start = {0, y, -900}, .end = {3000, y, -900}}}};
  airfield.taxiways.resize(1);
  for (int i = 0; i < 1000; ++i)
    airfield.taxiways[0].points.push_back({6.0 * i, y + 3 * i / 50.0, -900});
  for (int i = 0; i < 256; ++i) airfield.parking.push_back({{20.0 * i, y + 150, -900}});
  return airfield;
}

struct Growth {
  const char* name;
  int ticks;
  std::function<void(World&, int)> grow;
};

class MovingALargeWorld : public ::testing::TestWithParam<Growth> {};

// No message may be large, and no silence long, however much there is to restore.
TEST_P(MovingALargeWorld, Works) {
  TwoReplicas replicas({"--max-message-mb", "2"});
  Swarm swarm({.address = replicas.address(), .silence_timeout = 3s}, 1, 200);
  for (int tick = 0; tick < GetParam().ticks; ++tick) {
    GetParam().grow(swarm.world, tick);
    ASSERT_EQ(swarm.Step().message, "");
  }
  const std::string lost = swarm.world.server();
  replicas.Of(swarm).Stop(SIGKILL);
  EXPECT_TRUE(swarm.Arrives()) << swarm.world.connection().message;
  EXPECT_THAT(swarm.world.TakeProblems(), ElementsAre(IsABreak(lost)));
}

INSTANTIATE_TEST_SUITE_P(
    Of, MovingALargeWorld,
    ::testing::Values(
        Growth{"Pieces", 20, [](World& world, int tick) { AddCrates(world, 9950 * tick, 9950); }},
        Growth{"Patrols", 240,
               [](World& world, int tick) {
                 Patrol patrol;
                 for (int i = 0; i < 10'000; ++i)
                   patrol.points.push_back({50.0 * i, 0.5, 1e4 + tick});
                 if (tick == 0) world.Spawn({.id = 1, .vehicle = "drone"});
                 world.SetState(1, {.position = {0, 5000, 0}});
                 world.AppendOrder(1, patrol);
               }},
        Growth{"Airfields", 80,
               [](World& world, int tick) {
                 EXPECT_EQ(
                     world.PlaceAirfield(absl::StrCat(tick), LargeAirfield(1000.0 * tick)).message,
                     "");
               }},
        Growth{"Heights", 4,
               [](World& world, int tick) {
                 const std::vector<float> heights(1'000'000, -300);
                 world.AddHeightField(absl::StrCat(tick), {heights, 1000, 5, 5},
                                      {{5000.0 * tick, 0, 0}});
               }}),
    [](const auto& growth) { return growth.param.name; });

TEST(Moving, TakesNoneOfTheGamesTime) {
  const std::string address = DeadAddress();
  Swarm swarm({.address = address});
  AddCrates(swarm.world, 0, 100'000);
  // For scale: the game's own cost of describing a tenth as much.
  const auto began = OwnCpuTime();
  AddCrates(swarm.world, 100'000, 10'000);
  const auto describing = OwnCpuTime() - began;

  std::chrono::nanoseconds longest{};
  const auto post = [&] {
    const auto before = OwnCpuTime();
    EXPECT_TRUE(swarm.Post().ok());
    longest = std::max(longest, OwnCpuTime() - before);
    return swarm.IsFlown();
  };
  for (int frame = 0; frame < 30; ++frame, std::this_thread::sleep_for(10ms)) post();
  for (int life = 0; life < 2; ++life) {
    {
      const PrivateServer server({}, address);
      ASSERT_TRUE(Eventually(post));
    }
    ASSERT_TRUE(Eventually([&] { return !post(); }));
  }
  EXPECT_LT(longest, describing / 3);
  RecordProperty("longest_post_us", static_cast<int>(longest / 1us));
}

TEST(Moving, AFrozenReplicaIsLeftLongBeforeTheSilenceTimeout) {
  for (const bool posts : {true, false}) {
    TwoReplicas replicas;
    Swarm swarm({.address = replicas.address(), .silence_timeout = 1h}, 3, 300);
    ASSERT_TRUE(swarm.Step().ok());
    const PrivateServer& frozen = replicas.Of(swarm);
    kill(frozen.pid(), SIGSTOP);
    EXPECT_TRUE(Eventually([&] {
      return (posts ? swarm.Post() : swarm.Step()).ok() && swarm.IsFlown() &&
             swarm.world.server() != frozen.address();
    }));
    kill(frozen.pid(), SIGCONT);
    EXPECT_TRUE(swarm.Arrives());
    EXPECT_THAT(swarm.world.TakeProblems(), ElementsAre(IsABreak("silent")));
    EXPECT_EQ(swarm.world.progress().breaks, 1);
  }
}

TEST(Moving, ABusyServerIsNotSilentButAWedgedOneIs) {
  for (const bool is_wedged : {false, true}) {
    std::atomic<bool> has_stalled = false;
    const server::ServerOptions options{
        .threads = 4,
        .wedged_after_s = is_wedged ? 0.2 : 120,
        .before_request = [&](const v1::FlyRequest& request) {
          if (request.tick().number() == 2 && !has_stalled.exchange(true))
            std::this_thread::sleep_for(3s);
        }};
    const auto first = Start(options);
    const auto second = Start(options);
    Swarm swarm({.address = first->address() + "," + second->address(), .silence_timeout = 2s});
    for (int tick = 0; tick < 3; ++tick) ASSERT_EQ(swarm.Step().message, "");
    EXPECT_EQ(swarm.world.progress().breaks, is_wedged ? 1 : 0);
  }
}

TEST(Moving, AWorldIsNotLostToOneReplicaThatWillNotHaveIt) {
  const TempDir dir;
  const std::string picky_address = DeadAddress();
  auto server = std::make_unique<PrivateServer>();
  const std::string address = server->address();
  Swarm swarm({.address = address + "," + picky_address}, 1, 200);
  ASSERT_TRUE(swarm.Step().ok());
  const PrivateServer picky({"--token-file", dir.Write("tokens", "secret\n")}, picky_address);
  server.reset();
  ASSERT_TRUE(Eventually([&] {
    EXPECT_TRUE(swarm.Post().ok());
    return swarm.world.connection().message.find("token") != std::string::npos;
  }));
  server = std::make_unique<PrivateServer>(std::vector<std::string>(), address);
  EXPECT_TRUE(swarm.Arrives());
}

}  // namespace
}  // namespace sortie::testing
