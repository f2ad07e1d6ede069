#pragma once

#include "pilot/engine/agent.h"
#include "pilot/squad/radio.h"
#include "proto/ranges.h"

namespace sortie::pilot {

// What a squad's members say to each other when their duties change.
class SquadCalls {
 public:
  // Before the flight decides.
  explicit SquadCalls(const Flight& flight);

  // And after.
  void Make(const Battlespace& battlespace, Blackboard& blackboard, const Orders& orders,
            Agents& agents, Radio& radio) const;

 private:
  const Flight& flight_;
  std::array<std::pair<ShipHandle, Duty::Role>, kMaxSquadSize> before_;
};

}  // namespace sortie::pilot
