#include "pilot/families/thruster/avoidance/track.h"

#include "pilot/families/thruster/control/pointing.h"

namespace sortie::pilot::thruster {
namespace {

struct TrackTuning {
  // Where the legs end, in shares of the time from the end of the first to the horizon. Evenly
  // spaced, they would cut the corner of the early part, where the path bends most.
  std::array<float, Track::kLegs> leg_ends = {0, 0.08F, 0.18F, 0.31F, 0.48F, 0.7F, 1};
  // Of the time lost to spinning up and down, the share that passes before the turn, and what a
  // turn at full rate takes off that. A shorter wait counts on the main thruster too soon.
  float wait_share = 0.6F;
  float under_way_share = 0.4F;
  // A smaller turn is not worked out. Higher saves CPU, and uses stale thrust limits.
  float least_turn_rad = 0.02F;
  // For a craft that must turn to push: steps in a half turn, and the most in a leg. Fewer save
  // CPU, and misjudge when the burn begins.
  float steps_per_turn = 20;
  float most_steps_per_leg = 12;
  // It coasts once a step gains less than this share of cruise speed, with the nose this near.
  // Looser ends the simulation with some of the burn still to come.
  float settled_gain_share = 1e-3F;
  float settled_cosine = 0.99F;
  // The same for a craft that follows its nose: the turn in a step, the most steps in a leg, and
  // how near to its velocity it coasts.
  float following_step_rad = 0.4F;
  float most_following_steps = 3;
  float following_settled_share = 0.03F;
};
constexpr TrackTuning kTrack;

size_t LegAt(const Track& track, float time_s) {
  size_t leg = 0;
  while (leg + 1 < Track::kLegs && track.times_s[leg + 1] < time_s) ++leg;
  return leg;
}

// About a unit axis, by up to half a turn.
Axes<Wide> Turned(const Axes<Wide>& body, const WideVec3& axis, Wide angle) {
  const auto [cosine, sine_share] = CosineAndSineShare(Square(angle / 2));
  const WideVec3 half = axis * (sine_share * angle / 2);
  const auto turned = [&, w = cosine](const WideVec3& v) {
    const WideVec3 across = half.Cross(v) * 2.0F;
    return v + across * w + half.Cross(across);
  };
  return {turned(body.forward), turned(body.left), turned(body.up)};
}

// A craft that can push every way. Its turn only changes how hard, so it is taken to be steady,
// after a wait that stands for spinning up and down.
void Approximate(const Situation& situation, const WideVec3& facing, Tracks& tracks) {
  const Agility& agility = situation.agility;
  const Motion& motion = situation.motion();
  const auto start = Axes<Wide>::All(motion.world_from_body.toRotationMatrix());
  const WideVec3 across = start.forward.Cross(facing);
  const Wide angle = Atan2(across.Norm(), start.forward.Dot(facing));
  const WideVec3 axis = UnitOr(across, start.up);
  const Wide under_way = axis.Dot(motion.world_from_body * motion.spin_body) / agility.turn_rate();
  const Wide wait_s = (agility.TurnTime(angle) - angle / agility.turn_rate()) *
                      Max(kTrack.wait_share - kTrack.under_way_share * under_way, 0);
  Axes<Wide> body = start;
  Wide turned{};
  for (size_t leg = 0; leg < Track::kLegs; ++leg) {
    const float dt_s = tracks.times_s[leg + 1] - tracks.times_s[leg];
    const Wide next = Min((tracks.times_s[leg] + dt_s / 2 - wait_s) * agility.turn_rate(), angle);
    if (Bits(next > turned + kTrack.least_turn_rad) != 0) {
      turned = Max(next, 0);
      body = Turned(start, axis, turned);
    }
    const WideVec3& velocity = tracks.velocities[leg];
    const WideVec3 gain = agility.AccelerationTo(tracks.wanted, velocity, body, dt_s) * dt_s;
    tracks.velocities[leg + 1] = velocity + gain;
    tracks.points[leg + 1] = tracks.points[leg] + (velocity + gain * 0.5F) * dt_s;
  }
}

// A craft that must turn to push, flown by the controller's laws in short steps until it has the
// velocity.
void Simulate(const Situation& situation, const Move& move, size_t lane, Tracks& tracks) {
  const auto& [wanted, attitude] = move;
  const Agility& agility = situation.agility;
  const float step_s = agility.TurnTime(kPi) / kTrack.steps_per_turn;
  Motion motion = situation.motion();
  Vec3 velocity = situation.forecast.settled_velocity;
  Vec3 point = Vec3::Zero();
  bool settled = false;
  for (size_t leg = 0; leg < Track::kLegs; ++leg) {
    const float leg_s = tracks.times_s[leg + 1] - tracks.times_s[leg];
    const auto steps =
        static_cast<int>(std::clamp(std::round(leg_s / step_s), 1.0F, kTrack.most_steps_per_leg));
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
        settled = !facing && gain.norm() < kTrack.settled_gain_share * agility.cruise_mps &&
                  Nose(motion.world_from_body).dot(aim.facing) > kTrack.settled_cosine;
      }
      point += (velocity + gain / 2) * dt_s;
      velocity += gain;
    }
    tracks.velocities[leg + 1].Set(lane, velocity);
    tracks.points[leg + 1].Set(lane, point);
  }
}

