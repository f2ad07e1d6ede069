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
    shapes_->solids.push_back(
        {std::make_unique<btBvhTriangleMeshShape>(&shapes_->triangles, compact), {0, 0, 0}});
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

}  // namespace sortie::arena
