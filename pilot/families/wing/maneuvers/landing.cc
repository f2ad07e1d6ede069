#include "pilot/families/wing/maneuvers/landing.h"

#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

struct TouchdownTuning {
  // It goes round if it would touch beyond this share of the runway. More leaves less to stop on.
  float touch_by_share = 0.45F;
  // Under this height it lands however long it is. Higher, and it floats on down the runway.
  float committed_below_m = 1;
  // It goes round after a bounce of this height. Lower, and a skip is enough.
  float highest_bounce_m = 3;
  // A go-around climbs to at least so many ground clearances. Under 1, it turns away too low.
  float go_around_clearances = 1.5F;
  // It gives up after so many poor approaches. Fewer, and a few gusts end the order.
  int most_misses = 3;
  // The roll-out ends under both of these multiples, of the taxi speed and the stall speed. Higher,
  // and it turns off too fast; lower, and it holds the runway for longer.
  float end_taxi_ratio = 2.2F;
  float end_stall_ratio = 0.45F;
  // It must be over the runway from the decision height over this. Lower, and it goes round while
  // it could still correct.
  float lined_up_height_divisor = 4;
};
constexpr TouchdownTuning kTouchdown;

constexpr const char* kTaken = "the runway is not free";

// The reason to go round, as a clause, or null.
const char* WhyNotLand(const Situation& situation, const FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(situation.position());
  const float height_m = local.z() - strip.wheel_height_m;
  if (height_m < Circuit::kDecisionHeightM && !strip.cleared) return kTaken;
  if (strip.must_land) return nullptr;
  if (height_m < Circuit::kDecisionHeightM / kTouchdown.lined_up_height_divisor &&
      std::abs(local.y()) > runway.half_width_m - std::min(situation.vehicle().hull.half_size_m.y(),
                                                           runway.half_width_m / 2))
    return "it is not lined up";
  const float touch_m = local.x() + height_m / (2 * strip.circuit.slope);
  return height_m > kTouchdown.committed_below_m &&
                 touch_m > kTouchdown.touch_by_share * runway.length_m
             ? "it would touch down too far along the runway"
             : nullptr;
}

}  // namespace

Intent Land(const Situation& situation, FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  const float height_m = runway.Local(situation.position()).z() - strip.wheel_height_m;
  const char* setback = strip.phase() == Phase::kFinal ? WhyNotLand(situation, strip)
                        : strip.phase() == Phase::kRollOut && !strip.failed &&
                                strip.circuit.is_clear && height_m > kTouchdown.highest_bounce_m &&
                                !situation.self.on_ground
                            ? "it has bounced"
                            : nullptr;
  if (setback != nullptr) {
    strip.Note(PhaseEvent::kGoesAround);
    strip.setback = setback;
    if (setback != kTaken) ++strip.misses;
  }
  if (strip.phase() == Phase::kFinal) return {.way = Intent::Glide{}, .low = true};
  if (strip.phase() == Phase::kGoAround) {
    if (height_m > std::max(strip.circuit.height_m / 2,
                            kTouchdown.go_around_clearances *
                                situation.doctrine.airmanship().ground_clearance_m())) {
      strip.failed = strip.failed || (strip.misses >= kTouchdown.most_misses && !strip.must_land);
      strip.Note(strip.failed ? PhaseEvent::kGivesUp : PhaseEvent::kReachesSafeHeight);
    }
    return ClimbAway(situation, runway);
  }
  const float taxi_mps =
      std::min(kTouchdown.end_taxi_ratio * situation.doctrine.airmanship().taxi_speed_mps(),
               kTouchdown.end_stall_ratio * situation.envelope.sheet_stall_mps);
  if (situation.motion().velocity.norm() < taxi_mps) strip.Note(PhaseEvent::kSlowsToTaxi);
  return {.way = Intent::Wheels{}};
}

Doing DescribeLanding(const Situation& situation, const FlightStrip& strip) {
  if (strip.phase() == Phase::kGoAround) return {"go_around", strip.setback};
  if (strip.phase() != Phase::kFinal) return {"roll_out", "its wheels are on the runway"};
  if (strip.runway->Local(situation.position()).z() < strip.wheel_height_m + 8)
    return {"flare", "it is about to touch down"};
  return {"final", strip.cleared ? "it is lined up, and has the runway"
                                 : "it is lined up, and waits to be given the runway"};
}

}  // namespace sortie::pilot::wing
