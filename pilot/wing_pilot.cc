#include "pilot/wing_pilot.h"

#include "pilot/explain.h"
#include "pilot/navigate/air/guidance.h"
#include "pilot/sense/whiskers.h"

namespace sortie::pilot {
namespace {

// An aircraft has none of the thrusters that this describes.
const Agility kNoAgility{};

// Where a pull would have taken the velocity a second from now.
Vec3 VelocityAfter(const Situation& situation, const Pull& pull) {
  const Path& path = situation.path();
  const float most = std::min(pull.max_load, situation.envelope().MaxLoad(path.speed_mps));
  const Vec3 accel = Across(Limited(pull.lift, most) * kG + situation.scene.gravity, path.ahead);
  return (path.ahead * path.speed_mps + accel).normalized() * path.speed_mps +
         situation.aloft->air.wind;
}

}  // namespace

void WingPilot::Think(const Situation& situation) {
  controller_.Reflect();
  intent_ = ChooseState(situation).FlyWinged(situation, mind_);
  if (const Order* order = mind_.orders->current()) intent_.never_trigger = order->never_trigger;
  gunner_.Think(situation, situation.Known(mind_.target), mind_.random);
  if (situation.why != nullptr) situation.why->clear_dangers();
}

// Each overrides the ones before it. A stalled wing can avoid nothing.
Pull WingPilot::MakeSafe(const Situation& situation, Pull pull, bool thinks) {
  response_ = nullptr;
  if (pull.unstall) return pull;
  response_ = limits_.Keep(situation, pull);
  if (thinks) traffic_.Check(situation, pull, intent_.never_trigger);
  if (traffic_.response() != nullptr) {
    response_ = traffic_.response();
    pull = traffic_.Dodge(pull);
  }
  if (thinks) ground_.Check(situation, pull);
  if (!ground_.active()) return pull;
  response_ = "pull_up";
  return ground_.Escape(situation);
}

Controls WingPilot::Fly(const Inputs& inputs) {
  const Scene& scene = inputs.scene;
  controller_.Observe(inputs.self, scene, inputs.applied);
  const Aloft aloft{controller_.air(), controller_.envelope(), controller_.PastStall()};
  const Situation situation{scene,       inputs.contacts, inputs.lookout, inputs.duty,
                            inputs.self, inputs.doctrine, kNoAgility,     controller_.forecast(),
                            inputs.why,  &aloft};
  const bool thinks = BeginTick(situation, inputs.orders);
  if (thinks) Think(situation);
  std::optional<Pull::Sight> sight;
  const auto* aim = std::get_if<FlightIntent::Aim>(&intent_.way);
  if (const Ship* mark = aim != nullptr ? situation.Known(aim->ship) : nullptr) {
    const Gunner::Sighting sighting = gunner_.SightOn(situation, *mark);
    sight = {sighting.nose, sighting.spin};
  }
  const Pull wanted = Guide(situation, intent_, sight);
  const Pull chosen = MakeSafe(situation, wanted, thinks);
  Controls controls = controller_.Fly(chosen, scene);
  controls.fire = gunner_.Work(situation);
  if (scene.whiskers_per_ship > 0) AimAtTheGround(situation, mind_.random, whiskers_);
  if (inputs.why != nullptr) Explain(situation, wanted, chosen);
  return controls;
}

void WingPilot::Publish(Ship& ship) const {
  ship.target = mind_.target;
  ship.top_speed_mps = controller_.envelope().top_speed_mps;
  ship.climb_mps = std::max(controller_.envelope().climb_mps, 0.0F);
}

void WingPilot::Explain(const Situation& situation, const Pull& wanted, const Pull& chosen) const {
  v1::Explanation& why = *situation.why;
  why.set_ship_id(situation.self.id);
  states_.Explain(situation, mind_);
  const Vec3 wanted_velocity = VelocityAfter(situation, wanted);
  Write(wanted_velocity, why.mutable_wanted_velocity());
  Write(VelocityAfter(situation, chosen), why.mutable_chosen_velocity());
  Write(wanted.sight ? wanted.sight->direction : UnitOr(wanted_velocity, Vec3::UnitX()),
        why.mutable_wanted_facing());
  why.set_response(response_ != nullptr ? response_ : "none");

  const AirData& air = controller_.air();
  const Envelope& envelope = controller_.envelope();
  v1::Airwork& airwork = *why.mutable_airwork();
  airwork.set_airspeed_mps(air.path.speed_mps);
  airwork.set_alpha_deg(air.alpha / Radians(1));
  airwork.set_load_g(air.load);
  airwork.set_wanted_load_g(controller_.wanted_load());
  airwork.set_available_load_g(envelope.MaxLoad(air.path.speed_mps));
  airwork.set_stall_speed_mps(envelope.stall_mps());
  airwork.set_best_turn_speed_mps(envelope.best_turn_mps);
  airwork.set_best_climb_speed_mps(envelope.best_climb_mps);
}

}  // namespace sortie::pilot
