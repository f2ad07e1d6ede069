#pragma once

#include <LinearMath/btVector3.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace sortie::flightgear {

// The surface in one of FlightGear's binary terrain files.
struct BtgMesh {
  std::vector<btVector3> vertices;  // Geocentric.
  std::vector<std::array<uint32_t, 3>> triangles;
};

// The file may be compressed. Throws std::runtime_error.
BtgMesh ReadBtg(const std::filesystem::path& path);

}  // namespace sortie::flightgear
