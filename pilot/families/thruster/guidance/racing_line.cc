#include "pilot/families/thruster/guidance/racing_line.h"

#include "absl/container/inlined_vector.h"
#include "pilot/core/gates.h"

namespace sortie::pilot::thruster {
namespace {

struct RacingLineTuning {
  // It cuts across a gate by this share of the room that its hull leaves. More misses gates.
  float cut_share = 0.9F;
  // Points of a curve that are nearer than this many of their radii to the last are left out, and
  // at most so many are looked at. More radii stray from the curve; fewer see too little of it.
  float thinning_radii = 2.5F;
  int most_looked_at = 400;
  // It steers for the velocity that the curve has this many of its lags ahead. Less runs wide; more
  // cuts inside.
  float lead_lags = 1.15F;
  // Its nose points this many times as far ahead. More takes the boost away from the straights.
  float nose_leads = 1.6F;
  // A gate is as good as passed this many lags before it, if the ship is heading within this share
  // of its radius. Later, and the last small error makes it brake.
  float passed_lags = 1.5F;
  float passed_share = 0.75F;
  // Of its thrust, for the bends and the brakes, as a multiple of the doctrine's share. More runs
  // wide of gates; less is slow.
  float thrust_ratio = 1.25F;
  // In a bend it has this multiple of that, since its main thruster helps. More runs wide.
  float cornering_ratio = 1.1F;
  // A craft that follows its nose swerves as soon as it turns, so it holds on for a gate until this
  // many lags before it. More cuts inside gates.
  float nose_passed_lags = 0.15F;
  // It points beyond the gate by this share of the angle that its course is off. More weaves.
  float nose_lead_share = 0.5F;
  // It lines up on a gate's direction by heading for a point before it, by this share of its
  // distance. Less arrives askew; more is a detour.
  float lining_up_share = 0.5F;
  // Halvings, to find the speed that keeps a time.
  int bisections = 10;
};
constexpr RacingLineTuning kRacingLine;

constexpr size_t kMostKnots = 8;
constexpr size_t kSamplesPerLeg = 8;

// Where the curve crosses a gate, from the ship.
struct Knot {
  Vec3 point;
  Vec3 way;  // Unit.
  Gate gate;
};
using Knots = absl::InlinedVector<Knot, kMostKnots>;

// The next gates, and whether there are more.
std::pair<Knots, bool> GatherGates(const Situation& situation, const Goal::Path& goal,
                                   float lag_s) {
  const float lags =
      situation.agility.follows_nose() ? kRacingLine.nose_passed_lags : kRacingLine.passed_lags;
  const Vec3 soon = situation.forecast.settled_velocity * (lags * lag_s);
  Gates gates({goal.first, goal.count});
  Knots knots;
  for (int looked = 0; looked < kRacingLine.most_looked_at && knots.size() < kMostKnots; ++looked) {
    const std::optional<Gate> gate = gates.Next();
    if (!gate) return {knots, false};
    const Vec3 point = situation.Confined(Between(situation.position(), gate->point));
    Gate narrower = *gate;
    narrower.radius_m *= kRacingLine.passed_share;
    // The forecast may be past it already.
    const Vec3 since =
        situation.Confined(Between(situation.self.motion.position, situation.position()));
    if (knots.empty() && narrower.IsPassed(-point - since, since + soon)) continue;
    const float spacing_m = (point - (knots.empty() ? Vec3::Zero() : knots.back().point)).norm();
    if (spacing_m + gate->step_m < kRacingLine.thinning_radii * gate->radius_m) continue;
    knots.push_back({point, Vec3::Zero(), *gate});
  }
  return {knots, true};
}

// From the wrong side of a gate, the way leads past it and round, so as to cross it at speed.
void ComeRound(const Situation& situation, Knots& knots) {
  const Knot first = knots[0];
  if (!first.gate.direction) return;
  const Vec3 way = UnitOr(situation.Confined(*first.gate.direction), Vec3::Zero());
  const Vec3 aside = Across(-first.point, way);
  const float speed_mps = std::min(first.gate.speed_mps, situation.vehicle().cruise_mps);
  const float turn_m = Square(speed_mps) / situation.agility.cornering_mps2;
  if (way.isZero() || first.point.dot(way) > turn_m ||
      (first.point.dot(way) > 0 &&
       (situation.motion().velocity.dot(way) > 0 || aside.norm() < first.gate.radius_m)))
    return;
  Knot turn = first;
  turn.point += UnitOr(aside, situation.RightOf(way)) * (2 * turn_m) - way * (2 * turn_m);
  turn.gate.direction.reset();
  turn.gate.left_m += turn_m;
  knots.insert(knots.begin(), turn);
}

// Moves each knot within its gate, towards the line between its neighbours.
void CutCorners(const Situation& situation, Knots& knots) {
  Vec3 before = Vec3::Zero();
  for (size_t i = 0; i + 1 < knots.size(); ++i) {
    Knot& knot = knots[i];
    const Vec3 span = knots[i + 1].point - before;
    Vec3 cut = before + span * NearestShare(before - knot.point, span) - knot.point;
    if (knot.gate.direction) cut = situation.Confined(Across(cut, *knot.gate.direction));
    before = knot.point;
    const float room_m = std::max(knot.gate.radius_m - situation.vehicle().frontal_radius_m, 0.0F);
    knot.point += Limited(cut / 2, kRacingLine.cut_share * room_m);
  }
}

void ChooseWays(const Situation& situation, Knots& knots) {
  for (size_t i = 0; i < knots.size(); ++i) {
    Knot& knot = knots[i];
    const Vec3 in = i > 0 ? Vec3(knot.point - knots[i - 1].point) : knot.point;
    knot.way = UnitOr(in, situation.LevelHeading());
    if (knot.gate.direction) {
      knot.way = UnitOr(situation.Confined(*knot.gate.direction), knot.way);
    } else if (i + 1 < knots.size()) {
      // The shorter leg has the less room to bend in.
      const Vec3 out = knots[i + 1].point - knot.point;
      knot.way =
          UnitOr(knot.way * std::sqrt(out.norm()) + UnitOr(out, knot.way) * std::sqrt(in.norm()),
                 situation.RightOf(knot.way));
    }
  }
}

// A craft that follows its nose cannot slide back onto a curve, so it heads for the gate itself.
Vec3 WayToPoint(const Knot& knot, const Vec3& velocity) {
  const float before_m =
      knot.gate.direction ? kRacingLine.lining_up_share * std::max(knot.point.dot(knot.way), 0.0F)
                          : 0;
  const Vec3 way = UnitOr(knot.point - knot.way * before_m, knot.way);
  return UnitOr(way + (way - UnitOr(velocity, way)) * kRacingLine.nose_lead_share, way);
}

// Cubic pieces from the ship through the knots, with the greatest speed all along them.
class RacingLine {
 public:
  RacingLine(const Situation& situation, const Knots& knots, float top_mps, bool goes_on);

