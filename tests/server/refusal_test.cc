#include "tests/server/stage.h"

namespace sortie::testing {
namespace {

void ExpectOverLimit(const v1::Reply& reply, const std::string& words) {
  ASSERT_EQ(reply.problems_size(), 1) << words << reply.DebugString();
  EXPECT_EQ(reply.problems(0).code(), v1::Problem::CODE_OVER_LIMIT);
  EXPECT_THAT(reply.problems(0).message(), ::testing::HasSubstr(words));
}

void ExpectNoProblem(const v1::Reply& reply) {
  EXPECT_EQ(reply.problems_size(), 0) << reply.DebugString();
}

double XOf(const Stage& stage, const std::string& piece) {
  return stage.session.world().level().Find(piece)->origin.x();
}

TEST(OverLimit, WhatIsSentAgainAndTakenIsNoOmission) {
  Stage stage({.max_pieces = 1});
  for (const char* name : {"first", "again", "never"}) stage.Box(name, {0, 0, 0});
  stage.Change("remove_piece { name: 'first' }");
  stage.Box("again", {5, 0, 0});
  const v1::Reply& reply = stage.Tick();
  EXPECT_EQ(reply.problems_size(), 2);
  ASSERT_EQ(reply.omissions_size(), 1);
  EXPECT_EQ(reply.omissions(0).name(), "never");
}

TEST(OverLimit, OneMoreIsRefusedAloneAndOneThatReplacesAnotherIsNot) {
  struct Case {
    const char* words;
    int room;
    const char* before;  // The name, and what follows it.
    const char* after;
  };
  const std::vector<Case> cases = {
      {"1000 zones", 1000, "place_zone { name: '", "' kind: KIND_KEEP_OUT sphere_radius: 5 }"},
      {"1000 airfields", 1000, "place_airfield { name: '", "' parking { position {} } }"},
      {"3 pieces", 3, "place_piece { name: '", "' sphere { radius: 1 } }"},
      {"3 pieces", 3, "place_piece { name: '", "' instance { shape: 'hut' } }"},
      {"2 vehicle types", 1, "define_vehicle { name: '", "' text: 'hull { radius_m: 1 }' }"},
      {"2 doctrines", 2, "define_doctrine { name: '", "' }"}};
  for (const Case& one : cases) {
    for (const bool ahead : {false, true}) {
      Stage stage({.max_pieces = 3, .max_definitions = 2});
      stage.Send(Request(
          "shape_chunk { name: 'hut' mesh { vertices: [0,0,0, 1,0,0, 0,1,0] indices: [0,1,2] } }"));
      stage.Spawn("scout", 1, {100, 0, 0});
      for (int i = 0; i <= one.room; ++i) stage.Change(one.before, i, one.after);
      if (ahead) stage.SendAhead();
      ExpectOverLimit(stage.Tick(), one.words);
      stage.Change(one.before, 0, one.after);
      const v1::Reply& reply = stage.Tick();
      ExpectNoProblem(reply);
      EXPECT_EQ(reply.commands().ship_ids_size(), 1);
      stage.Change(one.before, one.room, one.after);
      ExpectOverLimit(stage.Tick(), one.words);
    }
  }
}

TEST(OverLimit, AShapeIsRefusedOnceWithAllOfItsChunksAndTakesNoRoom) {
  Stage stage({.max_triangles = 3, .max_definitions = 2});
  const auto send = [&](const char* name, int chunks) {
    for (int i = 1; i <= chunks; ++i) {
      stage.Send(Request("shape_chunk { name: '", name, "' more: ", i < chunks ? "true" : "false",
                         " mesh { vertices: [0,0,0, 1,0,0, 0,1,0] indices: [0,1,2] } }"));
    }
  };
  send("hut", 1);
  send("hut", 6);
  stage.Change("place_piece { name: 'a' instance { shape: 'hut' } }");
  ExpectOverLimit(stage.Tick(), "shape \"hut\": the world would have more than 3 triangles");
  EXPECT_EQ(stage.session.world().level().Find("a")->mesh->triangle_count(), 1);
  send("shed", 1);
  send("barn", 1);
  ExpectOverLimit(stage.Tick(), "shape \"barn\": the world would have more than 2 shapes");
}

TEST(OverLimit, ARoundPieceIsRefusedForItsTrianglesUntilOthersHaveGone) {
  Stage stage({.max_triangles = 192 + 224});
  const auto capsule = [&](int height) {
    stage.Change("place_piece { name: 'c", height, "' capsule { radius: 1 height: ", height,
                 " } }");
  };
  stage.Change("place_piece { name: 'ball' sphere { radius: 1 } }");
  capsule(4);
  capsule(8);
  ExpectOverLimit(stage.Tick(), "piece \"c8\": the world would have more than 416 triangles");
  EXPECT_EQ(stage.session.world().level().Find("c4")->mesh->triangle_count(), 224);
  stage.Change("remove_piece { name: 'c4' }");
  capsule(8);
  ExpectNoProblem(stage.Tick());
}

TEST(OverLimit, ACrateThatIsMovedTooFarStaysWhereItWas) {
  Stage stage;
  for (const char* name : {"floor", "crate", "door"}) stage.Box(name, {0, 0, 0});
  ExpectNoProblem(stage.Tick());
  stage.Move("crate", {30, 0, 0});
  stage.Move("crate", {2e8, 0, 2e8});
  stage.Move("door", {-50, 0, 0});
  ExpectOverLimit(stage.Tick(), "piece \"crate\": the level would be 2e+08 m across");
  EXPECT_EQ(XOf(stage, "crate"), 30);
  EXPECT_EQ(XOf(stage, "door"), -50);
  const pilot::Level& level = stage.session.world().level();
  EXPECT_EQ(level.top_m(), 5);
  EXPECT_NEAR(level.Raycast({30, 1, 100}, -pilot::Vec3::UnitZ(), 200), 95, 0.01);
}

TEST(OverLimit, TheFarPieceIsRefusedEvenIfItCameFirst) {
  Stage stage;
  stage.Box("crate", {2e8, 0, 0});
  stage.SendAhead();
  stage.Box("floor", {7, 0, 0});
  ExpectOverLimit(stage.Tick(), "piece \"crate\"");
  EXPECT_EQ(stage.session.world().level().piece_count(), 1);
  EXPECT_EQ(stage.session.world().level().anchor().x(), 7);
}

TEST(OverLimit, AWholeLevelMayLeapAnyDistanceInOneTick) {
  Stage stage;
  for (const char* name : {"a", "b"}) stage.Box(name, {0, 0, 0});
  stage.Tick();
  stage.Move("a", {1e9, 0, 0});
  stage.SendAhead();
  stage.Move("b", {1e9, 0, 0});
  ExpectNoProblem(stage.Tick());
  EXPECT_EQ(XOf(stage, "a"), 1e9);
}

// The problems of 100 ticks, in which a ship moves as it would in 1/60 s each.
std::vector<std::string> TimeProblems(double time_per_tick, double speed_mps) {
  Stage stage;
  stage.time_per_tick = time_per_tick;
  stage.Spawn("scout", 1, {0, 0, 0}, speed_mps);
  std::vector<std::string> messages;
  for (int tick = 0; tick < 100; ++tick) {
    if (tick % 40 == 39) stage.time += 30;  // A hitch.
    for (const v1::Problem& problem : stage.Tick().problems()) {
      if (problem.field() == "time_s") messages.push_back(problem.message());
    }
  }
  return messages;
}

TEST(TimeInAnotherUnit, IsSaidOnce) {
  const std::vector<std::tuple<double, double, const char*>> cases = {
      {1e3 / 60, 0, "looks like milliseconds; send the simulation time in seconds"},
      {1e3 / 60, 20, "looks like milliseconds"},
      {1e6 / 60, 0, "looks like microseconds"},
      {1e9 / 60, 0, "looks like nanoseconds"},
      {1, 20, "looks like a count of frames"},
      {1.0 / 3600, 20, "take them in 0.01666"},  // Minutes.
      {0, 20, "goes up by 0 a tick"}};           // The step, in the place of the time.
  for (const auto& [step, speed_mps, words] : cases)
    EXPECT_THAT(TimeProblems(step, speed_mps), ::testing::ElementsAre(::testing::HasSubstr(words)));
}

TEST(TimeInAnotherUnit, IsNotSaidOfHitchesPausesOrASlowHost) {
  EXPECT_THAT(TimeProblems(Stage::kTickS, 20), ::testing::IsEmpty());
  EXPECT_THAT(TimeProblems(0, 0), ::testing::IsEmpty());
  EXPECT_THAT(TimeProblems(1, 0), ::testing::IsEmpty());
}

}  // namespace
}  // namespace sortie::testing
