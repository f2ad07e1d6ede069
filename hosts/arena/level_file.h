#pragma once

#include <string>

#include "hosts/arena/scenery.h"

namespace sortie::arena {

enum class UpAxis { kByFormat, kX, kY, kZ };  // By format: Y for glTF, and Z for the others.

// Loads an OBJ, glTF, STL or PLY file, with `scale` metres to its unit. Throws std::runtime_error.
Scenery LoadLevel(const std::string& path, UpAxis up, double scale);

}  // namespace sortie::arena
