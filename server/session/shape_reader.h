#pragma once

#include <optional>

#include "pilot/space/mesh.h"
#include "server/session/frame.h"
#include "sortie/v1/geometry.pb.h"

namespace sortie::server {

// For a shape whose chunks have been joined. Never too few.
size_t CountTriangles(const v1::ShapeChunk& shape);

// The shape as triangles in the pilot's axes. Throws Refusal.
pilot::MeshData ReadShape(const v1::ShapeChunk& shape, const Frame& frame);

}  // namespace sortie::server
