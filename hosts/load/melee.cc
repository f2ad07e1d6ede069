#include "hosts/load/melee.h"

#include <LinearMath/btAabbUtil2.h>

#include <cmath>

#include "hosts/common/to_the_death.h"

namespace sortie::load {
namespace {

using arena::Craft;
using arena::ShipSpec;

constexpr double kLongestStepS = arena::kLongestAirStepS;
constexpr double kRestitution = 0.3;
constexpr double kLeastPartingMps = 1;  // So that hulls that overlap come apart.
constexpr int kPlaceTries = 50;
constexpr std::array kDoctrines = {"side 1", "side 2"};

double Radius(const ShipSpec& ship) {
  return ship.disc ? ship.size_m.x() / 2 : ship.size_m.length() / 2;
}

// The furthest that a ship's centre can be from another's that it touched during a step, or from
// the middle of the step of a round that struck it.
double Reach(const ShipSpec& ship) {
  const double ship_m =
      kLongestStepS * (ship.airframe ? 1.2 * ship.airframe->max_speed_mps : ship.boost_mps);
  const double round_m = kLongestStepS * ship.weapons[0].round_mps + ship_m;
  return std::max(2 * (Radius(ship) + ship_m), Radius(ship) + ship_m + round_m / 2);
}

arena::Sweep SweepOf(const Craft& craft, const btVector3& half_size, double dt_s) {
  return {craft.pose, half_size, craft.velocity * dt_s};
}

// The share of its move after which a round strikes a ship that has just moved, if it does.
std::optional<double> Strike(const ShipSpec& ship, const Craft& craft, const btVector3& from,
                             const btVector3& move, double dt_s) {
  const btVector3 start = from - craft.position() + craft.velocity * dt_s;
  const btVector3 relative = move - craft.velocity * dt_s;
  const double share = std::clamp(-start.dot(relative) / (relative.length2() + 1e-12), 0.0, 1.0);
  if ((start + relative * share).length() > ship.hit_radius_m.value_or(Radius(ship)))
    return std::nullopt;
  if (ship.hit_radius_m || ship.disc) return share;
  const btVector3 start_body = start * craft.pose.getBasis();
  const btVector3 end_body = (start + relative) * craft.pose.getBasis();
  btScalar entry = 1;
  btVector3 normal;
  if (!btRayAabb(start_body, end_body, ship.size_m / -2, ship.size_m / 2, entry, normal))
    return std::nullopt;
  return entry;
}

}  // namespace

Score& Score::operator+=(const Score& other) {
  for (const auto count :
       {&Score::shots, &Score::hits, &Score::kills, &Score::ship_collisions, &Score::wall_hits,
        &Score::strays, &Score::ships_replaced, &Score::samples}) {
    this->*count += other.*count;
  }
  for (const auto sum : {&Score::ship_s, &Score::distance_m, &Score::spacing_m, &Score::nearest_m})
    this->*sum += other.*sum;
  return *this;
}

Melee::Melee(const Battlefield& field, int ships, const std::array<hosts::Skill, 2>& skills,
             uint64_t seed, World& pilots)
    : field_(field),
      ship_(field.ship()),
      pilots_(pilots),
      dice_(seed, 0),
      start_(field.StartBox(ships)),
      leash_(field.Leash(start_)),
      crafts_(ships),
      positions_(ships),
      grid_(ships, Reach(ship_),
            std::max(3 * Reach(ship_), field.is_enclosed() ? 0 : field.spacing_m() / 2)) {
  Check(pilots_.DefineVehicle("ship", ship_.Sheet()));
  for (size_t side = 0; side < skills.size(); ++side)
    Check(pilots_.DefineDoctrine(kDoctrines[side], skills[side].Doctrine()));
  field_.Upload(pilots_);
  for (uint32_t i = 0; i < crafts_.size(); ++i) {
    Spawn(i);
    TellState(crafts_[i], 0);
  }
}

// In a crowd with no free place, it settles for an overlap.
btVector3 Melee::TakeFreePlace(uint32_t index) {
  btVector3& place = positions_[index];
  bool is_free = false;
  for (int i = 0; i < kPlaceTries && !is_free; ++i) {
    place = field_.AnyStart(start_, dice_);
    is_free = true;
    grid_.ForEachNear(place, [&](uint32_t /*other*/) { is_free = false; });
  }
  grid_.Add(index, place);
  return place;
}

void Melee::Spawn(uint32_t index) {
  const btQuaternion heading({0, 0, 1}, dice_.Between(0, SIMD_2_PI));
  Craft& craft = crafts_[index] = {.id = ++last_id_,
                                   .team = 1 + index % 2,
                                   .spec = ship_,
                                   .pose = btTransform(heading, TakeFreePlace(index)),
                                   .weapons = std::vector<arena::WeaponState>(1)};
  const double thinness = arena::kSeaLevelDensity / arena::AirDensity(craft.position().z());
  craft.Trim(ship_.cruise_mps * std::sqrt(thinness), {0, 0, 0});
  if (ship_.rotor) arena::SpinUp(craft);
  pilots_.Spawn(
      {.id = craft.id, .vehicle = "ship", .team = craft.team, .doctrine = kDoctrines[index % 2]});
  pilots_.GiveOrder(craft.id, hosts::ToTheDeath());
}

void Melee::Respawn(uint32_t index, bool destroyed) {
  pilots_.Remove(crafts_[index].id, destroyed);
  Spawn(index);
  ++score_.ships_replaced;
}

void Melee::Replace(double chance) {
  for (uint32_t i = 0; i < crafts_.size(); ++i) {
    if (!dice_.Chance(chance)) continue;
    Respawn(i, /*destroyed=*/false);
    TellState(crafts_[i], 0);
  }
}

void Melee::TellState(const Craft& craft, double dt_s) {
  const btQuaternion turn = craft.pose.getRotation();
  const arena::WeaponSpec& gun = ship_.weapons[0];
  // A trigger counts if the gun is ready by the time that it is pulled.
  const double ready_within_s = dt_s + (gun.keeps_rate ? 1 / gun.rounds_per_s : 0) + 1e-9;
  pilots_.SetState(craft.id,
                   {.position = ToSdk(craft.position()),
                    .orientation = {static_cast<float>(turn.x()), static_cast<float>(turn.y()),
                                    static_cast<float>(turn.z()), static_cast<float>(turn.w())},
                    .velocity = ToSdk(craft.velocity),
                    .angular_velocity = ToSdk(craft.spin),
                    .weapons_ready = craft.weapons[0].reload_s <= ready_within_s ? 1U : 0U});
}

bool Melee::NoteContact(ShipId id, std::optional<ShipId> other) {
  constexpr double kCountAgainS = 1;
  pilots_.ReportContact(id, other);
  const auto [found, is_new] =
      contacts_.try_emplace({id, other.value_or(0)}, Touching{time_s_, time_s_});
  Touching& touching = found->second;
  touching.last_s = time_s_;
  if (!is_new && time_s_ - touching.counted_s < kCountAgainS) return false;
  touching.counted_s = time_s_;
  return true;
}

// It slides along the wall if it can, then tries that without turning, and otherwise stops.
void Melee::Rebound(Craft& craft, const btTransform& before, const btVector3& away, double dt_s) {
  constexpr double kGapM = 0.02;
  const auto is_free = [&] {
    return !field_.Touch({craft.pose, ship_.size_m / 2, craft.position() - before.getOrigin()});
  };
  craft.velocity -= away * ((1 + kRestitution) * std::min(0.0, craft.velocity.dot(away)));
  craft.pose.setOrigin(before.getOrigin() + craft.velocity * dt_s + away * kGapM);
  if (is_free()) return;
  craft.pose.setBasis(before.getBasis());
  craft.spin.setZero();
  if (is_free()) return;
  craft.pose = before;
  craft.velocity.setZero();
}

void Melee::Move(Craft& craft, double dt_s) {
  const btTransform before = craft.pose;
  if (ship_.airframe) {
    craft.Fly({0, 0, 0}, dt_s);
  } else {
    if (ship_.rotor) {
      arena::ApplyRotors({0, 0, 0}, dt_s, craft);
    } else {
      craft.Thrust(dt_s);
    }
    const btVector3 half_turn = craft.spin * (dt_s / 2);
    const btQuaternion turn(half_turn.x(), half_turn.y(), half_turn.z(), 1);
    craft.pose = btTransform(turn * before.getRotation(), craft.position() + craft.velocity * dt_s);
  }
  score_.distance_m += craft.velocity.length() * dt_s;
  const std::optional<btVector3> away = field_.Touch(SweepOf(craft, ship_.size_m / 2, dt_s));
  if (!away) return;
  if (NoteContact(craft.id, std::nullopt)) ++score_.wall_hits;
  if (ship_.airframe) {
    craft.health = 0;
  } else {
    Rebound(craft, before, *away, dt_s);
  }
}

void Melee::Collide(Craft& craft, Craft& other, double dt_s) {
  btVector3 away = craft.position() - other.position();
  const btVector3 half_size = ship_.size_m / 2;
  if (ship_.disc ? away.length() > ship_.size_m.x()
                 : !SweepOf(craft, half_size, dt_s).Touches(SweepOf(other, half_size, dt_s))) {
    return;
  }
  if (NoteContact(craft.id, other.id)) ++score_.ship_collisions;
  if (ship_.airframe) craft.health = other.health = 0;
  away.safeNormalize();
  const double parting_mps = (craft.velocity - other.velocity).dot(away);
  const double wanted_mps = std::max({parting_mps, -kRestitution * parting_mps, kLeastPartingMps});
  craft.velocity += away * ((wanted_mps - parting_mps) / 2);
  other.velocity -= away * ((wanted_mps - parting_mps) / 2);
}

// The level stands still, so one ray tells how long the round has before it meets a wall.
void Melee::Fire(Craft& craft) {
  if ((craft.controls.fire & 1U) == 0 || !craft.Discharge(0)) return;
  const arena::WeaponSpec& gun = ship_.weapons[0];
  Round round{craft.MuzzleOf(0), craft.nose() * gun.round_mps, gun.range_m / gun.round_mps,
              craft.id};
  if (gun.inherits_velocity) round.velocity += craft.velocity;
  const btVector3 fall(0, 0, gun.falls ? arena::kGravityMps2 * round.life_s / 2 : 0);
  round.life_s *= field_.FreeShare(round.position, (round.velocity - fall) * round.life_s);
  pilots_.ReportShot(craft.id, ToSdk(round.position), ToSdk(round.velocity));
  rounds_.push_back(round);
  ++score_.shots;
}

bool Melee::Move(Round& round, double dt_s) {
  const arena::WeaponSpec& gun = ship_.weapons[0];
  const btVector3 move = round.velocity * std::min(dt_s, round.life_s);
  Craft* struck = nullptr;
  double first = 2;
  grid_.ForEachNear(round.position + move / 2, [&](uint32_t index) {
    Craft& craft = crafts_[index];
    if (craft.id == round.shooter || craft.health <= 0) return;
    if (const auto share = Strike(ship_, craft, round.position, move, dt_s);
        share && *share < first) {
      first = *share;
      struck = &craft;
    }
  });
  if (struck != nullptr) {
    struck->health = struck->health > gun.damage + 1e-9 ? struck->health - gun.damage : 0;
    ++score_.hits;
    if (struck->health == 0) ++score_.kills;
    pilots_.ReportHit(struck->id, round.shooter);
    pilots_.SetHealth(struck->id, static_cast<float>(struck->health));
    return false;
  }
  round.position += move;
  if (gun.falls) round.velocity.setZ(round.velocity.z() - arena::kGravityMps2 * dt_s);
  round.life_s -= dt_s;
  return round.life_s > 1e-9;
}

void Melee::Step(double dt_s) {
  time_s_ += dt_s;
  grid_.Clear();
  const size_t flying = rounds_.size();
  for (uint32_t i = 0; i < crafts_.size(); ++i) {
    Craft& craft = crafts_[i];
    if (craft.health <= 0) continue;
    Move(craft, dt_s);
    positions_[i] = craft.position();
    grid_.ForEachNear(positions_[i], [&](uint32_t other) { Collide(craft, crafts_[other], dt_s); });
    grid_.Add(i, positions_[i]);
    craft.TendWeapons(dt_s);
    Fire(craft);
  }
  // Those just fired first move in the next step.
  size_t kept = 0;
  for (size_t i = 0; i < rounds_.size(); ++i) {
    if (i >= flying || Move(rounds_[i], dt_s)) rounds_[kept++] = rounds_[i];
  }
  rounds_.resize(kept);
}

// The spacing is that of as many ships spread evenly over a box with the same variances.
void Melee::SampleSpacing() {
  const btVector3& chosen = positions_[dice_.Below(positions_.size())];
  btVector3 sum(0, 0, 0);
  btVector3 squares(0, 0, 0);
  double nearest_m2 = BT_LARGE_FLOAT;
  for (const btVector3& position : positions_) {
    const btVector3 offset = position - chosen;
    sum += offset;
    squares += offset * offset;
    if (&position != &chosen) nearest_m2 = std::min(nearest_m2, offset.length2());
  }
  const auto count = static_cast<double>(positions_.size());
  const btVector3 sides_m2 = (squares - sum * sum / count).absolute() * (12 / (count - 1));
  const double area_m2 = std::sqrt(sides_m2.x() * sides_m2.y());
  ++score_.samples;
  score_.nearest_m += std::sqrt(nearest_m2);
  score_.spacing_m += ship_.planar ? std::sqrt(area_m2 / count)
                                   : std::cbrt(area_m2 * std::sqrt(sides_m2.z()) / count);
}

void Melee::Advance(double dt_s) {
  constexpr double kSameContactS = 0.5;
  for (Craft& craft : crafts_) {
    const Commands commands = pilots_.CommandsFor(craft.id);
    if (commands.source != Commands::Source::kNone) craft.controls = commands.controls;
  }
  const int steps = static_cast<int>(std::ceil(dt_s / kLongestStepS - 1e-6));
  for (int i = 0; i < steps; ++i) Step(dt_s / steps);
  std::erase_if(contacts_,
                [&](const auto& entry) { return time_s_ - entry.second.last_s >= kSameContactS; });

  for (uint32_t i = 0; i < crafts_.size(); ++i) {
    Craft& craft = crafts_[i];
    if (craft.health <= 0) {
      Respawn(i, /*destroyed=*/true);
    } else if (!TestPointAgainstAabb2(leash_.low, leash_.high, craft.position())) {
      craft.pose.setOrigin(TakeFreePlace(i));
      pilots_.Teleport(craft.id);
      ++score_.strays;
    }
    TellState(craft, dt_s);
  }
  score_.ship_s += dt_s * static_cast<double>(crafts_.size());
  SampleSpacing();
}

}  // namespace sortie::load
