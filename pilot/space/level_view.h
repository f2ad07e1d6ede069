#pragma once

#include "pilot/space/level.h"

namespace sortie::pilot {

// The level as one ship meets it. For a planar ship that is only the slice that it moves in, where
// terrain is a wall like any other. Its fences are walls too. The questions are those of Level.
class LevelView {
 public:
  LevelView(const Level& level, const std::optional<Slice>& slice,
            std::optional<uint32_t> fences_for, const Sieve& sieve = {})
      : level_(&level), slice_(slice), fences_for_(fences_for), sieve_(sieve) {}

  LevelView Without(PieceTraits traits) const {
    LevelView view = *this;
    view.sieve_.without |= traits;
    return view;
  }
  LevelView Only(PieceTraits traits) const {
    LevelView view = *this;
    view.sieve_.with = traits;
    return view;
  }
  LevelView OnlyBody(uint32_t body) const {
    LevelView view = *this;
    view.sieve_.body = body;
    return view;
  }
  // Without that ship's pieces, or the piece that it stands for.
  LevelView Ignoring(ShipHandle ship) const {
    LevelView view = *this;
    view.sieve_.ignored[1] = ship.life;
    return view;
  }

  const std::optional<Slice>& slice() const { return slice_; }
  std::optional<uint32_t> fences_for() const { return fences_for_; }
  const Sieve& sieve() const { return sieve_; }
  const FeltMap& felt() const { return level_->felt(); }
  const Bodies& bodies() const { return level_->bodies(); }
  Position anchor() const { return is_at_home() ? body().home.position : level_->anchor(); }
  bool has(Solid solid) const {
    return !(is_all_walls() && solid == Solid::kTerrain) && level_->has(Meant(solid).solid);
  }
  bool has_any(PieceTraits traits) const { return level_->has_any(traits); }

  float Raycast(const Position& from, const Vec3& direction, float max_m) const {
    return level_->Raycast(Now(from),
                           is_at_home() ? body().world_from_home() * direction : direction, max_m,
                           Meant(Solid::kAll));
  }
  bool Sees(const Position& from, const Position& to, Solid solid = Solid::kAll) const {
    return level_->Sees(Now(from), Now(to), Meant(solid));
  }
  double GroundHeight(const Position& point) const {
    return is_all_walls() ? -kFar : level_->GroundHeight(point);
  }
  Level::Surface Nearest(const Position& point, float max_m, Solid solid = Solid::kAll) const {
    Level::Surface nearest = level_->Nearest(Now(point), max_m, Meant(solid), slice_);
    if (is_at_home()) nearest.away = body().world_from_home().conjugate() * nearest.away;
    return nearest;
  }
  void Gather(const Position& centre, float radius_m, Solid solid,
              std::vector<NearTriangle>& found) const;

  // Of the bodies alone, as they will be in that time.
  Level::Surface NearestLater(const Position& point, float time_s, float max_m,
                              bool counts_returns = false) const;
  // Of any point of the bodies that may come that near. Nothing if there are none.
  std::optional<float> TopSpeedNear(const Position& point, float radius_m) const;

 private:
  bool is_at_home() const { return sieve_.home_edition != 0; }
  bool is_all_walls() const { return slice_ || is_at_home(); }
  const Body& body() const { return bodies()[sieve_.body]; }
  Position Now(const Position& point) const {
    return is_at_home() ? body().FromHome(point) : point;
  }
  Solids Meant(Solid solid) const {
    return {is_all_walls() ? Solid::kAll : solid, fences_for_, sieve_};
  }

  const Level* level_;
  std::optional<Slice> slice_;
  std::optional<uint32_t> fences_for_;
  Sieve sieve_;
};

}  // namespace sortie::pilot
