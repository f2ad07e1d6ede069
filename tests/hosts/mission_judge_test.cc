#include "hosts/arena/mission_judge.h"

#include <gtest/gtest.h>

#include "hosts/arena/mission_file.h"

namespace sortie::arena {
namespace {

using Cause = Happenings::Loss::Cause;

// In this mission, 1 to 4 are attackers, 6 and 7 are enemy fighters, and the convoy begins at 8.
class Judged : public ::testing::Test {
 protected:
  void Count(const Happenings& happenings) { judge_.Count(1, crafts_, happenings); }
  // Puts the first attacker there for three seconds.
  void Be(const btVector3& position, double speed_mps, double airborne_s) {
    crafts_[1] = {.id = 1,
                  .pose = btTransform(btQuaternion::getIdentity(), position),
                  .velocity = {speed_mps, 0, 0},
                  .footing = {.on_ground = airborne_s == 0, .airborne_s = airborne_s}};
    for (int i = 0; i < 3; ++i) Count({});
  }
  const SortieFigures& attackers() const { return judge_.figures()[0]; }

  Mission mission_ = LoadMission(SORTIE_SOURCE_DIR "/examples/convoy_strike.json");
  Timeline timeline_{mission_};
  MissionJudge judge_{mission_, timeline_};
  std::map<ShipId, Craft> crafts_;
};

TEST_F(Judged, ParkingCountsOnlyAfterALandingAndOnAPlace) {
  Be({-87.5, 150, 2}, 0, 0);
  Be({0, 0, 3}, 50, 2);
  EXPECT_EQ(attackers().took_off + attackers().landed + attackers().parked, 0);
  Be({900, 0, 100}, 80, 20);
  EXPECT_EQ(attackers().took_off, 1);
  Be({-400, 30, 2}, 55, 0);
  Count({.touchdowns = {{1, {-400, 30, 2}, 1.5, 55, 300}}});
  Be({-77, 140, 2}, 0, 0);
  EXPECT_EQ(attackers().landed, 1);
  EXPECT_EQ(attackers().off_runway_landings, 1);
  EXPECT_EQ(attackers().worst_sink_mps, 1.5);
  Be({-86, 149, 2}, 1, 0);
  EXPECT_EQ(attackers().parked, 0);
  Be({-86, 149, 2}, 0, 0);
  EXPECT_EQ(attackers().parked, 1);
}

TEST_F(Judged, ACrashIsThePilotsUnlessTheAircraftWasBadlyHit) {
  Count({.hits = {{2, 6, false, false}, {3, 6, false, false}, {9, 4, false, true}},
         .losses = {{2, Cause::kLevel, false, 0.9},
                    {3, Cause::kLevel, false, 0.2},
                    {9, Cause::kEnemyFire}}});
  EXPECT_EQ(attackers().lost, 2);
  EXPECT_EQ(attackers().crashes, 1);
  EXPECT_EQ(attackers().ground_targets_destroyed, 1);
  EXPECT_EQ(judge_.figures()[2].aircraft_destroyed, 1);
}

TEST_F(Judged, AnAbandonedAircraftIsLostOnceAndIsNoCrash) {
  Be({0, 0, 900}, 100, 60);
  crafts_[1].abandoned = true;
  Count({});
  crafts_.clear();
  Count({.losses = {{1, Cause::kLevel, false, 0.9}}});
  EXPECT_EQ(attackers().bailed_out, 1);
  EXPECT_EQ(attackers().lost, 1);
  EXPECT_EQ(attackers().crashes, 0);
}

TEST_F(Judged, AMissIsFromTheOrderedPointIfThereIsOne) {
  Count({.impacts = {{1, true, {0, 0, 0}, 10}, {1, false, {0, 0, 0}, 500}}});
  judge_.SetAimPoint(0, btVector3(30, 40, 0));
  Count({.impacts = {{1, true, {0, 0, 0}, 2}}});
  EXPECT_EQ(attackers().MedianBombMissM(), 30);
}

}  // namespace
}  // namespace sortie::arena
