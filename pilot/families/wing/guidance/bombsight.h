#pragma once

#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/weapon/lead.h"

namespace sortie::pilot::wing {

// Where a bomb or a rocket would hit if it went now, and how to fly so that this is the target.
class Bombsight {
 public:
  Bombsight(const Situation& situation, const Intent::Delivery& delivery);

  // From the target, as it will be by then, to where a bomb would hit.
  const Vec3& miss() const { return fall_.miss; }
  float flight_s() const { return rocket_ ? rocket_->flight_s : fall_.time_s; }

  // For rockets.
  Setpoint::Sight Sight() const;
  // For bombs: pushes over, and then holds the place where they would hit on the target.
  Setpoint Dive() const;

  // As a clause, or null to let go.
  const char* WhyHold() const;

 private:
  struct Fall {
    Vec3 miss = Vec3::Zero();
    float time_s = 0;
  };

  Fall Drop(const Vec3& velocity) const;

  const Situation& situation_;
  const Intent::Delivery& delivery_;
  const v1::Bombs& bombs_;
  Vec3 mark_;  // From the aircraft.
  Vec3 mark_velocity_ = Vec3::Zero();
  Fall fall_;
  std::optional<Lead> rocket_;
};

// The load with which it pushes over into a dive.
inline float PushOverLoad(const Envelope& envelope, float speed_mps) {
  return std::max(0.7F * envelope.MinLoad(speed_mps), -1.0F);
}

}  // namespace sortie::pilot::wing
