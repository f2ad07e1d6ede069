// A world whose replica is lost, frozen or slow.
#include <ctime>

#include "absl/strings/str_cat.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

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

  std::string address() const { return first.door() + "," + second.door(); }
  ServerProgram& Of(const Swarm& swarm) {
    return swarm.world.server() == first.door() ? first : second;
  }

  ServerProgram first;
  ServerProgram second;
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
  Swarm swarm({.address = AddressAt(address)});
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
      const ServerProgram server({}, address);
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
    const ServerProgram& frozen = replicas.Of(swarm);
    kill(frozen.pid(), SIGSTOP);
    EXPECT_TRUE(Eventually([&] {
      return (posts ? swarm.Post() : swarm.Step()).ok() && swarm.IsFlown() &&
             swarm.world.server() != frozen.door();
    }));
    kill(frozen.pid(), SIGCONT);
    EXPECT_TRUE(swarm.Arrives());
    EXPECT_THAT(swarm.world.TakeProblems(), ElementsAre(IsABreak("silent")));
    EXPECT_EQ(swarm.world.progress().breaks, 1);
  }
}

TEST(Moving, AFrozenReplicaIsLeftWhileShapesKeepGoingToIt) {
  TwoReplicas replicas;
  Swarm swarm({.address = replicas.address(), .silence_timeout = 1h});
  ASSERT_TRUE(swarm.Step().ok());
  kill(replicas.Of(swarm).pid(), SIGSTOP);
  int posts = 0;
  for (; posts < 100 && swarm.world.progress().breaks == 0; ++posts) {
    AddGround(swarm.world, 2);
    swarm.Post();
    std::this_thread::sleep_for(100ms);
  }
  EXPECT_LT(posts, 100);
}

TEST(Moving, AServerOwesNoAnswerToAShape) {
  const auto server = Start({.wedged_after_s = 0.1, .before_request = [](const auto& request) {
                               if (request.has_shape_chunk()) std::this_thread::sleep_for(2s);
                             }});
  Swarm swarm({.address = DoorOf(*server), .silence_timeout = 1s});
  ASSERT_TRUE(swarm.Step().ok());
  AddGround(swarm.world, 2);
  for (int poll = 0; poll < 30; ++poll, std::this_thread::sleep_for(50ms)) swarm.world.Poll();
  EXPECT_EQ(swarm.world.progress().breaks, 0);
}

TEST(Moving, WhatWasRefusedStaysOutAndTakesNothingsPlace) {
  TwoReplicas replicas({"--max-ships", "2", "--max-pieces", "3"});
  Swarm swarm({.address = replicas.address()}, 1, 200);
  World& world = swarm.world;
  const auto zone = [&](const std::string& name) {
    world.PlaceZone(name,
                    {.kind = Zone::Kind::kCloud, .pose = {{0, 0, 9000}}, .shape = Zone::Sphere{1}});
  };
  const auto refusals = [&] {
    EXPECT_EQ(swarm.Step().message, "");
    return std::ranges::count(world.TakeProblems(), Problem::Code::kOverLimit, &Problem::code);
  };
  world.AddBox("wall", {{100, 0, 0}}, {10, 60, 60});
  AddCrates(world, 0, 3);
  for (int i = 0; i <= 1000; ++i) zone(std::to_string(i));
  for (const ShipId id : {1, 2}) world.Spawn({.id = id, .vehicle = "drone"});
  EXPECT_EQ(refusals(), 3);
  world.MovePiece("wall", {{2e8, 0, 0}});
  EXPECT_EQ(refusals(), 1);
  world.RemovePiece("0"), world.RemoveZone("0"), world.Remove(1, false);
  AddCrates(world, 3, 1), zone("late"), world.Spawn({.id = 3, .vehicle = "drone"});
  EXPECT_EQ(refusals(), 0);

  replicas.Of(swarm).Stop(SIGKILL);
  EXPECT_EQ(refusals(), 0);
  EXPECT_EQ(world.progress().breaks, 1);
  world.SetState(3, {.position = {0, 5000, 0}});
  float most_sideways = 0;
  for (int tick = 0; tick < 300 && swarm.Step().ok(); ++tick) {
    const Controls stick = world.CommandsFor(0).controls;
    most_sideways = std::max(most_sideways, std::hypot(stick.strafe_right, stick.strafe_up));
  }
  EXPECT_GT(most_sideways, 0.2) << "the wall is still in its way";
  EXPECT_EQ(world.CommandsFor(3).source, Commands::Source::kPilot);
}

TEST(Moving, ASteerThatWaitsBehindManyMovesCannotUndoALaterOrder) {
  const ServerProgram server;
  Swarm swarm({.address = server.door()});
  AddCrates(swarm.world, 0, 6000);
  for (int round = 0; round < 5; ++round) {
    ASSERT_TRUE(swarm.Step().ok());
    kill(server.pid(), SIGSTOP);
    for (int frame = 0; frame < 3; ++frame) {
      for (int i = 0; i < 6000; ++i)
        swarm.world.MovePiece(std::to_string(i), {{1.0 * i, 1.0 * frame, -500}});
      swarm.world.GiveOrder(0, Steer{.velocity = {1, 0, 0}});
      swarm.Post();
    }
    const OrderId last = swarm.world.GiveOrder(0, Hold{});
    kill(server.pid(), SIGCONT);
    for (int tick = 0; tick < 2; ++tick) ASSERT_TRUE(swarm.Step().ok());
    EXPECT_THAT(swarm.world.TakeEvents(),
                ::testing::Not(::testing::Contains(Field(&Event::order_id, last))));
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
    Swarm swarm({.address = DoorOf(*first) + "," + DoorOf(*second), .silence_timeout = 2s});
    for (int tick = 0; tick < 3; ++tick) ASSERT_EQ(swarm.Step().message, "");
    EXPECT_EQ(swarm.world.progress().breaks, is_wedged ? 1 : 0);
  }
}

TEST(Moving, AWorldIsNotLostToOneReplicaThatWillNotHaveIt) {
  const TempDir dir;
  const std::string picky_address = DeadAddress();
  auto server = std::make_unique<ServerProgram>();
  const std::string address = server->port();
  Swarm swarm({.address = AddressAt(address) + "," + AddressAt(picky_address)}, 1, 200);
  ASSERT_TRUE(swarm.Step().ok());
  const ServerProgram picky({"--token-file", dir.Write("tokens", "secret\n")}, picky_address);
  server.reset();
  ASSERT_TRUE(Eventually([&] {
    EXPECT_TRUE(swarm.Post().ok());
    return swarm.world.connection().message.find("token") != std::string::npos;
  }));
  server = std::make_unique<ServerProgram>(std::vector<std::string>(), address);
  EXPECT_TRUE(swarm.Arrives());
}

}  // namespace
}  // namespace sortie::testing
