#pragma once

#include <cstdint>
#include <optional>

#include "pilot/core/math.h"

namespace sortie::pilot {

struct Decision;
struct Goal;

// What a state is trying to get nearer to.
struct Objective {
  Vec3 offset;  // From the ship.
  float speed_mps;
  uint32_t step = 0;        // Tells one thing to get near to from the next.
  float patience = 1;       // A multiple of the usual.
  bool is_given_up = true;  // In the end. Otherwise the host is only told.
};

// Nothing while the goal is met, or for one that has no end.
std::optional<Objective> ObjectiveOf(const Goal& goal, const Decision& decision);

// Notices a pilot that neither gets nearer to its objective, nor comes anywhere new on the way.
class Headway {
 public:
  enum class Verdict { kGoesOn, kTryAnotherWay, kHopeless };

  Verdict Check(const Objective& objective, const Decision& decision);

 private:
  std::optional<uint32_t> step_;
  float least_m_ = kFar;
  double gained_at_s_ = kNever;
  // It has come somewhere new once it is this far from that offset.
  Vec3 anchor_ = Vec3::Zero();
  float range_m_ = 0;
  int tries_ = 0;
};

}  // namespace sortie::pilot
