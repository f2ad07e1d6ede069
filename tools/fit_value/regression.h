#pragma once

#include <memory>
#include <span>

#include "tools/fit_value/sparring.h"

namespace sortie::pilot::wing {

// He's initialisation, with an output of nearly nothing.
ValueWeights DrawWeights(Random& random);

// Least squares on the network, by back-propagation and Adam.
class Regression {
 public:
  explicit Regression(const ValueWeights& start) : weights_(start) {}

  // Goes once through the samples, in a random order. Returns the RMS error.
  float Fit(std::span<const Sample> samples, float rate, Random& random);
  const ValueWeights& weights() const { return weights_; }

 private:
  ValueWeights weights_;
  ValueWeights mean_{};  // Of the gradient, and of its square.
  ValueWeights mean_square_{};
  int steps_ = 0;
};

}  // namespace sortie::pilot::wing
