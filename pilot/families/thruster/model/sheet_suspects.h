// Fields of a data sheet that are far from the model.
#pragma once

#include <vector>

#include "pilot/core/vehicle.h"
#include "pilot/families/thruster/model/craft_model.h"

namespace sortie::pilot::thruster {

// A field is reported when it is out by this factor. Under √3, it reports a game that scales
// the three sticks of travel to a length of 1.
inline constexpr float kWrongFactor = 1.8F;

struct Suspect {
  Discrepancy discrepancy;
  int axis;
  // Which would have to be this many times what it is for the sheet to be right.
  Parameter parameter;
  float factor;
};

// Among those of `axes` that flight has borne out.
std::vector<Suspect> FindSuspects(const CraftModel& model, const v1::VehicleType& declared,
                                  uint32_t axes);

}  // namespace sortie::pilot::thruster
