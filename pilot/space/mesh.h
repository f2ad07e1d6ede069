#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "pilot/space/triangle.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace sortie::pilot {

struct MeshData {
  std::vector<Vec3> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
  bool terrain = false;  // Routes climb over terrain instead of searching around it.
};

// Indexed triangles in their own frame, which any number of pieces may share.
class Mesh {
 public:
  Mesh(std::shared_ptr<RTCDeviceTy> device, MeshData data);

  // Vertices are relative to this point of the shape, so that floats stay precise.
  const Position& centre() const { return centre_; }
  const Vec3& half_size() const { return half_size_; }
  bool terrain() const { return data_.terrain; }

  uint32_t triangle_count() const { return static_cast<uint32_t>(data_.triangles.size()); }
  const Vec3& corner(uint32_t triangle, size_t which) const {
    return data_.vertices[data_.triangles[triangle][which]];
  }
  Triangle triangle(uint32_t index) const {
    return {corner(index, 0), corner(index, 1), corner(index, 2)};
  }

  // How many times `direction` fits before the first surface; at most `max`.
  float Raycast(const Vec3& from, const Vec3& direction, float max) const;

  // Visits, in no fixed order, the triangles that may be within the sphere. The visitor returns
  // the radius that is still of interest.
  void VisitNear(const Vec3& centre, float radius, absl::FunctionRef<float(uint32_t)> visit) const;

 private:
  std::shared_ptr<RTCDeviceTy> device_;
  MeshData data_;
  Position centre_;
  Vec3 half_size_;
  std::shared_ptr<RTCSceneTy> scene_;
};

}  // namespace sortie::pilot
