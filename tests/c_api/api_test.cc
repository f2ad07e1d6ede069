#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "hosts/common/private_server.h"
#include "sortie/sortie.h"

namespace sortie::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const int kPathSet = setenv("PATH", SORTIE_BIN_DIR, 1);  // For the private server.

constexpr const char* kGunship = R"(
  hull { length_m: 4 width_m: 3 height_m: 1 }
  thrusters {
    cruise_speed_mps: 25
    throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 } strafe_up { accel_mps2: 20 }
    pitch { rate_dps: 90 } yaw { rate_dps: 90 } roll { rate_dps: 90 }
  }
  weapons { gun { muzzle_speed_mps: 300 range_m: 250 } }
  weapons { turret { yaw_arc_deg: 180 rate_dps: 360 } beam { range_m: 300 } })";
constexpr const char* kAircraft = R"(
  hull { length_m: 10 width_m: 11 height_m: 3 }
  fixed_wing { stall_speed_mps: 50 max_g: 7 wheels {} }
  systems { wheel_brakes: true }
  weapons { bombs { blast_m: 30 } })";

template <class Struct>
Struct Sized(Struct value = {}) {
  value.size = sizeof(value);
  return value;
}

#define EXPECT_OK(call) EXPECT_EQ(call, SORTIE_OK) << sortie_last_error()

class CApi : public ::testing::Test {
 protected:
  ~CApi() override { sortie_close(world_); }

  void Open(SortieOptions options = {}) {
    options = Sized(options);
    options.address = server_.address().c_str();
    ASSERT_EQ(sortie_open(&options, &world_), SORTIE_OK) << sortie_last_error();
    EXPECT_OK(sortie_define_vehicle(world_, "gunship", kGunship));
    EXPECT_OK(sortie_define_vehicle(world_, "aircraft", kAircraft));
  }

  void Spawn(SortieShip ship, const SortieState& state = {}) {
    if (ship.vehicle == nullptr) ship.vehicle = "gunship";
    const SortieState sized = Sized(state);
    EXPECT_OK(sortie_spawn(world_, &(ship = Sized(ship))));
    EXPECT_OK(sortie_set_state(world_, ship.id, &sized));
  }

  uint64_t Give(uint64_t id, SortieOrder order) {
    uint64_t order_id = 0;
    EXPECT_OK(sortie_give_order(world_, id, &(order = Sized(order)), &order_id));
    return order_id;
  }

  void Step(int ticks = 1) {
    for (int i = 0; i < ticks; ++i)
      ASSERT_EQ(sortie_step(world_, time_s_ += 0.05, 0), SORTIE_OK) << sortie_last_error();
  }

  std::vector<std::string> Problems() {
    std::vector<std::string> messages;
    for (auto it = Sized<SortieProblem>(); sortie_next_problem(world_, &it) == SORTIE_OK;)
      messages.emplace_back(it.message);
    return messages;
  }

  SortieCommands Commands(uint64_t id) {
    auto commands = Sized<SortieCommands>();
    EXPECT_OK(sortie_commands_for(world_, id, &commands));
    return commands;
  }

  std::string StateOf(uint64_t id) {
    EXPECT_OK(sortie_explain(world_, id, true));
    Step(2);
    auto why = Sized<SortieExplanation>();
    return sortie_explanation_for(world_, id, &why) == SORTIE_OK ? why.state : "";
  }

  hosts::PrivateServer server_;
  SortieWorld* world_ = nullptr;
  double time_s_ = 0;
};

