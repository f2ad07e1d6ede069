// What a host's changes ask about all ships. Each is worked out once between ticks, when it is
// first asked, so that a change for every ship costs no more than two passes over them.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "pilot/space/scene.h"

namespace sortie::pilot {

// Who has each ship as its target.
class Pursuers {
 public:
  explicit Pursuers(const Ships& ships) : ships_(ships) {}

  // Call when the pilots choose their targets anew.
  void Forget() { is_known_ = false; }
  // Call when the host has given the ship a target.
  void Note(const Ship& pursuer);
  // Some may since have been removed, or have turned to another.
  std::span<const ShipHandle> Of(ShipHandle target);

 private:
  const Ships& ships_;
  bool is_known_ = false;
  absl::flat_hash_map<uint32_t, std::vector<ShipHandle>> by_life_;
};

// Whose bombs and rockets are due about now.
class Impacts {
 public:
  explicit Impacts(const Scene& scene) : scene_(scene) {}

  // Call when the pilots may let go of more.
  void Forget() { known_at_s_ = kNever; }
  // The victim's enemy whose impact is due nearest to now, if that is within so long.
  const Ship* NearestTo(const Ship& victim, float within_s);

 private:
  const Scene& scene_;
  double known_at_s_ = kNever;
  std::vector<std::pair<float, ShipHandle>> due_;        // By how far from now.
  absl::flat_hash_map<uint32_t, size_t> first_enemies_;  // By the victim's side: where in due_.
};

}  // namespace sortie::pilot
