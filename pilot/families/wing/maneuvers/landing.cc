#include "pilot/families/wing/maneuvers/landing.h"

#include "pilot/families/wing/guidance/approach.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kTouchByShare = 0.45F;  // Of the runway.
constexpr float kBalloonM = 3;
constexpr float kRolledOut = 2.2F;  // Of the taxi speed.

constexpr const char* kTaken = "the runway is not free";
constexpr int kMostMisses = 3;

// The reason to go round, as a clause, or null.
const char* WhyNotLand(const Situation& situation, const FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(situation.position());
  const float height_m = local.z() - strip.wheel_height_m;
  if (height_m < Circuit::kDecisionHeightM && !strip.cleared) return kTaken;
  if (strip.must_land) return nullptr;
  if (height_m < Circuit::kDecisionHeightM / 4 &&
      std::abs(local.y()) > runway.half_width_m - std::min(situation.vehicle().hull.half_size_m.y(),
                                                           runway.half_width_m / 2))
    return "it is not lined up";
  const float touch_m = local.x() + height_m / (2 * strip.circuit.slope);
  return height_m > 1 && touch_m > kTouchByShare * runway.length_m
             ? "it would touch down too far along the runway"
             : nullptr;
}

}  // namespace

Intent Land(const Situation& situation, FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  const float height_m = runway.Local(situation.position()).z() - strip.wheel_height_m;
  const char* setback = strip.phase() == Phase::kFinal ? WhyNotLand(situation, strip)
                        : strip.phase() == Phase::kRollOut && !strip.failed &&
                                strip.circuit.is_clear && height_m > kBalloonM &&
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
                            1.5F * situation.doctrine.airmanship().ground_clearance_m())) {
      strip.failed = strip.failed || (strip.misses >= kMostMisses && !strip.must_land);
      strip.Note(strip.failed ? PhaseEvent::kGivesUp : PhaseEvent::kReachesSafeHeight);
    }
    return ClimbAway(situation, runway);
  }
  const float taxi_mps = std::min(kRolledOut * situation.doctrine.airmanship().taxi_speed_mps(),
                                  0.45F * situation.envelope.sheet_stall_mps);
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
