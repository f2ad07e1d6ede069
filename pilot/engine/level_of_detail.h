#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "pilot/core/clock.h"

namespace sortie::pilot {

// On which ticks one pilot is flown. One that is calm is told to expect a step of several ticks, as
// from a slower host. If it is still calm after planning for that, its commands are held.
class LevelOfDetail {
 public:
  // Fewer pilots cost too little for it to matter, and are flown on every tick.
  static constexpr size_t kFromPilots = 100;

  // It is flown on the next tick, whatever was planned.
  void Wake() { planned_ = 1; }
  // Nor does its next step follow from its last.
  void Restart() { *this = {}; }

  // Call once a tick. `turn` goes up by one each time, and differs between ships.
  bool Holds(const Clock& world, uint64_t turn) {
    const float planned_s = (static_cast<float>(planned_) - 0.5F) * world.usual_dt_s;
    if (planned_ == 1 || turn % planned_ == 0 || held_s_ + world.dt_s > planned_s) return false;
    held_s_ += world.dt_s;
    return true;
  }

  bool has_held() const { return held_s_ > 0; }

  // These two come before and after a flight.
  Clock TakeClock(const Clock& world) {
    Clock own = world;
    own.dt_s += std::exchange(held_s_, 0.0F);
    own.usual_dt_s *= static_cast<float>(stride_);
    if (stride_ > 1) own.thinking_share *= kCalmThinkingShare;
    return own;
  }
  void NoteFlown(bool is_calm, float calm_hz, const Clock& world) {
    const float ticks = is_calm ? std::round(1 / (calm_hz * world.usual_dt_s)) : 1;
    const auto stride = static_cast<uint8_t>(std::clamp(ticks, 1.0F, 100.0F));
    planned_ = std::min(std::exchange(stride_, stride), stride);
  }

 private:
  // Of its usual rate of decisions. Less is slow to see a danger.
  static constexpr float kCalmThinkingShare = 0.7F;

  float held_s_ = 0;
  uint8_t stride_ = 1;   // The ticks that its next commands are to last.
  uint8_t planned_ = 1;  // Those that its last ones may.
};

}  // namespace sortie::pilot
