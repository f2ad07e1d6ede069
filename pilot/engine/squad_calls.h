#pragma once

#include "pilot/engine/seat.h"
#include "pilot/squad/radio.h"
#include "proto/ranges.h"

namespace sortie::pilot {

// What a squad's members say to each other when their duties change.
class SquadCalls {
 public:
  // Before the flight decides.
  explicit SquadCalls(const Flight& flight);

  // And after.
  void Make(const Theatre& theatre, Council& council, const Orders& orders, Seats& seats,
            Radio& radio) const;

 private:
  const Flight& flight_;
  std::array<std::pair<ShipHandle, Duty::Role>, kMaxSquadSize> before_;
};

}  // namespace sortie::pilot
