#include "pilot/families/wing/foresight/value.h"

namespace sortie::pilot::wing {
namespace {

// The radius of the tightest turn over the guns' reach. A change needs a new fit.
constexpr float kTightUpTo = 0.35F;
constexpr float kWideFrom = 0.9F;

// From 0 to 1 as `x` grows, by way of a half at `half`.
template <Number N>
N Saturated(N x, float half) {
  return x / (Abs(x) + half);
}

float Against(float its, float own) {
  return std::clamp(4 * (its - own) / (its + own), -1.5F, 1.5F);
}

template <size_t kIn, size_t kOut>
std::array<Wide, kOut> Rectified(const ValueWeights::Layer<kIn, kOut>& layer,
                                 const std::array<Wide, kIn>& inputs) {
  // So many sums stay in registers.
  constexpr size_t kBlock = 12;
  static_assert(kOut % kBlock == 0);
  // Most rectifiers give nothing in any lane.
  std::array<uint8_t, kIn> used;
  size_t count = 0;
  for (size_t input = 0; input < kIn; ++input) {
    used[count] = static_cast<uint8_t>(input);
    count += Bits(inputs[input] != 0) != 0 ? 1 : 0;
  }
  std::array<Wide, kOut> outputs;
  for (size_t block = 0; block < kOut; block += kBlock) {
    std::array<Wide, kBlock> sums;
#pragma GCC unroll 12
    for (size_t i = 0; i < kBlock; ++i) sums[i] = All(layer.biases[block + i]);
    for (const uint8_t input : std::span(used).first(count)) {
#pragma GCC unroll 12
      for (size_t i = 0; i < kBlock; ++i)
        sums[i] += inputs[input] * layer.gains[input * kOut + block + i];
    }
#pragma GCC unroll 12
    for (size_t i = 0; i < kBlock; ++i) outputs[block + i] = Max(sums[i], 0);
  }
  return outputs;
}

constexpr ValueWeights kTightWeights = {
#include "pilot/families/wing/foresight/weights/tight.inc"
};
constexpr ValueWeights kMiddlingWeights = {
#include "pilot/families/wing/foresight/weights/middling.inc"
};
constexpr ValueWeights kWideWeights = {
#include "pilot/families/wing/foresight/weights/wide.inc"
};

}  // namespace

// A change here needs a new fit.
Features FeaturesOf(const Engagements& fight, const Matchup& matchup) {
  const Fighters& own = fight.own;
  const Fighters& enemy = fight.enemy;
  const Envelope& mine = matchup.own.envelope;
  const Envelope& its = matchup.enemy.envelope;
  const float corner_mps = mine.corner_mps();
  const float radius_m = Square(mine.stall_mps()) / kG;  // Of its tightest turn.
  const float corner_m = Square(corner_mps) / kG;
  const View view = own.See(enemy, matchup.own, matchup.gravity_mps2);
  const View its_view = enemy.See(own, matchup.enemy, matchup.gravity_mps2);
  const WideVec3& line = view.line;
  const auto off = [](const WideVec3& a, const WideVec3& b) { return (a - b).Norm(); };
  const auto pace = [&](const Fighters& one) {
    return 4 * Saturated(one.speed_mps, corner_mps) - 2;
  };
  const WideVec3 own_right = own.ahead.Cross(own.top);
  const WideVec3 its_right = enemy.ahead.Cross(enemy.top);
  const float own_thrust = mine.Thrust(corner_mps);
  const float turn_rate = kG * mine.max_g / corner_mps;
  const Wide own_load = own.MostLoad(matchup.own);
  const Wide its_load = enemy.MostLoad(matchup.enemy);
  const Wide own_radius_m = Square(own.speed_mps) / (kG * own_load);
  const Wide its_radius_m = Square(enemy.speed_mps) / (kG * its_load);
  const Wide own_off = off(own.ahead, line);
  const Wide its_off = off(enemy.ahead, -line);
  // Under 0 when the other is inside its tightest turn.
  const auto outside = [&](Wide off_path, Wide turn_m) {
    const Wide sine = off_path * Sqrt(Max(1 - off_path * off_path / 4, 0));
    return 2 * Saturated(view.range_m / turn_m - 2 * sine, 1.5F);
  };
  const Wide own_turn_s = own_off * own_radius_m / own.speed_mps;
  const Wide its_turn_s = its_off * its_radius_m / enemy.speed_mps;
  const Wide lead_m = own.position.z - enemy.position.z +
                      (Square(own.speed_mps) - Square(enemy.speed_mps)) / (2 * kG);
  return {
      outside(own_off, own_radius_m),
      outside(its_off, its_radius_m),
      4 * (own_radius_m - its_radius_m) / (own_radius_m + its_radius_m),
      2 * Saturated((own_turn_s - its_turn_s) * turn_rate, 1),
      3 * Saturated(lead_m, corner_m / 2),
      3 * Saturated(view.closure_mps / view.range_m, turn_rate),
      3 * Saturated(Max(own.position.z - own_radius_m, 0), radius_m) - 2,
      2 * enemy.power - 1,
      3 * Max(own.health, 0) - 2,
      3 * Max(enemy.health, 0) - 2,
      4 * Saturated(view.range_m, 3 * radius_m) - 2,
      4 * Saturated(view.range_m, matchup.own.reach_m) - 2,
      4 * Saturated(view.range_m, matchup.enemy.reach_m) - 2,
      2 * own_off - 2,
      2 * its_off - 2,
      own.ahead.Dot(line),
      enemy.ahead.Dot(line),
      2 - 3 * Saturated(off(own.Nose(mine), view.lead), 0.3F),
      2 - 3 * Saturated(off(enemy.Nose(its), its_view.lead), 0.3F),
      own.top.Dot(line),
      enemy.top.Dot(line),
      own.ahead.Dot(enemy.ahead),
      own.top.Dot(enemy.top),
      own.top.Dot(enemy.ahead),
      enemy.top.Dot(own.ahead),
      own_right.Dot(its_right),
      own_right.Dot(line) * own_right.Dot(enemy.ahead),
      2 * pace(own),
      2 * pace(enemy),
      2 * own_load / mine.max_g - 1,
      2 * its_load / mine.max_g - 1,
      2 * own.load / mine.max_g - 1,
      2 * enemy.load / mine.max_g - 1,
      own.ahead.z,
      enemy.ahead.z,
      own.top.z,
      enemy.top.z,
      line.z,
      3 * Saturated(enemy.position.z - own.position.z, corner_m / 2),
      2 - 3 * Saturated(Max(own.position.z, 0), 3 * radius_m),
      1 - 3 * Saturated(matchup.own.tolerance.reserve_gs * (1 - own.strain), 90),
      2 * own.power - 1,
      2 * Saturated(Abs(own.roll_rate), 1) - 0.5F,
      2 * Saturated(Abs(enemy.roll_rate), 1) - 0.5F,
      All(2 * matchup.opposes - 1),
      All(2 * matchup.hurries - 1),
      All(std::min(mine.max_g / 3 - 2.5F, 2.5F)),
      All(3 * std::min(matchup.own.tolerance.sustained_g / mine.max_g, 1.0F) - 2),
      All(std::min(2 * own_thrust - 1, 2.0F)),
      All(3 * std::min(mine.SustainedLoad(corner_mps) / mine.max_g, 1.0F) - 2),
      All(4 * Saturated(mine.RollRate(corner_mps), 3 * turn_rate) - 2),
      All(std::clamp(2 * mine.alpha_per_lift * mine.lift / 0.3F - 2, -2.0F, 2.0F)),
      All(2 * Against(its.stall_mps(), mine.stall_mps())),
      All(Against(its.max_g, mine.max_g)),
      All(4 * Saturated(mine.Drag(corner_mps, 0), 0.2F) - 2),
      All(std::min(mine.max_speed_mps / corner_mps - 2, 2.0F)),
      4 * own.rolling_load / mine.max_g,
      4 * enemy.rolling_load / mine.max_g,
  };
}

Wide ValueWeights::Value(const Features& features) const {
  const auto hidden = Rectified(second, Rectified(first, features));
  Wide sum = All(last.biases[0]);
  for (size_t i = 0; i < kSecondLayer; ++i) sum += hidden[i] * last.gains[i];
  return Clamp(sum, -1.3F * Engagements::kLossCost, 1.2F);
}

Turns TurnsOf(const Performance& can) {
  const float ratio = Square(can.envelope.sheet_stall_mps) / (kG * can.reach_m);
  return ratio < kTightUpTo ? Turns::kTight : ratio < kWideFrom ? Turns::kMiddling : Turns::kWide;
}

const ValueWeights& FittedWeights(Turns turns) {
  return turns == Turns::kTight  ? kTightWeights
         : turns == Turns::kWide ? kWideWeights
                                 : kMiddlingWeights;
}

}  // namespace sortie::pilot::wing
