#pragma once

#include <string>

#include "sortie/explanation.h"

namespace sortie::c {

// The JSON form of v1::Explanation, with the fields' own names.
std::string ExplanationJson(ShipId id, const Explanation& why);

}  // namespace sortie::c
