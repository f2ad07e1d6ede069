#include "pilot/families/wing/control/lift_curve.h"

#include <gtest/gtest.h>

namespace sortie::pilot::wing {
namespace {

// Flies a wing whose lift is a straight line, and whose ailerons take lift away.
class LiftRig {
 public:
  LiftRig() : curve(Sheet()) {}

  // `surface` is where the ailerons are, whatever the stick says.
  AirData Fly(float alpha, float stick, float surface) {
    AirData air;
    air.pressure = 7;
    air.alpha = alpha;
    air.load = air.pressure * (0.1F + 3 * alpha - 0.4F * surface);
    curve.Learn(air, 0, stick, /*clean=*/true, 1.0F / 60);
    return air;
  }

  void RollAbout() {
    for (float time_s = 0; time_s < 10; time_s += 1.0F / 60) {
      const float aileron = 0.5F * std::sin(3 * time_s);
      Fly(Radians(3 + 2 * std::sin(time_s)), aileron, aileron);
    }
  }

  LiftCurve curve;

 private:
  static v1::FixedWing Sheet() {
    v1::FixedWing wing;
    wing.set_max_alpha_deg(18);
    return wing;
  }
};

TEST(LiftCurve, AileronsThatAComputerMovesAreNoStall) {
  LiftRig rig;
  rig.RollAbout();
  for (int tick = 0; tick < 60; ++tick) {
    const float alpha_deg = 5 + static_cast<float>(tick) / 10;
    rig.Fly(Radians(alpha_deg), 0, 0.4F * Ramp(alpha_deg, 9, 11));
  }
  EXPECT_FLOAT_EQ(rig.curve.max_alpha(), Radians(18));
}

TEST(LiftCurve, TellsTheAileronsLoadFromTheWings) {
  LiftRig rig;
  rig.RollAbout();
  EXPECT_NEAR(rig.curve.RollingLoad(rig.Fly(Radians(4), 0.3F, 0.3F), 0), -7 * 0.4 * 0.3, 0.1);
}

}  // namespace
}  // namespace sortie::pilot::wing
