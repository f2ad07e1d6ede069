#pragma once

#include <future>
#include <map>
#include <optional>

#include "server/session/context.h"
#include "sortie/v1/geometry.pb.h"

namespace sortie::server {

// Joins chunks into shapes, indexes them, and keeps them by name.
class ShapeStore {
 public:
  // A large shape that comes in mid-match is indexed on another thread. It is used from a time that
  // follows from its size alone, so that how long that really takes cannot change a flight.
  struct Shape {
    std::shared_future<std::shared_ptr<const pilot::Mesh>> mesh;
    double usable_at_s;
    Position reach_m;  // Its furthest extent along each axis.
    size_t triangles;
  };

  explicit ShapeStore(Context& context) : context_(context) {}

  void AddChunk(const v1::ShapeChunk& chunk);
  // These two throw Refusal for an unknown name.
  const Shape& Get(const std::string& name, const char* field) const;
  void Remove(const std::string& name);

 private:
  // These two throw Refusal.
  void CheckRoom(size_t triangles);
  void Finish(const v1::ShapeChunk& whole);

  Context& context_;
  std::optional<v1::ShapeChunk> partial_;
  std::optional<std::string> refused_;  // A shape whose other chunks are still to come.
  std::map<std::string, Shape> shapes_;
  size_t triangles_ = 0;
  // Shapes whose names are gone, but which pieces may still use.
  std::vector<Shape> retired_;
  size_t unswept_ = 0;  // Triangles that have come since those were last looked through.
};

}  // namespace sortie::server
