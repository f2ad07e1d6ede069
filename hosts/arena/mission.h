// What a mission file says, in the arena's coordinates. docs/arena.md describes the file.
#pragma once

#include <map>
#include <variant>

#include "hosts/arena/dice.h"
#include "hosts/arena/height_map.h"
#include "hosts/arena/level_file.h"
#include "hosts/arena/route.h"
#include "hosts/arena/ship_spec.h"
#include "sortie/airfields.h"
#include "sortie/orders.h"
#include "sortie/squads.h"

namespace sortie::arena {

struct Mission {
  // Each run draws its own value.
  struct Spread {
    double Draw(Dice& dice) const { return dice.Between(low, high); }

    double low = 0;
    double high = 0;
  };
  struct Level {
    std::string file;  // Empty for flat ground.
    UpAxis up = UpAxis::kByFormat;
    double scale = 1;
    MapScale map;
  };
  struct Task {
    std::string kind;  // As the file names it.
    Order order;
    // The first of these that is left takes the place of the first ship that the order names.
    std::vector<ShipId> subjects;
  };
  struct Parked {
    std::string airfield;
    std::vector<size_t> places;  // One for each member.
  };
  struct Airborne {
    btVector3 position;
    Spread heading_deg;
    std::optional<double> speed_mps;  // True.
    double scatter_m = 0;
    double height_scatter_m = 0;
  };
  struct Flight {
    std::string name;
    uint32_t team = 1;
    ShipSpec vehicle;
    std::vector<ShipId> members;
    std::string skill = "hard";
    Formation formation = Formation::kFingerFour;
    std::optional<float> spacing_m;
    std::variant<Parked, Airborne> start;
    double start_s = 0;
    double fuel = 1;
    std::vector<Task> orders;
  };
  struct Vehicle {
    ShipId id;
    uint32_t team;
    ShipSpec spec;
    Route route;
  };
  struct NewOrders {
    double time_s;
    size_t flight;
    std::vector<Task> orders;
  };

  double seconds = 1800;
  Level level;
  Spread wind_mps;
  Spread wind_towards_deg;
  double daylight = 1;
  std::map<std::string, Airfield> airfields;
  std::vector<Flight> flights;
  std::vector<Vehicle> vehicles;
  std::vector<NewOrders> events;  // In order of time.
  std::map<ShipId, std::string> names;
};

}  // namespace sortie::arena
