#include "server/session/session.h"

#include <google/protobuf/unknown_field_set.h>

#include "absl/strings/escaping.h"
#include "tests/support/protocol.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using v1::Problem;

// A world with ships 1 and 2.
class OpenSession : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(session.Handle(Request(kOpen), true).ok());
    ASSERT_THAT(Tick(absl::StrCat(kDefineScout, SpawnScout(1), SpawnScout(2))).problems(),
                IsEmpty());
  }

  v1::FlyRequest TickRequest(const std::string& text,
                             const std::string& states = StatesOf({1, 2})) {
    ++number;
    return Request("tick { number: ", number, " time_s: ", number / 60.0, " ", text, " ", states,
                   "}");
  }

  v1::Reply Send(const v1::FlyRequest& request) {
    EXPECT_EQ(session.Handle(request, true), absl::OkStatus());
    return session.response() != nullptr ? session.response()->reply() : v1::Reply();
  }

  v1::Reply Tick(const std::string& text, const std::string& states = StatesOf({1, 2})) {
    return Send(TickRequest(text, states));
  }

  static void ExpectOneProblem(const v1::Reply& reply, Problem::Code code, const std::string& words,
                               int flown = 2) {
    ASSERT_EQ(reply.problems_size(), 1) << reply.DebugString();
    EXPECT_EQ(reply.problems(0).code(), code);
    EXPECT_THAT(reply.problems(0).message(), HasSubstr(words));
    EXPECT_EQ(reply.commands().ship_ids_size(), flown);
  }

  pilot::Workers workers;
  server::Session session{{.max_ships = 5, .max_triangles = 100}, workers};
  int number = 0;
};

TEST(Session, ABadOpeningEndsTheStreamWithTheFittingStatus) {
  const std::vector<std::tuple<std::string, absl::StatusCode, std::string>> openings = {
      {"tick {}", absl::StatusCode::kInvalidArgument, "must be Open"},
      {"open {}", absl::StatusCode::kInvalidArgument, "protocol_version"},
      {"open { protocol_version: 99 }", absl::StatusCode::kFailedPrecondition, "newer server"},
      {"open { protocol_version: 1 axes { preset: 77 } }", absl::StatusCode::kInvalidArgument,
       "77"},
      {"open { protocol_version: 1 axes { custom {} } }", absl::StatusCode::kInvalidArgument,
       "three different"},
      {"open { protocol_version: 1 gravity { z: nan } }", absl::StatusCode::kInvalidArgument,
       "gravity"},
      {"open { protocol_version: 1 fallback_after_s: 0 }", absl::StatusCode::kInvalidArgument,
       "fallback_after_s"}};
  for (const auto& [text, code, words] : openings) {
    pilot::Workers workers;
    const absl::Status status = server::Session({}, workers).Handle(Request(text), true);
    EXPECT_EQ(status.code(), code) << text;
    EXPECT_THAT(std::string(status.message()), HasSubstr(words));
  }
}

TEST(Session, EachPresetPutsRightOnTheRight) {
  for (const auto& [preset, right] :
       std::vector<std::pair<std::string, std::string>>{{"Z_UP", "y: -50"},
                                                        {"UNITY", "x: 50"},
                                                        {"UNREAL", "y: 5000"},
                                                        {"GODOT", "x: 50"},
                                                        {"NED", "y: 50"}}) {
    pilot::Workers workers;
    server::Session session({}, workers);
    ASSERT_TRUE(
        session
            .Handle(Request("open { protocol_version: 1 axes { preset: PRESET_", preset, " } }"),
                    true)
            .ok());
    EXPECT_THAT(session.response()->greeting().capabilities(), ::testing::Contains("thrusters"));
    ASSERT_TRUE(session
                    .Handle(Request("tick { ", kDefineScout, SpawnScout(0), StatesOf({0}),
                                    "changes { give_orders { orders { go_to { position { ", right,
                                    " } } } } } }"),
                            true)
                    .ok());
    const v1::Controls& commands = session.response()->reply().commands();
    EXPECT_GT(commands.yaw(0), 0.5) << preset;
    EXPECT_GT(commands.strafe_right(0), 0.5) << preset;
    EXPECT_NEAR(commands.pitch(0), 0, 0.01) << preset;
  }
}

