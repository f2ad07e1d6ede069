// What has been learnt of a craft, in the terms of its data sheet.
#pragma once

#include <vector>

#include "pilot/core/vehicle.h"
#include "pilot/families/thruster/model/craft_model.h"

namespace sortie::pilot::thruster {

// `declared`, with every figure that the model has. It passes the checks on a sheet.
v1::VehicleType LearntSheet(const CraftModel& model, const v1::VehicleType& declared);

struct Suspect {
  Discrepancy discrepancy;
  int axis;
  Parameter parameter;  // That the measured value is in proportion to.
};

// The fields that are far from what the model has foretold rightly. Those that a sheet may leave
// out never are.
std::vector<Suspect> FindSuspects(const CraftModel& model, const v1::VehicleType& declared);

}  // namespace sortie::pilot::thruster
