#pragma once

#include <btBulletCollisionCommon.h>

#include "hosts/arena/simulation.h"

namespace sortie::arena {

struct Stage::Shapes {
  struct Solid {
    std::unique_ptr<btCollisionShape> shape;
    btVector3 centre;
  };

  btTriangleMesh triangles;
  const btBvhTriangleMeshShape* mesh = nullptr;  // Among the solids, if there are triangles.
  std::vector<Solid> solids;
};

}  // namespace sortie::arena
