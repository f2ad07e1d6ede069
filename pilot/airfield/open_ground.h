// Finds somewhere to put an aircraft down when no runway is in reach.
#pragma once

#include <memory>

#include "pilot/airfield/airfield.h"
#include "pilot/airfield/glide.h"

namespace sortie::pilot {

// Above whatever is under it; kFar over nothing.
float HeightOverGround(const Ship& ship, const Level& level);

// The best flat stretch of that length to which it can glide. Each search from a new place tries
// new ground.
std::optional<Runway> FindOpenGround(const Glider& glider, float length_m);
// Where it will come down if it goes straight on, if that is flat or it need not be.
std::optional<Runway> GroundAhead(const Glider& glider, float length_m, bool must_be_flat);

// A stretch of ground as an airfield, with no name, tower or parking.
Runway StretchBetween(const Position& start, const Position& end);
std::shared_ptr<const Airfield> AsAirfield(const Runway& stretch);

}  // namespace sortie::pilot
