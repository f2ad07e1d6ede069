#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "pilot/core/clock.h"
#include "pilot/core/composure.h"

namespace sortie::pilot {

// How much effort one pilot is given. In a large world it is in the background, unless its doctrine
// says otherwise or it is fighting a ship that the host flies. There it looks round less often, and
// one that is not tense is told to expect a step of several ticks, as from a slower host. If it is
// no tenser after planning for that, its commands are held.
class LevelOfDetail {
 public:
  static bool AllowsBackground(size_t pilots, float calm_hz, const Clock& world) {
    return pilots >= kFromPilots && calm_hz * world.usual_dt_s < kUnderTickRate;
  }

  // It is flown on the next tick, whatever was planned.
  void Stir() { planned_ = 1; }
  // And reviewed then, since what it was doing may no longer hold.
  void Wake() {
    Stir();
    unreviewed_s_ = INFINITY;
  }
  // Nor does its next step follow from its last.
  void Restart() { *this = {}; }

  // `turn` goes up by one on each tick, and differs between ships.
  bool WouldHold(const Clock& world, uint64_t turn) const {
    const float planned_s = (static_cast<float>(planned_) - 0.5F) * world.usual_dt_s;
    return planned_ > 1 && world.dt_s > 0 && static_cast<uint32_t>(turn) % planned_ != 0 &&
           held_s_ + world.dt_s <= planned_s;
  }
  void Hold(const Clock& world) {
    held_s_ += world.dt_s;
    is_reviewed_ = false;
  }

  bool has_held() const { return held_s_ > 0; }
  bool is_background() const { return is_background_; }
  // On this tick, its fallback is planned afresh and its memory is looked at for news.
  bool is_reviewed() const { return is_reviewed_; }

  // These two come before and after a flight.
  Clock TakeClock(const Clock& world, bool is_background, float think_hz) {
    is_background_ = is_background;
    Clock own = world;
    own.dt_s += std::exchange(held_s_, 0.0F);
    own.usual_dt_s *= static_cast<float>(stride_);
    own.is_background = is_background;
    if (is_background) {
      own.thinking_share *= std::clamp(kLeastThinkHz / think_hz,
                                       is_calm_ ? kCalmThinkingShare : kBusyThinkingShare, 1.0F);
    }
    unreviewed_s_ += own.dt_s;
    is_reviewed_ = !is_background || world.dt_s == 0 || unreviewed_s_ > kReviewEveryS;
    if (is_reviewed_) unreviewed_s_ = 0;
    return own;
  }
  void NoteFlown(Composure composure, float calm_hz, const Clock& world) {
    is_calm_ = composure == Composure::kCalm;
    const float hz = is_calm_ ? calm_hz : std::max(calm_hz, kWaryHz);
    const float ticks =
        composure != Composure::kTense && is_background_ ? 1 / (hz * world.usual_dt_s) : 1;
    const auto stride = static_cast<uint8_t>(std::clamp(std::round(ticks), 1.0F, 100.0F));
    planned_ = std::min(std::exchange(stride_, stride), stride);
  }

 private:
  // Fewer pilots cost too little for it to matter.
  static constexpr size_t kFromPilots = 100;
  // A doctrine that asks for this share of the tick rate asks for every tick.
  static constexpr float kUnderTickRate = 0.9F;
  // Of its usual rate of decisions, and the least that those leave. Less is slow to see a danger.
  static constexpr float kCalmThinkingShare = 0.5F;
  static constexpr float kBusyThinkingShare = 0.75F;
  static constexpr float kLeastThinkHz = 4;
  // Less, and it strays from a dodge between two flights.
  static constexpr float kWaryHz = 30;
  // Longer, and a fallback brakes along where the ship used to be going.
  static constexpr float kReviewEveryS = 0.19F;

  float held_s_ = 0;
  float unreviewed_s_ = INFINITY;
  uint8_t stride_ = 1;   // The ticks that its next commands are to last.
  uint8_t planned_ = 1;  // Those that its last ones may.
  bool is_background_ = false;
  bool is_calm_ = false;
  bool is_reviewed_ = true;
};

}  // namespace sortie::pilot
