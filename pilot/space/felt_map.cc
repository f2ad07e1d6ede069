#include "pilot/space/felt_map.h"

namespace sortie::pilot {
namespace {

struct FeltMapTuning {
  // About 100 MB. Past it, the map is cleared and the pilots feel their way afresh.
  size_t max_points = 2'000'000;
  // A ray looks through so many cells. Fewer, and long rays pass through known walls.
  int max_ray_cells = 100;
};
constexpr FeltMapTuning kFeltMap;

}  // namespace

FeltMap::Point FeltMap::PointIn(const Index& index, const Position& point) const {
  const Vec3 offset = Between(Corner(index), point);
  const Index voxel =
      (offset * (kVoxelsAcross / cell_m_)).cast<int>().cwiseMax(0).cwiseMin(kVoxelsAcross - 1);
  return {offset, static_cast<uint32_t>((voxel.z() * kVoxelsAcross + voxel.y()) * kVoxelsAcross +
                                        voxel.x())};
}

std::optional<Bounds> FeltMap::Add(const Position& point, float voxel_m) {
  if (cell_m_ == 0) {
    cell_m_ = voxel_m * kVoxelsAcross;
    // The first point lies on a wall, which should not be a border between cells.
    origin_ = point + Position(0.37, 0.41, 0.43) * voxel_m;
  }
  if (!Covers(point)) return std::nullopt;
  if (point_count_ == kFeltMap.max_points) {
    Clear();
    return Bounds(Position::Constant(-kFar), Position::Constant(kFar));
  }
  const Index index = IndexOf(point);
  const Point added = PointIn(index, point);
  std::vector<Point>& cell = cells_[Key(index)];
  if (const auto known = std::ranges::find(cell, added.voxel, &Point::voxel); known != cell.end()) {
    *known = added;
    return std::nullopt;
  }
  cell.push_back(added);
  ++point_count_;
  return CellBounds(index);
}

std::optional<Bounds> FeltMap::Remove(const Position& point) {
  const Index index = IndexOf(point);
  const auto cell = cells_.find(Key(index));
  if (cell == cells_.end()) return std::nullopt;
  const uint32_t voxel = PointIn(index, point).voxel;
  const size_t removed =
      std::erase_if(cell->second, [&](const Point& known) { return known.voxel == voxel; });
  point_count_ -= removed;
  return removed > 0 ? std::optional(CellBounds(index)) : std::nullopt;
}

std::optional<FeltMap::Hit> FeltMap::Raycast(const Position& from, const Vec3& direction,
                                             float max_m, float radius_m) const {
  if (!Covers(from)) return std::nullopt;
  Index index = IndexOf(from);
  for (int step = 0; step < kFeltMap.max_ray_cells; ++step) {
    const Vec3 corner = Between(from, Corner(index));
    std::optional<Hit> first;
    if (const auto cell = cells_.find(Key(index)); cell != cells_.end()) {
      for (const Point& point : cell->second) {
        const Vec3 offset = corner + point.offset;
        const float along_m = offset.dot(direction);
        if (along_m <= 0 || along_m >= max_m ||
            (offset - direction * along_m).squaredNorm() > Square(radius_m))
          continue;
        max_m = along_m;
        first = Hit{Moved(Corner(index), point.offset), along_m};
      }
    }
    if (first) return first;

    // On to the cell whose wall the ray reaches next.
    const Vec3 to_walls_m =
        (direction.array() > 0).select(corner.array() + cell_m_, -corner.array());
    Eigen::Index axis = 0;
    if (to_walls_m.cwiseMax(1e-6F)
            .cwiseQuotient(direction.cwiseAbs().cwiseMax(1e-12F))
            .minCoeff(&axis) > max_m)
      break;
    index[axis] += direction[axis] > 0 ? 1 : -1;
  }
  return std::nullopt;
}

}  // namespace sortie::pilot
