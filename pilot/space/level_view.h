#pragma once

#include "pilot/space/level.h"

namespace sortie::pilot {

// The level as one ship meets it. For a planar ship that is only the slice that it moves in, where
// terrain is a wall like any other. Its fences are walls too. The questions are those of Level.
class LevelView {
 public:
  LevelView(const Level& level, const std::optional<Slice>& slice,
            std::optional<uint32_t> fences_for)
      : level_(&level), slice_(slice), fences_for_(fences_for) {}

  const std::optional<Slice>& slice() const { return slice_; }
  std::optional<uint32_t> fences_for() const { return fences_for_; }
  const FeltMap& felt() const { return level_->felt(); }
  Position anchor() const { return level_->anchor(); }
  bool has(Solid solid) const {
    return !(slice_ && solid == Solid::kTerrain) && level_->has(Meant(solid).solid);
  }

  float Raycast(const Position& from, const Vec3& direction, float max_m) const {
    return level_->Raycast(from, direction, max_m, Meant(Solid::kAll));
  }
  bool Sees(const Position& from, const Position& to, Solid solid = Solid::kAll) const {
    return level_->Sees(from, to, Meant(solid));
  }
  double GroundHeight(const Position& point) const {
    return slice_ ? -kFar : level_->GroundHeight(point);
  }
  Level::Surface Nearest(const Position& point, float max_m, Solid solid = Solid::kAll) const {
    return level_->Nearest(point, max_m, Meant(solid), slice_);
  }
  void Gather(const Position& centre, float radius_m, Solid solid,
              std::vector<NearTriangle>& found) const {
    level_->Gather(centre, radius_m, Meant(solid), found, slice_);
  }

 private:
  Solids Meant(Solid solid) const { return {slice_ ? Solid::kAll : solid, fences_for_}; }

  const Level* level_;
  std::optional<Slice> slice_;
  std::optional<uint32_t> fences_for_;
};

}  // namespace sortie::pilot
