#pragma once

#include "pilot/families/wing/control/pull.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot {

// The aircraft in thought: a point that rolls and pulls a little worse than the real one has been
// seen to.
class Phantom {
 public:
  static constexpr float kRollShare = 0.8F;
  static constexpr float kLoadShare = 0.93F;

  explicit Phantom(const Situation& situation);

  // The lift that is asked for turns with the path, so that a pull that is held makes an arc.
  void Step(Pull& pull, float dt_s);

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

}  // namespace sortie::pilot
