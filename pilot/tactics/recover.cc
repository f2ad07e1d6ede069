#include "pilot/families/wing/guidance/airway.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kMargin = Radians(3);
constexpr float kSpinRate = 0.5F;  // rad/s
constexpr float kFlickS = 0.5F;    // After a snap roll, which stalls on purpose.

// Gets a stalled or spinning aircraft flying again.
class Recover final : public Behavior {
 public:
  const char* name() const override { return "recover"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    const AirData& air = situation.aloft->air;
    const float past_stall = situation.aloft->past_stall;
    const bool rotating = std::abs(air.rates.z()) > kSpinRate;
    const bool flicking = situation.Since(mind.dogfight.flicked_at_s) < kFlickS;
    mind.spinning = (active && mind.spinning) || (rotating && past_stall > 0);
    const bool stalled = active ? past_stall > -kMargin || (rotating && mind.spinning)
                                : past_stall > (flicking ? 3 : 1) * kMargin;
    if (!stalled) return nullptr;
    return mind.spinning ? "it is in a spin" : "its wing has stalled";
  }

  bool MayEvade(const Situation& /*situation*/, const Mind& /*mind*/) const override {
    return false;
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    constexpr float kTriedS = 5;
    constexpr float kToImpactS = 5;
    const float falls_m = -kToImpactS * situation.motion().velocity.z();
    mind.strip.doomed = situation.Since(mind.state_since_s) > kTriedS && falls_m > 0 &&
                        RoomBelow(situation, falls_m) < 0.99F * falls_m;
    return {.way = FlightIntent::Unstall{}};
  }

  std::pair<const char*, const char*> Doing(const Situation& /*situation*/,
                                            const Mind& mind) const override {
    if (mind.spinning) return {"spin", "opposite rudder and forward stick stop the rotation"};
    return {"stall", "forward stick gets the wing flying"};
  }
};

}  // namespace

const Behavior& RecoverBehavior() {
  static const Recover kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
