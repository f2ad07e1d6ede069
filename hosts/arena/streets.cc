#include "hosts/arena/streets.h"

#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "absl/strings/str_format.h"

namespace sortie::arena {
namespace {

constexpr double kFinestCellM = 2;
constexpr double kMaxCells = 16e6;
constexpr double kSpareM = 0.5;

// The distance from points of a grid to the nearest surface, up to a cap.
class Clearances {
 public:
  using Cell = std::array<int, 3>;

  Clearances(const Box& inside, double cell_m, double cap_m) : cell_m_(cell_m), cap_m_(cap_m) {
    const btVector3 size = inside.high - inside.low;
    for (int axis = 0; axis < 3; ++axis) {
      counts_[axis] = std::max(1, static_cast<int>(size[axis] / cell_m));
      first_[axis] = inside.low[axis] + (size[axis] - (counts_[axis] - 1) * cell_m) / 2;
    }
    values_m.resize(static_cast<size_t>(counts_[0]) * counts_[1] * counts_[2]);
    for (size_t i = 0; i < values_m.size(); ++i) {
      btVector3 room = Centre(i) - inside.low;
      room.setMin(inside.high - Centre(i));
      if (size.z() == 0) room.setZ(cap_m);
      values_m[i] = static_cast<float>(std::min(room[room.minAxis()], cap_m));
    }
  }

  void AddTriangle(const btVector3& a, const btVector3& b, const btVector3& c) {
    Cell low{};
    Cell high{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto [least, most] = std::minmax({a[axis], b[axis], c[axis]});
      low[axis] =
          std::max(0, static_cast<int>(std::ceil((least - cap_m_ - first_[axis]) / cell_m_)));
      high[axis] =
          std::min(counts_[axis] - 1, static_cast<int>((most + cap_m_ - first_[axis]) / cell_m_));
    }
    btVoronoiSimplexSolver solver;
    for (Cell cell = low; cell[2] <= high[2]; ++cell[2]) {
      for (cell[1] = low[1]; cell[1] <= high[1]; ++cell[1]) {
        for (cell[0] = low[0]; cell[0] <= high[0]; ++cell[0]) {
          const btVector3 centre = Centre(cell);
          btSubSimplexClosestResult nearest;
          solver.closestPtPointTriangle(centre, a, b, c, nearest);
          float& value_m = values_m[Index(cell)];
          value_m = std::fmin(value_m,
                              static_cast<float>(nearest.m_closestPointOnSimplex.distance(centre)));
        }
      }
    }
  }

  btVector3 Centre(size_t index) const { return Centre(CellAt(index)); }

  // Takes the points that connect to `start` out of the grid, and returns those at the cap.
  std::vector<btVector3> TakeConnected(size_t start, double passable_m, size_t& volume) {
    std::vector<btVector3> roomy;
    std::vector<size_t> open;
    const auto take = [&](size_t index) {
      if (values_m[index] < passable_m) return;
      if (values_m[index] >= static_cast<float>(cap_m_)) roomy.push_back(Centre(index));
      values_m[index] = 0;
      open.push_back(index);
    };
    take(start);
    for (volume = 0; !open.empty(); ++volume) {
      const Cell cell = CellAt(open.back());
      open.pop_back();
      for (int side = 0; side < 6; ++side) {
        Cell next = cell;
        next[side % 3] += side < 3 ? 1 : -1;
        if (next[side % 3] >= 0 && next[side % 3] < counts_[side % 3]) take(Index(next));
      }
    }
    return roomy;
  }

  std::vector<float> values_m;

 private:
  btVector3 Centre(const Cell& cell) const {
    return first_ + btVector3(cell[0], cell[1], cell[2]) * cell_m_;
  }
  size_t Index(const Cell& cell) const {
    return (static_cast<size_t>(cell[2]) * counts_[1] + cell[1]) * counts_[0] + cell[0];
  }
  Cell CellAt(size_t index) const {
    const auto i = static_cast<int>(index);
    return {i % counts_[0], i / counts_[0] % counts_[1], i / counts_[0] / counts_[1]};
  }

  double cell_m_;
  double cap_m_;
  Cell counts_{};
  btVector3 first_{0, 0, 0};
};

double CellSize(const btVector3& size_m) {
  double cell_m = kFinestCellM;
  const auto along = [&](int axis) { return std::max(1.0, size_m[axis] / cell_m); };
  while (along(0) * along(1) * along(2) > kMaxCells) cell_m *= 1.1;
  return cell_m;
}

// `counts(a, b, c)` says whether a triangle can be in the way.
template <class Counts>
std::vector<btVector3> FindSpots(const Scenery& scenery, const Box& inside, double width_m,
                                 double diagonal_m, Counts counts) {
  const double cell_m = CellSize(inside.high - inside.low);
  // More than half a cell, so that no wall can lie between two passable points.
  const double passable_m = std::max(width_m / 2 + kSpareM, 0.6 * cell_m);
  Clearances grid(inside, cell_m, std::max(diagonal_m / 2 + kSpareM, passable_m + kSpareM));
  for (size_t i = 0; i < scenery.indices.size(); i += 3) {
    const btVector3& a = scenery.vertices[scenery.indices[i]];
    const btVector3& b = scenery.vertices[scenery.indices[i + 1]];
    const btVector3& c = scenery.vertices[scenery.indices[i + 2]];
    if (counts(a, b, c)) grid.AddTriangle(a, b, c);
  }

  std::vector<btVector3> spots;
  size_t largest = 0;
  for (size_t i = 0; i < grid.values_m.size(); ++i) {
    size_t volume = 0;
    std::vector<btVector3> roomy = grid.TakeConnected(i, passable_m, volume);
    if (volume <= largest || roomy.empty()) continue;
    largest = volume;
    spots = std::move(roomy);
  }
  if (!spots.empty()) return spots;
  const Box level = scenery.flyable.value_or(scenery.MeshBounds());
  const btVector3 size_m = level.high - level.low;
  throw std::runtime_error(
      absl::StrFormat("the level, %.4g by %.4g m and %.4g m high, has no room for a ship; check "
                      "--ceiling, --up-axis and --scale",
                      size_m.x(), size_m.y(), size_m.z()));
}

}  // namespace

Streets::Streets(const Scenery& scenery, const btVector3& hull_size_m)
    : spots_(FindSpots(scenery, scenery.flyable.value_or(scenery.MeshBounds()), hull_size_m.y(),
                       hull_size_m.length(), [](const auto&...) { return true; })) {}

Streets::Streets(const Scenery& scenery, const btVector3& hull_size_m, double height_m) {
  Box plane = scenery.flyable.value_or(scenery.MeshBounds());
  plane.low.setZ(height_m);
  plane.high.setZ(height_m);
  spots_ = FindSpots(scenery, plane, hull_size_m.y(), hull_size_m.y(),
                     [&](const btVector3& a, const btVector3& b, const btVector3& c) {
                       const auto [low, high] = std::minmax({a.z(), b.z(), c.z()});
                       return low <= height_m + hull_size_m.z() / 2 &&
                              high >= height_m - hull_size_m.z() / 2;
                     });
}

}  // namespace sortie::arena
