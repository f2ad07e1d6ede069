#include "pilot/tactics/berth.h"

namespace sortie::pilot {
namespace {

struct BerthTuning {
  // Without a place, it waits on one of four levels, in hull radii. Closer, and those who wait are
  // in each other's way.
  float lowest_wait_radii = 4;
  float wait_step_radii = 3;
};
constexpr BerthTuning kBerth;

}  // namespace

Goal::Reach ToBerth(const Decision& decision) {
  const Situation& situation = decision.situation;
  const FlightStrip& strip = decision.memory.strip;
  const float hull_m = situation.vehicle().radius_m;
  const Position& place = strip.airfield->parking[strip.parking.value_or(0)].position;
  // Without a place of its own, it waits above another's.
  const float above_m = strip.parking
                            ? situation.vehicle().hull.half_size_m.z() + hull_m
                            : (kBerth.lowest_wait_radii +
                               static_cast<float>(situation.self.id % 4) * kBerth.wait_step_radii) *
                                  hull_m;
  return {.point = situation.Reachable(Moved(place, Vec3::UnitZ() * above_m)),
          .speed_mps = decision.TravelSpeed(),
          .radius_m = hull_m / 2,
          .stops = true};
}

}  // namespace sortie::pilot
