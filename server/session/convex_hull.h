#pragma once

#include "pilot/space/mesh.h"

namespace sortie::server {

// Adds the triangles of the convex hull of the mesh's vertices, which may all lie in one plane.
// Returns false when there is none.
bool WrapVertices(pilot::MeshData& mesh);

}  // namespace sortie::server
