#pragma once

#include <memory>
#include <set>

#include "hosts/flightgear/cockpit.h"
#include "hosts/flightgear/scenery.h"

namespace sortie::flightgear {

// The terrain that a game is flown over, and what the player is told of its gaps.
class Ground {
 public:
  // With neither, it is the scenery that FlightGear says it has.
  Ground(std::unique_ptr<arena::Elevation> files, std::vector<std::string> scenery_folders)
      : elevation_(std::move(files)), folders_(std::move(scenery_folders)) {}

  // Reads all that pilots near the player will want first, which takes some seconds.
  void Prepare(const Frame& frame, Cockpit& cockpit);
  // Says when the player comes over ground that the terrain does not have.
  void Watch(const Frame& frame, Cockpit& cockpit);

  // After Prepare.
  arena::Elevation& elevation() { return *elevation_; }

 private:
  std::unique_ptr<arena::Elevation> elevation_;
  Scenery* scenery_ = nullptr;
  std::vector<std::string> folders_;
  std::set<std::string> told_;
  bool is_in_gap_ = false;
  double watched_at_s_ = -1e9;
};

}  // namespace sortie::flightgear
