#pragma once

#include <ostream>

#include "hosts/arena/mission_run.h"

namespace sortie::arena {

// Prints the figures of all the runs: as one JSON object, or as the first run's timeline and a
// table. The server's reports that are in no timeline go to `problems`.
void PrintMission(const Mission& mission, const std::vector<MissionResult>& runs, bool as_json,
                  std::ostream& out, std::ostream& problems);

}  // namespace sortie::arena
