// The rate loop alone, closed around one axis that has damping, a lagging surface and a delay.
#include "pilot/families/wing/control/rate_loop.h"

#include <gtest/gtest.h>

#include <deque>

#include "pilot/core/random.h"

namespace sortie::pilot::wing {
namespace {

// Angular accelerations are at the stall speed, as in RateLoop::Guess.
struct OneAxisPlant {
  float gain;
  float damping;
  float torque;
  float lag_s;
  float speed;  // Of the stall speed.
  int delay_ticks = 0;
  float rate = 0;
  float surface = 0;
};

class OneAxisRig {
 public:
  static constexpr int kSeeds = 40;
  static constexpr float kTickS = 1.0F / 60;

  // As shares of the step.
  struct Response {
    float overshoot = 0;
    float last_error = 0;
    float settled_s = 0;  // When it was last more than a tenth out.
  };

  // Within a factor of two of the loop's first guess.
  static OneAxisPlant Draw(int seed) {
    Random random(1, seed);
    return {.gain = random.Uniform(1.5F, 4),
            .damping = random.Uniform(-4, -1.5F),
            .torque = random.Uniform(-0.1F, 0.1F),
            .lag_s = random.Uniform(0.02F, 0.15F),
            .speed = random.Uniform(1.3F, 3),
            .rate = random.Uniform(-0.5F, 0.5F)};
  }

  explicit OneAxisRig(const OneAxisPlant& start) : plant(start), in_transit_(start.delay_ticks) {
    air_.pressure = Square(plant.speed);
    air_.slowness = 1 / plant.speed;
  }

  // A rate that takes a fifth of the stick, so that the stops play little part.
  float EasyRate() const { return 0.2F * std::abs(plant.gain) * plant.speed / -plant.damping; }

  Response Hold(float wanted_rate, float seconds) {
    const float step = wanted_rate - plant.rate;
    Response response;
    for (float time_s = 0; time_s < seconds; time_s += kTickS) {
      Tick(wanted_rate);
      const float error = (plant.rate - wanted_rate) / step;
      response.overshoot = std::max(response.overshoot, error);
      response.last_error = std::abs(error);
      if (response.last_error > 0.1F) response.settled_s = time_s;
    }
    return response;
  }

  // Six seconds of reversals to learn from, and then the one that is judged.
  Response StepAfterLearning() {
    for (int i = 0; i < 6; ++i) Hold(i % 2 == 0 ? EasyRate() : -EasyRate(), 1);
    return Hold(EasyRate(), 3);
  }

  OneAxisPlant plant;
  bool is_background = false;
  RateLoop loop{{.gain = 3, .damping = -2.5F, .others = {0, 0, 0}, .others_spread = {1, 1, 1}}};

 private:
  void Tick(float wanted_rate) {
    constexpr int kSubsteps = 8;
    const float delay_s = static_cast<float>(plant.delay_ticks + 1) * kTickS;
    const float asked = loop.StickFor(wanted_rate, plant.rate, Vec3::Zero(), air_, delay_s);
    in_transit_.push_back(std::clamp(asked, -1.0F, 1.0F) * loop.wiring());
    const float stick = in_transit_.front();
    in_transit_.pop_front();

    const float before = plant.rate;
    for (int i = 0; i < kSubsteps; ++i) {
      plant.surface += Follows(kTickS / kSubsteps, plant.lag_s) * (stick - plant.surface);
      plant.rate +=
          kTickS / kSubsteps * air_.pressure *
          (plant.gain * plant.surface + plant.damping * plant.rate * air_.slowness + plant.torque);
    }
    loop.Learn({.stick = stick,
                .rate = (before + plant.rate) / 2,
                .accel = (plant.rate - before) / kTickS,
                .others = Vec3::Zero(),
                .dt_s = kTickS,
                .usual = true,
                .is_background = is_background},
               air_);
  }

