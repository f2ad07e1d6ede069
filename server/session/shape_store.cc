#include "server/session/shape_store.h"

#include "server/session/shape_reader.h"
#include "server/session/unknown_fields.h"

namespace sortie::server {
namespace {

// Fewer than this are indexed within a few milliseconds.
constexpr size_t kLargeShapeTriangles = 10'000;
// Several times slower than indexing really is.
constexpr double kTrianglesPerS = 500'000;

}  // namespace

void ShapeStore::CheckRoom(size_t triangles) {
  const size_t limit = context_.limits.max_triangles;
  unswept_ += triangles;
  if (unswept_ >= retired_.size() || triangles_ + triangles > limit) {
    unswept_ = 0;
    std::erase_if(retired_, [&](const Shape& shape) {
      const bool unused =
          shape.usable_at_s < context_.world.now_s() && shape.mesh.get().use_count() == 1;
      if (unused) triangles_ -= shape.triangles;
      return unused;
    });
  }
  CheckLimit(triangles_ + triangles, limit, "triangles", "shape_chunk");
}

void ShapeStore::AddChunk(const v1::ShapeChunk& chunk) {
  if (refused_ == chunk.name()) {
    if (!chunk.more()) refused_.reset();
    return;
  }
  refused_.reset();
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
  try {
    CheckRoom(CountTriangles(*partial_));
    if (chunk.more() && !FindUnknownWithin(chunk)) return;
    Finish(*partial_);
  } catch (const Refusal& refusal) {
    context_.problems.Report(refusal, absl::StrCat("shape ", Quoted(chunk.name())));
    if (refusal.code == v1::Problem::CODE_OVER_LIMIT)
      context_.problems.Omit({v1::Omission::KIND_SHAPE, chunk.name(), 0});
    if (chunk.more()) refused_ = chunk.name();
  }
  partial_.reset();
}

void ShapeStore::Finish(const v1::ShapeChunk& whole) {
  if (const auto unknown = FindUnknownWithin(whole)) throw Refusal(*unknown);
  CheckName(whole.name(), "name");
  if (!shapes_.contains(whole.name()))
    CheckLimit(shapes_.size() + 1, context_.limits.max_definitions, "shapes", "shape_chunk");
  pilot::MeshData data = ReadShape(whole, context_.frame);
  Shape shape{.usable_at_s = pilot::kNever,
              .reach_m = Position::Zero(),
              .triangles = CountTriangles(whole)};
  for (const Vec3& vertex : data.vertices)
    shape.reach_m = shape.reach_m.cwiseMax(vertex.cwiseAbs().cast<double>());

  const bool later = context_.world.has_begun() && shape.triangles >= kLargeShapeTriangles;
  shape.mesh =
      std::async(later ? std::launch::async : std::launch::deferred,
                 [device = context_.world.level().device(), data = std::move(data)]() mutable {
                   return std::make_shared<const pilot::Mesh>(device, std::move(data));
                 });
  if (later) {
    shape.usable_at_s =
        context_.world.now_s() + static_cast<double>(shape.triangles) / kTrianglesPerS;
  } else {
    shape.mesh.get();
  }
  triangles_ += shape.triangles;
  if (shapes_.contains(whole.name())) Remove(whole.name());
  shapes_.emplace(whole.name(), std::move(shape));
}

const ShapeStore::Shape& ShapeStore::Get(const std::string& name, const char* field) const {
  const auto found = shapes_.find(name);
  if (found != shapes_.end()) return found->second;
  throw Refusal(v1::Problem::CODE_UNKNOWN_ID, field,
                absl::StrCat("there is no shape ", Quoted(name),
                             "; send all of its chunks, without fault, before this tick"));
}

void ShapeStore::Remove(const std::string& name) {
  retired_.push_back(Get(name, "remove_shape.name"));
  shapes_.erase(name);
}

}  // namespace sortie::server