TEST_F(OpenSession, ABadChangeCostsOnlyItself) {
  const std::vector<std::tuple<std::string, Problem::Code, std::string>> changes = {
      {"spawn { ship_id: 1 vehicle: 'scout' }", Problem::CODE_REPEATED_ID, "ship 1"},
      {"spawn { ship_id: 3 vehicle: 'barge' }", Problem::CODE_UNKNOWN_ID, "barge"},
      {"spawn { ship_id: 3 vehicle: 'scout' doctrine: 'wily' }", Problem::CODE_UNKNOWN_ID, "wily"},
      {"spawn { ship_id: 3 vehicle: 'scout' flown_by: 9 }", Problem::CODE_UNSUPPORTED, "flown_by"},
      {"remove { ship_id: 8 }", Problem::CODE_UNKNOWN_ID, "8"},
      {"set_health { ship_id: 1 health: 50 }", Problem::CODE_BAD_VALUE, "0 to 1"},
      {"shift_origin { origin { x: inf } }", Problem::CODE_BAD_VALUE, "origin"},
      {"define_vehicle { name: 'v' type { hull { length_m: 1 } } }", Problem::CODE_BAD_VALUE,
       "hull.width_m"},
      {"define_doctrine { name: 'd' doctrine { think_hz: 0 } }", Problem::CODE_BAD_VALUE,
       "think_hz"},
      {"place_piece { name: 'p' sphere { radius: 1e30 } }", Problem::CODE_BAD_VALUE,
       "sphere.radius"},
      {"place_piece { name: 'p' position { x: 1e30 } sphere { radius: 1 } }",
       Problem::CODE_BAD_VALUE, "position"},
      {"place_piece { name: 'p' box { size { x: 1 } } }", Problem::CODE_BAD_VALUE, "box.size"},
      {"place_piece { name: 'p' instance { shape: 'hut' } }", Problem::CODE_UNKNOWN_ID, "hut"},
      {"give_orders { ship_id: 7 orders { hold {} } }", Problem::CODE_UNKNOWN_ID, "ship 7"},
      {"", Problem::CODE_BAD_VALUE, "empty"}};
  for (const auto& [text, code, words] : changes) {
    SCOPED_TRACE(text);
    ExpectOneProblem(Tick("changes { " + text + " }"), code, words);
  }
}

TEST_F(OpenSession, ASheetsTextFliesAsItsMessageDoes) {
  const v1::FlyRequest scout = Request("tick { ", kDefineScout, " }");
  std::string text;
  ASSERT_TRUE(google::protobuf::TextFormat::PrintToString(
      scout.tick().changes(0).define_vehicle().type(), &text));
  const auto fly = [&](const std::string& definitions) {
    server::Session world({}, workers);
    EXPECT_TRUE(world.Handle(Request(kOpen), true).ok());
    const v1::FlyRequest tick =
        Request("tick { explain_ids: 1 ", definitions, StatesOf({1}),
                "changes { spawn { ship_id: 1 vehicle: 'scout' doctrine: 'd' } }"
                "changes { give_orders { ship_id: 1 orders { go_to { position { y: 40 } } } } } }");
    EXPECT_TRUE(world.Handle(tick, true).ok());
    return world.response()->reply();
  };
  const v1::Reply from_text = fly(absl::StrCat(
      "changes { define_vehicle { name: 'scout' text: '", absl::CEscape("# Möwe\r\n" + text),
      "' } }", R"(changes { define_doctrine { name: 'd' text: '{"preset": "ace"}' } })"));
  const v1::Reply from_messages = fly(absl::StrCat(
      kDefineScout, "changes { define_doctrine { name: 'd' doctrine { preset: 'ace' } } }"));
  EXPECT_THAT(from_text.problems(), IsEmpty());
  ASSERT_EQ(from_text.commands().ship_ids_size(), 1);
  EXPECT_EQ(from_text.SerializeAsString(), from_messages.SerializeAsString());
}

