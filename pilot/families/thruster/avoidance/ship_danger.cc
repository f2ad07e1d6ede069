#include "pilot/families/thruster/avoidance/ship_danger.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kCollisionCost = 4;
constexpr float kFadesAt = 1.1F;  // Horizons.
constexpr float kTriggerCost = 0.005F;
constexpr float kAccelerationLastsS = 0.5F;
// A pilot leaves it to a ship this many times smaller to get out of its way.
constexpr float kGivesWay = 10;
// A craft that must turn to push cannot mend a small error quickly.
constexpr float kClumsyClearance = 1.6F;

float Clearance(const Situation& situation, float other_radius_m) {
  return 2 * std::min(situation.vehicle().frontal_radius_m, 2 * other_radius_m) *
         situation.doctrine.flying().ship_clearance() *
         (situation.agility.must_turn() ? kClumsyClearance : 1);
}

// An enemy that nobody has seen is noticed only when it is about to be hit.
bool IsNoticed(const Situation& situation, const Ship& ship) {
  constexpr float kLastMomentS = 1.5F;
  if (situation.Known(ship.handle) == &ship) return true;
  const float closing_mps = (ship.motion.velocity - situation.motion().velocity).norm();
  return Distance(situation.position(), ship.motion.position) <
         ship.vehicle->radius_m + 3 * situation.vehicle().radius_m + kLastMomentS * closing_mps;
}

// Long enough to stop in. It does not shrink while the ship waits, or the ship would dither between
// two gaps that are both closed further on.
float Horizon(const Situation& situation, const Intent& intent, float step_s) {
  const Agility& agility = situation.agility;
  const float stop_s = std::max(situation.motion().velocity.norm(), 0.8F * intent.velocity.norm()) /
                       agility.braking_mps2;
  const float aside_s = std::sqrt(8 * situation.vehicle().radius_m / agility.cornering_mps2);
  return std::max(
      {std::min(18 * step_s, 2 * aside_s), 6 * step_s, 1.5F * stop_s + agility.brake_delay_s});
}

// Each lane gets the next one's value, and the last keeps its own.
Wide Following(Wide x) { return __builtin_shufflevector(x, x, 1, 2, 3, 4, 5, 6, 7, 7); }
WideVec3 Following(const WideVec3& v) { return {Following(v.x), Following(v.y), Following(v.z)}; }

// How far into the wanted gap a pass comes, in clearances.
Wide Lack(const Neighbour& neighbour, const Passes& passes) {
  return Max(neighbour.wanted_gap_m - passes.gap_m, 0) * (1 / neighbour.clearance_m);
}

Wide CostOf(const Neighbour& neighbour, Wide lack, Wide in_s) {
  // Going deep into something large takes no more to mend than grazing something small.
  const float depth_share =
      std::min(1.0F, 1.3F * neighbour.clearance_m / neighbour.ship->vehicle->radius_m);
  return kCollisionCost * (lack < 1 ? Square(lack) : 1 + (lack - 1) * depth_share) *
         Square(Max(kFadesAt - in_s * (1 / neighbour.horizon_s), 0));
}

}  // namespace

void ShipDanger::Look(const Intent& intent, float step_s) {
  const Situation& situation = situation_;
  if (intent.stops) stop_ = UnitOr(intent.velocity, Vec3::Zero()) * intent.reach_m;
  const Vehicle& vehicle = situation.vehicle();
  const float clearance_m = Clearance(situation, vehicle.radius_m);
  const float look_ahead = situation.doctrine.dodging().look_ahead();
  const float horizon_s = look_ahead * Horizon(situation, intent, step_s);
  const ShipIndex::Query query{
      .asker = &situation.self,
      .from = situation.position(),
      .span = (2 * situation.motion().velocity + intent.velocity) * (horizon_s / 6),
      .within_m = vehicle.radius_m + clearance_m + 1.5F * vehicle.top_speed_mps * horizon_s,
      .count = situation.scene.index.has_obstacles() ? ShipIndex::kMaxFound : kMaxNeighbours};
  for (const ShipHandle handle : situation.scene.index.Nearest(query)) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship != nullptr && IsNoticed(situation, *ship)) Watch(*ship, intent, horizon_s);
  }
  if (count_ > kMaxNeighbours) KeepTheMostThreatening(intent);

  float longest_s = horizon_s;
  for (size_t i = 0; i < count_; ++i) longest_s = std::max(longest_s, neighbours_[i].horizon_s);
  // Anything sooner would hide which candidate parts two ships that are already too close.
  const float first_s = std::min(
      0.1F * horizon_s, 0.3F * std::sqrt(2 * clearance_m / situation.agility.cornering_mps2));
  times_s_ = Track::TimesFor(first_s, longest_s);
  for (size_t i = 0; i < count_; ++i) courses_[i] = CourseOf(neighbours_[i]);
}

