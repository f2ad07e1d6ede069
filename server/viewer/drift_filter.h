#pragma once

#include <vector>

#include "pilot/core/ship.h"

namespace sortie::server {

// Spares the samples of an obstacle for as long as it keeps to its line.
class DriftFilter {
 public:
  bool HasNews(const pilot::Ship& ship, double time_s, double longest_s = 1e9) {
    if (!ship.vehicle->sheet.has_obstacle()) return true;
    if (ship.handle.slot >= sampled_.size()) sampled_.resize(ship.handle.slot + 1);
    Sample& last = sampled_[ship.handle.slot];
    const double age_s = time_s - last.time_s;
    const pilot::Position expected =
        last.motion.position + last.motion.velocity.cast<double>() * age_s;
    const bool turned =
        ship.vehicle->hull.shape != pilot::Hull::Shape::kSphere &&
        last.motion.world_from_body.angularDistance(ship.motion.world_from_body) > 0.02F;
    if (last.ship == ship.handle && age_s < longest_s && !turned &&
        pilot::Distance(expected, ship.motion.position) < 0.01F * ship.vehicle->radius_m)
      return false;
    last = {ship.handle, time_s, ship.motion};
    return true;
  }

 private:
  struct Sample {
    pilot::ShipHandle ship;
    double time_s = 0;
    pilot::Motion motion;
  };

  std::vector<Sample> sampled_;  // By slot.
};

}  // namespace sortie::server
