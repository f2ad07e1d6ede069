#pragma once

#include <LinearMath/btVector3.h>

#include <string>
#include <vector>

#include "hosts/arena/airframe.h"
#include "hosts/arena/flight_model.h"
#include "hosts/arena/rotorcraft.h"
#include "hosts/arena/scenery.h"
#include "hosts/arena/undercarriage.h"
#include "hosts/arena/weapon_spec.h"

namespace sortie::arena {

struct SurfaceSpec {
  double armour = 0;           // The share of a round's damage that it stops. Blast gets through.
  double aim_error_deg = 0.7;  // Of its gun's crew: the standard deviation, each way.
};

// How a ship really behaves. The defaults are the reference hover ship.
struct ShipSpec {
  // The reference planar ship.
  static ShipSpec Planar();
  static ShipSpec Fighter();
  // The fighter, with a flight model that is steered by bank, load and speed.
  static ShipSpec SimpleFighter();
  // A jet with an afterburner, whose stick sets the angle of attack.
  static ShipSpec Jet();
  // A twin-engined bomber, whose only gun is in a turret on top.
  static ShipSpec Bomber();

  // The data sheet that declares these figures to the pilots.
  std::string Sheet() const;
  // Its part for a hover or a planar ship.
  std::string ThrustersSheet() const;
  // With every force and torque multiplied; for an aircraft, its thrust and its control power.
  ShipSpec Scaled(double thrust, double torque) const;
  // In the ship's axes: where a fixed weapon's line leaves the hull, or where a turret stands.
  // Bombs leave from under it.
  btVector3 Muzzle(const WeaponSpec& weapon) const;
  // From a point in the ship's axes to the hull; 0 inside it.
  double DistanceTo(const btVector3& point) const;

  // Whether it is a hover ship, a planar ship or a rotorcraft, which Bullet moves.
  bool has_thrusters() const { return !airframe && !surface && !is_part; }

  btVector3 size_m{7.6, 5, 2};
  double cruise_mps = 30;
  double boost_mps = 55;
  double ahead_mps2 = 25;
  double astern_mps2 = 18;  // Here and in the next two, 0 is for no such thruster.
  double sideways_mps2 = 15;
  double vertical_mps2 = 15;
  btVector3 turn_dps{150, 90, 90};  // Roll, pitch, yaw.
  double turn_dps2 = 360;
  double lag_s = 0.08;

  std::vector<WeaponSpec> weapons = std::vector<WeaponSpec>(1);

  // Other kinds of flight model.
  bool stick_commands_torque = false;
  bool stick_commands_speed = false;
  bool falls = false;
  double drag_per_s = 0;
  bool declares_drag = false;
  std::string extra_sheet;  // Its senses, class and the like, which the physics does not need.
  bool caps_speed = true;
  bool on_off = false;  // Every control is a pair of keys.
  bool planar =
      false;          // It keeps to the plane at right angles to its top, which lies along an axis.
  bool disc = false;  // The hull is an upright cylinder within size_m, and not a box.

  // Moves it by forces, as a game would. Default: exactly as its sheet says.
  std::optional<FlightModel> model;
  // Makes it a helicopter or a multirotor. Of the figures for moving above, only cruise_mps counts.
  std::optional<RotorSpec> rotor;

  // Makes it an aircraft. Of the figures for moving above, only cruise_mps then counts: it is the
  // indicated speed that games start it at.
  std::string own_sheet;  // If set, the pilot is told this and nothing else.
  std::optional<AirframeSpec> airframe;
  std::optional<double> hit_radius_m;       // Rounds strike a sphere, instead of the hull.
  std::optional<UndercarriageSpec> wheels;  // For an aircraft that is steered by the stick.
  // How long an aircraft's fuel lasts at full throttle. Default: for ever.
  std::optional<double> endurance_s;

  double hit_points = 100;
  // Makes it a vehicle on the ground, which the arena drives. Its first weapon fires at aircraft.
  std::optional<SurfaceSpec> surface;

  // If there are any, the hull is these, within size_m. Pilots are sent them as one mesh.
  std::vector<Box> blocks;
  double mass = 1;       // Against a usual ship's, in a collision.
  bool is_part = false;  // It is fixed to another ship, and only weapons touch it.
};

}  // namespace sortie::arena
