#include "pilot/tactics/berth.h"

namespace sortie::pilot {
namespace {

struct BerthTuning {
  // Without a place, it waits on one of four levels, in hull radii. Closer, and those who wait are
  // in each other's way.
  float lowest_wait_radii = 4;
  float wait_step_radii = 3;
  // It sets down from within its radius and this of its place. Less, and a gust sends it back up.
  float pad_margin_m = 1;
  // Standing further off than this, it has yet to land there. A pad may be given this much too
  // high.
  float on_pad_m = 3;
  float pad_above_m = 5;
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

std::optional<Goal::SetDown> OntoBerth(const Decision& decision) {
  const FlightStrip& strip = decision.memory.strip;
  if (!decision.vehicle().alights || !strip.parking) return std::nullopt;
  const Position& pad = strip.airfield->parking[*strip.parking].position;
  const Position& position = decision.situation.position();
  const float reach_m = decision.vehicle().radius_m + kBerth.pad_margin_m;
  const bool is_over =
      LevelDistance(position, pad) <
          (decision.situation.self.on_ground ? std::min(reach_m, kBerth.on_pad_m) : reach_m) &&
      position.z() > pad.z() - reach_m - kBerth.pad_above_m &&
      position.z() < ToBerth(decision).point.z() + reach_m;
  return is_over ? std::optional(Goal::SetDown{pad}) : std::nullopt;
}

}  // namespace sortie::pilot
