#pragma once

#include "pilot/core/ship.h"

namespace sortie::pilot {

// A place to dock, in the axes of the ship that it belongs to.
struct Berth {
  // The way in begins clear of the hull, out from the side that is nearest to `place`.
  static Vec3 UsualEntry(const Vehicle& host, const Vehicle& guest, const Vec3& place);

  bool IsAt(const Berth& other) const { return host == other.host && place == other.place; }
  // Unit.
  Vec3 way_out() const { return UnitOr(entry - place, Vec3::UnitZ()); }

  ShipHandle host;
  Vec3 place = Vec3::Zero();
  Vec3 entry = Vec3::Zero();
  Quat attitude = Quat::Identity();
};

}  // namespace sortie::pilot
