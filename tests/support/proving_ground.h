#pragma once

#include <functional>

#include "hosts/arena/mission_vehicles.h"
#include "hosts/arena/simulation.h"

namespace sortie::testing {

// The arena's physics over flat ground, with no server and no pilots.
struct ProvingGround {
  static std::shared_ptr<const arena::Stage> Flat() {
    arena::Scenery scenery;
    scenery.AddOpenGround(0);
    return std::make_shared<const arena::Stage>(scenery);
  }

  explicit ProvingGround(uint64_t seed = 1, std::shared_ptr<const arena::Stage> stage = Flat())
      : simulation(std::move(stage), seed) {}

  // These two head along +X.
  arena::Craft& Stand(const arena::ShipSpec& spec, const btVector3& place = {0, 0, 0}) {
    arena::Craft craft{.id = ++last_id, .spec = spec};
    craft.Stand(simulation.stage().GroundAt(place), 0);
    return simulation.Add(craft);
  }
  arena::Craft& Fly(const arena::ShipSpec& spec, const btVector3& position, double airspeed_mps,
                    double climb_deg = 0) {
    arena::Craft craft{
        .id = ++last_id,
        .spec = spec,
        .pose = btTransform(btQuaternion({0, 1, 0}, -btRadians(climb_deg)), position)};
    craft.Trim(airspeed_mps, simulation.wind());
    return simulation.Add(craft);
  }
  arena::Craft& Place(const arena::ShipSpec& spec, const arena::Route& route, uint32_t team = 2) {
    return simulation.Add(arena::SurfaceVehicle(++last_id, team, spec, route, simulation.stage()));
  }

  // Returns whether `done`, which is asked before each step and may steer, came true in time.
  bool RunUntil(const std::function<bool()>& done, double seconds) {
    for (const double end_s = time_s + seconds - 1e-9; time_s < end_s; time_s += 1.0 / 60) {
      if (done()) return true;
      simulation.Advance(1.0 / 60, happenings);
    }
    return false;
  }
  void Run(double seconds) {
    RunUntil([] { return false; }, seconds);
  }
  // How the first loss came about; empty if there was none.
  std::string Crash() const { return happenings.losses.empty() ? "" : happenings.losses[0].how; }

  arena::Simulation simulation;
  arena::Happenings happenings;
  double time_s = 0;
  ShipId last_id = 0;
};

}  // namespace sortie::testing
