#include <gtest/gtest.h>

#include "tests/support/autopilot.h"
#include "tests/support/proving_ground.h"

namespace sortie::arena {
namespace {

using sortie::testing::Autopilot;
using sortie::testing::ProvingGround;

std::vector<ShipSpec> AllOnWheels() {
  return {NoseWheelFighter(), Attacker(), LevelBomber(), Scout()};
}

double PitchDeg(const Craft& craft) { return btDegrees(btAsin(craft.nose().z())); }
double HeadingDeg(const Craft& craft) {
  return btDegrees(std::atan2(craft.nose().y(), craft.nose().x()));
}
float Stick(double wanted) { return static_cast<float>(std::clamp(wanted, -1.0, 1.0)); }

Craft& Rolling(ProvingGround& ground, const ShipSpec& spec, double speed_mps, Controls controls) {
  Craft& craft = ground.Stand(spec);
  craft.velocity = {speed_mps, 0, 0};
  craft.controls = controls;
  return craft;
}

// Its main wheels are just clear of the ground, and its wing carries its weight.
Craft& AboutToTouch(ProvingGround& ground, const ShipSpec& spec, double sink_mps) {
  const double speed_mps = 1.4 * spec.airframe->StallSpeedMps();
  Craft& craft = ground.Fly(spec, {0, 0, spec.wheels->height_m + 0.4}, speed_mps,
                            -btDegrees(btAsin(sink_mps / speed_mps)));
  craft.actuators.systems.gear = 1;
  craft.controls.systems = {.tail_wheel_locked = true};
  return craft;
}

TEST(Undercarriage, StandsStillInCalmAndInWind) {
  for (const ShipSpec& spec : AllOnWheels()) {
    for (const btVector3& wind : {btVector3(0, 0, 0), {0, 8, 0}, {8, 0, 0}, {-6, -6, 0}}) {
      ProvingGround ground;
      ground.simulation.SetWind(wind);
      const Craft& craft = ground.Stand(spec);
      ground.Run(20);
      EXPECT_LT(craft.position().distance({0, 0, spec.wheels->height_m}), 0.05);
      EXPECT_LT(craft.velocity.length() + craft.spin.length(), 1e-3);
      EXPECT_NEAR(PitchDeg(craft), spec.wheels->resting_pitch_deg, 0.3);
      EXPECT_NEAR(HeadingDeg(craft), 0, 0.3);
      EXPECT_TRUE(craft.footing.on_ground);
      EXPECT_TRUE(ground.happenings.touchdowns.empty());
    }
  }
}

TEST(Undercarriage, BrakesHoldItOnASlope) {
  Scenery hill{.vertices = {{-500, -500, -25}, {500, -500, 25}, {0, 500, 0}}, .indices = {0, 1, 2}};
  ProvingGround ground(1, std::make_shared<const Stage>(hill));
  Craft& craft = ground.Stand(NoseWheelFighter(), {100, 0, 0});
  ground.Run(10);
  EXPECT_NEAR(craft.position().z(), 7, 0.05);
  EXPECT_LT(craft.velocity.length(), 1e-3);
  craft.controls = {};
  ground.Run(10);
  EXPECT_NEAR(craft.velocity.x(), -10 * kGravityMps2 * (0.05 - 0.025), 0.2);
}

TEST(Undercarriage, RudderAndOneBrakeEachTurnIt) {
  const auto turned_deg = [](const ShipSpec& spec, const Controls& controls) {
    ProvingGround ground;
    const Craft& craft = Rolling(ground, spec, 5, controls);
    ground.Run(2);
    EXPECT_EQ(ground.Crash(), "");
    return HeadingDeg(craft);
  };
  EXPECT_LT(turned_deg(NoseWheelFighter(), {.yaw = 1}), -45);
  // 10 m at 6° on a wheelbase of 5.6 m.
  EXPECT_NEAR(turned_deg(Attacker(), {.yaw = 1, .systems = {.tail_wheel_locked = true}}), -10, 2);
  EXPECT_NEAR(turned_deg(Attacker(), {.yaw = 1}), 0, 4);
  EXPECT_GT(turned_deg(Attacker(), {.systems = {.brake_left = 0.5}}), 30);
}

TEST(Undercarriage, ATailWheelThatCastorsGroundLoops) {
  for (const bool locked : {true, false}) {
    ProvingGround ground;
    Craft& craft = Rolling(ground, Attacker(), 18, {.systems = {.tail_wheel_locked = locked}});
    craft.spin = {0, 0, btRadians(5)};
    const bool looped = ground.RunUntil([&] { return std::abs(HeadingDeg(craft)) > 60; }, 8);
    EXPECT_EQ(looped, !locked);
  }
}

TEST(Undercarriage, FullBrakesNoseATailWheelAircraftOver) {
  const auto braked = [](const ShipSpec& spec, float brakes) {
    ProvingGround ground;
    const Craft& craft = Rolling(
        ground, spec, 25,
        {.systems = {.brake_left = brakes, .brake_right = brakes, .tail_wheel_locked = true}});
    EXPECT_TRUE(ground.RunUntil([&] { return craft.velocity.x() < 0.1 || craft.health == 0; }, 12));
    return ground.Crash();
  };
  EXPECT_EQ(braked(Attacker(), 1), "its nose touched");
  EXPECT_EQ(braked(Attacker(), 0.6F), "");
  EXPECT_EQ(braked(NoseWheelFighter(), 1), "");
}

TEST(Undercarriage, EachTakesOffInACrosswindFromTheRunwayOfTheExamples) {
  for (const ShipSpec& spec : AllOnWheels()) {
    ProvingGround ground;
    ground.simulation.SetWind({0, 5, 0});
    Craft& craft = ground.Stand(spec);
    const auto climbs_away = [&] {
      const btVector3 spin = craft.spin * craft.pose.getBasis();
      const bool rotates = craft.air.indicated_airspeed_mps > spec.airframe->StallSpeedMps();
      craft.controls = {
          .pitch = rotates ? Stick(0.3 + 0.1 * (10 - PitchDeg(craft)) + 2 * spin.y()) : 0,
          .yaw = Stick(0.2 * HeadingDeg(craft) + 5 * spin.z() + 0.02 * craft.position().y()),
          .roll = Stick(-5 * craft.pose.getBasis()[2][1] - spin.x()),
          .throttle = 1,
          .systems = {.flaps = 0.5, .tail_wheel_locked = true}};
      if (craft.footing.on_ground) {
        EXPECT_LT(std::abs(craft.position().y()), 15);
      }
      return craft.position().z() > 10;
    };
    EXPECT_TRUE(ground.RunUntil(climbs_away, 60)) << spec.Sheet();
    EXPECT_LT(craft.position().x(), 1200) << spec.Sheet();
    EXPECT_EQ(ground.Crash(), "");
  }
}

TEST(Undercarriage, RecordsATouchdownAndBreaksUnderAHardOne) {
  for (const ShipSpec& spec : AllOnWheels()) {
    for (const double sink_mps : {1.0, 4.0, 5.0}) {
      ProvingGround ground;
      AboutToTouch(ground, spec, sink_mps);
      ground.Run(1);
      ASSERT_FALSE(ground.happenings.touchdowns.empty());
      EXPECT_NEAR(ground.happenings.touchdowns[0].sink_mps, sink_mps, 0.3);
      EXPECT_EQ(ground.Crash(), sink_mps > 4.5 ? "it came down too hard" : "") << spec.Sheet();
    }
  }
}

TEST(Undercarriage, TouchingWithAnythingButWheelsIsACrash) {
  ProvingGround belly;
  belly.Fly(Attacker(), {0, 0, 3}, 70, -1);
  belly.Run(4);
  EXPECT_EQ(belly.Crash(), "it touched with its gear up");

  ProvingGround banked;
  Craft& craft = AboutToTouch(banked, Attacker(), 2);
  craft.pose = btTransform(btQuaternion({1, 0, 0}, btRadians(30)), {0, 0, 4});
  banked.Run(2);
  EXPECT_EQ(banked.Crash(), "a wing tip touched");
}

TEST(Undercarriage, AircraftThatTaxiIntoEachOtherCollide) {
  ProvingGround ground;
  Rolling(ground, NoseWheelFighter(), 6, {});
  ground.Stand(Attacker(), {25, 0, 0});
  ground.Run(5);
  ASSERT_EQ(ground.happenings.losses.size(), 2);
  EXPECT_EQ(ground.happenings.losses[0].cause, Happenings::Loss::Cause::kCollision);
}

TEST(AircraftSystems, GearAndFlapsTakeTimeAndChangeTheFlight) {
  const auto level_with = [](const Systems& systems) {
    ProvingGround ground;
    Craft& craft = ground.Fly(Attacker(), {0, 0, 500}, 75);
    craft.controls.systems = systems;
    Autopilot autopilot;
    const auto steer = [&] {
      autopilot.Steer(craft, ground.time_s);
      return false;
    };
    ground.RunUntil(steer, 2);
    EXPECT_NEAR(craft.actuators.systems.gear, systems.gear_up ? 0 : 0.4, 0.01);
    EXPECT_NEAR(craft.actuators.systems.flaps, systems.flaps / 2, 0.01);
    ground.RunUntil(steer, 40);
    return craft;
  };
  const Craft clean = level_with({.gear_up = true});
  EXPECT_GT(level_with({}).actuators.throttle, clean.actuators.throttle + 0.1);
  const Craft flapped = level_with({.flaps = 1, .gear_up = true});
  EXPECT_GT(flapped.actuators.throttle, clean.actuators.throttle + 0.2);
  EXPECT_GT(flapped.air.load_g / (flapped.air.alpha_deg + 1),
            1.3 * clean.air.load_g / (clean.air.alpha_deg + 1));
}

TEST(AircraftSystems, AirBrakesKeepASteepDiveUnderTheTopSpeed) {
  for (const float air_brakes : {0.0F, 1.0F}) {
    ProvingGround ground;
    Craft& craft = ground.Fly(Attacker(), {0, 0, 2000}, 140, -80);
    craft.controls = {.pitch = Stick(craft.spec.airframe->StickFor(-0.7)),
                      .systems = {.air_brakes = air_brakes, .gear_up = true}};
    ASSERT_TRUE(ground.RunUntil([&] { return craft.position().z() < 100; }, 20));
    EXPECT_EQ(craft.air.indicated_airspeed_mps<craft.spec.airframe->max_speed_mps, air_brakes> 0);
  }
}

TEST(AircraftSystems, FuelBurnsWithTheThrottleAndTheEngineStopsWithoutIt) {
  ProvingGround ground;
  const Craft& idling = ground.Stand(NoseWheelFighter());
  Craft& running = ground.Stand(NoseWheelFighter(), {0, 100, 0});
  running.controls.throttle = 1;
  ground.Run(30);
  EXPECT_NEAR(idling.fuel, 0.999, 1e-4);
  EXPECT_NEAR(running.fuel, 0.99, 3e-4);
  running.fuel = 1e-4;
  ground.Run(4);
  EXPECT_EQ(running.fuel, 0);
  EXPECT_LT(running.actuators.throttle, 0.01);
}

}  // namespace
}  // namespace sortie::arena
