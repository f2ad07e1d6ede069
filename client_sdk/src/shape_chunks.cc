#include "client_sdk/src/shape_chunks.h"

#include <algorithm>
#include <cmath>

namespace sortie::sdk {
namespace {

// About a megabyte, which a game loop can serialise without dropping a frame.
constexpr size_t kNumbersPerChunk = 250'000;

bool AllFinite(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

// Appends chunks with the numbers in the column that `column_of` picks.
template <class Number, class ColumnOf>
void Split(std::span<const Number> numbers, ColumnOf column_of, ShapeChunks& shape) {
  for (size_t start = 0; start < numbers.size(); start += kNumbersPerChunk) {
    const auto part = numbers.subspan(start, std::min(kNumbersPerChunk, numbers.size() - start));
    column_of(shape.chunks.emplace_back())->Add(part.begin(), part.end());
  }
}

}  // namespace

ShapeChunks MeshChunks(const std::string& name, std::span<const float> vertices,
                       std::span<const uint32_t> indices) {
  if (indices.empty() || vertices.size() % 3 != 0 || indices.size() % 3 != 0) {
    return {
        Invalid("mesh", name, "it has ", vertices.size(), " coordinates and ", indices.size(),
                " indices; give three for each vertex and triangle, and at least one triangle")};
  }
  if (!AllFinite(vertices)) return {Invalid("mesh", name, "a vertex is not finite")};
  const auto highest = std::ranges::max_element(indices);
  if (*highest >= vertices.size() / 3) {
    return {Invalid("mesh", name, "index ", *highest, " in triangle ",
                    (highest - indices.begin()) / 3, " is out of range: there are ",
                    vertices.size() / 3, " vertices, counted from 0")};
  }
  ShapeChunks shape;
  Split(
      vertices, [](v1::ShapeChunk& c) { return c.mutable_mesh()->mutable_vertices(); }, shape);
  Split(
      indices, [](v1::ShapeChunk& c) { return c.mutable_mesh()->mutable_indices(); }, shape);
  return shape;
}

ShapeChunks HeightFieldChunks(const std::string& name, const HeightField& field) {
  const size_t count = field.heights.size();
  if (field.columns < 2 || count % field.columns != 0 || count / field.columns < 2) {
    return {Invalid("height field", name, "it has ", count, " heights for ", field.columns,
                    " columns; give 2 or more whole rows of 2 or more columns")};
  }
  if (!AllFinite(field.heights) ||
      !(field.row_spacing > 0 && field.column_spacing > 0 && field.height_scale > 0)) {
    return {Invalid("height field", name,
                    "it needs finite heights, and both spacings and the scale above 0")};
  }
  const auto layout = static_cast<v1::HeightField::Layout>(field.layout);
  if (!v1::HeightField::Layout_IsValid(layout))
    return {Invalid("height field", name, "its layout is none of those in world.h")};
  ShapeChunks shape;
  Split(
      field.heights, [](v1::ShapeChunk& c) { return c.mutable_height_field()->mutable_heights(); },
      shape);
  v1::HeightField& first = *shape.chunks.front().mutable_height_field();
  first.set_columns(field.columns);
  first.set_row_spacing(field.row_spacing);
  first.set_column_spacing(field.column_spacing);
  first.set_layout(layout);
  first.set_height_scale(field.height_scale);
  return shape;
}

ShapeChunks ConvexHullChunks(const std::string& name, std::span<const float> points) {
  if (points.size() % 3 != 0 || points.size() < 12 || points.size() > 30'000 ||
      !AllFinite(points)) {
    return {Invalid("convex hull", name, "it has ", points.size(),
                    " coordinates; give three finite ones for each of 4 to 10,000 points")};
  }
  ShapeChunks shape;
  Split(
      points, [](v1::ShapeChunk& c) { return c.mutable_convex_hull()->mutable_points(); }, shape);
  return shape;
}

}  // namespace sortie::sdk
