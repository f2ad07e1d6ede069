#include "pilot/families/wing/maneuvers/taxi.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::wing {
namespace {

struct TaxiTuning {
  // It has parked this near to the end of its path, and this slow. Tighter, and it may stop short
  // and never arrive.
  float parked_within_m = 2.5F;
  float parked_below_mps = 0.2F;
  // It is lined up within this of the runway's heading. Wider, and the run begins with a swerve.
  float lined_up = Radians(8);
  // And within the runway's half width over this of its middle. Lower, and it starts near the edge.
  float centre_divisor = 3;
};
constexpr TaxiTuning kTaxi;

}  // namespace

Intent Taxi(const Situation& situation, FlightStrip& strip) {
  const TaxiPath& taxi_path = strip.taxi_path;
  if (taxi_path.empty()) return {.way = Intent::Wheels{}};
  const size_t last = taxi_path.points().size() - 1;
  for (size_t i = 0; situation.why != nullptr && i <= last; ++i) {
    if (taxi_path.PlaceOf(i) > strip.place_m)
      Write(taxi_path.points()[i], situation.why->add_route());
  }
  if (strip.phase() == Phase::kTaxiIn) {
    const bool is_there = taxi_path.length_m() - strip.place_m < kTaxi.parked_within_m &&
                          situation.motion().velocity.norm() < kTaxi.parked_below_mps;
    if (is_there && strip.pulls_off) {
      strip.DropRoute();
    } else if (is_there) {
      strip.Note(PhaseEvent::kParks);
      strip.reason = "it has reached its parking place";
    }
  } else if (strip.cleared && strip.place_m >= taxi_path.PlaceOf(last - 1) &&
             std::abs(strip.runway->Local(situation.position()).y()) <
                 strip.runway->half_width_m / kTaxi.centre_divisor &&
             AngleBetween(Flat(Nose(situation.motion().world_from_body)), strip.runway->heading()) <
                 kTaxi.lined_up) {
    strip.Note(PhaseEvent::kLinesUp);
  }
  return {.way = Intent::Wheels{}};
}

Doing DescribeTaxi(const FlightStrip& strip) {
  if (strip.taxi_path.empty())
    return {"wait", *strip.held_by != 0 ? strip.held_by : "it has yet to be given a way"};
  if (*strip.held_by != 0 && strip.limit_m - strip.place_m < 20) return {"wait", strip.held_by};
  if (strip.pulls_off) return {"pull_off", "it has nowhere to go yet, and others need the runway"};
  if (strip.phase() == Phase::kTaxiIn) return {"to_parking", "its way there is free"};
  if (strip.cleared) return {"line_up", "it has been given the runway"};
  return {"to_runway", "its way there is free"};
}

}  // namespace sortie::pilot::wing
