#pragma once

#include "pilot/families/thruster/model/axis_parameters.h"

namespace sortie::pilot::thruster {

// What flight has borne out, which is to say foretold rightly before it was fitted.
struct Proof {
  bool Covers(const Proof& other) const;
  void Add(const Proof& other);

  // A bit for each axis that has been worked hard, each way.
  uint32_t forward = 0;
  uint32_t reverse = 0;
  bool slowing = false;
  float speed_mps = 0;
};

// How a thruster craft moves, as far as is known. The controller inverts it, avoidance rolls it
// forward, and routes take their speeds from it.
class CraftModel {
 public:
  explicit CraftModel(const v1::VehicleType& sheet);

  const Response& response() const { return response_; }
  const AxisSheet& sheet(int axis) const { return sheets_[axis]; }
  const AxisParameters& values(int axis) const { return values_[axis]; }
  float delay_s() const { return values_[0][kDelay]; }
  // The times of learning suit a quick craft, and stretch by this for one with much lag.
  float slowness() const { return slowness_; }
  float cruise_mps() const { return cruise_mps_; }
  float declared_lag_s() const { return declared_lag_s_; }
  bool is_curved() const { return is_curved_; }
  const Proof& proof() const { return proof_; }
  // The first changes with the parameters, and the second with the proof too.
  uint32_t fit_edition() const { return fit_edition_; }
  uint32_t edition() const { return edition_; }

  // The delay is the same for all axes.
  void Set(int axis, const AxisParameters& values);
  void Prove(const Proof& more);
  void Disprove(uint32_t axes);

  // A bit for each.
  uint32_t moving_axes() const { return moving_axes_; }
  uint32_t keyed_axes() const { return keyed_axes_; }
  // To what the sticks can reach.
  Wide Reachable(Wide setting) const { return Min(Max(setting, lowest_), highest_); }
  // What each axis's errors are measured against.
  Wide usual_accel() const { return usual_accel_; }

 private:
  Wide lowest_{};
  Wide highest_{};
  Wide usual_accel_ = All(1);
  uint32_t keyed_axes_ = 0;
  uint32_t edition_ = 0;
  uint32_t fit_edition_ = 0;
  uint32_t moving_axes_ = 0;
  float cruise_mps_;
  float declared_lag_s_;
  float slowness_;
  bool is_curved_ = false;
  Proof proof_;
  Response response_{};
  std::array<AxisSheet, kAxisCount> sheets_;
  std::array<AxisParameters, kAxisCount> values_{};
};

// A sheet's thrusters. A planar ship's are ones that lack three of their axes.
v1::Thrusters DriveOf(const v1::VehicleType& sheet);

}  // namespace sortie::pilot::thruster
