#pragma once

#include <vector>

#include "pilot/space/level_view.h"
#include "pilot/space/polygon.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// Looks in a polygon for the point, on the shortest way between two others, that has a given room
// round it. Whatever is too near to a triangle is cut away whole, so the work depends on how many
// triangles there are, and not on their size or the hull's.
class OpeningSearch {
 public:
  // kClosed proves that no point has this many times the room.
  static constexpr float kClosedRatio = 1.125F;

  enum class Status { kSearching, kOpen, kClosed, kTooFar };

  struct Query {
    Plane plane;
    Position from;
    Position to;
    float room_m;
    double longest_m;  // For the way through the opening.
  };

  OpeningSearch(const LevelView& level, const Polygon& polygon, const Query& query);

  Status Step(Work& work);
  const Position& opening() const { return opening_; }
  const Query& query() const { return query_; }
  size_t bytes() const;

 private:
  struct Fragment {
    Polygon polygon;
    Position crossing;
    double length_m;
    bool operator<(const Fragment& other) const { return length_m > other.length_m; }
  };

  void Add(Polygon polygon, Work& work);
  Facet FacetAt(const Position& surface, const Position& point, Solid solid, Work& work);
  void CutAwayNear(const Facet& facet, Polygon polygon, Work& work);
  bool CutAwayUnder(const Facet& ground, Polygon polygon, Work& work);

  LevelView level_;
  Query query_;
  std::vector<Fragment> fragments_;  // A heap.
  std::vector<NearTriangle> triangles_;
  Position opening_ = Position::Zero();
};

}  // namespace sortie::pilot
