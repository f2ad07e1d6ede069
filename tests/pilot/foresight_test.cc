#include <gtest/gtest.h>

#include "pilot/families/wing/foresight/habits.h"

namespace sortie::pilot::wing {
namespace {

Matchup EqualFighters() {
  Performance can{.envelope = {.sheet_stall_mps = 52,
                               .max_speed_mps = 220,
                               .max_g = 7,
                               .min_g = -2,
                               .alpha_per_lift = 0.3F,
                               .propeller = 0.42F,
                               .form_drag = 0.014F,
                               .lift_drag = 0.09F,
                               .roll_per_mps = 0.014F,
                               .roll_lag_s = 0.35F,
                               .bank_gain = 3,
                               .load_lag_s = 0.38F},
                  .reach_m = 425,
                  .standoff_m = 130,
                  .round_mps = 850,
                  .kills_per_s = 1};
  can.envelope.FindBestSpeeds();
  return {can, can};
}

Fighters Level(const Vec3& position, const Vec3& ahead) {
  return {.position = WideVec3::All(position),
          .ahead = WideVec3::All(ahead),
          .top = WideVec3::All(Vec3::UnitZ()),
          .speed_mps = All(120),
          .load = All(1),
          .power = All(1)};
}

TEST(Foresight, ALevelTurnHasTheRateOfItsLoad) {
  Engagements fight{Level({0, 0, 2000}, Vec3::UnitX()), Level({9000, 0, 2000}, Vec3::UnitX())};
  const Steering turn{.way = Steering::kTurning, .max_load = 2, .speed_mps = 120};
  const Steerings both({&turn, 1});
  fight.Fly(both, both, EqualFighters(), 10);
  const Vec3 before = fight.own.ahead.At(0);
  fight.Fly(both, both, EqualFighters(), 5);
  EXPECT_NEAR(TurnTo(before, fight.own.ahead.At(0)) / 5, kG * std::sqrt(3.0F) / 120, 0.005);
  EXPECT_NEAR(fight.own.position.z[0], 2000, 30);
}

TEST(Foresight, TheTailIsWorthMoreThanAMergeAndThatMoreThanBeingTailed) {
  const auto value = [](float ahead_m, const Vec3& its_way) {
    const Engagements now{Level({0, 0, 2000}, Vec3::UnitX()), Level({ahead_m, 30, 2000}, its_way)};
    return FittedWeights(TurnsOf(EqualFighters().own)).Value(FeaturesOf(now, EqualFighters()))[0];
  };
  EXPECT_GT(value(300, Vec3::UnitX()), value(2000, -Vec3::UnitX()) + 0.1F);
  EXPECT_GT(value(2000, -Vec3::UnitX()), value(-300, Vec3::UnitX()) + 0.3F);
}

TEST(Foresight, OnlyBeingChasedIsChargedForIt) {
  const auto charge = [](float ahead_m) {
    const Engagements now{Level({0, 0, 2000}, Vec3::UnitX()),
                          Level({ahead_m, 0, 2000}, Vec3::UnitX())};
    const Matchup matchup = EqualFighters();
    const Guess on{{.way = Steering::kTowards, .direction = Vec3::UnitX()}};
    const auto worth = [&](float cost) {
      return Outlook(now, matchup, {&on, 1}, FittedWeights(TurnsOf(matchup.own)), cost)
          .Worth({&on.steering, 1}, 1)[0];
    };
    return worth(0) - worth(0.2F);
  };
  EXPECT_NEAR(charge(-1500), 0.2, 0.01);
  EXPECT_EQ(charge(1500), 0);
}

TEST(Foresight, ItsGuessesFollowWhatTheEnemyHasBeenSeenToDo) {
  const auto chance_of_pursuit = [](const Steering& really) {
    Matchup matchup = EqualFighters();
    Engagements fight{Level({0, 0, 2000}, Vec3::UnitY()), Level({0, -1200, 2000}, Vec3::UnitX())};
    const Steering straight{.way = Steering::kTowards, .direction = Vec3::UnitY()};
    Habits habits;
    Habits::Guesses guesses;
    for (int look = 0; look < 20; ++look) {
      fight.Fly(Steerings({&straight, 1}), Steerings({&really, 1}), matchup, 0.5F);
      guesses = habits.Watch(fight, matchup, 0.5F);
    }
    float chance = 0;
    for (const Guess& guess : guesses.all())
      chance += guess.steering.way == Steering::kAtOther ? guess.weight : 0;
    return chance;
  };
  const float straight_on =
      chance_of_pursuit({.way = Steering::kTowards, .direction = Vec3::UnitX()});
  EXPECT_LT(straight_on, 0.81);
  EXPECT_GT(chance_of_pursuit({.lead = 0}), straight_on);
}

TEST(GTolerance, LastsItsEnduranceAndComesBackWithRest) {
  const GTolerance tolerance{.sustained_g = 5, .reserve_gs = GTolerance::kEnduredG * 20};
  float strain = 0;
  int tenths = 0;
  for (; tolerance.MostLoad(strain) >= 8; ++tenths)
    strain = tolerance.StrainAfter(strain, 8.0F, 0.1F);
  EXPECT_NEAR(tenths / 10.0, 20 - GTolerance::kFadeS, 0.2);
  for (int i = 0; i < 300; ++i)
    strain = tolerance.StrainAfter(strain, tolerance.MostLoad(strain), 0.1F);
  EXPECT_NEAR(tolerance.MostLoad(strain), 5, 0.01);
  for (int i = 0; i < 150; ++i) strain = tolerance.StrainAfter(strain, 1.0F, 0.1F);
  EXPECT_NEAR(strain, 0, 0.01);
}

}  // namespace
}  // namespace sortie::pilot::wing
