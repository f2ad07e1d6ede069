#pragma once

#include <cctype>
#include <string>
#include <vector>

#include "server/viewer/stores.h"
#include "server/viewer/tidings.h"

namespace sortie::server {

// Follows a world's ships, rounds and stores from their first tick to their last, for those who
// show them.
class Cast {
 public:
  // The last hit on a ship whose shooter is known.
  struct Blow {
    uint64_t by = 0;  // An actor's number.
    std::string by_label;
    double at_s = pilot::kNever;
  };

  // One life of a ship.
  struct Actor {
    // For people: the host's name for it, or its id.
    std::string Label() const {
      if (!name.empty()) return name;
      return static_cast<char>(std::toupper(kind[0])) + kind.substr(1) + " " + std::to_string(id);
    }
    // What brought it down, if it is lost now. Null for a blow that was too long ago.
    const Blow* Killer(double time_s) const;

    uint64_t number = 0;  // Counts from 1, and is never reused.
    pilot::ShipHandle handle;
    uint64_t id = 0;
    std::string name;
    std::string vehicle;
    uint32_t team = 0;
    std::string kind = "ship";
    bool destroyed = false;
    bool is_abandoned = false;
    Blow blow;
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

  struct Store {
    uint64_t number;
    uint64_t shooter;
    std::string shooter_label;
    uint32_t team;
    double released_at_s;
    StoreFlight flight;
  };

  // Call after each tick.
  void Update(const Moment& moment);
  // Makes all that is there now arrive on this tick.
  void StartOver();

  // Null for a ship that is neither here nor left on this tick.
  const Actor* Find(uint64_t id) const;
  uint64_t NumberOf(uint64_t id) const;
  // Likewise, and then it says that the ship has gone.
  std::string LabelOf(uint64_t id) const;
  const Actor& Of(const pilot::Ship& ship) const { return actors_[ship.handle.slot]; }

  // What the last tick brought. A ship arrives when its position is first known.
  std::vector<Actor> arrived;
  std::vector<Actor> left;
  std::vector<Round> fired;
  std::vector<Round> spent;
  std::vector<Store> released;
  std::vector<Store> fallen;
  // What is still in the air.
  std::vector<Round> flying;
  std::vector<Store> falling;

 private:
  Actor* Edit(uint64_t id);
  void UpdateShips(const Moment& moment);
  void FireRounds(const Moment& moment);
  void TakeHits(const Moment& moment);
  void TakeEvents(const Moment& moment);

  const pilot::World* world_ = nullptr;
  std::vector<Actor> actors_;  // By slot.
  std::vector<Position> last_positions_;
  absl::flat_hash_map<uint64_t, size_t> left_by_id_;
  uint64_t count_ = 0;
};

}  // namespace sortie::server
