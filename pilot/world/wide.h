// Eight numbers side by side, for vector instructions.
#pragma once

#include <bit>
#include <cstdint>

#include "pilot/world/math.h"

namespace sortie::pilot {

inline constexpr size_t kWidth = 8;
using Wide = Eigen::Array<float, kWidth, 1>;

// A bit for each lane in which `a` is less than `b`.
inline uint32_t LessIn(const Wide& a, const Wide& b) {
#ifdef __SSE2__
  const auto half = [&](int from) {
    return _mm_movemask_ps(_mm_cmplt_ps(_mm_loadu_ps(&a[from]), _mm_loadu_ps(&b[from])));
  };
  return static_cast<uint32_t>(half(0) | half(4) << 4);
#else
  uint32_t bits = 0;
  for (int i = 0; i < a.size(); ++i) bits |= uint32_t{a[i] < b[i]} << i;
  return bits;
#endif
}
inline uint32_t LessIn(const Wide& a, float b) { return LessIn(a, Wide::Constant(b)); }

// Clears the lowest bit, and returns its place.
inline int TakeLowest(uint32_t& bits) {
  const int lowest = std::countr_zero(bits);
  bits &= bits - 1;
  return lowest;
}

// As Atan2, for y of 0 or more.
EIGEN_ALWAYS_INLINE Wide Atan2(const Wide& y, const Wide& x) {
  // Half of the angle from the y axis, which is within 45 degrees, needs no branch.
  const Wide t = x / ((x * x + y * y).sqrt() + y).max(1e-30F);
  return kPi / 2 - 2 * AtanUpToOne(t);
}

struct WideVec3 {
  static WideVec3 All(const Vec3& v) {
    return {Wide::Constant(v.x()), Wide::Constant(v.y()), Wide::Constant(v.z())};
  }
  Vec3 At(int lane) const { return {x[lane], y[lane], z[lane]}; }
  void Set(int lane, const Vec3& v) {
    x[lane] = v.x();
    y[lane] = v.y();
    z[lane] = v.z();
  }

  EIGEN_ALWAYS_INLINE WideVec3 operator+(const WideVec3& b) const {
    return {x + b.x, y + b.y, z + b.z};
  }
  EIGEN_ALWAYS_INLINE WideVec3 operator-(const WideVec3& b) const {
    return {x - b.x, y - b.y, z - b.z};
  }
  EIGEN_ALWAYS_INLINE WideVec3 operator*(const Wide& k) const { return {x * k, y * k, z * k}; }
  EIGEN_ALWAYS_INLINE Wide Dot(const WideVec3& b) const { return x * b.x + y * b.y + z * b.z; }
  EIGEN_ALWAYS_INLINE Wide Dot(const Vec3& b) const { return x * b.x() + y * b.y() + z * b.z(); }

  Wide x;
  Wide y;
  Wide z;
};

// The square of each segment's distance from the origin.
EIGEN_ALWAYS_INLINE Wide NearestDistance2(const WideVec3& start, const WideVec3& span) {
  const Wide share = (-start.Dot(span) / span.Dot(span).max(1e-12F)).max(0.0F).min(1.0F);
  const WideVec3 nearest = start + span * share;
  return nearest.Dot(nearest);
}

}  // namespace sortie::pilot
