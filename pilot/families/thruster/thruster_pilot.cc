#include "pilot/families/thruster/thruster_pilot.h"

#include "pilot/core/explain.h"

#include "pilot/families/thruster/avoidance/turn_away.h"
#include "pilot/families/thruster/guidance/aiming.h"
#include "pilot/families/thruster/guidance/round_hulls.h"
#include "pilot/families/thruster/model/learnt_sheet.h"
#include "pilot/sense/whiskers.h"

namespace sortie::pilot::thruster {

Abilities ThrusterPilot::AbilitiesOf(const v1::VehicleType& sheet) {
  const v1::Thrusters drive = DriveOf(sheet);
  return {.planar = sheet.has_planar(),
          .strafes = drive.has_strafe_right() && (sheet.has_planar() || drive.has_strafe_up()) &&
                     drive.throttle().reverse_accel_mps2() > 0 && !drive.has_min_speed_mps(),
          .cruise_mps = drive.cruise_speed_mps(),
          .top_speed_mps = drive.boost_speed_mps(),
          .turn_rate = Radians(drive.yaw().rate_dps())};
}

ThrusterPilot::ThrusterPilot(const Setup& setup)
    : Pilot(setup),
      controller_(*setup.ship.vehicle, dynamic_cast<Learner&>(*setup.ship.vehicle->knowledge)) {}

v1::VehicleType ThrusterPilot::LearntSheet(const Ship& self) const {
  return thruster::LearntSheet(controller_.estimator().model(), self.vehicle->sheet);
}

void ThrusterPilot::Relocate() {
  Pilot::Relocate();
  own_.navigator.Reset();
  own_.trail.Clear();
  own_.fight = {};
}

void ThrusterPilot::Think(const Situation& situation, const Repertoire& repertoire) {
  ThrusterCraft craft(situation, gunner_, own_, random_);
  Decide(situation, repertoire, craft);
  if (const Piece* door = own_.navigator.TakeDoor())
    memory_.reports.push_back({Report::Kind::kDoorCall, std::string(door->name)});
  Intent& intent = own_.intent;
  intent.never_trigger = never_trigger();
  intent.wall_clearance_share = own_.back_out.WallClearanceShare(situation);
  if (!intent.ignored) SteerRoundHulls(situation, intent);
  intent.velocity = situation.Confined(intent.velocity);
  intent.attitude.facing =
      UnitOr(situation.Confined(intent.attitude.facing), situation.LevelHeading());
  gunner_.Think(situation, situation.Known(memory_.target), random_);
  if (situation.why != nullptr) own_.navigator.ExplainRoute(situation);
}

Doing ThrusterPilot::Describe(const Situation& situation) const {
  return own_.fight.maneuver != nullptr ? DescribeFight(own_.fight)
                                        : own_.navigator.doing(situation);
}

Attitude ThrusterPilot::WantedAttitude(const Situation& situation) const {
  const Ship* mark = situation.Known(own_.intent.aim_at);
  return mark != nullptr && situation.vehicle().armed()
             ? Aim(situation, gunner_, *mark, own_.intent.attitude, own_.intent.closes)
             : own_.intent.attitude;
}

Move ThrusterPilot::Avoid(const Situation& situation, const Attitude& wanted, bool thinks,
                          HullSweep& scratch) {
  const Intent& intent = own_.intent;
  if (!followed_nose_) {
    if (thinks || !selector_.StillHolds(situation))
      selector_.Choose(situation, intent, wanted, scratch);
    return selector_.MoveFor(situation, wanted);
  }
  if (thinks || !courses_.StillHolds(situation)) {
    courses_.Choose(situation, intent, wanted,
                    intent.on_route ? own_.navigator.GuideFrom(situation.position()) : std::nullopt,
                    scratch);
  }
  return courses_.MoveFor(situation, wanted);
}

Controls ThrusterPilot::Fly(const Inputs& inputs) {
  const Scene& scene = inputs.scene;

  CraftEstimator& estimator = controller_.estimator();
  const Vec3 gravity = scene.GravityOn(inputs.self);
  estimator.Observe(inputs.self, scene.clock, gravity, inputs.applied, scene.Zenith(gravity));
  const Situation situation{inputs.With(estimator.forecast()), estimator.agility()};
  const Position& position = inputs.self.motion.position;
  // It may have just learnt that it has to be flown another way.
  const bool changed = followed_nose_ != situation.agility.follows_nose();
  followed_nose_ = situation.agility.follows_nose();
  const bool thinks = BeginTick(situation, inputs.orders) || changed;
  own_.trail.Record(situation, own_.intent);
  if (thinks) Think(situation, inputs.repertoire);
  const Attitude wanted = WantedAttitude(situation);
  Move move = Avoid(situation, wanted, thinks, inputs.scratch);
  if (controller_.is_checking_throttle() && !followed_nose_) {
    if (const auto away = TurnFromWallAhead(situation))
      move = {situation.forecast.settled_velocity, *away};
  }
  plan_ = situation.agility.ChangeBy(move.velocity - situation.motion().velocity,
                                     situation.motion().world_from_body.toRotationMatrix());

  Controls controls = controller_.Fly(move, scene.clock);
  const Ship* target = situation.Known(memory_.target);
  controls.fire = gunner_.Work(situation, memory_.target);
  if (scene.whiskers_per_ship > 0) {
    const Position heading_for = own_.navigator.PlaceOnTheWay(situation, random_.Uniform(0, 1))
                                     .value_or(Moved(position, own_.intent.velocity));
    AimWhiskers(situation,
                {followed_nose_ ? situation.motion().velocity + move.velocity / 2 : move.velocity,
                 heading_for, target},
                random_, whiskers_);
  }
  if (inputs.why != nullptr) Explain(situation, wanted);
  if (inputs.summary != nullptr) {
    Summarize(situation, Describe(situation),
              followed_nose_ ? courses_.response() : selector_.response(), *inputs.summary);
  }
  return controls;
}

void ThrusterPilot::Prefetch() const {
  Pilot::Prefetch();
  pilot::Prefetch(&plan_, &selector_);
  pilot::Prefetch(own_.intent);
  own_.trail.Prefetch();
  own_.navigator.Prefetch();
  selector_.Prefetch();
  controller_.Prefetch();
}

void ThrusterPilot::PrefetchFurther(const Ships& ships) const {
  Pilot::PrefetchFurther(ships);
  controller_.estimator().PrefetchHistory();
}

void ThrusterPilot::Explain(const Situation& situation, const Attitude& wanted) const {
  v1::Explanation& why = *situation.why;
  ExplainState(situation, Describe(situation));
  Write(own_.intent.velocity, why.mutable_wanted_velocity());

  Write(wanted.facing, why.mutable_wanted_facing());
  if (followed_nose_) {
    courses_.Explain(why);
  } else {
    selector_.Explain(why);
  }
  if (situation.plane) Write(situation.up(), why.mutable_plane_normal());
}

}  // namespace sortie::pilot::thruster
