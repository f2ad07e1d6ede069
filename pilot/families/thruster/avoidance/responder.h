#pragma once

#include "pilot/families/thruster/avoidance/candidates.h"
#include "pilot/families/thruster/avoidance/missile_danger.h"
#include "pilot/families/thruster/avoidance/ship_danger.h"

namespace sortie::pilot::thruster {

// Up to this cost, the wanted motion is flown with no search. Higher saves CPU, and reacts later.
inline constexpr float kNegligibleCost = 0.005F;

// Decides how to respond to the things that move. Walls are avoided whatever it decides.
class Responder {
 public:
  enum class Kind : uint8_t { kNone, kOrdinary, kDrastic, kSlowDown, kEvadeMissile };
  // And what the wanted motion would meet of it.
  struct Traffic {
    const ShipDanger& ships;
    const MissileDanger& missiles;
    uint32_t triggers;
    float missile_cost;
  };

  // Finds the gaps too.
  Preference Respond(const Situation& situation, const Intent& intent, const Traffic& traffic,
                     Hints& hints);

  Kind kind() const { return kind_; }
  // Whether the wanted motion is given up, whatever it costs.
  bool overrules() const { return kind_ > Kind::kOrdinary; }
  const char* name() const;

 private:
  Kind kind_ = Kind::kNone;
};

}  // namespace sortie::pilot::thruster
