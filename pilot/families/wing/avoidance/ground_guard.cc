#include "pilot/families/wing/avoidance/ground_guard.h"

#include "pilot/core/explain.h"
#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kSteep = Radians(40);
constexpr float kSwing = Radians(25);
constexpr float kSteepDive = 0.7F;  // Its sine.
// The forecast of a pull-out may be off by this share of its depth.
constexpr float kDoubt = 0.12F;
constexpr float kCircle = Radians(280);
constexpr float kLongestS = 70;
// Once it has stepped in, it hands back only a setpoint that could be flown this long.
constexpr float kHandBackS = 1.5F;
constexpr float kCrash = 1e6F;

}  // namespace

Setpoint GroundGuard::SetpointFor(const WayOut& way, float time_s, const Path& path,
                                  const Situation& situation) {
  const Envelope& envelope = situation.envelope;
  const float speed_mps = path.speed_mps;
  const bool turns = time_s >= way.straight_s && !(way.heading && path.ahead.z() < -0.3F);
  // Once it has stopped sinking, it spends on the turn only the speed that it has to spare.
  const float load =
      path.ahead.z() < -0.15F || !turns
          ? kFar
          : std::lerp(std::max(0.85F * envelope.SustainedLoad(speed_mps), 1.2F), envelope.max_g,
                      Ramp(speed_mps / envelope.stall_mps(), 1.5F, 2.3F));
  // From a steep dive, the roll decides which way it comes out.
  if (way.heading && path.ahead.z() < -kSteepDive)
    return {.lift = UnitOr(Across(*way.heading + Vec3::UnitZ() / 2, path.ahead), path.top) *
                    envelope.max_g,
            .speed_mps = envelope.corner_mps()};
  const Intent::Course course{.heading = way.heading.value_or(path.heading()),
                              .climb = turns ? way.climb / 2 : way.climb,
                              .turn = turns ? way.turn : 0};
  return {.lift = LiftFor(course, path, load, envelope, situation.scene.gravity),
          .holds_height = turns || way.heading,
          .max_load = load,
          // In a dive, more speed than it needs for its full g only widens the pull-out.
          .speed_mps = path.ahead.z() < -0.3F ? envelope.corner_mps() : kFar};
}

GroundGuard::Verdict GroundGuard::Try(const Situation& situation, const Setpoint& first,
                                      float first_s, const WayOut& way, float worst) {
  const float clearance_m = situation.doctrine.airmanship().ground_clearance_m();
  const float hull_m = situation.vehicle().radius_m;
  const Position& start = situation.self.motion.position;
  const auto floor_m = static_cast<float>(situation.self.felt_floor_m - start.z());
  const float top_m =
      std::max(static_cast<float>(situation.scene.level.top_m() - start.z()), floor_m);
  const LevelView level = situation.level();
  PointMass point_mass(situation);
  Setpoint setpoint = first;
  Verdict verdict;
  float turned = 0;
  float free_m = 0;  // It can go this much further before the level could be too near.
  for (float time_s = 0; time_s < kLongestS && turned < kCircle && verdict.badness <= worst;) {
    const Path before = point_mass.path();
    const Vec3 from = point_mass.moved();
    float dt_s = std::clamp(0.7F * clearance_m / before.speed_mps, 0.1F, time_s < 3 ? 0.2F : 0.4F);
    if (time_s < first_s) {
      dt_s = std::min(dt_s, first_s - time_s + 1e-3F);
    } else {
      if (before.ahead.z() > 0.05F && before.top.z() > 0.5F && from.z() > top_m + clearance_m)
        break;
      setpoint = SetpointFor(way, time_s - first_s, before, situation);
    }
    point_mass.Step(setpoint, dt_s);
    time_s += dt_s;
    if (time_s > first_s + way.straight_s && before.ahead.z() > -kSteepDive)
      turned += way.turn * TurnTo(before.heading(), point_mass.path().heading()) *
                Ramp(std::abs(before.ahead.z()), 0.9F, 0.8F);

    const Vec3& at = point_mass.moved();
    const float step_m = (at - from).norm();
    free_m -= step_m;
    const float doubt_m = kDoubt * std::max(-at.z(), 0.0F);
    if (free_m > doubt_m || at.z() > top_m + clearance_m + doubt_m) continue;
    Level::Surface nearest = level.Nearest(Moved(start, at), 4 * clearance_m + doubt_m);
    if (at.z() - floor_m < nearest.distance_m) nearest = {at.z() - floor_m, Vec3::UnitZ()};
    free_m = nearest.distance_m - clearance_m;
    if (nearest.distance_m < step_m && !level.Sees(Moved(start, from), Moved(start, at)))
      nearest.distance_m = 0;
    if (nearest.distance_m < verdict.gap_m + hull_m) {
      verdict.gap_m = nearest.distance_m - hull_m;
      verdict.in_s = time_s;
      verdict.surface = at - nearest.away * nearest.distance_m;
    }
    // Of two crashes, the later leaves more time for the model to be wrong.
    if (nearest.distance_m < hull_m / 2) {
      verdict.badness += kCrash / (1 + time_s);
      break;
    }
    if (free_m < doubt_m) verdict.badness += Square((doubt_m - free_m) / clearance_m) * dt_s;
  }
  return verdict;
}

