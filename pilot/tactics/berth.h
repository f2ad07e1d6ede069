#pragma once

#include "pilot/tactics/state.h"

namespace sortie::pilot {

// For a craft that hovers: the way to just above its parking place.
Goal::Reach ToBerth(const Decision& decision);
// The rest of the way, once a craft that alights is there.
std::optional<Goal::SetDown> OntoBerth(const Decision& decision);

}  // namespace sortie::pilot
