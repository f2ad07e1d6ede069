#include "hosts/arena/mission_vehicles.h"

namespace sortie::arena {
namespace {

constexpr double kSlipstream = 0.6;

ShipSpec OnWheels(ShipSpec spec, const UndercarriageSpec& wheels, double endurance_s) {
  spec.wheels = wheels;
  spec.endurance_s = endurance_s;
  spec.airframe->slipstream = kSlipstream;
  spec.airframe->systems = {.retractable_gear = true,
                            .flaps = true,
                            .wheel_brakes = true,
                            .navigation_lights = true,
                            .landing_lights = true,
                            .bail_out = true};
  return spec;
}

}  // namespace

ShipSpec NoseWheelFighter() {
  ShipSpec spec = OnWheels(ShipSpec::Fighter(), {}, 3000);
  spec.weapons[0].rounds = 1800;
  return spec;
}

ShipSpec Attacker() {
  ShipSpec spec = NoseWheelFighter();
  spec.wheels = UndercarriageSpec::TailWheel();
  spec.weapons.push_back(WeaponSpec::Rockets(8));
  spec.weapons.push_back(WeaponSpec::Bombs(2));
  SystemsSpec& systems = spec.airframe->systems;
  systems.tail_wheel_lock = systems.air_brakes = systems.propeller_governor = true;
  systems.cockpit_lights = systems.canopy = true;
  systems.supercharger_above_m = 2500;
  return spec;
}

ShipSpec LevelBomber() {
  ShipSpec spec = OnWheels(ShipSpec::Bomber(),
                           {.height_m = 2.8,
                            .mains_ahead_m = -0.7,
                            .third_ahead_m = 5,
                            .half_track_m = 3,
                            .skid_ahead_m = -8},
                           7200);
  spec.airframe->propeller_grip_mps = 40;
  spec.weapons.push_back(WeaponSpec::Bombs(8));
  return spec;
}

ShipSpec Scout() {
  ShipSpec spec = OnWheels({.size_m = {8, 11, 2.6},
                            .cruise_mps = 48,
                            .weapons = {},
                            .extra_sheet = "ship_class: \"scout\"\n",
                            .airframe = AirframeSpec{.mass_kg = 1100,
                                                     .inertia_kgm2 = {2200, 2400, 4200},
                                                     .wing_m2 = 20,
                                                     .max_g = 4,
                                                     .max_speed_mps = 80,
                                                     .power_w = 1.8e5,
                                                     .critical_altitude_m = 0,
                                                     .propeller_efficiency = 0.8,
                                                     .propeller_grip_mps = 38,
                                                     .max_lift = 1.4,
                                                     .parasite_drag = 0.04,
                                                     .trim_alpha_deg = 3.5,
                                                     .heavy_ailerons_mps = 55},
                            .hit_radius_m = 4},
                           {.height_m = 1.4,
                            .mains_ahead_m = -0.35,
                            .third_ahead_m = 2,
                            .half_track_m = 1.5,
                            .skid_ahead_m = -4},
                           10'800);
  spec.airframe->systems.retractable_gear = false;
  return spec;
}

ShipSpec Truck() {
  return {.size_m = {7, 2.5, 3}, .weapons = {}, .hit_points = 40, .surface = SurfaceSpec()};
}

ShipSpec Tank() {
  return {.size_m = {6.5, 3.2, 2.8},
          .weapons = {},
          .hit_points = 150,
          .surface = SurfaceSpec{.armour = 0.9}};
}

ShipSpec AntiAircraftGun() {
  const WeaponSpec gun{
      .pitch_deg = 30,
      .turret = WeaponSpec::Turret{.min_pitch_deg = -5, .max_pitch_deg = 88, .rate_dps = 60},
      .round_mps = 850,
      .falls = true,
      .rounds_per_s = 5,
      .range_m = 1500,
      .damage = 0.04};
  return {.size_m = {6, 2.5, 3}, .weapons = {gun}, .hit_points = 50, .surface = SurfaceSpec()};
}

ShipSpec RangeTarget() {
  return {.size_m = {6, 6, 2}, .weapons = {}, .hit_points = 1e9, .surface = SurfaceSpec()};
}

}  // namespace sortie::arena
