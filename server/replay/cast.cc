#include "server/replay/cast.h"

namespace sortie::server {
namespace {

// For the rounds of a ship whose data sheet lists no weapon, and the longest shown for any.
constexpr float kUnknownFlightS = 1;
constexpr float kLongestFlightS = 20;

}  // namespace

const Cast::Actor* Cast::Find(uint64_t id) const {
  // What a tick reports happened before its changes, so a ship that left comes first.
  const auto gone = std::ranges::find(left, id, &Actor::id);
  if (gone != left.end()) return &*gone;
  const pilot::Ship* ship = world_->Find(id);
  return ship != nullptr && ship->present ? &Of(*ship) : nullptr;
}

void Cast::Update(const Replay& replay) {
  world_ = &replay.world();
  UpdateShips(replay);
  UpdateRounds(replay);
  for (const pilot::Ship& ship : world_->ships()) {
    if (ship.present) last_positions_[ship.handle.slot] = ship.motion.position;
  }
}

void Cast::UpdateShips(const Replay& replay) {
  arrived.clear();
  left.clear();
  absl::flat_hash_map<uint64_t, bool> destroyed;
  for (const v1::Change& change : replay.spawns_and_removes()) {
    if (change.has_spawn()) spawns_[change.spawn().ship_id()] = change.spawn();
    if (!change.has_remove()) continue;
    destroyed.try_emplace(change.remove().ship_id(), change.remove().destroyed());
    spawns_.erase(change.remove().ship_id());
  }

  const pilot::Ships& ships = world_->ships();
  actors_.resize(ships.size());
  last_positions_.resize(ships.size(), Position::Zero());
  for (size_t slot = 0; slot < ships.size(); ++slot) {
    const pilot::Ship& ship = ships[slot];
    Actor& actor = actors_[slot];
    if (actor.handle && actor.handle != ship.handle) {
      actor.destroyed = destroyed[actor.id];
      left.push_back(std::exchange(actor, {}));
    }
    if (actor.handle || !ship.present) continue;
    const v1::Spawn& spawn = spawns_[ship.id];
    actor = {++count_,  ship.handle,         ship.id, spawn.name(), spawn.vehicle(),
             ship.team, ship.vehicle->kind()};
    spawns_.erase(ship.id);
    arrived.push_back(actor);
  }
}

void Cast::UpdateRounds(const Replay& replay) {
  const double now_s = replay.time_s();
  fired.clear();
  for (const v1::Shot& shot : replay.tick().shots()) {
    const Actor* shooter = Find(shot.shooter_id());
    const Position origin = replay.frame().Point(FromProto(shot.position()));
    const Vec3 velocity = replay.frame().Vector(FromProto(shot.velocity())).cast<float>();
    const float speed_mps = velocity.norm();
    if (shooter == nullptr || !IsWithin(origin, kMaxPositionM) ||
        !(speed_mps > 1e-3F && speed_mps < 1e10F))
      continue;
    const pilot::Ship* ship = world_->Find(shot.shooter_id());
    const float range_m = ship != nullptr && ship->vehicle->armed() ? ship->vehicle->weapon_range_m
                                                                    : speed_mps * kUnknownFlightS;
    const float flight_s =
        world_->level().Raycast(origin, velocity / speed_mps, range_m) / speed_mps;
    fired.push_back({++count_, shooter->number, shooter->team, origin, velocity, now_s,
                     now_s + std::min(flight_s, kLongestFlightS)});
    flying.push_back(fired.back());
  }

  // A hit does not say which round it was, so it takes the shooter's nearest.
  for (const v1::Hit& hit : replay.tick().hits()) {
    const Actor* victim = Find(hit.ship_id());
    const Actor* shooter = hit.has_shooter_id() ? Find(hit.shooter_id()) : nullptr;
    if (victim == nullptr || shooter == nullptr) continue;
    const auto miss_m = [&](const Round& round) {
      return round.shooter != shooter->number || round.hit
                 ? pilot::kFar
                 : pilot::Distance(round.At(now_s), last_positions_[victim->handle.slot]);
    };
    const auto round = std::ranges::min_element(flying, {}, miss_m);
    if (round == flying.end() || miss_m(*round) == pilot::kFar) continue;
    round->hit = true;
    round->ends_at_s = now_s;
  }

  spent.clear();
  std::erase_if(flying, [&](const Round& round) {
    if (round.ends_at_s <= now_s) spent.push_back(round);
    return round.ends_at_s <= now_s;
  });
}

}  // namespace sortie::server
