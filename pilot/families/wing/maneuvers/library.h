// The table of an aircraft's manoeuvres, and a choice from it.
#pragma once

#include <span>

#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {

struct LibraryEntry : Maneuver::Traits {
  // Why it should start now. Null if it should not, or if the doctrine does not have it.
  const char* ReasonFor(const Dogfight& fight) const;

  const char* name;
  const Maneuver& maneuver;
  size_t place;
};

std::span<const LibraryEntry> Library();
// Null for none.
const LibraryEntry* EntryOf(const Maneuver* maneuver);

struct Choice {
  const LibraryEntry* entry = nullptr;  // Null to go on with the present one, in this style.
  const char* reason = nullptr;
  Style style;
};

// The way round to the target. With that far round, the way that it is banked is as short.
float UsualSide(const Dogfight& fight);

// Of the manoeuvres whose conditions hold, the one that promises most, in its best style. `going`
// is the present one if that may go on, and `only` the one that it must fly, if there is one.
Choice ByForesight(const Dogfight& fight, const LibraryEntry* going, const LibraryEntry* only);

}  // namespace sortie::pilot::wing
