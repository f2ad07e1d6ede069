#pragma once

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "pilot/core/math.h"

namespace sortie::pilot {

// The points at which whiskers have touched the level: the newest one in each voxel. All of a
// world's pilots share them, and take whatever has not been touched to be open.
class FeltMap {
 public:
  bool empty() const { return cells_.empty(); }
  // Nearest looks no further than this.
  float cell_m() const { return cell_m_; }

  // The first call sets the voxels' size for good. Both return the cell, if what is solid in it
  // has changed.
  std::optional<Bounds> Add(const Position& point, float voxel_m);
  std::optional<Bounds> Remove(const Position& point);

  void Clear() {
    cells_.clear();
    point_count_ = 0;
  }

  struct Hit {
    Position point;
    float distance_m;
  };
  // The first point that a ray passes within `radius_m` of.
  std::optional<Hit> Raycast(const Position& from, const Vec3& direction, float max_m,
                             float radius_m) const;
  // Wide enough that a well-felt wall stops every ray.
  float point_radius_m() const { return 0.7F * cell_m_ / kVoxelsAcross; }

  // Calls `visit(key, offset)` for the points within a radius, which it returns anew each time.
  template <class Visit>
  void VisitNear(const Position& centre, float radius_m, Visit visit) const {
    if (!Covers(centre)) return;
    radius_m = std::min(radius_m, kMaxCellsOut * cell_m_);
    const Index low = IndexOf(centre - Position::Constant(radius_m));
    const Index high = IndexOf(centre + Position::Constant(radius_m));
    for (Index index = low; index.z() <= high.z(); ++index.z()) {
      for (index.y() = low.y(); index.y() <= high.y(); ++index.y()) {
        for (index.x() = low.x(); index.x() <= high.x(); ++index.x()) {
          const Vec3 corner = Between(centre, Corner(index));
          if (corner.cwiseMax(-corner - Vec3::Constant(cell_m_)).cwiseMax(0).squaredNorm() >
              Square(radius_m))
            continue;
          const auto cell = cells_.find(Key(index));
          if (cell == cells_.end()) continue;
          for (const Point& point : cell->second) {
            const Vec3 offset = corner + point.offset;
            if (offset.squaredNorm() <= Square(radius_m))
              radius_m = visit(cell->first << 9U | point.voxel, offset);
          }
        }
      }
    }
  }

 private:
  using Index = Eigen::Vector3i;
  struct Point {
    Vec3 offset;  // From the cell's corner.
    uint32_t voxel;
  };

  static constexpr int kVoxelsAcross = 8;
  static constexpr float kMaxCellsOut = 12;
  static constexpr unsigned kIndexBits = 18;

  static uint64_t Key(const Index& index) {
    const auto part = [&](int axis) {
      return static_cast<uint64_t>(index[axis]) & ((1U << kIndexBits) - 1);
    };
    return (part(2) << kIndexBits | part(1)) << kIndexBits | part(0);
  }
  bool Covers(const Position& point) const {
    return cell_m_ > 0 && (point - origin_).cwiseAbs().maxCoeff() < 1e9 * cell_m_;
  }
  Index IndexOf(const Position& point) const {
    return ((point - origin_) / cell_m_).array().floor().cast<int>();
  }
  Position Corner(const Index& index) const { return origin_ + index.cast<double>() * cell_m_; }
  Bounds CellBounds(const Index& index) const {
    return {Corner(index), Corner(index + Index::Ones())};
  }
  Point PointIn(const Index& index, const Position& point) const;

  absl::flat_hash_map<uint64_t, std::vector<Point>> cells_;
  Position origin_ = Position::Zero();
  float cell_m_ = 0;
  size_t point_count_ = 0;
};

}  // namespace sortie::pilot
