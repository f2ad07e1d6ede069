// Fits the value of a position in a dogfight, by policy iteration: it flies fights by the value
// that it has, and then fits that to how they went.
#include <CLI/CLI.hpp>
#include <fstream>
#include <future>
#include <iostream>
#include <map>

#include "absl/strings/str_format.h"
#include "tools/fit_value/regression.h"

namespace sortie::pilot::wing {
namespace {

constexpr size_t kSamplesPerThread = 15'000;  // In a round.
constexpr size_t kKeptRounds = 3;
constexpr int kRoundsPerLine = 20;
constexpr float kLastRateShare = 0.05F;

struct Options {
  Turns turns = Turns::kTight;
  std::string out;
  int rounds = 2000;
  float rate = 1e-3F;
  uint64_t seed = 1;
  bool resumes = false;
};

void Write(const ValueWeights& weights, std::ostream& out) {
  constexpr int kPerLine = 9;
  const auto write = [&](const auto& layer) {
    for (const std::span<const float> numbers :
         {std::span<const float>(layer.gains), std::span<const float>(layer.biases)}) {
      for (size_t i = 0; i < numbers.size(); ++i)
        out << absl::StrFormat("%.5fF,%s", numbers[i],
                               (i + 1) % kPerLine == 0 || i + 1 == numbers.size() ? "\n" : " ");
    }
  };
  out << "// Written by sortie-fit-value; see docs/air_combat.md. Do not edit.\n";
  write(weights.first);
  write(weights.second);
  write(weights.last);
}

ValueWeights Fit(const Options& options) {
  Random random(options.seed, 0);
  Regression regression(options.resumes ? FittedWeights(options.turns) : DrawWeights(random));
  std::vector<Sample> samples;
  Sparring lately;
  for (int round = 1; round <= options.rounds; ++round) {
    const auto spar = [&](int thread) {
      return Spar(options.turns, regression.weights(), kSamplesPerThread,
                  Random(options.seed, 2 * round + thread));
    };
    std::future<Sparring> other = std::async(std::launch::async, spar, 1);
    for (const Sparring& sparring : {spar(0), other.get()}) {
      samples.insert(samples.end(), sparring.samples.begin(), sparring.samples.end());
      lately.fights += sparring.fights;
      lately.kills += sparring.kills;
      lately.losses += sparring.losses;
    }
    const auto kept =
        static_cast<ptrdiff_t>(std::min(samples.size(), 2 * kKeptRounds * kSamplesPerThread));
    samples.erase(samples.begin(), samples.end() - kept);
    const float done = static_cast<float>(round) / static_cast<float>(options.rounds);
    const float error =
        regression.Fit(samples, options.rate * Mix(1, kLastRateShare, done), random);
    if (round % kRoundsPerLine != 0) continue;
    std::cerr << absl::StrFormat("round %4d: wins %.3f, loses %.3f, error %.3f\n", round,
                                 lately.kills / lately.fights, lately.losses / lately.fights,
                                 error);
    lately = {};
  }
  return regression.weights();
}

int Run(int argc, char** argv) {
  Options options;
  CLI::App app("Fits the value that aircraft give to a position in a dogfight.");
  const std::map<std::string, Turns> kinds = {
      {"tight", Turns::kTight}, {"middling", Turns::kMiddling}, {"wide", Turns::kWide}};
  std::string kind;
  app.add_option("turns", kind, "Of the aircraft, against the reach of their guns")
      ->required()
      ->check(CLI::IsMember(kinds));
  app.add_option("file", options.out, "Where to write the weights")->required();
  app.add_option("--rounds", options.rounds, "Each flies 30,000 decisions")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--rate", options.rate, "The first learning rate")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--seed", options.seed)->capture_default_str();
  app.add_flag("--resume", options.resumes, "Start from the weights that it was built with");
  CLI11_PARSE(app, argc, argv);
  options.turns = kinds.at(kind);
  if (!std::ofstream(options.out, std::ios::app))
    throw std::runtime_error("cannot write " + options.out);
  const ValueWeights weights = Fit(options);
  std::ofstream out(options.out);
  Write(weights, out);
  if (!out.flush()) throw std::runtime_error("cannot write " + options.out);
  return 0;
}

}  // namespace
}  // namespace sortie::pilot::wing

int main(int argc, char** argv) {
  try {
    return sortie::pilot::wing::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "sortie-fit-value: " << error.what() << "\n";
    return 1;
  }
}
