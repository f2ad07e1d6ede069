#pragma once

#include "server/session/context.h"

namespace sortie::server {

// Tells a host whose time is not in seconds: from steps that are all too long to fly, or from ships
// that move far more or less than their velocities and the steps allow.
class TimeWatch {
 public:
  explicit TimeWatch(Context& context) : context_(context) {}

  // Call once a tick's states have been read.
  void Check(double time_s);

 private:
  void JudgeSample(double step_s);
  void TakeSample();

  Context& context_;
  std::optional<double> time_s_;
  int long_steps_ = 0;  // In a row.
  // One moving ship as it was on the last tick. Each tick takes another.
  pilot::ShipHandle sample_;
  pilot::Motion sample_motion_;
  size_t next_slot_ = 0;
  int misfits_ = 0;    // Samples in a row whose moves did not fit the step.
  double took_s_ = 0;  // What the last one's move would take at its velocity.
  double told_s_ = 0;  // And the step.
};

}  // namespace sortie::server
