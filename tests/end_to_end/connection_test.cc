#include <signal.h>
#include <sys/wait.h>

#include <thread>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using std::chrono::steady_clock;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using namespace std::chrono_literals;

constexpr double kFrameS = 0.02;

// One frame of a game loop that never waits for the server. Returns how long the SDK took.
steady_clock::duration Frame(Flight& flight, steady_clock::duration lasts = 20ms) {
  const auto start = steady_clock::now();
  flight.match.TellStates();
  EXPECT_EQ(flight.pilots().Post(flight.time_s()).message, "");
  const auto taken = steady_clock::now() - start;
  flight.match.TakeCommands();
  flight.match.Advance(kFrameS);
  std::this_thread::sleep_until(start + lasts);
  return taken;
}

// Frames until ship 1 has fresh commands.
int FramesUntilFlown(Flight& flight) {
  for (int frames = 1; frames < 500; ++frames) {
    Frame(flight);
    const Commands commands = flight.pilots().CommandsFor(1);
    if (commands.source == Commands::Source::kPilot && commands.age_s < 2.5 * kFrameS &&
        flight.pilots().connection().ok()) {
      return frames;
    }
  }
  return 500;
}

auto IsOneBreak() { return ElementsAre(Field(&Problem::code, Problem::Code::kConnectionBroke)); }

void Freeze(const hosts::PrivateServer& server) {
  kill(server.pid(), SIGSTOP);
  waitpid(server.pid(), nullptr, WUNTRACED);
}

TEST(Connection, AStalledServerNeverBlocksTheGameAndItsShipsBrake) {
  hosts::PrivateServer server;
  Flight flight({.address = server.address()});
  Craft& ship = flight.Add(1);
  flight.Add(2, {.position = {400, 0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  Order attack = Attack{2};
  attack.speed_mps = 28;
  flight.pilots().GiveOrder(1, attack);
  ASSERT_TRUE(flight.FlyUntil([&] { return ship.controls.fire != 0; }, 10));
  ASSERT_GT(ship.velocity.length(), 25);

  Freeze(server);
  steady_clock::duration in_sdk{};
  for (int frame = 0; frame < 100; ++frame) {
    in_sdk += Frame(flight);
    if (frame < 15) continue;
    ASSERT_EQ(flight.pilots().CommandsFor(1).source, Commands::Source::kFallback);
    ASSERT_EQ(ship.controls.fire, 0);
  }
  EXPECT_LT(in_sdk, 500ms) << "for 100 frames";
  EXPECT_LT(ship.velocity.length(), 2);
  EXPECT_NEAR(flight.pilots().CommandsFor(1).age_s, 2, 0.05);

  // Counted in ticks and not in time: the second tick after the stall is flown and answered.
  kill(server.pid(), SIGCONT);
  Frame(flight);
  flight.Step();
  EXPECT_EQ(flight.pilots().CommandsFor(1).age_s, 0);
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(2); }, 20));
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Connection, TicksThatCatchUpOnAHitchKeepTheirCommandsButNotForLong) {
  hosts::PrivateServer server;
  Flight flight({.address = server.address()});
  flight.Add(1);
  flight.Fly(0.1);
  Freeze(server);
  const auto began = steady_clock::now();
  for (int frame = 0; frame < 17; ++frame) Frame(flight, 0ms);
  const Commands::Source source = flight.pilots().CommandsFor(1).source;
  if (steady_clock::now() - began < 100ms) {
    EXPECT_EQ(source, Commands::Source::kPilot);
  }
  for (int frame = 0; frame < 15; ++frame) Frame(flight, 0ms);
  EXPECT_EQ(flight.pilots().CommandsFor(1).source, Commands::Source::kFallback);
}

