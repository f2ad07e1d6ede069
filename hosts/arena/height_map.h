#pragma once

#include <string>

#include "hosts/arena/scenery.h"

namespace sortie::arena {

struct MapScale {
  double size_m = 60'000;  // Along the image's longer side.
  double black_m = 454;
  double white_m = 4810;
};

// By its name, which may also be that of an image that LoadHeightMap refuses.
bool IsHeightMap(const std::string& path);

// Loads a grey PNG of 8 or 16 bits as a terrain centred on the origin, with the image's top towards
// +X. One more ring of samples takes its edges down to its lowest height, so that nothing can fly
// in under it. Throws std::runtime_error.
Scenery LoadHeightMap(const std::string& path, const MapScale& scale);

}  // namespace sortie::arena
