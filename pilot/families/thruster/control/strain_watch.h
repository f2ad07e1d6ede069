#pragma once

#include <optional>

#include "pilot/core/vehicle.h"
#include "pilot/families/thruster/model/model_watch.h"

namespace sortie::pilot::thruster {

// Notices a control that is held at its end and does not get the ship what its sheet promises:
// enough lift to hold it up, or its cruise speed.
class StrainWatch {
 public:
  // Along the body's axes.
  struct Step {
    Wide actuators;
    Vec3 velocity;
    Vec3 gravity;  // If declared.
    Vec3 felt_push;
    bool is_steady;  // It touches nothing, and hardly turns.
    float dt_s;
  };

  void Observe(const Step& step, const ModelWatch& watch) {
    if (step.actuators[0] < kStraining && step.actuators[2] < kStraining) {
      lifting_s_ = pushing_s_ = 0;
      slowest_mps_ = step.velocity.x();
      return;
    }
    WatchLift(step, watch);
    WatchSpeed(step, watch);
  }

  bool has_news() const { return (found_ & ~taken_) != 0; }
  std::optional<Discrepancy> Take(const CraftModel& model);

 private:
  static constexpr float kStraining = 0.9F;
  enum Finding : uint8_t { kLift = 1, kSpeed = 2 };

  void WatchLift(const Step& step, const ModelWatch& watch);
  void WatchSpeed(const Step& step, const ModelWatch& watch);

  float lifting_s_ = 0;
  float pushing_s_ = 0;
  float slowest_mps_ = 0;  // When it began to push.
  float steady_mps_ = 0;
  float lift_mps2_ = 0;
  float weight_mps2_ = 0;
  uint8_t found_ = 0;
  uint8_t taken_ = 0;
};

}  // namespace sortie::pilot::thruster
