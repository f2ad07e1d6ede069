#include "server/session/level_reader.h"

namespace sortie::server {
namespace {

// A wall of no thickness is given this much, so that its frame can be inverted.
constexpr float kThinnestM = 1e-3F;

Refusal UnknownPiece(const char* field) {
  return {v1::Problem::CODE_UNKNOWN_ID, field, "there is no piece of this name; place it first"};
}

template <class Message>
pilot::Placement ReadPose(const Message& piece, const Frame& frame) {
  pilot::Placement placement{.position = frame.CheckedPoint(piece.position(), "position")};
  if (!piece.has_orientation()) return placement;
  const v1::Quat& q = piece.orientation();
  const std::optional<Quat> orientation = frame.Orientation(q.x(), q.y(), q.z(), q.w());
  if (!orientation)
    throw BadValue("orientation", "is not a unit quaternion; send one, or leave it out");
  placement.orientation = *orientation;
  return placement;
}

Vec3 ReadBoxSize(const v1::Box& box, const Frame& frame) {
  const Vec3 size = frame.CheckedVector(box.size(), kMaxSizeM, "box.size").cwiseAbs();
  if (FromProto(box.size()).minCoeff() < 0 || (size.array() > 0).count() < 2) {
    throw BadValue("box.size", "needs at least two edges above 0, and none below");
  }
  return size.cwiseMax(kThinnestM);
}

float ReadLength(double length, const Frame& frame, const char* field) {
  const double length_m = length * frame.unit_m();
  if (!(length_m >= kMinSizeM && length_m <= kMaxSizeM)) {
    throw BadValue(field, "is ", length, "; use from ", kMinSizeM, " to ", kMaxSizeM, " m");
  }
  return static_cast<float>(length_m);
}

}  // namespace

LevelReader::Waiting LevelReader::ReadInstance(const v1::Instance& instance,
                                               const pilot::Placement& pose) const {
  Waiting read{shapes_.Get(instance.shape(), "instance.shape"), pose};
  if (!instance.has_scale()) return read;
  // Each factor follows its axis, and keeps its own sign.
  const Position scale = context_.frame.Direction(FromProto(instance.scale()))
                             .cwiseProduct(context_.frame.Direction(Position::Ones()));
  if (!IsWithin(scale, kMaxScale) || scale.cwiseAbs().minCoeff() < 1 / kMaxScale ||
      !IsWithin(scale.cwiseProduct(read.shape.reach_m), kMaxSizeM)) {
    throw BadValue("instance.scale", "needs factors from 1e-6 to 1e6 that keep the piece within ",
                   kMaxSizeM, " m");
  }
  read.placement.scale = scale.cast<float>();
  return read;
}

void LevelReader::Place(const v1::Piece& piece) {
  const std::string& name = piece.name();
  const Frame& frame = context_.frame;
  CheckName(name, "name");
  pilot::Placement pose = ReadPose(piece, frame);
  switch (piece.shape_case()) {
    case v1::Piece::kBox:
      pose.scale = ReadBoxSize(piece.box(), frame);
      primitives_.PlaceBox(name, pose);
      NotePlaced(pose.position, pose.scale.cast<double>().norm());
      break;
    case v1::Piece::kSphere: {
      const float radius_m = ReadLength(piece.sphere().radius(), frame, "sphere.radius");
      primitives_.PlaceCapsule(name, pose, radius_m, 0);
      NotePlaced(pose.position, 2 * radius_m);
      break;
    }
    case v1::Piece::kCapsule: {
      const float radius_m = ReadLength(piece.capsule().radius(), frame, "capsule.radius");
      const float length_m =
          ReadLength(piece.capsule().height(), frame, "capsule.height") - 2 * radius_m;
      if (length_m < 0)
        throw BadValue("capsule.height",
                       "is less than twice the radius; measure it from tip to tip");
      primitives_.PlaceCapsule(name, pose, radius_m, length_m);
      NotePlaced(pose.position, 2 * radius_m + length_m);
      break;
    }
    case v1::Piece::kInstance:
      waiting_.insert_or_assign(name, ReadInstance(piece.instance(), pose));
      break;
    case v1::Piece::SHAPE_NOT_SET:
      throw BadValue("shape", "is missing; give the piece one");
  }
  if (!piece.has_instance()) waiting_.erase(name);
  CheckLimit(context_.world.level().piece_count() + waiting_.size(), context_.limits.max_pieces,
             "pieces");
  CheckLimit(primitives_.triangle_count(), context_.limits.max_triangles, "triangles");
}

void LevelReader::Move(const v1::MovePiece& move) {
  const pilot::Placement pose = ReadPose(move, context_.frame);
  const bool placed = context_.world.level().Move(move.name(), pose.position, pose.orientation);
  if (placed) NotePlaced(pose.position, 0);
  if (const auto waiting = waiting_.find(move.name()); waiting != waiting_.end()) {
    waiting->second.placement = {pose.position, pose.orientation, waiting->second.placement.scale};
  } else if (!placed) {
    throw UnknownPiece("move_piece.name");
  }
}

void LevelReader::Remove(const std::string& name) {
  const bool placed = context_.world.level().Remove(name);
  if (waiting_.erase(name) == 0 && !placed) throw UnknownPiece("remove_piece.name");
}

void LevelReader::PlaceWaiting() {
  std::erase_if(waiting_, [&](const auto& named) {
    const Waiting& piece = named.second;
    if (piece.shape.usable_at_s > context_.world.now_s()) return false;
    context_.world.level().Place(named.first, piece.shape.mesh.get(), piece.placement);
    NotePlaced(piece.placement.position,
               piece.shape.reach_m.cwiseProduct(piece.placement.scale.cast<double>()).norm());
    return true;
  });
}

void LevelReader::NotePlaced(const Position& position, double reach_m) {
  positions_.extend(position);
  reach_m_ = std::max(reach_m_, reach_m);
  unchecked_ = true;
}

void LevelReader::CheckExtent() {
  const double limit_m = context_.limits.max_level_extent_m;
  if (!std::exchange(unchecked_, false) || positions_.sizes().maxCoeff() + 2 * reach_m_ <= limit_m)
    return;
  pilot::Bounds whole;
  context_.world.level().VisitPieces(
      [&](const std::string&, const pilot::Level::Piece& piece) { whole.extend(piece.bounds); });
  // A piece's bounds serve as its position, so a level that travels leaves its past behind.
  positions_ = whole;
  if (whole.isEmpty() || whole.sizes().maxCoeff() <= limit_m) return;
  throw StreamError(absl::StatusCode::kResourceExhausted,
                    absl::StrCat("the level is ", whole.sizes().maxCoeff(),
                                 " m across, and this server's limit is ", limit_m,
                                 " m; check the unit of length, and leave out far scenery"));
}

}  // namespace sortie::server
