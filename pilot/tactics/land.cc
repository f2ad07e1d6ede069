#include "pilot/families/wing/guidance/approach.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kDecisionM = 40;        // It goes no lower without the runway.
constexpr float kTouchByShare = 0.45F;  // Of the runway.
constexpr float kBalloonM = 3;
constexpr float kRolledOut = 2.2F;  // Of the taxi speed.

constexpr const char* kTaken = "the runway is not free";
constexpr int kMostMisses = 3;

// The reason to go round, as a clause, or null.
const char* WhyNotLand(const Situation& situation, const Errand& errand) {
  const Runway& runway = *errand.runway;
  const Vec3 local = runway.Local(situation.position());
  const float height_m = local.z() - errand.wheel_height_m;
  if (height_m < kDecisionM && !errand.cleared) return kTaken;
  if (errand.must_land) return nullptr;
  if (height_m < kDecisionM / 4 &&
      std::abs(local.y()) > runway.half_width_m - std::min(situation.vehicle().hull.half_size_m.y(),
                                                           runway.half_width_m / 2))
    return "it is not lined up";
  const float touch_m = local.x() + height_m / (2 * errand.circuit.slope);
  return height_m > 1 && touch_m > kTouchByShare * runway.length_m
             ? "it would touch down too far along the runway"
             : nullptr;
}

// From the final approach until it has slowed to a taxi, or has gone round.
class Land final : public Behavior {
 public:
  const char* name() const override { return "land"; }

  const char* Applies(const Situation& situation, Mind& mind, bool /*active*/) const override {
    const Errand& errand = mind.errand;
    // With room to do so, it gets out of a stall first.
    if (!errand.IsIn(Errand::kFinal, Errand::kRollOut) ||
        (!situation.self.on_ground && situation.aloft->past_stall > Radians(3) &&
         errand.runway->Local(situation.position()).z() > kDecisionM))
      return nullptr;
    return errand.reason;
  }

  bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const override {
    return false;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    Errand& errand = mind.errand;
    const Runway& runway = *errand.runway;
    const float height_m = runway.Local(situation.position()).z() - errand.wheel_height_m;
    const char* setback = errand.stage == Errand::kFinal ? WhyNotLand(situation, errand)
                          : errand.stage == Errand::kRollOut && !errand.failed &&
                                  errand.circuit.is_clear && height_m > kBalloonM &&
                                  !situation.self.on_ground
                              ? "it has bounced"
                              : nullptr;
    if (setback != nullptr) {
      errand.stage = Errand::kGoAround;
      errand.setback = setback;
      if (setback != kTaken) ++errand.misses;
    }
    if (errand.stage == Errand::kFinal) return {.way = FlightIntent::Glide{}, .low = true};
    if (errand.stage == Errand::kGoAround) {
      if (height_m > std::max(errand.circuit.height_m / 2,
                              1.5F * situation.doctrine.airmanship().ground_clearance_m())) {
        errand.failed = errand.failed || (errand.misses >= kMostMisses && !errand.must_land);
        errand.stage = errand.failed ? Errand::kFree : Errand::kWait;
      }
      return ClimbAway(situation, runway);
    }
    const float taxi_mps = std::min(kRolledOut * situation.doctrine.airmanship().taxi_speed_mps(),
                                    0.45F * situation.envelope().sheet_stall_mps);
    if (situation.motion().velocity.norm() < taxi_mps) errand.stage = Errand::kTaxiIn;
    return {.way = FlightIntent::Wheels{}};
  }

  std::pair<const char*, const char*> Doing(const Situation& situation,
                                            const Mind& mind) const override {
    const Errand& errand = mind.errand;
    if (errand.stage == Errand::kGoAround) return {"go_around", errand.setback};
    if (errand.stage != Errand::kFinal) return {"roll_out", "its wheels are on the runway"};
    if (errand.runway->Local(situation.position()).z() < errand.wheel_height_m + 8)
      return {"flare", "it is about to touch down"};
    return {"final", errand.cleared ? "it is lined up, and has the runway"
                                    : "it is lined up, and waits to be given the runway"};
  }
};

}  // namespace

const Behavior& LandBehavior() {
  static const Land kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
