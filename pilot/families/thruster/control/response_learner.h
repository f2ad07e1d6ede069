#pragma once

#include <array>
#include <cstdint>

#include "pilot/core/controls.h"
#include "pilot/core/prefetch.h"
#include "pilot/families/thruster/control/axis_fit.h"
#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot::thruster {

using AxisModels = std::array<AxisModel, kAxisCount>;

// Online system identification: learns how a thruster craft really answers its controls, starting
// from its data sheet.
//
// A model changes only when the new one explains nearly all of the last second's motion. A
// collision, a knock-back or a cutscene is explained by no model, so it teaches nothing.
class ResponseLearner {
 public:
  // One step of flight, along the body's axes.
  struct Step {
    PerAxis stick;  // As the host applied it.
    PerAxis rate;   // At the start.
    PerAxis change;
    float dt_s;
    uint8_t usable_axes;  // A bit for each axis.
  };

  explicit ResponseLearner(const v1::Thrusters& sheet);

  void Observe(const Step& step);
  // What the models failed to foresee of that step's change. While it is small, they are left
  // alone.
  void NoteMiss(const Step& step, const PerAxis& miss);
  // Drops the recent motion but keeps what was learnt, as after a teleport.
  void ForgetMotion();

  const AxisModels& models() const { return models_; }
  float unreported_delay_s() const { return delay_s_; }
  // The axes newly proven to be wired backwards, a bit for each.
  uint8_t TakeReversedAxes();

  void Prefetch() const { pilot::Prefetch(this, &declared_); }
  void PrefetchHistory() const {
    pilot::Prefetch(history_[newest_]);
    pilot::Prefetch(history_[(newest_ + 1) % kHistory]);
  }

 private:
  // A reversal is first only suspected. The pilot reverses the control, and reports it if the ship
  // then obeys: motion that is not the stick's doing fails that test.
  struct Wiring {
    float proven = 1;
    float on_trial_s = 0;
  };

  struct Checkpoint {
    AxisModels models;
    float delay_s;
  };

  Step& Recent(int age) { return history_[(newest_ + kHistory - age) % kHistory]; }
  AxisTrace Trace(int axis);
  AxisFit BestFit(const AxisTrace& trace, int axis, const AxisFit& present) const;
  bool IsDue(int axis) const;
  void Refit(int axis);
  bool IsOutOfControl() const;
  void Adopt(int axis, const AxisFit& fit);
  void Rewire(int axis);

  static constexpr int kHistory = AxisTrace::kCapacity;

  AxisModels models_;
  // Means of the squares of accelerations: those measured, and what the models missed of them.
  PerAxis motion_ = PerAxis::Zero();
  PerAxis missed_ = PerAxis::Zero();
  PerAxis tolerated_ = PerAxis::Zero();  // The share missed that no fit has lately improved on.
  std::array<uint8_t, kAxisCount> failed_fits_{};
  PerAxis rested_s_ = PerAxis::Zero();
  PerAxis misfit_s_ = PerAxis::Zero();  // Counts down from when no model could explain the axis.
  std::array<Wiring, kAxisCount> wiring_;
  float slowness_;
  float since_checkpoint_s_ = 0;
  int newest_ = 0;
  int size_ = 1;
  float delay_s_ = 0;
  float since_fit_s_ = 0;
  int next_axis_ = 0;
  uint8_t measured_axes_ = 0;
  uint8_t reversed_axes_ = 0;
  // What a quiet tick does not touch comes last.
  AxisModels declared_;
  std::array<Checkpoint, 2> checkpoints_;  // The newer first.
  std::array<Step, kHistory> history_;
};

}  // namespace sortie::pilot::thruster
