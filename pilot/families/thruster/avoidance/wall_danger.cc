#include "pilot/families/thruster/avoidance/wall_danger.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::thruster {
namespace {

struct WallDangerTuning {
  // The wanted gap grows by the distance flown in this time. Longer slows it more in a narrow
  // place.
  float gap_per_speed_s = 0.035F;
  // Of the wanted gap, for the stop, which is only a way out and so may pass closer than the path
  // that will really be flown. Higher makes it brake earlier.
  float stop_gap_share = 0.7F;
  // Times the clearance, with whiskers. Less lets a corner of the hull slip between the felt
  // points.
  float felt_clearance = 1.6F;
  // For having none of the wanted gap. Higher keeps to the middle, and balks at narrow openings.
  float proximity_cost = 0.25F;
  // Below this share of the wanted gap an error of the model could mean a touch, which costs up to
  // this much more. Lower grazes walls; higher refuses gaps that the hull would fit.
  float margin_share = 0.35F;
  float margin_cost = 2;
  // A crash at cruise speed counts as this many radii of overrun. Less does not prefer the slower
  // one.
  float crash_speed_radii = 4;

  // Surfaces are gathered as far as the rollouts reach, plus this many radii, from a ball of at
  // least this many. A smaller ball misses walls; a larger one costs CPU.
  float gather_extra_radii = 1.2F;
  float least_gather_radii = 2;

  // The angles at which the room to turn is checked. Fewer let a corner hit between two of them.
  std::array<float, 4> swings_rad = {Radians(30), Radians(60), Radians(90), Radians(120)};
  // A longer turn is checked as a yaw, since the controller flies it as one.
  float flat_turn_rad = Radians(150);

  // A sidestep is sought in this even number of directions, at these distances, to be clear for
  // this far onwards. More finds smaller openings, for more sweeps.
  int sidestep_spokes = 12;
  std::array<float, 4> sidestep_radii = {0.15F, 0.35F, 0.7F, 1.1F};
  float sidestep_ahead_radii = 1.5F;
  // It has to give this share of the clearance, or gain this share. Less takes useless sidesteps.
  float sidestep_gap_share = 0.6F;
  float sidestep_gain_share = 0.1F;
  // The way out leads from surfaces within this many clearances. More heeds walls that do not
  // matter.
  float way_out_clearances = 2;

  // Among moving pieces, a stop has to stay clear for this long. It is tried in so many steps, and
  // being struck in the first costs this. Less of either waits in the path of something.
  float linger_s = 1;
  int linger_steps = 3;
  float linger_cost = 6;

  // Walls within this many wanted gaps are explained. It has no effect on the flying.
  float explained_gaps = 2;
};
constexpr WallDangerTuning kWallDanger;

WallDanger::Leg LegOf(const PathRollout& path, const TurnRollout& turn, int leg) {
  return {turn.hulls[leg],      path.points[leg],  path.points[leg + 1],
          path.speeds_mps[leg], leg >= kHeldSteps, {path.times_s[leg], path.times_s[leg + 1]}};
}

}  // namespace

WallDanger::WallDanger(const Situation& situation, const RolloutExtent& extent,
                       const Intent& intent, HullSweep& sweep)
    : situation_(situation),
      sweep_(sweep),
      hull_now_(HullBox::AtRest(situation.vehicle(), situation.motion().world_from_body)),
      clearance_m_(2 * intent.wall_clearance_share * situation.vehicle().frontal_radius_m *
                   situation.doctrine.flying().wall_clearance() *
                   (situation.feels_its_way() ? kWallDanger.felt_clearance : 1)) {
  const Vec3& velocity = situation.forecast.settled_velocity;
  const auto [length_m, ahead_m, speed_mps] = extent;
  const Vec3 centre = UnitOr(velocity, Vec3::Zero()) * ahead_m;
  const ShipHandle ignored = intent.ignores_pieces ? intent.ignored : situation.self.parent;
  sweep.Gather(
      situation.level().Ignoring(ignored), situation.position(), centre,
      std::max(length_m - centre.norm(),
               kWallDanger.least_gather_radii * situation.vehicle().radius_m) +
          kWallDanger.gather_extra_radii * situation.vehicle().radius_m +
          WantedGap(speed_mps, /*is_escape=*/false),
      situation.forecast.ahead_s,
      std::min(2 * length_m / (speed_mps + 1e-3F) + kWallDanger.linger_s, Body::kForeseenS));
  if (sweep.body_velocity().norm() < situation.vehicle().top_speed_mps)
    body_velocity_ = situation.Confined(sweep.body_velocity());
  gap_now_m_ = sweep.Sweep(hull_now_, Vec3::Zero(), Vec3::Zero(), clearance_m_).size_m;
}

