// A flight strip, into a pilot's memory and out of it.
#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/core/memory_frame.h"
#include "pilot/space/scene.h"

namespace sortie::pilot {

void SaveStrip(const FlightStrip& strip, const SaveFrame& frame, saved::Strip& out);
// `airfield` is the one that the memory names, or null. If that or its runway has gone, the strip
// is as after FlightStrip::Abandon.
FlightStrip RestoreStrip(const saved::Strip& memory, const RestoreFrame& frame, const Scene& scene,
                         std::shared_ptr<const Airfield> airfield,
                         const v1::Airmanship& airmanship);
void AddToDigest(const FlightStrip& strip, Digest& digest);

}  // namespace sortie::pilot
