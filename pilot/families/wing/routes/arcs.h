#pragma once

#include "pilot/families/wing/routes/corridor.h"

namespace sortie::pilot::wing {

// The end of an arc over the ground.
struct ArcEnd {
  Vec3 at;  // As high as it could have climbed by then.
  float heading;
  float turn = 0;      // Of that arc, to the left, as a share of the tightest.
  float length_m = 0;  // Of the way so far.
};

// How tightly an aircraft can turn and how steeply climb among mountains, from what it has learnt.
// Higher up, it turns wider and climbs less.
class Arcs {
 public:
  // The shares that are counted on.
  struct Effort {
    float wing;       // Of the wing's load.
    float sustained;  // Of the load that it can keep up, over 1 g.
    float most_g;
    float climb;
  };

  Arcs(const Situation& situation, const Effort& effort);

  // The airspeed that the arcs are for.
  float speed_mps() const { return speed_mps_; }
  // An arc's usual length.
  float step_m() const { return step_m_; }
  float RadiusAt(float height_m) const;
  // The same, while it still has speed to lose.
  float RadiusAt(const ArcEnd& end) const;
  // Over the ground, in still air.
  float Gradient(float height_m, float turn) const;

  // The greatest height that is worth climbing to.
  float Ceiling() const;

  // Where it will be, after that long in its present turn.
  ArcEnd Start(const Situation& situation, const Vec3& here, float after_s) const;
  ArcEnd After(const ArcEnd& from, float turn, float length_m) const;
  // The same for ends that are nearly alike.
  uint64_t KeyOf(const ArcEnd& end) const;

 private:
  float Thinning(float height_m) const;

  Air air_;
  Vec3 wind_;
  float height_m_;
  float density_;
  float climb_share_;
  float sheet_ceiling_m_;
  float speed_mps_;
  float aside_g_;
  float radius_m_;
  float step_m_;
  float thrust_;
  float level_drag_;
  float turn_drag_;  // What the tightest turn adds.
  float first_radius_m_;
  float slowing_m_;  // It takes this far to slow to its speed.
  float zoom_m_;     // The height that its spare speed is worth; negative when it is slow.
};

}  // namespace sortie::pilot::wing
