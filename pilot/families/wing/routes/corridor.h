#pragma once

#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// The room that is kept from the level.
struct Margin {
  // That many of the doctrine's clearances.
  static Margin Of(const Situation& situation, float clearances);

  // With what has been gained after `distance_m` from a place that has only this, up to `full`.
  Margin Grown(float distance_m, float gradient, const Margin& full) const;
  Margin Least(const Margin& other) const {
    return {std::min(below_m, other.below_m), std::min(beside_m, other.beside_m)};
  }

  float below_m;
  float beside_m;
};

// What planners ask of the level and its fences, with a count of the work. Points have their height
// above sea level, and are otherwise relative to an origin.
class Corridor {
 public:
  Corridor(const Situation& situation, const Position& origin)
      : situation_(situation), level_(situation.level()), origin_(origin.x(), origin.y(), 0) {}

  Vec3 Local(const Position& point) const { return Between(origin_, point); }
  Position Global(const Vec3& point) const { return Moved(origin_, point); }
  // In rays cast, each of which takes about a microsecond.
  int work() const { return work_; }
  void Spend(int work) { work_ += work; }

  // The height of what is over the point, or kFar.
  float Roof(const Vec3& at);
  // The height of what is highest under the roof there: kFar if that reaches it, and -kFar for
  // nothing.
  float Ground(const Vec3& at, float roof_m);
  // How far it is free from one point towards another, as a share of the way.
  float FreeShare(const Vec3& from, const Vec3& to);
  // What a point has, of the margin that is wanted.
  Margin MarginAt(const Vec3& at, const Margin& wanted);

  // Whether a straight way from a free point keeps the margins that are given for its ends. It may
  // miss something slender beside the way.
  bool IsOpen(const Vec3& from, const Vec3& to, const Margin& first, const Margin& last);
  // The same for a short way, and missing nothing.
  bool IsClear(const Vec3& from, const Vec3& to, const Margin& margin);
  // Whether it can fly a level turn through that angle, which is negative to the right.
  bool CanTurn(const Vec3& at, float heading, float angle, float radius_m, const Margin& margin);
  // 1 or -1 if a whole circle fits to the left or to the right, and otherwise 0.
  float SideToCircle(const Vec3& at, float heading, float radius_m, const Margin& margin);
  // The least height, up to `most_m` over the centre, at which the ground leaves room for a circle.
  // It is -kFar if the centre's own will do, or none.
  float FloorOfCircle(const Vec3& centre, float radius_m, const Margin& margin, float most_m);

 private:
  bool IsAboveAll(float height_m) const { return height_m > situation_.scene.level.top_m(); }

  const Situation& situation_;
  LevelView level_;
  Position origin_;
  int work_ = 0;
};

// Headings in routes are angles from x, to the left.
inline Vec3 Along(float heading) { return {std::cos(heading), std::sin(heading), 0}; }
inline float HeadingOf(const Vec3& way) { return std::atan2(way.y(), way.x()); }
inline float LeftTurn(float from, float to) { return std::remainder(to - from, 2 * kPi); }
inline Vec3 AtHeight(const Vec3& point, float height_m) { return {point.x(), point.y(), height_m}; }

}  // namespace sortie::pilot::wing
