#pragma once

#include <stdexcept>

#include "server/replay/commands.h"
#include "server/viewer/cast.h"

namespace sortie::server {

// Walks through the part of a replay that is to be shown, and says which ticks to sample.
class Sampler {
 public:
  Sampler(Replay& replay, const TimeSpan& span, double every_s)
      : replay_(replay), span_(span), every_s_(every_s) {}

  // Throws when the span turns out to hold no tick.
  bool Next() {
    while (replay_.Next() && replay_.time_s() <= span_.to_s + kRoundingS) {
      cast_.Update(replay_.moment());
      const double time_s = replay_.time_s();
      if (time_s < span_.from_s - kRoundingS) continue;
      if (!std::exchange(begun_, true)) cast_.StartOver();
      due_ = time_s >= next_s_ - 1e-6 && replay_.recorded() != nullptr;
      if (due_) next_s_ = time_s + every_s_;
      return true;
    }
    if (begun_) return false;
    throw std::runtime_error(std::isinf(span_.from_s) && std::isinf(span_.to_s)
                                 ? "the recording has no ticks"
                                 : "the recording has no ticks between --from and --to");
  }

  const Cast& cast() const { return cast_; }
  bool due() const { return due_; }

 private:
  Replay& replay_;
  TimeSpan span_;
  double every_s_;
  Cast cast_;
  double next_s_ = -std::numeric_limits<double>::infinity();
  bool begun_ = false;
  bool due_ = false;
};

}  // namespace sortie::server
