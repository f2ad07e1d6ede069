#include "pilot/families/rotor/attack.h"

#include "pilot/weapon/stores.h"

namespace sortie::pilot::rotor {
namespace {

using Phase = AttackMemory::Phase;

struct AttackTuning {
  // It fights from within these shares of a gun's range and of a rocket's, which are "the range"
  // below. From further out, so flat a shot falls far short or long.
  float gun_share = 0.75F;
  float rocket_share = 0.5F;
  // A turret's orbit, as a share of the range, and how far above the target as a share of that.
  // Wider misses more; lower loses the target behind every rise.
  float orbit_share = 0.6F;
  float orbit_rise = 0.3F;
  // A run starts this share of the range out, on this slope, which is about the tilt that holds its
  // speed. It ends at this share, or this long before the target. Later flies into the blast.
  float run_from_share = 1.25F;
  float run_slope = 0.13F;
  float break_share = 0.2F;
  float break_s = 4;
  // It is flown at this share of cruise speed, and at this many radii above the target at least.
  float run_speed_share = 0.5F;
  float lowest_radii = 4;
  // It breaks away by this, and turns in again at this share of the range, or after this long.
  float break_away = Radians(100);
  float turn_in_share = 0.7F;
  float longest_extend_s = 40;
  // Cover serves if it could fire from this much higher at most, tried in steps of its height and
  // this, with the target no further down than this. It stays up and down for these times.
  float most_rise_m = 40;
  float rise_step_m = 3;
  float steepest_shot = Radians(12);
  float unmasked_s = 6;
  float masked_s = 3;
  // It hides only from below this speed, in m/s. Faster, it would overshoot the cover.
  float hiding_mps = 8;
  // A rocket goes if it would pass within half of the target's radius and this.
  float rocket_miss_m = 1;
};
constexpr AttackTuning kAttack;

void Begin(Phase phase, const Situation& situation, AttackMemory& memory) {
  memory.phase = phase;
  memory.since_s = situation.now_s();
}

// How far to rise from a place that the target cannot see, to have a shot.
std::optional<float> RiseToFire(const Situation& situation, const Position& place,
                                const Position& target) {
  if (situation.HasLine(place, target)) return std::nullopt;
  const float room_m = situation.level().Raycast(place, Vec3::UnitZ(), 2 * kAttack.most_rise_m);
  const float step_m = kAttack.rise_step_m + situation.vehicle().hull.half_size_m.z();
  for (int step = 1;
       static_cast<float>(step) * step_m < std::min(kAttack.most_rise_m, room_m - 2 * step_m);
       ++step) {
    const Position up = Moved(place, Vec3::UnitZ() * (static_cast<float>(step) * step_m));
    if (!situation.HasLine(up, target)) continue;
    if (std::abs(Between(up, target).normalized().z()) > kAttack.steepest_shot) break;
    return static_cast<float>(step + 1) * step_m;
  }
  return std::nullopt;
}

std::optional<Attack> PopUp(const Situation& situation, const Position& target, float range_m,
                            AttackMemory& memory) {
  const bool was_hiding = memory.phase == Phase::kMasked || memory.phase == Phase::kUnmasked;
  if (!was_hiding && situation.motion().velocity.norm() > kAttack.hiding_mps) return std::nullopt;
  const Position cover = was_hiding ? memory.place : situation.position();
  const std::optional<float> rise_m =
      Distance(cover, target) < range_m ? RiseToFire(situation, cover, target) : std::nullopt;
  if (!rise_m) {
    if (was_hiding) memory = {};
    return std::nullopt;
  }
  memory.place = cover;
  if (!was_hiding) Begin(Phase::kUnmasked, situation, memory);
  // Each time counts from when it gets there.
  const bool is_up = memory.phase == Phase::kUnmasked;
  if (situation.HasLine(situation.position(), target) != is_up) memory.since_s = situation.now_s();
  if (situation.Since(memory.since_s) > (is_up ? kAttack.unmasked_s : kAttack.masked_s))
    Begin(is_up ? Phase::kMasked : Phase::kUnmasked, situation, memory);
  const Goal::Hold hold{Moved(cover, Vec3::UnitZ() * (is_up ? *rise_m : 0)),
                        UnitOr(Flat(Between(cover, target)), Vec3::UnitX()),
                        situation.vehicle().cruise_mps, Vec3::Zero()};
  return Attack{{hold},
                is_up ? Doing{"pop_up", "it has cover to fire over"}
                      : Doing{"mask", "it has been in sight for long enough"},
                is_up && situation.HasLine(situation.position(), target)};
}

Attack RunningFire(const Situation& situation, const Position& target, float range_m,
                   float speed_mps, AttackMemory& memory) {
  const Vehicle& vehicle = situation.vehicle();
  const Vec3 line = Flat(Between(situation.position(), target));
  const Vec3 towards = UnitOr(line, situation.LevelHeading());
  const float break_m = std::max(kAttack.break_share * range_m,
                                 kAttack.break_s * situation.motion().velocity.dot(towards));
  const float run_mps = std::min(speed_mps, kAttack.run_speed_share * vehicle.cruise_mps);
  const auto on_slope = [&](const Vec3& out, float out_m) {
    return Moved(target,
                 out * out_m + Vec3::UnitZ() * std::max(kAttack.run_slope * out_m,
                                                        kAttack.lowest_radii * vehicle.radius_m));
  };
  if (memory.phase != Phase::kExtend && line.norm() < break_m) {
    Begin(Phase::kExtend, situation, memory);
    const float side = Sign(TurnTo(towards, situation.LevelHeading()));
    memory.place =
        on_slope(Turned(towards, side * kAttack.break_away), kAttack.run_from_share * range_m);
  }
  if (memory.phase == Phase::kExtend && line.norm() < kAttack.turn_in_share * range_m &&
      situation.Since(memory.since_s) < kAttack.longest_extend_s) {
    return {{Goal::Reach{memory.place, run_mps, vehicle.radius_m}},
            {"extend", "it is too near for another run"}};
  }
  if (memory.phase != Phase::kRunIn) Begin(Phase::kRunIn, situation, memory);
  const bool is_near = line.norm() < kAttack.run_from_share * range_m;
  const float slowing_mps = situation.agility.SpeedToSlowIn(
      std::max(line.norm() - kAttack.run_from_share * range_m, 0.0F), run_mps, 0.6F);
  const float ahead_m =
      is_near ? std::max(line.norm() - kAttack.break_share * range_m, 0.0F) : range_m;
  return {{Goal::Reach{on_slope(-towards, ahead_m), std::min(speed_mps, slowing_mps),
                       vehicle.radius_m}},
          {"running_fire", "its weapons are fixed, and its target is on the ground"},
          is_near};
}

}  // namespace

std::optional<Mark> Mark::Of(const pilot::Situation& situation, ShipHandle target) {
  const Ship* ship = situation.Known(target);
  if (ship != nullptr ? !ship->grounded() : !situation.duty.raid.point) return std::nullopt;
  const std::optional<Loadout> loadout = LoadoutAgainst(situation, target);
  const bool has_rockets = loadout && loadout->method == v1::Strike::METHOD_ROCKETS;
  if (!has_rockets && (ship == nullptr || !situation.vehicle().armed())) return std::nullopt;
  return Mark{ship, ship != nullptr ? situation.PositionOf(*ship) : *situation.duty.raid.point,
              ship != nullptr ? ship->motion.velocity : Vec3::Zero(),
              has_rockets ? std::optional(loadout->weapon) : std::nullopt};
}

std::optional<Attack> PlanAttack(const Situation& situation, const Gunner& gunner, const Mark& mark,
                                 float speed_mps, AttackMemory& memory) {
  const Vehicle& vehicle = situation.vehicle();
  const Position& place = mark.place;
  const float range_m = mark.rockets ? kAttack.rocket_share * vehicle.mounts[*mark.rockets].range_m
                                     : kAttack.gun_share * gunner.Reach(situation).second;
  if (std::optional<Attack> pop_up = PopUp(situation, place, range_m, memory)) return pop_up;
  // It has to be searched for.
  if (mark.ship != nullptr && mark.ship->remembered && memory.phase != Phase::kExtend &&
      LevelDistance(situation.position(), place) < kAttack.break_share * range_m)
    return std::nullopt;
  if (mark.rockets || !vehicle.mounts[gunner.aimed()].is_turret)
    return RunningFire(situation, place, range_m, speed_mps, memory);
  const float radius_m = kAttack.orbit_share * range_m;
  return Attack{
      {Goal::Orbit{Moved(place, Vec3::UnitZ() * (kAttack.orbit_rise * radius_m)), radius_m,
                   std::min(speed_mps, kAttack.run_speed_share * vehicle.cruise_mps),
                   mark.velocity}},
      {"orbit", "its turret can bear while it circles"},
      true};
}

std::optional<RocketShot> AimRockets(const pilot::Situation& situation, const Mark& mark) {
  if (!mark.rockets || situation.duty.hold_fire) return std::nullopt;
  const Mount& mount = situation.vehicle().mounts[*mark.rockets];
  const Position& place = mark.place;
  const Position muzzle = situation.motion().PointAt(mount.muzzle);
  const Vec3 line = Between(muzzle, place);
  if (line.norm() > kAttack.rocket_share * mount.range_m ||
      (mark.ship != nullptr && !situation.CanAimAt(*mark.ship)) ||
      !situation.HasLine(muzzle, Moved(place, Vec3::UnitZ())))
    return std::nullopt;
  const float speed_mps =
      situation.vehicle().sheet.weapons(static_cast<int>(*mark.rockets)).rockets().speed_mps();
  const float radius_m = mark.ship != nullptr ? mark.ship->vehicle->radius_m : 0;
  Vec3 way = line;
  for (int round = 0; round < 3; ++round) {
    const float flight_s = way.norm() / speed_mps;
    way =
        line + (mark.velocity - situation.motion().velocity - situation.gravity * (flight_s / 2)) *
                   flight_s;
  }
  return RocketShot{*mark.rockets, way.normalized(),
                    (radius_m / 2 + kAttack.rocket_miss_m) / line.norm(), way.norm() / speed_mps};
}

}  // namespace sortie::pilot::rotor
