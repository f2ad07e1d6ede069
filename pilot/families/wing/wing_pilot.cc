#include "pilot/families/wing/wing_pilot.h"

#include "pilot/core/explain.h"
#include "pilot/families/wing/avoidance/ground_whiskers.h"
#include "pilot/families/wing/guidance/approach.h"
#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/families/wing/guidance/taxiing.h"
#include "pilot/families/wing/systems.h"

namespace sortie::pilot::wing {
namespace {

struct WingPilotTuning {
  // How long flaps or gear may take to come in; air brakes take a third of it. Less learns their
  // drag as the aircraft's own; more stops the learning for longer.
  float travel_s = 15;
  // The time constant with which its height on its wheels is learnt. Less follows bumps; more
  // flares by a wrong height after a short taxi.
  float wheel_height_memory_s = 5;
  // The least brake when commands go stale on the ground. More may tip it on its nose; less rolls
  // on.
  float fallback_brake = 0.35F;
  // A speed over this multiple of its cruise was ordered. It may also light the afterburner under
  // this multiple of the stall speed, and for a take-off that would use over this share of the
  // runway. Less of the first or the last, or more of the second, burns fuel for nothing.
  float ordered_speed = 1.05F;
  float burning_stall_speeds = 1.1F;
  float burning_runway_share = 0.6F;
  // With its target within so many of its guns' ranges and this of the nose, it is flown on every
  // tick. Less spoils its aim.
  float aiming_ranges = 1.2F;
  float aiming_angle = Radians(20);
};
constexpr WingPilotTuning kWingPilot;

// Where a setpoint would have taken the velocity a second from now.
Vec3 VelocityAfter(const Situation& situation, const Setpoint& setpoint) {
  const Path& path = situation.path();
  const float most = std::min(setpoint.max_load, situation.envelope.MaxLoad(path.speed_mps));
  const Vec3 accel =
      Across(Limited(setpoint.lift, most) * kG + situation.scene.gravity, path.ahead);
  return (path.ahead * path.speed_mps + accel).normalized() * path.speed_mps + situation.air.wind;
}

// For the take-off that it is making.
bool NeedsMorePower(const Situation& situation, const Runway& runway) {
  const float speed_mps = situation.path().speed_mps;
  const float rotate_mps = WheelController::kRotateSpeed * situation.envelope.sheet_stall_mps;
  const float left_m =
      kWingPilot.burning_runway_share * runway.length_m - runway.Local(situation.position()).x();
  // By a third of that speed, a turbine has spooled up.
  return speed_mps > rotate_mps / 3 &&
         Square(rotate_mps) - Square(speed_mps) >
             2 * left_m * situation.self.acceleration.dot(runway.along);
}

}  // namespace

Abilities WingPilot::AbilitiesOf(const v1::VehicleType& sheet) {
  const v1::FixedWing& wing = sheet.fixed_wing();
  return {.hovers = false,
          .wheeled = wing.has_wheels(),
          .wheel_height_m =
              wing.wheels().has_height_m() ? std::optional(wing.wheels().height_m()) : std::nullopt,
          .fights_in_passes = true,
          .strikes = true,
          .max_g = wing.max_g(),
          .least_speed_mps = wing.stall_speed_mps(),
          .cruise_mps = wing.cruise_speed_mps(),
          .top_speed_mps = wing.max_speed_mps(),
          // Few aircraft have the power to keep up more than half of their g limit.
          .turn_rate = kG * std::sqrt(wing.max_g() / 2) / wing.stall_speed_mps()};
}

v1::VehicleType WingPilot::LearntSheet(const Ship& self) const {
  v1::VehicleType sheet = self.vehicle->sheet;
  controller_.WriteLearnt(*sheet.mutable_fixed_wing());
  return sheet;
}

void WingPilot::Relocate() {
  Pilot::Relocate();
  own_.progress.Reset();
  own_.travel.Reset();
  missile_run_ = {};
  own_.dogfight = {};
  own_.raid = {};
}

bool WingPilot::IsInCombat() const {
  const auto& what = own_.goal.what;
  const auto* velocity = std::get_if<Goal::Velocity>(&what);
  return own_.goal.evasion || std::holds_alternative<Goal::Fight>(what) ||
         std::holds_alternative<Goal::Strike>(what) || std::holds_alternative<Goal::Turn>(what) ||
         (velocity != nullptr && velocity->aim_at);
}

// Outside combat, it is for getting out of trouble, keeping up, and a speed that was ordered.
bool WingPilot::MayBurn(const Situation& situation) const {
  const Envelope& envelope = situation.envelope;
  return situation.in_combat || ground_.active() || missile_run_.response() != nullptr ||
         std::holds_alternative<Goal::KeepStation>(own_.goal.what) ||
         (own_.intent.speed_mps < kFar &&
          own_.intent.speed_mps > kWingPilot.ordered_speed * envelope.cruise_mps) ||
         situation.path().speed_mps < kWingPilot.burning_stall_speeds * envelope.stall_mps();
}

void WingPilot::Think(const Situation& situation, const Repertoire& repertoire) {
  controller_.Reflect();
  const auto decide = [&] {
    if (situation.why != nullptr) situation.why->clear_route();
    WingCraft craft(situation, gunner_, memory_.strip, own_, random_);
    Decide(situation, repertoire, craft);
  };
  const Phase phase = memory_.strip.phase();
  decide();
  // The next phase may belong to another state.
  if (memory_.strip.phase() != phase) decide();
  own_.intent.never_trigger = never_trigger();
  gunner_.Think(situation,
                own_.intent.guns_quiet || memory_.strip.stands_or_rolls()
                    ? nullptr
                    : situation.Known(memory_.target),
                random_);
  if (situation.why == nullptr) return;
  situation.why->clear_dangers();
  situation.why->clear_avoidance_options();
  if (!std::holds_alternative<Goal::Fight>(own_.goal.what))
    situation.why->clear_foresight_options();
}

// Each overrides the ones before it. A stalled wing can avoid nothing.
Setpoint WingPilot::MakeSafe(const Situation& situation, Setpoint setpoint, bool thinks) {
  response_ = nullptr;
  if (own_.intent.low) missile_run_ = {};
  if (setpoint.unstall || own_.intent.low) return setpoint;
  if (thinks) missile_run_.Check(situation);
  response_ = missile_run_.response();
  if (response_ != nullptr) setpoint = missile_run_.Run(situation);
  if (const char* limit = limits_.Keep(situation, setpoint)) response_ = limit;
  if (thinks) traffic_.Check(situation, setpoint, own_.intent.never_trigger);
  if (traffic_.response() != nullptr) {
    response_ = traffic_.response();
    setpoint = traffic_.Dodge(setpoint);
  }
  if (thinks) ground_.Check(situation, setpoint);
  if (!ground_.active()) return setpoint;
  response_ = "pull_up";
  return ground_.Escape(situation);
}

Controls WingPilot::Fly(const Inputs& inputs) {
  const Scene& scene = inputs.scene;
  controller_.CountOnAfterburner(IsInCombat());
  controller_.Observe(inputs.self, scene, inputs.clock, inputs.applied);
  const Situation situation{inputs.With(controller_.forecast()),
                            controller_.air(),
                            controller_.envelope(),
                            controller_.PastStall(),
                            IsInCombat(),
                            strain_};
  strain_ =
      ToleranceOf(situation.doctrine).StrainAfter(strain_, situation.air.load, inputs.clock.dt_s);
  const bool thinks = BeginTick(situation, inputs.orders);
  if (thinks) {
    Think(situation, inputs.repertoire);
  } else if (auto* course = std::get_if<Intent::Course>(&own_.intent.way)) {
    course->heading = Turned(course->heading, course->turn_rate * inputs.clock.dt_s);
  }
  FlightStrip& strip = memory_.strip;
  if (strip.phase() == Phase::kFinal && inputs.self.on_ground) strip.Note(PhaseEvent::kTouchesDown);
  rolls_ = strip.stands_or_rolls();
  Controls controls;
  if (strip.phase() == Phase::kBailedOut) {
    gunner_.Rest();
    if (inputs.why != nullptr) Explain(situation, {}, {});
  } else {
    controls = rolls_ ? Roll(situation) : FlyInTheAir(situation, thinks);
  }
  if (situation.vehicle().sheet.has_systems()) {
    systems_ = WorkSystems(situation, memory_, own_.intent, controls, systems_);
    const bool gear_out =
        situation.vehicle().sheet.systems().retractable_gear() && !systems_.gear_up;
    if (gear_out || systems_.flaps > 0) controller_.NoteDrag(scene.clock, kWingPilot.travel_s);
    if (systems_.air_brakes > 0) controller_.NoteDrag(scene.clock, kWingPilot.travel_s / 3);
  }
  controls.systems = systems_;
  is_calm_ = IsAtEase(situation);
  if (scene.whiskers_per_ship > 0) AimAtTheGround(situation, random_, whiskers_);
  if (inputs.summary != nullptr) {
    Summarize(situation, DescribeGoal(situation, memory_.strip, own_),
              response_ != nullptr ? response_ : "none", *inputs.summary);
  }
  return controls;
}

bool WingPilot::IsAtEase(const Situation& situation) const {
  if (memory_.strip.phase() != Phase::kEnRoute || response_ != nullptr || own_.intent.low ||
      situation.duty.raid.point || !controller_.knows_controls() || controller_.PastStall() > 0)
    return false;
  const Ship* target = situation.Known(memory_.target);
  if (target == nullptr) return true;
  const Vec3 line = Between(situation.position(), target->motion.position);
  return !target->grounded() &&
         (line.norm() > kWingPilot.aiming_ranges * situation.vehicle().weapon_range_m ||
          AngleBetween(line, Nose(situation.motion().world_from_body)) > kWingPilot.aiming_angle);
}

Controls WingPilot::Roll(const Situation& situation) {
  FlightStrip& strip = memory_.strip;
  strip.turn_radius_m = controller_.wheels().turn_radius_m();
  if (strip.taxis() && !strip.taxi_path.empty() && situation.self.on_ground) {
    const auto height_m =
        static_cast<float>(situation.position().z() - strip.taxi_path.At(strip.place_m).z());
    strip.wheel_height_m += Follows(situation.clock.dt_s, kWingPilot.wheel_height_memory_s) *
                            (height_m - strip.wheel_height_m);
  }
  Rolling rolling = RollFor(situation, strip);
  rolling.afterburner = rolling.run == Rolling::kTakeOff &&
                        (controller_.is_lit() || NeedsMorePower(situation, *strip.runway));
  Controls controls = controller_.Roll(rolling, situation.self, situation.clock);
  controls.fire = WorkWeapons(situation, std::nullopt);
  response_ = nullptr;
  if (situation.why == nullptr) return controls;
  Explain(situation, {}, {});
  const Vec3 heading = Turned(situation.LevelHeading(), rolling.turn_rate);
  const Vec3 velocity =
      heading * (rolling.run == Rolling::kTakeOff
                     ? WheelController::kRotateSpeed * situation.envelope.sheet_stall_mps
                     : rolling.speed_mps);
  Write(velocity, situation.why->mutable_wanted_velocity());
  Write(velocity, situation.why->mutable_chosen_velocity());
  Write(heading, situation.why->mutable_wanted_facing());
  return controls;
}

Controls WingPilot::FlyInTheAir(const Situation& situation, bool thinks) {
  std::optional<Bombsight> bombsight;
  if (own_.intent.delivery) bombsight.emplace(situation, *own_.intent.delivery);
  std::optional<Setpoint::Sight> sight;
  if (const auto* aim = std::get_if<Intent::Aim>(&own_.intent.way)) {
    if (bombsight) {
      sight = bombsight->Sight();
    } else if (const Ship* target = situation.Known(aim->ship)) {
      const Gunner::Sighting sighting = gunner_.SightOn(situation, *target);
      sight = {sighting.nose, sighting.spin};
    }
  }
  Setpoint wanted = std::holds_alternative<Intent::Glide>(own_.intent.way)
                        ? GlideTo(situation, memory_.strip)
                    : std::holds_alternative<Intent::Dive>(own_.intent.way)
                        ? bombsight->Dive()
                        : Guide(situation, own_.intent, sight);
  wanted.smooth = wanted.smooth || memory_.strip.phase() == Phase::kClimbOut ||
                  memory_.strip.IsIn(kOnApproach | Phases{Phase::kDownwind, Phase::kGoAround});
  Setpoint chosen = MakeSafe(situation, wanted, thinks);
  chosen.afterburner = MayBurn(situation);
  chosen.stick_travel_s = situation.doctrine.airmanship().stick_travel_s();
  if (response_ != nullptr && std::string_view(response_) != "give_way") own_.raid.overruled = true;
  Controls controls = controller_.Fly(chosen, situation.scene, situation.clock);
  controls.fire = WorkWeapons(situation, bombsight);
  own_.raid.fired =
      own_.raid.fired || own_.raid.released > 0 || (controls.fire != 0 && !own_.intent.guns_quiet);
  if (situation.why != nullptr) Explain(situation, wanted, chosen);
  return controls;
}

uint32_t WingPilot::WorkWeapons(const Situation& situation,
                                const std::optional<Bombsight>& bombsight) {
  if (!bombsight) return gunner_.Work(situation, memory_.target);
  const size_t weapon = own_.intent.delivery->weapon;
  const uint32_t triggers =
      gunner_.Work(situation, memory_.target, std::pair(weapon, bombsight->WhyHold()));
  if (std::ranges::any_of(gunner_.commands(), [&](const WeaponCommand& command) {
        return command.launch && command.weapon == weapon;
      })) {
    own_.raid.impact_at_s = situation.now_s() + bombsight->flight_s();
    if (++own_.raid.released >= own_.intent.delivery->salvo) own_.intent.delivery->within_m = 0;
  }
  return triggers;
}

Fallback WingPilot::PlanFallback(float after_s) const {
  if (memory_.strip.phase() == Phase::kBailedOut)
    return {.recover = {.systems = systems_}, .rest = {.systems = systems_}};
  // On the runway it stops, unless it is already fast enough to fly.
  const bool flies_on =
      !rolls_ || (memory_.strip.phase() == Phase::kTakeOff && controller_.air().pressure > 1);
  Fallback fallback = flies_on ? controller_.PlanFallback(after_s) : Fallback{};
  Systems systems = systems_;
  systems.air_brakes = 0;
  if (!flies_on && has_brakes_)
    systems.brake_left = systems.brake_right =
        std::max(std::min(systems_.brake_left, systems_.brake_right), kWingPilot.fallback_brake);
  fallback.recover.systems = fallback.rest.systems = systems;
  return fallback;
}

Disclosure WingPilot::Disclose() const {
  return {.target = memory_.target,
          .top_speed_mps = controller_.envelope().top_speed_mps,
          .climb_mps = std::max(controller_.envelope().climb_mps, 0.0F),
          .impact_at_s = own_.raid.impact_at_s,
          .intercepts = gunner_.intercepts()};
}

void WingPilot::Explain(const Situation& situation, const Setpoint& wanted,
                        const Setpoint& chosen) const {
  v1::Explanation& why = *situation.why;
  ExplainState(situation, DescribeGoal(situation, memory_.strip, own_));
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

}  // namespace sortie::pilot::wing
