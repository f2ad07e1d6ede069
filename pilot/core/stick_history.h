#pragma once

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "pilot/core/controls.h"

namespace sortie::pilot {

// The commands lately sent, some of which are still on their way to the ship.
template <class Stick = PerAxis>
class StickHistory {
 public:
  static constexpr int kCapacity = 28;
  // The entries that a span of so many steps needs.
  static int EntriesFor(float steps) {
    return static_cast<int>(std::min(steps + kSpare + 1, static_cast<float>(kCapacity)));
  }

  // The stick holds from `time_s` until the next entry. Entries are merged as far as is needed to
  // remember `span_s` in so many.
  void Add(double time_s, const Stick& stick, float span_s, int entries = kCapacity) {
    if (entries > capacity()) {
      std::rotate(entries_.begin(), entries_.begin() + newest_ + 1, entries_.end());
      newest_ = capacity() - 1;
      entries_.resize(kCapacity);
    }
    if (size_ > 0 && time_s <= At(0).start_s) {
      At(0).stick = stick;
      return;
    }
    if (size_ > 1 &&
        At(0).start_s - At(1).start_s < span_s / static_cast<float>(capacity() - kSpare)) {
      At(1).stick = Mean(At(1).start_s, time_s);
    } else {
      newest_ = newest_ + 1 < capacity() ? newest_ + 1 : 0;
      size_ = std::min(size_ + 1, capacity());
    }
    At(0) = {time_s, stick};
  }

  // The stick was centred before the first entry. The oldest stands for any that are forgotten.
  Stick Mean(double from_s, double to_s) const {
    Stick sum = Stick::Zero();
    double end_s = to_s;
    for (int age = 0; age < size_ && end_s > from_s; ++age) {
      const double start_s = age + 1 == capacity() ? from_s : std::max(At(age).start_s, from_s);
      if (start_s >= end_s) continue;
      sum += At(age).stick * static_cast<float>((end_s - start_s) / (to_s - from_s));
      end_s = start_s;
    }
    return sum;
  }

 private:
  struct Entry {
    double start_s = 0;
    Stick stick = Stick::Zero();
  };
  static constexpr int kSpare = 4;
  static constexpr int kFirstCapacity = 8;

  int capacity() const { return static_cast<int>(entries_.size()); }
  int IndexOf(int age) const { return newest_ - age + (age > newest_ ? capacity() : 0); }
  Entry& At(int age) { return entries_[IndexOf(age)]; }
  const Entry& At(int age) const { return entries_[IndexOf(age)]; }

  int newest_ = 0;
  int size_ = 0;
  absl::InlinedVector<Entry, kFirstCapacity> entries_{kFirstCapacity, Entry{}};
};

}  // namespace sortie::pilot
