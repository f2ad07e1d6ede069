#include "server/session/shape_reader.h"

#include "server/session/columns.h"
#include "server/session/convex_hull.h"

namespace sortie::server {
namespace {

void CheckTriples(const char* field, int size) {
  if (size == 0 || size % 3 != 0)
    throw BadValue(field, "has ", size, " numbers; send a multiple of 3, and not none");
}

pilot::MeshData ReadVertices(const google::protobuf::RepeatedField<float>& numbers,
                             const char* field, const Frame& frame) {
  CheckTriples(field, numbers.size());
  pilot::MeshData data;
  data.vertices.reserve(numbers.size() / 3 + 1);
  for (int i = 0; i < numbers.size() / 3; ++i) {
    const Position vertex = frame.Vector(Triple(numbers, i));
    if (!IsWithin(vertex, kMaxSizeM)) {
      throw BadValue(field, "has a bad vertex, number ", i, "; send finite numbers within ",
                     kMaxSizeM, " m of the piece's position");
    }
    data.vertices.emplace_back(vertex.cast<float>());
  }
  return data;
}

pilot::MeshData ReadConvexHull(const v1::ConvexHull& hull, const Frame& frame) {
  constexpr size_t kMaxPoints = 10'000;
  pilot::MeshData data = ReadVertices(hull.points(), "convex_hull.points", frame);
  if (data.vertices.size() < 4 || data.vertices.size() > kMaxPoints || !WrapVertices(data)) {
    throw BadValue("convex_hull.points", "has ", data.vertices.size(), " points; send 4 to ",
                   kMaxPoints, " that are not all the same");
  }
  return data;
}

pilot::MeshData ReadMesh(const v1::Mesh& mesh, const Frame& frame) {
  pilot::MeshData data = ReadVertices(mesh.vertices(), "mesh.vertices", frame);
  CheckTriples("mesh.indices", mesh.indices_size());
  data.triangles.resize(mesh.indices_size() / 3);
  for (int i = 0; i < mesh.indices_size(); ++i) {
    if (mesh.indices(i) >= data.vertices.size()) {
      throw BadValue("mesh.indices", "has index ", mesh.indices(i), " in triangle ", i / 3,
                     ", which is out of range: there are ", data.vertices.size(),
                     " vertices, counted from 0");
    }
    data.triangles[i / 3][i % 3] = mesh.indices(i);
  }
  return data;
}

// In the pilots' axes and the host's unit.
struct Grid {
  Position next_row;
  Position next_column;
  Position first = Position::Zero();
  bool splits_at_first = true;
};

Grid GridOf(const v1::HeightField& field, uint32_t rows) {
  const Position forward = Position::UnitX();
  const Position right = -Position::UnitY();
  switch (field.layout()) {
    case v1::HeightField::LAYOUT_UNREAL:
      return {field.row_spacing() * right, field.column_spacing() * forward};
    case v1::HeightField::LAYOUT_GODOT: {
      const Position next_row = -field.row_spacing() * forward;
      const Position next_column = field.column_spacing() * right;
      return {next_row, next_column,
              -0.5 * ((rows - 1) * next_row + (field.columns() - 1) * next_column), false};
    }
    default:
      return {field.row_spacing() * forward, field.column_spacing() * right};
  }
}

pilot::MeshData ReadHeightField(const v1::HeightField& field, const Frame& frame) {
  const uint32_t columns = field.columns();
  const auto count = static_cast<uint32_t>(field.heights_size());
  if (columns < 2 || count % columns != 0 || count / columns < 2) {
    throw BadValue("height_field.heights", "has ", count, " samples for ", columns,
                   " columns; send 2 or more whole rows of 2 or more columns");
  }
  if (!(field.row_spacing() > 0 && field.column_spacing() > 0)) {
    throw BadValue("height_field", "needs a row_spacing and a column_spacing above 0");
  }
  const double scale = field.has_height_scale() ? field.height_scale() : 1;
  if (!(scale > 0)) throw BadValue("height_field.height_scale", "is ", scale, "; use one above 0");
  const Grid grid = GridOf(field, count / columns);
  pilot::MeshData data{.terrain = true};
  data.vertices.reserve(count + 1);
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t row = i / columns;
    const uint32_t column = i % columns;
    const Position vertex = (grid.first + row * grid.next_row + column * grid.next_column +
                             Position(0, 0, scale * field.heights(static_cast<int>(i)))) *
                            frame.unit_m();
    if (!IsWithin(vertex, kMaxSizeM)) {
      throw BadValue("height_field.heights", "has a bad sample in row ", row, ", column ", column,
                     "; send finite heights, and keep the field within ", kMaxSizeM, " m");
    }
    data.vertices.emplace_back(vertex.cast<float>());
    if (column + 1 == columns || i + columns >= count) continue;
    const uint32_t below = i + columns;
    if (grid.splits_at_first) {
      data.triangles.insert(data.triangles.end(), {{i, i + 1, below + 1}, {i, below + 1, below}});
    } else {
      data.triangles.insert(data.triangles.end(), {{i, i + 1, below}, {i + 1, below + 1, below}});
    }
  }
  return data;
}

}  // namespace

size_t CountTriangles(const v1::ShapeChunk& shape) {
  // Vertices that no triangle uses take memory too.
  const size_t in_mesh =
      std::max(shape.mesh().indices_size() / 3, shape.mesh().vertices_size() / 9);
  return in_mesh + 2 * static_cast<size_t>(shape.height_field().heights_size() +
                                           shape.convex_hull().points_size() / 3);
}

pilot::MeshData ReadShape(const v1::ShapeChunk& shape, const Frame& frame) {
  if (shape.has_mesh()) return ReadMesh(shape.mesh(), frame);
  if (shape.has_height_field()) return ReadHeightField(shape.height_field(), frame);
  if (shape.has_convex_hull()) return ReadConvexHull(shape.convex_hull(), frame);
  throw BadValue("kind", "is missing; send a mesh, a height field or a convex hull");
}

}  // namespace sortie::server
