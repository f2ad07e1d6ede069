#pragma once

#include <map>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "pilot/space/scene.h"
#include "sortie/v1/conditions.pb.h"

namespace sortie::pilot {

// What is known of enemies. A team and its allies share one picture by radio, and a ship with no
// radio has its own. Pilots only read it.
class Contacts {
 public:
  explicit Contacts(const Scene& scene) : scene_(scene) {}

  // The ship as the viewer knows it: itself, a stand-in where it should be by now, or null.
  const Ship* Known(const Ship& viewer, ShipHandle handle) const {
    const Ship* ship = Find(scene_.ships, handle);
    if (ship == nullptr || !ship->present) return nullptr;
    return viewer.vehicle->knows_all() && overrides_.empty() ? ship : AsSensed(viewer, *ship);
  }
  float UnseenFor(const Ship& viewer, ShipHandle handle) const;
  // The nearest that it knows of, as of the last Reindex.
  ShipIndex::Found Enemies(const Ship& viewer, const Position& near, float within_m, size_t count,
                           Realm realm = Realm::kAny) const;
  v1::SetVisibility::Visibility Override(uint32_t team, ShipHandle ship) const;

  void SetOverride(uint32_t team, ShipHandle ship, v1::SetVisibility::Visibility visibility);
  // Tells whoever hears the viewer. `truly` is false for a place that is only reported.
  void Note(const Ship& viewer, const Ship& seen, float memory_s, bool truly = true);
  void Forget(const Ship& viewer, ShipHandle handle);
  // Moves the stand-ins on, and drops what is too old or gone.
  void Age();
  // Call when the radio nets have changed. Each team keeps what it knew.
  void Regroup();
  // Makes what has changed visible to Enemies.
  void Reindex();

  // For a pilot's memory.
  struct Sighting {
    Position position;
    Vec3 velocity;
    double seen_at_s;
    double forgotten_at_s;
  };
  std::optional<Sighting> LastSighting(const Ship& viewer, ShipHandle handle) const;
  // Adds it to the viewer's picture, unless that has a newer one.
  void Recall(const Ship& viewer, const Ship& seen, const Sighting& sighting);

 private:
  using Key = std::pair<uint64_t, uint32_t>;  // Whose picture, and a ship's life.

  struct Contact {
    Ship stand_in;
    Motion last;
    double seen_at_s;
    double forgotten_at_s;
    bool truly;
  };

  // The contacts of one radio net, or of one ship with no radio.
  struct Picture {
    explicit Picture(const Relations& relations) : index(relations) {}

    std::vector<ShipHandle> ships;
    ShipIndex index;  // Of the stand-ins.
    bool stale = false;
  };

  // What the host has said that one team sees.
  struct Overrides {
    explicit Overrides(const Relations& relations) : seen(relations), unhidden(relations) {}

    absl::flat_hash_map<uint32_t, std::pair<ShipHandle, v1::SetVisibility::Visibility>> by_life;
    ShipIndex seen;
    ShipIndex unhidden;  // Every other ship, if it hides many.
    bool hides = false;
    bool hides_many = false;
    bool stale = false;
  };

  uint64_t PictureOf(const Ship& ship) const;
  const Ship* AsSensed(const Ship& viewer, const Ship& ship) const;
  // Keeps a contact in a picture, in the place of any for the same ship.
  void File(uint64_t picture, const Contact& contact);
  void MoveOn(Contact& contact) const;
  void Reindex(uint32_t team, Overrides& overrides);

  const Scene& scene_;
  absl::flat_hash_map<Key, Contact> contacts_;
  absl::flat_hash_map<uint64_t, std::unique_ptr<Picture>> pictures_;
  std::vector<uint64_t> stale_pictures_;
  Relations::Groups nets_;                   // By which the pictures are kept.
  std::map<uint32_t, Overrides> overrides_;  // By team.
  std::vector<ShipHandle> scratch_;
};

}  // namespace sortie::pilot
