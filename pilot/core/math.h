// The pilot's own frame is right-handed and in metres: x forward, y left, z up, for the world and
// for a ship's body alike. Positions are doubles; everything relative is a float.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace sortie::pilot {

using Position = Eigen::Vector3d;
using Vec3 = Eigen::Vector3f;
using Quat = Eigen::Quaternionf;
using Mat3 = Eigen::Matrix3f;
using Bounds = Eigen::AlignedBox3d;

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kFar = 1e30F;
// A time so long ago that nothing remembers it.
inline constexpr double kNever = -1e9;

constexpr float Radians(float degrees) { return degrees * kPi / 180; }
constexpr float Square(float x) { return x * x; }

// The share of the way that a lagging value goes in one step.
inline float Follows(float dt_s, float lag_s) { return -std::expm1(-dt_s / lag_s); }
// From 0 at `from` to 1 at `to`, and no further.
inline float Ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}
inline float Sign(float value) { return value < 0 ? -1 : 1; }
// std::lerp pays for promises that nothing here needs.
inline float Mix(float from, float to, float share) { return from + (to - from) * share; }

inline Vec3 Between(const Position& from, const Position& to) { return (to - from).cast<float>(); }
inline float Distance(const Position& a, const Position& b) { return Between(a, b).norm(); }
inline Position Moved(const Position& from, const Vec3& by) { return from + by.cast<double>(); }

inline Vec3 UnitOr(const Vec3& v, const Vec3& otherwise) {
  const float length = v.norm();
  return length > 1e-6F ? Vec3(v * (1 / length)) : otherwise;
}

inline Vec3 Limited(const Vec3& v, float max_length) {
  const float length2 = v.squaredNorm();
  return length2 > Square(max_length) ? Vec3(v * (max_length / std::sqrt(length2))) : v;
}

inline Vec3 Across(const Vec3& v, const Vec3& unit) { return v - unit * unit.dot(v); }
inline Vec3 Flat(const Vec3& v) { return {v.x(), v.y(), 0}; }
inline float LevelDistance(const Position& a, const Position& b) {
  return Flat(Between(a, b)).norm();
}
inline Vec3 Nose(const Quat& q) {
  return {1 - 2 * (q.y() * q.y() + q.z() * q.z()), 2 * (q.x() * q.y() + q.w() * q.z()),
          2 * (q.x() * q.z() - q.w() * q.y())};
}

// The level direction to the right of `forward`.
inline Vec3 RightOf(const Vec3& forward) {
  return UnitOr(forward.cross(Vec3::UnitZ()), -Vec3::UnitY());
}

// From one level direction to another, to the right.
inline float TurnTo(const Vec3& from, const Vec3& to) {
  return std::atan2(to.dot(RightOf(from)), to.dot(from));
}
inline Vec3 Turned(const Vec3& heading, float to_the_right) {
  return heading * std::cos(to_the_right) + RightOf(heading) * std::sin(to_the_right);
}

// For -1 to 1, in a float or in each lane. The series is Abramowitz and Stegun's 4.4.49.
template <class N>
EIGEN_ALWAYS_INLINE N AtanUpToOne(const N& t) {
  const N t2 = t * t;
  const N t4 = t2 * t2;
  const N low = (-0.3333314528F + 0.1999355085F * t2) + t4 * (-0.1420889944F + 0.1065626393F * t2);
  const N high = (-0.0752896400F + 0.0429096138F * t2) + t4 * (-0.0161657367F + 0.0028662257F * t2);
  return t + t * t2 * (low + t4 * t4 * high);
}

// Within 5e-7 of std::atan2, in a fraction of its time.
inline float Atan2(float y, float x) {
  const float across = std::abs(y);
  const float along = std::abs(x);
  float angle = AtanUpToOne(std::min(across, along) / std::max(std::max(across, along), 1e-37F));
  angle = across > along ? kPi / 2 - angle : angle;
  return std::copysign(x < 0 ? kPi - angle : angle, y);
}

inline float AngleBetween(const Vec3& a, const Vec3& b) {
  return Atan2(a.cross(b).norm(), a.dot(b));
}

// The cosine of an angle of up to a right angle, and its sine over the angle, from its square.
template <class N>
std::pair<N, N> CosineAndSineShare(const N& h2) {
  return {1 - h2 * (1.0F / 2 - h2 * (1.0F / 24 - h2 * (1.0F / 720 - h2 * (1.0F / 40320)))),
          1 - h2 * (1.0F / 6 - h2 * (1.0F / 120 - h2 * (1.0F / 5040 - h2 * (1.0F / 362880))))};
}

// The rotation about a vector by its length.
inline Quat Rotation(const Vec3& turn_rad) {
  const float h2 = turn_rad.squaredNorm() / 4;
  auto [cosine, sine_share] = CosineAndSineShare(h2);
  if (h2 > 1) {
    const float half = std::sqrt(h2);
    cosine = std::cos(half);
    sine_share = std::sin(half) / half;
  }
  const Vec3 axis = turn_rad * (sine_share / 2);
  return {cosine, axis.x(), axis.y(), axis.z()};
}

inline Quat Rotated(const Quat& world_from_body, const Vec3& turn_body_rad) {
  const Quat turned = world_from_body * Rotation(turn_body_rad);
  return Quat(turned.coeffs() * (1.5F - turned.squaredNorm() / 2));  // Back to unit length.
}

// How far along `span`, from 0 to 1, a segment that starts at `start` comes nearest to the origin.
inline float NearestShare(const Vec3& start, const Vec3& span) {
  const float length2 = span.squaredNorm();
  return length2 > 1e-12F ? std::clamp(-start.dot(span) / length2, 0.0F, 1.0F) : 0.0F;
}

}  // namespace sortie::pilot