float WallDanger::WantedGap(float speed_mps, bool is_escape) const {
  return (clearance_m_ +
          (kWallDanger.gap_per_speed_s + situation_.agility.straying_s) * speed_mps) *
         (is_escape ? kWallDanger.stop_gap_share : 1);
}

WallDanger::Pass WallDanger::Sweep(const Leg& leg) const {
  const float wanted_m = WantedGap(leg.speed_mps, leg.is_escape);
  const Gap gap = sweep_.Sweep(leg.hull, leg.from, leg.to, wanted_m, leg.times);
  const float share = std::max(gap.size_m / wanted_m, -1.0F);
  return {gap, kWallDanger.proximity_cost * Square(1 - share),
          kWallDanger.margin_cost * std::max(0.0F, 1 - share / kWallDanger.margin_share),
          gap.size_m < std::min(0.0F, gap_now_m_ - clearance_m_ / 2)};
}

WallDanger::Verdict WallDanger::Judge(const PathRollout& path, const TurnRollout& turn,
                                      float give_up_cost) const {
  Verdict verdict;
  float worst_cost = 0;
  const float cruise_mps = situation_.vehicle().cruise_mps;
  for (int leg = 0; leg < kRolloutLegs && verdict.cost < give_up_cost; ++leg) {
    const Pass pass = Sweep(LegOf(path, turn, leg));
    const Gap& gap = pass.gap;
    const float cost = pass.proximity_cost + pass.margin_cost;
    verdict.gap_m = std::min(verdict.gap_m, gap.size_m);
    verdict.cost += cost;
    if (cost > worst_cost) {
      worst_cost = cost;
      verdict.away = situation_.Confined(gap.away);
    }
    if (pass.crashes) {
      // A crash. Of several, the best is the latest and the slowest, not the one that comes out on
      // the other side.
      const float left_m = (path.points.back() - path.points[leg] -
                            path.rest_velocity * (path.times_s.back() - path.times_s[leg]))
                               .norm();
      verdict.cost += cost * static_cast<float>(kRolloutLegs - 1 - leg) +
                      kWallDanger.margin_cost *
                          (left_m / situation_.vehicle().radius_m +
                           kWallDanger.crash_speed_radii * path.speeds_mps[leg] / cruise_mps);
      return verdict;
    }
  }
  if (verdict.cost < give_up_cost)
    verdict.cost += LingeringCost(turn.hulls.back(), path.points.back(), path.rest_velocity,
                                  path.times_s.back());
  return verdict;
}

float WallDanger::LingeringCost(const HullBox& hull, const Vec3& at, const Vec3& velocity,
                                float time_s) const {
  if (!sweep_.has_bodies()) return 0;
  // Beside a body that it does not move with, it needs the time to get going as well.
  const float linger_s =
      kWallDanger.linger_s + (body_velocity_ - velocity).norm() / situation_.agility.cornering_mps2;
  const float step_s = linger_s / kWallDanger.linger_steps;
  for (int step = 0; step < kWallDanger.linger_steps; ++step) {
    const float from_s = step_s * static_cast<float>(step);
    const Vec3 from = at + velocity * from_s;
    const Vec3 to = from + velocity * step_s;
    if (Sweep({hull, from, to, 0, true, {time_s + from_s, time_s + from_s + step_s}}).crashes)
      return kWallDanger.linger_cost * (1 - from_s / linger_s);
  }
  return 0;
}

