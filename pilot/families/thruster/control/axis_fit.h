// Fits an axis's model to its recent motion.
#pragma once

#include <array>

#include "pilot/families/thruster/control/axis_model.h"

namespace sortie::pilot::thruster {

// About a second of one axis's flight, oldest first.
struct AxisTrace {
  static constexpr int kCapacity = 40;

  struct Sample {
    float dt_s;
    float stick;
    float rate;    // At the start.
    float change;  // Of the rate.
    bool usable;   // False when something other than the stick is known to have acted.
  };

  std::array<Sample, kCapacity> samples;
  int size = 0;
};

struct AxisFit {
  AxisModel model;
  float delay_s;  // Between stick and actuator, beyond what the host reports.
  // The share of the motion that the model leaves unexplained: 0 is perfect, and 1 is no better
  // than having no model.
  float unexplained;
};

// Whether the stick and the motion both varied enough to learn from.
bool IsInformative(const AxisTrace& trace, const AxisModel& declared);

AxisFit Assess(const AxisTrace& trace, const AxisModel& model, float delay_s);

// Moves the fit towards the trace, along those parameters that the trace says something about. It
// stays within a few times the declared figures.
AxisFit Improve(const AxisTrace& trace, const AxisFit& from, const AxisModel& declared,
                bool symmetric);

}  // namespace sortie::pilot::thruster
