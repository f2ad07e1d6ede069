#pragma once

#include <map>
#include <optional>

#include "server/session/context.h"
#include "sortie/v1/geometry.pb.h"

namespace sortie::server {

// Builds the level from shapes and pieces.
class LevelReader {
 public:
  explicit LevelReader(Context& context) : context_(context) {}

  void AddChunk(const v1::ShapeChunk& chunk);
  // Throws Refusal.
  void Place(const v1::Piece& piece);

 private:
  struct Shape {
    std::shared_ptr<const pilot::Mesh> mesh;
    size_t triangles;
  };

  void Finish(const v1::ShapeChunk& whole);
  size_t TrianglesInUse();
  void PlaceInstance(const v1::Piece& piece, pilot::Placement placement);

  Context& context_;
  std::optional<v1::ShapeChunk> partial_;
  std::map<std::string, Shape> shapes_;
  size_t triangles_ = 0;
  // Shapes whose names are gone, but which pieces may still use.
  std::vector<std::pair<std::weak_ptr<const pilot::Mesh>, size_t>> retired_;
};

}  // namespace sortie::server
