// Stands in for your engine. Z is up, X is forward and Y is to the left, in metres.
#pragma once

#include <sortie/sortie.h>

#include <cmath>

using Vec = SortieVec3;
inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator*(double k, Vec v) { return {k * v.x, k * v.y, k * v.z}; }
inline Vec operator-(Vec a, Vec b) { return a + -1 * b; }
inline double Dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double Length(Vec v) { return std::sqrt(Dot(v, v)); }
inline Vec Cross(Vec a, Vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Vec Rotate(SortieQuat q, Vec v) {
  const Vec axis{q.x, q.y, q.z};
  return v + 2 * Cross(axis, Cross(axis, v) + q.w * v);
}

// Turns it further by a small rotation about the world's axes, in radians.
inline SortieQuat Turn(SortieQuat q, Vec by) {
  const Vec axis{q.x, q.y, q.z};
  const Vec v = axis + 0.5 * (q.w * by + Cross(by, axis));
  const double w = q.w - 0.5 * Dot(by, axis), size = std::sqrt(Dot(v, v) + w * w);
  return {float(v.x / size), float(v.y / size), float(v.z / size), float(w / size)};
}

struct Box {
  Vec center, size;

  bool Holds(Vec point) const {
    const Vec to = 2 * (point - center);
    return std::abs(to.x) < size.x && std::abs(to.y) < size.y && std::abs(to.z) < size.z;
  }
};

constexpr double kStepS = 1.0 / 60;

// Moves a ship through one step, just as a player's controls would.
inline void Move(SortieState& ship, const SortieCommands& stick) {
  constexpr double kAccelMps2 = 20, kTurnRadPerS = 1.57;
  const Vec push{stick.throttle, -stick.strafe_right, stick.strafe_up};
  const Vec turn{stick.roll, -stick.pitch, -stick.yaw};
  ship.velocity = ship.velocity + kAccelMps2 * kStepS * Rotate(ship.orientation, push);
  ship.angular_velocity = kTurnRadPerS * Rotate(ship.orientation, turn);
  ship.position = ship.position + kStepS * ship.velocity;
  ship.orientation = Turn(ship.orientation, kStepS * ship.angular_velocity);
}
