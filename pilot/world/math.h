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

inline Vec3 Between(const Position& from, const Position& to) { return (to - from).cast<float>(); }
inline float Distance(const Position& a, const Position& b) { return Between(a, b).norm(); }
inline Position Moved(const Position& from, const Vec3& by) { return from + by.cast<double>(); }

inline Vec3 UnitOr(const Vec3& v, const Vec3& otherwise) {
  const float length = v.norm();
  return length > 1e-6F ? Vec3(v / length) : otherwise;
}

inline Vec3 Limited(const Vec3& v, float max_length) {
  const float length = v.norm();
  return length > max_length ? Vec3(v * (max_length / length)) : v;
}

inline Vec3 Across(const Vec3& v, const Vec3& unit) { return v - unit * unit.dot(v); }
inline Vec3 Flat(const Vec3& v) { return {v.x(), v.y(), 0}; }
inline Vec3 Nose(const Quat& world_from_body) { return world_from_body * Vec3::UnitX(); }

// The level direction to the right of `forward`.
inline Vec3 RightOf(const Vec3& forward) {
  return UnitOr(forward.cross(Vec3::UnitZ()), -Vec3::UnitY());
}

inline float AngleBetween(const Vec3& a, const Vec3& b) {
  return std::atan2(a.cross(b).norm(), a.dot(b));
}

inline Quat Rotated(const Quat& world_from_body, const Vec3& turn_body_rad) {
  const float angle = turn_body_rad.norm();
  if (angle < 1e-7F) return world_from_body;
  return (world_from_body * Quat(Eigen::AngleAxisf(angle, turn_body_rad / angle))).normalized();
}

// How far along `span`, from 0 to 1, a segment that starts at `start` comes nearest to the origin.
inline float NearestShare(const Vec3& start, const Vec3& span) {
  const float length2 = span.squaredNorm();
  return length2 > 1e-12F ? std::clamp(-start.dot(span) / length2, 0.0F, 1.0F) : 0.0F;
}

}  // namespace sortie::pilot
