#include "hosts/arena/weapon_spec.h"

#include "absl/strings/str_format.h"

namespace sortie::arena {

std::string MissileSpec::Sheet() const {
  return absl::StrFormat(
      "hull { %s } %s"
      "missile { damage: %g turn_rate_dps: %g fuze_m: %g navigation_gain: %g }",
      radius_m > 0 ? absl::StrFormat("radius_m: %g", radius_m) : "length_m: 3 width_m: 0.6",
      radius_m > 0 ? absl::StrFormat("hit_points: %d ", 2 * rounds_to_destroy) : "", 100 * damage,
      turn_dps, fuze_m, navigation_gain);
}

WeaponSpec WeaponSpec::AircraftGun() {
  return {.round_mps = 850,
          .inherits_velocity = true,
          .falls = true,
          .rounds_per_s = 60,
          .keeps_rate = true,
          .range_m = 700};
}

WeaponSpec WeaponSpec::Launcher(int missiles) {
  return {.kind = Kind::kLauncher,
          .rounds_per_s = 0.25,
          .range_m = 500,
          .min_range_m = 250,
          .rounds = missiles};
}

WeaponSpec WeaponSpec::Flares(int flares) {
  return {.kind = Kind::kCountermeasure, .rounds_per_s = 1, .rounds = flares};
}

WeaponSpec WeaponSpec::Rockets(int rockets) {
  return {.kind = Kind::kRockets,
          .round_mps = 300,
          .rounds_per_s = 8,
          .range_m = 1200,
          .damage = 2,
          .rounds = rockets,
          .blast_m = 15,
          .scatter_mps = 1.5};
}

WeaponSpec WeaponSpec::Bombs(int bombs) {
  return {.kind = Kind::kBombs,
          .round_mps = 0,
          .drag_per_s = 0.01,
          .rounds_per_s = 8,
          .damage = 4,
          .rounds = bombs,
          .blast_m = 40,
          .scatter_mps = 0.4};
}

std::string WeaponSpec::Sheet(const btVector3& muzzle) const {
  std::string sheet = absl::StrFormat(
      "weapons { muzzle { forward_m: %g right_m: %g up_m: %g } yaw_deg: %g pitch_deg: %g ",
      muzzle.x(), -muzzle.y(), muzzle.z(), yaw_deg, pitch_deg);
  if (turret) {
    absl::StrAppendFormat(
        &sheet, "turret { yaw_arc_deg: %g min_pitch_deg: %g max_pitch_deg: %g rate_dps: %g } ",
        turret->yaw_arc_deg, turret->min_pitch_deg, turret->max_pitch_deg, turret->rate_dps);
  }
  switch (kind) {
    case Kind::kGun:
      absl::StrAppendFormat(&sheet,
                            "gun { muzzle_speed_mps: %g range_m: %g inherits_velocity: %d "
                            "drag_per_s: %g feels_gravity: %d }",
                            round_mps, range_m, inherits_velocity, drag_per_s, falls);
      break;
    case Kind::kBeam:
      absl::StrAppendFormat(&sheet, "beam { range_m: %g }", range_m);
      break;
    case Kind::kLauncher:
      absl::StrAppendFormat(&sheet, "launcher { range_m: %g min_range_m: %g }", range_m,
                            min_range_m);
      break;
    case Kind::kCountermeasure:
      absl::StrAppendFormat(&sheet, "countermeasure { range_m: %g }", range_m);
      break;
    case Kind::kRockets:
      absl::StrAppendFormat(&sheet, "rockets { speed_mps: %g range_m: %g }", round_mps, range_m);
      break;
    case Kind::kBombs:
      absl::StrAppendFormat(&sheet, "bombs { drag_per_s: %g blast_m: %g }", drag_per_s, blast_m);
      break;
  }
  return sheet + " }\n";
}

btVector3 Pointing(double yaw_deg, double pitch_deg) {
  const double yaw = btRadians(yaw_deg);
  const double pitch = btRadians(pitch_deg);
  return {btCos(yaw) * btCos(pitch), -btSin(yaw) * btCos(pitch), btSin(pitch)};
}

}  // namespace sortie::arena
