#pragma once

#include <memory>

#include "pilot/families/wing/guidance/station_plan.h"
#include "pilot/families/wing/guidance/weave.h"

namespace sortie::pilot::wing {

class Journey;

// What it remembers of its way to a point, and of its company.
struct TravelMemory {
  struct Discard {
    void operator()(Journey* journey) const;
  };

  // After a new order, a new state or a teleport.
  void Reset() { *this = {}; }

  std::unique_ptr<Journey, Discard> journey;  // Only while the straight way is not clear.
  double looked_at_s = kNever;                // Along the straight way.
  double sounded_at_s = kNever;               // Under its circle.
  float circle_floor_m = -kFar;               // The least height at which that is clear.
  bool is_on_circle = false;
  bool is_too_fast = false;  // To fly beside its leader.
  Weave weave;
  StationPlan station;
};

}  // namespace sortie::pilot::wing