TEST(Connection, ManySmallMeshesAndMovingPiecesHoldNothingUp) {
  hosts::PrivateServer server;
  Flight flight({.address = server.address()});
  flight.Add(1);
  const std::vector<float> vertices = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  for (int i = 0; i < 1500; ++i) {
    flight.pilots().AddMesh(std::to_string(i), vertices, std::vector<uint32_t>{0, 1, 2},
                            {{1000.0 + i, 0, 0}});
  }
  EXPECT_LT(FramesUntilFlown(flight), 200);

  Freeze(server);
  for (int frame = 0; frame < 1000; ++frame) {
    for (int i = 0; i < 1500; ++i)
      flight.pilots().MovePiece(std::to_string(i), {{1000.0 + i, 1.0 * frame, 0}});
    ASSERT_TRUE(flight.pilots().Post(flight.time_s()).ok());
  }
  kill(server.pid(), SIGCONT);
  flight.Step();
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Connection, FliesInRealTime) {
  Flight flight;
  Craft& ship = flight.Add(1);
  const OrderId order = flight.GoTo(1, {10, 10, 0}, 2);
  std::vector<Event> events;
  for (int frame = 0; frame < 500 && events.empty(); ++frame) {
    Frame(flight);
    events = flight.match.TakeEvents();
  }
  EXPECT_THAT(events, ElementsAre(Field(&Event::order_id, order)));
  EXPECT_LT(ship.position().distance({10, 10, 0}), 3);
}

TEST(Connection, RestoresTheWholeWorldOnARestartedServer) {
  for (const int signal : {SIGKILL, SIGTERM}) {
    auto server = std::make_unique<hosts::PrivateServer>();
    const std::string address = server->address();
    Scenery scenery = Hall(30);
    scenery.AddBlock({{100, -40, 0}, {120, 140, 30}});
    Flight flight({.scenery = scenery, .address = address});
    flight.Add(1, {.position = {0, 0, 15}, .doctrine = flight.Doctrine("preset: 'ace'")});
    const OrderId order = flight.pilots().GiveOrder(
        1, Patrol{.points = {{40, 0, 15}, {40, 60, 15}, {200, 60, 15}}, .laps = 1});
    ASSERT_TRUE(flight.FlyUntil([&] { return flight.events.size() == 2; }, 15));
    flight.pilots().ShiftOrigin({5000, 0, 0});
    flight.match.engine().MoveOrigin({5000, 0, 0});

    kill(server->pid(), signal);
    server.reset();
    for (int frame = 0; frame < 60; ++frame) Frame(flight);
    EXPECT_THAT(flight.pilots().connection().message, HasSubstr(address));
    server = std::make_unique<hosts::PrivateServer>(std::vector<std::string>{}, address);
    EXPECT_LT(FramesUntilFlown(flight) * kFrameS, 2);

    EXPECT_EQ(flight.Await(order, 30), Outcome::kCompleted);
    EXPECT_EQ(flight.events.size(), 4) << "no point is flown or reported twice";
    EXPECT_LT(flight.craft(1).position().distance({200, 60, 15}), 9);
    EXPECT_EQ(flight.figures().wall_hits, 0);
    EXPECT_THAT(flight.problems, IsOneBreak());
  }
}

TEST(Connection, RestoresAMoonsLanderAndOnlyTheAttachmentsThatWereTaken) {
  auto server = std::make_unique<hosts::PrivateServer>();
  const std::string address = server->address();
  Flight flight({.address = address});
  World& pilots = flight.pilots();
  pilots.PlaceZone("moon", {.kind = Zone::Kind::kGravity,
                            .pose = {{0, 0, -2000}},
                            .shape = Zone::Sphere{1800},
                            .gravity_mps2 = 1.6F});
  ShipSpec lander{.vertical_mps2 = 5};
  lander.falls = true;
  flight.Add(1, {.declared = lander, .truth = ShipSpec{.vertical_mps2 = 5}});
  ASSERT_TRUE(pilots.DefineVehicle("hulk", "hull { radius_m: 3 }").ok());
  for (const ShipId id : {2, 3})
    pilots.Spawn({.id = id, .vehicle = "hulk", .flown_by = FlownBy::kHost});
  pilots.SetState(2, {.position = {100, 0, 0}});
  pilots.AttachShip(3, 2, {{0, 30, 0}});
  pilots.AttachShip(3, 3);
  pilots.AttachShip(2, 3);
  flight.Fly(0.1);
  EXPECT_EQ(flight.problems.size(), 2);

  server.reset();
  server = std::make_unique<hosts::PrivateServer>(std::vector<std::string>{}, address);
  for (int frame = 0; frame < 20; ++frame) Frame(flight);
  ASSERT_LT(FramesUntilFlown(flight), 500);
  Order order = GoTo{{0, 20, 0}};
  order.frame_id = 3;
  EXPECT_EQ(flight.Await(pilots.GiveOrder(1, order), 40), Outcome::kArrived);
  EXPECT_LT(flight.craft(1).position().distance({100, 50, 0}), 6);
}

