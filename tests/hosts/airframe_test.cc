#include "hosts/arena/airframe.h"

#include <gtest/gtest.h>

#include <functional>

#include "tests/support/autopilot.h"

namespace sortie::arena {
namespace {

using sortie::testing::Autopilot;
using sortie::testing::Course;

// One aircraft in empty air, heading along +X.
struct Trial {
  Trial(const ShipSpec& spec, double altitude_m, double airspeed_mps, double pitch_deg = 0)
      : craft{.spec = spec,
              .pose =
                  btTransform(btQuaternion({0, 1, 0}, -btRadians(pitch_deg)), {0, 0, altitude_m})} {
    craft.Trim(airspeed_mps, wind);
  }

  void Fly(double seconds, const std::function<void()>& steer) {
    for (const double end_s = time_s + seconds - 1e-9; time_s < end_s; time_s += dt_s) {
      steer();
      craft.Fly(wind, dt_s);
      most_g = std::max(most_g, craft.air.load_g);
    }
  }
  void Hold(const Controls& controls, double seconds) {
    Fly(seconds, [&] { craft.controls = controls; });
  }
  void Steer(const Course& course, double seconds) {
    autopilot.course = course;
    Fly(seconds, [&] { autopilot.Steer(craft, time_s); });
  }
  double roll_dps() const { return btDegrees(craft.spin.dot(craft.nose())); }

