// Puts the aircraft that come to one airfield in order, by the time that each needs to land.
#pragma once

#include "pilot/airfield/ground_control.h"

namespace sortie::pilot {

// Where these take a vector, it is only room to work in.

// Brings FlightStrip::lands_in_s and FlightStrip::number_one up to date. Returns when the first
// with no power will land, or kFar.
float SpaceArrivals(std::span<const Visitor> visitors);

// The one that waits and may now join the circuit, or null. `visitors` are in order of their turns,
// but the thirstiest goes first.
const Visitor* NextToJoin(std::span<const Visitor> visitors, const Clock& clock,
                          std::vector<Visitor>& room);

// Gives each that waits a height of its own.
void StackUp(std::span<const Visitor> visitors, std::vector<Visitor>& stack);

}  // namespace sortie::pilot
