#include "pilot/space/cell_graph.h"

#include <utility>

namespace sortie::pilot {
namespace {

constexpr double kHalfSheetM = 1e-3;

// Each faces inwards. Their directions are the outer points of a grid of 5 by 5 by 5.
std::vector<Plane> RimFaces(const Position& centre, double radius_m, int flat_axis) {
  std::vector<Plane> faces;
  for (int i = 0; i < 125; ++i) {
    const Eigen::Vector3i step = Eigen::Vector3i(i % 5, i / 5 % 5, i / 25).array() - 2;
    if (step.cwiseAbs().maxCoeff() < 2 || (flat_axis >= 0 && step[flat_axis] != 0)) continue;
    const Position out = step.cast<double>().normalized();
    faces.push_back(Plane::Through(centre + out * (CellGraph::kRimFaceShare * radius_m), -out));
  }
  return faces;
}

}  // namespace

CellGraph::CellGraph(const std::optional<Slice>& slice, const Position& centre)
    : flat_axis_(slice ? slice->axis : -1), centre_(centre), cells_(kFirstCell + 1) {
  if (!slice) return;
  const Position normal = Position::Unit(flat_axis_);
  cells_[kFirstCell].walls = {{normal, slice->at_m - kHalfSheetM},
                              {-normal, -slice->at_m - kHalfSheetM}};
}

size_t CellGraph::bytes() const {
  return cells_.capacity() * sizeof(Cell) + 2 * wall_count_ * sizeof(Plane) +
         portals_.capacity() * sizeof(Portal) + portals_.size() * 7 * sizeof(Position);
}

void CellGraph::Add(Portal portal) {
  if (portal.polygon.empty()) return;
  for (const Index cell : portal.cells)
    cells_[cell].portals.push_back(static_cast<Index>(portals_.size()));
  portals_.push_back(std::move(portal));
}

void CellGraph::Close(Index portal) {
  portals_[portal].polygon = Polygon();
  for (const Index cell : portals_[portal].cells) std::erase(cells_[cell].portals, portal);
}

CellGraph::Index CellGraph::Split(Index cell, const Plane& plane, Work& work) {
  const auto behind = static_cast<Index>(cells_.size());
  cells_.push_back({cells_[cell].walls, {}});
  for (const Index index : std::exchange(cells_[cell].portals, {})) {
    ++work;
    Portal& old = portals_[index];
    Index& own = old.cells[old.cells[0] == cell ? 0 : 1];
    Polygon front = InFrontOf(old.polygon, plane);
    Polygon back = InFrontOf(old.polygon, plane.Flipped());
    if (front.empty()) own = behind;
    cells_[own].portals.push_back(index);
    if (front.empty() || back.empty()) continue;

    Portal rest{std::move(back), old.plane, {behind, old.Beyond(cell)}, {}, old.detour_m};
    old.polygon = std::move(front);
    if (old.opening && plane.Height(old.opening->position) < 0) rest.opening.swap(old.opening);
    Add(std::move(rest));
  }
  Add({SectionOf(plane, cells_[cell].walls, centre_), plane, {cell, behind}});
  cells_[cell].walls.push_back(plane);
  cells_[behind].walls.push_back(plane.Flipped());
  wall_count_ += cells_[cell].walls.size() + 1;
  work += 2 + static_cast<Work>(cells_[cell].walls.size() / 8);
  return behind;
}

void CellGraph::AddRim(std::span<const Index> cells, const Position& centre, double radius_m,
                       Work& work) {
  std::vector<Index> near;
  for (const Index cell : cells) {
    const auto shuts_out = [&](const Plane& wall) { return wall.Height(centre) < -radius_m; };
    if (std::ranges::none_of(cells_[cell].walls, shuts_out)) near.push_back(cell);
  }
  if (near.empty()) return;
  const std::vector<Plane> faces = RimFaces(centre, radius_m, flat_axis_);
  for (const Plane& face : faces) {
    const Polygon whole = SectionOf(face, faces, centre);
    work += static_cast<Work>(faces.size() / 16);
    for (const Index cell : near) {
      Polygon part = whole;
      for (const Plane& wall : cells_[cell].walls) part = InFrontOf(part, wall);
      Add({std::move(part), face, {cell, kWithinRim}});
      ++work;
    }
  }
}

}  // namespace sortie::pilot