TEST_F(CApi, TilesOfTheEarthAreAskedForUntilTheyAreFilled) {
  std::map<uint64_t, int> asked;
  Open({.axes = SORTIE_AXES_EARTH,
        .user = &asked,
        .latitude_deg = 64,
        .longitude_deg = -22,
        .fill_tile = [](void* user, const SortieTile* tile) {
          EXPECT_NEAR(tile->places[tile->count - 1].x, 64, 1.5);
          EXPECT_NEAR(tile->places[0].y, -22, 3);
          std::fill_n(tile->heights, tile->count, 20);
          return ++(*static_cast<std::map<uint64_t, int>*>(user))[tile->id] == 2;
        }});
  Spawn({.id = 1}, {.position = {64, -22, 100}, .orientation = {0, 0, 0, 1}});
  Step(80);
  EXPECT_GT(asked.size(), 20);
  EXPECT_THAT(asked, ::testing::Each(::testing::Pair(::testing::_, 2)));
  EXPECT_EQ(StateOf(1), "hold");
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(CApi, BadArgumentsGetACodeAndAText) {
  EXPECT_EQ(sortie_post(nullptr, 0), SORTIE_INVALID_ARGUMENT);
  EXPECT_THAT(sortie_last_error(), HasSubstr("world is NULL"));
  const auto strange = Sized<SortieOptions>({.axes = 17});
  EXPECT_EQ(sortie_open(&strange, &world_), SORTIE_INVALID_ARGUMENT);
  EXPECT_THAT(sortie_last_error(), HasSubstr("axes is 17"));
  EXPECT_EQ(world_, nullptr);

  const auto portless = Sized<SortieOptions>({.address = "127.0.0.1:99999"});
  EXPECT_EQ(sortie_open(&portless, &world_), SORTIE_INVALID_ARGUMENT);
  EXPECT_THAT(sortie_last_error(), HasSubstr("bad port"));
  const auto half_custom = Sized<SortieOptions>({.up = SORTIE_DIRECTION_PLUS_Y});
  EXPECT_EQ(sortie_open(&half_custom, &world_), SORTIE_INVALID_ARGUMENT);

  Open();
  const auto expect_refused = [](SortieStatus status, const char* text) {
    EXPECT_EQ(status, SORTIE_INVALID_ARGUMENT) << text;
    EXPECT_THAT(sortie_last_error(), HasSubstr(text));
  };
  const SortieShip unsized{.size = sizeof(void*), .id = 1};
  const auto no_kind = Sized<SortieOrder>();
  expect_refused(sortie_spawn(world_, &unsized), "set `size`");
  expect_refused(sortie_spawn(world_, nullptr), "ship is NULL");
  expect_refused(sortie_give_order(world_, 1, &no_kind, nullptr), "kind is 0");
  expect_refused(sortie_add_mesh(world_, "m", nullptr, 9, nullptr, 3, nullptr), "is NULL");
  expect_refused(sortie_define_vehicle(world_, "v", "hull { lenght_m: 1 }"), "lenght_m");
  Step();
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(CApi, AMemoryIsSavedAndLoaded) {
  Open();
  Spawn({.id = 1});
  Step(3);
  EXPECT_OK(sortie_refresh_memories(world_));
  Step();
  const uint8_t* bytes = nullptr;
  size_t count = 0;
  EXPECT_OK(sortie_save_memory(world_, 1, &bytes, &count));
  const std::vector<uint8_t> memory(bytes, bytes + count);
  ASSERT_GT(count, 4);

  EXPECT_OK(sortie_load_memory(world_, 1, memory.data(), count));
  Step();
  EXPECT_THAT(Problems(), IsEmpty());
  EXPECT_OK(sortie_load_memory(world_, 1, memory.data(), count - 1));
  Step();
  EXPECT_THAT(Problems(), ElementsAre(HasSubstr("memory")));
}

TEST_F(CApi, ATokenLeavesThisMachineOnlyEncrypted) {
  auto options = Sized<SortieOptions>({.address = "pilots.invalid:7678", .token = "secret"});
  EXPECT_EQ(sortie_open(&options, &world_), SORTIE_INVALID_ARGUMENT);
  EXPECT_THAT(sortie_last_error(), HasSubstr("link_is_encrypted"));
  options.link_is_encrypted = true;
  EXPECT_OK(sortie_open(&options, &world_));
}

TEST_F(CApi, ABadStructLosesNoNews) {
  Open();
  Step(3);
  EXPECT_OK(sortie_teleport(world_, 7));
  SortieProblem problem{};
  EXPECT_EQ(sortie_next_problem(world_, &problem), SORTIE_INVALID_ARGUMENT);
  ASSERT_EQ(sortie_next_problem(world_, &(problem = Sized(problem))), SORTIE_OK);
  EXPECT_EQ(problem.code, SORTIE_PROBLEM_UNKNOWN_ID);
  EXPECT_EQ(problem.ship_id, 7);
  EXPECT_EQ(problem.tick, 3);
  EXPECT_EQ(sortie_next_problem(world_, &problem), SORTIE_NONE);
}

TEST_F(CApi, StructsMayBeShorterOrLongerThanTheLibrarys) {
  Open();
  // As from a header that had nothing after `vehicle`.
  SortieShip older;
  std::memset(&older, 0xAB, sizeof(older));
  older.size = offsetof(SortieShip, doctrine);
  older.team = 1;
  older.id = 1;
  older.vehicle = "gunship";
  EXPECT_OK(sortie_spawn(world_, &older));

  struct {
    SortieState state;
    double added;
  } newer{{.size = sizeof(newer)}, 1};
  EXPECT_EQ(sortie_set_state(world_, 1, &newer.state), SORTIE_INVALID_ARGUMENT);
  EXPECT_THAT(sortie_last_error(), HasSubstr("newer libsortie"));
  newer.added = 0;
  EXPECT_OK(sortie_set_state(world_, 1, &newer.state));
  Step();

  SortieCommands commands{.size = offsetof(SortieCommands, pitch), .pitch = 42};
  EXPECT_OK(sortie_commands_for(world_, 1, &commands));
  EXPECT_EQ(commands.source, SORTIE_SOURCE_PILOT);
  EXPECT_EQ(commands.pitch, 42);
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(CApi, EachOrderPutsThePilotInItsState) {
  Open();
  Spawn({.team = 1, .id = 1});
  Spawn({.team = 1, .id = 2, .flown_by = SORTIE_FLOWN_BY_HOST}, {.position = {0, 90, 0}});
  const std::array<SortieVec3, 2> points = {{{500, 0, 0}, {500, 500, 0}}};
  for (const auto& [order, state] : std::vector<std::pair<SortieOrder, std::string>>{
           {{.kind = SORTIE_ORDER_GO_TO, .position = {500, 0, 0}}, "go_to"},
           {{.kind = SORTIE_ORDER_PATROL, .points = points.data(), .points_count = 2}, "patrol"},
           {{.kind = SORTIE_ORDER_FOLLOW, .leader_id = 2}, "follow"},
           {{.kind = SORTIE_ORDER_ATTACK, .target_id = 2}, "attack"},
           {{.kind = SORTIE_ORDER_ESCORT, .ship_id = 2}, "escort"},
           {{.kind = SORTIE_ORDER_GUARD, .position = {500, 0, 0}}, "guard"},
           {{.kind = SORTIE_ORDER_CONTROL_AREA, .radius_m = 900}, "control_area"},
           {{.kind = SORTIE_ORDER_HOLD}, "hold"}}) {
    Give(1, order);
    EXPECT_EQ(StateOf(1), state);
  }
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(CApi, ASquadFightsAndSaysWhy) {
  Open();
  Spawn({.team = 1, .id = 1});
  Spawn({.team = 1, .id = 2}, {.position = {0, 60, 0}});
  Spawn({.team = 2, .id = 3, .flown_by = SORTIE_FLOWN_BY_HOST}, {.position = {100, 0, 0}});
  const std::array<uint64_t, 2> members = {1, 2};
  const auto squad = Sized<SortieSquad>(
      {.id = 5, .member_ids = members.data(), .member_ids_count = 2, .doctrine = "ace"});
  const auto attack = Sized<SortieOrder>({.kind = SORTIE_ORDER_ATTACK, .target_id = 3});
  uint64_t order_id = 0;
  EXPECT_OK(sortie_set_squad(world_, &squad));
  EXPECT_OK(sortie_give_squad_order(world_, 5, &attack, &order_id));
  EXPECT_EQ(StateOf(1), "attack");
  Step(10);
  EXPECT_EQ(Commands(1).fire, 0b11);
  auto aim = Sized<SortieAim>();
  ASSERT_EQ(sortie_aim_for(world_, 2, 0, &aim), SORTIE_OK);
  EXPECT_EQ(aim.target_id, 3);
  EXPECT_NEAR(aim.yaw_deg, 31, 3);
  EXPECT_EQ(sortie_aim_for(world_, 2, 1, &aim), SORTIE_NONE);

  const char* json = nullptr;
  ASSERT_EQ(sortie_explanation_json(world_, 1, &json), SORTIE_OK);
  const auto why = nlohmann::json::parse(json);
  EXPECT_EQ(why["squad_id"], "5");
  EXPECT_EQ(why["targets"][0]["ship_id"], "3");
  EXPECT_EQ(why["weapons"].size(), 2);

  const auto unready = Sized<SortieState>({.has_weapons_ready = true});
  EXPECT_OK(sortie_set_state(world_, 1, &unready));
  Step();
  EXPECT_EQ(Commands(1).fire, 0);

  EXPECT_OK(sortie_remove(world_, 3, true));
  Step();
  std::vector<std::tuple<uint64_t, uint64_t, int>> outcomes;
  for (auto it = Sized<SortieEvent>(); sortie_next_event(world_, &it) == SORTIE_OK;) {
    if (it.kind == SORTIE_EVENT_ORDER_OUTCOME)
      outcomes.emplace_back(it.squad_id, it.order_id, it.outcome);
  }
  EXPECT_THAT(outcomes, ElementsAre(std::tuple(5, order_id, SORTIE_OUTCOME_TARGET_DESTROYED)));
}

TEST_F(CApi, AnAirfieldClearsAnAircraftToTaxi) {
  Open();
  const auto runway = Sized<SortieRunway>({.name = "09", .end = {1300, 0, 0}});
  const std::array<SortieVec3, 4> points = {{{0, 0, 0}, {0, 100, 0}, {1300, 100, 0}, {1300, 0, 0}}};
  const auto taxiway = Sized<SortieTaxiway>({.points = points.data(), .points_count = 4});
  const std::array parking = {Sized<SortieParking>({.position = {300, 150, 0}}),
                              Sized<SortieParking>({.position = {350, 150, 0}, .name = "west"})};
  const auto airfield = Sized<SortieAirfield>({0, 0, &runway, 1, &taxiway, 1, parking.data(), 2});
  EXPECT_OK(sortie_place_airfield(world_, "home", &airfield));
  Spawn({.team = 1, .id = 1, .vehicle = "aircraft"},
        {.position = {350, 150, 1.5}, .on_ground = true});
  EXPECT_EQ(StateOf(1), "parked");
  EXPECT_GT(Commands(1).brake_left, 0.5);

  Give(1, {.kind = SORTIE_ORDER_TAKE_OFF, .runway = "09"});
  Step(100);
  std::set<std::string> calls;
  for (auto it = Sized<SortieEvent>(); sortie_next_event(world_, &it) == SORTIE_OK;) {
    calls.insert(std::string(it.call) + " " + it.airfield);
    EXPECT_THAT(it.tick, ::testing::AllOf(::testing::Gt(2), ::testing::Le(102)));
  }
  EXPECT_THAT(calls, Contains("cleared_to_taxi home"));
  Give(1, {.kind = SORTIE_ORDER_LAND, .airfield = "home", .parking = "west"});
  Give(1, {.kind = SORTIE_ORDER_STRIKE, .has_position = true});
  Step();
  EXPECT_THAT(Problems(), IsEmpty());
  Give(1, {.kind = SORTIE_ORDER_LAND, .airfield = "home", .parking = "east"});
  Step();
  EXPECT_THAT(Problems(), ElementsAre(HasSubstr("east")));
}

TEST_F(CApi, EachKindOfPieceHidesATarget) {
  Open();
  Spawn({.team = 1, .id = 1, .doctrine = "ace"});
  Spawn({.team = 2, .id = 2, .flown_by = SORTIE_FLOWN_BY_HOST}, {.position = {100, 0, 0}});
  Give(1, {.kind = SORTIE_ORDER_ATTACK, .target_id = 2});
  const SortiePose between{{50, 0, 0}};
  const SortiePose below{{40, 10, -20}};
  const SortieVec3 size{9, 9, 9};
  const std::array<float, 12> corners = {0, -9, -9, 0, 9, -9, 0, 0, 9, 9, 0, 0};
  const std::array<uint32_t, 3> face = {0, 1, 2};
  const std::array<float, 4> slope = {0, 0, 40, 40};
  EXPECT_OK(sortie_define_mesh(world_, "mesh", corners.data(), 12, face.data(), 3));
  EXPECT_OK(sortie_define_convex_hull(world_, "hull", corners.data(), 12));
  const std::vector<std::function<SortieStatus()>> pieces = {
      [&] { return sortie_add_box(world_, "it", &between, &size); },
      [&] { return sortie_add_sphere(world_, "it", &between.position, 5); },
      [&] { return sortie_add_capsule(world_, "it", &between, 5, 30); },
      [&] { return sortie_add_mesh(world_, "it", corners.data(), 12, face.data(), 3, &between); },
      [&] { return sortie_add_convex_hull(world_, "it", corners.data(), 12, &between); },
      [&] { return sortie_add_height_field(world_, "it", slope.data(), 4, 2, 20, 20, &below); },
      [&] { return sortie_add_instance(world_, "it", "mesh", &between, nullptr); },
      [&] { return sortie_add_instance(world_, "it", "hull", &between, nullptr); }};
  for (size_t i = 0; i < pieces.size(); ++i) {
    Step(10);
    ASSERT_NE(Commands(1).fire, 0) << i;
    EXPECT_OK(pieces[i]());
    Step();
    EXPECT_EQ(Commands(1).fire, 0) << i;
    EXPECT_OK(sortie_remove_piece(world_, "it"));
  }
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(CApi, ADoorOnAShipIsCalledForByName) {
  Open();
  Spawn({.id = 1});
  Spawn({.id = 2, .flown_by = SORTIE_FLOWN_BY_HOST}, {.position = {0, 0, 500}});
  const SortiePose far{{0, 0, 9000}};
  const SortiePose across{{20, 0, -500}};
  const SortieVec3 size{1, 400, 400};
  const SortieVec3 still{};
  EXPECT_OK(sortie_add_box(world_, "hatch", &far, &size));
  EXPECT_OK(sortie_move_piece_at(world_, "hatch", &far, &still, &still));
  EXPECT_OK(sortie_set_door(world_, "hatch", true));
  EXPECT_OK(sortie_attach_piece(world_, "hatch", 2, &across, false));
  EXPECT_NE(sortie_set_door(world_, "nothing", true), SORTIE_OK);
  Give(1, {.kind = SORTIE_ORDER_GO_TO, .position = {60, 0, 0}});
  std::vector<std::string> doors;
  for (int tick = 0; tick < 40; ++tick) {
    Step();
    for (auto event = Sized<SortieEvent>(); sortie_next_event(world_, &event) == SORTIE_OK;) {
      if (event.kind == SORTIE_EVENT_DOOR_CALL) doors.emplace_back(event.piece);
    }
  }
  EXPECT_THAT(doors, Contains("hatch"));
  EXPECT_THAT(Problems(), IsEmpty());
}

TEST_F(CApi, AZoneIsLeft) {
  Open();
  Spawn({.team = 1, .id = 1});
  const auto zone =
      Sized<SortieZone>({.shape = SORTIE_ZONE_SHAPE_SPHERE, .pose = {{10, 0, 0}}, .radius = 80});
  EXPECT_OK(sortie_place_zone(world_, "out", &zone));
  EXPECT_EQ(StateOf(1), "leave_zone");
}

TEST_F(CApi, CastRayIsCalledAndMayNotCallBack) {
  struct Seen {
    SortieWorld** world;
    std::set<SortieStatus> statuses;
  } seen{&world_};
  const SortieCastRay cast = [](void* user, const SortieRay* ray) {
    auto& it = *static_cast<Seen*>(user);
    it.statuses.insert(sortie_post(*it.world, 0));
    return ray->length;
  };
  Open({.cast_ray = cast, .user = &seen});
  Spawn({.id = 1});
  Step(3);
  EXPECT_THAT(seen.statuses, ElementsAre(SORTIE_BUSY));
}

TEST_F(CApi, AWorldMovesBetweenThreadsAndEachHasItsOwnError) {
  Open();
  EXPECT_EQ(sortie_spawn(world_, nullptr), SORTIE_INVALID_ARGUMENT);
  std::thread([&] {
    EXPECT_STREQ(sortie_last_error(), "");
    Step();
    EXPECT_EQ(sortie_set_air(world_, nullptr), SORTIE_INVALID_ARGUMENT);
  }).join();
  EXPECT_STREQ(sortie_last_error(), "ship is NULL");
  Step();
}

TEST_F(CApi, ALostServerIsReported) {
  Open({.give_up_after_ms = 200});
  Step();
  auto connection = Sized<SortieConnection>();
  EXPECT_OK(sortie_connection(world_, &connection));
  EXPECT_EQ(connection.answered_tick, 1);
  EXPECT_EQ(connection.server, server_.address());
  server_.Stop();
  EXPECT_EQ(sortie_step(world_, 1, 20'000), SORTIE_FAILED);
  EXPECT_OK(sortie_connection(world_, &connection));
  EXPECT_EQ(connection.status, SORTIE_FAILED);
  EXPECT_STREQ(connection.message, sortie_last_error());
}

}  // namespace
}  // namespace sortie::testing