void ShipDanger::KeepTheMostThreatening(const Intent& intent) {
  std::array<std::pair<float, Neighbour>, ShipIndex::kMaxFound> ranked;
  for (size_t i = 0; i < count_; ++i) {
    const Part part = situation_.NearestPartOf(*neighbours_[i].ship);
    const Vec3 to_part = Between(situation_.position(), part.centre);
    float miss_m = kFar;
    for (const Vec3& velocity : {situation_.motion().velocity, intent.velocity}) {
      const Vec3 span = (part.velocity - velocity) * neighbours_[i].horizon_s;
      miss_m = std::min(miss_m, (to_part + span * NearestShare(to_part, span)).norm());
    }
    ranked[i] = {miss_m + 0.3F * to_part.norm() - 1.3F * part.radius_m, neighbours_[i]};
  }
  std::ranges::sort(std::span(ranked).first(count_), {}, &std::pair<float, Neighbour>::first);
  for (count_ = 0; count_ < kMaxNeighbours; ++count_) neighbours_[count_] = ranked[count_].second;
}

ShipDanger::Course ShipDanger::CourseOf(const Neighbour& neighbour) const {
  static_assert(Track::kLegs + 1 == kWidth);
  const auto at = [&](const Wide& time_s) {
    const Wide speeding_s = Min(time_s, neighbour.change.takes_s);
    const Wide drift_s =
        Square(speeding_s) * (0.5F / neighbour.change.takes_s) + time_s - speeding_s;
    return WideVec3::All(neighbour.position) + WideVec3::All(neighbour.velocity) * time_s +
           WideVec3::All(neighbour.change.by) * drift_s;
  };
  const auto begins_s = std::bit_cast<Wide>(times_s_);
  const WideVec3 starts = at(begins_s);
  // Nothing can be done about the first leg, and the last lane is none.
  constexpr uint32_t kOpenLegs = 0b0111'1110;
  return {{starts, Following(starts) - starts},
          Square(situation_.vehicle().radius_m + neighbour.ship->vehicle->radius_m +
                 neighbour.wanted_gap_m),
          Bits(begins_s < neighbour.horizon_s) & kOpenLegs};
}

// What lies beyond the point at which it is going to stop is no danger.
Tracks ShipDanger::TracksFor(std::span<const Move> moves) const {
  Tracks tracks(situation_, moves, times_s_);
  if (stop_.isZero()) return tracks;
  const Agility& agility = situation_.agility;
  const float stop_m = stop_.norm();
  const float speed_mps = situation_.forecast.settled_velocity.norm();
  if (speed_mps * agility.brake_delay_s + Square(speed_mps) / (2 * agility.braking_mps2) > stop_m)
    return tracks;
  const Vec3 along = stop_ / stop_m;
  const Mask heads_there = tracks.wanted.Dot(along) > 0.95F * tracks.wanted.Norm();
  for (WideVec3& point : tracks.points)
    point = Choose(heads_there, point * (stop_m / Max(point.Dot(along), stop_m)), point);
  return tracks;
}

