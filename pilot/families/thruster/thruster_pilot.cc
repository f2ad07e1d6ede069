#include "pilot/families/thruster/thruster_pilot.h"

#include "pilot/families/thruster/avoidance/turn_away.h"
#include "pilot/families/thruster/model/learnt_sheet.h"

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
    : HoverPilot(setup),
      controller_(*setup.ship.vehicle, dynamic_cast<Learner&>(*setup.ship.vehicle->knowledge)) {}

v1::VehicleType ThrusterPilot::LearntSheet(const Ship& self) const {
  return thruster::LearntSheet(controller_.estimator().model(), self.vehicle->sheet);
}

Controls ThrusterPilot::Fly(const Inputs& inputs) {
  const Scene& scene = inputs.scene;

  CraftEstimator& estimator = controller_.estimator();
  const Vec3 gravity = scene.GravityOn(inputs.self);
  estimator.Observe(inputs.self, inputs.clock, gravity, inputs.applied, scene.Zenith(gravity));
  const Situation situation{inputs.With(estimator.forecast()), estimator.agility()};
  ThrusterCraft craft(situation, gunner_, own_, random_);
  const bool thinks = Plan(situation, inputs, craft);
  const Attitude wanted = WantedAttitude(situation);
  Move move = Avoid(situation, wanted, thinks, inputs.scratch);
  if (controller_.is_checking_throttle() && !followed_nose_) {
    if (const auto away = TurnFromWallAhead(situation))
      move = {situation.forecast.settled_velocity, *away};
  }
  Controls controls = controller_.Fly(move, inputs.clock);
  controls.fire = gunner_.Work(situation, memory_.target);
  FinishTick(situation, inputs, move, wanted);
  return controls;
}

}  // namespace sortie::pilot::thruster
