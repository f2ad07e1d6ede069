#include "pilot/space/primitives.h"

namespace sortie::pilot {
namespace {

struct PrimitivesTuning {
  // How far a face may lie outside its sphere. Less takes more triangles; more narrows the gaps
  // beside it.
  float sphere_tolerance_m = 0.25F;
  // Each level has four times the triangles. Lower, and very large spheres exceed the tolerance.
  int max_sphere_detail = 7;
};
constexpr PrimitivesTuning kPrimitives;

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

MeshData UnitCube() {
  MeshData cube = GridCube(1);
  for (Vec3& vertex : cube.vertices) vertex /= 2;
  return cube;
}

int SphereDetail(float radius_m) {
  int detail = 2;
  // A cell of a grid with n cells sags by about 1 / n² of the radius.
  while (detail < kPrimitives.max_sphere_detail &&
         std::ldexp(radius_m, -2 * detail) > kPrimitives.sphere_tolerance_m) {
    ++detail;
  }
  return detail;
}

// Its faces lie just outside the sphere of radius 1.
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

// A sphere cut at its equator, with the halves drawn apart and a band between them.
MeshData UnitCapsule(int detail, float length) {
  MeshData sphere = UnitSphere(detail);
  if (length == 0) return sphere;
  MeshData capsule;
  for (const float end : {length / 2, -length / 2}) {
    for (const Vec3& vertex : sphere.vertices)
      capsule.vertices.emplace_back(vertex + end * Vec3::UnitZ());
  }
  const auto lower = static_cast<uint32_t>(sphere.vertices.size());
  const auto height = [&](uint32_t vertex) { return sphere.vertices[vertex].z(); };
  for (const auto& [a, b, c] : sphere.triangles) {
    if (height(a) + height(b) + height(c) < 0) {
      capsule.triangles.push_back({a + lower, b + lower, c + lower});
      continue;
    }
    capsule.triangles.push_back({a, b, c});
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
      if (height(from) != 0 || height(to) != 0) continue;
      capsule.triangles.push_back({from, to, to + lower});
      capsule.triangles.push_back({from, to + lower, from + lower});
    }
  }
  return capsule;
}

// In radii, and rounded up by under 1%, so that there is a limit to how many meshes there are.
float CapsuleLength(float radius_m, float length_m) {
  return length_m < 0.01F * radius_m
             ? 0
             : std::exp2(std::ceil(std::log2(length_m / radius_m) * 128) / 128);
}

}  // namespace

size_t Primitives::TrianglesFor(float radius_m, float length_m) const {
  const int detail = SphereDetail(radius_m);
  const float length = CapsuleLength(radius_m, length_m);
  if (capsules_.contains({detail, length})) return 0;
  const size_t cells = size_t{1} << static_cast<uint32_t>(detail);
  return 12 * cells * cells + (length > 0 ? 8 * cells : 0);
}

void Primitives::DropUnused() {
  std::erase_if(capsules_, [&](const auto& entry) {
    const bool unused = entry.second.use_count() == 1;
    if (unused) triangle_count_ -= entry.second->triangle_count();
    return unused;
  });
}

void Primitives::PlaceBox(const std::string& name, const Placement& size_as_scale) {
  if (!cube_) cube_ = std::make_shared<const Mesh>(level_.device(), UnitCube());
  level_.Place(name, cube_, size_as_scale);
}

void Primitives::PlaceCapsule(const std::string& name, Placement pose, float radius_m,
                              float length_m) {
  const float length = CapsuleLength(radius_m, length_m);
  const int detail = SphereDetail(radius_m);
  std::shared_ptr<const Mesh>& mesh = capsules_[{detail, length}];
  if (!mesh) {
    mesh = std::make_shared<const Mesh>(level_.device(), UnitCapsule(detail, length));
    triangle_count_ += mesh->triangle_count();
  }
  pose.scale = Vec3::Constant(radius_m);
  level_.Place(name, mesh, pose);
}

}  // namespace sortie::pilot
