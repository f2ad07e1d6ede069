// Both throw a std::runtime_error that names the first mistake, and its place in the file.
#pragma once

#include "hosts/arena/mission.h"

namespace sortie::arena {

Mission LoadMission(const std::string& path);
// `path` is for messages, and to find the level by.
Mission ParseMission(const std::string& text, const std::string& path);

}  // namespace sortie::arena
