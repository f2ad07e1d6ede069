#pragma once

#include <memory>
#include <optional>

#include "pilot/engine/posting.h"
#include "pilot/squad/squad.h"
#include "pilot/tactics/pilot.h"
#include "sortie/v1/explanation.pb.h"

namespace sortie::pilot {

struct Squad;

// What belongs to one ship but is not for other pilots to read.
struct Seat {
  explicit Seat(ShipId id) : orders(id) {}

  void Prefetch() const { pilot::Prefetch(this, &errand.stage + 1); }

  // What every tick reads comes first.
  Orders orders;
  std::shared_ptr<const v1::Doctrine> doctrine;
  std::unique_ptr<Pilot> pilot;
  Squad* squad = nullptr;
  Orders* flown_orders = &orders;  // Its own, or its squad's while it leads.
  std::unique_ptr<Council> own_council;
  const Council* council = nullptr;  // The one that last decided for it.
  std::unique_ptr<v1::Explanation> explanation;
  Duty duty;
  Errand errand;
  Posting posting;
  Lookout lookout;
  Controls applied;
};

using Seats = std::vector<std::unique_ptr<Seat>>;  // By slot.

}  // namespace sortie::pilot
