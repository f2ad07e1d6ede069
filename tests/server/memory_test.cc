// What pilots remember when their world moves to another server, or is loaded from a saved game.
#include "tests/server/moving_game.h"

namespace sortie::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;

constexpr const char* kBeatOrder = "patrol { points { x: 9000 y: 9000 z: 900 } points { z: 900 } }";

class Remembering : public ::testing::TestWithParam<bool> {
 protected:
  // Returns what is heard after it.
  std::vector<std::string> MoveAndFly(double seconds, bool with_memories = true) {
    game.heard.clear();
    game.MoveWorld({.with_memories = with_memories, .as_a_new_game = GetParam()});
    game.Fly(seconds);
    return game.heard;
  }

  MovingGame game{absl::StrCat(kDefineDrone, kDefineFighter)};
};

INSTANTIATE_TEST_SUITE_P(Memory, Remembering, ::testing::Bool(), [](const auto& instance) {
  return instance.param ? "InALoadedGame" : "AfterAMove";
});

TEST_P(Remembering, OneHasBailedOutOneReturnsForFuelAndOneLands) {
  game.Set(PlaceField("west", -20'000) + PlaceField("east", 20'000));
  for (const uint64_t id : {1, 2, 3}) game.Spawn(id, "fighter", {-1000, 9000.0 + 500 * id, 900});
  game.Order("ship_id: 2", kBeatOrder);
  game.Order("ship_id: 3", "land {}");
  game.Set("changes { set_health { ship_id: 1 health: 0.05 } }");
  for (int second = 0; second < 30; ++second) {
    game.Set(absl::StrCat("changes { set_fuel { ship_id: 2 share: ", 0.4 - 0.004 * second, " } }"));
    game.Fly(1);
  }
  ASSERT_THAT(game.heard, UnorderedElementsAre("1 CALL_BAILING_OUT", "1 bail_out",
                                               "2 CALL_LOW_FUEL", "2 OUTCOME_ABORTED"));

  // All have drifted nearer to the other airfield by now.
  EXPECT_THAT(MoveAndFly(3), IsEmpty());
  EXPECT_EQ(game.Why(1).state(), "bail_out");
  EXPECT_EQ(game.Why(2).state(), "return");
  EXPECT_EQ(game.Why(2).state_reason(), "it has only the fuel for the way home");
  EXPECT_EQ(game.AskFor(3).strip().airfield(), "west");

  EXPECT_THAT(MoveAndFly(3, /*with_memories=*/false), Contains("1 bail_out"));
  EXPECT_EQ(game.Why(2).state(), "hold");
  EXPECT_EQ(game.AskFor(3).strip().airfield(), "east");
}

TEST_P(Remembering, ATaxiingAircraftKeepsItsWayAndItsClearance) {
  game.Set(PlaceField("home", 0));
  game.Spawn(1, "fighter", {40, 150, 1.5});
  game.Order("ship_id: 1", "take_off {}");
  game.Fly(1);
  ASSERT_THAT(game.heard, ElementsAre("1 CALL_REQUEST_TAXI", "1 CALL_CLEARED_TO_TAXI"));
  const int corners = game.Why(1).route_size();

  EXPECT_THAT(MoveAndFly(5), IsEmpty());
  EXPECT_EQ(game.Why(1).maneuver(), "to_runway");
  EXPECT_EQ(game.Why(1).route_size(), corners);
  EXPECT_EQ(game.AskFor(1).dispatch().home_parking(), "2");
}

TEST_P(Remembering, AnAircraftWhoseAirfieldHasGoneFindsAnother) {
  game.Set(PlaceField("west", -20'000) + PlaceField("east", 30'000));
  game.Spawn(1, "fighter", {0, 0, 900});
  game.Order("ship_id: 1", "land {}");
  game.Fly(6);
  game.Set("changes { remove_airfield { name: 'west' } }");
  EXPECT_THAT(MoveAndFly(1), IsEmpty());
  EXPECT_EQ(game.AskFor(1).strip().airfield(), "east");
}

