#pragma once

#include <LinearMath/btVector3.h>

#include <optional>
#include <string>

namespace sortie::arena {

// The reference missile.
struct MissileSpec {
  std::string Sheet() const;

  double speed_mps = 110;
  double turn_dps = 15;
  double navigation_gain = 3;
  double life_s = 10;
  double fuze_m = 4;     // From the hull.
  double damage = 0.25;  // Of a ship's health.
  // Makes it a torpedo: a ball of this radius, which so many rounds destroy.
  double radius_m = 0;
  int rounds_to_destroy = 1;
};

// How a weapon really behaves. The defaults are the reference gun.
struct WeaponSpec {
  enum class Kind { kGun, kBeam, kLauncher, kCountermeasure, kRockets, kBombs };

  struct Turret {
    double yaw_arc_deg = 180;
    double min_pitch_deg = -90;
    double max_pitch_deg = 90;
    double rate_dps = 120;
    btVector3 place{0, 0, 0};
  };

  static WeaponSpec AircraftGun();
  static WeaponSpec Launcher(int missiles);
  static WeaponSpec Flares(int flares);
  static WeaponSpec Rockets(int rockets);
  static WeaponSpec Bombs(int bombs);

  bool is_store() const { return kind == Kind::kRockets || kind == Kind::kBombs; }

  // Its part of a data sheet.
  std::string Sheet(const btVector3& muzzle) const;

  Kind kind = Kind::kGun;
  double yaw_deg = 0;  // To the right of the nose.
  double pitch_deg = 0;
  std::optional<Turret> turret;
  double round_mps = 300;
  bool inherits_velocity = false;  // Of the ship, for missiles as for rounds.
  double drag_per_s = 0;
  bool falls = false;
  double rounds_per_s = 6;
  // Whether it makes up the part of a step that a round had to wait, so that it keeps its rate
  // whatever the steps are. It still fires no more than once in each.
  bool keeps_rate = false;
  double range_m = 250;
  double min_range_m = 0;
  double damage = 0.02;
  std::optional<int> rounds;  // Default: it never runs out.
  // A weapon stops at a heat of 1, and until it has cooled to 0.
  double heat_per_round = 0;
  double cooling_per_s = 0.5;
  MissileSpec missile;
  double decoy_chance = 0.5;  // That a countermeasure breaks a missile's lock.
  // For rockets and bombs. `damage` falls from the burst to nothing at this distance from a hull.
  double blast_m = 0;
  double scatter_mps = 0;  // The standard deviation of its velocity, along each axis.
};

// The unit direction, in a ship's axes, that lies to the right of its nose and then up.
btVector3 Pointing(double yaw_deg, double pitch_deg);

}  // namespace sortie::arena
