#pragma once

#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot::thruster {

// A sheet's thrusters. A planar ship's are ones that lack three of their axes.
v1::Thrusters DriveOf(const v1::VehicleType& sheet);

}  // namespace sortie::pilot::thruster
