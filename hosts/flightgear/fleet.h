#pragma once

#include <deque>
#include <map>

#include "hosts/arena/elevation.h"
#include "hosts/flightgear/cockpit.h"
#include "hosts/flightgear/setup.h"
#include "hosts/jsbsim/guns.h"

namespace sortie::flightgear {

// JSBSim aircraft made ready to launch. It takes a second or two, so they are kept.
class Apron {
 public:
  explicit Apron(jsbsim::Program program) : program_(std::move(program)) {}

  // `side` tells apart those that the user has chosen.
  const jsbsim::Game& TypeFor(const Setup::Flight& flight, size_t side, const Frame& player);

 private:
  jsbsim::Program program_;
  std::map<std::string, jsbsim::Game> types_;
};

// One aircraft in the fight: the player's, or one that JSBSim flies.
struct Combatant {
  bool is_fighting() const { return hits < jsbsim::Guns::kHitsToDestroy; }
  float health() const { return 1 - static_cast<float>(hits) / jsbsim::Guns::kHitsToDestroy; }

  ShipId id = 0;
  std::string name;
  uint32_t team = 1;
  btVector3 size_m{0, 0, 0};
  const jsbsim::Game* type = nullptr;          // Null for the player.
  std::unique_ptr<jsbsim::Aircraft> aircraft;  // Null too once it has hit the ground.
  arena::GeoState state;
  arena::GeoState state_before;  // A tick earlier.
  Controls controls;
  std::deque<std::pair<double, Controls>> delayed;  // By when they are due.
  int hits = 0;
};

// The aircraft of one sortie and their guns, at JSBSim's fixed ticks.
class Fleet {
 public:
  struct Shot {
    ShipId shooter;
    arena::GeoState round;
  };
  struct Loss {
    ShipId id;
    std::optional<ShipId> shooter;
    const char* how = "";  // Without one, as a clause.
  };
  struct News {
    std::vector<Shot> shots;
    std::vector<jsbsim::Guns::Hit> hits;
    std::vector<Loss> losses;
  };

  static constexpr ShipId kPlayer = 1;

  Fleet(const Frame& first, arena::Elevation& elevation);

  Combatant& Launch(const std::string& name, uint32_t team, const jsbsim::Game& type,
                    const Vec3& place, double heading_rad, double airspeed_mps);
  void SetWind(const btVector3& wind);
  // Flies all the ticks that end by this time, which is between the two frames'.
  News FlyTo(double time_s, const Frame& before, const Frame& after);
  // For a time less than a tick past the last.
  arena::GeoState StateAt(const Combatant& one, double time_s) const;

  std::deque<Combatant>& all() { return all_; }
  Combatant& Find(ShipId id) { return all_[id - 1]; }
  const btVector3& wind() const { return wind_; }

 private:
  void Move(const arena::GeoState& player);
  void Shoot(News& news);
  void Judge(News& news);
  static void Lose(Combatant& one, const Loss& loss, News& news);

  arena::Elevation& elevation_;
  arena::Chart chart_;
  btVector3 wind_;
  double time_s_;
  std::deque<Combatant> all_;
  std::vector<std::pair<arena::FlatState, btVector3>> charted_;  // Each, and where it was before.
  jsbsim::Guns guns_;
};

}  // namespace sortie::flightgear
