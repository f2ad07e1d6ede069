#pragma once

#include "pilot/families/thruster/model/craft_model.h"

namespace sortie::pilot::thruster {

// `declared`, with all of the model that a data sheet can say.
v1::VehicleType LearntSheet(const CraftModel& model, const v1::VehicleType& declared);

}  // namespace sortie::pilot::thruster
