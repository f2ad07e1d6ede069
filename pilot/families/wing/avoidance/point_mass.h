#pragma once

#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/situation.h"

namespace sortie::pilot::wing {

// A point-mass model of the aircraft, for rollouts. It rolls and pulls a little worse than the real
// one has been seen to.
class PointMass {
 public:
  // Of the learnt rate of roll and load. More counts on escapes that the aircraft may not make;
  // less
  // makes avoidance step in early.
  static constexpr float kRollShare = 0.8F;
  static constexpr float kLoadShare = 0.93F;

  explicit PointMass(const Situation& situation);

  // The lift that is asked for turns with the path, so that a setpoint that is held makes an arc.
  void Step(Setpoint& setpoint, float dt_s);

  const Path& path() const { return path_; }
  const Vec3& moved() const { return moved_; }  // From where the aircraft is now.

 private:
  const Envelope* envelope_;
  Vec3 gravity_;
  Vec3 wind_;
  Path path_;
  Vec3 moved_;
  float load_;
  float roll_rate_;
};

}  // namespace sortie::pilot::wing
