// The manoeuvres that spoil an attack, and which manoeuvres a doctrine allows.
#include <set>

#include "tests/aircraft/bout.h"

namespace sortie::testing {
namespace {

using S = Sample;

// The enemy can hit from 425 m.
Opening Tailed(double range_m, double height_m = 2000) {
  return {.speed_mps = 110, .height_m = height_m, .enemy_at = {-range_m, 0, 0}, .enemy_mps = 110};
}

TEST(AirManeuvers, SplitSRollsOverAndPullsThroughFromAnEnemyOnTheTail) {
  EXPECT_FALSE(Bout(Tailed(400, 500)).Enters("split_s", 1));
  EXPECT_FALSE(Bout(Tailed(700)).Enters("split_s", 1));

  Bout bout(Tailed(400));
  ASSERT_TRUE(bout.Enters("split_s", 0.5));
  const Leg leg = bout.Finish(15);
  const auto diving = std::ranges::find_if(leg.samples, [](S s) { return s.climb_deg < -30; });
  ASSERT_NE(diving, leg.samples.end());
  EXPECT_GT(std::abs(diving->bank_deg), 150);
  EXPECT_LT(leg.Of(&S::climb_deg).least, -80);
  EXPECT_GT(leg.Of(&S::load_g).most, 5);
  // In between, it may throttle back so as not to overspeed.
  EXPECT_GT(diving->throttle, 0.95);
  EXPECT_GT(leg.last().throttle, 0.95);
  EXPECT_NEAR(std::abs(leg.Change(&S::track_deg)), 180, 20);
  EXPECT_NEAR(leg.Change(&S::height_m), -600, 200);
  EXPECT_NEAR(leg.last().climb_deg, -13, 3);
  EXPECT_NEAR(leg.last().bank_deg, 0, 20);
  bout.ExpectToFlyOn();
}

TEST(AirManeuvers, SkidPointsTheNoseOffAStraightPathWhileADistantEnemyAims) {
  Opening wide = Tailed(650);
  wide.enemy_heading_deg = 15;
  EXPECT_FALSE(Bout(wide).Enters("skid", 1));
  EXPECT_FALSE(Bout(Tailed(400)).Enters("skid", 1));

  Bout bout(Tailed(650));
  ASSERT_TRUE(bout.Enters("skid", 0.5));
  const Leg leg = bout.Finish(3.3);
  EXPECT_GT(leg.seconds(), 2.9);
  const Range slip = leg.Of(&S::slip_deg, 1.5);
  EXPECT_GT(std::max(slip.least, -slip.most), 5);
  EXPECT_GT(leg.Of(&S::turned_deg).least, -3);
  EXPECT_LT(leg.Of(&S::turned_deg).most, 3);
  EXPECT_NEAR(leg.Change(&S::height_m), 0, 10);
  bout.flight.Fly(3);
  EXPECT_NEAR(bout.own().air.sideslip_deg, 0, 3);
}

TEST(AirManeuvers, ScissorsSlowsAndReversesUntilTheEnemyIsAhead) {
  EXPECT_FALSE(Bout(Tailed(320)).Enters("scissors", 1));
  Opening outclassed = Tailed(320, 400);
  outclassed.enemy_spec.airframe->wing_m2 *= 1.3;
  EXPECT_FALSE(Bout(outclassed).Enters("scissors", 1));

  Bout bout(Tailed(320, 400));
  ASSERT_TRUE(bout.Enters("scissors", 0.5));
  const Leg leg = bout.Finish(19);
  EXPECT_GE(leg.Reversals(&S::bank_deg, 45), 2);
  EXPECT_GE(leg.Reversals(&S::turned_deg, 20), 1);
  EXPECT_LT(leg.Of(&S::throttle).least, 0.1);
  EXPECT_LT(leg.Of(&S::indicated_mps).least, 85);
  EXPECT_NEAR(leg.Change(&S::height_m), 0, 60);
  EXPECT_LT(leg.last().off_nose_deg, 100);
  EXPECT_GT(bout.enemy().position().x(), bout.own().position().x());
  bout.ExpectToFlyOn();
}

TEST(AirManeuvers, SnapRollFlicksOnceRoundAtTheStallWhenTheEnemyIsAboutToHit) {
  EXPECT_FALSE(Bout(Tailed(400)).Enters("snap_roll", 1));
  EXPECT_FALSE(Bout(Tailed(200, 400)).Enters("snap_roll", 1));

  Bout bout(Tailed(200));
  ASSERT_TRUE(bout.Enters("snap_roll", 0.5));
  // It alone has leave to stall.
  const Leg leg = bout.Finish(7, 22);
  EXPECT_GT(leg.Of(&S::alpha_deg).most, 15);
  EXPECT_GT(leg.Of(&S::climb_deg).most, 5);
  EXPECT_NEAR(std::abs(leg.Change(&S::rolled_deg)), 345, 35);
  EXPECT_GT(std::max(leg.Of(&S::aside_m).most, -leg.Of(&S::aside_m).least), 20);
  EXPECT_GT(leg.Change(&S::height_m), -15);
  bout.flight.Fly(1);
  bout.ExpectToFlyOn();
}

TEST(AirManeuvers, SnapRollIsOnlyForAces) {
  Opening opening = Tailed(200);
  opening.doctrine = R"(preset: "ace" airmanship { foresight_s: 0 })";
  EXPECT_TRUE(Bout(opening).Enters("snap_roll", 1));
  opening.doctrine = R"(preset: "hard" airmanship { foresight_s: 0 })";
  EXPECT_FALSE(Bout(opening).Enters("snap_roll", 5));
}

TEST(AirManeuvers, BeamDefenseKeepsADistantAttackerAbeamAndRisesAndSinks) {
  Opening opening = Tailed(1400);
  opening.enemy_at = {-1000, -1000, 0};
  opening.enemy_mps = 130;
  opening.enemy_heading_deg = 0;
  EXPECT_FALSE(Bout(opening).Enters("beam_defense", 1));

  opening.enemy_heading_deg = 45;
  Bout bout(opening);
  bout.Chase();
  ASSERT_TRUE(bout.Enters("beam_defense", 0.5));
  const Leg leg = bout.Finish(14);
  EXPECT_GT(leg.Of(&S::off_nose_deg, 4).least, 75);
  EXPECT_LT(leg.Of(&S::off_nose_deg, 4).most, 105);
  EXPECT_GE(leg.Reversals(&S::climb_deg, 4), 2);
  EXPECT_NEAR(leg.last().range_m, 510, 25);
}

TEST(AirManeuvers, APilotLimitedToTurnAndShootFliesNoneOfTheOthers) {
  const auto flown_with = [](const std::string& doctrine) {
    std::set<std::string> flown;
    for (Opening opening : {Tailed(200), Tailed(650), Tailed(320, 400)}) {
      opening.doctrine = doctrine;
      opening.enemy_course = Course::Turn(2);
      Bout bout(opening);
      bout.flight.before_physics = [&] {
        const std::string maneuver = bout.flight.Why(1).maneuver;
        if (std::ranges::count(kManeuvers, maneuver) > 0) flown.insert(maneuver);
      };
      bout.flight.Fly(25);
    }
    return flown;
  };
  EXPECT_GT(flown_with(ByTheBook()).size(), 4);
  for (const std::string foresight_s : {"0", "14"}) {
    EXPECT_THAT(flown_with(R"(preset: "ace" airmanship { maneuvers: "turn_and_shoot" )"
                           "foresight_s: " +
                           foresight_s + " }"),
                ::testing::ElementsAre("turn_and_shoot"));
  }
}

TEST(AirManeuvers, AnUnknownNameIsRefusedWithTheList) {
  Flight flight(OpenSky());
  const std::string message =
      flight.pilots()
          .DefineDoctrine("stunts", R"(airmanship { maneuvers: ["skid", "cobra"] })")
          .message;
  EXPECT_THAT(message, HasSubstr(R"(airmanship.maneuvers[1] is "cobra")"));
  for (const std::string_view name : kManeuvers) EXPECT_THAT(message, HasSubstr(std::string(name)));
}

}  // namespace
}  // namespace sortie::testing
