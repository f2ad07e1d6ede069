#pragma once

#include "hosts/load/game_loop.h"
#include "hosts/load/gauge.h"

namespace sortie::load {

struct ServerUse {
  // The median of the last quarter of the samples, less that of the second.
  double RssGrowthBytes() const;

  Usage idle;  // Before any world was opened.
  Usage before;
  Usage after;
  std::vector<double> rss_bytes;  // Evenly spread between those two.
};

// What was measured after the warm-up.
struct Trial {
  double late_share() const {
    return static_cast<double>(tally.late_ticks) / static_cast<double>(tally.ticks);
  }

  int pilots = 0;
  Tally tally;
  double wall_s = 0;
  double host_cpu_s = 0;
  std::optional<ServerUse> server;
  std::string gauge_fault;  // Why a gauge gave no `server`.
  std::vector<std::string> recordings;
};

// Flies the plan's worlds, each on a thread of its own. The gauge may be empty. Throws
// std::runtime_error when a world cannot be flown, or the gauge does not work from the start.
Trial RunTrial(const Plan& plan, const Battlefield& field, const Gauge& gauge);

// The most pilots from `least` to `most` for which `holds` is true, to within 5%, or 0. The search
// begins at `first`.
int FindCapacity(int least, int first, int most, const std::function<bool(int pilots)>& holds);

}  // namespace sortie::load
