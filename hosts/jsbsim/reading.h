#pragma once

#include <LinearMath/btQuaternion.h>
#include <LinearMath/btVector3.h>

#include <algorithm>
#include <cmath>

#include "hosts/arena/globe.h"

namespace sortie::jsbsim {

// An aircraft's true state. The world's x is north, y is west and z is height above the sea, which
// is the ground. The body's x is ahead, y is left and z is up.
struct Reading {
  arena::GeoState OnEarth() const {
    return {
        {latitude_deg, longitude_deg, position.z()}, world_from_body, velocity, angular_velocity};
  }

  btVector3 position{0, 0, 0};
  btVector3 velocity{0, 0, 0};
  btQuaternion world_from_body{0, 0, 0, 1};
  btVector3 angular_velocity{0, 0, 0};  // In the world's axes.

  // On JSBSim's own Earth, where x and y are those of this place.
  double latitude_deg = 0;
  double longitude_deg = 0;

  // With an aviator's signs: right side down, nose up and nose right are positive.
  double bank_rad = 0;
  double pitch_rad = 0;
  double heading_rad = 0;
  double roll_rate_rps = 0;
  double pitch_rate_rps = 0;
  double yaw_rate_rps = 0;

  double airspeed_mps = 0;  // True.
  double alpha_rad = 0;
  double beta_rad = 0;  // Positive with the air coming from the right.
  double load_g = 0;
  double thrust_n = 0;
  bool on_wheels = false;
  bool scrapes = false;  // Something other than a wheel touches the ground.
  double fuel_lbs = 0;
};

// Of the standard atmosphere's troposphere.
inline double DensityRatio(double altitude_m) {
  return std::pow(std::max(1 - altitude_m / 44'331, 0.1), 4.256);
}

// The level unit vector of a compass heading.
inline btVector3 Towards(double heading_rad) {
  return {std::cos(heading_rad), -std::sin(heading_rad), 0};
}

}  // namespace sortie::jsbsim
