#include "pilot/families/wing/control/probe.h"

namespace sortie::pilot::wing {
namespace {

struct ProbeTuning {
  // It gives up after this long. Longer shakes a dead control for nothing.
  float longest_s = 6;
  // Of roll, pitch and yaw. They differ so that the fits can tell the axes apart. Shorter ones are
  // lost in a surface's lag; longer ones move the aircraft further.
  std::array<float, 3> periods_s = {0.7F, 0.5F, 0.9F};
  // Their sizes in rad/s². That of pitch is felt as load, so its product with the speed is capped
  // too, as is the stick. More shakes the aircraft; less is lost in noise.
  std::array<float, 3> sizes = {0.8F, 0.5F, 0.3F};
  float pitch_mps3 = 50;
  float most_stick = 0.3F;
  // The most that it grows from one side to the next. More overshoots a slow surface; less takes
  // longer over a weak control.
  float growth = 4;
};
constexpr ProbeTuning kProbe;

constexpr int kPitch = 1;

}  // namespace

float Probe::Nudge(int axis, const RateLoop& loop, const AirData& air, float flown_s) {
  if (loop.is_known() || flown_s > kProbe.longest_s) return side_ = 0;
  const float size =
      std::min(kProbe.sizes[axis], axis == kPitch ? kProbe.pitch_mps3 / air.path.speed_mps : kFar);
  felt_ = std::max(felt_, loop.jolt());
  const float side = Sign(std::cos(2 * kPi * flown_s / kProbe.periods_s[axis]));
  if (std::exchange(side_, side) != side) {
    const float growth = size / std::max(std::exchange(felt_, 0), size / kProbe.growth);
    stick_ *= loop.is_measured() ? std::min(growth, 1.0F) : growth;
  }
  stick_ = std::min(std::max(stick_, size / (loop.gain() * air.pressure)), kProbe.most_stick);
  return side * stick_;
}

}  // namespace sortie::pilot::wing