void ShipDanger::Watch(const Ship& ship, const Intent& intent, float horizon_s) {
  const Situation& situation = situation_;
  const Vehicle& vehicle = situation.vehicle();
  Neighbour& it = neighbours_[count_++];
  const Part part = situation.NearestPartOf(ship);
  const Vec3 closing = situation.motion().velocity - part.velocity;
  it.ship = &ship;
  it.velocity = part.velocity;

  it.wanted_gap_m = it.clearance_m = Clearance(situation, ship.vehicle->radius_m);
  // An ally's pilot says where it is going. Any other ship is only taken to go on as it is, and
  // gets more room while it manoeuvres.
  if (situation.scene.AreAllies(ship, situation.self) && ship.plan) {
    it.change = *ship.plan;
  } else {
    it.change = {ship.acceleration * kAccelerationLastsS, kAccelerationLastsS};
    it.wanted_gap_m +=
        std::min(it.clearance_m, ship.acceleration.norm() * Square(kAccelerationLastsS));
  }
  // Each of a pair sees the other a little to its left, and the lower id sees it a little below,
  // so that both dodge the same way even from a perfectly symmetric start.
  const Vec3 aside = situation.plane ? Vec3(situation.up().unitOrthogonal()) : Vec3::UnitZ();
  const Vec3 nudge = situation.RightOf(closing) * (closing.isZero() ? 0.0F : -1.0F) +
                     aside * (situation.self.id < ship.id ? -0.5F : 0.5F);
  it.position =
      Between(situation.position(), situation.PositionOf(ship)) + nudge * (0.05F * it.clearance_m);

  // A goal that lies close to an obstacle is let off.
  if (intent.stops && !ship.vehicle->is_ship()) {
    const Vec3 goal = UnitOr(intent.velocity, Vec3::Zero()) * intent.reach_m - it.position;
    const float gap_m = it.PassBy(situation, goal, Vec3::Zero(), kFar).gap_m;
    if (gap_m > 0)
      it.wanted_gap_m = it.clearance_m =
          std::clamp(0.6F * gap_m, 0.15F * it.clearance_m, it.clearance_m);
  }

  const float aside_m =
      std::min(ship.vehicle->frontal_radius_m, 20 * vehicle.radius_m) + vehicle.radius_m;
  it.horizon_s = std::max(horizon_s, situation.doctrine.dodging().look_ahead() * 1.6F *
                                         std::sqrt(2 * aside_m / situation.agility.cornering_mps2));
  it.can_trigger =
      std::ranges::find(intent.never_trigger, ship.handle) == intent.never_trigger.end() &&
      intent.strafed != ship.handle &&
      !(ship.vehicle->is_ship() && kGivesWay * ship.vehicle->radius_m < vehicle.radius_m);

  if (situation.scene.AreAllies(ship, situation.self) && ship.plan &&
      !vehicle.IsDwarfedBy(*ship.vehicle))
    ShareWith(it, intent);
}

// Where two allies' wishes conflict, each credits the other with half of the way out: with no more,
// so that both do their share, and with that much for as long as there is time to find out.
void ShipDanger::ShareWith(Neighbour& ally, const Intent& intent) const {
  constexpr float kTimeLeftShare = 0.4F;
  const float look_s = 1.3F * ally.horizon_s;
  const Vec3& wish = ally.ship->wish;
  const Pass pass =
      ally.PassBy(situation_, -ally.position, (intent.velocity - wish) * look_s, ally.wanted_gap_m);
  const float lack_m = ally.wanted_gap_m - pass.gap_m;
  if (pass.in_s >= 1 || lack_m <= 0) return;
  const float in_s = pass.in_s * look_s;
  const Vec3 away = situation_.Confined(pass.away);
  const float done_m = -away.dot((ally.velocity - wish) * in_s + ally.change.DriftAfter(in_s));
  if (done_m < -0.25F * lack_m || done_m > 1.5F * lack_m)
    return;  // It is busy with something else.
  ally.horizon_s = std::max(ally.horizon_s, 1.1F * in_s);
  if (done_m > lack_m / 2 || pass.in_s > kTimeLeftShare)
    ally.position += away * (done_m - lack_m / 2);
}

Pass ShipDanger::PassOn(const Track& track, size_t leg, const Neighbour& neighbour,
                        float enough_m) const {
  const auto apart_at = [&](size_t i) -> Vec3 {
    return track.points[i] - neighbour.position - neighbour.velocity * track.times_s[i] -
           neighbour.change.DriftAfter(track.times_s[i]);
  };
  const Vec3 start = apart_at(leg);
  Pass pass = neighbour.PassBy(situation_, start, apart_at(leg + 1) - start, enough_m);
  pass.in_s = Mix(track.times_s[leg], track.times_s[leg + 1], pass.in_s);
  return pass;
}

