#include "pilot/families/wing/maneuvers/landing.h"

#include "pilot/families/wing/guidance/approach.h"
#include "pilot/families/wing/maneuvers/climb_out.h"

namespace sortie::pilot::wing {
namespace {

struct TouchdownTuning {
  // Under this height it lands even this long past where it should have touched. More of either,
  // and it floats on down the runway.
  float committed_below_m = 1;
  float float_s = 2;
  // It goes round after a bounce of this height. Lower, and a skip is enough.
  float highest_bounce_m = 3;
  // It is stable within this angle of the centre line, as seen from the aiming point, or the
  // runway's width; within this share of the glide's height, and this much more; between these
  // multiples of its approach speed; and within this bank. Tighter sends round what would land
  // well.
  float stable_aside = 0.025F;
  float stable_height_share = 0.2F;
  float stable_height_m = 6;
  float stable_slowest = 0.87F;
  float stable_fastest = 1.17F;
  float stable_bank = Radians(20);
  // It goes round once it has not been for this long. Shorter, and a gust is enough.
  float unstable_s = 3;
  // Under this height, the flare has begun to take it off the glide and the speed. Higher lets a
  // late upset through.
  float judged_above_m = 20;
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

// How it is off, as a clause, or null.
const char* WhyUnstable(const Situation& situation, const FlightStrip& strip, const Vec3& local) {
  const float to_go_m = strip.circuit.aim_m - local.x();
  const float glide_m = strip.circuit.HeightAt(to_go_m);
  const float over_m = local.z() - strip.wheel_height_m - glide_m;
  const float speed = situation.path().speed_mps / ApproachSpeed(situation);
  if (std::abs(local.y()) > std::max(kTouchdown.stable_aside * to_go_m, strip.runway->half_width_m))
    return "it is not stable: it is off the centre line";
  if (std::abs(over_m) > kTouchdown.stable_height_share * glide_m + kTouchdown.stable_height_m)
    return over_m > 0 ? "it is not stable: it is too high" : "it is not stable: it is too low";
  if (speed > kTouchdown.stable_fastest) return "it is not stable: it is too fast";
  if (speed < kTouchdown.stable_slowest) return "it is not stable: it is too slow";
  return std::abs(situation.path().bank()) > kTouchdown.stable_bank
             ? "it is not stable: its wings are not level"
             : nullptr;
}

// The same, once that has lasted, and it is low enough for that to matter.
const char* WatchStability(const Situation& situation, FlightStrip& strip, const Vec3& local) {
  const float height_m = local.z() - strip.wheel_height_m;
  const char* fault =
      height_m > kTouchdown.judged_above_m ? WhyUnstable(situation, strip, local) : nullptr;
  if (fault == nullptr) {
    strip.unstable_since_s = kNever;
    return nullptr;
  }
  if (strip.unstable_since_s == kNever) strip.unstable_since_s = situation.now_s();
  const bool is_due = std::min(height_m, strip.circuit.HeightAt(strip.circuit.aim_m - local.x())) <
                      situation.doctrine.airmanship().stable_height_m();
  return is_due && situation.Since(strip.unstable_since_s) > kTouchdown.unstable_s ? fault
                                                                                   : nullptr;
}

// The reason to go round, as a clause, or null.
const char* WhyNotLand(const Situation& situation, FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  const Vec3 local = runway.Local(situation.position());
  const float height_m = local.z() - strip.wheel_height_m;
  if (!strip.cleared && height_m < strip.decision_m) return kTaken;
  if (strip.must_land) return nullptr;
  if (const char* fault = WatchStability(situation, strip, local)) return fault;
  if (height_m < Circuit::kDecisionHeightM / kTouchdown.lined_up_height_divisor &&
      std::abs(local.y()) > runway.half_width_m - std::min(situation.vehicle().hull.half_size_m.y(),
                                                           runway.half_width_m / 2))
    return "it is not lined up";
  const float touch_m = local.x() + height_m / (2 * strip.circuit.slope);
  const bool floats =
      local.x() > strip.roll_out.touch_by_m + kTouchdown.float_s * situation.path().speed_mps;
  return (floats || height_m > kTouchdown.committed_below_m) && touch_m > strip.roll_out.touch_by_m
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
    const Intent intent = FlyClimbOut(situation, strip);
    // Short of the runway, it would turn into those on the downwind leg.
    const bool is_past = runway.Local(situation.position()).x() > 0 || strip.turned_away ||
                         height_m > strip.circuit.height_m;
    if (setback == nullptr && is_past && situation.motion().velocity.z() > 0 &&
        HasClimbedOut(situation, strip))
      strip.Note(strip.failed ? PhaseEvent::kGivesUp : PhaseEvent::kReachesSafeHeight);
    return intent;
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
