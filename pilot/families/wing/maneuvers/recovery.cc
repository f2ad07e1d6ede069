#include "pilot/families/wing/maneuvers/recovery.h"

#include "pilot/families/wing/guidance/airway.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kStallMargin = Radians(3);
constexpr float kSpinRate = 0.5F;  // rad/s
constexpr float kFlickS = 0.5F;

}  // namespace

const char* Recovery::Check(const Situation& situation, bool recovering, double flicked_at_s) {
  const AirData& air = situation.air;
  const float past_stall = situation.past_stall;
  const bool rotating = std::abs(air.rates.z()) > kSpinRate;
  const bool flicking = situation.Since(flicked_at_s) < kFlickS;
  spinning_ = (recovering && spinning_) || (rotating && past_stall > 0);
  const bool stalled = recovering ? past_stall > -kStallMargin || (rotating && spinning_)
                                  : past_stall > (flicking ? 3 : 1) * kStallMargin;
  if (!stalled) return nullptr;
  return spinning_ ? "it is in a spin" : "its wing has stalled";
}

Doing Recovery::Describe() const {
  if (spinning_) return {"spin", "opposite rudder and forward stick stop the rotation"};
  return {"stall", "forward stick gets the wing flying"};
}

bool HasStalled(const Situation& situation) { return situation.past_stall > kStallMargin; }

bool IsDoomed(const Situation& situation, float tried_s) {
  constexpr float kTriedS = 5;
  constexpr float kToImpactS = 5;
  const float falls_m = -kToImpactS * situation.motion().velocity.z();
  return tried_s > kTriedS && falls_m > 0 && RoomBelow(situation, falls_m) < 0.99F * falls_m;
}

}  // namespace sortie::pilot::wing
