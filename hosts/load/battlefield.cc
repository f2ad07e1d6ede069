#include "hosts/load/battlefield.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "hosts/arena/height_map.h"
#include "hosts/arena/level_file.h"

namespace sortie::load {
namespace {

using arena::Box;
using arena::Scenery;

constexpr double kPlaneHeightM = 5;  // Above a level's floor, as in the arena.
// Aircraft start at least this far above a level's highest point, or above flat ground.
constexpr double kAboveLevelM = 300;
constexpr double kAboveFlatGroundM = 2000;
constexpr double kDeepestSkyM = 4000;  // A larger fight of aircraft spreads sideways instead.
constexpr double kUnderCeilingM = 100;
constexpr double kFarM = 1e9;

// Half the width that a few ships need to fight in.
double LeastLeashM(const arena::ShipSpec& ship) {
  if (ship.airframe) return 1000;
  return ship.planar ? 250 : 100;
}

void AddMesh(const Scenery& scenery, btTriangleMesh& triangles) {
  const auto corner = [&](size_t i) { return scenery.vertices[scenery.indices[i]]; };
  for (size_t i = 0; i < scenery.indices.size(); i += 3)
    triangles.addTriangle(corner(i), corner(i + 1), corner(i + 2));
}

void AddTerrain(const Scenery::Terrain& terrain, btTriangleMesh& triangles) {
  const size_t columns = terrain.columns;
  const auto sample = [&](size_t row, size_t column) {
    return terrain.corner + btVector3(static_cast<double>(row) * terrain.spacing_m,
                                      static_cast<double>(column) * -terrain.spacing_m,
                                      terrain.heights_m[row * columns + column]);
  };
  for (size_t row = 1; row < terrain.heights_m.size() / columns; ++row) {
    for (size_t column = 1; column < columns; ++column) {
      const btVector3 first = sample(row - 1, column - 1);
      triangles.addTriangle(first, sample(row - 1, column), sample(row, column));
      triangles.addTriangle(first, sample(row, column), sample(row, column - 1));
    }
  }
}

// Keeps the nearest point of the triangles that a hull touches.
struct TouchFinder final : btTriangleCallback {
  TouchFinder(const arena::Sweep& swept, bool is_disc) : hull(swept), disc(is_disc) {}

  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
    if (!disc && !hull.Touches(std::span<const btVector3, 3>(corners, 3))) return;
    const btVector3 start = hull.end.getOrigin() - hull.move;
    const btVector3& centre = disc ? hull.end.getOrigin() : start;
    btSubSimplexClosestResult nearest;
    btVoronoiSimplexSolver().closestPtPointTriangle(centre, corners[0], corners[1], corners[2],
                                                    nearest);
    btVector3 offset = centre - nearest.m_closestPointOnSimplex;
    if (disc && offset.length() > hull.half_size.x()) return;
    if (disc) offset.setZ(0);
    if (!away || offset.length2() < away->length2()) away = offset;
  }

  const arena::Sweep& hull;
  bool disc;
  std::optional<btVector3> away;
};

struct FirstHit final : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;
  btScalar reportHit(const btVector3& /*normal*/, btScalar share, int /*part*/,
                     int /*index*/) override {
    return share;
  }
};

}  // namespace

void Check(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message);
}

struct Battlefield::Walls {
  explicit Walls(const Scenery& scenery) {
    Scenery blocks;
    for (const Box& box : scenery.boxes) blocks.AddBlock(box);
    AddMesh(blocks, triangles);
    AddMesh(scenery, triangles);
    if (scenery.terrain) AddTerrain(*scenery.terrain, triangles);
    // The compact tree would be too coarse for ground that reaches 500 km.
    tree.emplace(&triangles, /*useQuantizedAabbCompression=*/false);
  }

  btTriangleMesh triangles;
  std::optional<btBvhTriangleMeshShape> tree;
};

