#include "hosts/jsbsim/guns.h"

#include <gtest/gtest.h>

#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

const btVector3 kMuzzle(0, 0, 1000);

// Of one round fired along x. The target's place is relative to the muzzle.
size_t Hits(const btVector3& target, const btVector3& target_velocity = {0, 0, 0},
            const btVector3& shooter_velocity = {0, 0, 0}) {
  Guns guns;
  guns.Fire(1, {.position = kMuzzle, .velocity = shooter_velocity});
  size_t hits = 0;
  for (int tick = 0; tick < 2 * kTickHz; ++tick) {
    const btVector3 from = kMuzzle + target + target_velocity * tick * kTickS;
    const std::array<Guns::Target, 2> targets = {
        {{1, kMuzzle, kMuzzle}, {2, from, from + target_velocity * kTickS}}};
    hits += guns.Advance(targets).size();
  }
  return hits;
}

TEST(Guns, ARoundHitsOnceAndNeverTunnels) {
  for (int range_m = 100; range_m < 120; ++range_m) {
    EXPECT_EQ(Hits(btVector3(range_m, 3.9, 0)), 1U);
    EXPECT_EQ(Hits(btVector3(range_m, 4.1, 0)), 0U);
  }
}

TEST(Guns, RoundsFallAndRunOut) {
  EXPECT_EQ(Hits({690, 0, -6}), 1U);
  EXPECT_EQ(Hits({690, 0, 2}), 0U);
  EXPECT_EQ(Hits({706, 0, -3}), 0U);
}

TEST(Guns, ACrossingTargetNeedsLead) {
  EXPECT_EQ(Hits({425, 0, 0}, {0, 100, 0}), 0U);
  EXPECT_EQ(Hits({425, -50, 0}, {0, 100, 0}), 1U);
}

TEST(Guns, RoundsKeepTheShootersVelocity) {
  EXPECT_EQ(Hits({680, 0, -3}, {150, 40, 0}, {150, 40, 0}), 1U);
}

}  // namespace
}  // namespace sortie::jsbsim
