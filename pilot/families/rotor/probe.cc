#include "pilot/families/rotor/probe.h"

namespace sortie::pilot::rotor {
namespace {

struct RotorProbeTuning {
  // A control is rocked for about this acceleration, by at most this much travel, in 3-2-1-1 steps
  // of these lengths. Less is lost among the other forces; more is a rough start.
  std::array<float, 4> accels = {1.5F, 5, 5, 2.5F};
  float most_travel = 0.15F;
  std::array<float, 4> step_s = {0.15F, 0.07F, 0.09F, 0.12F};
  // After this it makes do with what it has.
  float longest_s = 6;
};
constexpr RotorProbeTuning kRotorProbe;

}  // namespace

bool IsProbing(const Estimator& estimator) {
  return !estimator.knows_all() && estimator.learnt_s() < kRotorProbe.longest_s;
}

Four Probe(const Estimator& estimator) {
  constexpr std::array<float, 14> kSteps = {1, -1, -1, -1, 1, 1, -1, 1, 1, 1, -1, -1, 1, -1};
  Four probe = Four::Zero();
  if (!IsProbing(estimator)) return probe;
  for (int i = 0; i < 4; ++i) {
    const Channel& channel = estimator.channel(i);
    if (channel.is_known()) continue;
    // A stick that commands a rate needs more travel for the same acceleration.
    const float pace = kPi / (2 * kRotorProbe.step_s[i]);
    const float travel = kRotorProbe.accels[i] * std::hypot(1.0F, channel.damping() / pace) /
                         std::abs(channel.power());
    probe[i] =
        std::min(travel, kRotorProbe.most_travel) *
        kSteps[static_cast<size_t>(estimator.learnt_s() / kRotorProbe.step_s[i]) % kSteps.size()];
  }
  return probe;
}

}  // namespace sortie::pilot::rotor
