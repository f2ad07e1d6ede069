// The rules for an airfield, which the SDK and the server must agree on.
#pragma once

#include <optional>

#include "proto/sheet_check.h"
#include "sortie/v1/airfield.pb.h"

namespace sortie {

// Ways that come this near to each other are joined.
inline constexpr double kTaxiwayJoinM = 5;

// Fills in the defaults, and returns the first fault. `unit_m` is the host's unit of length, and
// `is_on_earth` says that positions are as in Axes.Earth.
std::optional<SheetFault> CompleteAirfield(v1::Airfield& airfield, double unit_m, bool is_on_earth);

}  // namespace sortie
