#include "pilot/families/thruster/model/episode.h"

namespace sortie::pilot::thruster {
namespace {

struct EpisodeTuning {
  // Shorter steps are merged, so that an episode spans the same time at any tick rate. Longer blurs
  // the lag and the delay; shorter leaves less to learn from.
  float min_sample_s = 0.03F;
  // A sample is a blow if its acceleration is over this multiple of its two neighbours' together
  // and of their mean over the trace. Lower drops sharp moves of the stick; higher fits knocks.
  float blow_ratio = 4;
};
constexpr EpisodeTuning kEpisode;

float OwnAccel(const AxisTrace::Sample& sample) {
  return sample.change / sample.dt_s - sample.transport - sample.gravity;
}

void DropBlows(int first, AxisTrace& trace) {
  const auto size_at = [&](int i) {
    return std::abs(OwnAccel(trace.samples[i < trace.size ? i : trace.size - 2]));
  };
  float mean = 0;
  for (int i = first; i < trace.size; ++i)
    mean += size_at(i) / static_cast<float>(2 * (trace.size - first));
  for (int i = first; i < trace.size; ++i) {
    if (size_at(i) > kEpisode.blow_ratio * (size_at(i - 1) + size_at(i + 1) + mean))
      trace.samples[i].usable = false;
  }
}

// From the median of the rate's third differences, which smooth motion hardly shows in.
float Noise(const AxisTrace& trace) {
  constexpr float kMedianPerDeviation = 3.02F;  // 0.6745 √20, for white noise.
  std::array<float, AxisTrace::kCapacity> sizes{};
  int count = 0;
  for (int i = 2; i < trace.size; ++i) {
    const AxisTrace::Sample* s = &trace.samples[i - 2];
    if (!s[0].usable || !s[1].usable || !s[2].usable) continue;
    sizes[count++] = std::abs(OwnAccel(s[0]) - 2 * OwnAccel(s[1]) + OwnAccel(s[2])) * s[1].dt_s;
  }
  std::nth_element(sizes.begin(), sizes.begin() + count / 2, sizes.begin() + count);
  return sizes[count / 2] / kMedianPerDeviation;
}

void Summarise(int first, AxisTrace& trace) {
  float error = 0;
  float low = trace.samples[first].sticks[1];
  float high = low;
  for (int i = first; i < trace.size; ++i) {
    const AxisTrace::Sample& sample = trace.samples[i];
    error = sample.usable ? error + OwnAccel(sample) * sample.dt_s : 0;
    trace.motion2 += Square(error);
    error *= trace.memory_s / (trace.memory_s + sample.dt_s);
    if (!sample.usable) continue;
    ++trace.usable;
    low = std::min(low, sample.sticks[1]);
    high = std::max(high, sample.sticks[1]);
  }
  trace.motion2 /= static_cast<float>(std::max(trace.usable, 1));
  trace.noise2 = Square(Noise(trace));
  trace.late_stick_range = high - low;
  low = std::min(low, trace.samples[first - 1].sticks[0]);
  high = std::max(high, trace.samples[first - 1].sticks[0]);
  trace.stick_range = high - low;
  trace.highest_stick = high;
  trace.furthest_stick = std::max(high, -low);
}

}  // namespace

AxisTrace AxisTrace::WithStickTimes(float factor) const {
  AxisTrace other = *this;
  other.first_actuator *= factor;
  other.felt_push.setZero();
  for (Sample& sample : other.samples)
    sample.sticks = {factor * sample.sticks[0], factor * sample.sticks[1]};
  return other;
}

// A new ship's controls have been centred until now, so its very first moves can be learnt from.
Episode::Episode(float slowness) : slowness_(slowness) {
  const float half_s = kEpisode.min_sample_s * slowness / 2;
  const PerAxis zero = PerAxis::Zero();
  actuators_.fill(zero);
  samples_.fill({{zero, zero}, {half_s, half_s}, zero, zero, Vec3::Zero(), 0, 0, {1, 0, 0, 0}});
}

bool Episode::Add(const Step& step) {
  // One that is already moving may have been flown by the host until now.
  if (!has_flown_ && Bits(step.rate != 0) != 0) unsettled_ = kBlock;
  Sample& sample = samples_[open_];
  const float least_s = kEpisode.min_sample_s * slowness_;
  if (!std::exchange(is_open_, true)) {
    if (open_ % kBlock == 0) actuators_[open_ / kBlock] = PerAxisOf(step.actuator);
    const PerAxis zero = PerAxis::Zero();
    sample = {{zero, zero}, {0, 0}, PerAxisOf(step.rate),     zero,
              Vec3::Zero(), 0,      unsettled_ > 0 ? 0 : ~0U, step.attitude};
  }
  const size_t half = sample.halves_s[0] < least_s / 2 ? 0 : 1;
  sample.sticks[half] += PerAxisOf(step.stick * step.dt_s);
  sample.halves_s[half] += step.dt_s;
  sample.change += PerAxisOf(step.change);
  sample.transport += step.transport * step.dt_s;
  sample.boost += step.boost * step.dt_s;
  sample.usable_axes &= step.usable_axes;
  has_flown_ = true;
  if (sample.halves_s[0] + sample.halves_s[1] < least_s) return false;
  is_open_ = false;
  unsettled_ = std::max(unsettled_ - 1, 0);
  length_ = std::min(length_ + 1, kLongest);
  open_ = (open_ + 1) % kCapacity;
  return open_ % kBlock == 0;
}

void Episode::Interrupt() {
  if (!has_flown_) return;
  unsettled_ = kBlock;
  if (is_open_) samples_[open_].usable_axes = 0;
}

void Episode::Begin(const Vec3& gravity, const Vec3& felt_push_world, const Vec3& felt_torque) {
  length_ = 0;
  gravity_ = gravity;
  felt_push_world_ = felt_push_world;
  felt_torque_ = felt_torque;
}

void Episode::Reverse(int axis) {
  for (PerAxis& actuator : actuators_) actuator[axis] *= -1;
  for (Sample& sample : samples_) {
    for (PerAxis& stick : sample.sticks) stick[axis] *= -1;
  }
}

AxisTrace::Sample Episode::Read(const Sample& sample, int axis) const {
  const float dt_s = sample.halves_s[0] + sample.halves_s[1];
  const PerAxis early = sample.sticks[0] / sample.halves_s[0];
  const float late =
      sample.halves_s[1] > 0 ? sample.sticks[1][axis] / sample.halves_s[1] : early[axis];
  AxisTrace::Sample read{.dt_s = dt_s,
                         .sticks = {early[axis], late},
                         .rate = sample.rate[axis],
                         .change = sample.change[axis],
                         .boost = sample.boost / dt_s,
                         .usable = (sample.usable_axes & AxisBit(axis)) != 0};
  const PerAxis middle = sample.rate + sample.change / 2;
  if (axis >= kFirstTurnAxis) {
    const auto other = [&](int by) { return middle[kFirstTurnAxis + (axis + by) % 3]; };
    // Thrust that misses the centre of mass pitches and yaws it, and many ships bank as they yaw.
    read.exposure = {1, other(1) * other(2) * Square(slowness_),
                     early[axis == kFirstTurnAxis ? kAxisCount - 1 : 0]};
    return read;
  }
  read.exposure = sample.attitude * Vec3::Unit(axis);
  read.gravity = read.exposure.dot(gravity_);
  read.transport = sample.transport[axis] / dt_s;
  read.speed_mps = Travel(middle).norm();
  read.slip_mps = std::copysign(read.speed_mps, middle[0]) - middle[0];
  return read;
}

AxisTrace Episode::Trace(int axis) const {
  constexpr int kRunIn = kCapacity - kLongest;
  AxisTrace trace{.size = length_ + kRunIn, .memory_s = kErrorMemoryS * slowness_};
  const int start = (open_ + kCapacity - trace.size) % kCapacity;
  trace.first_actuator = actuators_[start / kBlock][axis];
  trace.felt_push = axis < kFirstTurnAxis
                        ? felt_push_world_
                        : Vec3(felt_torque_[axis - kFirstTurnAxis] * Vec3::UnitX());
  for (int i = 0; i < trace.size; ++i) {
    trace.samples[i] = Read(samples_[(start + i) % kCapacity], axis);
    trace.samples[i].usable = trace.samples[i].usable && i >= kRunIn;
  }
  DropBlows(kRunIn, trace);
  Summarise(kRunIn, trace);
  return trace;
}

}  // namespace sortie::pilot::thruster
