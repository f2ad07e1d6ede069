#pragma once

#include <optional>
#include <vector>

#include "pilot/space/polygon.h"
#include "pilot/space/slice.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// All of space as convex cells, and the portals between them. It begins as one cell, and is split
// by any planes that its user likes. For a planar ship it is a thin sheet.
class CellGraph {
 public:
  using Index = uint32_t;
  // A cell with no place of its own, which the portals of AddRim lead to.
  static constexpr Index kWithinRim = 0;
  static constexpr Index kFirstCell = 1;
  // Of its radius. With a rim's faces this far out, its corners are within the sphere.
  static constexpr double kRimFaceShare = 0.94;

  // Where a hull can pass a portal.
  struct Opening {
    Position position;
    float room_m;
    uint32_t number;  // No other has the same.
  };

  struct Portal {
    Index Beyond(Index cell) const { return cells[cells[0] == cell ? 1 : 0]; }

    Polygon polygon;  // Empty once it is closed.
    Plane plane;
    std::array<Index, 2> cells;
    std::optional<Opening> opening;
    double detour_m = 0;  // No opening has been found within this.
  };

  CellGraph(const std::optional<Slice>& slice, const Position& centre);

  size_t cell_count() const { return cells_.size(); }
  std::span<const Index> PortalsOf(Index cell) const { return cells_[cell].portals; }
  Portal& portal(Index index) { return portals_[index]; }
  size_t bytes() const;

  void Close(Index portal);
  // The cell keeps what is in front of the plane. Returns the new one behind it.
  Index Split(Index cell, const Plane& plane, Work& work);
  // Adds portals from these cells to kWithinRim: the faces of a polyhedron just inside a sphere.
  void AddRim(std::span<const Index> cells, const Position& centre, double radius_m, Work& work);

 private:
  struct Cell {
    std::vector<Plane> walls;  // It is in front of them all.
    std::vector<Index> portals;
  };

  void Add(Portal portal);

  int flat_axis_;  // The normal of the sheet, or -1.
  Position centre_;
  std::vector<Cell> cells_;
  std::vector<Portal> portals_;
  size_t wall_count_ = 0;
};

}  // namespace sortie::pilot
