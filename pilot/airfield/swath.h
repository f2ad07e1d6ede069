#pragma once

#include "pilot/space/level.h"

namespace sortie::pilot {

// Tries a way through the air against the level, leg by leg, along its middle and both its edges.
// A ray that lies wholly under the ground meets nothing, so it must begin at a point in the open.
class Swath {
 public:
  Swath(const Level& level, const Position& start, float half_width_m)
      : level_(level), middle_(start), left_(start), right_(start), half_width_m_(half_width_m) {}

  // Whether all of it is clear, as far as that.
  bool To(const Position& point) {
    if (!is_clear_) return false;
    const Vec3 aside = RightOf(Between(middle_, point)) * half_width_m_;
    const Position left = Moved(point, -aside);
    const Position right = Moved(point, aside);
    is_clear_ = level_.Sees(middle_, point) && level_.Sees(left_, left) &&
                level_.Sees(right_, right) && level_.Sees(left, right);
    middle_ = point;
    left_ = left;
    right_ = right;
    return is_clear_;
  }
  // To where another part of the way begins, along one line alone.
  bool Skip(const Position& point) {
    is_clear_ = is_clear_ && level_.Sees(middle_, point);
    middle_ = left_ = right_ = point;
    return is_clear_;
  }
  void Widen(float half_width_m) { half_width_m_ = half_width_m; }

 private:
  const Level& level_;
  Position middle_;
  Position left_;
  Position right_;
  float half_width_m_;
  bool is_clear_ = true;
};

}  // namespace sortie::pilot
