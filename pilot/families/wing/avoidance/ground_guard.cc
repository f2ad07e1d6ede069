#include "pilot/families/wing/avoidance/ground_guard.h"

#include "absl/strings/str_format.h"
#include "pilot/core/explain.h"
#include "pilot/families/wing/guidance/guidance.h"

namespace sortie::pilot::wing {
namespace {

struct GroundGuardTuning {
  // The forecast of a pull-out may be off by this share of its depth. Less, and an aircraft that
  // pulls worse than was learnt touches the ground; more, and it will not dive at all.
  float doubt = 0.12F;
  // The setpoint must be safe for this long past the next decision, and for longer before control
  // is handed back. Less steps in at the last moment, and again and again; more holds on
  // needlessly.
  float spare_s = 0.1F;
  float hand_back_s = 1.5F;
  // The same outside combat, where its hands are slower and nothing is gained by waiting.
  float calm_spare_s = 0.5F;
  float calm_hand_back_s = 4;
  // No rollout is made when the level is further below than a half roll, this time and this many
  // turn radii. Less misses a danger; more only costs time.
  float deepest_s = 1;
  float deepest_radii = 4;
  // A later way out is taken only at under this share of the cost. More flits between them; less
  // keeps a worse one.
  float better_cost = 0.8F;
  // The cost of a crash. Too little, and a long near miss counts as worse.
  float crash_cost = 1e6F;
  // The cost of not joining a way along a valley, where a second at no clearance costs 1. More
  // gives it up for a turn that scrapes a wall; less holds to one that it has lost.
  float astray_cost = 0.3F;

  // The climb of a way out. Steeper runs out of speed; shallower clears less.
  float climb = Radians(40);
  // How long the ways out go straight before they turn. The first is tried first. Longer ones need
  // more room ahead; shorter ones turn before they have climbed.
  float usual_straight_s = 6;
  float short_straight_s = 3;
  float long_straight_s = 14;
  // Those that first swing wide do so by this angle, or from a steep dive by these, in radians, for
  // these times. More needs room on the other side; less gains none for the turn.
  float swing = Radians(25);
  float short_swing_s = 4;
  float short_dive_swing = 1;
  float long_swing_s = 7;
  float long_dive_swing = 2.2F;
  // Sines of descent. Beyond the first it pulls all that it has; beyond the second it holds the
  // corner speed, and puts off the turn of a wide swing; beyond the third it rolls to its heading
  // at once. Larger ones pull out lower; smaller ones spend speed and room early.
  float sinking = 0.15F;
  float diving = 0.3F;
  float steep_dive = 0.7F;
  // Its turn takes this share of the sustained load, and at least this, rising to the g limit
  // between these multiples of the stall speed. More load bleeds the speed to climb with; less
  // turns wide.
  float sustained_share = 0.85F;
  float least_turn_g = 1.2F;
  float spare_speed_from = 1.5F;
  float spare_speed_to = 2.3F;

  // A way along a valley is flown for this long, to see that it can be joined. Less trusts a turn
  // that it cannot make; more costs time.
  float joining_s = 14;
  // One is sought only under this sine of climb or dive, and not within this time of finding none.
  // Steeper is not what it was planned for; sooner spends every decision on a dead end.
  float valley_steepness = 0.45F;
  float dead_end_s = 0.5F;

  // A rollout ends after this turn or this time. Less leads into dead ends; more costs time.
  float circle = Radians(280);
  float longest_s = 70;
  // Or above everything, with the path's sine and the lift's upward part over these. Less ends it
  // while it may still come down again.
  float escaped_climb = 0.05F;
  float escaped_upright = 0.5F;
  // The turn stops counting between these sines of the path, since near the vertical the heading
  // spins. Higher counts that as a circle.
  float vertical_to = 0.9F;
  float vertical_from = 0.8F;
  // A step covers this share of the clearance, within these times, and is finer at first. Longer
  // steps miss thin obstacles and misjudge the roll; shorter ones cost time.
  float step_clearances = 0.7F;
  float least_step_s = 0.1F;
  float early_s = 3;
  float early_step_s = 0.2F;
  float late_step_s = 0.4F;
  // How far the level is searched from each step. More makes each query dearer; less needs more of
  // them.
  float search_clearances = 4;
  // The most clearance that is kept on every side. The rest is a hard deck, which is kept only from
  // the ground below. More, and every way out is flown to its end for as long as it is too low.
  float most_clearance_m = 300;
};
constexpr GroundGuardTuning kGroundGuard;

float ClearanceAllRound(const Situation& situation) {
  return std::min(situation.doctrine.airmanship().ground_clearance_m(),
                  kGroundGuard.most_clearance_m);
}

}  // namespace

Setpoint GroundGuard::SetpointFor(const WayOut& way, float time_s, const Path& path,
                                  const Situation& situation) {
  const Envelope& envelope = situation.envelope;
  const float speed_mps = path.speed_mps;
  const bool turns =
      time_s >= way.straight_s && !(way.heading && path.ahead.z() < -kGroundGuard.diving);
  // Once it has stopped sinking, it spends on the turn only the speed that it has to spare.
  const float load =
      path.ahead.z() < -kGroundGuard.sinking || !turns || way.all_out
          ? kFar
          : std::lerp(std::max(kGroundGuard.sustained_share * envelope.SustainedLoad(speed_mps),
                               kGroundGuard.least_turn_g),
                      envelope.max_g,
                      Ramp(speed_mps / envelope.stall_mps(), kGroundGuard.spare_speed_from,
                           kGroundGuard.spare_speed_to));
  // From a steep dive, the roll decides which way it comes out.
  if (way.heading && path.ahead.z() < -kGroundGuard.steep_dive)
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
          .speed_mps = path.ahead.z() < -kGroundGuard.diving ? envelope.corner_mps() : kFar};
}

