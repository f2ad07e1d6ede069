#pragma once

#include <algorithm>
#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Range {
  void Add(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
  }

  double least = 1e30;
  double most = -1e30;
};

// The extremes that the host saw of one aircraft.
struct Extremes {
  void Add(const Craft& craft) {
    alpha_deg.Add(craft.air.alpha_deg);
    slip_deg.Add(std::abs(craft.air.sideslip_deg));
    load_g.Add(craft.air.load_g);
    indicated_mps.Add(craft.air.indicated_airspeed_mps);
    height_m.Add(craft.position().z());
  }

  Range alpha_deg, slip_deg, load_g, indicated_mps, height_m;
};

// Flies for that long, or until the aircraft is lost.
inline Extremes Watch(Flight& flight, ShipId id, double seconds) {
  Extremes seen;
  flight.FlyUntil(
      [&] {
        if (flight.alive(id)) seen.Add(flight.craft(id));
        return !flight.alive(id);
      },
      seconds);
  EXPECT_TRUE(flight.alive(id)) << "lost at " << flight.time_s() << " s";
  return seen;
}

inline Scenario OpenSky(uint64_t seed = 1) {
  return {.scenery = FlatGround(), .hz = 30, .seed = seed};
}

inline Start As(const ShipSpec& spec, Start start) {
  start.declared = spec;
  return start;
}

// Its guns fire, and do no damage.
inline ShipSpec Harmless(ShipSpec spec = ShipSpec::Fighter()) {
  for (arena::WeaponSpec& weapon : spec.weapons) weapon.damage = 0;
  return spec;
}

inline Order AtSpeed(Order order, float speed_mps) {
  order.speed_mps = speed_mps;
  return order;
}

inline double FlatDistance(const btVector3& a, const btVector3& b) {
  return std::hypot(a.x() - b.x(), a.y() - b.y());
}

inline double TrackDeg(const Craft& craft) {
  return btDegrees(std::atan2(craft.velocity.y(), craft.velocity.x()));
}

}  // namespace sortie::testing
