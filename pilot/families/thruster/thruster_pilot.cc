#include "pilot/families/thruster/thruster_pilot.h"

#include "pilot/core/explain.h"
#include "pilot/families/thruster/guidance/round_hulls.h"
#include "pilot/sense/whiskers.h"

namespace sortie::pilot {

void ThrusterPilot::Think(const Situation& situation) {
  // After being stuck, a pilot squeezes closer to walls for this long.
  constexpr float kSqueezeS = 12;
  intent_ = ChooseState(situation).Fly(situation, mind_);
  if (const Order* order = mind_.orders->current()) intent_.never_trigger = order->never_trigger;
  if (situation.Since(mind_.stuck_at_s) < kSqueezeS)
    intent_.wall_clearance_share =
        mind_.times_stuck > 1 && !situation.feels_its_way() ? 0.35F : 0.6F;
  SteerRoundHulls(situation, intent_);
  intent_.velocity = situation.Confined(intent_.velocity);
  intent_.attitude.facing =
      UnitOr(situation.Confined(intent_.attitude.facing), situation.LevelHeading());
  gunner_.Think(situation, situation.Known(mind_.target), mind_.random);
  if (situation.why != nullptr) mind_.navigator.ExplainRoute(situation);
}

Attitude ThrusterPilot::WantedAttitude(const Situation& situation) const {
  const Ship* mark = situation.Known(intent_.aim_at);
  return mark != nullptr && situation.vehicle().armed()
             ? gunner_.Aim(situation, *mark, intent_.attitude, intent_.closes)
             : intent_.attitude;
}

Controls ThrusterPilot::Fly(const Inputs& inputs) {
  const Scene& scene = inputs.scene;

  controller_.Observe(inputs.self, scene.clock, scene.gravity, inputs.applied);
  const Situation situation{
      scene,           inputs.contacts,       inputs.lookout,         inputs.duty, inputs.self,
      inputs.doctrine, controller_.agility(), controller_.forecast(), inputs.why};
  const Position& position = inputs.self.motion.position;
  const bool thinks = BeginTick(situation, inputs.orders);
  mind_.trail.Record(situation, intent_);
  if (thinks) Think(situation);
  const Attitude wanted = WantedAttitude(situation);
  if (thinks || !selector_.StillHolds(situation)) {
    selector_.Choose(situation, intent_, wanted, inputs.scratch);
  }

  plan_ = situation.agility.ChangeBy(selector_.velocity() - situation.motion().velocity,
                                     situation.motion().world_from_body.toRotationMatrix());

  Controls controls =
      controller_.Fly(selector_.velocity(),
                      selector_.keeps_facing() ? wanted : selector_.safe_attitude(), scene.clock);
  const Ship* target = situation.Known(mind_.target);
  controls.fire = gunner_.Work(situation);
  if (scene.whiskers_per_ship > 0) {
    const Position heading_for =
        mind_.navigator.PlaceOnTheWay(situation, mind_.random.Uniform(0, 1))
            .value_or(Moved(position, intent_.velocity));
    AimWhiskers(situation, {selector_.velocity(), heading_for, target}, mind_.random, whiskers_);
  }
  if (inputs.why != nullptr) Explain(situation, wanted);
  return controls;
}

void ThrusterPilot::Prefetch() const {
  Pilot::Prefetch();
  pilot::Prefetch(&intent_, &selector_);
  selector_.Prefetch();
  controller_.Prefetch();
}

void ThrusterPilot::PrefetchFurther(const Ships& ships) const {
  Pilot::PrefetchFurther(ships);
  controller_.PrefetchHistory();
}

void ThrusterPilot::Explain(const Situation& situation, const Attitude& wanted) const {
  v1::Explanation& why = *situation.why;
  why.set_ship_id(situation.self.id);
  states_.Explain(situation, mind_);
  Write(intent_.velocity, why.mutable_wanted_velocity());

  Write(wanted.facing, why.mutable_wanted_facing());
  selector_.Explain(why);
  if (situation.plane) Write(situation.up(), why.mutable_plane_normal());
}

}  // namespace sortie::pilot
