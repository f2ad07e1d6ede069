#include <gtest/gtest.h>

#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

// Runs `step(time, reading, controls)` on each tick, at a height of 1,000 m unless it says
// otherwise.
template <class Step>
Figures Handled(double seconds, Step step, bool in_combat = false) {
  Handling handling(/*stall_alpha_deg=*/22);
  Figures figures;
  for (int tick = 1; tick <= seconds * kTickHz; ++tick) {
    Reading reading{.position = {0, 0, 1000}};
    Controls controls;
    step(tick * kTickS, reading, controls);
    handling.Count(reading, controls, in_combat, figures);
  }
  return figures;
}

float Wave(double amplitude, double hz, double time_s) {
  return static_cast<float>(amplitude * std::sin(SIMD_2_PI * hz * time_s));
}

TEST(Handling, CountsTheReversalsOfTheWorstControl) {
  for (const auto control :
       {&Controls::pitch, &Controls::roll, &Controls::yaw, &Controls::throttle}) {
    const Figures figures = Handled(25, [&](double time_s, Reading&, Controls& controls) {
      controls.pitch = controls.roll = controls.yaw = controls.throttle = Wave(0.5, 1, time_s);
      controls.*control = Wave(0.03, 3, time_s);
    });
    EXPECT_NEAR(figures.StickReversalsPerS(), 6, 0.06);
  }
}

TEST(Handling, ATremorTheStartAndTheGroundHaveNoReversals) {
  const Figures figures = Handled(20, [](double time_s, Reading& reading, Controls& controls) {
    reading.on_wheels = time_s > 15;
    controls.pitch = Wave(0.024, 5, time_s) + static_cast<float>(time_s / 20);
    controls.roll = time_s < 4.5 ? Wave(1, 2, time_s) : 0;
    controls.yaw = time_s > 15.5 ? Wave(1, 2, time_s) : 0;
  });
  EXPECT_EQ(figures.StickReversalsPerS(), 0);
  EXPECT_NEAR(figures.stick_s, 10, 0.02);
}

TEST(Handling, OverASecondOfSideslipIsADeparture) {
  const auto slip = [](double deg, double for_s) {
    return Handled(5, [=](double time_s, Reading& reading, Controls&) {
      reading.beta_rad = time_s < for_s ? deg * kDegreeRad : 0;
    });
  };
  EXPECT_EQ(slip(-26, 3).departures, 1);
  EXPECT_NEAR(slip(-26, 3).max_sideslip_deg, 26, 1e-9);
  EXPECT_EQ(slip(26, 0.9).departures, 0);
  EXPECT_EQ(slip(24, 3).departures, 0);
}

TEST(Handling, LowBankIsBelow300MetresAndOutsideCombat) {
  const auto descend = [](double time_s, Reading& reading, Controls&) {
    reading.position.setZ(time_s < 1 ? 301 : 299);
    reading.bank_rad = (time_s < 1 ? 80 : -40) * kDegreeRad;
  };
  EXPECT_NEAR(Handled(2, descend).max_bank_deg, 80, 1e-9);
  EXPECT_NEAR(Handled(2, descend).max_low_bank_deg, 40, 1e-9);
  EXPECT_EQ(Handled(2, descend, /*in_combat=*/true).max_low_bank_deg, 0);
}

TEST(Collision, IsWhenTheHullsBoxesTouchWingsIncluded) {
  const Survey size{.span_m = 11, .length_m = 10, .height_m = 2.5};
  const auto touch = [&](const btVector3& place, const btVector3& moved, double bank_deg = 0) {
    const Reading one{.position = place, .world_from_body = {{1, 0, 0}, bank_deg * kDegreeRad}};
    return HullsTouch(size, one, Reading(), moved);
  };
  EXPECT_TRUE(touch({0, 10.9, 0}, {0, 0, 0})) << "wing tip to wing tip";
  EXPECT_FALSE(touch({0, 11.1, 0}, {0, 0, 0}));
  EXPECT_TRUE(touch({9.9, 0, 0}, {0, 0, 0})) << "nose to tail";
  EXPECT_FALSE(touch({0, 0, 2.6}, {0, 0, 0}));
  EXPECT_TRUE(touch({0, 0, 6.5}, {0, 0, 0}, 90)) << "a wing that hangs down";
  EXPECT_TRUE(touch({15, 10, 0}, {30, 0, 0})) << "passed through within the tick";
}

}  // namespace
}  // namespace sortie::jsbsim
