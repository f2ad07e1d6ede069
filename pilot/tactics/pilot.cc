#include "pilot/tactics/pilot.h"

namespace sortie::pilot {

Pilot::Pilot(const Ship& ship, Orders& orders, FlightStrip& strip, uint64_t world_seed)
    : gunner_(*ship.vehicle), mind_(orders, strip, Random(world_seed, ship.id)) {}

void Pilot::Prefetch() const {
  pilot::Prefetch(this, &mind_.fight + 1);
  mind_.trail.Prefetch();
  mind_.navigator.Prefetch();
}

void Pilot::PrefetchFurther(const Ships& ships) const {
  gunner_.PrefetchStations();
  if (mind_.target) ships[mind_.target.slot].PrefetchCourse();
}

void Pilot::Relocate() {
  ForgetMotion();
  mind_.navigator.Reset();
  mind_.progress.Reset();
  mind_.trail.Clear();
  mind_.station.reset();
  mind_.fight = {};
  mind_.dogfight = {};
  mind_.raid = {};
  mind_.threatened_at_s = kNever;
  mind_.state_since_s = kNever;
  last_position_.reset();
  think_at_s_ = kNever;
}

bool Pilot::BeginTick(const Situation& situation, Orders& orders) {
  mind_.orders = &orders;
  const Position& position = situation.self.motion.position;
  states_.NoteArrival(situation, last_position_.value_or(position), mind_);
  last_position_ = position;
  return situation.now_s() >= think_at_s_ || states_.IsOutdated(situation, mind_);
}

const Behavior& Pilot::ChooseState(const Situation& situation) {
  // Pilots that start together get out of step with each other, which spreads the load.
  const float interval_s = 1 / situation.think_hz();
  if (think_at_s_ + interval_s < situation.now_s()) {
    think_at_s_ = situation.now_s() + mind_.random.Uniform(0.1F, 1) * interval_s;
  } else if (think_at_s_ <= situation.now_s()) {
    think_at_s_ += interval_s;
  }
  std::tie(mind_.fight.min_reach_m, mind_.fight.reach_m) = gunner_.Reach(situation);
  return states_.Choose(situation, mind_);
}

}  // namespace sortie::pilot
