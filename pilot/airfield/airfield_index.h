#pragma once

#include <map>
#include <string_view>

#include "pilot/airfield/airfield.h"
#include "pilot/core/relations.h"
#include "pilot/core/ship.h"

namespace sortie::pilot {

// Finds airfields by their place, and by whom they take. Of two that are as near, it gives the
// first by name.
class AirfieldIndex {
 public:
  explicit AirfieldIndex(const Relations& relations) : relations_(relations) {}

  // It must be removed before it is destroyed, and before another of its name is added.
  void Add(const Airfield& airfield) { Count(airfield, 1); }
  void Remove(const Airfield& airfield) { Count(airfield, -1); }
  bool HasRunway(const std::string& name) const { return runways_.contains(name); }
  bool HasBaseFor(const Ship& ship) const;

  // Call after Relations::Commit, and between edits and the questions below.
  void Commit();
  // The nearest that takes the ship, or null.
  const Airfield* BaseFor(const Ship& ship) const {
    return BaseFor(ship, [](const Airfield&) { return true; });
  }
  // `accepts` may refuse only a few.
  const Airfield* BaseFor(const Ship& ship, absl::FunctionRef<bool(const Airfield&)> accepts) const;
  // How near the nearest taxiway or runway is, and whose. Null if none is within that.
  std::pair<float, const Airfield*> Under(const Position& point, float within_m) const;

 private:
  using Owner = std::pair<uint32_t, bool>;  // A team or its net, and whether there is a runway.
  struct Group {
    std::vector<const Airfield*> airfields;
    BoxTree tree;
  };

  void Count(const Airfield& airfield, int change);

  const Relations& relations_;
  std::map<std::string_view, const Airfield*> by_name_;
  std::map<std::string, int> runways_;  // How many have each name.
  std::map<Owner, int> owners_;
  std::optional<uint32_t> relations_edition_;  // That the groups are for, unless they are stale.
  std::map<Owner, Group> bases_;
  Group paved_;
};

}  // namespace sortie::pilot