ShipDanger::Verdict ShipDanger::Judge(const Track& track) const {
  Verdict verdict;
  float worst_cost = 0;
  Legs own{};
  for (size_t leg = 0; leg < kWidth; ++leg) own.starts.Set(leg, track.points[leg]);
  own.spans = Following(own.starts) - own.starts;
  const auto begins_s = std::bit_cast<Wide>(times_s_);
  for (size_t i = 0; i < count_; ++i) {
    const Course& course = courses_[i];
    const Legs apart{own.starts - course.legs.starts, own.spans - course.legs.spans};
    const uint32_t near =
        Bits(NearestDistance2(apart.starts, apart.spans) < course.near_m2) & course.watched_legs;
    if (near == 0) continue;
    const Neighbour& neighbour = neighbours_[i];
    const Passes passes =
        neighbour.PassBy(situation_, apart.starts, apart.spans, neighbour.wanted_gap_m, near);
    const Wide in_s = begins_s + (Following(begins_s) - begins_s) * passes.share;
    const Wide lack = Lack(neighbour, passes);
    const Wide costs = LanesOf(near) ? CostOf(neighbour, lack, in_s) : Wide{};
    const int worst = LeastLane(-costs, near);
    float sum = 0;
    for (size_t leg = 0; leg < kWidth; ++leg) sum += costs[leg];
    verdict.cost += (costs[worst] + sum) / 2;
    if (neighbour.can_trigger && costs[worst] > kTriggerCost) verdict.triggers |= 1U << i;
    if (costs[worst] <= worst_cost) continue;
    worst_cost = costs[worst];
    verdict.dodge =
        situation_.Confined(passes.away.At(worst)) *
        (1.5F * lack[worst] * neighbour.clearance_m / Max(in_s[worst], neighbour.horizon_s / 4));
  }
  return verdict;
}

Wide ShipDanger::Costs(const Tracks& tracks, Wide give_up_cost) const {
  Wide total{};
  for (size_t i = 0; i < count_; ++i) {
    const uint32_t open = Bits(total < give_up_cost);
    if (open == 0) break;
    const Course& course = courses_[i];
    const Neighbour& neighbour = neighbours_[i];
    Wide sum{};
    Wide most{};
    for (uint32_t legs = course.watched_legs; legs != 0;) {
      const int leg = TakeLowest(legs);
      const WideVec3 start = tracks.points[leg] - WideVec3::All(course.legs.starts.At(leg));
      const WideVec3 span =
          tracks.points[leg + 1] - WideVec3::All(course.legs.starts.At(leg + 1)) - start;
      const uint32_t near = Bits(NearestDistance2(start, span) < course.near_m2) & open;
      if (near == 0) continue;
      const Passes passes = neighbour.PassBy(situation_, start, span, neighbour.wanted_gap_m, near);
      const Wide in_s = times_s_[leg] + (times_s_[leg + 1] - times_s_[leg]) * passes.share;
      const Wide cost = LanesOf(near) ? CostOf(neighbour, Lack(neighbour, passes), in_s) : Wide{};
      sum += cost;
      most = Max(most, cost);
    }
    total += (most + sum) / 2;
  }
  return total;
}

bool ShipDanger::AreAllDistant() const {
  constexpr float kHorizonShare = 0.5F;
  const Agility& agility = situation_.agility;
  return std::ranges::all_of(std::span(neighbours_).first(count_), [&](const Neighbour& it) {
    const float time_s = kHorizonShare * it.horizon_s;
    const Vec3 span = (it.velocity - situation_.forecast.settled_velocity) * time_s;
    const float miss_m = (it.position + span * NearestShare(it.position, span)).norm();
    const float swerve_m = agility.cornering_mps2 * Square(time_s) / 2;
    return miss_m >
           situation_.vehicle().radius_m + it.ship->vehicle->radius_m + it.wanted_gap_m + swerve_m;
  });
}

