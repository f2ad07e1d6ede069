// Eight numbers side by side, for vector instructions. What is written for a `Number` works on one
// float too, so that a law is stated once for a ship and for eight motions that it thinks about.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "pilot/core/math.h"

namespace sortie::pilot {

inline constexpr size_t kWidth = 8;
inline constexpr uint32_t kAllLanes = (1U << kWidth) - 1;

// Arithmetic works lane by lane, with floats too. A comparison gives a Mask, which `?:` takes.
using Wide = float __attribute__((vector_size(kWidth * sizeof(float))));
using Mask = int32_t __attribute__((vector_size(kWidth * sizeof(float))));

// For a member of something that is allocated often; see EIGEN_MAX_ALIGN_BYTES in CMakeLists.txt.
// It is to be copied, and never bound to a reference.
using StoredWide = float __attribute__((vector_size(kWidth * sizeof(float)), aligned(16)));

template <class T>
concept Number = std::same_as<T, float> || std::same_as<T, Wide>;

template <Number N = Wide>
inline N All(float value) {
  return value - N{};
}

// A bit for each lane.
inline uint32_t Bits(Mask mask) {
#ifdef __AVX__
  return static_cast<uint32_t>(_mm256_movemask_ps(reinterpret_cast<Wide>(mask)));
#else
  uint32_t bits = 0;
  for (size_t i = 0; i < kWidth; ++i) bits |= static_cast<uint32_t>(mask[i]) & 1U << i;
  return bits;
#endif
}

inline Mask LanesOf(uint32_t bits) {
  return (Mask{1, 2, 4, 8, 16, 32, 64, 128} & static_cast<int32_t>(bits)) != 0;
}

// Clears the lowest bit, and returns its place.
inline int TakeLowest(uint32_t& bits) {
  const int lowest = std::countr_zero(bits);
  bits &= bits - 1;
  return lowest;
}

inline float Sqrt(float x) { return std::sqrt(x); }
inline Wide Sqrt(Wide x) {
#ifdef __AVX__
  return _mm256_sqrt_ps(x);
#else
  for (size_t i = 0; i < kWidth; ++i) x[i] = std::sqrt(x[i]);
  return x;
#endif
}

inline float Abs(float x) { return std::abs(x); }
inline Wide Abs(Wide x) { return reinterpret_cast<Wide>(reinterpret_cast<Mask>(x) & INT32_MAX); }
inline Wide Square(Wide x) { return x * x; }

// As std::min and std::max, these give `a` when either is not a number.
inline float Min(float a, float b) { return std::min(a, b); }
inline float Max(float a, float b) { return std::max(a, b); }
#ifdef __AVX__
inline Wide Min(Wide a, Wide b) { return _mm256_min_ps(b, a); }
inline Wide Max(Wide a, Wide b) { return _mm256_max_ps(b, a); }
#else
inline Wide Min(Wide a, Wide b) { return b < a ? b : a; }
inline Wide Max(Wide a, Wide b) { return b > a ? b : a; }
#endif
inline Wide Min(Wide a, float b) { return Min(a, All(b)); }
inline Wide Max(Wide a, float b) { return Max(a, All(b)); }
inline Wide Clamp(Wide x, float low, float high) { return Min(Max(x, low), high); }

inline Wide Ramp(Wide value, float from, float to) {
  return Clamp((value - from) * (1 / (to - from)), 0, 1);
}

inline float Least(Wide x) {
  x = Min(x, __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3));
  x = Min(x, __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5));
  return Min(x, __builtin_shufflevector(x, x, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}
inline float Most(Wide x) { return -Least(-x); }

// The first of the lanes that has the least value among them. There must be one.
inline int LeastLane(Wide x, uint32_t lanes) {
  const uint32_t least = lanes & Bits(x <= Least(LanesOf(lanes) ? x : All(INFINITY)));
  return std::countr_zero(least != 0 ? least : lanes);
}

// As Atan2, for y of 0 or more.
inline Wide Atan2(Wide y, Wide x) {
  // Half of the angle from the y axis, which is within 45 degrees, needs no branch.
  const Wide t = x / Max(Sqrt(x * x + y * y) + y, 1e-30F);
  return kPi / 2 - 2 * AtanUpToOne(t);
}

template <Number N>
struct Triple {
  static Triple All(const Vec3& v) {
    return {pilot::All<N>(v.x()), pilot::All<N>(v.y()), pilot::All<N>(v.z())};
  }
  Vec3 At(size_t lane) const { return {x[lane], y[lane], z[lane]}; }
  void Set(size_t lane, const Vec3& v) {
    x[lane] = v.x();
    y[lane] = v.y();
    z[lane] = v.z();
  }

  Triple operator-() const { return {-x, -y, -z}; }
  Triple operator+(const Triple& b) const { return {x + b.x, y + b.y, z + b.z}; }
  Triple operator-(const Triple& b) const { return {x - b.x, y - b.y, z - b.z}; }
  Triple operator*(auto k) const { return {x * k, y * k, z * k}; }
  N Dot(const Triple& b) const { return x * b.x + y * b.y + z * b.z; }
  N Dot(const Vec3& b) const { return x * b.x() + y * b.y() + z * b.z(); }
  Triple Cross(const Triple& b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
  N Norm() const { return Sqrt(Dot(*this)); }
  N Largest() const { return Max(Max(x, y), z); }

  N x;
  N y;
  N z;
};
using WideVec3 = Triple<Wide>;

template <Number N>
inline Triple<N> Abs(const Triple<N>& v) {
  return {Abs(v.x), Abs(v.y), Abs(v.z)};
}
template <Number N>
inline Triple<N> Min(const Triple<N>& a, const Triple<N>& b) {
  return {Min(a.x, b.x), Min(a.y, b.y), Min(a.z, b.z)};
}
template <Number N>
inline Triple<N> Max(const Triple<N>& a, const Triple<N>& b) {
  return {Max(a.x, b.x), Max(a.y, b.y), Max(a.z, b.z)};
}
template <Number N>
inline Triple<N> Choose(auto where, const Triple<N>& a, const Triple<N>& b) {
  return {where ? a.x : b.x, where ? a.y : b.y, where ? a.z : b.z};
}
template <Number N>
inline Triple<N> UnitOr(const Triple<N>& v, const Triple<N>& otherwise) {
  const N length = v.Norm();
  return Choose(length > 1e-6F, v * (1 / Max(length, 1e-6F)), otherwise);
}

inline WideVec3 Across(const WideVec3& v, const WideVec3& unit) { return v - unit * unit.Dot(v); }

// A body's axes, in the world's.
template <Number N>
struct Axes {
  static Axes All(const Mat3& m) {
    return {{pilot::All<N>(m(0, 0)), pilot::All<N>(m(1, 0)), pilot::All<N>(m(2, 0))},
            {pilot::All<N>(m(0, 1)), pilot::All<N>(m(1, 1)), pilot::All<N>(m(2, 1))},
            {pilot::All<N>(m(0, 2)), pilot::All<N>(m(1, 2)), pilot::All<N>(m(2, 2))}};
  }
  Triple<N> ToBody(const Triple<N>& v) const { return {forward.Dot(v), left.Dot(v), up.Dot(v)}; }
  Triple<N> ToWorld(const Triple<N>& v) const { return forward * v.x + left * v.y + up * v.z; }

  Triple<N> forward;
  Triple<N> left;
  Triple<N> up;
};

// As NearestShare.
inline Wide NearestShare(const WideVec3& start, const WideVec3& span) {
  return Clamp(-start.Dot(span) / Max(span.Dot(span), 1e-12F), 0, 1);
}

// The square of each segment's distance from the origin.
inline Wide NearestDistance2(const WideVec3& start, const WideVec3& span) {
  const WideVec3 nearest = start + span * NearestShare(start, span);
  return nearest.Dot(nearest);
}

}  // namespace sortie::pilot
