#pragma once

#include <optional>

#include "pilot/core/goal.h"
#include "pilot/core/orders.h"

namespace sortie::pilot {

// The ship as the states see it at one decision, whichever family flies it. What never changes is
// in its Abilities.
class Craft {
 public:
  // What it can do now. Speeds are m/s, and distances m.
  virtual float CruiseSpeed() const = 0;
  // 0 if it can stand still.
  virtual float LeastSpeed() const = 0;
  // Under that order, which may be null, and with its duty to its squad.
  virtual float TravelSpeed(const Order* order) const = 0;
  // How near to a point it can be asked to come.
  virtual float Precision() const = 0;
  // By how long its velocity trails what is asked of it.
  virtual float Lag() const { return 0; }
  // The room that it needs to stop in or to turn away.
  virtual float TurningRoom() const = 0;
  // The point to hold if it is to stay where it is. Nothing while it is still slowing down.
  virtual std::optional<Position> PlaceToHold(float speed_mps) const = 0;

  // How it is faring. A family leaves out what cannot happen to it.
  // Once it is `backing_out`, it is stuck until it has got clear.
  virtual bool IsStuck(bool /*backing_out*/) { return false; }
  // How it has lost control, as a clause, or null. Once it is `recovering`, it wants a margin.
  virtual const char* Upset(bool /*recovering*/) { return nullptr; }
  virtual bool IsStalled() const { return false; }
  // In a pass at the ground, which it has to finish.
  virtual bool IsCommitted() const { return false; }
  // In such a pass, or about to begin one.
  virtual bool MustFlyStraight() const { return false; }

  // It forgets what belonged to the old one.
  virtual void NoteNewOrder() = 0;
  virtual void NoteNewTarget() = 0;
  virtual void NoteNewState() = 0;
  // What it has been doing about its goal gets it nowhere.
  virtual void TryAnotherWay() = 0;

  // Sets what it flies until the next decision.
  virtual Progress Pursue(const Goal& goal) = 0;

 protected:
  ~Craft() = default;
};

}  // namespace sortie::pilot
