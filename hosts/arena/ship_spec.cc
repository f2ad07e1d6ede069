#include "hosts/arena/ship_spec.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace sortie::arena {
namespace {

std::string FixedWingSheet(const AirframeSpec& airframe,
                           const std::optional<UndercarriageSpec>& wheels) {
  std::string sheet =
      absl::StrFormat("fixed_wing { stall_speed_mps: %.3g max_g: %g max_speed_mps: %g %s",
                      airframe.StallSpeedMps(), airframe.max_g, airframe.max_speed_mps,
                      airframe.simple ? "steering: STEERING_BANK_AND_LOAD " : "");
  if (wheels) {
    absl::StrAppendFormat(&sheet, "wheels { tail_wheel: %d height_m: %g } ", wheels->tail_wheel(),
                          wheels->height_m);
  }
  return absl::StrCat(sheet, "}\n", airframe.systems.Sheet());
}

}  // namespace

ShipSpec ShipSpec::Fighter() {
  return {.size_m = {10, 11, 3},
          .cruise_mps = 120,
          .weapons = {WeaponSpec::AircraftGun()},
          .airframe = AirframeSpec(),
          .hit_radius_m = 4};
}

ShipSpec ShipSpec::SimpleFighter() {
  ShipSpec spec = Fighter();
  spec.airframe = {.simple = true};
  return spec;
}

ShipSpec ShipSpec::Jet() {
  WeaponSpec gun = WeaponSpec::AircraftGun();
  gun.round_mps = 1700;
  gun.inherits_velocity = false;
  return {.size_m = {14, 10, 4},
          .cruise_mps = 200,
          .weapons = {gun},
          .airframe = AirframeSpec{.mass_kg = 6000,
                                   .wing_m2 = 40,
                                   .span_m = 18,
                                   .max_g = 11,
                                   .max_speed_mps = 420,
                                   .power_w = 0,
                                   .jet_n = 45'000,
                                   .afterburner_n = 72'000,
                                   .max_lift = 2.346,
                                   .zero_lift_alpha_deg = 0,
                                   .stall_alpha_deg = 22,
                                   .parasite_drag = 0.016,
                                   .idle_drag = 0,
                                   .drag_rise_mps = 400,
                                   .surface_lag_s = 0,
                                   .throttle_lag_s = 1,
                                   .alpha_stick = AlphaStickSpec(),
                                   .systems = {.afterburner = true}},
          .hit_radius_m = 4};
}

