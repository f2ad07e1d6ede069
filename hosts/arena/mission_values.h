// The kinds of value that every part of a mission file uses.
#pragma once

#include "hosts/arena/json_place.h"
#include "hosts/arena/mission.h"

namespace sortie::arena {

// [x, y]. Its height is left at 0.
Vec3 ReadGroundPoint(const JsonPlace& place);
// [x, y, z].
Vec3 ReadAirPoint(const JsonPlace& place);
// A number, or [low, high].
Mission::Spread ReadSpread(const JsonPlace& place, double low, double high);

// The entry that the text at `place` names. `what` is for the message, such as "airfield".
template <class Value>
const std::pair<const std::string, Value>& ReadName(const JsonPlace& place,
                                                    const std::map<std::string, Value>& known,
                                                    const std::string& what) {
  const auto found = known.find(place.Text());
  if (found != known.end()) return *found;
  std::string names;
  for (const auto& [name, value] : known) names += (names.empty() ? "" : ", ") + name;
  place.Fail("no " + what + " is named \"" + place.Text() + "\"; the file has " +
             (names.empty() ? "none" : names));
}

}  // namespace sortie::arena