GroundGuard::Verdict GroundGuard::Try(const Situation& situation, const Setpoint& first,
                                      float first_s, const WayOut& way, float worst) {
  const float clearance_m = ClearanceAllRound(situation);
  const float hull_m = situation.vehicle().radius_m;
  const Position& start = situation.self.motion.position;
  const auto floor_m = static_cast<float>(situation.self.floor_m() - start.z());
  const float top_m =
      std::max(static_cast<float>(situation.scene.level.top_m() - start.z()), floor_m);
  const LevelView level = situation.level().Without(kMoving);
  const std::optional<float> bodies_mps =
      level.TopSpeedNear(start, situation.motion().velocity.norm() * kGroundGuard.longest_s);
  PointMass point_mass(situation);
  Setpoint setpoint = first;
  Verdict verdict;
  float turned = 0;
  AirRoute::Fix fix = way.valley != nullptr ? way.valley->fix() : AirRoute::Fix();
  float free_m = 0;  // It can go this much further before the level could be too near.
  for (float time_s = 0;
       time_s < kGroundGuard.longest_s && turned < kGroundGuard.circle && verdict.cost <= worst;) {
    const Path before = point_mass.path();
    const Vec3 from = point_mass.moved();
    float dt_s = std::clamp(
        kGroundGuard.step_clearances * clearance_m / before.speed_mps, kGroundGuard.least_step_s,
        time_s < kGroundGuard.early_s ? kGroundGuard.early_step_s : kGroundGuard.late_step_s);
    if (time_s < first_s) {
      dt_s = std::min(dt_s, first_s - time_s + 1e-3F);
    } else {
      if (before.ahead.z() > kGroundGuard.escaped_climb &&
          before.top.z() > kGroundGuard.escaped_upright && from.z() > top_m + clearance_m)
        break;
      setpoint = way.valley != nullptr ? way.valley->SetpointAt(situation, from, before, fix)
                                       : SetpointFor(way, time_s - first_s, before, situation);
      if (way.valley != nullptr && time_s > first_s + kGroundGuard.joining_s) {
        if (way.valley->IsJoined(situation, from, before, fix)) break;
        if (verdict.cost == 0) verdict.cost = kGroundGuard.astray_cost;
        if (time_s > first_s + 2 * kGroundGuard.joining_s) break;
      }
    }
    point_mass.Step(setpoint, dt_s);
    time_s += dt_s;
    if (time_s > first_s + way.straight_s && before.ahead.z() > -kGroundGuard.steep_dive)
      turned +=
          way.turn * TurnTo(before.heading(), point_mass.path().heading()) *
          Ramp(std::abs(before.ahead.z()), kGroundGuard.vertical_to, kGroundGuard.vertical_from);

    const Vec3& at = point_mass.moved();
    const float step_m = (at - from).norm();
    free_m -= step_m + bodies_mps.value_or(0) * dt_s;
    const float margin_m = kGroundGuard.doubt * std::max(-at.z(), 0.0F);
    if (free_m > margin_m || at.z() > top_m + clearance_m + margin_m) continue;
    Level::Surface nearest =
        level.Nearest(Moved(start, at), kGroundGuard.search_clearances * clearance_m + margin_m);
    if (bodies_mps) {
      const Level::Surface later =
          situation.level().NearestLater(Moved(start, at), time_s, nearest.distance_m);
      if (later.piece != nullptr) nearest = later;
    }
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
      verdict.cost += kGroundGuard.crash_cost / (1 + time_s);
      break;
    }
    if (free_m < margin_m) verdict.cost += Square((margin_m - free_m) / clearance_m) * dt_s;
  }
  return verdict;
}

