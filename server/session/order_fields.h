#pragma once

#include "proto/ranges.h"
#include "server/session/context.h"

namespace sortie::server {

// Checks that many kinds of order share. Both throw Refusal.

inline float Positive(bool is_set, float value, float otherwise, const char* field) {
  if (!is_set) return otherwise;
  if (!(value > 0 && value <= kMaxSizeM)) {
    throw BadValue(field, "is ", value, "; use a value above 0 and up to ", kMaxSizeM,
                   ", or leave it out");
  }
  return value;
}

inline const pilot::Ship& OtherShip(uint64_t id, const char* field, const pilot::Ship& self,
                                    const Context& context) {
  if (id == self.id) throw BadValue(field, "names the ship itself; name another");
  return context.ShipFor(id, field);
}

}  // namespace sortie::server
