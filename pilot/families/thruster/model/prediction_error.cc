#include "pilot/families/thruster/model/prediction_error.h"

namespace sortie::pilot::thruster {
namespace {

struct PredictionErrorTuning {
  // The price of a push, as a share of the error that it takes out. Less leaves steady thrust and
  // drag unlearnt; more bends the model to explain the wind.
  float push_price = 0.05F;
};
constexpr PredictionErrorTuning kPredictionError;

using HalfSamples = std::array<Wide, 2 * AxisTrace::kCapacity>;

// Before the trace, the stick is taken to be where it starts.
void DelaySticks(const AxisTrace& trace, float delay_s, Mask lanes, HalfSamples& sticks) {
  const auto stick_at = [&](int half) { return trace.samples[half / 2].sticks[half % 2]; };
  const auto span_at = [&](int half) { return trace.samples[half / 2].dt_s / 2; };
  int from = 0;
  float left_s = span_at(0) + delay_s;
  for (int half = 0; half < 2 * trace.size; ++half) {
    float sum = 0;
    float wanted_s = span_at(half);
    while (wanted_s > left_s && from + 1 < 2 * trace.size) {
      sum += stick_at(from) * left_s;
      wanted_s -= left_s;
      left_s = span_at(++from);
    }
    left_s -= wanted_s;
    sticks[half] = lanes ? All((sum + stick_at(from) * wanted_s) / span_at(half)) : sticks[half];
  }
}

// The normal equations of the three pushes.
class PushFit {
 public:
  void Add(const WideVec3& effect, Wide error) {
    x_ = x_ + effect * effect.x;
    y_ = y_ + effect * effect.y;
    z_ = z_ + effect * effect.z;
    pull_ = pull_ + effect * error;
  }

  Wide Price() const { return kPredictionError.push_price * (x_.x + y_.y + z_.z) + 1e-12F; }

  // The best pushes, less `near`, and the squared error that they leave, less that with none.
  std::pair<WideVec3, Wide> Solve(const Vec3& near) const {
    const Wide price = Price();
    const WideVec3 shift = x_ * near.x() + y_ * near.y() + z_ * near.z();
    const WideVec3 pull = pull_ - shift;
    const Wide scale = 1 / price;
    const WideVec3 a = WideVec3{x_.x + price, x_.y, x_.z} * scale;
    const WideVec3 b = WideVec3{y_.x, y_.y + price, y_.z} * scale;
    const WideVec3 c = WideVec3{z_.x, z_.y, z_.z + price} * scale;
    const WideVec3 more =
        WideVec3{pull.Dot(b.Cross(c)), pull.Dot(c.Cross(a)), pull.Dot(a.Cross(b))} *
        (scale / a.Dot(b.Cross(c)));
    return {more, (shift - pull_ * 2.0F).Dot(near) - pull.Dot(more)};
  }

 private:
  WideVec3 x_{};
  WideVec3 y_{};
  WideVec3 z_{};
  WideVec3 pull_{};
};

}  // namespace

Guesses::Guesses(const AxisSheet& sheet, std::span<const AxisParameters> values)
    : response{}, delay_s{} {
  for (size_t lane = 0; lane < kWidth; ++lane) {
    const AxisParameters& guess = values[std::min(lane, values.size() - 1)];
    sheet.SetLane(guess, lane, response);
    delay_s[lane] = guess[kDelay];
  }
}

PredictionError::PredictionError(const AxisTrace& trace, const Guesses& guesses, bool alike) {
  const Response& response = guesses.response;
  HalfSamples sticks{};
  for (uint32_t left = kAllLanes; left != 0;) {
    const float delay_s = guesses.delay_s[std::countr_zero(left)];
    DelaySticks(trace, delay_s, guesses.delay_s == delay_s, sticks);
    left &= (left - 1) & ~Bits(guesses.delay_s == delay_s);
  }

  std::array<WideVec3, AxisTrace::kCapacity> effects;
  PushFit pushes;
  Wide actuator = All(trace.first_actuator);
  Wide error{};
  WideVec3 effect{};
  for (size_t i = 0; i < static_cast<size_t>(trace.size); ++i) {
    const AxisTrace::Sample& s = trace.samples[i];
    const auto early =
        response.Actuate(actuator, response.SettingAt(sticks[2 * i]), All(s.dt_s / 2));
    const auto late =
        response.Actuate(early.end, response.SettingAt(sticks[2 * i + 1]), All(s.dt_s / 2));
    actuator = late.end;
    if (!s.usable) {
      error = Wide{};
      effect = WideVec3{};
      continue;
    }
    const Response::Answer answer =
        response.AnswerTo({(early.mean + late.mean) / 2, late.end},
                          {s.rate - error, All(s.gravity), All(s.transport), All(s.speed_mps),
                           All(s.slip_mps), s.boost, s.dt_s});
    error += s.change - answer.accel * s.dt_s;
    effect = effect * (1 - answer.decay) + WideVec3::All(s.exposure) * (answer.yields * s.dt_s);
    pushes.Add(effect, error);
    effects[size] = effect;
    rows[size++] = error;
    const float kept = trace.memory_s / (trace.memory_s + s.dt_s);
    error *= kept;
    effect = effect * kept;
  }

  const auto [from_zero, zero_cost] = pushes.Solve(Vec3::Zero());
  const auto [from_felt, felt_cost] = pushes.Solve(trace.felt_push);
  const Mask felt = alike ? All(felt_cost[0]) < zero_cost[0] : felt_cost < zero_cost;
  push = Choose(felt, from_felt + WideVec3::All(trace.felt_push), from_zero);
  for (int i = 0; i < size; ++i) rows[i] -= effects[i].Dot(push);
  const WideVec3 paid = Choose(felt, from_felt, from_zero) * Sqrt(pushes.Price());
  for (const Wide row : {paid.x, paid.y, paid.z}) rows[size++] = row;
  for (int i = 0; i < size; ++i) mean_square += Square(rows[i]);
  mean_square /= static_cast<float>(std::max(trace.usable, 1));
}

}  // namespace sortie::pilot::thruster
