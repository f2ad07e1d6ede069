// Eight copies of one aircraft, each flown its own way. It is a point mass that rolls, pulls and
// spools with the lags that the pilot has learnt.
#pragma once

#include <span>

#include "pilot/core/wide.h"
#include "pilot/families/wing/control/envelope.h"
#include "pilot/families/wing/control/g_tolerance.h"
#include "pilot/families/wing/foresight/steering.h"

namespace sortie::pilot::wing {

// What an aircraft, its guns and its pilot can do.
struct Performance {
  Envelope envelope;
  GTolerance tolerance;
  float pull_share = 1;
  float reach_m = 1;  // From which it fires.
  float standoff_m = 1;
  float round_mps = 1;
  bool rounds_inherit = true;
  float aim_gain_per_s = 2.5F;
  float keenness = 1;     // Scales the gain with which it banks towards its aim.
  float dodge_s = 0.8F;   // Before a collision, when it gives up its aim.
  float wider_hit_m = 0;  // Its guns are taken to hit from this much further off the lead.
  float kills_per_s = 0;  // With its guns held on a steady target.
};

// An enemy is given the benefit of every doubt. A plan that only just escapes its guns in a rollout
// does not escape them in flight.
Performance Respected(Performance enemy);

// The steerings of eight lanes.
struct Steerings {
  // A lane beyond them gets the last.
  explicit Steerings(std::span<const Steering> each);

  bool Has(Steering::Way one) const { return (ways >> one & 1U) != 0; }

  Mask way{};
  WideVec3 direction{};
  Wide cosine{};  // Of the angle.
  Wide sine{};
  Wide side{};
  Wide lead{};
  Wide tilt_cosine{};
  Wide tilt_sine{};
  Wide max_load{};
  Wide speed_mps{};
  Mask follows{};
  uint32_t ways = 0;
};

// How one aircraft sees the other.
struct View {
  WideVec3 line;  // Unit.
  Wide range_m;
  Wide closure_mps;
  WideVec3 lead;  // Unit: where the guns must point.
  WideVec3 spin;  // How fast the line turns.
  Wide flight_s;  // Of a round.
};

struct Fighters {
  // What the pilot asks of its aircraft.
  struct Demand {
    WideVec3 lift;  // In g. It sets the bank.
    Wide load;
    Wide speed_mps;
  };

  // All eight as this lane is.
  Fighters Spread(size_t lane) const;
  WideVec3 velocity() const { return ahead * speed_mps; }
  WideVec3 Acceleration(float gravity_mps2) const;
  // What its ailerons add to the load.
  Wide RollingLoad(const Envelope& envelope) const;
  WideVec3 Nose(const Envelope& envelope) const;
  Wide MostLoad(const Performance& can) const;

  View See(const Fighters& other, const Performance& can, float gravity_mps2) const;
  Demand Steer(const Steerings& steerings, const View& view, const Fighters& other,
               const Performance& can, float gravity_mps2, float dt_s) const;
  // The share of full power that holds the demanded speed.
  Wide PowerFor(const Demand& demand, const Envelope& envelope, float gravity_mps2) const;
  void Fly(const Demand& demand, const Performance& can, float gravity_mps2, float dt_s);

  WideVec3 position{};  // In the moving air, with the lowest that either may fly at z = 0.
  WideVec3 ahead{};
  WideVec3 top{};
  Wide speed_mps{};
  Wide load{};
  Wide rolling_load{};  // The ailerons' part of that.
  Wide roll_rate{};
  Wide power{};   // The share of full power.
  Wide strain{};  // See GTolerance.
  Wide health = All(1);
};

}  // namespace sortie::pilot::wing
