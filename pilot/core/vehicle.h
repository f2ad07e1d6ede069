#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pilot/core/hull.h"
#include "pilot/core/mount.h"

namespace sortie::pilot {

// What a type of vehicle can do, as its family reads that from the sheet. Code outside a family
// asks these, and never which family it is.
struct Abilities {
  bool flyable = false;
  bool hovers = true;    // It can stand still in the air, and so needs no runway.
  bool alights = false;  // It hovers, but it also sets down, and stands there.
  bool planar = false;
  bool strafes = false;  // It can push every way, whichever way it points.
  bool wheeled = false;
  std::optional<float> wheel_height_m;  // Of its centre when it stands, if the sheet says.
  // It cannot dwell on a target: it attacks the ground in runs, and goes far out to turn round.
  bool fights_in_passes = false;
  bool strikes = false;  // It takes an order to strike.
  float max_g = 0;       // 0 for a craft that is not flown by its load.
  float least_speed_mps = 0;
  float cruise_mps = 0;
  float top_speed_mps = 0;
  float turn_rate = 0;  // That it can keep up; rad/s.
};

// What the pilots of one type of vehicle have learnt between them. A family derives its own, and
// writes to it only while no pilot runs.
class TypeKnowledge {
 public:
  virtual ~TypeKnowledge() = default;
};

// A field of a data sheet that flight has shown to be wrong.
struct Discrepancy {
  uint64_t ship_id = 0;
  std::string field;
  float declared;
  float measured;
  float needed = 0;
  const char* fault = nullptr;  // In words, if it is no one figure that is wrong.
};

// What a world's pilots share when they confer, one at a time.
struct Conference {
  std::vector<Discrepancy> discrepancies;  // Of this tick.
  // Each ship that keeps knowledge of its own holds a copy, so that they can be counted.
  std::shared_ptr<const bool> loners = std::make_shared<const bool>();
};

// A checked and completed data sheet, with the figures that follow from it.
struct Vehicle : Abilities {
  Vehicle(v1::VehicleType completed_sheet, const Abilities& abilities);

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
  std::shared_ptr<TypeKnowledge> knowledge;  // Null if its family shares none.
  Hull hull;
  float radius_m;
  // Of the circle around the hull as seen from ahead: the narrowest tube that it can fly down.
  float frontal_radius_m;
  bool is_fighter_class;
  std::vector<Mount> mounts;
  // It closes to fight within these: those of its longest gun or beam, or else of a launcher.
  float weapon_range_m = 0;
  float weapon_min_range_m = 0;
  float longest_range_m = 0;  // Of any weapon.
};

}  // namespace sortie::pilot
