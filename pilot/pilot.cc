#include "pilot/pilot.h"

#include "pilot/explain.h"
#include "pilot/navigate/round_hulls.h"
#include "pilot/sense/whiskers.h"

namespace sortie::pilot {

Pilot::Pilot(const Ship& ship, Orders& orders, uint64_t world_seed)
    : mind_(orders, Random(world_seed, ship.id)),
      gunner_(*ship.vehicle),
      controller_(*ship.vehicle) {}

void Pilot::Relocate() {
  controller_.ForgetMotion();
  mind_.navigator.Reset();
  mind_.trail.Clear();
  mind_.station.reset();
  mind_.fight = {};
  mind_.state_since_s = kNever;
  last_position_.reset();
  think_at_s_ = kNever;
}

void Pilot::Think(const Situation& situation) {
  // Pilots that start together get out of step with each other, which spreads the load.
  const float interval_s = 1 / situation.doctrine.think_hz();
  if (think_at_s_ + interval_s < situation.now_s()) {
    think_at_s_ = situation.now_s() + mind_.random.Uniform(0.1F, 1) * interval_s;
  } else if (think_at_s_ <= situation.now_s()) {
    think_at_s_ += interval_s;
  }
  std::tie(mind_.fight.min_reach_m, mind_.fight.reach_m) = gunner_.Reach(situation);
  intent_ = states_.Think(situation, mind_);
  SteerRoundHulls(situation, intent_);
  intent_.velocity = situation.Confined(intent_.velocity);
  intent_.attitude.facing =
      UnitOr(situation.Confined(intent_.attitude.facing), situation.LevelHeading());
  gunner_.Think(situation, situation.Known(mind_.target), mind_.random);
  if (situation.why != nullptr) mind_.navigator.ExplainRoute(situation);
}

Attitude Pilot::WantedAttitude(const Situation& situation) const {
  const Ship* mark = situation.Known(intent_.aim_at);
  return mark != nullptr && situation.vehicle().armed()
             ? gunner_.Aim(situation, *mark, intent_.attitude, intent_.closes)
             : intent_.attitude;
}

Controls Pilot::Fly(const Inputs& inputs) {
  const Scene& scene = inputs.scene;
  mind_.orders = &inputs.orders;
  controller_.Observe(inputs.self, scene.clock, scene.gravity, inputs.applied);
  const Situation situation{
      scene,           inputs.contacts,       inputs.lookout,         inputs.duty, inputs.self,
      inputs.doctrine, controller_.agility(), controller_.forecast(), inputs.why};
  const Position& position = inputs.self.motion.position;
  states_.NoteArrival(situation, last_position_.value_or(position), mind_);
  last_position_ = position;
  mind_.trail.Record(situation, intent_);

  const bool thinks = situation.now_s() >= think_at_s_ || states_.IsOutdated(situation, mind_);
  if (thinks) Think(situation);
  const Attitude wanted = WantedAttitude(situation);
  if (thinks || !chooser_.StillHolds(situation)) {
    chooser_.Choose(situation, intent_, wanted, inputs.scratch);
  }

  plan_ = situation.agility.ChangeBy(chooser_.velocity() - situation.motion().velocity,
                                     situation.motion().world_from_body.toRotationMatrix());

  Controls controls =
      controller_.Fly(chooser_.velocity(),
                      chooser_.keeps_facing() ? wanted : chooser_.safe_attitude(), scene.clock);
  const Ship* target = situation.Known(mind_.target);
  controls.fire = gunner_.Work(situation);
  if (scene.whiskers_per_ship > 0) {
    const Position heading_for =
        mind_.navigator.PlaceOnTheWay(situation, mind_.random.Uniform(0, 1))
            .value_or(Moved(position, intent_.velocity));
    AimWhiskers(situation, {chooser_.velocity(), heading_for, target}, mind_.random, whiskers_);
  }
  if (inputs.why != nullptr) Explain(situation, wanted);
  return controls;
}

void Pilot::Explain(const Situation& situation, const Attitude& wanted) const {
  v1::Explanation& why = *situation.why;
  why.set_ship_id(situation.self.id);
  states_.Explain(situation, mind_);
  Write(intent_.velocity, why.mutable_wanted_velocity());

  Write(wanted.facing, why.mutable_wanted_facing());
  chooser_.Explain(why);
  if (situation.plane) Write(situation.up(), why.mutable_plane_normal());
}

}  // namespace sortie::pilot
