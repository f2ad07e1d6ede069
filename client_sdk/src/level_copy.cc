#include "client_sdk/src/level_copy.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

// About a megabyte, which a game loop can serialise without dropping a frame.
constexpr size_t kNumbersPerChunk = 250'000;

template <class... Text>
Status Invalid(const char* kind, const std::string& name, const Text&... text) {
  return {Status::Code::kInvalidArgument, absl::StrCat(kind, " \"", name, "\": ", text...)};
}

Status BadName(const std::string& name) {
  return Invalid("piece", name, "its name needs to be UTF-8 of up to 256 bytes");
}

bool AllFinite(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

// Appends chunks with the numbers in the column that `column_of` picks.
template <class Number, class ColumnOf>
void Split(std::span<const Number> numbers, ColumnOf column_of,
           std::vector<v1::ShapeChunk>& chunks) {
  for (size_t start = 0; start < numbers.size(); start += kNumbersPerChunk) {
    const auto part = numbers.subspan(start, std::min(kNumbersPerChunk, numbers.size() - start));
    column_of(chunks.emplace_back())->Add(part.begin(), part.end());
  }
}

}  // namespace

void LevelCopy::Store(const std::string& name, std::vector<v1::ShapeChunk> chunks) {
  Chunks& stored = shapes_[name];
  stored.clear();
  for (v1::ShapeChunk& chunk : chunks) {
    chunk.set_name(name);
    chunk.set_more(&chunk != &chunks.back());
    auto request = std::make_shared<v1::FlyRequest>();
    *request->mutable_shape_chunk() = std::move(chunk);
    stored.push_back(request);
    outbox_.before_tick.push_back(request);
  }
}

Status LevelCopy::DefineMesh(const std::string& name, std::span<const float> vertices,
                             std::span<const uint32_t> indices) {
  if (!IsUsableName(name)) return BadName(name);
  if (indices.empty() || vertices.size() % 3 != 0 || indices.size() % 3 != 0) {
    return Invalid("mesh", name, "it has ", vertices.size(), " coordinates and ", indices.size(),
                   " indices; give three for each vertex and triangle, and at least one triangle");
  }
  if (!AllFinite(vertices)) return Invalid("mesh", name, "a vertex is not finite");
  const auto highest = std::ranges::max_element(indices);
  if (*highest >= vertices.size() / 3) {
    return Invalid("mesh", name, "index ", *highest, " in triangle ",
                   (highest - indices.begin()) / 3, " is out of range: there are ",
                   vertices.size() / 3, " vertices, counted from 0");
  }
  std::vector<v1::ShapeChunk> chunks;
  Split(
      vertices, [](v1::ShapeChunk& c) { return c.mutable_mesh()->mutable_vertices(); }, chunks);
  Split(
      indices, [](v1::ShapeChunk& c) { return c.mutable_mesh()->mutable_indices(); }, chunks);
  Store(name, std::move(chunks));
  return {};
}

Status LevelCopy::DefineHeightField(const std::string& name, const HeightField& field) {
  if (!IsUsableName(name)) return BadName(name);
  const size_t count = field.heights.size();
  if (field.columns < 2 || count % field.columns != 0 || count / field.columns < 2) {
    return Invalid("height field", name, "it has ", count, " heights for ", field.columns,
                   " columns; give 2 or more whole rows of 2 or more columns");
  }
  if (!AllFinite(field.heights) || !(field.row_spacing > 0 && field.column_spacing > 0)) {
    return Invalid("height field", name, "it needs finite heights, and both spacings above 0");
  }
  std::vector<v1::ShapeChunk> chunks;
  Split(
      field.heights, [](v1::ShapeChunk& c) { return c.mutable_height_field()->mutable_heights(); },
      chunks);
  v1::HeightField& first = *chunks.front().mutable_height_field();
  first.set_columns(field.columns);
  first.set_row_spacing(field.row_spacing);
  first.set_column_spacing(field.column_spacing);
  Store(name, std::move(chunks));
  return {};
}

Status LevelCopy::Place(const std::string& name, const Pose& pose, v1::Piece piece) {
  if (!IsUsableName(name)) return BadName(name);
  const Quat& q = pose.orientation;
  if (!std::isfinite(pose.position.x + pose.position.y + pose.position.z) ||
      !(std::abs(std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w) - 1) < 0.1F)) {
    return Invalid("piece", name, "it needs a finite position and a unit quaternion");
  }
  piece.set_name(name);
  Write(pose, &piece);
  *outbox_.AddChange().mutable_place_piece() = piece;
  pieces_[name] = std::move(piece);
  return {};
}

void LevelCopy::ShiftOrigin(const Vec3& origin) {
  for (auto& [name, piece] : pieces_) Shift(origin, piece.mutable_position());
}

void LevelCopy::Restore() {
  for (const auto& [name, chunks] : shapes_) {
    outbox_.before_tick.insert(outbox_.before_tick.end(), chunks.begin(), chunks.end());
  }
  for (const auto& [name, piece] : pieces_) *outbox_.AddChange().mutable_place_piece() = piece;
}

}  // namespace sortie::sdk
