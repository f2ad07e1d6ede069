// Helpers for writing explanations.
#pragma once

#include "pilot/core/math.h"
#include "sortie/v1/explanation.pb.h"

namespace sortie::pilot {

template <class Vector>
void Write(const Vector& vector, v1::Vec3* out) {
  out->set_x(vector.x());
  out->set_y(vector.y());
  out->set_z(vector.z());
}

}  // namespace sortie::pilot
