#include <algorithm>
#include <cmath>

#include "hosts/arena/stage_shapes.h"

namespace sortie::arena {
namespace {

void AddTerrain(const Scenery::Terrain& terrain, btTriangleMesh& triangles) {
  const size_t columns = terrain.columns;
  const auto sample = [&](size_t i) {
    const size_t row = i / columns;
    return terrain.corner + btVector3(static_cast<double>(row) * terrain.spacing_m,
                                      static_cast<double>(i % columns) * -terrain.spacing_m,
                                      terrain.heights_m[i]);
  };
  for (size_t i = 0; i + columns < terrain.heights_m.size(); ++i) {
    if (i % columns + 1 == columns) continue;
    triangles.addTriangle(sample(i), sample(i + 1), sample(i + columns + 1));
    triangles.addTriangle(sample(i), sample(i + columns + 1), sample(i + columns));
  }
}

struct TouchFinder final : btTriangleCallback {
  explicit TouchFinder(const Sweep& swept) : sweep(swept) {}
  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
    found = found || sweep.Touches(std::span<const btVector3, 3>(corners, 3));
  }

  const Sweep& sweep;
  bool found = false;
};

// Keeps the highest surface on an upright line.
struct GroundFinder final : btTriangleCallback {
  GroundFinder(const btVector3& from, double within_m) : top(from), lowest_m(from.z() - within_m) {}

  void Offer(double height_m, const btVector3& normal) {
    if (height_m > top.z() || height_m < lowest_m) return;
    lowest_m = height_m;
    found = {{top.x(), top.y(), height_m}, normal};
  }
  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
    const btVector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    if (std::abs(normal.z()) < 1e-9) return;
    for (int i = 0; i < 3; ++i) {
      if ((corners[(i + 1) % 3] - corners[i]).cross(top - corners[i]).z() / normal.z() < -1e-9)
        return;
    }
    Offer(top.z() - normal.dot(top - corners[0]) / normal.z(), (normal / normal.z()).normalized());
  }

  btVector3 top;
  double lowest_m;
  std::optional<Ground> found;
};

}  // namespace

Stage::Stage(Scenery scenery) : scenery_(std::move(scenery)), shapes_(std::make_unique<Shapes>()) {
  const auto& vertices = scenery_.vertices;
  const auto& indices = scenery_.indices;
  for (size_t i = 0; i < indices.size(); i += 3) {
    shapes_->triangles.addTriangle(vertices[indices[i]], vertices[indices[i + 1]],
                                   vertices[indices[i + 2]]);
  }
  if (scenery_.terrain) AddTerrain(*scenery_.terrain, shapes_->triangles);
  if (const int count = shapes_->triangles.getNumTriangles(); count > 0) {
    // Bullet's compact tree has 21 bits for a triangle's number.
    const bool compact = count < 2'000'000;
    auto mesh = std::make_unique<btBvhTriangleMeshShape>(&shapes_->triangles, compact);
    shapes_->mesh = mesh.get();
    shapes_->solids.push_back({std::move(mesh), {0, 0, 0}});
  }
  for (const Box& box : scenery_.boxes) {
    shapes_->solids.push_back(
        {std::make_unique<btBoxShape>((box.high - box.low) / 2), (box.high + box.low) / 2});
  }
  for (const Scenery::Ball& ball : scenery_.balls) {
    shapes_->solids.push_back({std::make_unique<btSphereShape>(ball.radius_m), ball.centre});
  }
}

Stage::~Stage() = default;

bool Stage::Touches(const Sweep& sweep) const {
  const Box bounds = sweep.Bounds();
  const auto is_near = [&](const btVector3& low, const btVector3& high) {
    return TestAabbAgainstAabb2(bounds.low, bounds.high, low, high);
  };
  TouchFinder finder(sweep);
  if (const auto* mesh = shapes_->mesh;
      mesh != nullptr && is_near(mesh->getLocalAabbMin(), mesh->getLocalAabbMax())) {
    mesh->processAllTriangles(&finder, bounds.low, bounds.high);
  }
  return finder.found ||
         std::ranges::any_of(
             scenery_.boxes,
             [&](const Box& box) { return is_near(box.low, box.high) && sweep.Touches(box); }) ||
         std::ranges::any_of(scenery_.balls,
                             [&](const Scenery::Ball& ball) { return sweep.Touches(ball); });
}

std::optional<Ground> Stage::GroundUnder(const btVector3& point, double within_m) const {
  const btVector3 bottom = point - btVector3(0, 0, within_m);
  GroundFinder finder(point, within_m);
  if (const auto* mesh = shapes_->mesh;
      mesh != nullptr &&
      TestAabbAgainstAabb2(bottom, point, mesh->getLocalAabbMin(), mesh->getLocalAabbMax())) {
    mesh->processAllTriangles(&finder, bottom, point);
  }
  for (const Box& box : scenery_.boxes) {
    if (TestAabbAgainstAabb2(bottom, point, box.low, box.high))
      finder.Offer(box.high.z(), {0, 0, 1});
  }
  return finder.found;
}

Ground Stage::GroundAt(const btVector3& place) const {
  constexpr double kAboveAllM = 1e5;
  return GroundUnder({place.x(), place.y(), kAboveAllM}, 2 * kAboveAllM)
      .value_or(Ground{{place.x(), place.y(), 0}});
}

}  // namespace sortie::arena
