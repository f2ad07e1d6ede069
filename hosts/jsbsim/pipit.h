// The project's own trainer, for company with light aircraft: the shrike's shape, with three tenths
// of its mass and a fifth of its power.
#pragma once

#include <string>
#include <string_view>

namespace sortie::jsbsim::pipit {

inline constexpr const char* kName = "pipit";
inline constexpr double kSpeedKts = 110;
inline constexpr double kStallKts = 48;
inline constexpr double kMaxG = 6;

// A path or a text of the shrike's, as the pipit has it.
std::string FromShrike(std::string_view text);

}  // namespace sortie::jsbsim::pipit
