#pragma once

#include <string>
#include <vector>

#include "sortie/v1/doctrine.pb.h"

namespace sortie {

// From the least skilled to the most.
std::vector<std::string> PresetNames();

// Where its preset or its skill lies among those.
float PlaceOf(const v1::Doctrine& doctrine);

// Every field, at such a place: 0 is the first, 1 the second, and so on.
v1::Doctrine PresetAt(float place);

}  // namespace sortie
