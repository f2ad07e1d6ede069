#pragma once

#include <optional>
#include <vector>

#include "hosts/flightgear/calls.h"
#include "hosts/flightgear/frame.h"
#include "hosts/flightgear/multiplayer.h"

namespace sortie::flightgear {

// The player's simulator, as a game sees it.
class Cockpit {
 public:
  virtual ~Cockpit() = default;

  // Waits for the next frame, as Continuity gives it. Empty once the flying is over.
  virtual std::optional<Frame> Await() = 0;
  virtual std::vector<Call> TakeCalls() = 0;
  // All that there is to draw, as it is at the newest frame's time.
  virtual void Show(std::vector<Sighting> sightings) = 0;
  virtual void Steer(const Controls& controls) = 0;
  // To the player, on the screen.
  virtual void Say(const std::string& line) = 0;
};

}  // namespace sortie::flightgear
