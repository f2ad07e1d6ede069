#include "pilot/airfield/airfield_index.h"

namespace sortie::pilot {
namespace {

using NearestAirfield = std::pair<float, const Airfield*>;

// Returns the distance that is still of interest.
double KeepNearer(float distance_m, const Airfield* airfield, NearestAirfield& nearest) {
  if (distance_m < nearest.first || (distance_m == nearest.first && nearest.second != nullptr &&
                                     airfield->name < nearest.second->name))
    nearest = {distance_m, airfield};
  return nearest.first;
}

}  // namespace

void AirfieldIndex::Count(const Airfield& airfield, int change) {
  const auto count = [change](auto& counts, const auto& key) {
    if ((counts[key] += change) == 0) counts.erase(key);
  };
  for (const Runway& runway : airfield.runways) count(runways_, runway.name);
  count(owners_, Owner(airfield.team, !airfield.runways.empty()));
  if (change > 0) {
    by_name_.emplace(airfield.name, &airfield);
  } else {
    by_name_.erase(airfield.name);
  }
  relations_edition_.reset();
  bases_.clear();
  paved_ = {};
}

bool AirfieldIndex::HasBaseFor(const Ship& ship) const {
  if (owners_.contains({ship.team, true})) return true;
  return std::ranges::any_of(owners_, [&](const auto& counted) {
    const auto& [team, has_runway] = counted.first;
    return (has_runway || !ship.vehicle->wheeled) &&
           (team == 0 || relations_.AreAllies(team, ship.team));
  });
}

void AirfieldIndex::Commit() {
  if (relations_edition_ == relations_.edition()) return;
  relations_edition_ = relations_.edition();
  bases_.clear();
  paved_ = {};
  std::vector<Bounds> boxes;
  for (const auto& [name, airfield] : by_name_) {
    const Owner owner(relations_.NetOf(airfield->team), !airfield->runways.empty());
    bases_[owner].airfields.push_back(airfield);
    if (airfield->net.edges().empty()) continue;
    paved_.airfields.push_back(airfield);
    boxes.push_back(airfield->net.footprint());
  }
  paved_.tree.Rebuild(boxes);
  for (auto& [owner, group] : bases_) {
    boxes.clear();
    for (const Airfield* airfield : group.airfields) boxes.emplace_back(airfield->centre());
    group.tree.Rebuild(boxes);
  }
}

const Airfield* AirfieldIndex::BaseFor(const Ship& ship,
                                       absl::FunctionRef<bool(const Airfield&)> accepts) const {
  if (bases_.empty()) return nullptr;
  const Position& here = ship.motion.position;
  NearestAirfield nearest(kFar, nullptr);
  const auto search = [&](uint32_t net) {
    for (const bool has_runway : {true, false}) {
      const auto found = bases_.find({net, has_runway});
      if (found == bases_.end() || (ship.vehicle->wheeled && !has_runway)) continue;
      found->second.tree.VisitNear(here, nearest.first, [&](uint32_t item) {
        const Airfield* airfield = found->second.airfields[item];
        return accepts(*airfield)
                   ? KeepNearer(Distance(here, airfield->centre()), airfield, nearest)
                   : nearest.first;
      });
    }
  };
  search(0);
  relations_.VisitNets(ship.team, search);
  return nearest.second;
}

std::pair<float, const Airfield*> AirfieldIndex::Under(const Position& point,
                                                       float within_m) const {
  NearestAirfield nearest(within_m, nullptr);
  paved_.tree.VisitNear(Position(point.x(), point.y(), 0), within_m, [&](uint32_t item) {
    const Airfield* airfield = paved_.airfields[item];
    return KeepNearer(airfield->net.DistanceTo(point), airfield, nearest);
  });
  return nearest;
}

}  // namespace sortie::pilot
