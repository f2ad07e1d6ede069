#include "pilot/families/wing/guidance/formation.h"

namespace sortie::pilot::wing {
namespace {

struct FormationTuning {
  // The gains on the error across the track, as a share of the heading's, and along it. More weaves
  // and pumps the throttle; less lags out of place.
  float across_gain = 0.35F;
  float along_gain_per_s = 0.22F;
  // To match the leader's speed, it counts on this share of its drag or of its spare thrust, and on
  // at least this, after this long on top of the engine's lag. More, or sooner, overshoots its
  // place; the reverse joins slowly.
  float matching_share = 0.5F;
  float least_matching_mps2 = 0.1F;
  float throttle_lag_s = 1;
  // It closes sideways at up to this share of its speed. More crosses the leader's track.
  float most_closing = 0.6F;
  // It anticipates up to this much of the leader's roll, in radians. More jumps at every wing rock;
  // less turns late.
  float most_roll_lead = 0.5F;
  // Between these times of flight from its place, it changes to an intercept, which leads by at
  // most this. Nearer arrives across the leader's track; further chases it round its turns.
  float far_from_s = 3;
  float far_to_s = 8;
  float most_lead_s = 40;
  // The leader is taken to go on turning for this long, and at most this far, in radians. More
  // swings after every turn of a distant leader; less aims outside its circle.
  float turning_s = 15;
  float most_turn = 2;
  // That fades between this cosine ahead of abeam and behind it. Less switches abruptly.
  float abeam = 0.3F;
  // Its least speed, as a multiple of the stall speed, and its steepest path, in radians. Slower or
  // steeper risks a stall; the reverse cannot stay with the leader.
  float least_speed = 1.25F;
  float steepest = 1.0F;
};
constexpr FormationTuning kFormation;

// A wingman watches the leader's wings, and so starts to turn with it and not after it.
Vec3 ComingAcceleration(const Situation& situation, const Ship& leader) {
  if (leader.vehicle->hovers) return leader.acceleration;
  const Vec3& gravity = situation.scene.gravity;
  const float lag_s = 1 / situation.envelope.bank_gain + situation.forecast.ahead_s;
  const Eigen::AngleAxisf roll(std::clamp(leader.motion.spin_body.x() * lag_s,
                                          -kFormation.most_roll_lead, kFormation.most_roll_lead),
                               UnitOr(leader.motion.velocity, Vec3::UnitX()));
  const Vec3 coming = roll * (leader.acceleration - gravity) + gravity;
  return {coming.x(), coming.y(), leader.acceleration.z()};
}

// Where it could meet a place that is `error` away and moves with the leader, through the air. One
// that it cannot catch, it heads off as far as it dares to guess.
Vec3 Meeting(const Situation& situation, const Ship& leader, const Vec3& error) {
  const Vec3 velocity = leader.motion.velocity - situation.air.wind;
  const Vec3 level = Flat(velocity);
  const Vec3 heading = UnitOr(level, Vec3::UnitX());
  const float turn_rate = leader.acceleration.dot(RightOf(heading)) / std::max(level.norm(), 1.0F);
  const float climbs_s = std::min(error.norm() / situation.path().speed_mps, kFormation.turning_s);
  Vec3 meeting = error;
  for (int round = 0; round < 3; ++round) {
    const float lead_s =
        std::min(meeting.norm() / situation.path().speed_mps, kFormation.most_lead_s);
    const float turning_s = std::min(lead_s, kFormation.turning_s);
    const float turn =
        std::clamp(turn_rate * turning_s, -kFormation.most_turn, kFormation.most_turn);
    meeting =
        error + Vec3::UnitZ() * (velocity.z() * climbs_s) +
        (Turned(heading, turn / 2) * (turning_s * CosineAndSineShare(Square(turn / 2)).second) +
         Turned(heading, turn) * (lead_s - turning_s)) *
            level.norm();
  }
  return meeting;
}

}  // namespace

MovingPlace::MovingPlace(const Situation& situation, const Ship& leader, const Vec3& place)
    : ahead(UnitOr(Flat(leader.motion.velocity), situation.path().heading())),
      leader_accel(ComingAcceleration(situation, leader)) {
  const Vec3 right = RightOf(ahead);
  const Vec3 spin =
      Vec3::UnitZ() * (-leader_accel.dot(right) / std::max(Flat(leader.motion.velocity).norm(),
                                                           situation.path().speed_mps / 2));
  const Vec3 offset = ahead * place.x() - right * place.y() + Vec3::UnitZ() * place.z();
  error = Between(situation.position(), situation.PositionOf(leader)) + offset;
  velocity = leader.motion.velocity + spin.cross(offset) - situation.air.wind;
  accel = leader_accel + spin.cross(spin.cross(offset));
}

// The place's own velocity and acceleration are fed forward. Its error adds a closing speed, in
// proportion when near, and by a square-root law, from which it can still stop, when far.
StationKeeping KeepStationOn(const Situation& situation, const Ship& leader, const Vec3& place) {
  const Path& path = situation.path();
  const Envelope& envelope = situation.envelope;
  const MovingPlace moving(situation, leader, place);
  const Vec3& ahead = moving.ahead;
  const Vec3& error = moving.error;

  const float behind_m = error.dot(ahead);
  // From ahead, it has to gather speed again before the place comes up to it.
  const float spare_g =
      behind_m > 0 ? envelope.Drag(path.speed_mps, 1) : envelope.Excess(moving.velocity.norm(), 1);
  const float matching_mps2 =
      std::max(kFormation.matching_share * kG * spare_g, kFormation.least_matching_mps2);
  const float late_mps = matching_mps2 * (envelope.engine_lag_s + kFormation.throttle_lag_s);
  const float gaining_mps =
      Sign(behind_m) *
      std::min(kFormation.along_gain_per_s * std::abs(behind_m),
               std::sqrt(2 * matching_mps2 * std::abs(behind_m) + Square(late_mps)) - late_mps);
  const Vec3 across = Across(error, ahead);
  const Vec3 closing =
      Limited(across * (kFormation.across_gain * envelope.HeadingGain(path.speed_mps)),
              std::sqrt(kG * across.norm()) / 2);
  // From far behind, it cuts the corner instead of following the leader round.
  const float far =
      Ramp(error.norm(), kFormation.far_from_s * path.speed_mps,
           kFormation.far_to_s * path.speed_mps) *
      Ramp(behind_m, -kFormation.abeam * error.norm(), kFormation.abeam * error.norm());
  const Vec3& place_velocity = moving.velocity;
  const Vec3 near_way = place_velocity + ahead * std::max(gaining_mps, 0.0F) +
                        Limited(closing, kFormation.most_closing * path.speed_mps);
  const Vec3 far_way =
      far > 0 ? UnitOr(Meeting(situation, leader, error), ahead) * near_way.norm() : near_way;
  const Vec3 wanted = near_way + (far_way - near_way) * far;

  const Vec3 coming = moving.accel * (1 - far);
  const Vec3 heading = UnitOr(Flat(wanted), ahead);
  const float speed_mps =
      std::max(place_velocity.norm() + gaining_mps +
                   (near_way.norm() - place_velocity.norm() - std::max(gaining_mps, 0.0F)) *
                       Ramp(behind_m, -path.speed_mps, 0) / 2,
               kFormation.least_speed * envelope.stall_mps());
  return {{.heading = heading,
           .climb = std::clamp(std::atan2(wanted.z(), Flat(wanted).norm()), -kFormation.steepest,
                               kFormation.steepest),
           .turn_rate = coming.dot(RightOf(heading)) / speed_mps,
           .climb_rate = coming.dot(path.level_top()) / speed_mps,
           .min_speed_mps = far * std::min(envelope.best_climb_mps, speed_mps)},
          speed_mps,
          coming.dot(path.ahead)};
}

}  // namespace sortie::pilot::wing
