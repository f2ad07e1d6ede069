// The wing's controller alone, closed around a rigid body with linear aerodynamics.
#include "pilot/families/wing/control/wing_controller.h"

#include <gtest/gtest.h>

#include <deque>

#include "pilot/core/random.h"
#include "pilot/engine/world.h"
#include "proto/sheet_check.h"

namespace sortie::pilot::wing {
namespace {

// The controller is told the stall speed and the g limit. The rest is drawn from the seed.
class AirframeRig {
 public:
  static constexpr int kSeeds = 16;
  static constexpr float kTickS = 1.0F / 60;
  static constexpr float kStallMps = 50;
  static constexpr float kMaxG = 6;

  // As the plant has them.
  struct Readings {
    Path path;
    float alpha = 0;
    float sideslip = 0;
    float load = 1;
  };

  AirframeRig(int seed, float speed_mps, int delay_ticks = 0)
      : random(2, seed),
        power{random.Uniform(1.5F, 4), random.Uniform(1, 2), random.Uniform(0.3F, 0.8F)},
        lift_slope_(random.Uniform(3.6F, 5)),
        lag_s_(random.Uniform(0.03F, 0.12F)),
        ship_{.vehicle = Sheet()},
        controller_(*ship_.vehicle),
        in_transit_(delay_ticks, PerAxis::Zero()) {
    scene_.gravity = {0, 0, -kG};
    scene_.air.uniform_density = true;
    scene_.clock.command_age_s = scene_.clock.usual_command_age_s =
        static_cast<float>(delay_ticks) * kTickS;
    ship_.motion.velocity = {speed_mps, 0, 0};
    ship_.motion.world_from_body = Rotation(Vec3::UnitX() * random.Uniform(-1, 1));
    Read();
  }

  // At the angle of attack for the sheet's stall speed, the lift is 1.
  float stall_alpha() const { return (1 - kLiftAtZero) / lift_slope_; }
  Vec3 nose() const { return Nose(ship_.motion.world_from_body); }
  uint8_t TakeReversedAxes() { return controller_.TakeReversedAxes(); }

  // `ask` gives the setpoint of each tick. Returns the greatest of each reading.
  template <class Ask>
  Readings Fly(float seconds, Ask ask) {
    Readings most = now;
    for (float time_s = 0; time_s < seconds; time_s += kTickS) {
      controller_.Observe(ship_, scene_, scene_.clock, std::nullopt);
      in_transit_.push_back(controller_.Fly(ask(), scene_, scene_.clock).stick);
      for (int i = 0; i < kSubsteps; ++i) Step(in_transit_.front(), kTickS / kSubsteps);
      in_transit_.pop_front();
      scene_.clock.dt_s = kTickS;
      scene_.clock.now_s += kTickS;
      most.alpha = std::max(most.alpha, now.alpha);
      most.sideslip = std::max(most.sideslip, std::abs(now.sideslip));
      most.load = std::max(most.load, now.load);
    }
    return most;
  }

  // Returns how far the bank went past the one that was asked for.
  float HoldBank(float bank, float speed_mps, float seconds) {
    const float way = Sign(bank - now.path.bank());
    float overshoot = 0;
    Fly(seconds, [&] {
      overshoot = std::max(overshoot, way * (now.path.bank() - bank));
      return Setpoint{.lift = now.path.level_top() + now.path.level_right() * std::tan(bank),
                      .speed_mps = speed_mps};
    });
    return overshoot;
  }

  Readings Pull(float load, float seconds) {
    return Fly(seconds, [&] { return Setpoint{.lift = now.path.top * load}; });
  }

  Random random;
  Vec3 power;          // Of aileron, elevator and rudder at the stall speed; rad/s².
  float yaw_trim = 0;  // The rudder that it takes to fly straight.
  Readings now;

 private:
  static constexpr int kSubsteps = 3;
  static constexpr float kLiftAtZero = 0.1F;

  static std::shared_ptr<const Vehicle> Sheet() {
    v1::VehicleType sheet;
    sheet.mutable_hull()->set_radius_m(5);
    sheet.mutable_fixed_wing()->set_stall_speed_mps(kStallMps);
    sheet.mutable_fixed_wing()->set_max_g(kMaxG);
    EXPECT_FALSE(CompleteVehicle(sheet));
    return MakeVehicle(sheet);
  }

  void Read() {
    const Motion& motion = ship_.motion;
    const Vec3 ahead = motion.velocity.normalized();
    const Vec3 ahead_body = motion.world_from_body.conjugate() * ahead;
    now.path = {ahead, ahead.cross(motion.world_from_body * Vec3::UnitY()).normalized(),
                motion.velocity.norm()};
    now.alpha = std::atan2(-ahead_body.z(), ahead_body.x());
    now.sideslip = std::asin(-ahead_body.y());
    now.load = Square(now.path.speed_mps / kStallMps) *
               (1 - lift_slope_ * std::abs(now.alpha - stall_alpha()));
  }

