#pragma once

#include <optional>

#include "pilot/families/wing/control/envelope.h"

namespace sortie::pilot::wing {

// What is asked of an aircraft's controller on one tick.
struct Setpoint {
  struct Sight {
    Vec3 direction;  // For the nose.
    Vec3 spin;       // How fast that turns.
  };

  Vec3 lift = Vec3::UnitZ();  // In g, across the path.
  // While it rolls, it keeps the upward part of the lift right, and not the whole as near as it
  // can.
  bool holds_height = false;
  float max_load = kFar;
  float max_roll_rate = kEnvelope.max_roll_rate;
  float speed_mps = kFar;
  float speeding_mps2 = 0;  // How fast that speed is changing.
  // The angle that the path is being brought to, for the throttle to be ready for. Default: as it
  // is.
  std::optional<float> climb;
  bool afterburner = false;  // It may be lit.
  float stick_travel_s = 0.15F;
  float sideslip = 0;
  std::optional<Sight> sight;  // Fine aim, with elevator and rudder.
  float snap = 0;              // 1 or -1: may stall, to snap-roll right or left.
  bool unstall = false;        // Nothing but that.
  bool smooth = false;         // Steadiness counts for more than quickness.
  std::optional<Vec3> top;     // Where its top is to point, whichever way the lift does.
};

// How a setpoint is flown. The controller does it, and avoidance rolls it forward, so the two
// agree.
struct Handling {
  Handling(const Setpoint& setpoint, const Path& path, float roll_rate, const Envelope& envelope);

  float bank_error;  // To the right.
  float load;
  float max_load;
};

}  // namespace sortie::pilot::wing