TEST_P(Remembering, ASquadAndItsControllerSayNothingTwice) {
  for (const uint64_t id : {1, 2, 5}) game.Spawn(id, "drone", {0, 30.0 * id, 0}).strength.setZero();
  game.Spawn(9, "drone", {400, 0, 0}, "team: 2 flown_by: FLOWN_BY_HOST");
  game.Set("changes { set_squad { squad_id: 7 member_ids: [1, 2] } }");
  game.Order("ship_id: 5", "control_area { position { x: 400 } radius_m: 300 }");
  game.Order("squad_id: 7", "support { controller_id: 5 }");
  game.Fly(4);
  ASSERT_THAT(game.heard, IsSupersetOf({"1 CALL_CHECKING_IN", "5 CALL_DIRECT_TO_TARGET",
                                        "1 CALL_ENGAGING", "1 CALL_ATTACK_TARGET"}));
  EXPECT_THAT(MoveAndFly(10), IsEmpty());
  EXPECT_EQ(game.Why(2).target_id(), 9U);
}

TEST_P(Remembering, AFightIsDeclinedOnce) {
  game.Set(
      "changes { define_doctrine { name: 'idle' doctrine { "
      "filters { near_s: 0.1 max_intercept_s: 1 } } } }");
  game.Spawn(1, "drone", {0, 0, 0}, "team: 1 doctrine: 'idle'");
  game.Spawn(9, "drone", {480, 0, 0}, "team: 2 flown_by: FLOWN_BY_HOST");
  game.Order("ship_id: 1", "engage {}");
  game.Fly(1);
  ASSERT_THAT(game.heard, ElementsAre("1 decline"));
  EXPECT_THAT(MoveAndFly(2), IsEmpty());
}

TEST_P(Remembering, WingmenAcknowledgeOnlyTheOrdersThatAreNew) {
  game.Spawn(1, "drone", {0, 0, 0}, "team: 1 flown_by: FLOWN_BY_HOST");
  game.Spawn(2, "drone", {0, 30, 0});
  game.Set("changes { set_squad { squad_id: 7 member_ids: [1, 2] } }");
  game.Order("squad_id: 7", "cover_me {}");
  game.Fly(1);
  ASSERT_THAT(game.heard, ElementsAre("2 CALL_ACKNOWLEDGED"));
  EXPECT_THAT(MoveAndFly(1), IsEmpty());
  game.Order("squad_id: 7", "engage {}");
  EXPECT_THAT(MoveAndFly(1), ElementsAre("2 CALL_ACKNOWLEDGED"));
}

TEST_P(Remembering, ALeaderThatWasLostMeanwhileIsStillSucceeded) {
  for (const uint64_t id : {1, 2, 3}) game.Spawn(id, "drone", {0, 30.0 * id, 0});
  game.Set("changes { set_squad { squad_id: 7 member_ids: [1, 2, 3] } }");
  game.Fly(6);
  game.Set("changes { remove { ship_id: 1 destroyed: true } }");
  game.bodies.erase(1);
  game.memories.erase(1);
  EXPECT_THAT(MoveAndFly(1), ElementsAre("2 CALL_TAKING_THE_LEAD"));
  EXPECT_THAT(MoveAndFly(1), IsEmpty());
}

TEST_P(Remembering, APatrolGoesOnFromItsPoint) {
  game.Spawn(1, "drone", {0, 0, 0});
  game.Order("ship_id: 1", "patrol { laps: 1 points { x: 50 } points { x: 400 } }");
  game.Fly(6);
  ASSERT_THAT(game.heard, ElementsAre("1 passed 1"));
  EXPECT_THAT(MoveAndFly(20), ElementsAre("1 passed 2", "1 OUTCOME_COMPLETED"));
}

