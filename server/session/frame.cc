#include "server/session/frame.h"

#include "pilot/core/explain.h"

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
  switch (axes.has_earth() ? Axes::PRESET_NED : axes.preset()) {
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

Refusal OutOfRange(const char* field, const v1::Vec3& host, double limit, const char* unit) {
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
  if (!axes.has_earth()) return;
  const Axes::Earth& earth = axes.earth();
  if (!(std::abs(earth.latitude_deg()) <= 90))
    throw BadValue("axes.earth.latitude_deg", "is ", earth.latitude_deg(), "; use -90 to 90");
  if (!(std::abs(earth.longitude_deg()) <= 360))
    throw BadValue("axes.earth.longitude_deg", "is ", earth.longitude_deg(), "; use -180 to 180");
  chart_.emplace(earth.latitude_deg(), earth.longitude_deg());
}

Frame Frame::At(const Position& point) const {
  Frame here = *this;
  if (!chart_) return here;
  const auto [north, stretch] = chart_->DistortionAt(point);
  here.pilot_from_host_ = Eigen::AngleAxisd(north, Position::UnitZ()) * pilot_from_host_;
  here.north_ = static_cast<float>(north);
  here.stretch_ = stretch;
  return here;
}

void Frame::ShiftOrigin(const v1::Vec3& origin) {
  if (chart_) throw BadValue("shift_origin", "is set, but the Earth has no origin; leave it out");
  origin_ = CheckedPoint(origin, "shift_origin.origin");
}

std::optional<Quat> Frame::Orientation(float x, float y, float z, float w) const {
  const Vec3 axis = Spin({x, y, z});
  const Quat orientation(w, axis.x(), axis.y(), axis.z());
  if (!(std::abs(orientation.norm() - 1) < 0.1F)) return std::nullopt;
  // The axis has been turned towards north already, so the turn comes last.
  return chart_ ? orientation.normalized() * Unrotated() : orientation.normalized();
}

Refusal Frame::BadPoint(const Position& host, const char* field) const {
  return BadValue(field, "has (", host.x(), ", ", host.y(), ", ", host.z(), "); send ",
                  chart_ ? "degrees north, degrees east and metres up, within 1,500 km east or "
                           "west and 5,000 km north or south of axes.earth"
                         : absl::StrCat("finite numbers within ", kMaxPositionM, " m"));
}

Position Frame::CheckedPoint(const v1::Vec3& host, const char* field) const {
  Position point = Point(FromProto(host));
  if (!IsWithin(point, kMaxPositionM)) throw BadPoint(FromProto(host), field);
  return point;
}

pilot::Pose Frame::CheckedPose(const v1::Vec3& position, const v1::Quat* orientation,
                               bool is_local) const {
  const Position point = is_local ? CheckedVector(position, kMaxSizeM, "position").cast<double>()
                                  : CheckedPoint(position, "position");
  const Frame here = is_local ? Local() : At(point);
  if (orientation == nullptr) return {point, here.Unrotated()};
  const std::optional<Quat> turned =
      here.Orientation(orientation->x(), orientation->y(), orientation->z(), orientation->w());
  if (!turned) throw BadValue("orientation", "is not a unit quaternion; send one, or leave it out");
  return {point, *turned};
}

Vec3 Frame::CheckedVector(const v1::Vec3& host, double most, const char* field,
                          const char* unit) const {
  const Position vector = Vector(FromProto(host));
  if (!IsWithin(vector, most)) throw OutOfRange(field, host, most, unit);
  return vector.cast<float>();
}

void Frame::Store(const Position& pilot, v1::Vec3& host) const {
  pilot::Write(HostDirection(pilot), &host);
}

void Frame::DirectionToHost(v1::Vec3& value) const { Store(FromProto(value), value); }
void Frame::VectorToHost(v1::Vec3& value) const {
  Store(FromProto(value).cwiseQuotient(scale()), value);
}
void Frame::PointToHost(v1::Vec3& value) const {
  pilot::Write(HostPoint(FromProto(value)), &value);
}

}  // namespace sortie::server
