#pragma once

#include <cctype>
#include <deque>
#include <string>
#include <vector>

#include "server/replay/replay.h"

namespace sortie::server {

// Follows a replay's ships and rounds from their first tick to their last, for those who show them.
class Cast {
 public:
  // One life of a ship.
  struct Actor {
    // For people: the host's name for it, or its id.
    std::string Label() const {
      if (!name.empty()) return name;
      return static_cast<char>(std::toupper(kind[0])) + kind.substr(1) + " " + std::to_string(id);
    }

    uint64_t number = 0;  // Counts from 1, and is never reused.
    pilot::ShipHandle handle;
    uint64_t id = 0;
    std::string name;
    std::string vehicle;
    uint32_t team = 0;
    std::string kind = "ship";
    bool destroyed = false;
  };

  struct Round {
    Position At(double time_s) const {
      return origin + velocity.cast<double>() * (time_s - fired_at_s);
    }

    uint64_t number;
    uint64_t shooter;  // An actor's number.
    uint32_t team;
    Position origin;
    Vec3 velocity;
    double fired_at_s;
    double ends_at_s;
    bool hit = false;
  };

  // Call after each tick.
  void Update(const Replay& replay);

  // Null for a ship that is neither here nor left on this tick.
  const Actor* Find(uint64_t id) const;
  const Actor& Of(const pilot::Ship& ship) const { return actors_[ship.handle.slot]; }

  // What the last tick brought. A ship arrives when its position is first known.
  std::vector<Actor> arrived;
  std::vector<Actor> left;
  std::vector<Round> fired;
  std::vector<Round> spent;
  // The rounds still in the air.
  std::deque<Round> flying;

 private:
  void UpdateShips(const Replay& replay);
  void UpdateRounds(const Replay& replay);

  const pilot::World* world_ = nullptr;
  std::vector<Actor> actors_;  // By slot.
  std::vector<Position> last_positions_;
  absl::flat_hash_map<uint64_t, v1::Spawn> spawns_;  // Of ships yet to arrive.
  uint64_t count_ = 0;
};

}  // namespace sortie::server
