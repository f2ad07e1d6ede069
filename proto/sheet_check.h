// Checks data sheets against the ranges written in their proto files.
#pragma once

#include <google/protobuf/message.h>

#include <optional>
#include <string>

#include "sortie/v1/vehicle.pb.h"

namespace sortie {

// In which a turn axis with no accel_dps2 reaches its rate.
inline constexpr float kDefaultSecondsToTurnRate = 0.25F;

struct SheetFault {
  std::string field;    // Such as "thrusters.yaw.rate_dps".
  std::string message;  // Starts with the field.
};

// Fills in the defaults that do not depend on other fields, and returns the first fault.
std::optional<SheetFault> CompleteSheet(google::protobuf::Message& sheet);

// "Fighter" is the class "fighter".
void NormalizeShipClass(std::string& name);

// As CompleteSheet, with the defaults and rules that join several fields.
std::optional<SheetFault> CompleteVehicle(v1::VehicleType& type);

std::optional<SheetFault> ScaleHull(float scale, v1::Hull& hull);

// Whether it is of a family that pilots fly.
inline bool IsFlyable(const v1::VehicleType& type) {
  return type.has_thrusters() || type.has_planar() || type.has_fixed_wing() ||
         type.has_rotorcraft();
}

}  // namespace sortie
