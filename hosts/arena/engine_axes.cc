#include "hosts/arena/engine_axes.h"

#include <cmath>

namespace sortie::arena {
namespace {

btVector3 UnitOf(Axes::Direction direction) {
  btVector3 vector(0, 0, 0);
  vector[(direction - Axes::kPlusX) / 2] = (direction - Axes::kPlusX) % 2 == 0 ? 1 : -1;
  return vector;
}

}  // namespace

EngineAxes::EngineAxes(const Axes& axes, const btVector3& origin)
    : axes_(axes),
      engine_from_arena_(
          btMatrix3x3(UnitOf(axes.forward), -UnitOf(axes.right), UnitOf(axes.up)).transpose()),
      origin_(origin) {
  if (axes.earth) chart_.emplace(*axes.earth);
}

EngineAxes EngineAxes::OnEarth(const Vec3& middle, double bearing_rad) {
  EngineAxes engine(Axes::Earth(middle.x, middle.y));
  engine.chart_.emplace(middle, bearing_rad);
  engine.engine_from_arena_ *= btMatrix3x3(btQuaternion({0, 0, 1}, -bearing_rad));
  return engine;
}

Vec3 EngineAxes::VelocityAt(const btVector3& point, const btVector3& velocity) const {
  if (!chart_) return Vector(velocity);
  return ToNed(chart_->Wrap({btTransform(btQuaternion::getIdentity(), point), velocity}).velocity);
}

Vec3 EngineAxes::Vector(const btVector3& vector) const {
  const btVector3 v = engine_from_arena_ * vector / axes_.unit_m;
  return {v.x(), v.y(), v.z()};
}

Vec3 EngineAxes::Size(const btVector3& size) const {
  const Vec3 v = Vector(size);
  return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

btVector3 EngineAxes::ArenaVector(const Vec3& vector) const {
  return btVector3(vector.x, vector.y, vector.z) * engine_from_arena_ * axes_.unit_m;
}

// By matrices, which know nothing of handedness, so that this checks the server's rule of signs.
State EngineAxes::StateOf(const Craft& craft) const {
  const auto in_engine = [&](const btMatrix3x3& m) {
    return engine_from_arena_ * m * engine_from_arena_.transpose();
  };
  btQuaternion q;
  in_engine(craft.pose.getBasis()).getRotation(q);
  const btVector3& w = craft.spin;
  const btMatrix3x3 turning = in_engine({0, -w.z(), w.y(), w.z(), 0, -w.x(), -w.y(), w.x(), 0});
  State state{Point(craft.position()),
              {static_cast<float>(q.x()), static_cast<float>(q.y()), static_cast<float>(q.z()),
               static_cast<float>(q.w())},
              Vector(craft.velocity),
              {turning[2][1], turning[0][2], turning[1][0]}};
  if (chart_) state = chart_->Wrap({craft.pose, craft.velocity, craft.spin}).ForPilots();
  state.on_ground = craft.footing.on_ground;
  return state;
}

}  // namespace sortie::arena
