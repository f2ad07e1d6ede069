#include "pilot/families/thruster/avoidance/ship_danger.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::thruster {
namespace {

struct ShipDangerTuning {
  // For losing a whole clearance, soon. Lower trades room for progress; higher makes wide detours.
  float collision_cost = 4;
  // The cost fades to nothing at this many horizons. At 1, a pass near the horizon is almost free.
  float fades_at_horizons = 1.1F;
  // A pass that costs more calls for a response. Higher responds later; lower, to every ship.
  float trigger_cost = 0.005F;
  // Going deeper costs in full only for a hull of up to this many clearances. Higher, and one large
  // hull outweighs every other danger.
  float full_depth_clearances = 1.3F;
  // The dodge that is suggested is this multiple of the lack, made up in no less than the horizon
  // over this. A weaker one falls short, since thrust takes time.
  float dodge_factor = 1.5F;
  float dodge_horizon_divisor = 4;

  // Clearance goes by its own size, up to this many radii of the other. Higher shies from debris.
  float most_other_radii = 2;
  // Times as much for a craft that has to turn to dodge. Less, and it cannot mend an error in time.
  float must_turn_clearance = 1.6F;
  // Near an obstacle, the clearance shrinks to this share of the goal's own gap, but keeps this
  // share of itself. Higher, and it cannot reach such a goal.
  float goal_gap_share = 0.6F;
  float least_clearance_share = 0.15F;
  // How long the acceleration of a ship with no known plan is taken to last. Longer dodges every
  // twitch.
  float acceleration_lasts_s = 0.5F;
  // A ship this many times smaller is left to give way. Lower runs down ships that cannot.
  float gives_way_ratio = 10;
  // Each of a pair sees the other shifted by this share of the clearance, and by this share of that
  // up or down. Less may leave a head-on tie unbroken; more eats into the clearance on one side.
  float nudge_clearances = 0.05F;
  float nudge_up_share = 0.5F;
  // An unseen enemy is noticed within this many own radii and this long before a hit. More gives a
  // hidden ship away; less is too late to dodge it.
  float noticed_radii = 3;
  float noticed_s = 1.5F;

  // The horizon. Longer reacts to passes that may never happen; shorter leaves too little time.
  // It is this many stops, from its speed or from this share of the wanted one.
  float horizon_stops = 1.5F;
  float wanted_speed_share = 0.8F;
  // It is at least this many times that to move aside by two widths, within these rollout steps.
  float horizon_asides = 2;
  float least_horizon_steps = 6;
  float most_aside_steps = 18;
  // For a large neighbour, it is this many times that to clear its width, up to this many own
  // radii.
  float large_horizon_asides = 1.6F;
  float most_aside_radii = 20;
  // The first leg, which is not judged: a share of the horizon, or of the time to move aside by a
  // clearance if that is less. Longer overlooks an early hit.
  float first_leg_horizons = 0.1F;
  float first_leg_asides = 0.3F;
  // Neighbours are sought within this many horizons at top speed. Fewer misses one coming head on.
  float search_horizons = 1.5F;
  // In the background, one that fights watches so many, since it slows down in a crowd. One that
  // travels collides in busy streets with so few.
  size_t background_neighbours = 8;
  // Surplus neighbours are ranked by their miss, plus this share of their distance, less this many
  // of their radii. Without the first, a far one that is dead ahead would displace one alongside.
  float rank_distance_share = 0.3F;
  float rank_radii = 1.3F;
  // A candidate this near the way to the stop is taken to end there. Lower cuts dodges short too.
  float heads_there_cosine = 0.95F;
  // A ship is distant if no swerve meets it in this share of the horizon. Less skips checks sooner.
  float distant_horizons = 0.5F;

  // Two allies look for a conflict this many horizons ahead, and then watch for this multiple of
  // the time to it. Less, and one has dodged alone before they share.
  float share_look_horizons = 1.3F;
  float share_watch_factor = 1.1F;
  // An ally is trusted to do its half until this share of that look is left. Lower finds out too
  // late that it will not.
  float trust_until_share = 0.4F;
  // An ally that has done less or more than these shares of the way out is avoiding something else.
  // Wider counts on help that is not coming.
  float least_done_share = -0.25F;
  float most_done_share = 1.5F;

