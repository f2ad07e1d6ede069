#include "pilot/families/wing/control/hands.h"

#include <gtest/gtest.h>

#include <deque>

#include "pilot/families/wing/control/spool.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kHandsTickS = 1.0F / 60;
constexpr Hands::Occasion kFighting{.travel_s = 0.15F, .is_calm = false, .probes = false};

// The control acts after three ticks, and is fed back with too much gain.
float LastSwing(Hands& hands, int control, const Hands::Occasion& occasion) {
  std::deque<float> in_transit(3, 0.1F);
  float swing = 0;
  for (float time_s = 0; time_s < 12; time_s += kHandsTickS) {
    Hands::Positions wanted = Hands::Positions::Zero();
    wanted[control] = std::clamp(-1.6F * in_transit.front(), -1.0F, 1.0F);
    in_transit.pop_front();
    in_transit.push_back(hands.Move(wanted, occasion, kHandsTickS)[control]);
    if (time_s > 10) swing = std::max(swing, std::abs(in_transit.back()));
  }
  return swing;
}

TEST(Hands, EaseAnOscillationOnAnyAxisUntilItDies) {
  for (const int control : {0, 1, 2}) {
    Hands eased;
    EXPECT_LT(LastSwing(eased, control, kFighting), 0.025F);
    EXPECT_EQ(eased.easing_s((control + 1) % 3), 0);
    Hands unwatched;
    EXPECT_GT(LastSwing(unwatched, control, {0.15F, false, /*probes=*/true}), 0.1F);
  }
}

TEST(Hands, DoNotTakeJinkingForAnOscillation) {
  Hands hands;
  for (float time_s = 0; time_s < 20; time_s += kHandsTickS)
    hands.Move({Sign(std::sin(kPi * time_s)), 0, 0, 1}, kFighting, kHandsTickS);
  EXPECT_EQ(hands.easing_s(0), 0);
}

TEST(Spool, FindsTheEnginesLagWithinAFactorOfTwoWhateverTheDrag) {
  for (const float lag_s : {0.3F, 0.8F, 1.5F, 3.5F}) {
    Spool spool;
    float engine = 0.5F;
    for (float time_s = 0; time_s < 40; time_s += kHandsTickS) {
      const float throttle = 0.5F + 0.3F * Sign(std::sin(0.4F * time_s));
      engine += Follows(kHandsTickS, lag_s) * (throttle - engine);
      spool.Learn(throttle, 0.3F * engine - 0.1F - 0.001F * time_s, time_s > 0, kHandsTickS);
    }
    EXPECT_LT(std::abs(std::log2(spool.lag_s() / lag_s)), 1) << lag_s;
    EXPECT_NEAR(spool.thrust_per_throttle(), 0.3F, 0.08F);
  }
}

}  // namespace
}  // namespace sortie::pilot::wing
