#pragma once

#include <optional>

#include "pilot/space/bodies.h"
#include "proto/ranges.h"
#include "server/session/chart.h"
#include "server/session/errors.h"
#include "sortie/v1/space.pb.h"

namespace sortie::server {

using pilot::Position;
using pilot::Quat;
using pilot::Vec3;

inline Position FromProto(const v1::Vec3& v) { return {v.x(), v.y(), v.z()}; }

// Converts between the host's coordinates and the pilot's. The pilot's origin never moves, so it
// does not notice when the host's does. On the Earth, a direction means something else at each
// place, so it is converted by the frame At that place.
class Frame {
 public:
  // Throws Refusal for axes that make no coordinate system.
  explicit Frame(const v1::Axes& axes);

  // For places that are measured from a ship or a piece.
  Frame Local() const {
    Frame local = *this;
    local.origin_.setZero();
    local.chart_.reset();
    return local;
  }
  // For what belongs to a point of the pilot's. Call it on the world's own frame.
  Frame At(const Position& point) const;

  bool is_round() const { return chart_.has_value(); }
  double unit_m() const { return unit_m_; }
  // The host's origin, as the pilot has it.
  const Position& origin() const { return origin_; }
  // These two are as in Chart::Distortion.
  float north() const { return north_; }
  double stretch() const { return stretch_; }
  void ShiftOrigin(const v1::Vec3& origin);

  Position Direction(const Position& host) const { return pilot_from_host_ * host; }
  Position Vector(const Position& host) const { return Direction(host).cwiseProduct(scale()); }
  Position Point(const Position& host) const {
    return chart_ ? chart_->PointOf(host) : origin_ + Vector(host);
  }
  // A rotation's axis flips with the handedness.
  Vec3 Spin(const Position& host) const { return (Direction(host) * handedness_).cast<float>(); }
  // Empty unless it is near enough to a unit quaternion.
  std::optional<Quat> Orientation(float x, float y, float z, float w) const;

  // These throw Refusal, naming `field`, for a value that is not finite or is out of range.
  Position CheckedPoint(const v1::Vec3& host, const char* field) const;
  Refusal BadPoint(const Position& host, const char* field) const;
  // Of a message with a position and an orientation. `is_local` is for one in a parent's axes.
  template <class Message>
  pilot::Pose CheckedPose(const Message& given, bool is_local) const {
    return CheckedPose(given.position(), given.has_orientation() ? &given.orientation() : nullptr,
                       is_local);
  }
  Vec3 CheckedVector(const v1::Vec3& host, double most, const char* field,
                     const char* unit = "m") const;

  Position HostDirection(const Position& pilot) const {
    return pilot_from_host_.transpose() * pilot;
  }
  // These rewrite a value that is in the pilot's frame.
  void DirectionToHost(v1::Vec3& value) const;
  void VectorToHost(v1::Vec3& value) const;
  void PointToHost(v1::Vec3& value) const;
  Position HostPoint(const Position& pilot) const {
    return chart_ ? chart_->PlaceOf(pilot) : HostDirection((pilot - origin_) / unit_m_);
  }

 private:
  Position scale() const { return {unit_m_ * stretch_, unit_m_ * stretch_, unit_m_}; }
  Quat Unrotated() const { return Quat(Eigen::AngleAxisf(north_, Vec3::UnitZ())); }
  pilot::Pose CheckedPose(const v1::Vec3& position, const v1::Quat* orientation,
                          bool is_local) const;
  void Store(const Position& pilot, v1::Vec3& host) const;

  Eigen::Matrix3d pilot_from_host_;
  double handedness_;
  double unit_m_;
  Position origin_ = Position::Zero();
  std::optional<Chart> chart_;
  float north_ = 0;
  double stretch_ = 1;
};

// False for NaN too.
inline bool IsWithin(const Position& value, double limit) {
  return (value.array().abs() <= limit).all();
}

}  // namespace sortie::server
