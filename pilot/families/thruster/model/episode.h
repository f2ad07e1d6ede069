// The last second or so of a ship's flight, as the learner reads it.
#pragma once

#include <array>

#include "pilot/families/thruster/model/craft_model.h"

namespace sortie::pilot::thruster {

// Of the errors that the learner minimises, for a quick craft. Longer sees through more noise and
// weighs slow errors more; shorter sees lags better.
inline constexpr float kErrorMemoryS = 0.25F;

// One axis of an episode, oldest first.
struct AxisTrace {
  static constexpr int kCapacity = 32;

  struct Sample {
    float dt_s;
    std::array<float, 2> sticks;  // In each half of it.
    float rate;                   // At the start.
    float change;
    float transport;
    float gravity;
    float speed_mps;
    float slip_mps;
    float boost;
    // How three unknown pushes that last the episode would act on it. For travel they are the
    // world's axes. For a turn they are a torque, the gyroscopic one, and that of another control.
    Vec3 exposure;
    bool usable;  // False when something other than the stick is known to have acted.
  };

  // As if its control were wired the other way.
  AxisTrace Reversed() const { return WithStickTimes(-1); }
  // As if nobody had touched it.
  AxisTrace Centred() const { return WithStickTimes(0); }
  AxisTrace WithStickTimes(float factor) const;

  std::array<Sample, kCapacity> samples;
  int size = 0;
  int usable = 0;
  float first_actuator = 0;
  float memory_s = 0;
  Vec3 felt_push;  // Those pushes, as the pilot had measured them.
  // Mean squares, of errors in the rate: that of foretelling no change, and the noise's.
  float motion2 = 0;
  float noise2 = 0;
  float stick_range = 0;
  float late_stick_range = 0;  // Without a step at its very start.
  float highest_stick = 0;
  float furthest_stick = 0;
};

class Episode {
 public:
  static constexpr int kCapacity = AxisTrace::kCapacity;
  // It ends only with a whole block of samples. Those before its own show what the actuators did.
  static constexpr int kBlock = 4;
  static constexpr int kLongest = kCapacity - 2 * kBlock;

  // One tick, along the body's axes.
  struct Step {
    Wide stick;
    Wide actuator;  // At the start.
    Wide rate;
    Wide change;
    Vec3 transport;
    Quat attitude;  // Half way.
    float boost;
    float dt_s;
    uint32_t usable_axes;
  };

  explicit Episode(float slowness);

  // Returns whether that completes a block.
  bool Add(const Step& step);
  // The next steps do not follow from the last.
  void Interrupt();
  // Its samples become the run-in of the next one.
  void Begin(const Vec3& gravity, const Vec3& felt_push_world, const Vec3& felt_torque);
  int length() const { return length_; }
  AxisTrace Trace(int axis) const;
  void Reverse(int axis);

 private:
  struct Sample {
    std::array<PerAxis, 2> sticks;  // Summed over the times below.
    std::array<float, 2> halves_s;
    PerAxis rate;
    PerAxis change;
    Vec3 transport;  // Summed over time, as is the boost.
    float boost;
    uint32_t usable_axes;
    Eigen::Quaternion<float, Eigen::DontAlign> attitude;
  };

  AxisTrace::Sample Read(const Sample& sample, int axis) const;

  float slowness_;
  int open_ = 0;
  int length_ = 0;
  int unsettled_ = 0;
  bool is_open_ = false;
  bool has_flown_ = false;
  Vec3 gravity_ = Vec3::Zero();
  Vec3 felt_push_world_ = Vec3::Zero();
  Vec3 felt_torque_ = Vec3::Zero();
  std::array<PerAxis, kCapacity / kBlock> actuators_;  // At the start of each block.
  std::array<Sample, kCapacity> samples_;
};

}  // namespace sortie::pilot::thruster
