#include "pilot/families/wing/control/hands.h"

namespace sortie::pilot::wing {
namespace {

struct HandsTuning {
  // A control has turned back once it has come this far. Less takes noise for an oscillation; more
  // lets a small one go on.
  float turned_back = 0.035F;
  // It oscillates after this many strokes in a row, each shorter than these: of the stick, of the
  // stick in calm flight, and of the throttle. Fewer or longer ones take manoeuvres for that.
  int swings = 4;
  float quick_stroke_s = 0.3F;
  float calm_stroke_s = 1.2F;
  float throttle_stroke_s = 5;
  // Each further swing adds this share of its own time to the easing. More is sluggish after a
  // gust; less is slow to stop the swinging.
  float easing_share = 0.12F;
  // The most easing, of the stick and of the throttle. More could not fly the aircraft.
  float most_easing_s = 0.35F;
  float most_throttle_easing_s = 3;
  // The time constant with which it is forgotten. Shorter brings the oscillation back sooner.
  float memory_s = 60;
  // The time for the throttle's travel, and in calm flight. More is late with power; less slams it.
  float throttle_s = 0.3F;
  float calm_throttle_s = 2;
};
constexpr HandsTuning kHands;

}  // namespace

void Hands::SetEasing(int control, float easing_s) {
  easing_s_[control] = std::clamp(
      easing_s, 0.0F, control == kThrottle ? kHands.most_throttle_easing_s : kHands.most_easing_s);
}

bool Hands::Swings(int control, float longest_s, float dt_s) {
  Stroke& stroke = strokes_[control];
  stroke.age_s += dt_s;
  const float back = (stroke.furthest - positions_[control]) * stroke.direction;
  if (back < 0) stroke.furthest = positions_[control];
  if (back < kHands.turned_back) return false;
  stroke = {.furthest = positions_[control],
            .direction = -stroke.direction,
            .quick_ones = stroke.age_s < longest_s ? stroke.quick_ones + 1 : 0};
  return stroke.quick_ones >= kHands.swings;
}

Hands::Positions Hands::Move(const Positions& wanted, const Occasion& occasion, float dt_s) {
  // It is not told where the controls were when it took over.
  if (!std::exchange(is_holding_, true)) positions_ = wanted;
  easing_s_ *= 1 - std::min(dt_s / kHands.memory_s, 1.0F);
  for (int control = 0; control < positions_.size(); ++control) {
    const bool is_throttle = control == kThrottle;
    const float reach = dt_s / (!is_throttle       ? occasion.travel_s
                                : occasion.is_calm ? kHands.calm_throttle_s
                                                   : kHands.throttle_s);
    const float way = wanted[control] - positions_[control];
    positions_[control] +=
        std::clamp(way * dt_s / std::max(dt_s + easing_s_[control], 1e-6F), -reach, reach);

    const float stroke_s = strokes_[control].age_s + dt_s;
    const float longest_s = occasion.probes     ? 0
                            : !occasion.is_calm ? (is_throttle ? 0 : kHands.quick_stroke_s)
                            : is_throttle       ? kHands.throttle_stroke_s
                                                : kHands.calm_stroke_s;
    if (Swings(control, longest_s, dt_s))
      SetEasing(control, easing_s_[control] + kHands.easing_share * stroke_s);
  }
  return positions_;
}

}  // namespace sortie::pilot::wing
