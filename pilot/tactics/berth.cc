#include "pilot/tactics/berth.h"

namespace sortie::pilot {

Goal::Reach ToBerth(const Decision& decision) {
  const Situation& situation = decision.situation;
  const FlightStrip& strip = decision.memory.strip;
  const float hull_m = situation.vehicle().radius_m;
  const Position& place = strip.airfield->parking[strip.parking.value_or(0)].position;
  // Without a place of its own, it waits above another's.
  const float above_m = strip.parking
                            ? situation.vehicle().hull.half_size_m.z() + hull_m
                            : (4 + static_cast<float>(situation.self.id % 4) * 3) * hull_m;
  return {.point = situation.Reachable(Moved(place, Vec3::UnitZ() * above_m)),
          .speed_mps = decision.TravelSpeed(),
          .radius_m = hull_m / 2,
          .stops = true};
}

}  // namespace sortie::pilot
