#pragma once

#include <optional>

#include "hosts/flightgear/frame.h"

namespace sortie::flightgear {

// Makes one flight of FlightGear's frames, whatever is lost, late, paused or reset.
class Continuity {
 public:
  // Empty for a frame that a newer one has overtaken. Otherwise its time is now one that never goes
  // back, and stands still through a pause, and `has_leapt` is set.
  std::optional<Frame> Take(Frame frame);

 private:
  std::optional<double> clock_s_;
  std::optional<Frame> last_;  // That was not paused, as FlightGear sent it.
  double time_s_ = 0;
};

// The aircraft at a time between two frames.
arena::GeoState Between(const Frame& before, const Frame& after, double time_s);

}  // namespace sortie::flightgear
