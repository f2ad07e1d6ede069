// Flies ThrusterController in closed loop against a rigid body that shares no code with its model.
#include "pilot/families/thruster/control/thruster_controller.h"

#include <gtest/gtest.h>

#include <deque>

#include "pilot/core/random.h"

namespace sortie::pilot::thruster {
namespace {

// What the craft really does. The defaults are also what its sheet says.
struct PlantTruth {
  Vec3 accel_mps2{30, 15, 15};
  Vec3 reverse_accel_mps2{20, 15, 15};
  float turn_rate_dps = 90;
  float turn_accel_dps2 = 360;
  bool commands_turn_rate = true;  // Otherwise the stick commands a torque.
  bool travels_on_keys = false;
  float lag_s = 0.05F;
  float drag_per_s = 0;
};

struct LoopSetup {
  PlantTruth sheet;
  PlantTruth truth = sheet;
  float dt_s = 1.0F / 60;
  int delay_ticks = 0;
  bool reports_delay = true;
  Vec3 wind_mps2 = Vec3::Zero();
  PerAxis wiring = PerAxis::Ones();
};

Vehicle VehicleFromTruth(const PlantTruth& truth) {
  constexpr float kCruiseMps = 80;
  v1::VehicleType sheet;
  v1::Thrusters& drive = *sheet.mutable_thrusters();
  const std::array travel = {drive.mutable_throttle(), drive.mutable_strafe_right(),
                             drive.mutable_strafe_up()};
  for (int i = 0; i < 3; ++i) {
    travel[i]->set_commands(v1::COMMAND_ACCELERATION);
    travel[i]->set_accel_mps2(truth.accel_mps2[i]);
    travel[i]->set_reverse_accel_mps2(truth.reverse_accel_mps2[i]);
    travel[i]->set_speed_mps(kCruiseMps);
    travel[i]->set_on_off(truth.travels_on_keys);
  }
  for (v1::TurnAxis* turn : {drive.mutable_roll(), drive.mutable_pitch(), drive.mutable_yaw()}) {
    turn->set_commands(truth.commands_turn_rate ? v1::COMMAND_RATE : v1::COMMAND_ACCELERATION);
    turn->set_rate_dps(truth.turn_rate_dps);
    turn->set_accel_dps2(truth.turn_accel_dps2);
  }
  drive.set_cruise_speed_mps(kCruiseMps);
  drive.set_boost_speed_mps(kCruiseMps);
  drive.set_lag_s(truth.lag_s);
  drive.set_drag_per_s(truth.drag_per_s);
  return {sheet, {.flyable = true, .cruise_mps = kCruiseMps, .top_speed_mps = kCruiseMps}};
}

// A rigid body behind a pure delay and a first-order actuator lag.
class RigidBodyPlant {
 public:
  RigidBodyPlant(const LoopSetup& setup, const Motion& start)
      : setup_(setup), motion_(start), in_transit_(setup.delay_ticks, PerAxis::Zero()) {}

  const Motion& motion() const { return motion_; }

  void Tick(const PerAxis& stick) {
    constexpr int kSubsteps = 4;
    in_transit_.push_back(stick.min(1).max(-1) * setup_.wiring);
    for (int i = 0; i < kSubsteps; ++i) Integrate(in_transit_.front(), setup_.dt_s / kSubsteps);
    in_transit_.pop_front();
  }

 private:
  void Integrate(const PerAxis& stick, float dt_s) {
    const PlantTruth& truth = setup_.truth;
    actuators_ += (stick - actuators_) * Follows(dt_s, truth.lag_s);
    const float most_change = Radians(truth.turn_accel_dps2) * dt_s;
    Vec3 thrust_body;
    for (int i = 0; i < 3; ++i) {
      thrust_body[i] =
          actuators_[i] * (actuators_[i] > 0 ? truth.accel_mps2[i] : truth.reverse_accel_mps2[i]);
      const float turn = actuators_[kFirstTurnAxis + i];
      float& spin = motion_.spin_body[i];
      spin += truth.commands_turn_rate ? std::clamp(Radians(truth.turn_rate_dps) * turn - spin,
                                                    -most_change, most_change)
                                       : turn * most_change;
    }
    Quat& attitude = motion_.world_from_body;
    motion_.velocity +=
        (attitude * thrust_body + setup_.wind_mps2 - truth.drag_per_s * motion_.velocity) * dt_s;
    motion_.position = Moved(motion_.position, motion_.velocity * dt_s);
    const Eigen::AngleAxisf turned(motion_.spin_body.norm() * dt_s,
                                   UnitOr(motion_.spin_body, Vec3::UnitX()));
    attitude = (attitude * turned).normalized();
  }

