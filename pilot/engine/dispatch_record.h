#pragma once

#include "pilot/airfield/engine_watch.h"
#include "pilot/airfield/fitness.h"

namespace sortie::pilot {

// What the dispatcher remembers of one ship.
struct DispatchRecord {
  FuelGauge fuel;
  EngineWatch engine;
  Trouble trouble = Trouble::kNone;
  bool detached = false;  // From its squad, whose orders it no longer flies.
  std::string home;       // The airfield that it left from, and its place there.
  std::string home_parking;
  // Of its own orders and its squad's, when it last looked.
  std::pair<uint32_t, uint32_t> editions{0, 0};
  std::pair<uint32_t, uint32_t> gifts{0, 0};
  double spoke_at_s = kNever;
};

}  // namespace sortie::pilot
