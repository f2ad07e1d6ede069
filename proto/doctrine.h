#pragma once

#include <optional>

#include "proto/presets.h"
#include "proto/sheet_check.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie {

inline constexpr const char* kDefaultPreset = "hard";

// Lays the doctrine over its preset, so that every field is set. Returns the first fault.
std::optional<SheetFault> CompleteDoctrine(v1::Doctrine& doctrine);

}  // namespace sortie
