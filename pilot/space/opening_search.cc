#include "pilot/space/opening_search.h"

#include <utility>

namespace sortie::pilot {
namespace {

struct OpeningTuning {
  // Cuts pass this many times the room from a triangle. Nearer to 1, rounding finds the same
  // triangle again; nearer to kClosedRatio, a corner takes more cuts.
  double cut_ratio = 1.04;
  // A triangle within this many times the room is cut away. It must be less than that.
  double near_ratio = 1.02;
  // In one step. Fewer ask the level again; more make a step long.
  int most_cuts = 24;
  // A triangle is sought within this share of the room, and this much more, from where its surface
  // was met. Less loses it to rounding; more gathers its neighbours too.
  float seek_share = 0.01F;
  float seek_m = 0.03F;
  // The ground under a triangle of terrain is cut away this share of the room beyond its edges, and
  // above it. More closes openings; none leaves slivers.
  double ground_margin_share = 0.2;
};
constexpr OpeningTuning kOpening;

}  // namespace

OpeningSearch::OpeningSearch(const LevelView& level, const Polygon& polygon, const Query& query)
    : level_(level), query_(query) {
  Work uncounted = 0;
  Add(polygon, uncounted);
}

size_t OpeningSearch::bytes() const {
  return fragments_.capacity() * sizeof(Fragment) + fragments_.size() * 6 * sizeof(Position) +
         triangles_.capacity() * sizeof(NearTriangle);
}

void OpeningSearch::Add(Polygon polygon, Work& work) {
  if (polygon.empty()) return;
  const Position crossing = BestCrossing(polygon, query_.plane, query_.from, query_.to);
  fragments_.push_back({std::move(polygon), crossing, LengthVia(query_.from, crossing, query_.to)});
  std::push_heap(fragments_.begin(), fragments_.end());
  ++work;
}

// Of the triangles at a surface, the nearest to a point.
Facet OpeningSearch::FacetAt(const Position& surface, const Position& point, Solid solid,
                             Work& work) {
  level_.Gather(surface, kOpening.seek_share * query_.room_m + kOpening.seek_m, solid, triangles_);
  work += 1 + static_cast<Work>(triangles_.size() / 4);
  Facet nearest = {surface, surface, surface};
  double nearest_m = kFar;
  for (const auto& [key, corners] : triangles_) {
    const Facet facet = {Moved(surface, corners[0]), Moved(surface, corners[1]),
                         Moved(surface, corners[2])};
    const double distance_m = (NearestOn(facet, point) - point).norm();
    if (distance_m >= nearest_m) continue;
    nearest_m = distance_m;
    nearest = facet;
  }
  return nearest;
}

// The points near a triangle are a convex set, so a polygon is within it once its corners are. The
// furthest corner is cut off along a tangent to that set, until they all are.
void OpeningSearch::CutAwayNear(const Facet& facet, Polygon polygon, Work& work) {
  for (int cuts = 0; cuts < kOpening.most_cuts; ++cuts) {
    double furthest_m = kClosedRatio * query_.room_m;
    std::optional<Plane> tangent;
    for (const Position& corner : polygon) {
      const Position foot = NearestOn(facet, corner);
      const double distance_m = (corner - foot).norm();
      if (distance_m <= furthest_m) continue;
      furthest_m = distance_m;
      tangent = Plane::Through(foot, (corner - foot) / distance_m);
    }
    if (!tangent) return;
    tangent->offset_m += kOpening.cut_ratio * query_.room_m;
    Add(InFrontOf(polygon, *tangent), work);
    polygon = InFrontOf(polygon, tangent->Flipped());
  }
  Add(std::move(polygon), work);
}

// Returns false if that would not take `opening_` away.
bool OpeningSearch::CutAwayUnder(const Facet& ground, Polygon polygon, Work& work) {
  const Position up = (ground[1] - ground[0]).cross(ground[2] - ground[0]).normalized();
  const double winding = up.z() < 0 ? -1 : 1;
  std::array<Plane, 4> sides;
  sides[0] = Plane::Through(ground[0], up * winding);
  for (size_t i = 0; i < 3; ++i) {
    const Position out = (ground[(i + 1) % 3] - ground[i]).cross(Position::UnitZ()) * winding;
    sides[i + 1] = Plane::Through(ground[i], out.normalized());
  }
  for (Plane& side : sides) {
    side.offset_m += kOpening.ground_margin_share * query_.room_m;
    if (up.z() == 0 || side.Height(opening_) >= 0) return false;
  }
  for (const Plane& side : sides) {
    Add(InFrontOf(polygon, side), work);
    polygon = InFrontOf(polygon, side.Flipped());
  }
  return true;
}

OpeningSearch::Status OpeningSearch::Step(Work& work) {
  if (fragments_.empty()) return Status::kClosed;
  if (fragments_.front().length_m > query_.longest_m) return Status::kTooFar;
  std::pop_heap(fragments_.begin(), fragments_.end());
  Polygon polygon = std::move(fragments_.back().polygon);
  opening_ = fragments_.back().crossing;
  fragments_.pop_back();
  work += 2;

  const Level::Surface near = level_.Nearest(opening_, query_.room_m);
  if (near.distance_m < query_.room_m) {
    const Position surface = Moved(opening_, -near.away * near.distance_m);
    const Facet facet = FacetAt(surface, opening_, Solid::kAll, work);
    // The level measures in floats. A cut that left this point would be made for ever.
    if ((NearestOn(facet, opening_) - opening_).norm() < kOpening.near_ratio * query_.room_m) {
      CutAwayNear(facet, std::move(polygon), work);
      return Status::kSearching;
    }
  }
  const Position ground(opening_.x(), opening_.y(), level_.GroundHeight(opening_));
  const bool buried =
      ground.z() > opening_.z() &&
      CutAwayUnder(FacetAt(ground, ground, Solid::kTerrain, work), std::move(polygon), work);
  return buried ? Status::kSearching : Status::kOpen;
}

}  // namespace sortie::pilot