TEST(Connection, RestoresSquadsZonesAndRelations) {
  auto server = std::make_unique<hosts::PrivateServer>();
  const std::string address = server->address();
  Flight flight({.address = address});
  for (const ShipId id : {1, 2, 3})
    flight.Add(id, {.position = {0, 20.0 * static_cast<double>(id), 0}});
  flight.Add(4, {.position = {200, 200, 0}, .team = 2, .flown_by = FlownBy::kHost});
  World& pilots = flight.pilots();
  pilots.SetSquad({.id = 1, .member_ids = {1, 2, 3}});
  pilots.SetRelation(1, 2, Relation::kNeutral);
  pilots.SetGlow(1, {.lights = true});
  pilots.PlaceZone("town", {Zone::Kind::kKeepOut, {{200, 0, 0}}, Zone::Sphere{70}});
  const OrderId order = pilots.GiveSquadOrder(1, Patrol{.points = {{400, 0, 0}}, .laps = 1});
  flight.Step();
  pilots.PlaceZone("town", {Zone::Kind::kKeepOut, {}, Zone::Sphere{-1}});
  flight.Fly(1);
  EXPECT_EQ(std::exchange(flight.problems, {}).size(), 1);
  flight.match.Remove(1, true);
  pilots.ShiftOrigin({5000, 0, 0});
  flight.match.engine().MoveOrigin({5000, 0, 0});
  server.reset();
  server = std::make_unique<hosts::PrivateServer>(std::vector<std::string>{}, address);

  flight.before_physics = [&] { EXPECT_GT(flight.craft(2).position().distance({200, 0, 0}), 70); };
  EXPECT_EQ(flight.Await(order, 40), Outcome::kCompleted);
  EXPECT_GT(flight.craft(3).position().x(), 330);
  EXPECT_EQ(flight.figures().shots, 0);
  EXPECT_THAT(flight.problems, IsOneBreak());
}

TEST(Connection, ARestartedHostCarriesOnFromWhereItsShipsAre) {
  Start saved;
  uint32_t points_passed = 0;
  const std::vector<Vec3> points = {{60, 0, 0}, {60, 60, 0}, {0, 60, 0}};
  {
    Flight before;
    Craft& ship = before.Add(1);
    before.pilots().GiveOrder(1, Patrol{.points = points, .laps = 1});
    ASSERT_TRUE(before.FlyUntil([&] { return !before.events.empty(); }, 10));
    saved = {
        .position = ship.position(), .heading_deg = HeadingDeg(ship), .velocity = ship.velocity};
    points_passed = before.events[0].points_passed;
  }
  Flight after;
  after.Add(1, saved);
  const OrderId order = after.pilots().GiveOrder(
      1, Patrol{.points = points, .laps = 1, .points_passed = points_passed});
  EXPECT_EQ(after.Await(order, 15), Outcome::kCompleted);
  EXPECT_EQ(after.events.size(), 3);
}

TEST(Connection, FliesOnWhenTheClockJumpsOrPauses) {
  for (const double jump_s : {-50.0, 3600.0, 0.0}) {
    Flight flight;
    Craft& ship = flight.Add(1);
    flight.pilots().GiveOrder(1, GoTo{{200, 100, 0}});
    double offset_s = 0;
    for (int tick = 0; tick < 900; ++tick) {
      if (tick == 100) offset_s = jump_s;
      flight.match.TellStates();
      for (int repeat = 0; repeat < (tick == 100 ? 100 : 1); ++repeat) {
        ASSERT_EQ(flight.pilots().Step(flight.time_s() + offset_s).message, "");
      }
      ASSERT_EQ(flight.pilots().CommandsFor(1).source, Commands::Source::kPilot);
      flight.match.TakeCommands();
      flight.match.Advance(1.0 / 60);
    }
    EXPECT_LT(ship.position().distance({200, 100, 0}), 0.5) << jump_s;
    EXPECT_THAT(flight.pilots().TakeProblems(), IsEmpty());
  }
}

