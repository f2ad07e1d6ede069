#pragma once

namespace sortie::pilot {

// What a family is doing about its goal, for an explanation. Both may be empty.
struct Doing {
  const char* maneuver = "";
  const char* reason = "";  // As a clause.
};

// A manoeuvre's file ends with this, and a line in its family's table registers it. `Maneuver` is
// the family's own base class.
#define SORTIE_DEFINE_MANEUVER(Class) \
  const Maneuver& Class##Maneuver() { \
    static const Class kManeuver;     \
    return kManeuver;                 \
  }

}  // namespace sortie::pilot
