#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pilot/space/level_view.h"
#include "pilot/space/route.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// The whole way to a goal as a few straight legs, each of which the hull fits along.
struct CoarsePath {
  std::vector<Position> points;
  Position goal;  // The last point is this, or else near enough to it.
};

double LengthOf(std::span<const Position> points);

// Pulls a path taut, a corner at a time: each is dropped if it can be, or else cut.
class PathTightener {
 public:
  PathTightener(const LevelView& level, float hull_radius_m, std::vector<Position> points);

  // Returns whether there is more to do.
  bool Step(Work& work);
  const std::vector<Position>& points() const { return points_; }

 private:
  bool IsClear(const Position& from, const Position& to, Work& work) const;
  bool CutCorner(Work& work);

  LevelView level_;
  float hull_radius_m_;
  std::vector<Position> points_;
  double least_gain_m_;
  size_t corner_ = 1;
  int round_ = 0;
  bool changed_ = false;
};

// The next stretch of a path, from wherever the ship has got to. Nothing if the ship has lost the
// path, the goal has moved off, or the level now blocks the stretch.
std::optional<Route> RouteAlong(const LevelView& level, const CoarsePath& path,
                                const RouteRequest& request, Work& work);

}  // namespace sortie::pilot
