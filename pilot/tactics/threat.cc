#include "pilot/tactics/threat.h"

#include "pilot/squad/squad.h"

namespace sortie::pilot {
namespace {

struct ThreatTuning {
  // An enemy is no threat beyond so many of its reaches. Less, and the defences for long range
  // never start.
  float furthest_reaches = 3.5F;
  // The nearest enemies that are looked at. Fewer, and in a crowd it misses the one on its tail.
  size_t candidates = 6;
};
constexpr ThreatTuning kThreat;

}  // namespace

float RoundSpeed(const Vehicle& vehicle) {
  const auto gun = std::ranges::find(vehicle.mounts, v1::Weapon::kGun, &Mount::kind);
  return gun != vehicle.mounts.end() ? gun->round_mps : kFar;
}

float HittingRange(const Situation& situation, const Vehicle& vehicle) {
  return std::min(vehicle.weapon_range_m,
                  situation.doctrine.airmanship().longest_shot_s() * RoundSpeed(vehicle));
}

std::optional<Threat> ThreatFrom(const Situation& situation, const Vec3& ahead, const Ship& enemy) {
  const Vec3 line = Between(situation.position(), situation.PositionOf(enemy));
  const Vec3 direction = UnitOr(line, Vec3::UnitX());
  const Vec3 nose = Nose(enemy.motion.world_from_body);
  // One that is firing has shown that it trusts its aim from there.
  const float reach_m = std::max(HittingRange(situation, *enemy.vehicle),
                                 Threatens(situation.scene, enemy, situation.self.handle)
                                     ? std::min(line.norm(), enemy.vehicle->weapon_range_m)
                                     : 0);
  if (enemy.remembered || -nose.dot(direction) < std::cos(kThreatCone) ||
      line.norm() >= kThreat.furthest_reaches * reach_m)
    return std::nullopt;
  return Threat{&enemy,
                direction,
                line.norm(),
                reach_m,
                AngleBetween(nose, -line),
                AngleBetween(ahead, -line)};
}

std::optional<Threat> FindThreat(const Situation& situation, const Vec3& ahead) {
  // One that comes from ahead is soon past, and counts as three times as far as one that follows.
  const auto remoteness = [](const Threat& threat) {
    return threat.range_m / threat.reach_m * (2 - std::cos(threat.off_tail));
  };
  std::optional<Threat> worst;
  for (const ShipHandle handle : situation.Enemies(kFar, kThreat.candidates, Realm::kAir)) {
    const Ship* enemy = situation.Known(handle);
    const auto threat = enemy != nullptr ? ThreatFrom(situation, ahead, *enemy) : std::nullopt;
    if (threat && (!worst || remoteness(*threat) < remoteness(*worst))) worst = threat;
  }
  return worst;
}

}  // namespace sortie::pilot
