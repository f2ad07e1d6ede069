#include "pilot/squad/priority.h"

#include <numeric>

#include "proto/doctrine.h"
#include "tests/support/properties.h"

namespace sortie::pilot {
namespace {

v1::Doctrine Preset(const std::string& name) {
  v1::Doctrine doctrine;
  doctrine.set_preset(name);
  EXPECT_FALSE(CompleteDoctrine(doctrine));
  return doctrine;
}

float Points(const Traits& traits) {
  const auto terms = Terms(traits, {}, Preset("hard").targeting());
  return std::accumulate(terms.begin(), terms.end(), 0.0F);
}

TEST(Priority, AMinuteOfInterceptionIsWorthAHundredKilometresAnHour) {
  EXPECT_NEAR(Points({.approach_s = 60}), -1, 1e-3);
  EXPECT_NEAR(Points({.top_speed_mps = 100 / 3.6F}), 1, 1e-3);
}

TEST(Priority, EveryTermCounts) {
  for (const Traits& better : {Traits{.climb_mps = 5},
                               {.height_m = 500},
                               {.class_points = 1},
                               {.health = 0.5F},
                               {.attacker = true},
                               {.held_s = 9},
                               {.ordered = true}}) {
    EXPECT_GT(Points(better), 0.2F);
  }
  for (const Traits& worse : {Traits{.company = 3}, {.claims = 2}, {.hidden = true}})
    EXPECT_LT(Points(worse), -0.2F);
  EXPECT_GT(Points({.held_s = 1}), 2 * Points({.held_s = 9}));
}

TEST(Priority, EachSkillHasItsOwnThresholds) {
  const Traits escorted{.intercept_s = 20, .company = 3};
  EXPECT_STREQ(Filter(escorted, {}, Preset("ace").filters()), "outnumbered");
  EXPECT_STREQ(Filter(escorted, {.allied_fighters = 2}, Preset("ace").filters()), nullptr);
  EXPECT_STREQ(Filter(escorted, {}, Preset("hard").filters()), nullptr);
  const Traits homing{.intercept_s = 400, .home_s = 10};
  EXPECT_STREQ(Filter(homing, {}, Preset("hard").filters()), "too_long");
  EXPECT_STREQ(Filter(homing, {}, Preset("medium").filters()), "gets_home");
  EXPECT_STREQ(Filter(homing, {}, Preset("easy").filters()), nullptr);
  EXPECT_STREQ(Filter({.company = 30, .in_range = true}, {}, Preset("ace").filters()), nullptr);
}

// One target against another, term by term, from the differences between them.
double Compare(const Traits& a, const Traits& b, const v1::Targeting& weights) {
  return -(a.approach_s - b.approach_s) / weights.intercept_s_per_point() +
         (a.top_speed_mps - b.top_speed_mps) / weights.speed_mps_per_point() +
         (a.climb_mps - b.climb_mps) / 10 * weights.climb_points() +
         (a.height_m - b.height_m) / 1000 * weights.height_points() +
         static_cast<float>(a.company - b.company) * weights.company_points() + a.class_points -
         b.class_points + (b.health - a.health) * weights.damage_points();
}

TEST(Priority, TheOrderIsThatOfTheLiteralPairwiseSums) {
  ExpectProperty([] {
    const v1::Doctrine doctrine = Preset(*rc::gen::elementOf(PresetNames()));
    std::vector<TargetCandidate> list(static_cast<size_t>(AnyNumber(1, 24)));
    for (TargetCandidate& one : list) {
      one.traits = {.approach_s = AnyNumber(0, 300),
                    .top_speed_mps = AnyNumber(30, 250),
                    .climb_mps = AnyNumber(0, 30),
                    .height_m = AnyNumber(-3000, 3000),
                    .class_points = AnyNumber(0, 1),
                    .health = AnyNumber(0, 1),
                    .company = static_cast<int>(AnyNumber(0, 8))};
      if (AnyNumber(0, 5) < 1) one.ruled_out_by = "too_long";
    }
    const std::span<const TargetCandidate> ranked(list.data(),
                                                  Rank(list, {}, doctrine.targeting()));
    RC_ASSERT(std::ranges::count(list, nullptr, &TargetCandidate::ruled_out_by) ==
              std::ssize(ranked));
    double above = 1e9;
    for (const TargetCandidate& one : ranked) {
      double sum = 0;
      for (const TargetCandidate& other : ranked)
        sum += Compare(one.traits, other.traits, doctrine.targeting());
      RC_ASSERT(one.ruled_out_by == nullptr);
      RC_ASSERT(std::abs(sum - one.total) < 1e-3);
      RC_ASSERT(sum <= above + 1e-3);
      above = sum;
    }
  });
}

}  // namespace
}  // namespace sortie::pilot
