#pragma once

#include <array>

#include "pilot/core/controls.h"
#include "pilot/core/prefetch.h"

namespace sortie::pilot {

// The commands lately sent, some of which are still on their way to the ship.
template <class Stick = PerAxis>
class StickHistory {
 public:
  // The stick holds from `time_s` until the next entry. Entries are merged as far as is needed to
  // remember `span_s`.
  void Add(double time_s, const Stick& stick, float span_s) {
    if (size_ > 0 && time_s <= At(0).start_s) {
      At(0).stick = stick;
      return;
    }
    if (size_ > 1 && At(0).start_s - At(1).start_s < span_s / (kCapacity - 4)) {
      At(1).stick = Mean(At(1).start_s, time_s);
    } else {
      newest_ = (newest_ + 1) % kCapacity;
      size_ = std::min(size_ + 1, kCapacity);
    }
    At(0) = {time_s, stick};
  }

  // The stick was centred before the first entry.
  Stick Mean(double from_s, double to_s) const {
    Stick sum = Stick::Zero();
    double end_s = to_s;
    for (int age = 0; age < size_ && end_s > from_s; ++age) {
      const double start_s = std::max(At(age).start_s, from_s);
      if (start_s >= end_s) continue;
      sum += At(age).stick * static_cast<float>((end_s - start_s) / (to_s - from_s));
      end_s = start_s;
    }
    return sum;
  }

  void Prefetch() const { pilot::Prefetch(newest_); }
  void PrefetchHistory() const {
    for (const int age : {-1, 0, 1}) pilot::Prefetch(At(age));
  }

 private:
  struct Entry {
    double start_s = 0;
    Stick stick = Stick::Zero();
  };
  static constexpr int kCapacity = 28;

  Entry& At(int age) { return entries_[(newest_ + kCapacity - age) % kCapacity]; }
  const Entry& At(int age) const { return entries_[(newest_ + kCapacity - age) % kCapacity]; }

  std::array<Entry, kCapacity> entries_;
  int newest_ = 0;
  int size_ = 0;
};

}  // namespace sortie::pilot