  // What it has at this distance along, under a limit.
  Vec3 VelocityAt(float along_m, float limit_mps) const;
  // The limit with which it passes the last gate of its order when that is due.
  float SpeedToBeOnTime(const Knots& knots, float left_s) const;

 private:
  struct Sample {
    Vec3 way;
    float step_m;  // From the one before.
    float speed_mps;
  };

  void AddLeg(const Vec3& from, const Vec3& from_way, const Knot& to, float top_mps);

  const Situation& situation_;
  float share_;
  absl::InlinedVector<Sample, kMostKnots * kSamplesPerLeg + 1> samples_;
};

RacingLine::RacingLine(const Situation& situation, const Knots& knots, float top_mps, bool goes_on)
    : situation_(situation),
      share_(std::min(kRacingLine.thrust_ratio * situation.BrakingShare(), 1.0F)) {
  const Agility& agility = situation.agility;
  const Vec3& velocity = situation.forecast.settled_velocity;
  // A slow ship can set out any way, and best does so along the arc that ends as the gate needs.
  const Vec3 chord = UnitOr(knots[0].point, knots[0].way);
  const Vec3 arc = UnitOr(chord * 3 - knots[0].way, chord);
  const float free_mps = std::sqrt(agility.cornering_mps2 * knots[0].point.norm() / 2);
  const float bound = std::min(Square(velocity.norm() / (free_mps + 1e-3F)), 1.0F);
  const Vec3 way = UnitOr(UnitOr(velocity, arc) * bound + arc * (1 - bound), arc);
  samples_.push_back({way, 0, top_mps});
  for (size_t i = 0; i < knots.size(); ++i)
    AddLeg(i > 0 ? knots[i - 1].point : Vec3::Zero(), i > 0 ? knots[i - 1].way : way, knots[i],
           top_mps);
  if (goes_on) samples_.back().speed_mps /= 2;
  const float decel_mps2 = share_ * agility.braking_mps2;
  for (size_t i = samples_.size() - 1; i > 0; --i) {
    const Sample& next = samples_[i];
    samples_[i - 1].speed_mps =
        std::min(samples_[i - 1].speed_mps,
                 std::sqrt(Square(next.speed_mps) + 2 * decel_mps2 * next.step_m));
  }
}

void RacingLine::AddLeg(const Vec3& from, const Vec3& from_way, const Knot& to, float top_mps) {
  const Vec3 chord = to.point - from;
  const float length_m = std::max(chord.norm(), 1e-3F);
  const Vec3 leaving = from_way * length_m;
  const Vec3 arriving = to.way * length_m;
  for (size_t i = 1; i <= kSamplesPerLeg; ++i) {
    const float t = static_cast<float>(i) / kSamplesPerLeg;
    const Vec3 slope = chord * (6 * t * (1 - t)) + leaving * ((1 - t) * (1 - 3 * t)) +
                       arriving * (t * (3 * t - 2));
    const Vec3 before = samples_.back().way;
    const Vec3 way = UnitOr(slope, before);
    const float step_m = slope.norm() / kSamplesPerLeg;
    const float bend_m = step_m / (AngleBetween(before, way) + 1e-5F);
    samples_.push_back(
        {way, step_m,
         std::min({top_mps, to.gate.speed_mps,
                   situation_.agility.SpeedRound(bend_m, kRacingLine.cornering_ratio * share_)})});
  }
}

Vec3 RacingLine::VelocityAt(float along_m, float limit_mps) const {
  size_t i = 1;
  for (; i + 1 < samples_.size() && along_m > samples_[i].step_m; ++i)
    along_m -= samples_[i].step_m;
  const Sample& before = samples_[i - 1];
  const float share = std::min(along_m / (samples_[i].step_m + 1e-6F), 1.0F);
  return UnitOr(before.way + (samples_[i].way - before.way) * share, before.way) *
         std::min(Mix(before.speed_mps, samples_[i].speed_mps, share), limit_mps);
}

float RacingLine::SpeedToBeOnTime(const Knots& knots, float left_s) const {
  size_t last = 0;
  while (last + 1 < knots.size() && knots[last].gate.left_m > 0) ++last;
  const Agility& agility = situation_.agility;
  const auto time_at = [&](float limit_mps) {
    float speed_mps = situation_.forecast.settled_velocity.norm();
    float time_s = knots[last].gate.left_m / limit_mps;
    for (const Sample& sample : std::span(samples_).subspan(1, (last + 1) * kSamplesPerLeg)) {
      const float wanted_mps = std::min(sample.speed_mps, limit_mps);
      const float accel_mps2 =
          share_ * (wanted_mps > speed_mps ? agility.accel.x() : -agility.braking_mps2);
      const float changing_m =
          std::min((Square(wanted_mps) - Square(speed_mps)) / (2 * accel_mps2), sample.step_m);
      const float end_mps =
          std::sqrt(std::max(Square(speed_mps) + 2 * accel_mps2 * changing_m, 1e-6F));
      time_s += 2 * changing_m / (speed_mps + end_mps) + (sample.step_m - changing_m) / end_mps;
      speed_mps = end_mps;
    }
    return time_s;
  };
  float low_mps = 0;
  float high_mps = situation_.vehicle().top_speed_mps;
  for (int i = 0; i < kRacingLine.bisections; ++i) {
    const float middle_mps = (low_mps + high_mps) / 2;
    (time_at(middle_mps) > left_s ? low_mps : high_mps) = middle_mps;
  }
  return high_mps;
}

}  // namespace

Intent FlyPath(const Situation& in_world, const Goal::Path& goal, Navigator& navigator) {
  const Forecast against_path = in_world.Against(goal.drift);
  const Situation situation = in_world.With(against_path);
  const auto carried = [&](const Intent& intent) {
    return goal.drift.isZero() ? intent : Carried(in_world, goal.drift, intent);
  };
  const Agility& agility = situation.agility;
  const float lag_s = agility.travel_response_s + agility.travel_lag_s +
                      situation.think_interval_s() / 2 +
                      (agility.strafes ? 0 : agility.TurnTime(kPi / 8));
  const Vec3& velocity = situation.forecast.settled_velocity;
  auto [knots, goes_on] = GatherGates(situation, goal, lag_s);
  if (knots.empty()) {
    return carried({.velocity = velocity,
                    .reach_m = velocity.norm() * lag_s,
                    .attitude = {.facing = Nose(situation.motion().world_from_body)}});
  }
  const Gate next = knots[0].gate;
  ComeRound(situation, knots);
  if (!agility.follows_nose()) CutCorners(situation, knots);
  ChooseWays(situation, knots);
  // A limit that is the order's own ends with it, unlike one that lets a squad keep up.
  const float top_mps =
      goal.speed_mps < goal.first->speed_mps ? goal.speed_mps : situation.vehicle().top_speed_mps;
  const RacingLine line(situation, knots, top_mps, goes_on);
  const float limit_mps = next.due_at_s
                              ? line.SpeedToBeOnTime(knots, -situation.Since(*next.due_at_s) -
                                                                situation.forecast.ahead_s)
                              : kFar;
  const float lead_m = kRacingLine.lead_lags * lag_s * velocity.norm();
  Vec3 wanted = line.VelocityAt(lead_m, limit_mps);
  if (agility.follows_nose()) wanted = WayToPoint(knots[0], velocity) * wanted.norm();

  const Intent routed =
      navigator.Steer(in_world, {.goal = next.point,
                                 .speed_mps = std::min({top_mps, next.speed_mps, limit_mps}),
                                 .radius_m = next.radius_m,
                                 .goal_velocity = goal.drift});
  if (!navigator.is_direct()) return routed;
  // Its main thruster is its strongest, so the nose leads into the bend.
  const Vec3 later = line.VelocityAt(kRacingLine.nose_leads * lead_m, limit_mps);
  return carried(
      {.velocity = wanted,
       .reach_m =
           std::min(knots[0].point.norm(), std::max(3 * lead_m, 2 * situation.vehicle().radius_m)),
       .attitude = {.facing = TravelFacing(situation, UnitOr(agility.strafes ? later : wanted,
                                                             situation.LevelHeading()))},
       .dwelling = limit_mps < situation.vehicle().cruise_mps});
}

}  // namespace sortie::pilot::thruster
