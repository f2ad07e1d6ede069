// The wheels' controller alone, closed around a tricycle undercarriage on level ground.
#include "pilot/families/wing/control/wheel_controller.h"

#include <gtest/gtest.h>

#include <deque>

#include "pilot/core/random.h"
#include "pilot/engine/world.h"
#include "proto/sheet_check.h"

namespace sortie::pilot::wing {
namespace {

// A bicycle model, whose nose wheel, engine and brakes are drawn from the seed.
class UndercarriageRig {
 public:
  static constexpr int kSeeds = 30;
  static constexpr float kTickS = 1.0F / 60;
  static constexpr float kStallMps = 30;

  explicit UndercarriageRig(int seed, int delay_ticks = 0)
      : random(3, seed),
        lock_radius_m_(random.Uniform(8, 25)),
        thrust_mps2_(random.Uniform(2, 4)),
        brakes_mps2_(random.Uniform(2, 5)),
        ship_{.vehicle = Sheet(), .on_ground = true},
        controller_(*ship_.vehicle),
        in_transit_(delay_ticks) {}

  // Returns the greatest speed on the way.
  float Drive(const Rolling& rolling, float seconds) {
    const float delay_s = static_cast<float>(in_transit_.size() + 1) * kTickS;
    float most_mps = speed_mps;
    for (float time_s = 0; time_s < seconds; time_s += kTickS) {
      const AirData air(ship_, {.uniform_density = true});
      in_transit_.push_back(controller_.Drive(rolling, ship_, air, 0, delay_s, kTickS));
      work = in_transit_.front();
      in_transit_.pop_front();
      Step();
      most_mps = std::max(most_mps, speed_mps);
    }
    return most_mps;
  }

  Random random;
  float swing = 0;  // What a crosswind or a propeller adds to the pedal.
  float speed_mps = 0;
  float turn_rate = 0;  // To the right, as is the heading.
  float heading = 0;
  WheelController::Work work;  // That has last reached the aircraft.

 private:
  static std::shared_ptr<const Vehicle> Sheet() {
    v1::VehicleType sheet;
    sheet.mutable_hull()->set_radius_m(5);
    sheet.mutable_fixed_wing()->set_stall_speed_mps(kStallMps);
    sheet.mutable_fixed_wing()->set_max_g(4);
    sheet.mutable_fixed_wing()->mutable_wheels();
    EXPECT_FALSE(CompleteVehicle(sheet));
    return MakeVehicle(sheet);
  }

  void Step() {
    constexpr float kFrictionMps2 = 0.2F;
    constexpr float kSlipMps = 15;  // Above this, the tyres slip and the turn grows no quicker.
    engine_ += Follows(kTickS, 0.6F) * (work.throttle - engine_);
    const float braking_mps2 = brakes_mps2_ * (work.brake_left + work.brake_right) / 2;
    const float before_mps = speed_mps;
    speed_mps = std::max(
        speed_mps + (thrust_mps2_ * engine_ - braking_mps2 - kFrictionMps2) * kTickS, 0.0F);
    const float steer = work.pedal + swing + 0.5F * (work.brake_right - work.brake_left);
    turn_rate += Follows(kTickS, 0.3F) *
                 (steer * std::min(speed_mps, kSlipMps) / lock_radius_m_ - turn_rate);
    heading += turn_rate * kTickS;

    Motion& motion = ship_.motion;
    motion.world_from_body = Rotation(Vec3::UnitZ() * -heading);
    motion.spin_body = Vec3::UnitZ() * -turn_rate;
    motion.velocity = Nose(motion.world_from_body) * speed_mps;
    ship_.acceleration = Nose(motion.world_from_body) * ((speed_mps - before_mps) / kTickS);
  }

  float lock_radius_m_;
  float thrust_mps2_;
  float brakes_mps2_;
  Ship ship_;
  WheelController controller_;
  std::deque<WheelController::Work> in_transit_;
  float engine_ = 0;
};

TEST(WheelController, HoldsATurnRateAndASpeed) {
  for (int seed = 0; seed < UndercarriageRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    UndercarriageRig rig(seed);
    const Rolling rolling{.turn_rate = rig.random.Uniform(-0.15F, 0.15F),
                          .speed_mps = rig.random.Uniform(5, 10)};
    EXPECT_LT(rig.Drive(rolling, 60) - rolling.speed_mps, 2);
    EXPECT_LT(std::abs(rig.speed_mps - rolling.speed_mps), 0.1F);
    EXPECT_LT(std::abs(rig.turn_rate - rolling.turn_rate), 0.002F);
  }
}

TEST(WheelController, HoldsATurnRateWhenCommandsComeLate) {
  for (int seed = 0; seed < UndercarriageRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    UndercarriageRig rig(seed, /*delay_ticks=*/12);
    const Rolling rolling{.turn_rate = rig.random.Uniform(-0.15F, 0.15F), .speed_mps = 8};
    rig.Drive(rolling, 40);
    // Over two seconds, so that a weave cannot pass by luck.
    float worst = 0;
    for (int i = 0; i < 20; ++i) {
      rig.Drive(rolling, 0.1F);
      worst = std::max(worst, std::abs(rig.turn_rate - rolling.turn_rate));
    }
    EXPECT_LT(worst, 0.005F);
    EXPECT_LT(std::abs(rig.speed_mps - rolling.speed_mps), 0.1F);
  }
}

TEST(WheelController, StopsAndStandsOnItsBrakes) {
  for (int seed = 0; seed < UndercarriageRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    UndercarriageRig rig(seed);
    rig.Drive({.speed_mps = rig.random.Uniform(4, 10)}, 25);
    EXPECT_GT(rig.speed_mps, 3);
    rig.Drive({}, 10);
    EXPECT_EQ(rig.Drive({}, 2), 0);
    EXPECT_EQ(rig.work.throttle, 0);
    EXPECT_EQ(std::min(rig.work.brake_left, rig.work.brake_right), 1);
  }
}

TEST(WheelController, HoldsASwingOnTakeOffAndRotatesOnlyAboveTheStallSpeed) {
  for (int seed = 0; seed < UndercarriageRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    UndercarriageRig rig(seed);
    rig.swing = rig.random.Uniform(-0.3F, 0.3F);
    for (int i = 0; i < 300 && !rig.work.pitch; ++i) rig.Drive({.run = Rolling::kTakeOff}, 0.1F);
    EXPECT_GT(rig.speed_mps, 1.1F * UndercarriageRig::kStallMps);
    EXPECT_LT(rig.speed_mps, 1.2F * UndercarriageRig::kStallMps);
    EXPECT_EQ(rig.work.throttle, 1);
    EXPECT_LT(std::abs(rig.heading), Radians(5));
  }
}

}  // namespace
}  // namespace sortie::pilot::wing
