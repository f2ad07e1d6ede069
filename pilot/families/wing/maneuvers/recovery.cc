#include "pilot/families/wing/maneuvers/recovery.h"

#include "pilot/families/wing/guidance/airway.h"

namespace sortie::pilot::wing {
namespace {

struct RecoveryTuning {
  // It is stalled this far past the stall's angle of attack, until it is as far below. Less, and
  // every hard pull starts a recovery; more, and a spin has time to build.
  float stall_margin = Radians(3);
  // In rad/s of yaw, above which a stall is a spin. Lower, and it kicks rudder in a plain stall.
  float spin_rate = 0.5F;
  // For so long after a snap roll, the margin is this many times as wide. Less, and recovery cuts
  // the roll short.
  float snap_s = 0.5F;
  float snap_margin_ratio = 3;
  // It gives up after trying for so long, with the ground this near. A shorter try abandons
  // aircraft that would recover; a nearer ground leaves no time to bail out.
  float least_try_s = 5;
  float impact_s = 5;
};
constexpr RecoveryTuning kRecovery;

}  // namespace

const char* Recovery::Check(const Situation& situation, bool recovering, double flicked_at_s) {
  const AirData& air = situation.air;
  const float past_stall = situation.past_stall;
  const bool rotating = std::abs(air.rates.z()) > kRecovery.spin_rate;
  const bool snapping = situation.Since(flicked_at_s) < kRecovery.snap_s;
  spinning_ = (recovering && spinning_) || (rotating && past_stall > 0);
  const bool stalled = recovering ? past_stall > -kRecovery.stall_margin || (rotating && spinning_)
                                  : past_stall > (snapping ? kRecovery.snap_margin_ratio : 1) *
                                                     kRecovery.stall_margin;
  if (!stalled) return nullptr;
  return spinning_ ? "it is in a spin" : "its wing has stalled";
}

Doing Recovery::Describe() const {
  if (spinning_) return {"spin", "opposite rudder and forward stick stop the rotation"};
  return {"stall", "forward stick gets the wing flying"};
}

bool HasStalled(const Situation& situation) {
  return situation.past_stall > kRecovery.stall_margin;
}

bool IsDoomed(const Situation& situation, float tried_s) {
  const float falls_m = -kRecovery.impact_s * situation.motion().velocity.z();
  return tried_s > kRecovery.least_try_s && falls_m > 0 &&
         RoomBelow(situation, falls_m) < 0.99F * falls_m;
}

}  // namespace sortie::pilot::wing
