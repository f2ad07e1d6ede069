#pragma once

#include "pilot/sense/situation.h"
#include "pilot/tactics/craft.h"
#include "pilot/tactics/memory.h"

namespace sortie::pilot {

// All that a state has to go on.
struct Decision {
  const Order* order() const { return memory.orders->current(); }
  // The current order's task, if it is of this kind.
  template <class Task>
  const Task* task() const {
    return TaskOf<Task>(order());
  }
  const Vehicle& vehicle() const { return situation.vehicle(); }
  float TravelSpeed() const { return craft.TravelSpeed(order()); }
  // A direction of the current order's, in the world's axes.
  Vec3 Oriented(const Vec3& direction) const {
    return order()->frame ? direction : situation.self.FromCompass(direction);
  }
  std::optional<Vec3> Oriented(const std::optional<Vec3>& direction) const {
    return direction ? std::optional(Oriented(*direction)) : std::nullopt;
  }
  // Of a point in the current order's frame. It is zero for an order that has none.
  Vec3 DriftAt(const Position& point) const {
    const Ship* frame = order() != nullptr ? Find(situation.scene.ships, order()->frame) : nullptr;
    return frame != nullptr ? DriftOf(*frame, point) : Vec3::Zero();
  }
  // A craft's velocity trails what is asked of it, so this is the velocity that is coming.
  Vec3 DriftOf(const Ship& frame, const Position& point) const {
    const Motion& motion = frame.motion;
    const Vec3 velocity = motion.VelocityAt(point);
    const Vec3 spin = motion.world_from_body * motion.spin_body;
    return velocity + (frame.acceleration + spin.cross(velocity - motion.velocity)) * craft.Lag();
  }
  float age_s() const { return situation.Since(memory.state_since_s); }

  const Situation& situation;
  TacticalMemory& memory;
  Craft& craft;
  Goal goal;  // For a state that is flown on top of another: that one's.
};

// A top-level state: a situation goes in, and a goal comes out. Each can be entered from whatever
// situation the ship is in.
class State {
 public:
  virtual ~State() = default;
  // The reason to be in this state, as a clause, or null. It may prepare the memory for entering.
  virtual const char* Applies(Decision& decision, bool active) const = 0;
  virtual Goal Decide(Decision& decision) const = 0;
  // What counts as progress towards that goal.
  virtual std::optional<Objective> Pursues(const Decision& decision) const {
    return ObjectiveOf(decision.goal, decision);
  }
  // The craft has found no way to that goal.
  virtual void GiveUp(Decision& /*decision*/) const {}
  // Whether another state may be flown on top of this one, to spoil an attacker's aim.
  virtual bool MayEvade(const Decision& /*decision*/) const { return true; }
};

// A state's file ends with this, and proto/repertoire/states.inc registers it.
#define SORTIE_DEFINE_STATE(Class) \
  const State& Class##State() {    \
    static const Class kState;     \
    return kState;                 \
  }

}  // namespace sortie::pilot
