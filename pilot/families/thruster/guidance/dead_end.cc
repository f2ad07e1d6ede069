#include "pilot/families/thruster/guidance/dead_end.h"

#include <bitset>

namespace sortie::pilot::thruster {
namespace {

struct DeadEndTuning {
  // The search flies arcs of this angle. Longer ones cut through corners; shorter take more places.
  float arc_rad = Radians(45);
  // Of those arcs, in its tightest turns. At 1, it counts on a loop that leaves nothing to spare.
  float turn_radii = 1.3F;
  // It has got out once it heads back, to within this cosine.
  float back_cosine = -0.9F;
  // After this many places, the way is taken to be open. Fewer enter long dead ends; more take
  // longer.
  int most_places = 500;
  // The room that a place needs, in frontal radii. More gives up ways that the hull fits.
  float room_radii = 1;
};
constexpr DeadEndTuning kDeadEnd;

// Depth first, over straight legs and the tightest turns, with each cell and heading tried once.
class WayOutSearch {
 public:
  WayOutSearch(const Situation& situation, const Position& start, const Vec3& course)
      : situation_(situation),
        start_(start),
        first_course_(course),
        leg_m_(std::max(kDeadEnd.arc_rad * kDeadEnd.turn_radii * situation.agility.turn_radius_m(),
                        situation.vehicle().frontal_radius_m)),
        room_m_(kDeadEnd.room_radii * situation.vehicle().frontal_radius_m) {}

  bool Finds() {
    open_[count_++] = {Vec3::Zero(), Vec3::Zero(), first_course_,
                       situation_.RightOf(first_course_)};
    for (int places = 0; count_ > 0; ++places) {
      const Place place = open_[--count_];
      if (places > 0 && !IsOpen(place)) continue;
      if (place.course.dot(first_course_) < kDeadEnd.back_cosine ||
          places == kDeadEnd.most_places || count_ + 5 > open_.size())
        return true;
      Branch(place);
    }
    return false;
  }

 private:
  struct Place {
    Vec3 from;
    Vec3 at;
    Vec3 course;
    Vec3 side;  // Towards which it last turned.
  };

  bool IsOpen(const Place& place) const {
    const LevelView level = situation_.level();
    return level.Sees(Moved(start_, place.from), Moved(start_, place.at)) &&
           level.Nearest(Moved(start_, place.at), room_m_).distance_m >= room_m_;
  }

  void Add(const Vec3& from, const Vec3& before, const Vec3& course, const Vec3& side) {
    const Vec3 at = from + (before + course).normalized() * leg_m_;
    uint32_t key = 0;
    for (int i = 0; i < 3; ++i) {
      for (const float value : {2 * at[i] / leg_m_, 2 * course[i]})
        key = (key + static_cast<uint32_t>(std::lround(value))) * 2654435761U;
    }
    key = (key >> 8U) % tried_.size();
    if (tried_[key]) return;
    tried_[key] = true;
    open_[count_++] = {from, at, course, side};
  }

  // The turn that it is in comes last, and so is tried first.
  void Branch(const Place& place) {
    const float cosine = std::cos(kDeadEnd.arc_rad);
    const float sine = std::sin(kDeadEnd.arc_rad);
    const Vec3 across = place.course.cross(place.side);
    const std::array<Vec3, 4> sides = {across, -across, -place.side, place.side};
    Add(place.at, place.course, place.course, place.side);
    for (size_t i = situation_.plane ? 2 : 0; i < sides.size(); ++i)
      Add(place.at, place.course, place.course * cosine + sides[i] * sine,
          sides[i] * cosine - place.course * sine);
  }

  const Situation& situation_;
  Position start_;
  Vec3 first_course_;
  float leg_m_;
  float room_m_;
  std::array<Place, 256> open_;
  size_t count_ = 0;
  std::bitset<1U << 15U> tried_;
};

}  // namespace

bool IsDeadEnd(const Situation& situation, const Position& place, const Vec3& course) {
  const auto is_open = [&](const Vec3& way) { return WayOutSearch(situation, place, way).Finds(); };
  if (!situation.level().has(Solid::kStructures) || is_open(course)) return false;
  // A place by a wall can still be passed along it.
  const Vec3 across =
      UnitOr(situation.up().cross(situation.level()
                                      .Nearest(place, 2 * situation.agility.turn_radius_m() +
                                                          situation.vehicle().radius_m)
                                      .away),
             situation.RightOf(course));
  return !is_open(across) || !is_open(-across);
}

}  // namespace sortie::pilot::thruster
