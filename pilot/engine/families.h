#pragma once

#include "pilot/tactics/pilot.h"

namespace sortie::pilot {

// For a ship whose vehicle is flyable.
std::unique_ptr<Pilot> MakePilot(const Pilot::Setup& setup);

}  // namespace sortie::pilot
