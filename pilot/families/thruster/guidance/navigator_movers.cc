// The navigator's answer to doors and to pieces that move: it times its passing, waits, or goes
// round in the frame of what is in its way.
#include "absl/container/inlined_vector.h"
#include "pilot/families/thruster/guidance/navigator.h"
#include "pilot/space/passage.h"

namespace sortie::pilot::thruster {
namespace {

struct MoversAheadTuning {
  // It looks this far ahead, beyond its stop. Longer waits for what will have passed.
  float look_s = 2.5F;
  // The room that it wants from a moving piece, in its radii, and from one at rest, in its frontal
  // radii. Less leaves the last of it to avoidance; more refuses gaps that it could take.
  float moving_radii = 1.6F;
  float standing_radii = 0.8F;
  // The shares of its speed with which it tries to meet a gap. More of them cost CPU.
  std::array<float, 6> speeds = {0.85F, 0.7F, 0.55F, 0.42F, 0.3F, 0.2F};
  // A slower speed has to take it this many radii past where the wanted one is blocked. Fewer, and
  // it creeps up to something that is not going to pass.
  float past_radii = 4;
  // It waits this many radii short. More may be too far for a door's sensor; less leaves avoidance
  // to stop it.
  float waiting_radii = 1.2F;
  // It calls for a door again after this long.
  float call_every_s = 3;
  // Between checks of whether it is past a body, with this much more room than it wanted before.
  // Near 1, it switches between the two ways.
  float check_every_s = 0.45F;
  float past_room = 1.4F;
  // A goal belongs to a body if it moves with it, to within this share of cruise speed.
  float same_drift_share = 0.05F;
  // A body whose course is within this of its own is overtaken. Wider goes round what will cross.
  float same_way_rad = Radians(35);
};
constexpr MoversAheadTuning kMoversAhead;

float StoppingDistance(const Situation& situation, float speed_mps) {
  const Agility& agility = situation.agility;
  return speed_mps * (agility.brake_delay_s + agility.travel_lag_s + agility.travel_response_s) +
         Square(speed_mps) / (2 * agility.braking_mps2);
}

}  // namespace

// The line that it means to fly, from the ship.
struct Navigator::Way {
  Passage At(const Situation& situation, float speed_mps, float radius_m) const {
    const float now_mps = std::max(
        0.0F, (situation.forecast.settled_velocity - drift).dot(UnitOr(points[0], Vec3::Zero())));
    const float fastest_mps = std::max(now_mps, speed_mps);
    return {.from = situation.position(),
            .points = points,
            .drift = drift,
            .start_s = situation.forecast.ahead_s,
            .start_mps = now_mps,
            .speed_mps = speed_mps,
            .accel_mps2 = situation.agility.braking_mps2,
            .radius_m = radius_m,
            .length_m = StoppingDistance(situation, fastest_mps) +
                        kMoversAhead.look_s * fastest_mps +
                        kMoversAhead.past_radii * situation.vehicle().radius_m};
  }

