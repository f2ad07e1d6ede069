// Simple shapes as triangles.
#pragma once

#include "pilot/world/mesh.h"

namespace sortie::pilot {

// From -0.5 to 0.5 on each axis.
MeshData UnitCube();

// How many times a sphere of this radius is subdivided to keep its faces near its surface.
int SphereDetail(float radius_m);

// Its faces lie just outside the sphere of radius 1.
MeshData UnitSphere(int detail);

}  // namespace sortie::pilot
