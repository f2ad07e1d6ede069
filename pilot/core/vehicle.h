#pragma once

#include <vector>

#include "pilot/core/hull.h"
#include "pilot/core/mount.h"

namespace sortie::pilot {

// A checked and completed data sheet, with the figures that follow from it.
struct Vehicle {
  explicit Vehicle(v1::VehicleType completed_sheet);

  bool flyable() const { return sheet.has_thrusters() || planar() || winged(); }
  bool planar() const { return sheet.has_planar(); }
  bool winged() const { return sheet.has_fixed_wing(); }
  bool wheeled() const { return sheet.fixed_wing().has_wheels(); }
  bool has_radio() const { return !sheet.senses().no_radio(); }
  bool has_stores() const { return std::ranges::any_of(mounts, &Mount::is_store); }
  bool is_ship() const { return !sheet.has_obstacle() && !sheet.has_missile(); }
  const char* kind() const {
    return is_ship() ? "ship" : sheet.has_missile() ? "missile" : "obstacle";
  }
  bool is_fighter() const { return is_fighter_class && armed(); }
  bool knows_all() const { return !sheet.has_senses(); }
  bool armed() const { return weapon_range_m > 0; }
  // Whether the other is so much larger that only its nearest part matters.
  bool IsDwarfedBy(const Vehicle& other) const { return other.radius_m > kDwarfed * radius_m; }

  static constexpr float kDwarfed = 5;

  v1::VehicleType sheet;
  v1::Thrusters drive;  // A planar ship's is one that lacks three of its axes.
  Hull hull;
  float radius_m;
  // Of the circle around the hull as seen from ahead: the narrowest tube that it can fly down.
  float frontal_radius_m;
  float cruise_mps;
  float top_speed_mps;
  float turn_rate;  // That it can keep up; rad/s.
  bool is_fighter_class;
  std::vector<Mount> mounts;
  // It closes to fight within these: those of its longest gun or beam, or else of a launcher.
  float weapon_range_m = 0;
  float weapon_min_range_m = 0;
  float longest_range_m = 0;  // Of any weapon.
};

}  // namespace sortie::pilot
