#pragma once

#include "server/replay/cast.h"
#include "server/replay/commands.h"

namespace sortie::server {

// Walks through the part of a replay that is to be shown, and says which ticks to sample.
class Sampler {
 public:
  Sampler(Replay& replay, const TimeSpan& span, double every_s)
      : replay_(replay), span_(span), every_s_(every_s) {}

  // Throws when the span turns out to hold no tick.
  bool Next() {
    while (replay_.Next() && replay_.time_s() <= span_.to_s + kRoundingS) {
      cast_.Update(replay_);
      if (replay_.time_s() < span_.from_s - kRoundingS) continue;
      if (!begun_) Begin();
      begun_ = true;
      time_s_ = replay_.time_s();
      due_ = time_s_ >= next_s_ - 1e-6 && replay_.recorded() != nullptr;
      if (due_) next_s_ = time_s_ + every_s_;
      return true;
    }
    if (begun_) return false;
    throw std::runtime_error(std::isinf(span_.from_s) && std::isinf(span_.to_s)
                                 ? "the recording has no ticks"
                                 : "the recording has no ticks between --from and --to");
  }

  const Cast& cast() const { return cast_; }
  bool due() const { return due_; }
  double time_s() const { return time_s_; }  // Of the last tick in the span so far.

 private:
  // Whatever is already there arrives now.
  void Begin() {
    cast_.arrived.clear();
    cast_.left.clear();
    cast_.spent.clear();
    cast_.fired.assign(cast_.flying.begin(), cast_.flying.end());
    for (const pilot::Ship& ship : replay_.world().ships()) {
      if (ship.present) cast_.arrived.push_back(cast_.Of(ship));
    }
  }

  Replay& replay_;
  TimeSpan span_;
  double every_s_;
  Cast cast_;
  double time_s_ = 0;
  double next_s_ = -std::numeric_limits<double>::infinity();
  bool begun_ = false;
  bool due_ = false;
};

}  // namespace sortie::server
