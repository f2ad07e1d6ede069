#include "server/session/level_reader.h"

namespace sortie::server {
namespace {

// A wall of no thickness is given this much, so that its frame can be inverted.
constexpr float kThinnestM = 1e-3F;

Refusal UnknownPiece(const char* field) {
  return {v1::Problem::CODE_UNKNOWN_ID, field, "there is no piece of this name; place it first"};
}

pilot::Placement ReadPlacement(const v1::Piece& piece, const Context& context) {
  const auto [position, orientation] = context.frame.CheckedPose(piece, piece.has_parent_id());
  pilot::Placement placement{position, orientation};
  placement.is_door = piece.door();
  placement.is_hull = piece.is_hull();
  if (piece.has_parent_id())
    placement.parent = context.ShipFor(piece.parent_id(), "parent_id").handle;
  if (piece.is_hull() && !piece.has_parent_id())
    throw BadValue("is_hull", "needs parent_id, the ship whose hull it is");
  return placement;
}

std::optional<pilot::Rates> ReadRates(const v1::MovePiece& move, const Frame& frame) {
  if (!move.has_velocity() && !move.has_angular_velocity()) return std::nullopt;
  const Position spin = FromProto(move.angular_velocity());
  if (!IsWithin(spin, kMaxSpinRadPerS))
    throw BadValue("angular_velocity", "needs finite numbers within ", kMaxSpinRadPerS, " rad/s");
  return {
      {frame.CheckedVector(move.velocity(), kMaxSpeedMps, "velocity", "m/s"), frame.Spin(spin)}};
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
  pilot::Placement pose = ReadPlacement(piece, context_);
  const pilot::Level& level = context_.world.level();
  const bool is_new = level.Find(name) == nullptr;
  if (is_new && !waiting_.contains(name)) {
    CheckLimit(level.piece_count() + new_waiting_ + 1, context_.limits.max_pieces, "pieces",
               "place_piece");
  }
  std::optional<Waiting> waiting;
  switch (piece.shape_case()) {
    case v1::Piece::kBox:
      pose.scale = ReadBoxSize(piece.box(), frame);
      extent_.BeforeEdit(name);
      primitives_.PlaceBox(name, pose);
      break;
    case v1::Piece::kSphere:
      PlaceCapsule(name, pose, ReadLength(piece.sphere().radius(), frame, "sphere.radius"), 0);
      break;
    case v1::Piece::kCapsule: {
      const float radius_m = ReadLength(piece.capsule().radius(), frame, "capsule.radius");
      const float length_m =
          ReadLength(piece.capsule().height(), frame, "capsule.height") - 2 * radius_m;
      if (length_m < 0)
        throw BadValue("capsule.height",
                       "is less than twice the radius; measure it from tip to tip");
      PlaceCapsule(name, pose, radius_m, length_m);
      break;
    }
    case v1::Piece::kInstance:
      waiting = ReadInstance(piece.instance(), pose);
      // A wide one would not reach to where the host has its edges.
      if (!pose.parent)
        waiting->placement.scale.head<2>() *= static_cast<float>(frame.At(pose.position).stretch());
      break;
    case v1::Piece::SHAPE_NOT_SET:
      throw BadValue("shape", "is missing; give the piece one");
  }
  StopWaiting(name);
  if (!waiting) return;
  waiting->is_new = is_new;
  new_waiting_ += is_new ? 1 : 0;
  const auto added = waiting_.emplace(name, std::move(*waiting)).first;
  due_.emplace(added->second.shape.usable_at_s, added->first);
}

void LevelReader::PlaceCapsule(const std::string& name, const pilot::Placement& pose,
                               float radius_m, float length_m) {
  const size_t limit = context_.limits.max_triangles;
  const size_t more = primitives_.TrianglesFor(radius_m, length_m);
  if (primitives_.triangle_count() + more > limit) primitives_.DropUnused();
  CheckLimit(primitives_.triangle_count() + more, limit, "triangles", "place_piece");
  extent_.BeforeEdit(name);
  primitives_.PlaceCapsule(name, pose, radius_m, length_m);
}

bool LevelReader::StopWaiting(const std::string& name) {
  const auto found = waiting_.find(name);
  if (found == waiting_.end()) return false;
  new_waiting_ -= found->second.is_new ? 1 : 0;
  due_.erase({found->second.shape.usable_at_s, found->first});
  waiting_.erase(found);
  return true;
}

void LevelReader::Move(const v1::MovePiece& move) {
  const pilot::Piece* piece = context_.world.level().Find(move.name());
  const auto waiting = waiting_.find(move.name());
  if (piece == nullptr && waiting == waiting_.end()) throw UnknownPiece("move_piece.name");
  pilot::Placement* next = waiting != waiting_.end() ? &waiting->second.placement : nullptr;
  const pilot::ShipHandle parent = (next != nullptr ? *next : piece->placement).parent;
  const auto [position, orientation] = context_.frame.CheckedPose(move, static_cast<bool>(parent));
  const std::optional<pilot::Rates> rates =
      ReadRates(move, parent ? context_.frame : context_.frame.At(position));
  if (piece != nullptr && piece->placement.parent == parent) {
    extent_.BeforeEdit(move.name());
    context_.world.level().Move(move.name(), position, orientation, rates);
  }
  if (next == nullptr) return;
  next->position = position;
  next->orientation = orientation;
}

void LevelReader::Remove(const std::string& name) {
  const bool placed = context_.world.level().Remove(name);
  if (!StopWaiting(name) && !placed) throw UnknownPiece("remove_piece.name");
}

void LevelReader::PlaceWaiting() {
  while (!due_.empty() && due_.begin()->first <= context_.world.now_s()) {
    const std::string name(due_.begin()->second);
    const Waiting& piece = waiting_.at(name);
    const pilot::ShipHandle parent = piece.placement.parent;
    extent_.BeforeEdit(name);
    if (parent && pilot::Find(context_.world.ships(), parent) == nullptr) {
      context_.world.level().Remove(name);
    } else {
      context_.world.level().Place(name, piece.shape.mesh.get(), piece.placement);
    }
    StopWaiting(name);
  }
}

}  // namespace sortie::server