  AirData air_;
  std::deque<float> in_transit_;
};

TEST(RateLoop, SettlesOnARateWithLittleOvershoot) {
  for (int seed = 0; seed < OneAxisRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    OneAxisRig rig(OneAxisRig::Draw(seed));
    const OneAxisRig::Response response = rig.StepAfterLearning();
    EXPECT_LT(response.settled_s, 1);
    EXPECT_LT(response.overshoot, 0.05F);
    EXPECT_LT(response.last_error, 0.01F);
  }
}

TEST(RateLoop, InTheBackgroundItStillNoticesALagThatHasGrown) {
  for (int seed = 0; seed < OneAxisRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    OneAxisPlant plant = OneAxisRig::Draw(seed);
    plant.lag_s = 0.02F;
    OneAxisRig rig(plant);
    rig.is_background = true;
    EXPECT_LT(rig.StepAfterLearning().settled_s, 1);
    EXPECT_LT(rig.loop.lag_s(), 0.1F);
    rig.plant.lag_s = 0.3F;
    rig.StepAfterLearning();
    EXPECT_LT(rig.StepAfterLearning().last_error, 0.01F);
    EXPECT_GT(rig.loop.lag_s(), 0.1F);
  }
}

TEST(RateLoop, SettlesWhenCommandsComeAFifthOfASecondLate) {
  for (int seed = 0; seed < OneAxisRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    OneAxisPlant plant = OneAxisRig::Draw(seed);
    plant.delay_ticks = 12;
    OneAxisRig rig(plant);
    const OneAxisRig::Response response = rig.StepAfterLearning();
    EXPECT_LT(response.settled_s, 1.5F);
    EXPECT_LT(response.overshoot, 0.1F);
    EXPECT_LT(response.last_error, 0.01F);
  }
}

TEST(RateLoop, SettlesWithAControlFarWeakerOrStrongerThanItsFirstGuess) {
  for (int seed = 0; seed < OneAxisRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    OneAxisPlant plant = OneAxisRig::Draw(seed);
    plant.gain = seed % 2 == 0 ? 0.6F : 12;
    OneAxisRig rig(plant);
    const OneAxisRig::Response response = rig.StepAfterLearning();
    EXPECT_LT(response.settled_s, 1);
    EXPECT_LT(response.overshoot, 0.05F);
    EXPECT_LT(response.last_error, 0.01F);
  }
}

TEST(RateLoop, FliesAControlThatIsWiredBackwards) {
  for (int seed = 0; seed < OneAxisRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    OneAxisPlant plant = OneAxisRig::Draw(seed);
    plant.gain = -plant.gain;
    OneAxisRig rig(plant);
    const OneAxisRig::Response response = rig.StepAfterLearning();
    EXPECT_LT(response.settled_s, 1);
    EXPECT_LT(response.last_error, 0.01F);
    EXPECT_EQ(rig.loop.wiring(), -1);
  }
}

// As with a rudder that a computer holds. Feedback then moves the stick against every gust.
TEST(RateLoop, NeverReversesASoundControlThatGustsOverpower) {
  for (int seed = 0; seed < OneAxisRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    OneAxisPlant plant = OneAxisRig::Draw(seed);
    plant.gain = 0.02F;
    OneAxisRig rig(plant);
    Random random(2, seed);
    const Vec3 periods_s = Vec3::Constant(1.5F) + random.InCube();
    for (float time_s = 0; time_s < 8; time_s += OneAxisRig::kTickS) {
      rig.plant.torque = 0.1F * (2 * kPi * time_s / periods_s.array()).sin().sum();
      rig.Hold(0, OneAxisRig::kTickS);
      ASSERT_EQ(rig.loop.wiring(), 1);
    }
  }
}

TEST(RateLoop, CancelsASuddenTorque) {
  for (int seed = 0; seed < OneAxisRig::kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    OneAxisRig rig(OneAxisRig::Draw(seed));
    rig.StepAfterLearning();
    rig.plant.torque += 0.3F * rig.plant.gain;
    rig.Hold(0, 2);
    EXPECT_LT(std::abs(rig.plant.rate), 0.05F * rig.EasyRate());
  }
}

}  // namespace
}  // namespace sortie::pilot::wing
