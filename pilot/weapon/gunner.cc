#include "pilot/weapon/gunner.h"

#include "pilot/explain.h"

namespace sortie::pilot {
namespace {

constexpr float kAimErrorMemoryS = 0.8F;
constexpr size_t kBystandersWatched = 6;

Position Muzzle(const Situation& situation, const v1::Weapon& weapon) {
  return Moved(situation.position(),
               situation.motion().world_from_body * BodyFromOffset(weapon.muzzle()));
}

Vec3 InheritedVelocity(const Situation& situation, const v1::Gun& gun) {
  return gun.inherits_velocity() ? situation.motion().velocity : Vec3::Zero();
}

}  // namespace

void Gunner::Think(const Situation& situation, const Ship& target, Random& random) {
  const float kept = std::exp(-situation.think_interval_s() / kAimErrorMemoryS);
  const float size = Radians(situation.doctrine.gunnery().aim_error_deg());
  aim_error_ = aim_error_ * kept + random.InCube() * (size * std::sqrt(1.5F * (1 - Square(kept))));

  const Vec3 line = UnitOr(Between(situation.position(), target.motion.position), Vec3::UnitX()) *
                    situation.vehicle().weapon_range_m;
  bystanders_ = situation.scene.index.Nearest({.asker = &situation.self,
                                               .from = situation.position(),
                                               .span = line,
                                               .within_m = line.norm() / 3,
                                               .side = ShipIndex::Side::kNotEnemies,
                                               .count = kBystandersWatched});
}

std::optional<Lead> Gunner::LeadFor(const Situation& situation, const Ship& target,
                                    int weapon) const {
  const v1::Weapon& sheet = situation.vehicle().sheet.weapons(weapon);
  const Vec3 gained = target.acceleration * situation.forecast.ahead_s;
  std::optional<Lead> lead =
      SolveLead(Between(Muzzle(situation, sheet), situation.PositionOf(target)) +
                    gained * (situation.forecast.ahead_s / 2),
                target.motion.velocity + gained - InheritedVelocity(situation, sheet.gun()),
                target.acceleration, sheet.gun().muzzle_speed_mps());
  if (lead) lead->direction = (lead->direction + Across(aim_error_, lead->direction)).normalized();
  return lead;
}

Attitude Gunner::Aim(const Situation& situation, const Ship& target, Attitude attitude) const {
  const Vec3 to_target = Between(situation.position(), situation.PositionOf(target));
  const std::optional<Lead> lead = LeadFor(situation, target, situation.vehicle().main_weapon);
  attitude.facing = lead ? lead->direction : UnitOr(to_target, attitude.facing);
  const Vec3 drift = target.motion.velocity - situation.motion().velocity +
                     target.acceleration * (lead ? lead->flight_s : 0.0F);
  attitude.facing_spin =
      Limited(to_target.cross(drift) /
                  std::max(to_target.squaredNorm(), Square(situation.vehicle().radius_m)),
              situation.agility.turn_rate());
  return attitude;
}

bool Gunner::EndangersBystander(const Situation& situation, const Position& muzzle,
                                const Vec3& round_velocity, float life_s) const {
  return std::ranges::any_of(bystanders_, [&](ShipHandle handle) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship == nullptr || handle == situation.self.target) return false;
    const Vec3 start = Between(situation.PositionOf(*ship), muzzle);
    const Vec3 span = (round_velocity - ship->motion.velocity) * life_s;
    const float share = NearestShare(start, span);
    // It may change course while the round is on its way.
    const float swerve_m = 0.5F * ship->acceleration.norm() * Square(share * life_s);
    return share > 0 && (start + span * share).norm() < 1.25F * ship->vehicle->radius_m + swerve_m;
  });
}

const char* Gunner::ReasonToHold(const Situation& situation, const Ship& target, int weapon) const {
  const v1::Weapon& sheet = situation.vehicle().sheet.weapons(weapon);
  const v1::Gun& gun = sheet.gun();
  const std::optional<Lead> lead = LeadFor(situation, target, weapon);
  if (!lead) return "the target would outrun the rounds";
  const float reach_m = lead->flight_s * gun.muzzle_speed_mps();
  if (reach_m > gun.range_m()) return "the target is out of range";

  const Vec3 nose = Nose(situation.motion().world_from_body);
  const float allowed_m = situation.doctrine.gunnery().trigger_radii() * target.vehicle->radius_m;
  if ((nose - lead->direction).norm() * reach_m > allowed_m || nose.dot(lead->direction) < 0) {
    return "the nose is not on the target";
  }

  const Position muzzle = Muzzle(situation, sheet);
  const Vec3 round_velocity = nose * gun.muzzle_speed_mps() + InheritedVelocity(situation, gun);
  const float clear_s =
      std::max(0.0F, reach_m - target.vehicle->frontal_radius_m) / gun.muzzle_speed_mps();
  if (!situation.level().Sees(muzzle, Moved(muzzle, round_velocity * clear_s))) {
    return "a wall is in the line of fire";
  }
  if (EndangersBystander(situation, muzzle, round_velocity,
                         gun.range_m() / gun.muzzle_speed_mps())) {
    return "a ship that is no enemy is near the line of fire";
  }
  return nullptr;
}

uint32_t Gunner::Triggers(const Situation& situation, const Ship* target) const {
  const Vehicle& vehicle = situation.vehicle();
  const char* reason = vehicle.armed() ? "it has no target" : "it has no weapons";
  uint32_t triggers = 0;
  for (int weapon = 0; target != nullptr && weapon < vehicle.sheet.weapons_size(); ++weapon) {
    const char* held = ReasonToHold(situation, *target, weapon);
    if (held == nullptr) triggers |= 1U << static_cast<unsigned>(weapon);
    if (weapon == vehicle.main_weapon) reason = held;
  }
  if (situation.why != nullptr) situation.why->set_hold_fire_reason(triggers != 0 ? "" : reason);
  return triggers;
}

}  // namespace sortie::pilot
