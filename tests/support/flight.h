#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "hosts/arena/airfield_layout.h"
#include "hosts/arena/match.h"
#include "hosts/arena/mission_vehicles.h"
#include "tests/support/autopilot.h"
#include "tests/support/servers.h"

namespace sortie::testing {

using arena::Craft;
using arena::Happenings;
using arena::Scenery;
using arena::ShipSpec;

struct Scenario {
  Scenery scenery;
  double hz = 60;
  double delay_s = 0;
  arena::EngineAxes engine;
  uint64_t seed = 1;
  bool whiskers = false;
  std::string address;  // Default: the shared server.
  btVector3 wind{0, 0, 0};
  sortie::Terrain terrain;  // If it fills tiles, the pilots get those instead of the scenery.
};

struct Start {
  btVector3 position{0, 0, 0};
  double heading_deg = 0;  // Anticlockwise from +X.
  btVector3 velocity{0, 0, 0};
  uint32_t team = 1;
  ShipSpec declared;
  std::optional<ShipSpec> truth;  // Default: as declared.
  FlownBy flown_by = FlownBy::kSortie;
  std::string doctrine;
  double pitch_deg = 0;  // Nose up; of an aircraft's path.
  double bank_deg = 0;   // Right side down.
  // True. In place of `velocity`, it starts an aircraft trimmed for 1 g and moving with the wind.
  std::optional<double> airspeed_mps;
};

// `ship`, moved as one draw of that --model moves it.
ShipSpec Drawn(const std::string& model, uint64_t seed, const ShipSpec& ship = {});

// A fighter in flight.
Start Aircraft(const btVector3& position, double heading_deg = 0, double airspeed_mps = 120,
               uint32_t team = 1, double pitch_deg = 0, double bank_deg = 0);

// A runway of 1,300 m along X, "09" towards +X and "27" back, centred on the origin. A taxiway runs
// 100 m to its +Y side, with links at x = ±650 and ±220. Six parking places lie 35 m apart at
// y = 150, from x = -87.5. All that is then turned anticlockwise, and moved to `centre`.
Airfield StandardAirfield(const btVector3& centre = {0, 0, 0}, double heading_deg = 0);

// A scenario in the arena's physics, flown through a real server.
class Flight {
 public:
  explicit Flight(const Scenario& scenario = {});

  Craft& Add(ShipId id, const Start& start = {});
  OrderId GoTo(ShipId id, const btVector3& goal, float radius_m = 4);
  // Adds an aircraft that the host flies, and steers it.
  Craft& AddHostFlown(ShipId id, Start start, const Course& course = {});
  // From now on the autopilot flies this host-flown aircraft; or with no course, nothing does.
  void Steer(ShipId id, const std::optional<Course>& course);
  // In the arena's coordinates. It is set on the ground.
  void PlaceAirfield(const std::string& name = "home",
                     const Airfield& airfield = StandardAirfield());
  // Adds an aircraft with wheels on a parking place, counted from 0, facing the taxiway. The pose
  // and the speeds in `start` are left out.
  Craft& AddParked(ShipId id, const Start& start, size_t place = 0,
                   const std::string& airfield = "home");
  // The same, on the ground under start.position and with start.heading_deg.
  Craft& AddStanding(ShipId id, const Start& start);
  // Adds a vehicle on the ground at the first point, which drives along the others and stops.
  Craft& AddSurface(ShipId id, const ShipSpec& spec, const std::vector<btVector3>& route,
                    double speed_mps = 0, uint32_t team = 2);
  // These two are from 0 to 1, and the pilot is told.
  void SetFuel(ShipId id, double share) { craft(id).fuel = share; }
  void SetHealth(ShipId id, double health);
  // Defines a doctrine, and returns its name.
  std::string Doctrine(const std::string& sheet);

  void Step();
  void Fly(double seconds);
  // Returns whether the condition came true in time. It is asked after every step.
  bool FlyUntil(const std::function<bool()>& condition, double seconds);
  // Flies until the order ends; kNone if it has not in time.
  Outcome Await(OrderId order, double seconds);

  World& pilots() { return match.pilots(); }
  Craft& craft(ShipId id) { return match.crafts().at(id); }
  bool alive(ShipId id) { return match.crafts().contains(id); }
  double time_s() const { return match.time_s(); }
  arena::Figures figures() const { return match.figures(); }
  // Whether it stands still within 5 m of a parking place.
  bool IsParked(ShipId id);
  bool IsOnRunway(const btVector3& position) const;
  // 0 if it has not touched down.
  double WorstSinkMps(ShipId id) const;
  // One line for each aircraft that has hit the level or another, saying how.
  std::vector<std::string> Crashes() const;
  // The names of the calls so far that the ship has made, or that an airfield has made to it.
  std::vector<std::string> RadioCalls(ShipId id) const;
  // The longest that a ship has stayed within 6 m of where it was when the stay began.
  double LongestStay(ShipId id) const;
  // Switches explanations on, so it is empty the first time.
  Explanation Why(ShipId id);

  arena::Match match;
  std::function<double()> next_dt_s;
  // If set, it may alter each state on its way to the pilots, as a network would.
  std::function<void(ShipId, State&)> misreport;
  // Runs after the commands have been queued, just before the physics.
  std::function<void()> before_physics;
  std::vector<Event> events;
  std::vector<Problem> problems;
  std::vector<Happenings::Touchdown> touchdowns;
  std::vector<Happenings::Impact> impacts;
  std::vector<Happenings::Loss> losses;

 private:
  Craft& Spawn(const Craft& added, const Start& start);

  std::map<std::string, Airfield> airfields_;
  std::map<ShipId, std::vector<std::pair<double, btVector3>>> tracks_;
  std::map<ShipId, Autopilot> autopilots_;
  int doctrines_ = 0;
};

// A floor at z = 0 and a ceiling, 2 km across.
Scenery Hall(double height_m);
// A floor at z = 0, for aircraft.
Scenery FlatGround();
// A square centred on the origin, with flat ground all round at its lowest height.
Scenery Terrain(const std::function<double(double x, double y)>& height_m, double size_m = 20'000,
                double spacing_m = 100);

double HeadingDeg(const Craft& craft);
Vec3 Toward(double heading_deg);

}  // namespace sortie::testing

namespace sortie {
inline void PrintTo(const Problem& problem, std::ostream* out) { *out << problem.message; }
}  // namespace sortie
