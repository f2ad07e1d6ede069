#include "server/session/level_reader.h"

#include "server/session/shape_reader.h"
#include "server/session/unknown_fields.h"

namespace sortie::server {
namespace {

// A wall of no thickness is given this much, so that its frame can be inverted.
constexpr float kThinnestM = 1e-3F;

pilot::Placement ReadPose(const v1::Piece& piece, const Frame& frame) {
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
  if (!(length_m >= kThinnestM && length_m <= kMaxSizeM)) {
    throw BadValue(field, "is ", length, "; use from ", kThinnestM, " to ", kMaxSizeM, " m");
  }
  return static_cast<float>(length_m);
}

}  // namespace

size_t LevelReader::TrianglesInUse() {
  std::erase_if(retired_, [&](const auto& shape) {
    if (shape.first.expired()) triangles_ -= shape.second;
    return shape.first.expired();
  });
  return triangles_;
}

void LevelReader::AddChunk(const v1::ShapeChunk& chunk) {
  if (partial_ &&
      (partial_->name() != chunk.name() || partial_->kind_case() != chunk.kind_case())) {
    context_.problems.Report(
        BadValue(
            "more",
            "promised another chunk, but a different shape began; send a shape's chunks together"),
        absl::StrCat("shape ", Quoted(partial_->name())));
    partial_.reset();
  }
  if (!partial_) {
    partial_ = chunk;
  } else if (chunk.has_height_field()) {
    partial_->mutable_height_field()->mutable_heights()->MergeFrom(chunk.height_field().heights());
  } else {
    partial_->MergeFrom(chunk);
  }
  CheckLimit(TrianglesInUse() + CountTriangles(*partial_), context_.limits.max_triangles,
             "triangles");
  if (chunk.more() && !FindUnknownWithin(chunk)) return;
  const v1::ShapeChunk whole = *std::exchange(partial_, std::nullopt);
  try {
    Finish(whole);
  } catch (const Refusal& refusal) {
    context_.problems.Report(refusal, absl::StrCat("shape ", Quoted(whole.name())));
  }
}

void LevelReader::Finish(const v1::ShapeChunk& whole) {
  if (const auto unknown = FindUnknownWithin(whole)) throw Refusal(*unknown);
  CheckName(whole.name(), "name");
  Shape shape{context_.world.level().MakeMesh(ReadShape(whole, context_.frame)),
              CountTriangles(whole)};
  triangles_ += shape.triangles;
  std::swap(shapes_[whole.name()], shape);
  if (shape.mesh) retired_.emplace_back(shape.mesh, shape.triangles);
  CheckLimit(shapes_.size(), context_.limits.max_definitions, "shapes");
}

void LevelReader::PlaceInstance(const v1::Piece& piece, pilot::Placement placement) {
  const v1::Instance& instance = piece.instance();
  const auto shape = shapes_.find(instance.shape());
  if (shape == shapes_.end()) {
    throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "instance.shape",
                  absl::StrCat("there is no shape ", Quoted(instance.shape()),
                               "; send all of its chunks, without fault, before this tick"));
  }
  if (instance.has_scale()) {
    // Each factor follows its axis, and keeps its own sign.
    const Position scale = context_.frame.Direction(FromProto(instance.scale()))
                               .cwiseProduct(context_.frame.Direction(Position::Ones()));
    const pilot::Mesh& mesh = *shape->second.mesh;
    const Position reach = mesh.centre().cwiseAbs() + mesh.half_size().cast<double>();
    if (!IsWithin(scale, 1e6) || scale.cwiseAbs().minCoeff() < 1e-6 ||
        !IsWithin(scale.cwiseProduct(reach), kMaxSizeM)) {
      throw BadValue("instance.scale", "needs factors from 1e-6 to 1e6 that keep the piece within ",
                     kMaxSizeM, " m");
    }
    placement.scale = scale.cast<float>();
  }
  context_.world.level().Place(piece.name(), shape->second.mesh, placement);
}

void LevelReader::Place(const v1::Piece& piece) {
  CheckName(piece.name(), "name");
  pilot::Level& level = context_.world.level();
  pilot::Placement placement = ReadPose(piece, context_.frame);
  switch (piece.shape_case()) {
    case v1::Piece::kBox:
      placement.scale = ReadBoxSize(piece.box(), context_.frame);
      level.PlaceBox(piece.name(), placement);
      break;
    case v1::Piece::kSphere:
      level.PlaceSphere(piece.name(), placement.position,
                        ReadLength(piece.sphere().radius(), context_.frame, "sphere.radius"));
      break;
    case v1::Piece::kInstance:
      PlaceInstance(piece, placement);
      break;
    case v1::Piece::SHAPE_NOT_SET:
      throw BadValue("shape", "is missing; give the piece one");
  }
  CheckLimit(level.piece_count(), context_.limits.max_pieces, "pieces");
}

}  // namespace sortie::server