  // Passes within this many clearances are explained. It has no effect on the flying.
  float explained_clearances = 3;
};
constexpr ShipDangerTuning kShipDanger;

float Clearance(const Situation& situation, float other_radius_m) {
  const float radius_m =
      std::min(situation.vehicle().frontal_radius_m, kShipDanger.most_other_radii * other_radius_m);
  return 2 * radius_m * situation.doctrine.flying().ship_clearance() *
         (situation.agility.handling == Envelope::Handling::kPushesAnyWay
              ? 1
              : kShipDanger.must_turn_clearance);
}

// An enemy that nobody has seen is noticed only when it is about to be hit.
bool IsNoticed(const Situation& situation, const Ship& ship) {
  if (situation.Known(ship.handle) == &ship) return true;
  const float closing_mps = (ship.motion.velocity - situation.motion().velocity).norm();
  return Distance(situation.position(), ship.motion.position) <
         ship.vehicle->radius_m + kShipDanger.noticed_radii * situation.vehicle().radius_m +
             kShipDanger.noticed_s * closing_mps;
}

// Long enough to stop in. It does not shrink while the ship waits, or the ship would dither between
// two gaps that are both closed further on.
float Horizon(const Situation& situation, const Intent& intent, float step_s) {
  const Agility& agility = situation.agility;
  const float stop_s = std::max(situation.motion().velocity.norm(),
                                kShipDanger.wanted_speed_share * intent.velocity.norm()) /
                       agility.braking_mps2;
  const float aside_s = std::sqrt(8 * situation.vehicle().radius_m / agility.cornering_mps2);
  return std::max(
      {std::min(kShipDanger.most_aside_steps * step_s, kShipDanger.horizon_asides * aside_s),
       kShipDanger.least_horizon_steps * step_s,
       kShipDanger.horizon_stops * stop_s + agility.brake_delay_s});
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
      std::min(1.0F, kShipDanger.full_depth_clearances * neighbour.clearance_m /
                         neighbour.ship->vehicle->radius_m);
  return kShipDanger.collision_cost * (lack < 1 ? Square(lack) : 1 + (lack - 1) * depth_share) *
         Square(Max(kShipDanger.fades_at_horizons - in_s * (1 / neighbour.horizon_s), 0));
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
      .within_m = vehicle.radius_m + clearance_m +
                  kShipDanger.search_horizons * vehicle.top_speed_mps * horizon_s,
      .count = situation.scene.index.has_obstacles() ? ShipIndex::kMaxFound
               : situation.clock.is_background && situation.duty.target
                   ? kShipDanger.background_neighbours
                   : kMaxNeighbours};
  for (const ShipHandle handle : situation.scene.index.Nearest(query)) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship != nullptr && handle != intent.ignored && !situation.self.SeesShapeOf(*ship) &&
        !situation.self.IsJoinedTo(*ship) && IsNoticed(situation, *ship))
      Watch(*ship, intent, horizon_s);
  }
  if (count_ > kMaxNeighbours) KeepTheMostThreatening(intent);

  float longest_s = horizon_s;
  for (size_t i = 0; i < count_; ++i) longest_s = std::max(longest_s, neighbours_[i].horizon_s);
  // Anything sooner would hide which candidate parts two ships that are already too close.
  const float first_s = std::min(
      kShipDanger.first_leg_horizons * horizon_s,
      kShipDanger.first_leg_asides * std::sqrt(2 * clearance_m / situation.agility.cornering_mps2));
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
    ranked[i] = {miss_m + kShipDanger.rank_distance_share * to_part.norm() -
                     kShipDanger.rank_radii * part.radius_m,
                 neighbours_[i]};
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
  const Mask heads_there =
      tracks.wanted.Dot(along) > kShipDanger.heads_there_cosine * tracks.wanted.Norm();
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
    it.change = {ship.acceleration * kShipDanger.acceleration_lasts_s,
                 kShipDanger.acceleration_lasts_s};
    it.wanted_gap_m += std::min(
        it.clearance_m, ship.acceleration.norm() * Square(kShipDanger.acceleration_lasts_s));
  }
  // Each of a pair sees the other a little to its left, and the lower id sees it a little below,
  // so that both dodge the same way even from a perfectly symmetric start.
  const Vec3 aside = situation.plane ? Vec3(situation.up().unitOrthogonal()) : Vec3::UnitZ();
  const Vec3 nudge = situation.RightOf(closing) * (closing.isZero() ? 0.0F : -1.0F) +
                     aside * (situation.self.id < ship.id ? -kShipDanger.nudge_up_share
                                                          : kShipDanger.nudge_up_share);
  it.position = Between(situation.position(), situation.PositionOf(ship)) +
                nudge * (kShipDanger.nudge_clearances * it.clearance_m);

  // The clearance is relaxed for a goal that lies close to an obstacle.
  if (intent.stops && !ship.vehicle->is_ship()) {
    const Vec3 goal = UnitOr(intent.velocity, Vec3::Zero()) * intent.reach_m - it.position;
    const float gap_m = it.PassBy(situation, goal, Vec3::Zero(), kFar).gap_m;
    if (gap_m > 0)
      it.wanted_gap_m = it.clearance_m =
          std::clamp(kShipDanger.goal_gap_share * gap_m,
                     kShipDanger.least_clearance_share * it.clearance_m, it.clearance_m);
  }

  const float aside_m =
      std::min(ship.vehicle->frontal_radius_m, kShipDanger.most_aside_radii * vehicle.radius_m) +
      vehicle.radius_m;
  it.horizon_s = std::max(horizon_s, situation.doctrine.dodging().look_ahead() *
                                         kShipDanger.large_horizon_asides *
                                         std::sqrt(2 * aside_m / situation.agility.cornering_mps2));
  it.can_trigger =
      std::ranges::find(intent.never_trigger, ship.handle) == intent.never_trigger.end() &&
      intent.strafed != ship.handle &&
      !(ship.vehicle->is_ship() &&
        kShipDanger.gives_way_ratio * ship.vehicle->radius_m < vehicle.radius_m);

  if (situation.scene.AreAllies(ship, situation.self) && ship.plan &&
      !vehicle.IsDwarfedBy(*ship.vehicle))
    ShareWith(it, intent);
}

