#include "pilot/world/primitives.h"

namespace sortie::pilot {
namespace {

constexpr float kSphereToleranceM = 0.25F;
constexpr int kMaxSphereDetail = 7;

// A cube from -1 to 1 whose faces are grids of `cells` by `cells`.
MeshData GridCube(uint32_t cells) {
  MeshData cube;
  const auto across = [cells](uint32_t i) {
    return 2 * static_cast<float>(i) / static_cast<float>(cells) - 1;
  };
  for (int face = 0; face < 6; ++face) {
    for (uint32_t row = 0; row <= cells; ++row) {
      for (uint32_t column = 0; column <= cells; ++column) {
        const auto at = static_cast<uint32_t>(cube.vertices.size());
        Vec3& vertex = cube.vertices.emplace_back();
        vertex[face % 3] = face < 3 ? 1 : -1;
        vertex[(face + 1) % 3] = across(row);
        vertex[(face + 2) % 3] = across(column);
        if (row == cells || column == cells) continue;
        cube.triangles.push_back({at, at + 1, at + cells + 2});
        cube.triangles.push_back({at, at + cells + 2, at + cells + 1});
      }
    }
  }
  return cube;
}

}  // namespace

MeshData UnitCube() {
  MeshData cube = GridCube(1);
  for (Vec3& vertex : cube.vertices) vertex /= 2;
  return cube;
}

int SphereDetail(float radius_m) {
  int detail = 2;
  // A cell of a grid with n cells sags by about 1 / n² of the radius.
  while (detail < kMaxSphereDetail && std::ldexp(radius_m, -2 * detail) > kSphereToleranceM) {
    ++detail;
  }
  return detail;
}

MeshData UnitSphere(int detail) {
  MeshData sphere = GridCube(1U << static_cast<uint32_t>(detail));
  for (Vec3& vertex : sphere.vertices) vertex.normalize();
  float inner_radius = 1;
  for (const auto& [a, b, c] : sphere.triangles) {
    const Triangle face = {sphere.vertices[a], sphere.vertices[b], sphere.vertices[c]};
    inner_radius = std::min(inner_radius, NearestToOrigin(face).norm());
  }
  for (Vec3& vertex : sphere.vertices) vertex /= inner_radius;
  return sphere;
}

}  // namespace sortie::pilot
