#pragma once

#include <LinearMath/btTransform.h>

#include "hosts/arena/happenings.h"
#include "hosts/arena/route.h"
#include "hosts/arena/ship_spec.h"
#include "sortie/types.h"

namespace sortie::arena {

// Where one weapon points, and whether it could fire.
struct WeaponState {
  double yaw_deg = 0;
  double pitch_deg = 0;
  std::optional<Aim> aim;  // What a turret was last told.
  double reload_s = 0;
  double heat = 0;
  bool overheated = false;
  bool is_lost = false;  // It has been shot off.
  int fired = 0;
  int told_fired = 0;  // As the pilot last heard.
};

// One ship, as the game knows it.
struct Craft {
  const btVector3& position() const { return pose.getOrigin(); }
  btVector3 nose() const { return pose.getBasis().getColumn(0); }

  // Changes the velocity and the spin as the controls do over a short time.
  void Thrust(double dt_s);
  // Moves an aircraft, over no more than kLongestAirStepS.
  void Fly(const btVector3& wind, double dt_s);
  // The same, for one whose wheels may reach the ground.
  std::optional<Happenings::Touchdown> FlyOver(const Ground& ground, const btVector3& wind,
                                               double dt_s);
  // Stands an aircraft on its wheels, at rest and with its brakes on.
  void Stand(const Ground& ground, double heading_rad);
  // Sets an aircraft going at this true airspeed the way that it points, and then raises its nose
  // and sets its controls for about 1 g at that speed.
  void Trim(double airspeed_mps, const btVector3& wind);
  // Turns the turrets, and lets the weapons reload and cool.
  void TendWeapons(double dt_s);
  // Whether the weapon could fire within that time.
  bool IsReady(size_t weapon, double within_s = 0) const;
  // Spends one round, if the weapon is ready.
  bool Discharge(size_t weapon);
  btVector3 MuzzleOf(size_t weapon) const { return pose * spec.Muzzle(spec.weapons[weapon]); }
  btVector3 LineOf(size_t weapon) const {
    return pose.getBasis() * Pointing(weapons[weapon].yaw_deg, weapons[weapon].pitch_deg);
  }

  ShipId id = 0;
  uint32_t team = 1;
  ShipSpec spec;
  btTransform pose = btTransform::getIdentity();
  btVector3 velocity{0, 0, 0};
  btVector3 spin{0, 0, 0};  // World axes, rad/s.
  double health = 1;
  Controls controls;

  // Where the actuators have got to, along and about the ship's axes.
  btVector3 push{0, 0, 0};
  btVector3 twist{0, 0, 0};
  std::vector<WeaponState> weapons;  // Filled in when it joins a simulation.

  // Only for an aircraft.
  Actuators actuators;
  AirData air;  // As of the last step.
  Footing footing;
  double fuel = 1;         // The share that is left.
  bool abandoned = false;  // Its pilot has bailed out.
  bool is_rival = false;   // The host flies it, and its airwork is not counted.
  bool is_guest = false;   // Another simulator flies it, and judges its touching the ground.
  bool told_lit = false;   // As the pilots last heard.

  RotorState rotor;  // Only for a rotorcraft, whose skids count as `footing` too.
  Route route;       // Only for a surface vehicle.

  // Only for a part: its ship, and its place there.
  ShipId parent = 0;
  btVector3 place{0, 0, 0};
  // If set, it is a part of the level that moves, and pilots know it as the piece of this name.
  std::string piece;
};

}  // namespace sortie::arena