std::optional<GroundGuard::Verdict> GroundGuard::TryDeck(const Situation& situation,
                                                         const Setpoint& first, float first_s) {
  const float deck_m = situation.doctrine.airmanship().ground_clearance_m();
  if (deck_m <= kGroundGuard.most_clearance_m) return std::nullopt;
  const auto judge = [&](const Vec3& at, float in_s) -> std::optional<Verdict> {
    const Position point = Moved(situation.self.motion.position, at);
    const float wanted_m = deck_m + kGroundGuard.doubt * std::max(-at.z(), 0.0F);
    const float height_m = std::min(situation.level().Raycast(point, -Vec3::UnitZ(), wanted_m),
                                    static_cast<float>(point.z() - situation.self.floor_m()));
    if (height_m >= wanted_m) return std::nullopt;
    return Verdict{.gap_m = height_m - situation.vehicle().radius_m,
                   .in_s = in_s,
                   .surface = at - Vec3::UnitZ() * height_m};
  };
  if (auto already = judge(Vec3::Zero(), 0)) return already;

  const WayOut way{kGroundGuard.climb, 1, kGroundGuard.longest_s};
  PointMass point_mass(situation);
  Setpoint setpoint = first;
  Vec3 lowest = Vec3::Zero();
  float lowest_s = 0;
  for (float time_s = 0;
       time_s < first_s || (point_mass.path().ahead.z() < 0 && time_s < kGroundGuard.longest_s);) {
    if (time_s >= first_s) setpoint = SetpointFor(way, 0, point_mass.path(), situation);
    point_mass.Step(setpoint, kGroundGuard.early_step_s);
    time_s += kGroundGuard.early_step_s;
    if (point_mass.moved().z() > lowest.z()) continue;
    lowest = point_mass.moved();
    lowest_s = time_s;
  }
  return judge(lowest, lowest_s);
}

bool GroundGuard::FindValley(const Situation& situation, const Setpoint& first, float first_s) {
  if (situation.in_combat || situation.feels_its_way() ||
      std::abs(situation.path().ahead.z()) > kGroundGuard.valley_steepness ||
      situation.Since(dead_end_at_s_) < kGroundGuard.dead_end_s)
    return false;
  PointMass point_mass(situation);
  Setpoint setpoint = first;
  for (float left_s = first_s; left_s > 0; left_s -= kGroundGuard.early_step_s)
    point_mass.Step(setpoint, std::min(left_s, kGroundGuard.early_step_s));
  std::optional<ValleyWay> found = ValleyWay::Find(situation, point_mass);
  const bool is_safe = found && Try(situation, first, first_s, {.valley = &*found}, 0).cost == 0;
  if (!is_safe) dead_end_at_s_ = situation.now_s();
  // One that it cannot quite fly may still be the best that there is.
  if (is_safe || (found && !valley_)) valley_ = std::make_unique<ValleyWay>(std::move(*found));
  return is_safe;
}

