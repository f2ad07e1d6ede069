// The project's own fighter. The build embeds the files in shrike/.
#pragma once

#include <array>

namespace sortie::jsbsim::shrike {

inline constexpr const char* kName = "shrike";
inline constexpr double kSpeedKts = 250;
inline constexpr double kStallKts = 86;
inline constexpr double kMaxG = 7;

struct File {
  const char* path;  // In a JSBSim root.
  const char* text;
};

extern const std::array<File, 3> kFiles;

}  // namespace sortie::jsbsim::shrike
