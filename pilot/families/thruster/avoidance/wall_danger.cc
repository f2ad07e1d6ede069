#include "pilot/families/thruster/avoidance/wall_danger.h"

#include "pilot/core/explain.h"

namespace sortie::pilot::thruster {
namespace {

// The wanted gap grows by the distance flown in this time.
constexpr float kGapPerSpeedS = 0.035F;
// Below this share of the wanted gap, an error of the model could mean a touch.
constexpr float kMarginShare = 0.35F;
// A corner of the hull could slip between the points that whiskers have felt.
constexpr float kFeltClearance = 1.6F;
constexpr float kDiscomfortCost = 0.25F;
constexpr float kMarginCost = 2;

}  // namespace

WallDanger::WallDanger(const Situation& situation, float max_speed_mps, float clearance_share,
                       float step_s, HullSweep& sweep)
    : situation_(situation),
      sweep_(sweep),
      hull_now_(HullBox::AtRest(situation.vehicle(), situation.motion().world_from_body)),
      clearance_m_(2 * clearance_share * situation.vehicle().frontal_radius_m *
                   situation.doctrine.flying().wall_clearance() *
                   (situation.feels_its_way() ? kFeltClearance : 1)) {
  const Agility& agility = situation.agility;
  const Vec3& velocity = situation.forecast.settled_velocity;
  const float held_s = kHeldSteps * step_s + agility.travel_lag_s;
  const float gain_mps = agility.accel.cwiseMax(agility.reverse_accel).maxCoeff() * held_s;
  const float speed_mps =
      std::min(velocity.norm() + gain_mps, std::max(max_speed_mps, velocity.norm()));
  const float weakest_mps2 =
      0.85F * (agility.must_turn() ? std::min(agility.braking_mps2, agility.accel.x())
                                   : agility.accel.cwiseMin(agility.reverse_accel).minCoeff());
  const float turn_s = agility.must_turn() ? agility.TurnTime(kPi) : 0;
  const float length_m = speed_mps * (held_s + turn_s) + Square(speed_mps) / (2 * weakest_mps2);
  // The faster the ship, the more surely its paths lie ahead of it.
  const Vec3 centre = velocity * (0.45F * length_m / std::max(velocity.norm(), 3 * gain_mps));
  sweep.Gather(situation.level(), situation.position(), centre,
               std::max(length_m - centre.norm(), 2 * situation.vehicle().radius_m) +
                   1.2F * situation.vehicle().radius_m + WantedGap(0, speed_mps));
  gap_now_m_ = sweep.Sweep(hull_now_, Vec3::Zero(), Vec3::Zero(), clearance_m_).size_m;
}

// The stop is only a way out, so it may pass closer than the path that will really be flown.
float WallDanger::WantedGap(int leg, float speed_mps) const {
  return (clearance_m_ + kGapPerSpeedS * speed_mps) * (leg < kHeldSteps ? 1 : 0.7F);
}

WallDanger::Verdict WallDanger::Judge(const PathRollout& path, const TurnRollout& turn,
                                      float give_up_cost) const {
  Verdict verdict;
  float worst_cost = 0;
  const float cruise_mps = situation_.vehicle().cruise_mps;
  for (int leg = 0; leg < kRolloutLegs && verdict.cost < give_up_cost; ++leg) {
    const float wanted_m = WantedGap(leg, path.speeds_mps[leg]);
    const Gap gap = sweep_.Sweep(turn.hulls[leg], path.points[leg], path.points[leg + 1], wanted_m);
    verdict.gap_m = std::min(verdict.gap_m, gap.size_m);
    const float share = std::max(gap.size_m / wanted_m, -1.0F);
    const float cost = kDiscomfortCost * Square(1 - share) +
                       kMarginCost * std::max(0.0F, 1 - share / kMarginShare);
    verdict.cost += cost;
    if (cost > worst_cost) {
      worst_cost = cost;
      verdict.away = situation_.Confined(gap.away);
    }
    if (gap.size_m < std::min(0.0F, gap_now_m_ - clearance_m_ / 2)) {
      // A crash. Of several, the best is the latest and the slowest, not the one that comes out on
      // the other side.
      const float left_m = (path.points.back() - path.points[leg]).norm();
      verdict.cost += cost * static_cast<float>(kRolloutLegs - 1 - leg) +
                      kMarginCost * (left_m / situation_.vehicle().radius_m +
                                     4 * path.speeds_mps[leg] / cruise_mps);
      break;
    }
  }
  return verdict;
}

bool WallDanger::HasRoomToTurn(const Vec3& at, const Vec3& facing) const {
  if (hull_now_.is_ball) return true;
  const Quat& attitude = situation_.motion().world_from_body;
  const Vec3 nose = Nose(attitude);
  const float angle = AngleBetween(nose, facing);
  const Vec3 axis = angle > Radians(150) ? Vec3(attitude * Vec3::UnitZ())
                                         : UnitOr(nose.cross(facing), Vec3::UnitZ());
  const float margin_m = kMarginShare * clearance_m_;
  for (const float swing : {Radians(30), Radians(60), Radians(90), Radians(120)}) {
    if (swing > angle) break;
    HullBox hull = hull_now_;
    hull.world_from_body = (Rotation(axis * swing) * attitude).toRotationMatrix();
    if (sweep_.Sweep(hull, at, at, margin_m).size_m < margin_m) return false;
  }
  return true;
}

Vec3 WallDanger::Sidestep(const Vec3& direction, float distance_m) const {
  constexpr int kSpokes = 12;
  const float hull_m = situation_.vehicle().radius_m;
  const Vec3 ahead = direction * std::min(distance_m, 1.5F * hull_m);
  const Vec3 right = situation_.RightOf(direction);
  const Vec3 up = right.cross(direction);
  for (const float out_radii : {0.15F, 0.35F, 0.7F, 1.1F}) {
    Vec3 best = Vec3::Zero();
    float widest_m = std::min(0.6F * clearance_m_, gap_now_m_ + 0.1F * clearance_m_);
    for (int i = 0; i < kSpokes; i += situation_.plane ? kSpokes / 2 : 1) {
      const float angle = 2 * kPi * static_cast<float>(i) / kSpokes;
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
  return situation_.Confined(sweep_.WayOut(hull_now_, 2 * clearance_m_));
}

void WallDanger::Explain(const PathRollout& path, const TurnRollout& turn, float step_s) const {
  constexpr float kWatchedGaps = 2;
  for (int leg = 0; leg < kRolloutLegs; ++leg) {
    const HullBox& hull = turn.hulls[leg];
    const float wanted_m = WantedGap(leg, path.speeds_mps[leg]);
    const Gap gap =
        sweep_.Sweep(hull, path.points[leg], path.points[leg + 1], kWatchedGaps * wanted_m);
    if (gap.away.isZero()) continue;
    const Position at = Moved(situation_.position(), (path.points[leg] + path.points[leg + 1]) / 2);
    const Level::Surface surface = situation_.level().Nearest(at, kFar);
    v1::Danger& danger = *situation_.why->add_dangers();
    danger.set_kind("level");
    Write(Moved(at, -surface.away * surface.distance_m), danger.mutable_position());
    danger.set_gap_m(gap.size_m);
    danger.set_in_s(situation_.forecast.ahead_s +
                    step_s * static_cast<float>(leg < kHeldSteps ? leg + 1 : 2 * leg - 2));
    danger.set_severity(std::clamp(1 - gap.size_m / wanted_m, 0.0F, 1.0F));
    if (gap.size_m < 0) return;
  }
}

}  // namespace sortie::pilot::thruster
