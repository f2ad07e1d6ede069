#pragma once

#include <deque>
#include <vector>

#include "sortie/orders.h"

namespace sortie::sdk {

// What the host has yet to take. A host that never takes it does not fill its memory.
struct News {
  void Add(Problem problem);
  void Tell(Event event);
  void Add(ShipId speaker, Radio call);

  uint64_t tick = 0;  // Of what is added.
  std::deque<Event> events;
  std::vector<Problem> problems;
  bool has_dropped_events = false;  // Since they were last taken.
};

}  // namespace sortie::sdk