  Craft craft;
  Autopilot autopilot;
  btVector3 wind{0, 0, 0};
  double dt_s = kLongestAirStepS;
  double time_s = 0;
  double most_g = 0;
};

double TopSpeedMps(const ShipSpec& spec, double altitude_m, double health = 1) {
  Trial trial(spec, altitude_m, 140);
  trial.craft.health = health;
  trial.Steer({.airspeed_mps = 1000}, 400);
  return trial.craft.air.true_airspeed_mps;
}

TEST(Airframe, StallsAtTheSameIndicatedSpeedAtAnyAltitude) {
  for (const double altitude_m : {0, 6000}) {
    Trial trial(ShipSpec::Fighter(), altitude_m, 90);
    const AirData& air = trial.craft.air;
    while (air.alpha_deg < 14.5 && trial.time_s < 120) trial.Steer({.airspeed_mps = 0}, 0.1);
    EXPECT_NEAR(air.indicated_airspeed_mps, 52, 2);
    EXPECT_NEAR(air.true_airspeed_mps / air.indicated_airspeed_mps, altitude_m > 0 ? 1.36 : 1,
                0.01);
    trial.Hold({.pitch = 1}, 3);
    EXPECT_GT(air.alpha_deg, 22);
    EXPECT_LT(air.load_g, 0.7);
  }
}

TEST(Airframe, IsFasterInThinAirUntilItsEngineFades) {
  EXPECT_NEAR(TopSpeedMps(ShipSpec::Fighter(), 0), 165, 2);
  EXPECT_NEAR(TopSpeedMps(ShipSpec::Fighter(), 6000), 199, 3);
  EXPECT_LT(TopSpeedMps(ShipSpec::Fighter(), 11'000), 190);
  EXPECT_NEAR(TopSpeedMps(ShipSpec::Bomber(), 0), 123, 3);
  EXPECT_LT(TopSpeedMps(ShipSpec::Fighter().Scaled(0.7, 1), 0), 150);
}

TEST(Airframe, RollsRightAndYawsAgainstTheRoll) {
  Trial trial(ShipSpec::Fighter(), 0, 140);
  trial.Hold({.roll = 1}, 0.7);
  EXPECT_NEAR(trial.roll_dps(), 95, 8);
  EXPECT_GT(trial.craft.air.bank_deg, 30);
  EXPECT_GT(trial.craft.air.sideslip_deg, 0.3);
}

TEST(Airframe, SettlesByItselfAfterAKickOfTheRudder) {
  for (const double altitude_m : {0, 6000}) {
    Trial trial(ShipSpec::Fighter(), altitude_m, 150);
    const Controls trimmed = trial.craft.controls;
    trial.Hold({.yaw = 0.5}, 0.5);
    trial.Hold(trimmed, 8);
    double most_deg = 0;
    trial.Fly(2, [&] { most_deg = std::max(most_deg, std::abs(trial.craft.air.sideslip_deg)); });
    EXPECT_LT(most_deg, 1);
  }
}

TEST(Airframe, CanBePulledBeyondItsLimitAndPaysForItInSpeed) {
  Trial trial(ShipSpec::Fighter(), 0, 165);
  trial.Hold({.pitch = 0.5, .throttle = 1}, 2);
  EXPECT_GT(trial.most_g, 8);
  EXPECT_LT(trial.craft.air.true_airspeed_mps, 155);
}

TEST(Airframe, SpinsEitherWayAndRecoversWithOppositeRudderAndForwardStick) {
  for (const float side : {-1.0F, 1.0F}) {
    Trial trial(ShipSpec::Fighter(), 3000, 65);
    trial.Hold({.pitch = 1, .yaw = side}, 15);
    EXPECT_GT(trial.craft.air.alpha_deg, 35);
    EXPECT_GT(-side * btDegrees(trial.craft.spin.z()), 80);
    trial.Hold({.pitch = -0.5, .yaw = -side}, 2);
    trial.Steer({}, 15);
    EXPECT_LT(trial.craft.air.alpha_deg, 10);
    EXPECT_NEAR(trial.craft.air.climb_deg, 0, 3);
    EXPECT_GT(trial.craft.position().z(), 1500);
  }
}

TEST(Airframe, FallsOutOfATailSlideNoseFirst) {
  for (const ShipSpec& spec : {ShipSpec::Fighter(), ShipSpec::SimpleFighter()}) {
    Trial trial(spec, 3000, 30, 90);
    trial.Hold({}, 14);
    EXPECT_LT(trial.craft.nose().z(), -0.5);
    EXPECT_NEAR(trial.craft.air.alpha_deg, 0, 10);
  }
}

TEST(Airframe, DriftsWithTheWindAndFeelsNothingOfIt) {
  Trial still(ShipSpec::Fighter(), 1000, 120);
  Trial windy = still;
  windy.wind = {10, 20, 0};
  windy.craft.velocity += windy.wind;
  still.Steer(Course::Turn(3), 10);
  windy.Steer(Course::Turn(3), 10);
  EXPECT_LT(windy.craft.position().distance(still.craft.position() + windy.wind * 10), 0.01);
}

TEST(Airframe, FliesAlikeAtAnyStep) {
  Trial coarse(ShipSpec::Fighter(), 1000, 150);
  Trial fine = coarse;
  fine.dt_s = 0.001;
  coarse.Hold({.pitch = 0.3, .throttle = 1}, 10);
  fine.Hold({.pitch = 0.3, .throttle = 1}, 10);
  EXPECT_LT(coarse.craft.position().distance(fine.craft.position()), 2);
}

TEST(Airframe, DamageCostsSpeedAndDropsAWing) {
  EXPECT_LT(TopSpeedMps(ShipSpec::Fighter(), 0, 0.3), 152);
  Trial trial(ShipSpec::Fighter(), 1000, 120);
  trial.craft.health = 0.3;
  trial.Hold(Controls(trial.craft.controls), 3);
  EXPECT_GT(trial.craft.air.bank_deg, 10);
}

TEST(Airframe, EveryKindHoldsALevelTurn) {
  for (const ShipSpec& spec :
       {ShipSpec::Fighter(), ShipSpec::SimpleFighter(), ShipSpec::Bomber()}) {
    Trial trial(spec, 1000, 100);
    trial.Steer(Course::Turn(1.5), 40);
    EXPECT_NEAR(trial.craft.air.load_g, 1.5, 0.05);
    EXPECT_NEAR(trial.craft.air.sideslip_deg, 0, 1);
    EXPECT_NEAR(trial.craft.air.true_airspeed_mps, 100, 2);
    EXPECT_NEAR(trial.craft.position().z(), 1000, 30);
    EXPECT_NEAR(btDegrees(trial.craft.spin.z()), -6.3, 0.3);
  }
}

TEST(SimpleAirframe, RollsAtAFiniteRateAndCannotPullMoreThanItsWingGives) {
  Trial trial(ShipSpec::SimpleFighter(), 0, 75);
  trial.Hold({.bank_deg = 80, .load_g = 7, .airspeed_mps = 75}, 0.5);
  EXPECT_NEAR(trial.craft.air.bank_deg, 42, 5);
  EXPECT_NEAR(trial.most_g, 2.25, 0.1);
  EXPECT_NEAR(trial.craft.air.alpha_deg, 0, 1e-6);
}

TEST(SimpleAirframe, LoopsThroughTheVertical) {
  Trial trial(ShipSpec::SimpleFighter(), 1000, 160);
  const Craft& craft = trial.craft;
  double least_nose_z = 0;
  trial.Fly(22, [&] {
    const float bank_deg = craft.nose().x() < 0 ? 180 : 0;
    trial.craft.controls = {.bank_deg = bank_deg, .load_g = 5, .airspeed_mps = 160};
    least_nose_z = std::min(least_nose_z, craft.nose().z());
  });
  EXPECT_LT(least_nose_z, -0.99);
  EXPECT_NEAR(craft.position().y(), 0, 10);
}

}  // namespace
}  // namespace sortie::arena
