#include "pilot/engine/families.h"

#include "pilot/engine/world.h"
#include "pilot/families/rotor/rotor_pilot.h"
#include "pilot/families/thruster/thruster_pilot.h"
#include "pilot/families/wing/wing_pilot.h"
#include "pilot/tactics/family.h"

namespace sortie::pilot {
namespace {

constexpr std::array kFamilies = {
    Family::Of<thruster::ThrusterPilot>(),
    Family::Of<wing::WingPilot>(),
    Family::Of<rotor::RotorPilot>(),
};

// Null for what only the host moves.
const Family* FamilyOf(const v1::VehicleType& sheet) {
  const auto found =
      std::ranges::find_if(kFamilies, [&](const Family& family) { return family.flies(sheet); });
  return found != kFamilies.end() ? &*found : nullptr;
}

}  // namespace

std::shared_ptr<const Vehicle> MakeVehicle(v1::VehicleType completed_sheet) {
  const Family* family = FamilyOf(completed_sheet);
  Abilities abilities = family != nullptr ? family->abilities_of(completed_sheet) : Abilities{};
  abilities.flyable = family != nullptr;
  auto vehicle = std::make_shared<Vehicle>(std::move(completed_sheet), abilities);
  if (family != nullptr) vehicle->knowledge = family->first_knowledge_of(vehicle->sheet);
  return vehicle;
}

std::shared_ptr<const Vehicle> WithHull(const Vehicle& type, const v1::Hull& hull) {
  v1::VehicleType sheet = type.sheet;
  *sheet.mutable_hull() = hull;
  auto vehicle = std::make_shared<Vehicle>(std::move(sheet), static_cast<const Abilities&>(type));
  vehicle->knowledge = type.knowledge;
  return vehicle;
}

std::unique_ptr<Pilot> MakePilot(const Pilot::Setup& setup) {
  return FamilyOf(setup.ship.vehicle->sheet)->make_pilot(setup);
}

}  // namespace sortie::pilot
