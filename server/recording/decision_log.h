#pragma once

#include <vector>

#include "pilot/core/decision_summary.h"
#include "sortie/v1/recording.pb.h"

namespace sortie::pilot {
class World;
}

namespace sortie::server {

// Turns what a world's pilots decide on each tick into what has changed since the last.
class DecisionLog {
 public:
  // Call after each tick that was flown.
  void AddChanges(const pilot::World& world, v1::Exchange& exchange);

 private:
  std::vector<pilot::DecisionSummary> logged_;  // By slot.
};

}  // namespace sortie::server