  void Step(const PerAxis& stick, float dt_s) {
    Motion& motion = ship_.motion;
    const float speed = now.path.speed_mps / kStallMps;
    const float pressure = Square(speed);
    surfaces_ += Follows(dt_s, lag_s_) * (Turn(stick) - Vec3::UnitZ() * yaw_trim - surfaces_);
    engine_ += Follows(dt_s, 0.8F) * (stick[0] - engine_);

    const Vec3 damping = Vec3(2.5F, 1.5F, 0.5F).cwiseProduct(motion.spin_body) / speed;
    const Vec3 stability(-2 * now.sideslip, 3 * (now.alpha - 0.03F), -2 * now.sideslip);
    motion.spin_body += (power.cwiseProduct(surfaces_) - damping + stability) * (pressure * dt_s);
    motion.world_from_body = Rotated(motion.world_from_body, motion.spin_body * dt_s);

    const float drag = 0.025F * pressure + 0.08F * Square(now.load) / pressure;
    const Vec3 force_g = now.path.top * now.load + now.path.ahead * (0.6F * engine_ - drag) -
                         now.path.right() * (0.4F * pressure * now.sideslip);
    ship_.acceleration = force_g * kG + scene_.gravity;
    motion.velocity += ship_.acceleration * dt_s;
    Read();
  }

  float lift_slope_;
  float lag_s_;
  Scene scene_;
  Ship ship_;
  WingController controller_;
  std::deque<PerAxis> in_transit_;
  Vec3 surfaces_ = Vec3::Zero();
  float engine_ = 0.3F;
};

TEST(WingController, SettlesInACoordinatedTurnAtTheSpeedAskedFor) {
  for (int seed = 0; seed < AirframeRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    AirframeRig rig(seed, 110);
    const float bank = rig.random.Uniform(-Radians(65), Radians(65));
    const float speed_mps = rig.random.Uniform(100, 120);
    rig.HoldBank(bank, speed_mps, 20);
    EXPECT_LT(std::abs(rig.now.path.bank() - bank), Radians(1));
    EXPECT_LT(std::abs(rig.now.load - 1 / std::cos(bank)), 0.05F);
    EXPECT_LT(std::abs(rig.now.sideslip), Radians(0.5F));
    EXPECT_LT(std::abs(rig.now.path.speed_mps - speed_mps), 1);
  }
}

TEST(WingController, ReversesATurnAndOvershootsByUnderATenth) {
  for (int seed = 0; seed < AirframeRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    AirframeRig rig(seed, 110);
    rig.HoldBank(Radians(-50), 110, 7);
    EXPECT_LT(rig.HoldBank(Radians(50), 110, 4), Radians(10));
    EXPECT_LT(std::abs(rig.now.path.bank() - Radians(50)), Radians(1));
  }
}

TEST(WingController, ReversesATurnWhenCommandsComeLate) {
  for (int seed = 0; seed < AirframeRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    AirframeRig rig(seed, 110, /*delay_ticks=*/6);
    rig.HoldBank(Radians(-50), 110, 7);
    EXPECT_LT(rig.HoldBank(Radians(50), 110, 6), Radians(10));
    EXPECT_LT(std::abs(rig.now.path.bank() - Radians(50)), Radians(2));
  }
}

TEST(WingController, HoldsItsAimWhileItPutsUpWithSideslip) {
  for (int seed = 0; seed < AirframeRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    AirframeRig rig(seed, 110);
    rig.yaw_trim = 0.4F;
    rig.HoldBank(0, 110, 10);
    ASSERT_GT(std::abs(rig.now.sideslip), Radians(1));
    const Setpoint::Sight sight{rig.nose(), Vec3::Zero()};
    rig.Fly(1.5F, [&] { return Setpoint{.speed_mps = 110, .sight = sight}; });
    EXPECT_LT(AngleBetween(rig.nose(), sight.direction), Radians(0.3F));
  }
}

TEST(WingController, PullsToTheGLimitAndNoFurther) {
  for (int seed = 0; seed < AirframeRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    AirframeRig rig(seed, 170);
    rig.HoldBank(0, 170, 7);
    const float most_load = rig.Pull(20, 4).load;
    EXPECT_GT(most_load, 0.8F * AirframeRig::kMaxG);
    EXPECT_LT(most_load, AirframeRig::kMaxG);
  }
}

// A sheet may be too careful, so it feels for the stall once, and then keeps to the top of the
// curve.
TEST(WingController, PullsToJustShortOfTheStallWhenSlow) {
  for (int seed = 0; seed < AirframeRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    AirframeRig rig(seed, 95);
    rig.HoldBank(0, 95, 7);
    EXPECT_LT(rig.Pull(20, 4).alpha, rig.stall_alpha() + Radians(1.5F));
    rig.HoldBank(0, 95, 7);
    const float most_alpha = rig.Pull(20, 4).alpha;
    EXPECT_GT(most_alpha / rig.stall_alpha(), 0.88F);
    EXPECT_LT(most_alpha, rig.stall_alpha() + Radians(0.5F));
  }
}

// Any faster, a reversed elevator may reach the stall before it is identified, and the fits take no
// samples there.
TEST(WingController, FliesAndReportsAReversedControlAtLowSpeed) {
  for (int seed = 0; seed < AirframeRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    AirframeRig rig(seed, 70);
    const int axis = seed % 3;
    rig.power[axis] = -rig.power[axis];
    rig.HoldBank(Radians(30), 70, 20);
    EXPECT_LT(std::abs(rig.now.path.bank() - Radians(30)), Radians(1));
    EXPECT_LT(std::abs(rig.now.load - 1 / std::cos(Radians(30))), 0.05F);
    EXPECT_LT(std::abs(rig.now.sideslip), Radians(0.5F));
    EXPECT_EQ(rig.TakeReversedAxes(), 1 << (kFirstTurnAxis + axis));
  }
}

}  // namespace
}  // namespace sortie::pilot::wing