Battlefield::Battlefield(arena::ShipSpec ship, const std::string& level,
                         std::optional<double> ceiling_m, double spacing_m)
    : ship_(std::move(ship)),
      spacing_m_(spacing_m),
      has_level_(!level.empty()),
      ceiling_m_(ceiling_m) {
  if (has_level_) {
    scenery_ = arena::IsHeightMap(level) ? arena::LoadHeightMap(level, {})
                                         : arena::LoadLevel(level, arena::UpAxis::kByFormat, 1);
  }
  if (ship_.airframe) {
    Box bounds{{0, 0, 0}, {0, 0, 0}};
    if (has_level_) bounds = scenery_.terrain ? scenery_.terrain->Bounds() : scenery_.MeshBounds();
    middle_ = (bounds.low + bounds.high) / 2;
    middle_.setZ(bounds.high.z() + (has_level_ ? kAboveLevelM : kAboveFlatGroundM));
    if (const double least_m = middle_.z() + 2 * kUnderCeilingM;
        ceiling_m && *ceiling_m < least_m) {
      throw std::runtime_error(absl::StrCat("fighters have no room under a ceiling at ", *ceiling_m,
                                            " m; raise --ceiling to ", least_m, " m or more"));
    }
    scenery_.AddOpenGround(bounds.low.z(), ceiling_m);
  } else if (has_level_) {
    scenery_.Enclose(ceiling_m);
    const Box& inside = *scenery_.flyable;
    const double plane_m =
        std::min(inside.low.z() + kPlaneHeightM, (inside.low.z() + inside.high.z()) / 2);
    streets_ = ship_.planar ? arena::Streets(scenery_, ship_.size_m, plane_m)
                            : arena::Streets(scenery_, ship_.size_m);
  }
  if (!scenery_.boxes.empty()) walls_ = std::make_unique<Walls>(scenery_);
}

Battlefield::~Battlefield() = default;

Box Battlefield::StartBox(int ships) const {
  if (streets_) return *scenery_.flyable;
  if (ship_.planar) {
    const btVector3 half = btVector3(1, 1, 0) * (spacing_m_ * std::sqrt(ships) / 2);
    return {-half, half};
  }
  const double side_m = spacing_m_ * std::cbrt(ships);
  if (!ship_.airframe) return {btVector3(1, 1, 1) * -side_m / 2, btVector3(1, 1, 1) * side_m / 2};
  const double depth_m =
      std::min({side_m, kDeepestSkyM, ceiling_m_.value_or(kFarM) - kUnderCeilingM - middle_.z()});
  const btVector3 half = btVector3(1, 1, 0) * (side_m * std::sqrt(side_m / depth_m) / 2);
  return {middle_ - half, middle_ + half + btVector3(0, 0, depth_m)};
}

Box Battlefield::Leash(const Box& start) const {
  if (streets_) return {{-kFarM, -kFarM, -kFarM}, {kFarM, kFarM, kFarM}};
  const btVector3 centre = (start.low + start.high) / 2;
  btVector3 half = start.high - centre;
  half.setMax(btVector3(1, 1, 1) * LeastLeashM(ship_));
  Box leash{centre - half, centre + half};
  // Aircraft are left to come down to a level that they were given.
  if (has_level_) leash.low.setZ(-kFarM);
  return leash;
}

btVector3 Battlefield::AnyStart(const Box& start, arena::Dice& dice) const {
  if (streets_) return streets_->Any(dice);
  btVector3 place(0, 0, 0);
  for (int axis = 0; axis < 3; ++axis)
    place[axis] = dice.Between(start.low[axis], start.high[axis]);
  return place;
}

void Battlefield::Upload(World& pilots) const {
  if (!scenery_.indices.empty()) {
    std::vector<float> coordinates;
    for (const btVector3& vertex : scenery_.vertices) {
      for (int axis = 0; axis < 3; ++axis) coordinates.push_back(static_cast<float>(vertex[axis]));
    }
    Check(pilots.AddMesh("level", coordinates, scenery_.indices));
  }
  int count = 0;
  for (const Box& box : scenery_.boxes) {
    Check(pilots.AddBox(absl::StrCat("box ", ++count), {ToSdk((box.low + box.high) / 2)},
                        ToSdk(box.high - box.low)));
  }
  if (const auto& terrain = scenery_.terrain) {
    Check(pilots.AddHeightField(
        "terrain", {terrain->heights_m, terrain->columns, terrain->spacing_m, terrain->spacing_m},
        {ToSdk(terrain->corner)}));
  }
}

std::optional<btVector3> Battlefield::Touch(const arena::Sweep& hull) const {
  if (!walls_) return std::nullopt;
  TouchFinder finder(hull, ship_.disc);
  const Box bounds = hull.Bounds();
  walls_->tree->processAllTriangles(&finder, bounds.low, bounds.high);
  if (finder.away) finder.away->safeNormalize();
  return finder.away;
}

double Battlefield::FreeShare(const btVector3& from, const btVector3& move) const {
  if (!walls_) return 1;
  FirstHit hit(from, from + move);
  walls_->tree->performRaycast(&hit, from, from + move);
  return hit.m_hitFraction;
}

}  // namespace sortie::load