void GroundGuard::Check(const Situation& situation, const Setpoint& wanted) {
  const Envelope& envelope = situation.envelope;
  const float speed_mps = situation.path().speed_mps;
  const float first_s =
      situation.forecast.ahead_s + situation.think_interval_s() +
      (active_ ? (situation.in_combat ? kGroundGuard.hand_back_s : kGroundGuard.calm_hand_back_s)
       : situation.in_combat ? kGroundGuard.spare_s
                             : kGroundGuard.calm_spare_s);
  // No way out sinks further than a half roll and a half loop straight down.
  const float deepest_m =
      speed_mps * (first_s + envelope.RollTime(kPi, speed_mps) + kGroundGuard.deepest_s) +
      kGroundGuard.deepest_radii *
          TurnRadius(std::max(speed_mps, envelope.corner_mps()), envelope.max_g);
  const double room_m = situation.position().z() - deepest_m -
                        std::max(situation.scene.level.top_m(), situation.self.floor_m());
  const bool is_high = room_m > ClearanceAllRound(situation);
  const std::optional<Verdict> under_deck =
      room_m > situation.doctrine.airmanship().ground_clearance_m()
          ? std::nullopt
          : TryDeck(situation, wanted, first_s);
  follows_valley_ = false;
  if (is_high || under_deck) valley_.reset();
  if (is_high && !under_deck) {
    active_ = false;
    return;
  }
  if (valley_) {
    valley_->Advance(situation);
    if (Try(situation, wanted, first_s, {.valley = valley_.get()}, 0).cost == 0) {
      active_ = false;
      return;
    }
  }

  // The one that it had comes first, with the turn where it was.
  if (active_) way_.straight_s = std::max(way_.straight_s - situation.Since(chosen_at_s_), 0.0F);
  chosen_at_s_ = situation.now_s();
  const float side = Sign(situation.path().bank());
  if (under_deck && (!active_ || way_.climb < kGroundGuard.climb))
    way_ = {kGroundGuard.climb, side, kGroundGuard.usual_straight_s};
  const auto wide = [&](float turn, float straight_s, float steep_swing) {
    const bool steep = situation.path().ahead.z() < -kGroundGuard.steep_dive;
    return WayOut{
        steep ? kGroundGuard.climb : kGroundGuard.climb / 4, turn, straight_s,
        Turned(situation.path().heading(), -turn * (steep ? steep_swing : kGroundGuard.swing))};
  };
  const std::array<WayOut, 15> ways = {
      {way_,
       {kGroundGuard.climb, side, kGroundGuard.usual_straight_s},
       {kGroundGuard.climb, -side, kGroundGuard.usual_straight_s},
       {kGroundGuard.climb, side, 0},
       {kGroundGuard.climb, -side, 0},
       {0, side, 0},
       {0, -side, 0},
       {kGroundGuard.climb, side, kGroundGuard.short_straight_s},
       {kGroundGuard.climb, -side, kGroundGuard.short_straight_s},
       {kGroundGuard.climb, side, kGroundGuard.long_straight_s},
       {kGroundGuard.climb, -side, kGroundGuard.long_straight_s},
       wide(side, kGroundGuard.short_swing_s, kGroundGuard.short_dive_swing),
       wide(-side, kGroundGuard.short_swing_s, kGroundGuard.short_dive_swing),
       wide(side, kGroundGuard.long_swing_s, kGroundGuard.long_dive_swing),
       wide(-side, kGroundGuard.long_swing_s, kGroundGuard.long_dive_swing)}};
  Verdict wanted_verdict = under_deck.value_or(Verdict());
  for (const WayOut& way : ways) {
    if (under_deck) break;
    if (way.all_out) continue;
    const Verdict verdict = Try(situation, wanted, first_s, way, 0);
    if (wanted_verdict.cost == 0) wanted_verdict = verdict;
    if (verdict.cost > 0) continue;
    way_ = way;
    valley_.reset();
    active_ = false;
    return;
  }
  if (!under_deck && FindValley(situation, wanted, first_s)) {
    active_ = false;
    return;
  }
  active_ = true;
  float least = kFar;
  for (const WayOut& way : ways) {
    const float cost = is_high ? 0 : Try(situation, wanted, 0, way, least).cost;
    if (cost >= kGroundGuard.better_cost * least) continue;
    least = cost;
    way_ = way;
    if (least == 0) break;
  }
  // It never counts on these, since they spend the speed that it needs to climb.
  for (const float turn : {side, -side}) {
    if (least == 0) break;
    const WayOut way{.turn = turn, .all_out = true};
    const float cost = Try(situation, wanted, 0, way, least).cost;
    if (cost >= kGroundGuard.better_cost * least) continue;
    least = cost;
    way_ = way;
  }
  if (valley_ && least > 0) {
    follows_valley_ = Try(situation, wanted, 0, {.valley = valley_.get()}, least).cost < least;
    if (!follows_valley_) valley_.reset();
  }
  if (situation.why == nullptr) return;
  Explain(situation, wanted_verdict);
  if (!under_deck) ExplainWays(situation, wanted, wanted_verdict, std::span(ways).subspan(1));
}

Setpoint GroundGuard::Escape(const Situation& situation) const {
  if (follows_valley_) {
    AirRoute::Fix fix = valley_->fix();
    return valley_->SetpointAt(situation, Vec3::Zero(), situation.path(), fix);
  }
  return SetpointFor(way_, situation.Since(chosen_at_s_), situation.path(), situation);
}

void GroundGuard::ExplainWays(const Situation& situation, const Setpoint& wanted,
                              const Verdict& wanted_verdict, std::span<const WayOut> ways) const {
  WeighedOptions& options = *situation.why->mutable_avoidance_options();
  const auto tell = [&](const WayOut& way, bool is_chosen) {
    const std::string name =
        way.valley != nullptr
            ? "follow a valley"
            : absl::StrFormat(
                  "%s%s %s%s", way.climb > 0 ? "climb, " : "", way.all_out ? "break" : "turn",
                  way.turn > 0 ? "right" : "left",
                  way.straight_s > 0 ? absl::StrFormat(" in %.0f s", way.straight_s) : "");
    if (std::ranges::count(options, name, &v1::WeighedOption::name) == 0)
      AddOption(name, is_chosen, {{"ground", Try(situation, wanted, 0, way, kFar).cost}}, options);
  };
  options.Clear();
  AddOption("as wanted", /*is_chosen=*/false, {{"ground", wanted_verdict.cost}}, options);
  tell(follows_valley_ ? WayOut{.valley = valley_.get()} : way_, /*is_chosen=*/true);
  for (const WayOut& way : ways) {
    if (options.size() < kMostOptions) tell(way, /*is_chosen=*/false);
  }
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
