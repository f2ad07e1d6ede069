#include "pilot/tactics/pilot.h"

#include "pilot/core/explain.h"
#include "pilot/tactics/arrival.h"

namespace sortie::pilot {
namespace {

struct PilotTuning {
  // After a start or a gap, the next decision comes at random, from this share of the interval.
  // Near 1, pilots that start together all think on one tick.
  float earliest_share = 0.1F;
};
constexpr PilotTuning kPilot;

}  // namespace

Pilot::Pilot(const Setup& setup)
    : gunner_(*setup.ship.vehicle),
      random_(setup.world_seed, setup.ship.id),
      memory_{&setup.orders, setup.strip} {}

void Pilot::PrefetchFurther(const Ships& ships) const {
  gunner_.PrefetchStations();
  if (memory_.target) ships[memory_.target.slot].PrefetchCourse();
}

void Pilot::Relocate() {
  ForgetMotion();
  if (!memory_.is_moored()) memory_.station.reset();
  memory_.headway = {};
  memory_.threatened_at_s = memory_.state_since_s = think_at_s_ = kNever;
  last_position_.reset();
}

NeverTrigger Pilot::never_trigger() const {
  const Order* order = memory_.orders->current();
  return order != nullptr ? order->never_trigger : NeverTrigger{};
}

void Pilot::ExplainState(const Situation& situation, const Doing& doing) const {
  states_.Explain(situation, memory_);
  situation.why->set_maneuver(doing.maneuver);
  situation.why->set_maneuver_reason(doing.reason);
}

void Pilot::Summarize(const Situation& situation, const Doing& doing, const char* response,
                      DecisionSummary& summary) const {
  const Ship* target = Find(situation.scene.ships, memory_.target);
  summary = {.ship = situation.self.handle,
             .ship_id = situation.self.id,
             .state = states_.name(),
             .state_reason = states_.reason(),
             .state_since_s = memory_.state_since_s,
             .maneuver = doing.maneuver,
             .maneuver_reason = doing.reason,
             .target_id = target != nullptr ? std::optional(target->id) : std::nullopt,
             .response = response,
             .hold_fire_reason = gunner_.hold_reason()};
}

bool Pilot::BeginTick(const Situation& situation, Orders& orders) {
  memory_.orders = &orders;
  const Position& position = situation.self.motion.position;
  NoteArrival(situation, last_position_.value_or(position), memory_);
  last_position_ = position;
  if (*gunner_.hold_reason() == 0) memory_.fired_at_s = situation.now_s();
  return situation.now_s() >= think_at_s_ || states_.IsOutdated(situation, memory_);
}

void Pilot::Decide(const Situation& situation, const Repertoire& repertoire, Craft& craft) {
  // Pilots that start together get out of step with each other, which spreads the load.
  const float interval_s = 1 / situation.think_hz();
  if (think_at_s_ + interval_s < situation.now_s()) {
    think_at_s_ = situation.now_s() + random_.Uniform(kPilot.earliest_share, 1) * interval_s;
  } else if (think_at_s_ <= situation.now_s()) {
    think_at_s_ += interval_s;
  }
  states_.Decide(repertoire, {situation, memory_, craft});
}

}  // namespace sortie::pilot
