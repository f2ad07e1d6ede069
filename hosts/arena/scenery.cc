#include "hosts/arena/scenery.h"

#include <algorithm>
#include <stdexcept>

#include "absl/strings/str_cat.h"

namespace sortie::arena {

Box Scenery::Terrain::Bounds() const {
  const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m);
  const size_t rows = heights_m.size() / columns;
  return {corner + btVector3(0, (columns - 1) * -spacing_m, lowest_m),
          corner + btVector3(static_cast<double>(rows - 1) * spacing_m, 0, highest_m)};
}

void Scenery::AddOpenGround(double floor_m, std::optional<double> ceiling_m) {
  constexpr double kReachM = 500'000;
  constexpr double kThicknessM = 100;
  const auto add_slab = [&](double bottom_m) {
    boxes.push_back({{-kReachM, -kReachM, bottom_m}, {kReachM, kReachM, bottom_m + kThicknessM}});
  };
  add_slab(floor_m - kThicknessM);
  if (ceiling_m) add_slab(*ceiling_m);
}

void Scenery::AddBlock(const Box& block) {
  const auto first = static_cast<uint32_t>(vertices.size());
  for (uint32_t corner = 0; corner < 8; ++corner) {
    const auto side = [&](uint32_t axis) {
      return ((corner >> axis) & 1U) != 0 ? block.high[axis] : block.low[axis];
    };
    vertices.emplace_back(side(0), side(1), side(2));
  }
  constexpr uint32_t kFaces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                     {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
  for (const auto& face : kFaces) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + face[corner]);
  }
}

Box Scenery::MeshBounds() const {
  Box bounds{vertices[indices[0]], vertices[indices[0]]};
  for (const uint32_t index : indices) {
    bounds.low.setMin(vertices[index]);
    bounds.high.setMax(vertices[index]);
  }
  return bounds;
}

void Scenery::Enclose(std::optional<double> ceiling_m) {
  constexpr double kThicknessM = 10;
  Box inside = MeshBounds();
  if (ceiling_m) inside.high.setZ(*ceiling_m);
  if (inside.high.z() <= inside.low.z()) {
    throw std::runtime_error(absl::StrCat("the ceiling, at ", inside.high.z(),
                                          " m, is not above the level's floor, at ", inside.low.z(),
                                          " m; raise it with --ceiling"));
  }
  flyable = inside;
  const btVector3 margin(kThicknessM, kThicknessM, kThicknessM);
  for (int axis = 0; axis < 3; ++axis) {
    Box below{inside.low - margin, inside.high + margin};
    Box above = below;
    below.high[axis] = inside.low[axis];
    above.low[axis] = inside.high[axis];
    boxes.push_back(below);
    boxes.push_back(above);
  }
}

}  // namespace sortie::arena