bool WallDanger::HasRoomToTurn(const Vec3& at, float time_s, const Vec3& facing) const {
  if (hull_now_.is_ball) return true;
  const Quat& attitude = situation_.motion().world_from_body;
  const Vec3 nose = Nose(attitude);
  const float angle = AngleBetween(nose, facing);
  const Vec3 axis = angle > kWallDanger.flat_turn_rad ? Vec3(attitude * Vec3::UnitZ())
                                                      : UnitOr(nose.cross(facing), Vec3::UnitZ());
  const float margin_m = kWallDanger.margin_share * clearance_m_;
  for (const float swing : kWallDanger.swings_rad) {
    if (swing > angle) break;
    HullBox hull = hull_now_;
    hull.world_from_body = (Rotation(axis * swing) * attitude).toRotationMatrix();
    if (sweep_.Sweep(hull, at, at, margin_m, {time_s, time_s}).size_m < margin_m) return false;
  }
  return true;
}

Vec3 WallDanger::Sidestep(const Vec3& direction, float distance_m) const {
  const float hull_m = situation_.vehicle().radius_m;
  const Vec3 ahead = direction * std::min(distance_m, kWallDanger.sidestep_ahead_radii * hull_m);
  const Vec3 right = situation_.RightOf(direction);
  const Vec3 up = right.cross(direction);
  for (const float out_radii : kWallDanger.sidestep_radii) {
    Vec3 best = Vec3::Zero();
    float widest_m = std::min(kWallDanger.sidestep_gap_share * clearance_m_,
                              gap_now_m_ + kWallDanger.sidestep_gain_share * clearance_m_);
    for (int i = 0; i < kWallDanger.sidestep_spokes;
         i += situation_.plane ? kWallDanger.sidestep_spokes / 2 : 1) {
      const float angle = 2 * kPi * static_cast<float>(i) / kWallDanger.sidestep_spokes;
      const Vec3 shift = (right * std::cos(angle) + up * std::sin(angle)) * (out_radii * hull_m);
      const float gap_m = sweep_.Sweep(hull_now_, shift, shift + ahead, clearance_m_).size_m;
      if (gap_m <= widest_m ||
          sweep_.Sweep(hull_now_, Vec3::Zero(), shift, clearance_m_).size_m < gap_now_m_ / 2)
        continue;
      best = shift;
      widest_m = gap_m;
    }
    if (!best.isZero()) return best;
  }
  return Vec3::Zero();
}

Vec3 WallDanger::WayOut() const {
  return situation_.Confined(
      sweep_.WayOut(hull_now_, kWallDanger.way_out_clearances * clearance_m_));
}

bool WallDanger::Explain(const Leg& leg, float in_s) const {
  const float wanted_m = WantedGap(leg.speed_mps, leg.is_escape);
  const Gap gap =
      sweep_.Sweep(leg.hull, leg.from, leg.to, kWallDanger.explained_gaps * wanted_m, leg.times);
  if (gap.away.isZero()) return true;
  const Position at = Moved(situation_.position(), (leg.from + leg.to) / 2);
  const Level::Surface surface = situation_.level().Nearest(at, kFar);
  v1::Danger& danger = *situation_.why->add_dangers();
  danger.set_kind("level");
  Write(Moved(at, -surface.away * surface.distance_m), danger.mutable_position());
  danger.set_gap_m(gap.size_m);
  danger.set_in_s(situation_.forecast.ahead_s + in_s);
  danger.set_severity(std::clamp(1 - gap.size_m / wanted_m, 0.0F, 1.0F));
  return gap.size_m >= 0;
}

void WallDanger::Explain(const PathRollout& path, const TurnRollout& turn, float step_s) const {
  for (int leg = 0; leg < kRolloutLegs; ++leg) {
    const float in_s = step_s * static_cast<float>(leg < kHeldSteps ? leg + 1 : 2 * leg - 2);
    if (!Explain(LegOf(path, turn, leg), in_s)) return;
  }
}

}  // namespace sortie::pilot::thruster
