#pragma once

#include "pilot/core/math.h"

namespace sortie::pilot::wing {

// The weights of a sum of terms, fitted sample by sample while they drift: a Kalman filter.
template <int kTerms>
class LinearFit {
 public:
  using Terms = Eigen::Matrix<float, kTerms, 1>;

  // `spread` is the standard deviation of each first guess.
  LinearFit(const Terms& guess, const Terms& spread)
      : weights_(guess),
        first_spread_(spread),
        covariance_(spread.cwiseAbs2().template cast<double>().asDiagonal()) {}

  const Terms& weights() const { return weights_; }
  float spread(int term) const { return static_cast<float>(std::sqrt(covariance_(term, term))); }

  // The measurement update. Returns the innovation: by how much the sample was mispredicted.
  float Add(const Terms& terms, float value, float noise) {
    const Eigen::Matrix<double, kTerms, 1> x = terms.template cast<double>();
    const Eigen::Matrix<double, kTerms, 1> cross = covariance_.lazyProduct(x);
    const double variance = x.dot(cross) + Square(noise);
    const float error = value - weights_.dot(terms);
    weights_ += (cross * (error / variance)).template cast<float>();
    // Exactly symmetric, with one division.
    covariance_ -= cross.lazyProduct(cross.transpose()) * (1 / variance);
    return error;
  }

  // Adds process noise of deviation `doubt` to each weight that is surer than it was at first.
  void Doubt(const Terms& doubt) {
    for (int i = 0; i < kTerms; ++i) {
      if (covariance_(i, i) < Square(first_spread_[i])) covariance_(i, i) += Square(doubt[i]);
    }
  }

  // The other weights make up for the change, as far as the samples tie them to this one.
  void Bound(int term, float low, float high) {
    const float change = std::clamp(weights_[term], low, high) - weights_[term];
    if (change != 0)
      weights_ +=
          (covariance_.col(term) * (change / covariance_(term, term))).template cast<float>();
  }

  // Takes up a saved fit in place of the first guess, as far as it is believable. How its weights
  // were tied to each other is learnt again.
  void Resume(const Terms& weights, const Terms& spreads) {
    // As multiples of the first spread.
    constexpr float kFurthest = 100;
    constexpr float kSurest = 1e-4F;
    constexpr float kVaguest = 10;
    weights_ = weights.cwiseMax(weights_ - kFurthest * first_spread_)
                   .cwiseMin(weights_ + kFurthest * first_spread_)
                   .eval();
    const Terms believed =
        spreads.cwiseMax(kSurest * first_spread_).cwiseMin(kVaguest * first_spread_);
    covariance_ = believed.template cast<double>().cwiseAbs2().asDiagonal();
  }

  // Multiplies each weight by exp(its rate × weight `by`), whose own rate must be 0. The samples
  // that follow then tell of that weight too, as in an extended Kalman filter.
  void Scale(const Terms& rates, int by) {
    const Terms factors = (rates * weights_[by]).unaryExpr([](float x) { return std::exp(x); });
    weights_.array() *= factors.array();
    first_spread_.array() *= factors.array();
    // The Jacobian is the diagonal of the factors, with `slopes` added to column `by`.
    using Column = Eigen::Matrix<double, kTerms, 1>;
    const Column scales = factors.template cast<double>();
    const Column slopes = rates.cwiseProduct(weights_).template cast<double>();
    const Column tied =
        scales.cwiseProduct(covariance_.col(by)) + slopes * (covariance_(by, by) / 2);
    covariance_.array() *= scales.lazyProduct(scales.transpose()).array();
    covariance_ += tied.lazyProduct(slopes.transpose()) + slopes.lazyProduct(tied.transpose());
  }

  void Negate(int term) {
    weights_[term] = -weights_[term];
    covariance_.row(term) *= -1;
    covariance_.col(term) *= -1;
  }

 private:
  Terms weights_;
  Terms first_spread_;
  Eigen::Matrix<double, kTerms, kTerms> covariance_;
};

}  // namespace sortie::pilot::wing
