#include "pilot/families/thruster/guidance/navigator.h"

#include "pilot/core/explain.h"
#include "pilot/families/thruster/control/pointing.h"
#include "pilot/families/thruster/guidance/dead_end.h"
#include "pilot/families/thruster/guidance/exit.h"
#include "pilot/families/thruster/guidance/point_at.h"
#include "pilot/space/clear_path.h"

namespace sortie::pilot::thruster {
namespace {

struct NavigatorTuning {
  // Between checks of the straight way. Longer saves CPU, and follows a needless route for longer.
  float check_direct_every_s = 0.45F;
  // Hysteresis, in frontal radii: the way has to be wider to go direct than to stay direct. Closer
  // together, it switches between the route and the straight way.
  float room_to_go_direct = 1.5F;
  float room_to_stay_direct = 1.05F;
  // A route that has gone unused for this long is dropped. Shorter plans again after every pause.
  float stale_after_s = 1.5F;

  // The least time between requests, and that before an unreachable goal or a changed level is
  // tried again. Shorter loads the planner that all pilots share; longer follows an outdated route.
  float min_request_gap_s = 0.7F;
  float background_chase_gap_s = 1.5F;  // In the background, after a target.
  float retry_s = 4;
  // The rest after a search that ran out of allowance. Shorter keeps the planner busy with a
  // hopeless goal; longer is slow to find a way that has opened.
  float long_retry_s = 30;
  // It plans again when it is this many frontal radii off the route, or the goal has moved by that
  // and by this share of its distance. The trade is the same.
  float off_route_radii = 4;
  float goal_moved_share = 0.2F;
  // A craft that cannot stop circles within this many turn radii of its route's end. Fewer, and its
  // circling keeps starting a long search afresh.
  float circling_turn_radii = 3;
  // A new route starts with this much of the present motion. Less may begin with a turn too sharp
  // to fly.
  float momentum_s = 0.5F;
  // While the level changes, the route is checked this often for anything within this many frontal
  // radii. From 1 up, a route that only just fits is rejected over and over.
  float inspect_every_s = 0.2F;
  float blocked_radii = 0.8F;
  // Whiskers go to the route for this share of picks, a pick of 1 being this much flight ahead, and
  // else to the goal. Further finds a wall sooner, but feels the near part less densely.
  float route_pick_share = 0.7F;
  float inspect_ahead_s = 4;

  // Pure pursuit: it steers at a point this many of its lags ahead, and at least this many frontal
  // radii. Further cuts corners; nearer swings wide and weaves.
  float lead_lags = 1.7F;
  float least_lead_radii = 2;
  // The nose points this many leads ahead. Less turns it into a bend late.
  float facing_leads = 1.6F;
  // Segments searched for the nearest. More may skip to where the route doubles back.
  int window = 12;
  // With no route yet, it flies at cruise speed over this. Faster goes further the wrong way.
  float waiting_speed_divisor = 3;

