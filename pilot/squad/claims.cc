#include "pilot/squad/squad.h"

namespace sortie::pilot {

int Claims::Of(uint32_t team, ShipHandle target) const {
  if (target.slot >= counts_.size()) return 0;
  const auto* found =
      std::ranges::find(counts_[target.slot], team, &std::pair<uint32_t, int>::first);
  return found != counts_[target.slot].end() ? std::max(found->second, 0) : 0;
}

void Claims::Add(uint32_t team, ShipHandle target, int count) {
  if (!target || target.slot >= counts_.size()) return;
  for (auto& [whose, claims] : counts_[target.slot]) {
    if (whose != team && whose != 0) continue;
    whose = team;
    claims += count;
    return;
  }
}

}  // namespace sortie::pilot
