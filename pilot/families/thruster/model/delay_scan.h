#pragma once

#include <array>

#include "pilot/families/thruster/model/episode.h"

namespace sortie::pilot::thruster {

// The delay with which the model's axes, each with the `values` given, best foretell their traces.
// One axis alone can hardly tell a delay from a lag or a dead zone, but all share it.
float BestDelay(const CraftModel& model, const std::array<AxisParameters, kAxisCount>& values,
                const std::array<AxisTrace, kAxisCount>& traces, uint32_t axes);

}  // namespace sortie::pilot::thruster
