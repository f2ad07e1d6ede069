// The manoeuvres that bring the guns to bear, and that keep speed as height after a pass.
#include "tests/aircraft/bout.h"

namespace sortie::testing {
namespace {

using S = Sample;
using ::testing::AnyOf;

TEST(AirManeuvers, TurnAndShootHoldsTheGunsOnATargetNearTheNose) {
  EXPECT_FALSE(Bout({.enemy_at = {200, -500, 0}}).Enters("turn_and_shoot", 1));

  Bout bout({.speed_mps = 100, .enemy_at = {350, -150, 0}});
  ASSERT_TRUE(bout.Enters("turn_and_shoot", 0.3));
  bool fired = false;
  bout.flight.before_physics = [&] {
    fired |= bout.own().controls.fire != 0;
    if (bout.flight.time_s() < 12) return;
    bout.PlaceEnemy(bout.own().position() + btVector3(0, -500, 0), {90, 0, 0});
  };
  Leg leg = bout.Finish(13);
  EXPECT_NEAR(leg.last().time_s, 12.2, 0.2);
  std::erase_if(leg.samples, [](const S& sample) { return sample.time_s > 12; });
  EXPECT_LT(leg.Of(&S::off_nose_deg, 7).most, 3);
  EXPECT_GT(leg.Of(&S::range_m).least, 100);
  EXPECT_TRUE(fired);
}

TEST(AirManeuvers, MaxRateTurnPullsAllThereIsTowardsATargetAheadAndToTheSide) {
  EXPECT_FALSE(Bout({.speed_mps = 92, .enemy_at = {-300, -500, 0}}).Enters("max_rate_turn", 1));

  Bout bout({.speed_mps = 92, .enemy_at = {100, -600, 0}, .enemy_heading_deg = -90});
  ASSERT_TRUE(bout.Enters("max_rate_turn", 0.3));
  const Leg leg = bout.Finish(8);
  // Rolling in takes it nearly 3 s.
  EXPECT_GT(leg.Of(&S::alpha_deg, 3).least, 13);
  EXPECT_GT(leg.Of(&S::bank_deg, 3).least, 60);
  EXPECT_GT(leg.Of(&S::throttle, 2).least, 0.95);
  EXPECT_NEAR(leg.Change(&S::height_m), 0, 25);
  EXPECT_GT(leg.Change(&S::turned_deg), 50);
  EXPECT_EQ(leg.next, "turn_and_shoot");
}

TEST(AirManeuvers, SustainedTurnKeepsItsSpeedAndHeightUntilTheTargetIsAhead) {
  EXPECT_FALSE(Bout({.enemy_at = {200, -500, 0}}).Enters("sustained_turn", 1));

  Bout bout({.enemy_at = {-400, -100, 0}, .enemy_heading_deg = -90, .enemy_mps = 70});
  ASSERT_TRUE(bout.Enters("sustained_turn", 0.3));
  const Leg leg = bout.Finish(12);
  EXPECT_GT(leg.Of(&S::indicated_mps).least, 78);
  EXPECT_LT(leg.Of(&S::indicated_mps).most, 87);
  EXPECT_GT(leg.Of(&S::load_g, 2.5).least, 2);
  EXPECT_GT(leg.Of(&S::throttle, 2).least, 0.95);
  EXPECT_NEAR(leg.Change(&S::height_m), 0, 25);
  EXPECT_GT(leg.Change(&S::turned_deg), 60);
  EXPECT_LT(leg.last().off_nose_deg, 90);
  EXPECT_THAT(leg.next, AnyOf("max_rate_turn", "turn_and_shoot"));
}

TEST(AirManeuvers, WhenSlowTheSustainedTurnEasesOffForSpeedAndTheMaxRateTurnDoesNot) {
  Bout sustained({.speed_mps = 72, .enemy_at = {-400, -100, 0}, .enemy_heading_deg = -90});
  Bout max_rate({.speed_mps = 72, .enemy_at = {100, -600, 0}, .enemy_heading_deg = -90});
  ASSERT_FALSE(sustained.Enters("max_rate_turn", 4));
  ASSERT_FALSE(max_rate.Enters("sustained_turn", 4));
  EXPECT_LT(sustained.own().air.alpha_deg, 12);
  EXPECT_GT(max_rate.own().air.alpha_deg, 13);
  EXPECT_GT(sustained.own().air.indicated_airspeed_mps, max_rate.own().air.indicated_airspeed_mps);
}

// In the spirals the enemy's angle never changes, which would call for a low yo-yo. A high one
// would cut the descent short.
TEST(AirManeuvers, AscendingSpiralClimbsAtASteadySpeedToAHigherTarget) {
  EXPECT_FALSE(Bout({.enemy_at = {-150, -500, 100}}).Enters("ascending_spiral", 1));
  EXPECT_TRUE(Bout({.enemy_at = {-150, -500, 200}}).Enters("ascending_spiral", 0.3));

  Bout bout({.enemy_at = {-150, -500, 200}, .doctrine = ByTheBook({"low_yo_yo"})});
  bout.KeepEnemyAbeam();
  ASSERT_TRUE(bout.Enters("ascending_spiral", 0.3));
  const Leg leg = bout.Finish(45);
  EXPECT_GT(leg.Of(&S::indicated_mps).least, 77);
  EXPECT_LT(leg.Of(&S::indicated_mps).most, 87);
  EXPECT_GT(leg.Of(&S::climb_deg, 3).least, 0);
  EXPECT_GT(leg.Of(&S::throttle, 2).least, 0.95);
  EXPECT_GT(leg.Change(&S::turned_deg), 180);
  EXPECT_NEAR(leg.last().above_m, 75, 5);
}

TEST(AirManeuvers, DescendingSpiralGainsSpeedAndLoadOnTheWayDownToALowerTarget) {
  EXPECT_FALSE(Bout({.enemy_at = {-150, -500, -100}}).Enters("descending_spiral", 1));
  EXPECT_FALSE(
      Bout({.height_m = 280, .enemy_at = {-150, -500, -200}}).Enters("descending_spiral", 1));
  EXPECT_TRUE(Bout({.enemy_at = {-150, -500, -200}}).Enters("descending_spiral", 0.3));

  Bout bout({.enemy_at = {-150, -500, -500}, .doctrine = ByTheBook({"low_yo_yo", "high_yo_yo"})});
  bout.KeepEnemyAbeam();
  ASSERT_TRUE(bout.Enters("descending_spiral", 0.3));
  const Leg leg = bout.Finish(25);
  EXPECT_LT(leg.Of(&S::climb_deg, 4).most, -10);
  EXPECT_GT(leg.Change(&S::indicated_mps), 10);
  EXPECT_GT(leg.Of(&S::load_g).most, 3.5);
  EXPECT_GT(leg.Of(&S::throttle, 2).least, 0.95);
  EXPECT_GT(leg.Change(&S::turned_deg), 170);
  EXPECT_NEAR(leg.last().above_m, -75, 10);
}

TEST(AirManeuvers, DescendingSpiralAlsoAnswersAnEnemyOnTheTailWhenTooFastForASplitS) {
  Bout bout({.speed_mps = 170,
             .height_m = 2000,
             .enemy_at = {-400, 0, 0},
             .enemy_mps = 170,
             .doctrine = ByTheBook({"high_yo_yo"})});
  bout.Chase();
  ASSERT_TRUE(bout.Enters("descending_spiral", 0.5));
  const Leg leg = bout.Finish(30);
  EXPECT_GT(leg.Of(&S::load_g).most, 6);
  EXPECT_LT(leg.Change(&S::height_m), -30);
}

TEST(AirManeuvers, HighYoYoTurnsExcessSpeedIntoHeightWithoutLeavingTheTurn) {
  EXPECT_FALSE(Bout({.enemy_at = {-150, -500, 0}}).Enters("high_yo_yo", 1));

  Bout bout({.speed_mps = 115, .enemy_at = {-150, -500, 0}});
  bout.KeepEnemyAbeam();
  ASSERT_TRUE(bout.Enters("high_yo_yo", 0.3));
  const Leg leg = bout.Finish(5.3);
  // After 2 s. A level turn at this load would take more than 70°.
  EXPECT_LT(leg.samples.at(60).bank_deg, 65);
  EXPECT_GT(leg.samples.at(60).load_g, 3);
  EXPECT_GT(leg.Change(&S::height_m), 60);
  EXPECT_LT(leg.Of(&S::climb_deg).most, 30);
  EXPECT_GT(leg.Change(&S::turned_deg), 60);
  EXPECT_LT(leg.Change(&S::indicated_mps), -10);
  EXPECT_NEAR(leg.seconds(), 5, 0.3);
  EXPECT_THAT(leg.next, AnyOf("sustained_turn", "max_rate_turn"));
}

TEST(AirManeuvers, LowYoYoBreaksAStalemateWithADiveAndAHarderPull) {
  Bout low({.height_m = 250, .enemy_at = {-150, -500, 0}});
  low.KeepEnemyAbeam();
  EXPECT_FALSE(low.Enters("low_yo_yo", 8));

  Bout bout({.enemy_at = {-150, -500, 0}});
  bout.KeepEnemyAbeam();
  EXPECT_FALSE(bout.Enters("low_yo_yo", 4.5));
  ASSERT_TRUE(bout.Enters("low_yo_yo", 2));
  const Leg leg = bout.Finish(15);
  EXPECT_GT(leg.Of(&S::bank_deg).most, leg.first().bank_deg + 15);
  EXPECT_LT(leg.Of(&S::climb_deg).least, -15);
  EXPECT_GT(leg.Of(&S::indicated_mps).most, leg.first().indicated_mps + 5);
  EXPECT_GT(leg.Of(&S::load_g).most, leg.first().load_g + 0.4);
  EXPECT_GT(leg.Of(&S::bank_deg).least, 40);
  EXPECT_GT(leg.Change(&S::height_m), -250);
  EXPECT_NEAR(leg.last().climb_deg, -2, 2);
}

Opening Overtaking(double speed_mps) {
  return {.speed_mps = speed_mps,
          .enemy_at = {60, -50, 0},
          .enemy_heading_deg = -20,
          .enemy_mps = 70,
          .enemy_course = Course::Turn(1.3)};
}

Opening HeadOn(double speed_mps) {
  return {.speed_mps = speed_mps, .enemy_at = {150, -80, 0}, .enemy_heading_deg = 180};
}

Opening Crossing(double speed_mps) {
  return {.speed_mps = speed_mps,
          .enemy_at = {150, -60, 0},
          .enemy_heading_deg = -125,
          .enemy_mps = 100};
}

TEST(AirManeuvers, ZoomClimbGoesStraightUpAfterAVeryFastPass) {
  EXPECT_FALSE(Bout(Overtaking(125)).Enters("zoom_climb", 3));

  Bout bout(Overtaking(160));
  ASSERT_TRUE(bout.Enters("zoom_climb", 2));
  const Leg leg = bout.Finish(15);
  EXPECT_GT(leg.Of(&S::climb_deg).most, 75);
  EXPECT_GT(leg.Change(&S::height_m), 600);
  EXPECT_GT(leg.Of(&S::throttle, 2).least, 0.95);
  EXPECT_NEAR(leg.last().indicated_mps, 80, 4);
  bout.ExpectToFlyOn();
}

TEST(AirManeuvers, HalfLoopComesOutHigherAndReversedAfterAFastHeadOnPass) {
  EXPECT_FALSE(Bout(HeadOn(112)).Enters("half_loop", 3));
  EXPECT_FALSE(Bout(Overtaking(145)).Enters("half_loop", 3));

  Bout bout(HeadOn(145));
  ASSERT_TRUE(bout.Enters("half_loop", 2));
  const Leg leg = bout.Finish(20);
  EXPECT_GT(leg.Of(&S::climb_deg).most, 80);
  EXPECT_GT(leg.Change(&S::height_m), 450);
  EXPECT_NEAR(std::abs(leg.Change(&S::track_deg)), 180, 20);
  EXPECT_GT(std::abs(leg.last().bank_deg), 150);
  EXPECT_NEAR(leg.last().climb_deg, 13, 3);
  bout.ExpectToFlyOn();
}

TEST(AirManeuvers, SteepClimbGoesStraightOnAfterAPassFromTheSide) {
  EXPECT_FALSE(Bout(Crossing(95)).Enters("steep_climb", 3));
  EXPECT_FALSE(Bout(Overtaking(125)).Enters("steep_climb", 3));

  Bout bout(Crossing(125));
  ASSERT_TRUE(bout.Enters("steep_climb", 2));
  const Leg leg = bout.Finish(10.3);
  EXPECT_NEAR(leg.Of(&S::climb_deg).most, 38, 6);
  EXPECT_NEAR(leg.Change(&S::turned_deg), 0, 5);
  EXPECT_GT(leg.Change(&S::height_m), 250);
  EXPECT_NEAR(leg.last().indicated_mps, 86, 4);
  bout.ExpectToFlyOn();
}

TEST(AirManeuvers, SteepClimbFollowsAHeadOnPassForAPilotWithNoCombatTurn) {
  Opening opening = HeadOn(115);
  opening.doctrine = ByTheBook({"combat_turn"});
  EXPECT_TRUE(Bout(opening).Enters("steep_climb", 3));
}

TEST(AirManeuvers, CombatTurnClimbsAndTurnsAboutAfterAPassFromBehind) {
  EXPECT_FALSE(Bout(Overtaking(90)).Enters("combat_turn", 4));

  Bout bout(Overtaking(130));
  ASSERT_TRUE(bout.Enters("combat_turn", 2));
  const Leg leg = bout.Finish(15);
  EXPECT_NEAR(leg.Of(&S::climb_deg).most, 35, 10);
  EXPECT_GT(leg.Change(&S::turned_deg), 150);
  EXPECT_LT(leg.Change(&S::turned_deg), 180);
  EXPECT_GT(leg.Change(&S::height_m), 200);
  EXPECT_LT(leg.Change(&S::indicated_mps), -30);
  bout.ExpectToFlyOn();
}

TEST(AirManeuvers, ClimbToTargetHoldsTheBestClimbSpeedUntilTheTargetIsWithinReach) {
  // With the speed to zoom up to it, or with less of a way to go, it does not.
  EXPECT_FALSE(Bout({.speed_mps = 150, .enemy_at = {0, -300, 700}}).Enters("climb_to_target", 1));
  EXPECT_FALSE(Bout({.enemy_at = {0, -300, 300}}).Enters("climb_to_target", 1));

  Bout bout({.enemy_at = {-150, -500, 700}});
  bout.KeepEnemyAbeam();
  ASSERT_TRUE(bout.Enters("climb_to_target", 0.3));
  const Leg leg = bout.Finish(70);
  // Within a tenth of the true best, which the pilot has to learn as it flies.
  EXPECT_GT(leg.Of(&S::indicated_mps).least, 0.9 * 85);
  EXPECT_LT(leg.Of(&S::indicated_mps).most, 1.1 * 85);
  EXPECT_GT(leg.Change(&S::height_m) / leg.seconds(), 7);
  EXPECT_NEAR(leg.last().above_m, 290, 50);
}

TEST(AirManeuvers, SearchTurnsEachWayAndThenGivesUpALostTarget) {
  Bout bout({.speed_mps = 100, .enemy_at = {500, 0, 0}});
  EXPECT_FALSE(bout.Enters("search", 4));
  bout.flight.pilots().SetVisibility(2, 1, Visibility::kHidden);
  EXPECT_FALSE(bout.Enters("search", 2.5));
  ASSERT_TRUE(bout.Enters("search", 1));
  const Leg leg = bout.Finish(45);
  EXPECT_EQ(leg.Reversals(&S::bank_deg, 45), 1);
  EXPECT_GT(leg.Of(&S::turned_deg).most - leg.Of(&S::turned_deg).least, 150);
  EXPECT_NEAR(leg.Change(&S::turned_deg), 0, 60);
  EXPECT_NEAR(leg.Change(&S::height_m), 0, 50);
  EXPECT_EQ(bout.flight.Await(bout.order, 1), Outcome::kTargetLost);
}

TEST(AirManeuvers, SearchEndsWhenTheTargetIsSeenAgain) {
  Bout bout({.speed_mps = 100, .enemy_at = {500, 0, 0}});
  bout.flight.Fly(1);
  bout.flight.pilots().SetVisibility(2, 1, Visibility::kHidden);
  ASSERT_TRUE(bout.Enters("search", 4));
  bout.flight.Fly(2);
  bout.flight.pilots().SetVisibility(2, 1, Visibility::kBySenses);
  bout.Finish(1);
  EXPECT_EQ(bout.flight.Why(1).state, "attack");
}

}  // namespace
}  // namespace sortie::testing
