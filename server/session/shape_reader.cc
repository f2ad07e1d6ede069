#include "server/session/shape_reader.h"

#include "server/session/errors.h"

namespace sortie::server {
namespace {

pilot::MeshData ReadMesh(const v1::Mesh& mesh, const Frame& frame) {
  const auto check_triples = [](const char* field, int size) {
    if (size == 0 || size % 3 != 0) {
      throw BadValue(field, "has ", size,
                     " numbers; send a multiple of 3, and at least one triangle");
    }
  };
  check_triples("mesh.vertices", mesh.vertices_size());
  check_triples("mesh.indices", mesh.indices_size());

  pilot::MeshData data;
  data.vertices.reserve(mesh.vertices_size() / 3 + 1);
  for (int i = 0; i < mesh.vertices_size(); i += 3) {
    const Position vertex =
        frame.Vector({mesh.vertices(i), mesh.vertices(i + 1), mesh.vertices(i + 2)});
    if (!IsWithin(vertex, kMaxSizeM)) {
      throw BadValue("mesh.vertices", "has a bad vertex, number ", i / 3,
                     "; send finite numbers within ", kMaxSizeM, " m of the piece's position");
    }
    data.vertices.emplace_back(vertex.cast<float>());
  }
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
  pilot::MeshData data{.terrain = true};
  data.vertices.reserve(count + 1);
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t row = i / columns;
    const uint32_t column = i % columns;
    const Position vertex = Position(row * field.row_spacing(), column * -field.column_spacing(),
                                     field.heights(static_cast<int>(i))) *
                            frame.unit_m();
    if (!IsWithin(vertex, kMaxSizeM)) {
      throw BadValue("height_field.heights", "has a bad sample in row ", row, ", column ", column,
                     "; send finite heights, and keep the field within ", kMaxSizeM, " m");
    }
    data.vertices.emplace_back(vertex.cast<float>());
    if (column + 1 == columns || i + columns >= count) continue;
    data.triangles.push_back({i, i + 1, i + columns + 1});
    data.triangles.push_back({i, i + columns + 1, i + columns});
  }
  return data;
}

}  // namespace

size_t CountTriangles(const v1::ShapeChunk& shape) {
  // Vertices that no triangle uses take memory too.
  const size_t in_mesh =
      std::max(shape.mesh().indices_size() / 3, shape.mesh().vertices_size() / 9);
  return in_mesh + 2 * static_cast<size_t>(shape.height_field().heights_size());
}

pilot::MeshData ReadShape(const v1::ShapeChunk& shape, const Frame& frame) {
  if (shape.has_mesh()) return ReadMesh(shape.mesh(), frame);
  if (shape.has_height_field()) return ReadHeightField(shape.height_field(), frame);
  throw BadValue("kind", "is missing; send a mesh or a height field");
}

}  // namespace sortie::server
