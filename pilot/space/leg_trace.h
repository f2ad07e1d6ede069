#pragma once

#include "pilot/space/level_view.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// Moves a sphere along a straight leg of any length, in steps as long as the room allows. Near an
// end that has less room than its radius, the sphere is smaller.
class LegTrace {
 public:
  enum class Status { kTracing, kClear, kTouched };

  struct End {
    Position position;
    float room_m;
  };

  LegTrace(const End& from, const End& to, float radius_m)
      : from_(from), to_(to), radius_m_(radius_m) {}

  Status Step(const LevelView& level, Work& work);
  Status Run(const LevelView& level, int most_steps, Work& work);
  Position centre() const;
  float radius_m() const { return radius_m_; }

 private:
  End from_;
  End to_;
  float radius_m_;
  double along_m_ = 0;
};

}  // namespace sortie::pilot