  const LoopSetup& setup_;
  Motion motion_;
  std::deque<PerAxis> in_transit_;
  PerAxis actuators_ = PerAxis::Zero();
};

// What the plant saw: the worst of each figure, over all of the flights.
struct LoopRecord {
  // In the last second.
  float velocity_error_mps = 0;
  float facing_error_deg = 0;
  float bank_deg = 0;
  // The last moment with the velocity over 1 m/s off, or the nose over 2°.
  float settled_at_s = 0;
  float velocity_overshoot_mps = 0;  // Past the wanted velocity, along the first error.
  float facing_overshoot_deg = 0;    // The largest error once the nose has been within 1°.
  float error_growth_mps = 0;        // Of the velocity's error, beyond what it began with.
  float least_throttle = 0;
  int ticks_with_a_key_half_down = 0;
  float last_jerk = 0;  // Of a stick that turns, from one tick to the next, in the last second.
  // A bit for each axis that was reported as wired backwards.
  uint8_t reversed_in_any_flight = 0;
};

// From a tumbling, drifting start, to a velocity and a facing that have nothing to do with it.
void FlyOneStart(const LoopSetup& setup, Random& random, LoopRecord& record) {
  constexpr float kFlightS = 12;
  const auto keep_worst = [](float& worst, float value) {
    if (!std::isnan(worst) && !(value <= worst)) worst = value;
  };
  RigidBodyPlant plant(setup, {.world_from_body = Rotation(random.InCube() * kPi),
                               .velocity = random.InCube() * 20,
                               .spin_body = random.InCube() * 0.5F});
  const Vec3 velocity = random.InCube() * 20;
  const Vec3 heading = Turned(Vec3::UnitX(), random.Uniform(-kPi, kPi));
  const Vec3 facing = (heading + Vec3::UnitZ() * random.Uniform(-0.5F, 0.5F)).normalized();
  const Vec3 first_error = velocity - plant.motion().velocity;

  const Vehicle vehicle = VehicleFromTruth(setup.sheet);
  Learner learner(vehicle.sheet);
  ThrusterController controller(vehicle, learner);
  Conference conference;
  const float age_s = setup.reports_delay ? static_cast<float>(setup.delay_ticks) * setup.dt_s : 0;
  Clock clock{.dt_s = setup.dt_s,
              .usual_dt_s = setup.dt_s,
              .command_age_s = age_s,
              .usual_command_age_s = age_s};
  Ship ship{.vehicle = std::make_shared<const Vehicle>(vehicle)};
  bool has_faced = false;
  PerAxis last_stick = PerAxis::Zero();
  for (; clock.now_s < kFlightS; clock.now_s += setup.dt_s) {
    ship.motion = plant.motion();
    controller.estimator().Observe(ship, clock, Vec3::Zero(), std::nullopt);
    const PerAxis stick = controller.Fly({velocity, {.facing = facing}}, clock).stick;
    controller.estimator().Confer(ship, clock.now_s, conference);
    plant.Tick(stick);

    const Motion& motion = plant.motion();
    const Vec3 error = velocity - motion.velocity;
    const float off_deg = AngleBetween(Nose(motion.world_from_body), facing) / Radians(1);
    has_faced = has_faced || off_deg < 1;
    if (has_faced) keep_worst(record.facing_overshoot_deg, off_deg);
    keep_worst(record.velocity_overshoot_mps, -error.dot(first_error.normalized()));
    keep_worst(record.error_growth_mps, error.norm() - first_error.norm());
    if (error.norm() > 1 || off_deg > 2) keep_worst(record.settled_at_s, clock.Since(0));
    record.least_throttle = std::min(record.least_throttle, stick[0]);
    record.ticks_with_a_key_half_down += (stick != stick.round()).head<3>().any() ? 1 : 0;
    const float jerk = Turn(stick - std::exchange(last_stick, stick)).cwiseAbs().maxCoeff();
    if (clock.now_s < kFlightS - 1) continue;
    keep_worst(record.last_jerk, jerk);
    const Vec3 up_body = motion.world_from_body.conjugate() * Vec3::UnitZ();
    keep_worst(record.velocity_error_mps, error.norm());
    keep_worst(record.facing_error_deg, off_deg);
    keep_worst(record.bank_deg, std::abs(std::atan2(up_body.y(), up_body.z())) / Radians(1));
  }
  record.reversed_in_any_flight |= controller.estimator().watch().TakeReversedAxes();
}

LoopRecord FlyManyStarts(const LoopSetup& setup) {
  constexpr uint64_t kStarts = 40;
  LoopRecord record;
  for (uint64_t start = 0; start < kStarts; ++start) {
    Random random(1, start);

    FlyOneStart(setup, random, record);
  }
  return record;
}

void ExpectLoopSettled(const LoopRecord& record, float by_s) {
  EXPECT_LT(record.settled_at_s, by_s);
  EXPECT_LT(record.velocity_error_mps, 0.1F);
  EXPECT_LT(record.facing_error_deg, 0.5F);
  EXPECT_LT(record.bank_deg, 1);
}

void ExpectLittleOvershoot(const LoopRecord& record) {
  EXPECT_LT(record.velocity_overshoot_mps, 1);
  EXPECT_LT(record.facing_overshoot_deg, 1.5F);
}

TEST(ThrusterControllerTest, SettlesOnAVelocityAndAnAttitudeWithoutOvershoot) {
  const LoopRecord record = FlyManyStarts({});
  ExpectLoopSettled(record, 4);
  ExpectLittleOvershoot(record);
  EXPECT_EQ(record.reversed_in_any_flight, 0);
}

TEST(ThrusterControllerTest, StopsATurnThatNothingButItsOwnTorqueWillStop) {
  const LoopRecord record =
      FlyManyStarts({.sheet = {.turn_accel_dps2 = 120, .commands_turn_rate = false}});
  ExpectLoopSettled(record, 5);
  ExpectLittleOvershoot(record);
}

TEST(ThrusterControllerTest, SettlesAtTenTicksASecond) {
  const LoopRecord record = FlyManyStarts({.dt_s = 0.1F});
  ExpectLoopSettled(record, 5);
  ExpectLittleOvershoot(record);
}

TEST(ThrusterControllerTest, PredictsAcrossAQuarterSecondOfCommandDelay) {
  const LoopRecord record = FlyManyStarts({.delay_ticks = 15});
  ExpectLoopSettled(record, 5);
  ExpectLittleOvershoot(record);
}

TEST(ThrusterControllerTest, SettlesDespiteADelayThatTheHostDoesNotReport) {
  ExpectLoopSettled(FlyManyStarts({.delay_ticks = 12, .reports_delay = false}), 7);
}

TEST(ThrusterControllerTest, SettlesWhenTheCraftIsWeakerAndSlowerThanItsSheet) {
  const LoopRecord record = FlyManyStarts({.truth = {.accel_mps2 = {15, 7.5F, 7.5F},
                                                     .reverse_accel_mps2 = {10, 7.5F, 7.5F},
                                                     .turn_rate_dps = 60,
                                                     .turn_accel_dps2 = 180,
                                                     .lag_s = 0.15F,
                                                     .drag_per_s = 0.1F}});
  ExpectLoopSettled(record, 8);
  EXPECT_EQ(record.reversed_in_any_flight, 0);
}

TEST(ThrusterControllerTest, SettlesWhenTheCraftIsStrongerThanItsSheet) {
  const LoopRecord record = FlyManyStarts({.truth = {.accel_mps2 = {90, 45, 45},
                                                     .reverse_accel_mps2 = {60, 45, 45},
                                                     .turn_rate_dps = 180,
                                                     .turn_accel_dps2 = 1000}});
  ExpectLoopSettled(record, 4);
  EXPECT_EQ(record.reversed_in_any_flight, 0);
}

TEST(ThrusterControllerTest, DoesNotChatterOnACraftWhoseRatesAreSetAtOnce) {
  for (const float rate_dps : {90, 200}) {
    const LoopRecord record = FlyManyStarts(
        {.truth = {.turn_rate_dps = rate_dps, .turn_accel_dps2 = 1e6F, .lag_s = 1e-4F},
         .dt_s = 0.02F});
    ExpectLoopSettled(record, 4);
    EXPECT_LT(record.last_jerk, 0.02F) << rate_dps;
  }
}

// The velocity loop alone would be left off by the push times its time constant: about 0.7 m/s.
TEST(ThrusterControllerTest, CancelsASteadyPush) {
  ExpectLoopSettled(FlyManyStarts({.wind_mps2 = {3, -2, -4}}), 6);
}

TEST(ThrusterControllerTest, FliesAndReportsAYawThatIsWiredBackwards) {
  const LoopRecord record = FlyManyStarts({.wiring = {1, 1, 1, 1, 1, -1}});
  ExpectLoopSettled(record, 8);
  EXPECT_EQ(record.reversed_in_any_flight, 1 << 5);
}

TEST(ThrusterControllerTest, HoldsAVelocityOnKeysAlone) {
  const LoopRecord record = FlyManyStarts({.sheet = {.travels_on_keys = true}});
  EXPECT_EQ(record.ticks_with_a_key_half_down, 0);
  EXPECT_LT(record.settled_at_s, 4);
  EXPECT_LT(record.velocity_error_mps, 0.6F);
}

// It accepts an error of 5% of the wanted speed, which is at most 35 m/s, to keep its facing.
TEST(ThrusterControllerTest, TurnsToPushWithOnlyAMainEngineAndThenFacesAsWanted) {
  const LoopRecord record =
      FlyManyStarts({.sheet = {.accel_mps2 = {30, 0, 0}, .reverse_accel_mps2 = Vec3::Zero()}});
  EXPECT_LT(record.settled_at_s, 6);
  EXPECT_LT(record.velocity_error_mps, 1.75F);
  EXPECT_LT(record.facing_error_deg, 0.5F);
  EXPECT_LT(record.error_growth_mps, 0.5F) << "it burnt before its nose had come round";
  EXPECT_EQ(record.least_throttle, 0);
}

}  // namespace
}  // namespace sortie::pilot::thruster
