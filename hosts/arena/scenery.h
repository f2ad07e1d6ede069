// The arena works in metres with Z up. A ship's nose is its +X, and its left is its +Y.
#pragma once

#include <LinearMath/btVector3.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace sortie::arena {

struct Box {
  btVector3 low;
  btVector3 high;
};

// The solid parts of a level.
struct Scenery {
  struct Ball {
    btVector3 centre;
    double radius_m;
  };

  // Rows follow each other along +X from `corner`, and the samples of a row along -Y.
  struct Terrain {
    Box Bounds() const;

    btVector3 corner;
    uint32_t columns;
    double spacing_m;
    std::vector<float> heights_m;
  };

  // Adds a box to the mesh.
  void AddBlock(const Box& block);
  Box MeshBounds() const;
  // Shuts ships into the mesh's bounding box, with its top at `ceiling_m` if that is given.
  // Throws std::runtime_error when that leaves no room.
  void Enclose(std::optional<double> ceiling_m);
  // For aircraft: a floor, and perhaps a ceiling, that reach 500 km each way.
  void AddOpenGround(double floor_m, std::optional<double> ceiling_m = std::nullopt);

  std::vector<btVector3> vertices;
  std::vector<uint32_t> indices;
  std::vector<Box> boxes;
  std::vector<Ball> balls;
  std::optional<Terrain> terrain;
  std::optional<Box> flyable;
};

}  // namespace sortie::arena
