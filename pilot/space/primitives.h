#pragma once

#include <map>

#include "pilot/space/level.h"

namespace sortie::pilot {

// Places simple shapes in a level as triangles, which pieces of like proportions share. A curved
// shape's faces lie just outside its true surface.
class Primitives {
 public:
  explicit Primitives(Level& level) : level_(level) {}

  void PlaceBox(const std::string& name, const Placement& size_as_scale);
  // `length_m` lies between the centres of the two ends, along z. With none, it is a sphere.
  void PlaceCapsule(const std::string& name, Placement pose, float radius_m, float length_m);

  size_t triangle_count() const { return triangle_count_; }
  // What PlaceCapsule would add to that.
  size_t TrianglesFor(float radius_m, float length_m) const;
  // Lets go of the meshes that no piece has.
  void DropUnused();

 private:
  Level& level_;
  std::shared_ptr<const Mesh> cube_;
  std::map<std::pair<int, float>, std::shared_ptr<const Mesh>> capsules_;  // By detail and length.
  size_t triangle_count_ = 0;
};

}  // namespace sortie::pilot
