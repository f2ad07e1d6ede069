#pragma once

namespace sortie::pilot::wing {

// What it remembers of its way to a point, and of its company.
struct TravelMemory {
  // After a new order, a new state or a teleport.
  void Reset() { *this = {}; }
};

}  // namespace sortie::pilot::wing
