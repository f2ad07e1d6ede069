#pragma once

#include <array>

#include "hosts/common/stroke.h"
#include "hosts/jsbsim/figures.h"
#include "hosts/jsbsim/reading.h"
#include "sortie/types.h"

namespace sortie::jsbsim {

// Counts how one aircraft is flown: its loads, angles, departures and stick reversals.
// docs/jsbsim.md defines them.
class Handling {
 public:
  explicit Handling(std::optional<double> stall_alpha_deg) : stall_alpha_deg_(stall_alpha_deg) {}

  // After each tick, with the controls that were in force.
  void Count(const Reading& now, const Controls& controls, bool in_combat, Figures& figures);

 private:
  std::optional<double> stall_alpha_deg_;
  int64_t ticks_ = 0;
  int departing_ticks_ = 0;  // Without a break, up to now.
  std::array<hosts::Stroke, 4> strokes_;
};

}  // namespace sortie::jsbsim
