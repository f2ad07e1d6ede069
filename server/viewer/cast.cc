#include "server/viewer/cast.h"

#include <bitset>

#include "proto/ranges.h"

namespace sortie::server {
namespace {

// For the rounds of a ship whose data sheet lists no weapon, and the longest shown for any.
constexpr float kUnknownFlightS = 1;
constexpr float kLongestFlightS = 20;
// A ship that is lost within this long of a hit was brought down by it.
constexpr double kLongestDeathS = 60;
// Nothing comes down while a host's clock is paused, though it may go on firing.
constexpr size_t kMostRounds = 50'000;
constexpr size_t kMostStores = 2000;

}  // namespace

const Cast::Blow* Cast::Actor::Killer(double time_s) const {
  return blow.by != 0 && (is_abandoned || time_s - blow.at_s <= kLongestDeathS) ? &blow : nullptr;
}

const Cast::Actor* Cast::Find(uint64_t id) const {
  // What a tick reports happened before its changes, so a ship that left comes first.
  if (const auto gone = left_by_id_.find(id); gone != left_by_id_.end()) return &left[gone->second];
  const pilot::Ship* ship = world_->Find(id);
  return ship != nullptr && ship->present ? &Of(*ship) : nullptr;
}

Cast::Actor* Cast::Edit(uint64_t id) {
  if (const auto gone = left_by_id_.find(id); gone != left_by_id_.end()) return &left[gone->second];
  const Actor* actor = Find(id);
  return actor != nullptr ? &actors_[actor->handle.slot] : nullptr;
}

uint64_t Cast::NumberOf(uint64_t id) const {
  const Actor* actor = Find(id);
  return actor != nullptr ? actor->number : 0;
}

std::string Cast::LabelOf(uint64_t id) const {
  const Actor* actor = Find(id);
  return actor != nullptr ? actor->Label() : Actor{.id = id}.Label();
}

void Cast::Update(const Moment& moment) {
  world_ = &moment.world();
  const double now_s = moment.time_s();
  UpdateShips(moment);
  FireRounds(moment);
  TakeHits(moment);
  TakeEvents(moment);
  spent.clear();
  size_t rounds = flying.size();
  std::erase_if(flying, [&](const Round& round) {
    const bool is_spent = round.ends_at_s <= now_s || rounds-- > kMostRounds;
    if (is_spent) spent.push_back(round);
    return is_spent;
  });
  fallen.clear();
  size_t stores = falling.size();
  std::erase_if(falling, [&](const Store& store) {
    const bool is_down =
        store.released_at_s + store.flight.flight_s <= now_s || stores-- > kMostStores;
    if (is_down) fallen.push_back(store);
    return is_down;
  });
}

void Cast::StartOver() {
  arrived.clear();
  left.clear();
  left_by_id_.clear();
  spent.clear();
  fallen.clear();
  fired = flying;
  released = falling;
  for (const pilot::Ship& ship : world_->ships()) {
    if (ship.present) arrived.push_back(Of(ship));
  }
}

void Cast::UpdateShips(const Moment& moment) {
  arrived.clear();
  left.clear();
  left_by_id_.clear();
  const pilot::Ships& ships = world_->ships();
  actors_.resize(ships.size());
  last_positions_.resize(ships.size(), Position::Zero());
  for (size_t slot = 0; slot < ships.size(); ++slot) {
    const pilot::Ship& ship = ships[slot];
    Actor& actor = actors_[slot];
    if (actor.handle && actor.handle != ship.handle) {
      const auto removal = moment.tidings.removed().find(actor.id);
      actor.destroyed = removal != moment.tidings.removed().end() && removal->second;
      left_by_id_[actor.id] = left.size();
      left.push_back(std::exchange(actor, {}));
    }
    if (!ship.present) continue;
    if (actor.handle) {
      last_positions_[slot] = ship.motion.position;
      continue;
    }
    const ShipLabel& label = moment.session.LabelOf(ship);
    actor = {++count_,  ship.handle,         ship.id, label.name, label.vehicle,
             ship.team, ship.vehicle->kind()};
    arrived.push_back(actor);
  }
}

void Cast::FireRounds(const Moment& moment) {
  const double now_s = moment.time_s();
  const Frame& frame = moment.session.frame();
  fired.clear();
  for (const v1::Shot& shot : moment.tick.shots()) {
    const Actor* shooter = Find(shot.shooter_id());
    const Position origin = frame.Point(FromProto(shot.position()));
    const Vec3 velocity = frame.At(origin).Vector(FromProto(shot.velocity())).cast<float>();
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
}

// A hit does not say which round it was, so it takes the shooter's nearest.
void Cast::TakeHits(const Moment& moment) {
  const double now_s = moment.time_s();
  absl::flat_hash_map<uint64_t, std::vector<Position>> marks;  // By shooter.
  for (const v1::Hit& hit : moment.tick.hits()) {
    Actor* victim = Edit(hit.ship_id());
    const Actor* shooter = hit.has_shooter_id() ? Find(hit.shooter_id()) : nullptr;
    if (victim == nullptr || shooter == nullptr) continue;
    if (!victim->is_abandoned) victim->blow = {shooter->number, shooter->Label(), now_s};
    marks[shooter->number].push_back(last_positions_[victim->handle.slot]);
  }
  if (marks.empty()) return;
  absl::flat_hash_map<uint64_t, std::vector<Round*>> rounds;
  // Most rounds are told from those shooters' without a look-up.
  std::bitset<256> sieve;
  for (const auto& [shooter, places] : marks) sieve.set(shooter % sieve.size());
  for (Round& round : flying) {
    if (sieve[round.shooter % sieve.size()] && marks.contains(round.shooter))
      rounds[round.shooter].push_back(&round);
  }
  for (auto& [shooter, own] : rounds) {
    for (const Position& mark : marks[shooter]) {
      const auto nearest = std::ranges::min_element(
          own, {}, [&](const Round* round) { return pilot::Distance(round->At(now_s), mark); });
      if (nearest == own.end()) break;
      (*nearest)->hit = true;
      (*nearest)->ends_at_s = now_s;
      own.erase(nearest);
    }
  }
}

void Cast::TakeEvents(const Moment& moment) {
  released.clear();
  if (moment.reply == nullptr) return;
  for (const v1::Event& event : moment.reply->events()) {
    const pilot::Ship* ship = world_->Find(event.ship_id());
    if (ship == nullptr || !ship->present) continue;
    Actor& actor = actors_[ship->handle.slot];
    if (event.has_bail_out()) actor.is_abandoned = true;
    const size_t weapon = event.launch().weapon();
    if (!event.has_launch() || weapon >= ship->vehicle->mounts.size() ||
        !ship->vehicle->mounts[weapon].is_store())
      continue;
    released.push_back({++count_, actor.number, actor.Label(), actor.team, moment.time_s(),
                        StoreFlight(*world_, *ship, weapon)});
    falling.push_back(released.back());
  }
}

}  // namespace sortie::server
