// Fits one axis's parameters to traces of its motion.
#pragma once

#include "pilot/families/thruster/model/prediction_error.h"

namespace sortie::pilot::thruster {

// The share of a trace's motion that the parameters leave unexplained, beyond its noise: 0 is
// perfect, and 1 is no better than having no model.
float Unexplained(const AxisSheet& sheet, const AxisTrace& trace, const AxisParameters& values);

// The same, if any steady push may have acted.
float UnexplainedByAnyPush(const AxisSheet& sheet, AxisTrace trace, const AxisParameters& values);

// Whether the axis moved by more than its noise.
bool HasMoved(const AxisSheet& sheet, const AxisTrace& trace);

// Maximum a posteriori. Each trace has a noise level of its own, so one that no parameters explain
// hardly counts, and one that some explain exactly counts for much.
class AxisFitter {
 public:
  struct Fit {
    AxisParameters values;
    float cost;  // The negative logarithm of its probability, but for a constant.
    // How much the traces say of each parameter, against 1 for the prior.
    AxisParameters information{};
  };

  // The prior is centred on `guess`. The newest trace comes last.
  AxisFitter(const AxisSheet& sheet, const Priors& priors, const AxisParameters& guess,
             std::span<const AxisTrace> traces);

  Fit Assess(const AxisParameters& values) const;
  // To the nearest minimum.
  Fit Refine(const AxisParameters& from) const;
  // Tries other kinds of flight model as well, until the newest trace is explained this well.
  Fit Search(const AxisParameters& from, float enough) const;

  // Occam's razor: drops the traits that the sheet lacks and the traces hardly need.
  Fit Simplify(Fit fit) const;

  // Passes over a trace so far, as a measure of the work done.
  int passes() const { return passes_; }

 private:
  // With less room, GCC takes Eigen's unrolled loops to run past the end.
  using Vector = Eigen::Matrix<float, Eigen::Dynamic, 1, 0, 32>;
  using Matrix =
      Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, 0, kParameterCount, kParameterCount>;

  Vector Natural(const AxisParameters& values) const;
  AxisParameters Stepped(AxisParameters values, const Vector& step) const;
  Wide Costs(std::span<const AxisParameters> values) const;
  void Linearise(const AxisParameters& at, Matrix& curvature, Vector& downhill) const;
  Fit Descend(const AxisParameters& from, int iterations) const;

  const AxisSheet& sheet_;
  const Priors& priors_;
  const AxisParameters& guess_;
  std::span<const AxisTrace> traces_;
  std::array<Parameter, kParameterCount> free_{};
  int count_ = 0;
  mutable int passes_ = 0;
};

}  // namespace sortie::pilot::thruster
