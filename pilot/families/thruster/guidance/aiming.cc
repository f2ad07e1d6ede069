#include "pilot/families/thruster/guidance/aiming.h"

namespace sortie::pilot::thruster {
namespace {

struct AimingTuning {
  // The ship is turned to keep a target within this share of a turret's arcs. Near 1, the target
  // slips out of them; less turns the hull where the turret would do.
  float easy_arc_share = 0.7F;
  // The error of velocity that a craft that must turn to push accepts to keep its aim, in cruise
  // speeds: usually, and while closing with a gun that points off the nose. Less breaks off the aim
  // to burn; more drifts off its course.
  float slack_share = 1.2F;
  float closing_slack_share = 0.2F;
};
constexpr AimingTuning kAiming;

}  // namespace

Attitude Aim(const Situation& situation, const Gunner& gunner, const Ship& target,
             Attitude attitude, bool closing) {
  const Mount& mount = situation.vehicle().mounts[gunner.aimed()];
  const Part part = situation.NearestPartOf(target);
  const Vec3 to_target = Between(situation.position(), part.centre);
  const std::optional<Lead> lead = gunner.LeadFor(situation, target, part, mount);
  const Vec3 line = UnitOr(situation.Confined(lead ? lead->direction : to_target), attitude.facing);
  const Vec3 drift = part.velocity - situation.motion().velocity +
                     target.acceleration * (lead ? lead->flight_s : 0.0F);
  attitude.facing_spin =
      Limited(to_target.cross(drift) /
                  std::max(to_target.squaredNorm(), Square(situation.vehicle().radius_m)),
              situation.agility.turn_rate());
  // A craft that must turn to push keeps its aim, unless that takes it far off its course.
  attitude.slack_mps =
      situation.vehicle().cruise_mps *
      (closing && !mount.is_along_nose() ? kAiming.closing_slack_share : kAiming.slack_share);
  if (mount.is_along_nose()) {
    attitude.facing = line;
    return attitude;
  }

  const auto looking = [&](const Vec3& forward) {
    const Vec3 left = -situation.RightOf(forward);
    return (Mat3() << forward, left, forward.cross(left)).finished();
  };
  const Vec3 as_it_is = looking(attitude.facing).transpose() * line;
  const Bearing bearing = mount.Limit(Bearing::Of(as_it_is), kAiming.easy_arc_share);
  if (bearing.Direction().dot(as_it_is) > 0.99999F && mount.is_turret) {
    attitude.slack_mps = 0;
    return attitude;
  }
  const Mat3 world_from_body = looking(line) * (Eigen::AngleAxisf(bearing.pitch, Vec3::UnitY()) *
                                                Eigen::AngleAxisf(-bearing.yaw, Vec3::UnitZ()));
  attitude.facing = world_from_body.col(0);
  attitude.up = world_from_body.col(2);
  return attitude;
}

}  // namespace sortie::pilot::thruster