void GroundGuard::Check(const Situation& situation, const Setpoint& wanted) {
  const Envelope& envelope = situation.envelope;
  const float speed_mps = situation.path().speed_mps;
  const float first_s =
      situation.forecast.ahead_s + situation.think_interval_s() + (active_ ? kHandBackS : 0.1F);
  // No way out sinks further than a half roll and a half loop straight down.
  const float deepest_m =
      speed_mps * (first_s + envelope.RollTime(kPi, speed_mps) + 1) +
      4 * TurnRadius(std::max(speed_mps, envelope.corner_mps()), envelope.max_g);
  if (situation.position().z() - deepest_m - situation.doctrine.airmanship().ground_clearance_m() >
      std::max(situation.scene.level.top_m(), situation.self.felt_floor_m)) {
    active_ = false;
    return;
  }

  // The one that it had comes first, with the turn where it was.
  if (active_) way_.straight_s = std::max(way_.straight_s - situation.Since(chosen_at_s_), 0.0F);
  chosen_at_s_ = situation.now_s();
  const float side = Sign(situation.path().bank());
  const auto wide = [&](float turn, float straight_s, float steep_swing) {
    const bool steep = situation.path().ahead.z() < -kSteepDive;
    return WayOut{steep ? kSteep : kSteep / 4, turn, straight_s,
                  Turned(situation.path().heading(), -turn * (steep ? steep_swing : kSwing))};
  };
  const std::array<WayOut, 15> ways = {{way_,
                                        {kSteep, side, 6},
                                        {kSteep, -side, 6},
                                        {kSteep, side, 0},
                                        {kSteep, -side, 0},
                                        {0, side, 0},
                                        {0, -side, 0},
                                        {kSteep, side, 3},
                                        {kSteep, -side, 3},
                                        {kSteep, side, 14},
                                        {kSteep, -side, 14},
                                        wide(side, 4, 1),
                                        wide(-side, 4, 1),
                                        wide(side, 7, 2.2F),
                                        wide(-side, 7, 2.2F)}};
  Verdict wanted_verdict;
  for (const WayOut& way : ways) {
    const Verdict verdict = Try(situation, wanted, first_s, way, 0);
    if (&way == ways.data()) wanted_verdict = verdict;
    if (verdict.badness > 0) continue;
    way_ = way;
    active_ = false;
    return;
  }
  active_ = true;
  float least = kFar;
  for (const WayOut& way : ways) {
    const float badness = Try(situation, wanted, 0, way, least).badness;
    if (badness >= 0.8F * least) continue;
    least = badness;
    way_ = way;
    if (least == 0) break;
  }
  if (situation.why != nullptr) Explain(situation, wanted_verdict);
}

Setpoint GroundGuard::Escape(const Situation& situation) const {
  return SetpointFor(way_, situation.Since(chosen_at_s_), situation.path(), situation);
}

void GroundGuard::Explain(const Situation& situation, const Verdict& verdict) {
  v1::Danger& danger = *situation.why->add_dangers();
  danger.set_kind("level");
  Write(Moved(situation.self.motion.position, verdict.surface), danger.mutable_position());
  danger.set_gap_m(verdict.gap_m);
  danger.set_in_s(verdict.in_s);
  danger.set_severity(Ramp(verdict.gap_m, situation.doctrine.airmanship().ground_clearance_m(), 0));
}

}  // namespace sortie::pilot::wing
