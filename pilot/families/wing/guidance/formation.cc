#include "pilot/families/wing/guidance/formation.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kAcrossGain = 0.35F;    // Of the gain on the heading.
constexpr float kAlongGain = 0.22F;     // 1/s
constexpr float kSlowingShare = 0.55F;  // Of its drag, since it has no brakes.
constexpr float kMostClosing = 0.6F;    // Of its speed.

// A wingman watches the leader's wings, and so starts to turn with it and not after it.
Vec3 ComingAcceleration(const Situation& situation, const Ship& leader) {
  if (leader.vehicle->hovers) return leader.acceleration;
  const Vec3& gravity = situation.scene.gravity;
  const float lag_s = 1 / situation.envelope.bank_gain + situation.forecast.ahead_s;
  const Eigen::AngleAxisf roll(std::clamp(leader.motion.spin_body.x() * lag_s, -0.5F, 0.5F),
                               UnitOr(leader.motion.velocity, Vec3::UnitX()));
  const Vec3 coming = roll * (leader.acceleration - gravity) + gravity;
  return {coming.x(), coming.y(), leader.acceleration.z()};
}

}  // namespace

StationKeeping KeepStationOn(const Situation& situation, const Ship& leader, const Vec3& place) {
  const Path& path = situation.path();
  const Envelope& envelope = situation.envelope;
  const Vec3& velocity = leader.motion.velocity;
  const Vec3 ahead = UnitOr(Flat(velocity), path.heading());
  const Vec3 right = RightOf(ahead);
  const Vec3 accel = ComingAcceleration(situation, leader);
  const Vec3 spin =
      Vec3::UnitZ() * (-accel.dot(right) / std::max(Flat(velocity).norm(), path.speed_mps / 2));
  const Vec3 offset = ahead * place.x() - right * place.y() + Vec3::UnitZ() * place.z();
  const Vec3 error = Between(situation.position(), situation.PositionOf(leader)) + offset;

  const float behind_m = error.dot(ahead);
  const float slowing_mps2 = std::max(kSlowingShare * kG * envelope.Drag(path.speed_mps, 1), 0.1F);
  const float gaining_mps =
      Sign(behind_m) *
      std::min(kAlongGain * std::abs(behind_m), std::sqrt(2 * slowing_mps2 * std::abs(behind_m)));
  const Vec3 across = Across(error, ahead);
  const Vec3 closing = Limited(across * (kAcrossGain * envelope.HeadingGain(path.speed_mps)),
                               std::sqrt(kG * across.norm()) / 2);
  // From far behind, it cuts the corner instead of following the leader round.
  const float far = Ramp(error.norm(), 3 * path.speed_mps, 8 * path.speed_mps) *
                    Ramp(behind_m, -0.3F * error.norm(), 0.3F * error.norm());
  const float lead_s = std::min(error.norm() / path.speed_mps, 20.0F);
  const Vec3& wind = situation.air.wind;
  const Vec3 carried = velocity + spin.cross(offset) - wind;
  const Vec3 near_way = carried + ahead * std::max(gaining_mps, 0.0F) +
                        Limited(closing, kMostClosing * path.speed_mps);
  const Vec3 far_way = UnitOr(error + (velocity - wind) * lead_s, ahead) * near_way.norm();
  const Vec3 wanted = near_way + (far_way - near_way) * far;

  const Vec3 coming = (accel + spin.cross(spin.cross(offset))) * (1 - far);
  const Vec3 heading = UnitOr(Flat(wanted), ahead);
  const float speed_mps =
      std::max(carried.norm() + gaining_mps +
                   (near_way.norm() - carried.norm() - std::max(gaining_mps, 0.0F)) *
                       Ramp(behind_m, -path.speed_mps, 0) / 2,
               1.4F * envelope.stall_mps());
  return {{.heading = heading,
           .climb = std::clamp(std::atan2(wanted.z(), Flat(wanted).norm()), -1.0F, 1.0F),
           .turn_rate = coming.dot(RightOf(heading)) / speed_mps,
           .climb_rate = coming.dot(path.level_top()) / speed_mps},
          speed_mps,
          coming.dot(path.ahead)};
}

}  // namespace sortie::pilot::wing
