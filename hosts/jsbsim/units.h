#pragma once

#include <numbers>

namespace sortie::jsbsim {

inline constexpr double kFootM = 0.3048;
inline constexpr double kKnotMps = 1852.0 / 3600;
inline constexpr double kDegreeRad = std::numbers::pi / 180;
inline constexpr double kGravityMps2 = 9.81;

// JSBSim takes two steps to each of the pilots' ticks.
inline constexpr int kTickHz = 60;
inline constexpr double kTickS = 1.0 / kTickHz;
inline constexpr double kStepS = kTickS / 2;

}  // namespace sortie::jsbsim
