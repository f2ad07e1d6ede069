#pragma once

#include "pilot/core/math.h"

namespace sortie::server {

// The flat map that pilots fly on when the host's world is the Earth: a transverse Mercator
// projection about the middle of the theatre, with altitude for height. It keeps angles, so a ship
// turns and aims on it as it does in the air, and "up" is the same everywhere.
class Chart {
 public:
  // A place is degrees north, degrees east and metres up.
  using Place = pilot::Position;

  struct Distortion {
    double north;    // The angle from the chart's x axis to true north, anticlockwise.
    double stretch;  // Metres on the chart for each metre of level flight.
  };

  static constexpr double kMostEastM = 1.5e6;  // Where the stretch is 2.8%.
  static constexpr double kMostNorthM = 5e6;

  Chart(double latitude_deg, double longitude_deg);

  // NaN for what is no place, or is outside the theatre.
  pilot::Position PointOf(const Place& place) const;
  Place PlaceOf(const pilot::Position& point) const;
  Distortion DistortionAt(const pilot::Position& point) const;

 private:
  double longitude_deg_;
  double northing_m_ = 0;
};

}  // namespace sortie::server
