#pragma once

#include <memory>

#include "pilot/tactics/pilot.h"

namespace sortie::pilot {

// All that the engine knows of a family of vehicles.
struct Family {
  // From the class of its pilots, which has the first three as static functions.
  template <class FamilyPilot>
  static constexpr Family Of() {
    return {FamilyPilot::Flies, FamilyPilot::AbilitiesOf, FamilyPilot::FirstKnowledgeOf,
            [](const Pilot::Setup& setup) -> std::unique_ptr<Pilot> {
              return std::make_unique<FamilyPilot>(setup);
            }};
  }

  bool (*flies)(const v1::VehicleType& sheet);
  Abilities (*abilities_of)(const v1::VehicleType& sheet);
  std::shared_ptr<TypeKnowledge> (*first_knowledge_of)(const v1::VehicleType& sheet);
  std::unique_ptr<Pilot> (*make_pilot)(const Pilot::Setup& setup);
};

}  // namespace sortie::pilot
