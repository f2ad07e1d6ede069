#include "pilot/airfield/fuel_queue.h"

#include <algorithm>

namespace sortie::pilot {

void FuelQueue::EndRound() {
  spare_s_ = heard_;
  heard_.clear();
  std::ranges::sort(spare_s_);
  lands_s_ = spare_s_;
  for (size_t i = lands_s_.size(); i > 1; --i)
    lands_s_[i - 2] = std::min(lands_s_[i - 2], lands_s_[i - 1] - kLandingS);
}

// Their order is known only roughly, so it may be the first of those that are near to it.
float FuelQueue::AllowanceFor(float spare_s) const {
  const auto found = std::ranges::lower_bound(spare_s_, spare_s - kLandingS / 2);
  if (found == spare_s_.end()) return 0;
  return *found - lands_s_[found - spare_s_.begin()];
}

}  // namespace sortie::pilot
