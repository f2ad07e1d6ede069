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

using WeighedOptions = google::protobuf::RepeatedPtrField<v1::WeighedOption>;
inline constexpr int kMostOptions = 6;
inline constexpr float kDearestTerm = 99;

v1::WeighedOption& AddOption(const std::string& name, bool is_chosen,
                             std::initializer_list<std::pair<const char*, float>> terms,
                             WeighedOptions& options);

// Such as "12 m/s, 40° off".
std::string NameBeside(const Vec3& velocity, const Vec3& wanted);

}  // namespace sortie::pilot
