#pragma once

#include "hosts/arena/craft.h"
#include "hosts/arena/globe.h"

namespace sortie::arena {

// Makes the arena speak to the server as another engine would: in its axes, unit and origin. With
// Axes::Earth, the arena is a chart about the middle of the theatre.
class EngineAxes {
 public:
  EngineAxes() : EngineAxes(Axes::ZUp()) {}
  // `origin` is where the engine's origin lies in the arena.
  explicit EngineAxes(const Axes& axes, const btVector3& origin = {0, 0, 0});
  // With the arena's x along that compass bearing.
  static EngineAxes OnEarth(const Vec3& middle, double bearing_rad);

  const Axes& axes() const { return axes_; }
  void MoveOrigin(const btVector3& origin) { origin_ = origin; }

  Vec3 Point(const btVector3& point) const {
    return chart_ ? chart_->PlaceOf(point) : Vector(point - origin_);
  }
  Vec3 Vector(const btVector3& vector) const;
  Vec3 VelocityAt(const btVector3& point, const btVector3& velocity) const;
  Vec3 Size(const btVector3& size) const;
  double Length(double length_m) const { return length_m / axes_.unit_m; }
  State StateOf(const Craft& craft) const;

  btVector3 ArenaVector(const Vec3& vector) const;
  btVector3 ArenaPoint(const Vec3& point) const {
    return chart_ ? chart_->PointOf(point) : ArenaVector(point) + origin_;
  }

 private:
  Axes axes_;
  btMatrix3x3 engine_from_arena_;
  btVector3 origin_;
  std::optional<Chart> chart_;
};

}  // namespace sortie::arena