  absl::InlinedVector<Vec3, Route::kCapacity> points;
  Vec3 drift = Vec3::Zero();
};

void Navigator::TryAnotherWay(const Position& position) {
  const Hope next = hope_ == Hope::kNone ? Hope::kUsual : Hope::kNone;
  Reset();
  NoteStuck(position);
  hope_ = next;
  expects_returns_ = false;
}

void Navigator::FillWay(const Position& position, const Position& goal, Way& way) const {
  way.points.clear();
  for (int i = next_; !direct_ && i < route_.size(); ++i)
    way.points.push_back(Between(position, route_.At(i)));
  if (way.points.empty()) way.points.push_back(Between(position, goal));
}

Intent Navigator::SteerPastPassing(const Situation& situation, const Leg& leg) {
  const auto steer = [&] {
    Situation among_walls = situation.With(situation.forecast);
    const PieceTraits waited_for =
        (situation.agility.can_stop() ? kDoor : 0) | (hope_ == Hope::kRestless ? kRestless : 0);
    among_walls.sieve.without = kAttached | (hope_ != Hope::kNone ? kMoving | waited_for : 0);
    return SteerAmongWalls(among_walls, leg);
  };
  const Intent intent = steer();
  const bool may_hope =
      hope_ == Hope::kNone || (hope_ == Hope::kUsual && situation.agility.can_stop() &&
                               situation.level().has_any(kRestless));
  if (!unreachable_ || !may_hope) return intent;
  hope_ = hope_ == Hope::kNone ? Hope::kUsual : Hope::kRestless;
  ForgetRoute();
  return steer();
}

Intent Navigator::SteerRoundBody(const Situation& situation, const Leg& leg, Way& way) {
  const Body& body = situation.level().bodies()[body_];
  const Quat world_from_home = body.world_from_home();
  const Quat home_from_world = world_from_home.conjugate();
  // Far from a spinning body, it need not go round with it.
  const auto drift_at = [&](const Position& point) -> Vec3 {
    const Vec3 arm = Between(body.pose.position, point);
    return body.rates.velocity +
           body.rates.spin.cross(arm) * std::min(1.0F, Square(body.reach_m / (arm.norm() + 1e-3F)));
  };
  way.drift = situation.Confined(drift_at(situation.position()));
  const auto to_home = [&](const Position& point) {
    return situation.Reachable(body.ToHome(body.Rewound(point, situation.forecast.ahead_s)));
  };

  Forecast forecast = situation.Against(way.drift);
  forecast.motion.position = to_home(situation.position());
  forecast.motion.world_from_body = home_from_world * forecast.motion.world_from_body;
  forecast.motion.velocity = home_from_world * forecast.motion.velocity;
  forecast.settled_velocity = home_from_world * forecast.settled_velocity;
  Situation at_home = situation.With(forecast);
  at_home.fences_for.reset();
  at_home.sieve = Sieve::Only(body_);
  at_home.sieve.without = kDoor;
  at_home.sieve.home_edition = body.edition;
  at_home.zenith = home_from_world * situation.zenith;

  Leg there = leg;
  there.goal = to_home(leg.goal);
  there.goal_velocity = home_from_world * (leg.goal_velocity - drift_at(leg.goal));
  const bool goal_is_its = (leg.goal_velocity - body.VelocityAt(leg.goal)).norm() <
                           kMoversAhead.same_drift_share * situation.vehicle().cruise_mps;
  if (goal_is_its) there.goal_velocity.setZero();
  Intent intent = SteerAmongWalls(at_home, there);
  FillWay(at_home.position(), there.goal, way);
  for (Vec3& point : way.points) point = world_from_home * point;
  intent.velocity = world_from_home * intent.velocity;
  intent.attitude.facing = world_from_home * intent.attitude.facing;
  intent.on_route = false;
  doing_ = {"go_round",
            "something large that moves is in its way, so it follows a route round that"};
  // The body will move off any other goal.
  if (unreachable_ && !goal_is_its) {
    unreachable_ = false;
    checked_at_s_ = kNever;
  }
  return Carried(situation, way.drift, intent);
}

bool Navigator::IsPastBody(const Situation& situation, const Leg& leg) {
  if (situation.level().bodies()[body_].life != body_life_) return true;
  if (situation.Since(minded_body_at_s_) < kMoversAhead.check_every_s) return false;
  minded_body_at_s_ = situation.now_s();
  const Way straight{{Between(situation.position(), leg.goal)}, leg.goal_velocity};
  Passage passage = straight.At(
      situation, leg.speed_mps,
      kMoversAhead.past_room * kMoversAhead.moving_radii * situation.vehicle().radius_m);
  passage.length_m *= kMoversAhead.past_room;
  return !FindObstruction(situation.level().Without(kDoor), passage) ||
         !situation.level().Without(kDoor | kMoving).Sees(situation.position(), leg.goal);
}

void Navigator::WaitForDoor(const Situation& situation, const Piece& door) {
  doing_ = {"wait", "a door is in its way, and it has asked for that to be opened"};
  doing_at_s_ = situation.now_s();
  if (situation.Since(called_at_s_) < kMoversAhead.call_every_s) return;
  called_at_s_ = situation.now_s();
  door_ = &door;
}

uint32_t Navigator::GiveWay(const Situation& situation, const Way& way, Intent& intent) {
  const Vehicle& vehicle = situation.vehicle();
  const Vec3 own = intent.velocity - way.drift;
  const float speed_mps = own.norm();
  const auto slow_to = [&](float slower_mps) {
    intent.velocity =
        way.drift + Limited(own, std::max(slower_mps, situation.agility.least_speed_mps));
    intent.dwelling = true;
  };

  const LevelView level = situation.level();
  const PieceTraits waited_for = kDoor | (hope_ == Hope::kRestless ? kRestless : 0);
  Passage passage =
      way.At(situation, speed_mps, kMoversAhead.standing_radii * vehicle.frontal_radius_m);
  passage.standing = waited_for;
  if (expects_returns_) passage.committed_m = StoppingDistance(situation, passage.start_mps);
  const std::optional<Obstruction> shut =
      situation.agility.can_stop() && level.has_any(waited_for | kRestless)
          ? FindObstruction(level.Only(waited_for), passage)
          : std::nullopt;
  if (shut) {
    const float room_m =
        std::max(0.0F, shut->along_m - kMoversAhead.waiting_radii * vehicle.radius_m);
    slow_to(SpeedToStopIn(situation, UnitOr(own, Vec3::UnitX()), room_m));
    intent.reach_m = std::min(intent.reach_m, room_m);
    doing_ = {"wait", "its only way is shut by something that has lately moved"};
    if (shut->piece->placement.is_door) WaitForDoor(situation, *shut->piece);
    return kNoBody;
  }
  if (body_ != kNoBody || !level.has_any(kMoving)) return kNoBody;

  const LevelView moving = level.Without(waited_for);
  // A route is followed only as closely as it was planned.
  passage =
      way.At(situation, speed_mps,
             direct_ ? kMoversAhead.moving_radii * vehicle.radius_m : vehicle.frontal_radius_m);
  const std::optional<Obstruction> met = FindObstruction(moving, passage);
  if (!met) return kNoBody;
  passage.least_m = met->along_m + kMoversAhead.past_radii * vehicle.radius_m;
  const Body& body = level.bodies()[met->piece->body];
  const bool may_go_round = direct_ && body.lasts_s == Body::kForeseenS;
  // Slowing down for one that goes the same way would be trailing it for ever.
  if (may_go_round &&
      AngleBetween(body.rates.velocity - way.drift, own) < kMoversAhead.same_way_rad &&
      (body.rates.velocity - way.drift).norm() > kMoversAhead.same_drift_share * vehicle.cruise_mps)
    return met->piece->body;
  for (const float share : kMoversAhead.speeds) {
    passage.speed_mps = share * speed_mps;
    if (passage.speed_mps < situation.agility.least_speed_mps) break;
    if (FindObstruction(moving, passage)) continue;
    slow_to(passage.speed_mps);
    doing_ = {"time_a_gap", "something will cross its way, so it slows to pass behind that"};
    return kNoBody;
  }
  if (may_go_round) return met->piece->body;
  slow_to(
      SpeedToStopIn(situation, UnitOr(own, Vec3::UnitX()),
                    std::max(0.0F, met->along_m - kMoversAhead.waiting_radii * vehicle.radius_m)));
  doing_ = {"wait", "something that moves is in its way"};
  return kNoBody;
}

Intent Navigator::SteerAmongMovers(const Situation& situation, const Leg& leg) {
  if (body_ != kNoBody && IsPastBody(situation, leg)) {
    body_ = kNoBody;
    ForgetRoute();
  }
  Way way;
  if (body_ == kNoBody) {
    Intent intent = SteerPastPassing(situation, leg);
    if (!direct_ && !has_route()) return intent;
    FillWay(situation.position(), leg.goal, way);
    if (direct_) way.drift = leg.goal_velocity;
    body_ = GiveWay(situation, way, intent);
    if (body_ == kNoBody) return intent;
    body_life_ = situation.level().bodies()[body_].life;
    minded_body_at_s_ = situation.now_s();
    ForgetRoute();
  }
  Intent intent = SteerRoundBody(situation, leg, way);
  GiveWay(situation, way, intent);
  return intent;
}

}  // namespace sortie::pilot::thruster