// A craft that follows its nose, on the course that the move faces, until it has the velocity.
void Follow(const Situation& situation, const Move& move, size_t lane, Tracks& tracks) {
  const Agility& agility = situation.agility;
  const Vec3& course = move.attitude.facing;
  const float speed_mps = move.velocity.dot(course);
  const Vec3 settled =
      course * (speed_mps < 0 ? speed_mps : std::max(speed_mps, agility.least_speed_mps));
  Glide glide(situation.forecast, agility);
  for (size_t leg = 0; leg < Track::kLegs; ++leg) {
    const float leg_s = tracks.times_s[leg + 1] - tracks.times_s[leg];
    const auto steps = static_cast<int>(
        std::clamp(std::round(leg_s * agility.turn_rate() / kTrack.following_step_rad), 1.0F,
                   kTrack.most_following_steps));
    const float dt_s = leg_s / static_cast<float>(steps);
    for (int step = 0; step < steps; ++step) {
      if ((glide.velocity - settled).norm() < kTrack.following_settled_share * agility.cruise_mps) {
        glide.position += settled * dt_s;
        continue;
      }
      glide.Step(agility,
                 MoveAlong(agility, course, speed_mps, glide.velocity, glide.nose(), Vec3::Zero()),
                 dt_s);
    }
    tracks.velocities[leg + 1].Set(lane, glide.velocity);
    tracks.points[leg + 1].Set(lane, glide.position);
  }
}

}  // namespace

Track::Times Track::TimesFor(float first_s, float horizon_s) {
  Times times_s{};
  for (size_t leg = 0; leg < kLegs; ++leg)
    times_s[leg + 1] = Mix(first_s, horizon_s, kTrack.leg_ends[leg]);
  return times_s;
}

Tracks::Tracks(const Situation& situation, std::span<const Move> moves, const Track::Times& times)
    : times_s(times), wanted(WideVec3::All(moves[0].velocity)) {
  WideVec3 facing = WideVec3::All(moves[0].attitude.facing);
  for (size_t lane = 1; lane < moves.size(); ++lane) {
    wanted.Set(lane, moves[lane].velocity);
    facing.Set(lane, moves[lane].attitude.facing);
  }
  points[0] = WideVec3{};
  velocities[0] = WideVec3::All(situation.forecast.settled_velocity);
  if (situation.agility.handling == Envelope::Handling::kPushesAnyWay) {
    Approximate(situation, facing, *this);
    return;
  }
  points.fill(points[0]);
  velocities.fill(velocities[0]);
  for (size_t lane = 0; lane < moves.size(); ++lane)
    (situation.agility.must_turn() ? Simulate : Follow)(situation, moves[lane], lane, *this);
}

Track Tracks::At(size_t lane) const {
  Track track{times_s};
  for (size_t i = 0; i < points.size(); ++i) {
    track.points[i] = points[i].At(lane);
    track.velocities[i] = velocities[i].At(lane);
  }
  return track;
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

}  // namespace sortie::pilot::thruster
