#include "pilot/families/thruster/maneuvers/strafing.h"

#include "pilot/core/wide.h"
#include "pilot/sense/sight.h"

namespace sortie::pilot::thruster {
namespace {

struct StrafingTuning {
  // Between choices of direction. Shorter costs rays and dithers; longer holds one that has closed.
  float rethink_s = 0.45F;
  // How much flight a direction is judged over. Longer finds no room in a street; shorter, dead
  // ends.
  float look_s = 1.6F;
  // The target is placed that time over this ahead. Higher misjudges the range to a fast one.
  float target_lead_divisor = 3;
  // How much of each ring of directions points at the target. More rings fit better, for more CPU.
  std::array<float, 5> closing_shares = {-0.97F, -0.75F, 0, 0.75F, 0.97F};
  // Flattens the rings. At 1, it climbs and dives as steeply as it slides.
  float up_share = 0.6F;
  // Of its turn rate, that the line of sight may sweep at. Near 1, the nose falls behind the
  // target.
  float tracking_share = 0.45F;

  // The weights of a direction's score, against a wish of 1. Each wins over the others as it grows.
  // A course through the target. Less leaves that to avoidance, which may cost the aim.
  float collision_cost = 4;
  // Room all the way. Less strafes into walls, and is stopped by them.
  float room_worth = 2.5F;
  // A line to the target from there. Less slides behind cover.
  float sight_worth = 1.0F;
  // Being at the wanted range. More flies in and out rather than round.
  float range_worth = 1.3F;
  // The way out, when fully surrounded. Less leaves it to a break-out.
  float way_out_worth = 2;