TEST(Connection, NothingMeantForAnOldShipReachesTheNewOne) {
  for (const bool respawn : {true, false}) {
    hosts::PrivateServer server;
    Flight flight({.address = server.address()});
    flight.Add(1);
    flight.Add(2, {.position = {100, 0, 0}, .team = 2});
    flight.pilots().GiveOrder(1, Attack{2});
    const OrderId revenge = flight.pilots().GiveOrder(2, Attack{1});
    ASSERT_TRUE(flight.FlyUntil([&] { return flight.craft(2).health < 0.9; }, 5));

    // These ticks are answered only after the change.
    Freeze(server);
    for (int frame = 0; frame < 3; ++frame) Frame(flight);
    if (respawn) {
      flight.match.Remove(1, /*destroyed=*/true);
      flight.Add(1, {.position = {0, 500, 0}});
    } else {
      flight.pilots().HandOver(1, FlownBy::kHost);
    }
    kill(server.pid(), SIGCONT);
    for (int i = 0; i < 20; ++i) {
      std::this_thread::sleep_for(10ms);
      flight.pilots().Poll();
      ASSERT_EQ(flight.pilots().CommandsFor(1).source, Commands::Source::kNone);
      ASSERT_EQ(flight.pilots().CommandsFor(1).controls, Controls{});
    }
    if (!respawn) continue;

    EXPECT_EQ(flight.Await(revenge, 0.1), Outcome::kTargetDestroyed);
    flight.Why(1), flight.Why(2);
    flight.Fly(2);
    EXPECT_EQ(flight.Why(1).state_reason, "it has no orders");
    EXPECT_EQ(flight.Why(2).target_id, std::nullopt);
    EXPECT_LT(flight.craft(1).position().distance({0, 500, 0}), 0.1);
    EXPECT_EQ(flight.events.size(), 1);
  }
}

TEST(Connection, StepTimesOutNamingAnUnreachableServer) {
  const std::string address = DeadAddress();
  World world({.address = address});
  const Status status = world.Step(0, 300ms);
  EXPECT_EQ(status.code, Status::Code::kTimedOut);
  EXPECT_THAT(status.message, HasSubstr(address));
  EXPECT_TRUE(world.Post(0.1).ok()) << "it keeps trying";

  World impatient({.address = address, .give_up_after = 100ms});
  EXPECT_EQ(impatient.Step(0).code, Status::Code::kFailed);
}

TEST(Connection, GivesUpWithTheReasonWhenTheWorldIsRefused) {
  World world({.address = SharedServer(), .axes = {Axes::kPlusX, Axes::kMinusX, Axes::kPlusZ}});
  const Status status = world.Step(0);
  EXPECT_EQ(status.code, Status::Code::kFailed);
  EXPECT_THAT(status.message, HasSubstr("three different axes"));
  EXPECT_EQ(world.Post(1).message, status.message);
}

TEST(Connection, LeavesAServerThatStaysSilent) {
  hosts::PrivateServer server;
  World world({.address = server.address(), .silence_timeout = 200ms});
  ASSERT_TRUE(world.Step(0).ok());
  Freeze(server);
  EXPECT_THAT(world.Step(1, 600ms).message, HasSubstr("silent"));
  kill(server.pid(), SIGCONT);
  EXPECT_EQ(world.Step(2).message, "");
}

TEST(Connection, LoadsAFiftyMegabyteLevel) {
  constexpr uint32_t kSide = 1200;
  std::vector<float> vertices;
  std::vector<uint32_t> indices;
  for (uint32_t i = 0; i < kSide * kSide; ++i) {
    const uint32_t row = i / kSide;
    vertices.insert(vertices.end(), {static_cast<float>(row), static_cast<float>(i % kSide), -20});
    if (row + 1 < kSide && i % kSide + 1 < kSide)
      indices.insert(indices.end(), {i, i + 1, i + kSide, i + 1, i + kSide, i + kSide + 1});
  }
  ASSERT_GT(4 * (vertices.size() + indices.size()), 50'000'000);
  Flight flight;
  ASSERT_TRUE(flight.pilots().AddMesh("ground", vertices, indices).ok());
  Craft& ship = flight.Add(1, {.position = {600, 600, 0}, .velocity = {0, 0, -15}});
  flight.GoTo(1, {600, 600, -60});
  flight.Fly(2);
  EXPECT_GT(ship.position().z(), -19);
  EXPECT_THAT(flight.problems, IsEmpty());
}

}  // namespace
}  // namespace sortie::testing
