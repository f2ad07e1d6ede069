#include "hosts/arena/ordnance.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hosts/arena/damage.h"
#include "hosts/arena/sweep.h"

namespace sortie::arena {
namespace {

// A beam is a round that covers its range within any step.
constexpr double kBeamMps = 1e8;

// Whether a missile that has just moved is this near to the hull.
bool IsWithin(const Missile& missile, double within_m, const Craft& craft, double dt_s) {
  if (!craft.spec.airframe)
    return craft.spec.DistanceTo(craft.pose.invXform(missile.position)) <= within_m;
  // At an aircraft's speeds, it could pass by between two steps.
  return Sweep{craft.pose, craft.spec.size_m / 2, (craft.velocity - missile.velocity) * dt_s}
      .Touches(Scenery::Ball{missile.position, within_m});
}

// Proportional navigation: it turns as the line of sight does, times its gain.
void Home(Missile& missile, const Craft& target, double dt_s) {
  const btVector3 line = target.position() - missile.position;
  const btVector3 heading = missile.velocity.normalized();
  btVector3 turn = line.cross(target.velocity - missile.velocity) *
                   (missile.spec.navigation_gain / std::max(line.length2(), 1e-9));
  turn -= heading * heading.dot(turn);
  if (turn.length() < 1e-12) return;
  missile.velocity = missile.velocity.rotate(
      turn.normalized(), std::min(turn.length(), btRadians(missile.spec.turn_dps)) * dt_s);
}

}  // namespace

void Ordnance::Launch(ShipId ship, size_t weapon, ShipId target) {
  const auto found = crafts_.find(ship);
  if (found != crafts_.end() && found->second.spec.weapons.at(weapon).is_store())
    return stores_.Release(found->second, weapon);
  launches_.push_back({ship, weapon, target});
}

void Ordnance::Fire(Craft& craft, size_t weapon, Happenings& happenings) {
  const WeaponSpec& spec = craft.spec.weapons[weapon];
  const bool is_beam = spec.kind == WeaponSpec::Kind::kBeam;
  if ((spec.kind != WeaponSpec::Kind::kGun && !is_beam) ||
      (craft.controls.fire >> weapon & 1U) == 0 || !craft.Discharge(weapon)) {
    return;
  }
  const double speed_mps = is_beam ? kBeamMps : spec.round_mps;
  Round round{craft.id,
              craft.team,
              craft.MuzzleOf(weapon),
              craft.LineOf(weapon) * speed_mps,
              spec.range_m / speed_mps,
              spec.damage,
              spec.drag_per_s,
              spec.falls};
  if (spec.inherits_velocity) round.velocity += craft.velocity;
  // It lasts until it has covered its range, if drag ever lets it.
  if (const double spent = spec.drag_per_s * round.life_s; spent > 0)
    round.life_s = -std::log(std::max(1 - spent, 0.05)) / spec.drag_per_s;
  happenings.shots.push_back({craft.id, round.position, round.velocity});
  if (!is_beam || Move(round, round.life_s, happenings)) rounds_.push_back(round);
}

void Ordnance::Release(const Pending& launch, Happenings& happenings) {
  const auto found = crafts_.find(launch.ship);
  if (found == crafts_.end() || !found->second.Discharge(launch.weapon)) return;
  const Craft& craft = found->second;
  const WeaponSpec& spec = craft.spec.weapons[launch.weapon];
  if (spec.kind == WeaponSpec::Kind::kLauncher) {
    btVector3 velocity = craft.LineOf(launch.weapon) * spec.missile.speed_mps;
    if (spec.inherits_velocity) velocity += craft.velocity;
    return Add({spec.missile, craft.id, craft.team, launch.target, craft.MuzzleOf(launch.weapon),
                velocity});
  }
  for (auto& [id, missile] : missiles_) {
    if (missile.target != craft.id || missile.position.distance(craft.position()) > spec.range_m ||
        !dice_.Chance(spec.decoy_chance)) {
      continue;
    }
    missile.target.reset();
    happenings.decoyed.push_back(id);
  }
}

bool Ordnance::StrikesTorpedo(const Round& round, const btVector3& move, double dt_s,
                              double& share) {
  for (auto& [id, missile] : missiles_) {
    if (missile.spec.radius_m == 0) continue;
    const auto enters = EntersSphere(missile.spec.radius_m, round.position - missile.position,
                                     move - missile.velocity * dt_s);
    if (!enters || *enters >= share || missile.shooter == round.shooter) continue;
    share = *enters;
    ++missile.rounds_taken;
    return true;
  }
  return false;
}

// The whole of each move is tested, so no speed lets a round pass through anything.
bool Ordnance::Move(Round& round, double dt_s, Happenings& happenings) {
  const btVector3 move = round.velocity * std::min(dt_s, round.life_s);
  double first = free_share_(round.position, move);
  Craft* struck = FirstStruck(crafts_, round.shooter, round.position, move, dt_s, first);
  if (!StrikesTorpedo(round, move, dt_s, first) && struck != nullptr) {
    const double armour = struck->spec.surface ? struck->spec.surface->armour : 0;
    Damage(*struck, round.damage * (1 - armour), round.shooter, round.team, happenings);
  }
  round.position += move;
  round.velocity *= std::exp(-round.drag_per_s * dt_s);
  if (round.falls) round.velocity.setZ(round.velocity.z() - kGravityMps2 * dt_s);
  round.life_s -= dt_s;
  return first >= 1 && round.life_s > 1e-9;
}

bool Ordnance::Move(Missile& missile, double dt_s, Happenings& happenings) {
  if (missile.rounds_taken >= missile.spec.rounds_to_destroy) return false;
  const auto target = missile.target ? crafts_.find(*missile.target) : crafts_.end();
  if (target != crafts_.end()) Home(missile, target->second, dt_s);
  const btVector3 move = missile.velocity * dt_s;
  if (free_share_(missile.position, move) < 1) return false;
  missile.position += move;
  for (auto& [id, craft] : crafts_) {
    if (id == missile.shooter || craft.health <= 0) continue;
    // The fuze is armed against enemies only, but the missile can still strike an ally.
    const double within_m = craft.team == missile.team ? 0 : missile.spec.fuze_m;
    if (!IsWithin(missile, within_m, craft, dt_s)) continue;
    Damage(craft, missile.spec.damage, missile.shooter, missile.team, happenings);
    happenings.hits.back().by_missile = true;
    return false;
  }
  missile.age_s += dt_s;
  return missile.age_s < missile.spec.life_s;
}

void Ordnance::Advance(const btVector3& wind, double dt_s, Happenings& happenings) {
  stores_.Advance(wind, dt_s, happenings);
  std::erase_if(rounds_, [&](Round& round) { return !Move(round, dt_s, happenings); });
  for (auto at = missiles_.begin(); at != missiles_.end();) {
    if (Move(at->second, dt_s, happenings)) {
      ++at;
    } else {
      happenings.spent.push_back(at->first);
      if (at->second.rounds_taken >= at->second.spec.rounds_to_destroy)
        happenings.shot_down.push_back(at->first);
      at = missiles_.erase(at);
    }
  }
  for (auto& [id, craft] : crafts_) {
    craft.TendWeapons(dt_s);
    for (size_t weapon = 0; weapon < craft.weapons.size(); ++weapon)
      Fire(craft, weapon, happenings);
  }
  for (const Pending& launch : std::exchange(launches_, {})) Release(launch, happenings);
  for (const Missile& missile : std::exchange(added_, {})) {
    happenings.launched.push_back(next_missile_id_);
    missiles_[next_missile_id_++] = missile;
  }
}

}  // namespace sortie::arena