float ShipDanger::Urgency() const {
  const Agility& agility = situation_.agility;
  const Mat3 world_from_body = situation_.motion().world_from_body.toRotationMatrix();
  float urgency = 0;
  for (const Neighbour& neighbour : std::span(neighbours_).first(count_)) {
    const Vec3 closing = situation_.forecast.settled_velocity - neighbour.velocity;
    const Pass pass =
        neighbour.PassBy(situation_, -neighbour.position, closing * neighbour.horizon_s, 0);
    const float gap_now_m =
        neighbour.PassBy(situation_, -neighbour.position, Vec3::Zero(), kFar).gap_m;
    if (pass.gap_m >= std::min(0.0F, gap_now_m) || !neighbour.can_trigger) continue;
    const auto accel_along = [&](const Vec3& direction) {
      return std::max(agility.AccelerationAlong(direction, world_from_body),
                      agility.cornering_mps2);
    };
    // By stepping aside or by braking, whichever is easier.
    const float lag_s = agility.travel_lag_s + agility.travel_response_s;
    const float aside = (lag_s + std::sqrt(-2 * pass.gap_m / accel_along(pass.away))) /
                        std::max(pass.in_s * neighbour.horizon_s, 1e-3F);
    const float braking = closing.norm() *
                          (lag_s + closing.norm() / (2 * accel_along(-closing.normalized()))) /
                          std::max(gap_now_m, 1e-3F);
    urgency = std::max(urgency, std::min(aside, braking));
  }
  return urgency;
}

void ShipDanger::AddArcs(float speed_mps, uint32_t triggers, Arcs& arcs) const {
  for (size_t i = 0; i < count_; ++i) {
    const Neighbour& neighbour = neighbours_[i];
    const Vehicle& other = *neighbour.ship->vehicle;
    Ball ball{neighbour.position, neighbour.velocity, other.radius_m};
    if (other.hull.shape == Hull::Shape::kBox && situation_.vehicle().IsDwarfedBy(other)) {
      // The ball that fills the hull where the ship is heading.
      const Vec3 closing = situation_.motion().velocity - neighbour.velocity;
      const Vec3 ahead = closing * (neighbour.horizon_s / 2) - neighbour.position;
      ball.radius_m = situation_.plane ? other.hull.half_size_m.head<2>().minCoeff()
                                       : other.hull.half_size_m.minCoeff();
      const Quat& attitude = neighbour.ship->motion.world_from_body;
      ball.position += attitude * other.hull.Nearest(attitude.conjugate() * ahead, ball.radius_m);
    }
    ball.radius_m += situation_.vehicle().frontal_radius_m + neighbour.wanted_gap_m;
    ball.velocity +=
        neighbour.change.DriftAfter(neighbour.horizon_s / 2) / (neighbour.horizon_s / 2);
    const size_t first = arcs.all().size();
    arcs.Add(ball, speed_mps, neighbour.horizon_s * kFadesAt);
    if (situation_.why != nullptr)
      ExplainArcs(arcs, first, *neighbour.ship, (triggers >> i & 1U) != 0, *situation_.why);
  }
}

void ShipDanger::Explain(const Track& track) const {
  constexpr float kWatchedGaps = 3;
  for (const Neighbour& neighbour : std::span(neighbours_).first(count_)) {
    const float watched_m = kWatchedGaps * neighbour.clearance_m;
    Pass pass{kFar, 0, Vec3::Zero()};
    for (size_t leg = 1; leg < Track::kLegs && track.times_s[leg] < neighbour.horizon_s; ++leg)
      pass = std::ranges::min(pass, PassOn(track, leg, neighbour, watched_m), {}, &Pass::gap_m);
    if (pass.gap_m >= watched_m) continue;
    v1::Danger& danger = *situation_.why->add_dangers();
    danger.set_kind(neighbour.ship->vehicle->kind());
    danger.set_ship_id(neighbour.ship->id);
    Write(Moved(situation_.NearestPartOf(*neighbour.ship).centre, neighbour.velocity * pass.in_s),
          danger.mutable_position());
    danger.set_gap_m(pass.gap_m);
    danger.set_in_s(situation_.forecast.ahead_s + pass.in_s);
    danger.set_severity(std::clamp(1 - pass.gap_m / neighbour.wanted_gap_m, 0.0F, 1.0F));
  }
}

void ExplainArcs(const Arcs& arcs, size_t first, const Ship& ship, bool triggered,
                 v1::Explanation& why) {
  for (const Arc& arc : arcs.all().subspan(first)) {
    v1::Arc& out = *why.add_arcs();
    out.set_kind(ship.vehicle->kind());
    out.set_ship_id(ship.id);
    Write(arc.axis, out.mutable_direction());
    out.set_half_angle_deg(arc.half_angle / Radians(1));
    out.set_triggered(triggered);
  }
}

}  // namespace sortie::pilot::thruster