// Reciprocal avoidance. Where two allies' wanted velocities conflict, each credits the other with
// half of the way out: with no more, so that both do their share, and with that much for as long as
// there is time to find out.
void ShipDanger::ShareWith(Neighbour& ally, const Intent& intent) const {
  const float look_s = kShipDanger.share_look_horizons * ally.horizon_s;
  const Vec3& wish = ally.ship->wish;
  const Pass pass =
      ally.PassBy(situation_, -ally.position, (intent.velocity - wish) * look_s, ally.wanted_gap_m);
  const float lack_m = ally.wanted_gap_m - pass.gap_m;
  if (pass.in_s >= 1 || lack_m <= 0) return;
  const float in_s = pass.in_s * look_s;
  const Vec3 away = situation_.Confined(pass.away);
  const float done_m = -away.dot((ally.velocity - wish) * in_s + ally.change.DriftAfter(in_s));
  if (done_m < kShipDanger.least_done_share * lack_m ||
      done_m > kShipDanger.most_done_share * lack_m)
    return;  // It is busy with something else.
  ally.horizon_s = std::max(ally.horizon_s, kShipDanger.share_watch_factor * in_s);
  if (done_m > lack_m / 2 || pass.in_s > kShipDanger.trust_until_share)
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
    if (neighbour.can_trigger && costs[worst] > kShipDanger.trigger_cost)
      verdict.triggers |= 1U << i;
    if (costs[worst] <= worst_cost) continue;
    worst_cost = costs[worst];
    verdict.dodge = situation_.Confined(passes.away.At(worst)) *
                    (kShipDanger.dodge_factor * lack[worst] * neighbour.clearance_m /
                     Max(in_s[worst], neighbour.horizon_s / kShipDanger.dodge_horizon_divisor));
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
  const Agility& agility = situation_.agility;
  return std::ranges::all_of(std::span(neighbours_).first(count_), [&](const Neighbour& it) {
    const float time_s = kShipDanger.distant_horizons * it.horizon_s;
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
    if (pass.gap_m >= 0 || !neighbour.can_trigger) continue;
    const float gap_now_m =
        neighbour.PassBy(situation_, -neighbour.position, Vec3::Zero(), kFar).gap_m;
    if (pass.gap_m >= gap_now_m) continue;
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
    arcs.Add(ball, speed_mps, neighbour.horizon_s * kShipDanger.fades_at_horizons);
    if (situation_.why != nullptr)
      ExplainArcs(arcs, first, *neighbour.ship, (triggers >> i & 1U) != 0, *situation_.why);
  }
}

void ShipDanger::Explain(const Track& track) const {
  for (const Neighbour& neighbour : std::span(neighbours_).first(count_)) {
    const float watched_m = kShipDanger.explained_clearances * neighbour.clearance_m;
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
