#include "server/session/frame.h"

#include "server/session/errors.h"

namespace sortie::server {
namespace {

using v1::Axes;

Axes::Custom Named(Axes::Direction forward, Axes::Direction right, Axes::Direction up,
                   double unit_m) {
  Axes::Custom axes;
  axes.set_forward(forward);
  axes.set_right(right);
  axes.set_up(up);
  axes.set_unit_m(unit_m);
  return axes;
}

Axes::Custom Spelled(const Axes& axes) {
  if (axes.has_custom()) return axes.custom();
  switch (axes.preset()) {
    case Axes::PRESET_UNITY:
      return Named(Axes::DIRECTION_PLUS_Z, Axes::DIRECTION_PLUS_X, Axes::DIRECTION_PLUS_Y, 1);
    case Axes::PRESET_UNREAL:
      return Named(Axes::DIRECTION_PLUS_X, Axes::DIRECTION_PLUS_Y, Axes::DIRECTION_PLUS_Z, 0.01);
    case Axes::PRESET_GODOT:
      return Named(Axes::DIRECTION_MINUS_Z, Axes::DIRECTION_PLUS_X, Axes::DIRECTION_PLUS_Y, 1);
    case Axes::PRESET_NED:
      return Named(Axes::DIRECTION_PLUS_X, Axes::DIRECTION_PLUS_Y, Axes::DIRECTION_MINUS_Z, 1);
    default:
      return Named(Axes::DIRECTION_PLUS_X, Axes::DIRECTION_MINUS_Y, Axes::DIRECTION_PLUS_Z, 1);
  }
}

Position UnitVector(Axes::Direction direction) {
  if (direction < Axes::DIRECTION_PLUS_X || direction > Axes::DIRECTION_MINUS_Z)
    return Position::Zero();
  return Position::Unit((direction - 1) / 2) * (direction % 2 == 1 ? 1 : -1);
}

Refusal OutOfRange(const char* field, const v1::Vec3& host, double limit, const char* unit = "m") {
  return BadValue(field, "is (", host.x(), ", ", host.y(), ", ", host.z(),
                  "); send finite numbers within ", limit, " ", unit);
}

}  // namespace

Frame::Frame(const Axes& axes) {
  const Axes::Custom spelled = Spelled(axes);
  pilot_from_host_.row(0) = UnitVector(spelled.forward());
  pilot_from_host_.row(1) = -UnitVector(spelled.right());
  pilot_from_host_.row(2) = UnitVector(spelled.up());
  handedness_ = pilot_from_host_.determinant();
  if (handedness_ == 0) {
    throw BadValue("axes.custom", "needs forward, right and up along three different axes");
  }
  unit_m_ = spelled.has_unit_m() ? spelled.unit_m() : 1;
  if (!(unit_m_ >= 1e-6 && unit_m_ <= 1e6)) {
    throw BadValue("axes.custom.unit_m", "is ", unit_m_, "; use a value from 1e-6 to 1e6");
  }
}

void Frame::ShiftOrigin(const v1::Vec3& origin) {
  origin_ = CheckedPoint(origin, "shift_origin.origin");
}

std::optional<Quat> Frame::Orientation(float x, float y, float z, float w) const {
  const Vec3 axis = Spin({x, y, z});
  const Quat orientation(w, axis.x(), axis.y(), axis.z());
  if (!(std::abs(orientation.norm() - 1) < 0.1F)) return std::nullopt;
  return orientation.normalized();
}

Position Frame::CheckedPoint(const v1::Vec3& host, const char* field) const {
  Position point = Point(FromProto(host));
  if (!IsWithin(point, kMaxPositionM)) throw OutOfRange(field, host, kMaxPositionM);
  return point;
}

Quat Frame::CheckedOrientation(const v1::Quat& host) const {
  const std::optional<Quat> orientation = Orientation(host.x(), host.y(), host.z(), host.w());
  if (!orientation)
    throw BadValue("orientation", "is not a unit quaternion; send one, or leave it out");
  return *orientation;
}

Vec3 Frame::CheckedVector(const v1::Vec3& host, double most, const char* field,
                          const char* unit) const {
  const Position vector = Vector(FromProto(host));
  if (!IsWithin(vector, most)) throw OutOfRange(field, host, most, unit);
  return vector.cast<float>();
}

void Frame::Store(const Position& pilot, v1::Vec3& host) const {
  const Position turned = HostDirection(pilot);
  host.set_x(turned.x());
  host.set_y(turned.y());
  host.set_z(turned.z());
}

void Frame::DirectionToHost(v1::Vec3& value) const { Store(FromProto(value), value); }
void Frame::VectorToHost(v1::Vec3& value) const { Store(FromProto(value) / unit_m_, value); }
void Frame::PointToHost(v1::Vec3& value) const {
  Store((FromProto(value) - origin_) / unit_m_, value);
}

}  // namespace sortie::server
