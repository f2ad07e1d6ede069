#pragma once

#include <map>

#include "hosts/arena/craft.h"
#include "hosts/arena/dice.h"

namespace sortie::arena {

class Stage;

// Drives the surface vehicles, and aims and fires their guns.
class GroundForces {
 public:
  GroundForces(std::map<ShipId, Craft>& crafts, const Stage& stage, uint64_t seed)
      : crafts_(crafts), stage_(stage), dice_(seed, 6'000'000) {}

  void Advance(double dt_s);
  void Forget(ShipId id) { crews_.erase(id); }

 private:
  struct Crew {
    std::optional<ShipId> target;
    btVector3 judged_velocity{0, 0, 0};  // Of the target. It trails the truth.
    double tracked_s = 0;
    double error_right = 0;  // In standard deviations.
    double error_up = 0;
  };

  void Drive(Craft& vehicle, double dt_s) const;
  const Craft* PickTarget(const Craft& gun, const Crew& crew) const;
  void Serve(Craft& gun, Crew& crew, double dt_s);

  std::map<ShipId, Craft>& crafts_;
  const Stage& stage_;
  Dice dice_;
  std::map<ShipId, Crew> crews_;
};

// A surface vehicle, standing where it has got to on its route.
Craft SurfaceVehicle(ShipId id, uint32_t team, const ShipSpec& spec, const Route& route,
                     const Stage& stage);

}  // namespace sortie::arena