TEST_P(Remembering, ASteeredPilotGivesUpOnce) {
  game.Set(PlaceField("home", 20'000));
  game.Spawn(1, "fighter", {0, 0, 900});
  game.Set("changes { set_health { ship_id: 1 health: 0.3 } }");
  for (int times = 0; times < 2; ++times) {
    game.Order("ship_id: 1", "steer { velocity { x: 100 } }");
    game.Fly(1);
  }
  ASSERT_THAT(game.heard, ElementsAre("1 OUTCOME_ABORTED", "1 CALL_DAMAGED"));
  EXPECT_THAT(MoveAndFly(1), IsEmpty());
}

TEST_P(Remembering, AnEnemyOutOfSightIsSoughtWhereItWasSeen) {
  game.Spawn(1, "drone", {0, 0, 0}).strength.setZero();
  game.Spawn(9, "drone", {400, 0, 0}, "team: 2 flown_by: FLOWN_BY_HOST");
  game.Order("ship_id: 1", "attack { target_id: 9 }");
  game.Fly(1);
  game.bodies[9].motion.position = {0, 5000, 0};
  game.Fly(9);
  game.AskFor(1);
  EXPECT_THAT(MoveAndFly(1), IsEmpty());
  EXPECT_NEAR(game.Why(1).target_position().x(), 400, 1);
  EXPECT_NEAR(game.Why(1).target_unseen_s(), 10, 0.5);
}

TEST_P(Remembering, AShipHoldsItsPlaceWhereverTheOriginHasGone) {
  MovingGame::Body& body = game.Spawn(1, "drone", {100, 0, 0});
  game.Order("ship_id: 1", "hold {}");
  game.Fly(1);
  const auto shift = [&] {
    game.next.add_changes()->mutable_shift_origin()->mutable_origin()->set_x(3000);
    body.motion.position.x() -= 3000;
  };
  shift();
  game.Fly(5);
  // Knocked aside as the world moves.
  body.motion.position.y() += 6;
  EXPECT_THAT(MoveAndFly(8), IsEmpty());
  EXPECT_LT(pilot::Distance(body.motion.position, {-2900, 0, 0}), 1.5);

  // This shift comes after the last memory.
  shift();
  EXPECT_THAT(MoveAndFly(8), IsEmpty());
  EXPECT_LT(pilot::Distance(body.motion.position, {-5900, 0, 0}), 3);
}

TEST_P(Remembering, OnlyATeleportToAnotherPlaceEndsAReturn) {
  game.Set(PlaceField("west", -20'000) + PlaceField("east", 30'000));
  MovingGame::Body& body = game.Spawn(1, "fighter", {4900, 0, 900});
  game.Order("ship_id: 1", "land {}");
  game.Fly(6);
  for (const auto& [further_m, airfield] : {std::pair(0, "west"), std::pair(10'000, "east")}) {
    game.MoveWorld({.as_a_new_game = GetParam()});
    game.next.add_changes()->mutable_teleport()->set_ship_id(1);
    body.motion.position.x() += further_m;
    EXPECT_EQ(game.AskFor(1).strip().airfield(), airfield);
  }
}

TEST_P(Remembering, AThrusterPilotKeepsWhatItHasLearntAndReportsNothingAgain) {
  MovingGame::Body& body = game.Spawn(1, "drone", {0, 0, 0});
  body.strength[0] = 8;
  game.Order("ship_id: 1", "patrol { points { x: 500 z: 100 } points { y: 200 } }");
  game.Fly(40);
  body.strength[5] *= -1;
  game.Fly(40);
  ASSERT_THAT(game.heard, IsSupersetOf({"1 CODE_WRONG_SHEET", "1 CODE_REVERSED_CONTROL"}));
  const saved::Pilot before = game.AskFor(1);
  const auto thrust = [&] {
    return game.world()
        .LearntSheet(game.world().Find(1)->handle)
        .thrusters()
        .throttle()
        .accel_mps2();
  };
  const float learnt_mps2 = thrust();
  ASSERT_NEAR(learnt_mps2, 8, 1);

  game.MoveWorld({.as_a_new_game = GetParam()});
  EXPECT_EQ(game.AskFor(1).thruster().DebugString(), before.thruster().DebugString());
  EXPECT_EQ(thrust(), learnt_mps2);
  game.Fly(40);
  for (const auto& [field, messages] : game.problems) EXPECT_EQ(messages.size(), 1U) << field;
  EXPECT_NEAR(thrust(), 8, 1);
}

}  // namespace
}  // namespace sortie::testing