TEST_F(OpenSession, AFaultInASheetsTextIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> changes = {
      {R"(define_vehicle { name: 'scout' text: '\nhul {}' })", "vehicle \"scout\": line 2: "},
      {R"(define_vehicle { name: 'scout' text: '\n\nhull { radius_m: -1 }' })",
       "line 3: hull.radius_m is -1"},
      {R"(define_doctrine { name: 'd' text: '{\n"think_hz": 0}' })", "line 2: think_hz is 0"},
      {R"(define_doctrine { name: 'd' text: 'preset: "\\377"' })", "doctrine \"d\": line 1: "},
      {"define_vehicle { name: 'scout' text: 'obstacle {}' type {} }", "send only one"},
      {"define_doctrine { name: 'd' text: '" + std::string(100'001, '#') + "' }", "shorten it"}};
  for (const auto& [text, words] : changes) {
    SCOPED_TRACE(words);
    const v1::Reply reply = Tick("changes { " + text + " }");
    ExpectOneProblem(reply, Problem::CODE_BAD_VALUE, words);
    EXPECT_TRUE(v1::Reply().ParseFromString(reply.SerializeAsString()));
  }
  EXPECT_THAT(Tick(SpawnScout(3), StatesOf({1, 2, 3})).problems(), IsEmpty());
}

TEST_F(OpenSession, ColumnsOfUnequalLengthAreNamedOnceAndTheWorldSurvives) {
  const std::string short_states = "states { ship_ids: [1, 2] positions: [0, 0, 0] }";
  ExpectOneProblem(Tick("", short_states), Problem::CODE_BAD_COLUMNS,
                   "positions has 3 numbers, but 2 ids need 6", 0);
  EXPECT_THAT(Tick("", short_states).problems(), IsEmpty());
  ExpectOneProblem(Tick("applied { ship_ids: 1 yaw: [0, 0] }"), Problem::CODE_BAD_COLUMNS, "yaw");
}

TEST_F(OpenSession, UnknownRepeatedAndMissingIdsAreNamed) {
  ExpectOneProblem(Tick("", StatesOf({1, 2, 9})), Problem::CODE_UNKNOWN_ID, "ship 9");
  ExpectOneProblem(Tick("", StatesOf({1, 2, 2})), Problem::CODE_REPEATED_ID, "ship 2");
  ExpectOneProblem(Tick("", StatesOf({2})), Problem::CODE_BAD_VALUE, "ship 1: states has no row",
                   1);
}

TEST_F(OpenSession, AMeshIndexOutOfRangeIsNamed) {
  Send(Request("shape_chunk { name: 'hut' more: true mesh { vertices: [0,0,0, 1,0,0, 0,1,0] } }"));
  Send(Request("shape_chunk { name: 'hut' mesh { indices: [0,1,2, 0,1,3] } }"));
  ExpectOneProblem(Tick(""), Problem::CODE_BAD_VALUE,
                   "shape \"hut\": mesh.indices has index 3 in triangle 1");
}

TEST_F(OpenSession, DegenerateTrianglesAndAnHourLongStepAreNoError) {
  Send(
      Request("shape_chunk { name: 's' mesh { vertices: [110,0,0, 120,0,0, 130,0,0] indices: "
              "[0,0,0, 0,1,1, 0,1,2] } }"));
  Tick(
      "changes { place_piece { instance { shape: 's' } } }"
      "changes { give_orders { ship_id: 1 orders { go_to { position { x: 150 } } } } }");
  for (const int step : {1, 1, 216'000, 1, 1}) {
    number += step;
    const v1::Reply reply = Tick("");
    EXPECT_THAT(reply.problems(), IsEmpty());
    EXPECT_NE(reply.commands().throttle(0), 0);
  }
}

TEST_F(OpenSession, AFieldFromANewerProtocolCostsOnlyItsOrder) {
  v1::FlyRequest request =
      TickRequest("changes { give_orders { ship_id: 1 orders { id: 5 hold {} } } }");
  v1::Hold* hold = request.mutable_tick()
                       ->mutable_changes(0)
                       ->mutable_give_orders()
                       ->mutable_orders(0)
                       ->mutable_hold();
  v1::Hold::GetReflection()->MutableUnknownFields(hold)->AddVarint(40, 1);
  const v1::Reply reply = Send(request);
  ExpectOneProblem(reply, Problem::CODE_UNSUPPORTED, "field 40 of Hold");
  ASSERT_EQ(reply.events_size(), 1);
  EXPECT_EQ(reply.events(0).order_outcome().outcome(), v1::OUTCOME_REFUSED);
}

TEST_F(OpenSession, SkippedTicksTakeEffectAndTheirEventsComeInOrder) {
  for (const int order : {1, 2}) {
    ASSERT_TRUE(session
                    .Handle(TickRequest(absl::StrCat(
                                "changes { give_orders { ship_id: 1 orders { id: ", order,
                                " go_to { position { x: 100 } } } } }")),
                            false)
                    .ok());
    EXPECT_EQ(session.response(), nullptr);
  }
  const v1::Reply reply = Tick("changes { remove { ship_id: 2 } }", StatesOf({1}));
  EXPECT_THAT(reply.commands().ship_ids(), ElementsAre(1));
  ASSERT_EQ(reply.events_size(), 2);
  EXPECT_EQ(reply.events(0).order_outcome().outcome(), v1::OUTCOME_CANCELLED);
  EXPECT_EQ(reply.events(0).tick(), reply.tick() - 1);
  EXPECT_EQ(reply.events(1).order_outcome().outcome(), v1::OUTCOME_ARRIVED);
}

TEST_F(OpenSession, AnAttackDoesNotPassToANewShipWithTheSameId) {
  Tick("changes { give_orders { ship_id: 1 orders { id: 4 attack { target_id: 2 } } } }");
  const v1::Reply reply =
      Tick("changes { remove { ship_id: 2 destroyed: true } }" + SpawnScout(2, 2));
  ASSERT_EQ(reply.events_size(), 1);
  EXPECT_EQ(reply.events(0).order_outcome().outcome(), v1::OUTCOME_TARGET_DESTROYED);
  EXPECT_THAT(reply.commands().fire(), ElementsAre(0, 0));
}

TEST_F(OpenSession, AFloodOfProblemsIsCutShort) {
  std::string changes;
  for (int i = 0; i < 1000; ++i) changes += "changes { remove { ship_id: 99 } }";
  const v1::Reply reply = Tick(changes);
  EXPECT_LT(reply.problems_size(), 300);
  EXPECT_EQ(reply.problems().rbegin()->code(), Problem::CODE_TOO_MANY);
}

TEST_F(OpenSession, AShipPastTheLimitIsRefusedAlone) {
  ExpectOneProblem(Tick(SpawnScout(3) + SpawnScout(4) + SpawnScout(5) + SpawnScout(6),
                        StatesOf({1, 2, 3, 4, 5})),
                   Problem::CODE_OVER_LIMIT, "ship 6: the world would have more than 5 ships", 5);
}

}  // namespace
}  // namespace sortie::testing
