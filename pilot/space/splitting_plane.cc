#include "pilot/space/splitting_plane.h"

namespace sortie::pilot {
namespace {

struct SplittingTuning {
  // Surfaces along a ray that are compared. Fewer split by clutter, and find a wall late.
  int most_hits = 8;
  // In radii: how near to a hit its triangle is sought, and how far a leg's ends must be from a
  // plane. Less finds, through rounding, a plane that the cell already has.
  float margin_radii = 0.1F;
};
constexpr SplittingTuning kSplitting;

class PlaneChoice {
 public:
  PlaneChoice(const LevelView& level, const Position& from, const Position& to, float radius_m)
      : level_(level), from_(from), to_(to), margin_m_(kSplitting.margin_radii * radius_m) {}

  void ConsiderNear(const Position& centre, float within_m, Work& work) {
    if (!plane_) plane_ = Plane::Through(centre, (to_ - from_).normalized());
    level_.Gather(centre, within_m, Solid::kAll, triangles_);
    work += 2 + static_cast<Work>(triangles_.size() / 4);
    for (const auto& [key, corners] : triangles_) {
      const Facet facet = {Moved(centre, corners[0]), Moved(centre, corners[1]),
                           Moved(centre, corners[2])};
      if ((NearestOn(facet, centre) - centre).norm() > within_m) continue;
      if (!level_.slice()) {
        Consider(facet[0], (facet[1] - facet[0]).cross(facet[2] - facet[0]));
        continue;
      }
      // In a slice, triangles are pressed flat, and their edges are the walls.
      for (size_t i = 0; i < 3; ++i) {
        Consider(facet[i],
                 (facet[(i + 1) % 3] - facet[i]).cross(Position::Unit(level_.slice()->axis)));
      }
    }
  }

  const std::optional<Plane>& plane() const { return plane_; }

 private:
  // The normal is as long as the surface is large.
  void Consider(const Position& point, const Position& normal) {
    const double size = normal.norm();
    if (size <= largest_) return;
    const Plane plane = Plane::Through(point, normal / size);
    const double from_m = plane.Height(from_);
    const double to_m = plane.Height(to_);
    if (std::min(from_m, to_m) > -margin_m_ || std::max(from_m, to_m) < margin_m_) return;
    largest_ = size;
    plane_ = plane;
  }

  const LevelView& level_;
  Position from_;
  Position to_;
  double margin_m_;
  double largest_ = 1e-9;
  std::optional<Plane> plane_;
  std::vector<NearTriangle> triangles_;
};

}  // namespace

std::optional<Plane> PlaneOnRay(const LevelView& level, const Position& from, const Position& to,
                                float hull_radius_m, Work& work) {
  PlaneChoice choice(level, from, to, hull_radius_m);
  const float margin_m = kSplitting.margin_radii * hull_radius_m;
  Position at = from;
  for (int hit = 0; hit < kSplitting.most_hits; ++hit) {
    const float left_m = Distance(at, to);
    if (left_m <= 2 * margin_m) break;
    const Vec3 direction = Between(at, to) / left_m;
    const float free_m = level.Raycast(at, direction, left_m);
    ++work;
    if (free_m + margin_m >= left_m) break;
    choice.ConsiderNear(Moved(at, direction * free_m), margin_m, work);
    at = Moved(at, direction * (free_m + margin_m));
  }
  return choice.plane();
}

Plane PlaneAtTouch(const LevelView& level, const Position& from, const Position& to,
                   const Position& centre, float radius_m, Work& work) {
  PlaneChoice choice(level, from, to, radius_m);
  choice.ConsiderNear(centre, radius_m, work);
  return *choice.plane();
}

}  // namespace sortie::pilot
