#pragma once

#include "pilot/families/wing/control/setpoint.h"
#include "pilot/families/wing/guidance/intent.h"
#include "pilot/families/wing/guidance/situation.h"
#include "pilot/weapon/lead.h"

namespace sortie::pilot::wing {

struct BombsightTuning {
  // A push-over takes this share of the least load, and at most this. More overshoots the limit;
  // less is slow into the dive.
  float push_share = 0.7F;
  float most_push_g = 1.0F;
  // The gain on the miss is this over the load's lag, and at most this. More swings about the
  // target; less has not settled by the release.
  float gain_lags = 0.3F;
  float most_gain_per_s = 0.8F;
  // The limits of the dive. Steeper tips over the vertical, and more pull or bank spoils the run;
  // less cannot bring the bomb on to the target.
  float steepest = Radians(87);
  float most_g = 3.0F;
  float most_bank = Radians(40);
  float most_skid = Radians(4);
  // Under the root of this load, in g², the bank gives way to the skid. Less rolls from side to
  // side near zero g.
  float bank_fade_g2 = 0.1F;
  // In g at the stall speed; about that of most fuselages. Too high skids too little, and too low,
  // too much.
  float side_load_per_radian = 0.4F;
  // The share of the way to the target that must be clear for a rocket. Nearer to 1, the ground at
  // the target is in the way; less fires into a wall before it.
  float clear_share = 0.9F;
  // Others must be clear of the blast, taken as this for a rocket, by this many errors of aim. Less
  // hits them; more holds fire near friends.
  float rocket_blast_m = 15;
  float aim_errors = 3;
};
inline constexpr BombsightTuning kBombsight;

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
  return std::max(kBombsight.push_share * envelope.MinLoad(speed_mps), -kBombsight.most_push_g);
}

}  // namespace sortie::pilot::wing
