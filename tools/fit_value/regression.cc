#include "tools/fit_value/regression.h"

#include <numeric>

namespace sortie::pilot::wing {
namespace {

constexpr int kBatch = 256;
constexpr float kMeanMemory = 0.9F;
constexpr float kSquareMemory = 0.999F;

using Matrix = Eigen::MatrixXf;

template <class Layer>
Eigen::Map<Matrix> Gains(Layer& layer) {
  const auto outputs = std::ssize(layer.biases);
  return {layer.gains.data(), outputs, std::ssize(layer.gains) / outputs};
}

template <class Layer>
Eigen::Map<Matrix> Biases(Layer& layer) {
  return {layer.biases.data(), std::ssize(layer.biases), 1};
}

template <class Layer>
Matrix Forward(Layer& layer, const Matrix& inputs) {
  return (Gains(layer) * inputs).colwise() + Biases(layer).col(0);
}

void Adam(Eigen::Map<Matrix> weights, Eigen::Map<Matrix> mean, Eigen::Map<Matrix> mean_square,
          const Matrix& gradient, float rate) {
  mean = kMeanMemory * mean + (1 - kMeanMemory) * gradient;
  mean_square = kSquareMemory * mean_square + (1 - kSquareMemory) * gradient.cwiseAbs2();
  // A unit that never fires would otherwise leave denormals here, which are slow.
  mean.array() += 1e-20F;
  mean_square.array() += 1e-20F;
  weights.array() -= rate * mean.array() / (mean_square.array().sqrt() + 1e-8F);
}

}  // namespace

ValueWeights DrawWeights(Random& random) {
  ValueWeights weights{};
  const auto draw = [&](auto& layer, float scale) {
    const float most = scale * std::sqrt(6.0F / static_cast<float>(Gains(layer).cols()));
    for (float& gain : layer.gains) gain = random.Uniform(-most, most);
  };
  draw(weights.first, 0.7F);
  draw(weights.second, 0.7F);
  draw(weights.last, 0.02F);
  return weights;
}

float Regression::Fit(std::span<const Sample> samples, float rate, Random& random) {
  std::vector<size_t> order(samples.size());
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = order.size(); i > 1; --i)
    std::swap(order[i - 1], order[static_cast<size_t>(random.Uniform(0, 0.9999F) * i)]);

  double squares = 0;
  Matrix inputs(kFeatures, kBatch);
  Matrix worths(1, kBatch);
  for (size_t from = 0; from + kBatch <= order.size(); from += kBatch) {
    for (int i = 0; i < kBatch; ++i) {
      const Sample& sample = samples[order[from + i]];
      std::ranges::copy(sample.features, inputs.col(i).data());
      worths(i) = sample.worth;
    }
    const Matrix first = Forward(weights_.first, inputs).cwiseMax(0);
    const Matrix second = Forward(weights_.second, first).cwiseMax(0);
    const Matrix error = Forward(weights_.last, second) - worths;
    squares += error.squaredNorm();

    const auto steps = static_cast<float>(++steps_);
    const float step =
        rate * std::sqrt(1 - std::pow(kSquareMemory, steps)) / (1 - std::pow(kMeanMemory, steps));
    const auto descend = [&](auto layer, const Matrix& blame, const Matrix& below) {
      Adam(Gains(weights_.*layer), Gains(mean_.*layer), Gains(mean_square_.*layer),
           blame * below.transpose(), step);
      Adam(Biases(weights_.*layer), Biases(mean_.*layer), Biases(mean_square_.*layer),
           blame.rowwise().sum(), step);
    };
    const Matrix second_blame =
        (Gains(weights_.last).transpose() * error).cwiseProduct(second.cwiseSign());
    const Matrix first_blame =
        (Gains(weights_.second).transpose() * second_blame).cwiseProduct(first.cwiseSign());
    descend(&ValueWeights::last, error, second);
    descend(&ValueWeights::second, second_blame, first);
    descend(&ValueWeights::first, first_blame, inputs);
  }
  return static_cast<float>(std::sqrt(squares / static_cast<double>(order.size())));
}

}  // namespace sortie::pilot::wing
