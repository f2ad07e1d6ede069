#pragma once

#include <deque>
#include <set>
#include <utility>

#include "hosts/arena/engine_axes.h"
#include "hosts/arena/tally.h"
#include "hosts/common/access.h"
#include "sortie/world.h"

namespace sortie::arena {

struct MatchOptions {
  std::string address;
  uint64_t seed = 0;
  EngineAxes engine;
  double delay_s = 0;       // Commands take effect this much later.
  bool whiskers = false;    // The pilots get rays instead of the level.
  btVector3 wind{0, 0, 0};  // The velocity of the air. Only aircraft feel it.
  hosts::Access access;
  Terrain terrain;  // If it fills tiles, the pilots get those instead of the level.
};

// One game: the simulation, joined to its pilots through the SDK. It throws std::runtime_error
// when the server cannot be reached or refuses the world.
class Match {
 public:
  Match(const MatchOptions& options, std::shared_ptr<const Stage> stage);

  // `declared` is what the pilot is told about the ship; craft.spec is the truth.
  Craft& Spawn(const Craft& craft, const ShipSpec& declared, Ship identity = {});
  // Blocks of the level that keep the velocity and the spin that they are given.
  Craft& AddMover(ShipId id, const std::string& piece, const std::vector<Box>& blocks,
                  const btVector3& position);
  void Remove(ShipId id, bool destroyed);
  void AddRock(const Rock& rock);
  void SetWind(const btVector3& wind);
  // Takes it in the arena's coordinates, and sets it on the ground.
  void PlaceAirfield(const std::string& name, const Airfield& airfield);

  // One whole tick in lockstep.
  void Step(double dt_s);

  // The parts of a tick, for a game loop of another shape.
  void TellStates();
  // Waits for the answer.
  void Ask();
  void TakeCommands();
  void Advance(double dt_s);

  World& pilots() { return pilots_; }
  EngineAxes& engine() { return engine_; }
  Simulation& simulation() { return simulation_; }
  std::map<ShipId, Craft>& crafts() { return simulation_.crafts(); }
  const std::map<ShipId, Craft>& crafts() const { return simulation_.crafts(); }
  // What the pilots have reported since the last call. Launches and bail-outs have been
  // carried out already.
  std::vector<Event> TakeEvents() { return std::exchange(events_, {}); }
  const Happenings& happenings() const { return happenings_; }  // Of the last step.
  Figures figures() const { return tally_.Total(); }
  double time_s() const { return time_s_; }

  // If set, it may alter each command on its way to the ship, as a faulty game would.
  std::function<void(Controls&)> wiring;

 private:
  struct Delayed {
    double due_s;
    ShipId id;
    Controls controls;
    std::vector<Aim> aims;
    std::vector<Event> launches;
  };

  Options SdkOptions(const MatchOptions& options);
  void Upload(const Scenery& scenery);
  void UploadMesh(const std::string& name, const Scenery& scenery, const btVector3& position);
  // The name of the vehicle type with this data sheet, which is defined on first use.
  const std::string& VehicleFor(const std::string& sheet, const std::string& kind);
  void Apply(const Delayed& command);
  void TellFuelAndLights(Craft& craft);
  void TellMissiles();
  void TellHappenings();

  EngineAxes engine_;
  double delay_s_;
  double origin_altitude_m_;  // Of the engine's first origin.
  bool told_air_ = false;
  World pilots_;
  Simulation simulation_;
  Tally tally_;
  Happenings happenings_;
  std::deque<Delayed> delayed_;
  std::vector<Event> events_;
  std::set<ShipId> told_missiles_;
  double last_step_s_ = 0;
  std::map<std::string, std::string> vehicle_names_;  // By data sheet.
  double time_s_ = 0;
};

}  // namespace sortie::arena
