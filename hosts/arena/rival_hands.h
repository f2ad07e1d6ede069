// How the hosts' own fighter pilot works its controls. It has no model of the aircraft.
#pragma once

#include <LinearMath/btTransform.h>

#include <optional>

#include "sortie/types.h"

namespace sortie::arena {

// An aircraft as a rival sees it. Its nose is its +X and its left its +Y, and the ground is at z =
// 0.
struct Sighting {
  btVector3 nose() const { return pose.getBasis().getColumn(0); }
  const btVector3& position() const { return pose.getOrigin(); }
  btVector3 path() const { return through_air.length() > 1 ? through_air.normalized() : nose(); }

  btTransform pose;
  btVector3 through_air;
  btVector3 spin;  // World axes, rad/s.
  double indicated_mps;
  double alpha_rad;
  double sideslip_rad;  // Positive when it moves to its right.
  double load_g;
};

// What a rival is told of its aircraft.
struct Airplane {
  double stall_mps;  // These two are indicated.
  double top_mps;
  double max_g;
  double max_alpha_rad;
  // In roll, pitch and yaw at full travel, in rad/s², at `felt_at_mps` indicated. With no such
  // speed, it is the same at all.
  btVector3 power;
  std::optional<double> felt_at_mps;
  double round_mps;
  bool rounds_inherit;
  double range_m;
};

// What its tactics want on one tick.
struct Wish {
  btVector3 direction;       // For the path, or for the nose if it `aims`.
  btVector3 swing{0, 0, 0};  // How fast that turns; rad/s.
  bool aims = false;
  double most_g = 1e9;
  double speed_mps = 1e9;  // Indicated.
};

// Rolls its lift towards a direction and pulls, through a PI loop on each rate.
class RivalHands {
 public:
  // `keenness` is the gain on the angle, in 1/s.
  RivalHands(const Airplane& airplane, double keenness)
      : airplane_(airplane), keenness_(keenness) {}

  Controls Fly(const Sighting& self, const Wish& wish, double dt_s);
  // As a flight computer, for a player's stick of roll, pitch and yaw. It sets no throttle.
  Controls Obey(const Sighting& self, const btVector3& stick, double dt_s);

 private:
  Controls HoldRates(const Sighting& self, const btVector3& wanted, double dt_s);
  // Right side down, nose up and nose right.
  btVector3 RatesFor(const Sighting& self, const Wish& wish) const;

  Airplane airplane_;
  double keenness_;
  btVector3 trim_{0, 0, 0};
};

}  // namespace sortie::arena