ShipSpec ShipSpec::Bomber() {
  WeaponSpec gun = WeaponSpec::AircraftGun();
  gun.yaw_deg = 180;
  gun.turret = {.yaw_arc_deg = 150, .min_pitch_deg = -10, .max_pitch_deg = 85, .rate_dps = 60};
  gun.rounds_per_s = 20;
  return {.size_m = {16, 20, 4.5},
          .cruise_mps = 90,
          .weapons = {gun},
          .extra_sheet = "ship_class: \"bomber\"\n",
          .airframe = AirframeSpec{.mass_kg = 13'000,
                                   .inertia_kgm2 = {130'000, 110'000, 230'000},
                                   .wing_m2 = 57,
                                   .span_m = 20,
                                   .max_g = 3,
                                   .max_speed_mps = 150,
                                   .power_w = 2.4e6,
                                   .critical_altitude_m = 4000,
                                   .max_lift = 1.25,
                                   .parasite_drag = 0.028,
                                   .trim_alpha_deg = 5,
                                   .pitch_stability = 0.8,
                                   .pitch_damping = 18,
                                   .aileron = 0.036,
                                   .heavy_ailerons_mps = 90,
                                   .surface_lag_s = 0.12,
                                   .throttle_lag_s = 0.8,
                                   .simple_roll_dps = 35,
                                   .simple_lag_s = 0.5},
          .hit_radius_m = 4};
}

ShipSpec ShipSpec::Planar() {
  return {.size_m = {12, 12, 2},
          .cruise_mps = 60,
          .boost_mps = 60,
          .ahead_mps2 = 20,
          .astern_mps2 = 10,
          .sideways_mps2 = 8,
          .vertical_mps2 = 0,
          .turn_dps = {0, 0, 60},
          .turn_dps2 = 120,
          .lag_s = 0.05,
          .planar = true,
          .disc = true};
}

std::string ShipSpec::ThrustersSheet() const {
  const auto travel = [&](const char* name, double accel, double reverse) -> std::string {
    if (accel == 0) return "";
    return absl::StrFormat("%s { commands: %s accel_mps2: %g reverse_accel_mps2: %g on_off: %d }\n",
                           name, stick_commands_speed ? "COMMAND_RATE" : "COMMAND_ACCELERATION",
                           accel, reverse, on_off);
  };
  const auto turn = [&](const char* name, double rate) {
    return absl::StrFormat("%s { commands: %s rate_dps: %g accel_dps2: %g on_off: %d }\n", name,
                           stick_commands_torque ? "COMMAND_ACCELERATION" : "COMMAND_RATE", rate,
                           turn_dps2, on_off);
  };
  std::string sheet;
  absl::StrAppendFormat(&sheet, "%s { cruise_speed_mps: %g boost_speed_mps: %g lag_s: %g\n",
                        planar ? "planar" : "thrusters", cruise_mps, boost_mps, lag_s);
  if (declares_drag) absl::StrAppend(&sheet, "drag_per_s: ", drag_per_s, "\n");
  absl::StrAppend(&sheet, travel("throttle", ahead_mps2, astern_mps2),
                  travel("strafe_right", sideways_mps2, sideways_mps2), turn("yaw", turn_dps.z()));
  if (!planar) {
    absl::StrAppend(&sheet, travel("strafe_up", vertical_mps2, vertical_mps2),
                    turn("roll", turn_dps.x()), turn("pitch", turn_dps.y()),
                    falls ? "feels_gravity: true" : "");
  }
  return sheet + "}\n";
}

std::string ShipSpec::Sheet() const {
  if (!own_sheet.empty()) return own_sheet;
  std::string sheet =
      disc ? absl::StrFormat("hull { radius_m: %g height_m: %g }\n", size_m.x() / 2, size_m.z())
           : absl::StrFormat("hull { length_m: %g width_m: %g height_m: %g }\n", size_m.x(),
                             size_m.y(), size_m.z());
  if (airframe) sheet += FixedWingSheet(*airframe, wheels);
  if (surface) sheet += "surface {}\n";
  if (rotor) {
    absl::StrAppendFormat(&sheet, "rotorcraft { cruise_speed_mps: %g }\n", cruise_mps);
  } else if (has_thrusters()) {
    sheet += ThrustersSheet();
  }
  if (hit_points != 100) absl::StrAppendFormat(&sheet, "hit_points: %g\n", hit_points);
  for (const WeaponSpec& weapon : weapons) sheet += weapon.Sheet(Muzzle(weapon));
  return sheet + extra_sheet;
}

ShipSpec ShipSpec::Scaled(double thrust, double torque) const {
  ShipSpec scaled = *this;
  for (double* accel :
       {&scaled.ahead_mps2, &scaled.astern_mps2, &scaled.sideways_mps2, &scaled.vertical_mps2}) {
    *accel *= thrust;
  }
  scaled.turn_dps2 *= torque;
  if (scaled.rotor) scaled.rotor->thrust_to_weight *= thrust;
  if (auto& frame = scaled.airframe) {
    for (double* power : {&frame->propeller_efficiency, &frame->jet_n, &frame->afterburner_n})
      *power *= thrust;
    if (auto& stick = frame->alpha_stick) {
      for (double* power : {&stick->alpha_deg, &stick->sideslip_deg, &stick->roll_dps})
        *power *= torque;
    }
    for (double* power : {&frame->elevator, &frame->rudder, &frame->aileron, &frame->adverse_yaw,
                          &frame->simple_roll_dps}) {
      *power *= torque;
    }
  }
  return scaled;
}

btVector3 ShipSpec::Muzzle(const WeaponSpec& weapon) const {
  if (weapon.turret) return weapon.turret->place;
  if (weapon.kind == WeaponSpec::Kind::kBombs) return {0, 0, -size_m.z() / 2};
  return Pointing(weapon.yaw_deg, weapon.pitch_deg) * size_m / 2;
}

double ShipSpec::DistanceTo(const btVector3& point) const {
  if (!blocks.empty()) {
    double least_m = BT_LARGE_FLOAT;
    for (const Box& block : blocks) {
      btVector3 nearest = point;
      nearest.setMax(block.low);
      nearest.setMin(block.high);
      least_m = std::min(least_m, nearest.distance(point));
    }
    return least_m;
  }
  btVector3 outside = point.absolute() - size_m / 2;
  if (disc) outside = {std::hypot(point.x(), point.y()) - size_m.x() / 2, 0, outside.z()};
  outside.setMax({0, 0, 0});
  return outside.length();
}

}  // namespace sortie::arena
