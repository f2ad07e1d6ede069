#pragma once

#include "hosts/arena/match.h"
#include "hosts/arena/mission.h"

namespace sortie::arena {

// The orders that one flight of a mission has been given, and that have not ended.
class Briefing {
 public:
  Briefing(const Mission::Flight& flight, Match& match) : flight_(flight), match_(match) {}

  // Replaces its orders. The tasks must outlive this.
  void Give(const std::vector<Mission::Task>& tasks);
  // The task that an outcome ends, or null if it is another flight's.
  const Mission::Task* End(OrderId id);

  size_t open() const { return open_.size(); }
  const Mission::Task* current() const { return open_.empty() ? nullptr : open_.begin()->second; }

 private:
  bool IsPresent(ShipId id) const { return match_.crafts().contains(id); }
  // In the engine's coordinates, and about the first of its subjects that is left.
  Order ForPilots(const Mission::Task& task) const;

  const Mission::Flight& flight_;
  Match& match_;
  std::map<OrderId, const Mission::Task*> open_;
  std::map<OrderId, const Mission::Task*> replaced_;  // Their outcomes are still to come.
};

// A flight of several is a squad with its first member's id.
inline SquadId SquadOf(const Mission::Flight& flight) { return flight.members.front(); }

}  // namespace sortie::arena
