#pragma once

#include <utility>

#include "pilot/world/math.h"
#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot {

inline Vec3 BodyFromOffset(const v1::Offset& offset) {
  return {offset.forward_m(), -offset.right_m(), offset.up_m()};
}

// A checked and completed data sheet, with the figures that follow from it.
struct Vehicle {
  explicit Vehicle(v1::VehicleType completed_sheet) : sheet(std::move(completed_sheet)) {
    const v1::Hull& hull = sheet.hull();
    half_size_m = Vec3(hull.length_m(), hull.width_m(), hull.height_m()) / 2;
    radius_m = half_size_m.norm();
    frontal_radius_m = half_size_m.tail<2>().norm();
    cruise_mps = sheet.thrusters().cruise_speed_mps();
    top_speed_mps = sheet.thrusters().boost_speed_mps();
    for (int i = 0; i < sheet.weapons_size(); ++i) {
      if (sheet.weapons(i).gun().range_m() <= weapon_range_m) continue;
      weapon_range_m = sheet.weapons(i).gun().range_m();
      main_weapon = i;
    }
  }

  bool flyable() const { return sheet.has_thrusters(); }
  bool armed() const { return weapon_range_m > 0; }

  v1::VehicleType sheet;
  Vec3 half_size_m;
  float radius_m;
  // Of the circle around the hull as seen from ahead: the narrowest tube that it can fly down.
  float frontal_radius_m;
  float cruise_mps;
  float top_speed_mps;
  // The nose is aimed for the weapon with the longest range.
  int main_weapon = 0;
  float weapon_range_m = 0;
};

}  // namespace sortie::pilot