  // A collision is a pass within this many of the two radii, in this many looks. Less cuts it
  // close.
  float collision_radii = 3;
  float collision_looks = 1.5F;
  // The target triggers no avoidance while the ship could coast this long and then stop this many
  // of its radii short. Less leaves a collision unnoticed until late.
  float reaction_s = 1;
  float safe_radii = 4;
};
constexpr StrafingTuning kStrafing;

// The cosine and sine of each way round the line to the target.
constexpr float kDiagonal = 0.70710678F;
constexpr Wide kRightShares{1, kDiagonal, 0, -kDiagonal, -1, -kDiagonal, 0, kDiagonal};
constexpr Wide kUpShares{0, kDiagonal, 1, kDiagonal, 0, -kDiagonal, -1, -kDiagonal};

// How far the hull can go: the least of a ray from its centre and one from the side that leads.
float Room(const Situation& situation, const Vec3& direction, float look_m) {
  const float hull_m = situation.vehicle().radius_m;
  const float open_m = situation.level().Raycast(situation.position(), direction, look_m + hull_m);
  if (open_m >= look_m + hull_m) return look_m;
  // A shallow approach brings the hull's side to the wall long before its centre.
  const float side_m = situation.level()
                           .Nearest(Moved(situation.position(), direction * open_m / 2), open_m)
                           .distance_m;
  return open_m * std::max(0.0F, 1 - situation.vehicle().frontal_radius_m / (2 * side_m + 1e-3F));
}

// From 0 to 1: how near a velocity would take the ship to its target, which will not get out of the
// way.
Wide CollisionRisk(const Duel& duel, const WideVec3& velocities) {
  const Vec3 shared = duel.situation.motion().velocity / 3 - duel.target.motion.velocity;
  const WideVec3 spans = (velocities * (2.0F / 3) + WideVec3::All(shared)) *
                         (kStrafing.collision_looks * kStrafing.look_s);
  const float wanted_m =
      kStrafing.collision_radii * (duel.situation.vehicle().radius_m + duel.part.radius_m);
  const Wide miss_m = Sqrt(NearestDistance2(WideVec3::All(-duel.to_target * duel.range_m), spans));
  return Max(1 - miss_m / wanted_m, 0);
}

// Whether it could still stop well short of the target, however that closes now or at that
// velocity.
bool KeepsItsDistance(const Duel& duel, const Vec3& velocity) {
  const Situation& situation = duel.situation;
  const Agility& agility = situation.agility;
  const float closing_mps = std::max(
      0.0F,
      std::max(velocity.dot(duel.to_target), situation.motion().velocity.dot(duel.to_target)) -
          duel.part.velocity.dot(duel.to_target));
  const float stop_m = closing_mps * (kStrafing.reaction_s + agility.brake_delay_s) +
                       Square(closing_mps) / std::min(agility.braking_mps2, agility.cornering_mps2);
  return duel.range_m - stop_m >
         kStrafing.safe_radii * situation.vehicle().radius_m + duel.part.radius_m;
}

struct StrafeOption {
  Vec3 direction;
  float worth;  // Before the level is looked at.
};
using StrafeOptions = std::array<StrafeOption, kStrafing.closing_shares.size() * kWidth>;

std::span<StrafeOption> ProposeDirections(const Duel& duel, const StrafeWish& wish, float look_m,
                                          StrafeOptions& options) {
  const Situation& situation = duel.situation;
  const Vec3 right = situation.RightOf(duel.to_target);
  const WideVec3 around =
      WideVec3::All(right) * kRightShares +
      WideVec3::All(kStrafing.up_share * right.cross(duel.to_target)) * kUpShares;
  Vec3 preferred =
      wish.direction + situation.motion().velocity * (wish.momentum * duel.pace / duel.strafe_mps);
  // Outnumbered, it leans towards keeping the enemies all on one side.
  preferred += duel.ring.way_out * (kStrafing.way_out_worth * duel.Surroundedness());
  const Vec3 target_later =
      Between(situation.position(), duel.target_position) +
      duel.target.motion.velocity * (kStrafing.look_s / kStrafing.target_lead_divisor);

  size_t count = 0;
  for (const float closing : kStrafing.closing_shares) {
    const WideVec3 ways =
        WideVec3::All(duel.to_target * closing) + around * std::sqrt(1 - Square(closing));
    const WideVec3 directions = ways * (1 / ways.Norm());
    const WideVec3 lines = WideVec3::All(target_later) - directions * (look_m / 2);
    const Wide ranges_m = lines.Norm();
    const Wide range_errors = Abs(ranges_m - wish.range_m) / std::min(duel.standoff_m, look_m);
    // Fights that drift far above or below each other look odd, and leave the streets.
    const Wide climbs = lines.Dot(situation.up()) / Max(ranges_m, 1e-6F);
    const Wide worths =
        directions.Dot(preferred) - kStrafing.range_worth * range_errors - Square(climbs) -
        kStrafing.collision_cost * CollisionRisk(duel, directions * (look_m / kStrafing.look_s));
    for (size_t i = 0; i < kWidth; i += situation.plane ? 4 : 1)
      options[count++] = {directions.At(i), worths[i]};
  }
  return {options.data(), count};
}

Vec3 BestDirection(const Duel& duel, const StrafeWish& wish, float look_m) {
  const Situation& situation = duel.situation;
  StrafeOptions storage;
  const std::span<StrafeOption> options = ProposeDirections(duel, wish, look_m, storage);
  Vec3 best = situation.RightOf(duel.to_target);
  float best_worth = -kFar;
  // The most promising first, since one that is open rules out the rest.
  for (size_t tried = 0; tried < options.size(); ++tried) {
    StrafeOption& option = *std::ranges::max_element(options, {}, &StrafeOption::worth);
    float worth = std::exchange(option.worth, -kFar);
    if (!(worth + kStrafing.room_worth + kStrafing.sight_worth > best_worth)) break;
    const float room_m = Room(situation, option.direction, look_m);
    worth += kStrafing.room_worth * room_m / look_m;
    if (worth + kStrafing.sight_worth <= best_worth) continue;
    const Position seen_from =
        Moved(situation.position(), option.direction * std::min(room_m, look_m / 2));
    const bool screened = duel.screen != nullptr &&
                          Grazes(*duel.screen, Between(duel.screen->motion.position, seen_from),
                                 Between(seen_from, duel.target_position), 0);
    if (!screened && situation.HasLine(seen_from, duel.target_position))
      worth += kStrafing.sight_worth;
    if (worth <= best_worth) continue;
    best = option.direction;
    best_worth = worth;
  }
  return best;
}

}  // namespace

Intent Strafe(Duel& duel, const StrafeWish& wish) {
  const Situation& situation = duel.situation;
  const float speed_mps = duel.strafe_mps;
  const float look_m = kStrafing.look_s * speed_mps;
  FightMemory& memory = duel.memory;
  if (situation.Since(memory.chose_strafe_at_s) > kStrafing.rethink_s * duel.pace) {
    memory.chose_strafe_at_s = situation.now_s();
    memory.strafe_direction = BestDirection(duel, wish, look_m);
  }
  // The nose has to keep up with the line of sight.
  const float sweep =
      Across(memory.strafe_direction, duel.to_target).norm() / std::max(duel.range_m, 1e-3F);
  const float trackable_mps =
      kStrafing.tracking_share * situation.agility.turn_rate() / std::max(sweep, 1e-6F);

  Intent intent;
  intent.velocity = memory.strafe_direction * std::min(speed_mps, trackable_mps);
  intent.reach_m = look_m / 2;
  intent.attitude.facing = duel.to_target;
  intent.aim_at = duel.target.handle;
  intent.dwelling = duel.in_sight;
  if (KeepsItsDistance(duel, intent.velocity)) intent.strafed = duel.target.handle;
  return intent;
}

}  // namespace sortie::pilot::thruster
