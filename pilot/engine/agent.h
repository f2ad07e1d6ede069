#pragma once

#include <memory>
#include <optional>

#include "pilot/engine/dispatch_record.h"
#include "pilot/squad/squad.h"
#include "pilot/tactics/pilot.h"
#include "sortie/v1/explanation.pb.h"

namespace sortie::pilot {

struct Squad;

// All that belongs to one ship but is not for other pilots to read.
struct Agent {
  explicit Agent(ShipId id) : orders(id) {}

  void Prefetch() const { pilot::Prefetch(this, &strip.reported); }

  // What every tick reads comes first.
  Orders orders;
  std::shared_ptr<const v1::Doctrine> doctrine;
  std::shared_ptr<const Repertoire> repertoire;
  std::unique_ptr<Pilot> pilot;
  Squad* squad = nullptr;
  Orders* flown_orders = &orders;  // Its own, or its squad's while it leads.
  std::unique_ptr<Blackboard> own_blackboard;
  const Blackboard* blackboard = nullptr;  // The one that last decided for it.
  std::unique_ptr<v1::Explanation> explanation;
  Duty duty;
  FlightStrip strip;
  DispatchRecord dispatch;
  Lookout lookout;
  Controls applied;
};

using Agents = std::vector<std::unique_ptr<Agent>>;  // By slot.

}  // namespace sortie::pilot
