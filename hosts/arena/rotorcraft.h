#pragma once

#include <LinearMath/btVector3.h>

#include <array>

#include "hosts/arena/dice.h"
#include "hosts/common/stroke.h"

namespace sortie::arena {

struct Craft;
struct ShipSpec;

// How a helicopter or a multirotor really behaves. Pilots are told none of it.
struct RotorSpec {
  enum class Stick { kTorque, kRate, kTilt };

  bool is_helicopter = false;
  Stick stick = Stick::kTorque;
  double mass_kg = 1;
  double thrust_to_weight = 2;
  double lag_s = 0.05;      // Of its motors, or of its rotor's flapping.
  double thrust_power = 2;  // A motor's thrust goes with its speed to this power.
  double drag_per_s = 0.1;
  double drag_per_m = 0.01;
  double downwash_mps = 5;
  btVector3 balance{0, 0, 0};  // Of its weight from the middle, as a share of its arms.
  double roll_sign = 1;        // -1 is a stick that is wired backwards.
  double wake_loss = 0.3;      // The share of its thrust that it loses in its own wake.
};

struct RotorState {
  // Of the busiest control, in the air, after its first 5 s there.
  double reversals_per_s() const;

  // Each motor's speed; or a helicopter's collective, its disc's two tilts and its tail rotor.
  std::array<double, 4> drives{};
  btVector3 integral{0, 0, 0};  // Of its flight controller.
  // These are counted over its whole flight.
  double in_wake_s = 0;
  double aloft_s = 0;
  double counted_s = 0;
  std::array<hosts::Stroke, 4> strokes;
  std::array<int, 4> reversals{};
};

ShipSpec Multirotor(double across_m);
// A gunship of four tonnes.
ShipSpec Helicopter();
// The same with its mass, thrust, drag, lag and kind of stick drawn, and a multirotor's size too.
ShipSpec DrawRotorcraft(const ShipSpec& ship, Dice& dice);

// Sets its rotors turning for about a hover.
void SpinUp(Craft& craft);
// Changes its velocity and its spin by one step of its forces.
void ApplyRotors(const btVector3& wind, double dt_s, Craft& craft);

}  // namespace sortie::arena
