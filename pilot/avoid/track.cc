#include "pilot/avoid/track.h"

namespace sortie::pilot {
namespace {

// Of the time from the end of the first leg to the horizon.
constexpr std::array<float, Track::kLegs> kShares = {0, 0.08F, 0.18F, 0.31F, 0.48F, 0.7F, 1};

size_t LegAt(const Track& track, float time_s) {
  size_t leg = 0;
  while (leg + 1 < Track::kLegs && track.times_s[leg + 1] < time_s) ++leg;
  return leg;
}

// A craft that can push every way. Its turn only changes how hard, so it is taken to be steady,
// after a wait that stands for spinning up and down.
void Sketch(const Situation& situation, const Vec3& velocity, const Vec3& facing, Track& track) {
  const Agility& agility = situation.agility;
  const Mat3 start = situation.motion().world_from_body.toRotationMatrix();
  const float angle = AngleBetween(start.col(0), facing);
  const Vec3 axis = UnitOr(start.col(0).cross(facing), start.col(2));
  const float under_way = axis.dot(start * situation.motion().spin_body) / agility.turn_rate();
  const float wait_s = (agility.TurnTime(angle) - angle / agility.turn_rate()) *
                       std::max(0.0F, 0.6F - 0.4F * under_way);
  for (size_t leg = 0; leg < Track::kLegs; ++leg) {
    const float dt_s = track.times_s[leg + 1] - track.times_s[leg];
    const float turned =
        std::clamp((track.times_s[leg] + dt_s / 2 - wait_s) * agility.turn_rate(), 0.0F, angle);
    const Mat3 world_from_body =
        turned < 0.02F ? start : Rotation(axis * turned).toRotationMatrix() * start;
    const Vec3 gain =
        agility.AccelerationTo(velocity, track.velocities[leg], world_from_body, dt_s) * dt_s;
    track.velocities[leg + 1] = track.velocities[leg] + gain;
    track.points[leg + 1] = track.points[leg] + (track.velocities[leg] + gain / 2) * dt_s;
  }
}

// A craft that must turn to push, flown by the controller's laws in short steps until it has the
// velocity.
void Simulate(const Situation& situation, const Vec3& wanted, const Attitude& attitude,
              Track& track) {
  constexpr float kStepsPerTurn = 20;
  constexpr float kMostStepsPerLeg = 12;
  const Agility& agility = situation.agility;
  const float step_s = agility.TurnTime(kPi) / kStepsPerTurn;
  Motion motion = situation.motion();
  Vec3 velocity = track.velocities[0];
  Vec3 point = Vec3::Zero();
  bool settled = false;
  for (size_t leg = 0; leg < Track::kLegs; ++leg) {
    const float leg_s = track.times_s[leg + 1] - track.times_s[leg];
    const auto steps =
        static_cast<int>(std::clamp(std::round(leg_s / step_s), 1.0F, kMostStepsPerLeg));
    const float dt_s = leg_s / static_cast<float>(steps);
    for (int step = 0; step < steps; ++step) {
      Vec3 gain = Vec3::Zero();
      if (!settled) {
        const auto facing =
            agility.FacingToPush(wanted, velocity, attitude, Nose(motion.world_from_body));
        const Attitude aim{.facing = facing.value_or(attitude.facing), .up = Vec3::Zero()};
        agility.TurnTo(aim, dt_s, motion.world_from_body, motion.spin_body);
        gain = agility.AccelerationTo(wanted, velocity, motion.world_from_body.toRotationMatrix(),
                                      dt_s, aim.facing) *
               dt_s;
        settled = !facing && gain.norm() < 1e-3F * agility.cruise_mps &&
                  Nose(motion.world_from_body).dot(aim.facing) > 0.99F;
      }
      point += (velocity + gain / 2) * dt_s;
      velocity += gain;
    }
    track.velocities[leg + 1] = velocity;
    track.points[leg + 1] = point;
  }
}

}  // namespace

Track::Times Track::TimesFor(float first_s, float horizon_s) {
  Times times_s{};
  for (size_t leg = 0; leg < kLegs; ++leg) times_s[leg + 1] = Mix(first_s, horizon_s, kShares[leg]);
  return times_s;
}

Track::Track(const Situation& situation, const Vec3& velocity, const Attitude& attitude,
             const Times& times)
    : times_s(times) {
  points[0] = Vec3::Zero();
  velocities[0] = situation.forecast.settled_velocity;
  if (situation.agility.must_turn()) {
    Simulate(situation, velocity, attitude, *this);
  } else {
    Sketch(situation, velocity, attitude.facing, *this);
  }
}

Vec3 Track::VelocityAt(float time_s) const {
  const size_t leg = LegAt(*this, time_s);
  const float share = std::min((time_s - times_s[leg]) / (times_s[leg + 1] - times_s[leg]), 1.0F);
  return velocities[leg] + (velocities[leg + 1] - velocities[leg]) * share;
}

Vec3 Track::PointAt(float time_s) const {
  const size_t leg = LegAt(*this, time_s);
  return points[leg] + (velocities[leg] + VelocityAt(time_s)) * ((time_s - times_s[leg]) / 2);
}

}  // namespace sortie::pilot