  // A turn through a right angle cuts the corner of a passage by this share of its radius, each
  // side, so a craft that cannot stop asks for that much more room. Routes leave this share of a
  // frontal radius to spare anyway. More refuses passages that it could fly.
  float corner_cut_share = 0.15F;
  float spare_radii = 0.5F;
};
constexpr NavigatorTuning kNavigator;

float RouteRadius(const Situation& situation) {
  const float radius_m = situation.vehicle().frontal_radius_m;
  return radius_m + std::max(0.0F, kNavigator.corner_cut_share * situation.agility.turn_radius_m() -
                                       kNavigator.spare_radii * radius_m);
}

// Of the pieces that its routes go round.
uint32_t EditionFor(const Situation& situation) {
  const Sieve& sieve = situation.sieve;
  if (sieve.home_edition != 0) return sieve.home_edition;
  return (~sieve.without & (kDoor | kMoving)) != 0 ? situation.scene.level_edition
                                                   : situation.scene.wall_edition;
}

}  // namespace

void Navigator::Reset() {
  ForgetRoute();
  hope_ = Hope::kUsual;
  expects_returns_ = true;
  body_ = kNoBody;
  doing_ = {};
}

void Navigator::ForgetRoute() {
  route_.points.clear();
  route_.onward.reset();
  has_interim_ = long_search_ = false;
  requested_at_s_ = checked_at_s_ = kNever;
  direct_ = waiting_ = unsent_ = unreachable_ = cramped_ = dead_end_ = false;
  exit_.reset();
}

std::optional<RouteRequest> Navigator::TakeRequest() {
  return std::exchange(unsent_, false) ? std::optional(request_) : std::nullopt;
}

void Navigator::Receive(const Route& route, bool is_final) {
  waiting_ = !is_final;
  has_interim_ = !is_final;
  received_at_s_ = steered_at_s_;
  if (!is_final && next_ + 1 < route_.size()) return;
  route_ = route;
  next_ = 1;
  cramped_ = route.size() == 0;
  exit_.reset();
  unreachable_ = route.end == Route::End::kUnreachable;
}

void Navigator::Advance(const Position& position) {
  float nearest_m = kFar;
  const int end = std::min(route_.size(), next_ + kNavigator.window);
  for (int i = next_; i < end; ++i) {
    const Vec3 start = Between(position, route_.At(i - 1));
    const Vec3 span = route_.points[i] - route_.points[i - 1];
    const float distance_m = (start + span * NearestShare(start, span)).norm();
    if (distance_m > nearest_m * 1.001F) continue;
    nearest_m = distance_m;
    next_ = i;
  }
}

// The point that lies a distance further along the route than the ship.
Position Navigator::Ahead(const Position& position, float distance_m) const {
  const Vec3 span = route_.points[next_] - route_.points[next_ - 1];
  Vec3 at =
      route_.points[next_ - 1] + span * NearestShare(Between(position, route_.At(next_ - 1)), span);
  for (int i = next_; i < route_.size() && distance_m > 0; ++i) {
    const Vec3 step = Limited(route_.points[i] - at, distance_m);
    distance_m -= (route_.points[i] - at).norm();
    at += step;
  }
  return Moved(route_.origin, at);
}

std::optional<Position> Navigator::PlaceOnTheWay(const Situation& situation, float pick) const {
  if (situation.Since(steered_at_s_) > kNavigator.stale_after_s) return std::nullopt;
  if (!has_route() || body_ != kNoBody || pick > kNavigator.route_pick_share) return goal_;
  return Ahead(situation.position(),
               pick * kNavigator.inspect_ahead_s * situation.vehicle().cruise_mps);
}

// By something that has been placed or felt since it was planned.
bool Navigator::IsRouteBlocked(const Situation& situation) {
  if (level_edition_ == EditionFor(situation) ||
      situation.Since(inspected_at_s_) < kNavigator.inspect_every_s)
    return false;
  level_edition_ = EditionFor(situation);
  inspected_at_s_ = situation.now_s();
  const float radius_m = kNavigator.blocked_radii * situation.vehicle().frontal_radius_m;
  for (int i = next_; i + 2 < route_.size(); ++i) {
    if (situation.level().Nearest(route_.At(i), radius_m).distance_m < radius_m ||
        !situation.level().Sees(route_.At(i), route_.At(i + 1))) {
      return true;
    }
  }
  return false;
}

// It has flown all that an unfinished search had for it, and is far from where that began.
bool Navigator::HasOutrunSearch(const Situation& situation) const {
  if (next_ + 1 != route_.size()) return false;
  const float near_m = kNavigator.off_route_radii * situation.vehicle().frontal_radius_m +
                       kNavigator.circling_turn_radii * situation.agility.turn_radius_m();
  const Position end = route_.At(next_);
  return Distance(situation.position(), end) < near_m && Distance(request_.from, end) > 2 * near_m;
}

bool Navigator::NeedsRoute(const Situation& situation, const Leg& leg) {
  if (waiting_ && !has_interim_) return false;
  const float since_s = situation.Since(requested_at_s_);
  const Position& position = situation.position();
  const float off_m = kNavigator.off_route_radii * situation.vehicle().frontal_radius_m;
  const float goal_moved_m = Distance(leg.goal, request_.goal);
  const bool goal_has_left =
      goal_moved_m > std::max(off_m, kNavigator.goal_moved_share * Distance(position, leg.goal));
  if (waiting_) return goal_has_left || HasOutrunSearch(situation);
  if (IsRouteBlocked(situation)) return true;
  const bool is_patient = situation.clock.is_background && situation.duty.target && has_route();
  if (since_s < (is_patient ? kNavigator.background_chase_gap_s : kNavigator.min_request_gap_s))
    return false;
  if (goal_has_left) return true;
  if (route_.end == Route::End::kOutOfAllowance && route_.size() > 0) {
    return situation.Since(received_at_s_) > kNavigator.long_retry_s;
  }
  // A shorter way may have opened.
  if (planned_edition_ != EditionFor(situation) && since_s > kNavigator.retry_s) return true;
  if (unreachable_) return since_s > kNavigator.retry_s;
  if (!has_route()) return true;

  const Position nearest = Ahead(position, 0);
  if (Distance(position, nearest) > off_m || !situation.level().Sees(position, nearest))
    return true;
  if (route_.end == Route::End::kAtGoal) {
    return goal_moved_m > leg.radius_m / 2 && next_ + 2 >= route_.size();
  }
  return next_ > route_.size() / 2;
}

void Navigator::Request(const Situation& situation, const Leg& leg) {
  const float radius_m = situation.vehicle().frontal_radius_m;
  const Position& position = situation.position();
  const Vec3 momentum =
      situation.motion().velocity * kNavigator.momentum_s +
      Nose(situation.motion().world_from_body) * (situation.agility.turn_radius_m() / 2);
  Position via = has_route() ? Ahead(position, momentum.norm()) : Moved(position, momentum);
  if (!IsClearPath(situation.level(), position, via, radius_m, Solid::kAll) ||
      situation.level().Nearest(via, radius_m).distance_m < radius_m) {
    via = position;
  }
  if (stuck_at_) route_.onward.reset();
  if (Distance(leg.goal, request_.goal) >
      kNavigator.goal_moved_share * Distance(position, leg.goal))
    long_search_ = false;
  request_ = {position,
              via,
              leg.goal,
              leg.radius_m,
              RouteRadius(situation),
              request_.serial + 1,
              situation.feels_its_way() && !situation.plane && !situation.gravity.isZero(),
              requested_at_s_ == kNever,
              std::exchange(stuck_at_, std::nullopt),
              situation.plane,
              situation.fences_for,
              route_.onward,
              planned_edition_ != EditionFor(situation),
              situation.sieve};
  // Those who ask for routes through the same pieces share their searches.
  if (situation.sieve.home_edition == 0)
    request_.sieve = {.without = static_cast<PieceTraits>(situation.sieve.without | kAttached)};
  if (!situation.level().has_any(kDoor | kMoving | kRestless))
    request_.sieve.without = kDoor | kMoving | kAttached;
  requested_at_s_ = situation.now_s();
  planned_edition_ = EditionFor(situation);
  waiting_ = unsent_ = true;
  has_interim_ = false;
}

// The highest speed from which every bend ahead can still be taken.
float Navigator::SafeSpeed(const Situation& situation, const Leg& leg) const {
  const Agility& agility = situation.agility;
  const float share = situation.BrakingShare();
  const float decel_mps2 = share * agility.braking_mps2;
  float speed_mps = leg.speed_mps;
  const auto bend_speed = [&](int i) {
    // Over two segments each way, because the ship cuts across smaller kinks.
    const Vec3 in = route_.points[i] - route_.points[std::max(i - 2, 0)];
    const Vec3 out = route_.points[std::min(i + 2, route_.size() - 1)] - route_.points[i];
    const float bend_radius_m = (in.norm() + out.norm()) / (2 * AngleBetween(in, out) + 1e-4F);
    return agility.SpeedRound(bend_radius_m, share);
  };
  if (next_ > 1) {
    const float behind_m = Distance(situation.position(), route_.At(next_ - 1));
    speed_mps = std::min(
        speed_mps, std::sqrt(Square(bend_speed(next_ - 1)) + 4 * agility.accel.x() * behind_m));
  }
  float along_m = Distance(situation.position(), route_.At(next_));
  for (int i = next_; i + 1 < route_.size(); ++i) {
    if (decel_mps2 * (along_m - speed_mps * agility.brake_delay_s) > Square(speed_mps))
      return speed_mps;
    speed_mps = std::min(speed_mps, agility.SpeedToSlowIn(along_m, bend_speed(i), share));
    along_m += (route_.points[i + 1] - route_.points[i]).norm();
  }
  if (route_.end == Route::End::kAtGoal && !leg.stop) return speed_mps;
  const Vec3 direction = UnitOr(situation.motion().velocity, Vec3::UnitX());
  return std::min(speed_mps, SpeedToStopIn(situation, direction, along_m));
}

Intent Navigator::Follow(const Situation& situation, const Leg& leg) const {
  const Agility& agility = situation.agility;
  const Position& position = situation.position();
  const float radius_m = situation.vehicle().frontal_radius_m;
  const float speed_mps = situation.motion().velocity.norm();
  // On a bend, the chord to this point leads the path by as much as the velocity lags its command.
  const float lag_s = agility.travel_response_s + agility.travel_lag_s +
                      situation.think_interval_s() / 2 +
                      (agility.strafes ? 0 : agility.TurnTime(kPi / 4));
  const float lead_m = std::max(kNavigator.least_lead_radii * radius_m,
                                agility.follows_nose() ? PursuitLead(agility, speed_mps)
                                                       : kNavigator.lead_lags * lag_s * speed_mps);
  const Vec3 to_lead = Between(position, Ahead(position, lead_m));
  const Vec3 direction = UnitOr(to_lead, situation.LevelHeading());

  Intent intent;
  intent.velocity = direction * SafeSpeed(situation, leg);
  intent.reach_m = to_lead.norm();
  intent.on_route = true;
  intent.dwelling = next_ + 1 == route_.size() && to_lead.norm() < radius_m;
  const Vec3 look =
      UnitOr(Between(position, Ahead(position, kNavigator.facing_leads * lead_m)), direction);
  intent.attitude.facing =
      intent.dwelling ? situation.LevelHeading() : TravelFacing(situation, look);
  return intent;
}

// Judged from where it could first count as there.
bool Navigator::LeadsIntoDeadEnd(const Situation& situation, const Leg& leg) const {
  if (situation.agility.can_stop() || !leg.goal_velocity.isZero() ||
      !(direct_ || (has_route() && route_.end == Route::End::kAtGoal)))
    return false;
  const float within_m = std::max(leg.radius_m, situation.vehicle().radius_m);
  int last = route_.size() - 1;
  while (last >= next_ &&
         Distance(route_.At(last), leg.goal) < within_m + situation.agility.turn_radius_m())
    --last;
  const Position from = direct_ || last < next_ ? situation.position() : route_.At(last);
  const Vec3 line = Between(from, leg.goal);
  return line.norm() > within_m &&
         IsDeadEnd(situation, Moved(leg.goal, -Limited(line, leg.radius_m)), line.normalized());
}

Intent Navigator::Steer(const Situation& situation, Leg leg) {
  leg.goal = situation.Reachable(leg.goal);
  if (situation.Since(steered_at_s_) > kNavigator.stale_after_s + situation.think_interval_s())
    Reset();
  doing_at_s_ = steered_at_s_ = situation.now_s();
  goal_ = leg.goal;
  doing_ = {};
  return body_ != kNoBody || situation.level().has_any(kDoor | kMoving | kRestless)
             ? SteerAmongMovers(situation, leg)
             : SteerAmongWalls(situation, leg);
}

Intent Navigator::SteerAmongWalls(const Situation& situation, const Leg& leg) {
  const LevelView level = situation.level();

  if (situation.Since(checked_at_s_) >= kNavigator.check_direct_every_s) {
    checked_at_s_ = situation.now_s();
    const float radii =
        direct_ || !has_route() ? kNavigator.room_to_stay_direct : kNavigator.room_to_go_direct;
    direct_ = IsClearPath(level, situation.position(), leg.goal,
                          radii * situation.vehicle().frontal_radius_m, Solid::kStructures);
    if (direct_) {
      route_.points.clear();
      route_.onward.reset();
      waiting_ = unsent_ = unreachable_ = false;
    }
    if (level.GroundHeight(leg.goal) - leg.goal.z() > leg.radius_m) unreachable_ = true;
    dead_end_ = LeadsIntoDeadEnd(situation, leg);
  }
  if (dead_end_) {
    if (has_route()) Advance(situation.position());
    Intent intent = Circle(situation, situation.position(), 0);
    intent.on_route = true;
    return intent;
  }
  if (direct_) return FlyDirect(situation, leg);

  if (has_route()) Advance(situation.position());
  if (NeedsRoute(situation, leg)) Request(situation, leg);
  if (has_route()) return Follow(situation, leg);

  if (cramped_ && !exit_)
    exit_ = FindExit(situation, kNavigator.room_to_go_direct * situation.vehicle().frontal_radius_m)
                .value_or(leg.goal);
  // With no route yet, close in gently: it may well lead the other way.
  Leg gentle = leg;
  gentle.goal = exit_.value_or(leg.goal);
  gentle.speed_mps =
      std::min(leg.speed_mps, situation.vehicle().cruise_mps / kNavigator.waiting_speed_divisor);
  Intent intent = FlyDirect(situation, gentle);
  intent.dwelling = !cramped_ && (waiting_ || unreachable_);
  return intent;
}

void Navigator::ExplainRoute(const Situation& situation) const {
  situation.why->clear_route();
  if (steered_at_s_ != situation.now_s()) return;
  for (int i = next_; i < route_.size(); ++i) {
    Write(
        body_ != kNoBody ? situation.level().bodies()[body_].FromHome(route_.At(i)) : route_.At(i),
        situation.why->add_route());
  }
}

}  // namespace sortie::pilot::thruster
