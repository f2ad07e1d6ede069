// What a host tells a world. The tick is in world_tick.cc.
#include "pilot/engine/families.h"
#include "pilot/engine/world_shared.h"

namespace sortie::pilot {
namespace {

struct WorldTuning {
  // Attacks further apart than this are separate, each answered after the reaction time. Shorter,
  // and every burst surprises it.
  float same_attack_s = 4;
  // From this awareness, a pilot notices shots that miss. Higher, and more doctrines wait to be
  // hit.
  float notices_misses_from = 0.5F;
  // A shot is meant for a ship within its range over this. Higher, and a shot with much lead goes
  // unnoticed.
  float miss_range_divisor = 16;
  // Longer, and a ship that is still shot at stops feeling under fire.
  float burst_s = 0.7F;
  // Of a keep-in sphere's radius, at which its fence is built. At 1, the faces lie outside the
  // zone.
  float keep_in_share = 0.99F;
};
constexpr WorldTuning kWorld;

bool AnyHasFrame(std::span<const Order> orders) {
  return std::ranges::any_of(orders, [](const Order& order) { return order.in_frame != nullptr; });
}

// No name from a host can be the same, since those are UTF-8.
std::string FenceName(const std::string& zone) { return "\xFF" + zone; }

}  // namespace

World::World(const Settings& settings, Workers& workers)
    : settings_(settings),
      workers_(workers),
      shared_(std::make_unique<Shared>(scene_, agents_, workers, radio_)) {
  scene_.gravity = settings.gravity;
  scene_.whiskers_per_ship = settings.whiskers_per_ship;
}

World::~World() = default;

const Ship* World::Find(ShipId id) const {
  const auto found = handles_.find(id);
  return found != handles_.end() ? &scene_.ships[found->second.slot] : nullptr;
}

ShipHandle World::NewHandle() {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<uint32_t>(agents_.size()));
    agents_.emplace_back();
    logs_.emplace_back();
    details_.emplace_back();
    scene_.ships.emplace_back();
  }
  if (++lives_ == 0) ++lives_;
  const ShipHandle handle{free_slots_.back(), lives_};
  free_slots_.pop_back();
  return handle;
}

void World::FreeHandle(ShipHandle ship, bool destroyed) {
  if (logs_[ship.slot].piloted) --shared_->pilots;
  agents_[ship.slot].reset();
  scene_.ships[ship.slot] = {};
  logs_[ship.slot] = {};
  details_[ship.slot] = {};
  free_slots_.push_back(ship.slot);
  removed_.emplace_back(ship.life, destroyed);
}

ShipHandle World::Spawn(ShipId id, std::shared_ptr<const Vehicle> vehicle, uint32_t team,
                        std::shared_ptr<const v1::Doctrine> doctrine) {
  const ShipHandle handle = NewHandle();
  scene_.ships[handle.slot] = {
      .vehicle = std::move(vehicle), .id = id, .handle = handle, .team = team};
  agents_[handle.slot] = std::make_unique<Agent>(id);
  SetDoctrine(handle, std::move(doctrine));
  handles_[id] = handle;
  return handle;
}

void World::Remove(ShipHandle ship, bool destroyed) {
  if (destroyed) shared_->command.NoteDestroyed(scene_.ships[ship.slot]);
  shared_->command.Leave(ship);
  if (scene_.ships[ship.slot].vehicle->is_ship()) ++shared_->ghosts;
  handles_.erase(scene_.ships[ship.slot].id);
  FreeParts(ship);
  FreeHandle(ship, destroyed);
}

void World::SetPiloted(ShipHandle ship, bool piloted) {
  Agent& agent = *agents_[ship.slot];
  if (piloted == (agent.pilot != nullptr)) return;
  details_[ship.slot].Restart();
  shared_->command.Alert(ship);
  shared_->memories.Unload(ship);
  agent.duty = {};
  agent.strip = {};
  agent.dispatch = {.fuel = agent.dispatch.fuel, .home = agent.dispatch.home};
  logs_[ship.slot].piloted = piloted;
  shared_->pilots = piloted ? shared_->pilots + 1 : shared_->pilots - 1;
  shared_->dispatcher.Alert(ship);
  if (piloted) {
    agent.pilot = MakePilot({scene_.ships[ship.slot], agent.orders, agent.strip, settings_.seed});
    return;
  }
  agent.pilot.reset();
  agent.explanation.reset();
  scene_.ships[ship.slot].target = {};
  scene_.ships[ship.slot].plan.reset();
  scene_.ships[ship.slot].ticket = {};
  scene_.ships[ship.slot].intercepts = {};
  scene_.ships[ship.slot].is_withdrawn = false;
  GiveOrders(ship, {}, /*append=*/false);
}

void World::SetDoctrine(ShipHandle ship, std::shared_ptr<const v1::Doctrine> doctrine) {
  scene_.ships[ship.slot].notices_misses =
      doctrine->alertness().awareness() >= kWorld.notices_misses_from;
  Wake(ship);
  agents_[ship.slot]->repertoire = shared_->repertoires.Of(*doctrine);
  agents_[ship.slot]->doctrine = std::move(doctrine);
}

v1::VehicleType World::LearntSheet(ShipHandle ship) const {
  return agents_[ship.slot]->pilot->LearntSheet(scene_.ships[ship.slot]);
}

void World::SetHealth(ShipHandle ship, float health) {
  // Damage before the first state is how the ship arrived, not an attack.
  if (scene_.ships[ship.slot].present && health < scene_.ships[ship.slot].health) NoteHit(ship, {});
  scene_.ships[ship.slot].health = health;
}

void World::Teleport(ShipHandle ship) {
  logs_[ship.slot].flown_motion.reset();
  shared_->memories.NoteTeleport(ship);
}

void World::SetTarget(ShipHandle ship, ShipHandle target) {
  scene_.ships[ship.slot].target = target;
  scene_.ships[ship.slot].target_is_told = true;
  shared_->command.pursuers().Note(scene_.ships[ship.slot]);
}

void World::GiveOrders(ShipHandle ship, std::vector<Order> orders, bool append) {
  shared_->dispatcher.Alert(ship);
  Wake(ship);
  bool& name_ships = logs_[ship.slot].orders_name_ships;
  name_ships = (append && name_ships) || std::ranges::any_of(orders, [](const Order& order) {
                 return order.subject() || order.frame || order.is<Order::Attack>();
               });
  if (AnyHasFrame(orders)) shared_->frames.slots.insert(ship.slot);
  agents_[ship.slot]->orders.Give(std::move(orders), append, events_);
}

bool World::AdjustOrder(ShipHandle ship, const Order& order) {
  Wake(ship);
  if (order.frame) {
    shared_->frames.slots.insert(ship.slot);
    logs_[ship.slot].orders_name_ships = true;
  }
  return agents_[ship.slot]->orders.Adjust(order);
}

bool World::AdjustSquadOrder(uint64_t squad, const Order& order) {
  for (const ShipHandle member : MembersOf(squad)) Wake(member);
  if (order.frame) shared_->frames.squads.insert(squad);
  return shared_->command.squads().at(squad).orders.Adjust(order);
}

void World::SetSquad(const v1::SetSquad& settings, std::span<const ShipHandle> members) {
  for (const ShipHandle member : MembersOf(settings.squad_id())) Wake(member);
  for (const ShipHandle member : members) Wake(member);
  shared_->command.SetSquad(settings, members);
}

std::span<const ShipHandle> World::MembersOf(uint64_t squad) const {
  const auto found = shared_->command.squads().find(squad);
  return found != shared_->command.squads().end() ? found->second.members
                                                  : std::span<const ShipHandle>();
}

void World::GiveSquadOrders(uint64_t squad, std::vector<Order> orders, bool append) {
  for (const ShipHandle member : MembersOf(squad)) {
    Wake(member);
    shared_->dispatcher.Alert(member);
    if (IsPiloted(member) && !orders.empty()) agents_[member.slot]->pilot->NoteSquadOrder();
  }
  if (AnyHasFrame(orders)) shared_->frames.squads.insert(squad);
  shared_->command.squads().at(squad).orders.Give(std::move(orders), append, events_);
}

size_t World::SquadOrderCount(uint64_t squad) const {
  return shared_->command.squads().at(squad).orders.size();
}

void World::PlaceZone(Zone zone) {
  scene_.level.Remove(FenceName(zone.name));
  if (zone.is_fence()) {
    const std::string name = FenceName(zone.name);
    if (zone.shape == v1::Zone::kBoxSize) {
      shared_->fences.PlaceBox(name, {zone.position, zone.orientation, 2 * zone.half_size_m});
    } else {
      // Its faces lie a little outside the true sphere, which for keeping in is the wrong side.
      const float radius_m =
          zone.half_size_m.x() * (zone.kind == v1::Zone::KIND_KEEP_IN ? kWorld.keep_in_share : 1);
      shared_->fences.PlaceCapsule(name, {zone.position}, radius_m, 0);
    }
    scene_.level.MakeFence(name, zone.team);
  }
  scene_.zones.Place(std::move(zone));
}

bool World::RemoveZone(const std::string& name) {
  scene_.level.Remove(FenceName(name));
  return scene_.zones.Remove(name);
}

void World::PlaceAirfield(std::shared_ptr<const Airfield> airfield) {
  shared_->dispatcher.Place(std::move(airfield));
}

bool World::RemoveAirfield(const std::string& name) { return shared_->dispatcher.Remove(name); }

const Airfield* World::FindAirfield(const std::string& name) const {
  const Tower* tower = shared_->dispatcher.Named(name);
  return tower != nullptr ? tower->airfield().get() : nullptr;
}

bool World::HasBaseFor(const Ship& ship, const std::string& name) const {
  if (name.empty()) return shared_->dispatcher.airfields().HasBaseFor(ship);
  const Tower* tower = shared_->dispatcher.Named(name);
  return tower != nullptr && tower->Takes(ship);
}

bool World::HasRunway(const std::string& name) const {
  return shared_->dispatcher.airfields().HasRunway(name);
}

void World::VisitAirfields(absl::FunctionRef<void(const Airfield&)> visit) const {
  for (const auto& [name, tower] : shared_->dispatcher.towers()) visit(*tower.airfield());
}

size_t World::airfield_count() const { return shared_->dispatcher.towers().size(); }

void World::SetFuel(ShipHandle ship, float share) {
  agents_[ship.slot]->dispatch.fuel.Read(share, scene_.clock.now_s,
                                         !scene_.ships[ship.slot].on_ground);
}

void World::SetGlow(ShipHandle ship, bool lights, bool burning) {
  scene_.ships[ship.slot].lights = lights;
  scene_.ships[ship.slot].burning = burning;
}

void World::SetVisibility(ShipHandle ship, uint32_t team,
                          v1::SetVisibility::Visibility visibility) {
  Contacts& contacts = shared_->command.contacts();
  // Those who are fighting a ship that vanishes remember where it was.
  const bool vanishes = visibility == v1::SetVisibility::VISIBILITY_HIDDEN &&
                        contacts.Override(team, ship) != visibility;
  for (const ShipHandle handle :
       vanishes ? shared_->command.pursuers().Of(ship) : std::span<const ShipHandle>()) {
    const Ship* viewer = pilot::Find(scene_.ships, handle);
    if (viewer != nullptr && viewer->present && viewer->team == team && viewer->target == ship &&
        contacts.Known(*viewer, ship) == &scene_.ships[ship.slot]) {
      contacts.Note(*viewer, scene_.ships[ship.slot],
                    agents_[handle.slot]->doctrine->alertness().memory_s());
    }
  }
  contacts.SetOverride(team, ship, visibility);
}

void World::SetAmmunition(ShipHandle ship, size_t weapon, float share) {
  scene_.ships[ship.slot].spent[weapon] = static_cast<uint8_t>(255 - std::ceil(255 * share));
}

size_t World::OrderCount(ShipHandle ship) const { return agents_[ship.slot]->orders.size(); }

ShipHandle World::LeaderOf(ShipHandle ship) const {
  for (const Order& order : agents_[ship.slot]->orders.all()) {
    const bool follows = std::holds_alternative<Order::Follow>(order.task);
    if (follows && pilot::Find(scene_.ships, order.subject()) != nullptr) return order.subject();
  }
  return {};
}

void World::SetApplied(ShipHandle ship, const Controls& applied) {
  agents_[ship.slot]->applied = applied;
  logs_[ship.slot].has_applied = true;
  details_[ship.slot].Stir();
}

void World::NoteShot(ShipHandle shooter, const Position& position, const Vec3& velocity) {
  Ship& ship = scene_.ships[shooter.slot];
  ship.flashed_at_s = scene_.clock.now_s;
  // In the background, the rest of a burst is meant for the same ship.
  if (details_[shooter.slot].is_background() && ship.fired_on == ship.target &&
      scene_.clock.Since(ship.fired_on_at_s) < kWorld.burst_s)
    return;
  const Vec3 direction = UnitOr(velocity, Vec3::Zero());
  const float range_m = ship.vehicle->armed() ? ship.vehicle->weapon_range_m : velocity.norm();
  // Wide enough for a target's lead. Whoever is nearest to the line takes the shot as meant for it.
  const ShipIndex::Found near =
      scene_.index.Nearest({.asker = &ship,
                            .from = position,
                            .span = direction * range_m,
                            .within_m = range_m / kWorld.miss_range_divisor,
                            .side = ShipIndex::Side::kEnemies,
                            .count = 1});
  for (const ShipHandle handle : near) {
    const Ship* mark = pilot::Find(scene_.ships, handle);
    if (mark != nullptr && mark->notices_misses &&
        scene_.level.Sees(position, mark->motion.position))
      NoteAttack(handle, shooter);
  }
}

void World::NoteAttack(ShipHandle ship, ShipHandle shooter) {
  const double now_s = scene_.clock.now_s;
  Ship& victim = scene_.ships[ship.slot];
  if (now_s - std::exchange(victim.attacked_at_s, now_s) > kWorld.same_attack_s) {
    victim.attacked_since_s = now_s;
    Wake(ship);
    if (details_[ship.slot].is_background()) shared_->command.Hurry(ship);
  }
  if (!shooter || shooter == ship) return;
  victim.attacker = shooter;
  if (IsTheHosts(shooter)) {
    logs_[ship.slot].host_attacked_at_s = now_s;
    details_[ship.slot].Stir();
  }
  scene_.ships[shooter.slot].fired_on = ship;
  scene_.ships[shooter.slot].fired_on_at_s = now_s;
}

void World::NoteHit(ShipHandle ship, ShipHandle shooter) {
  NoteAttack(ship, shooter);
  // A hit tells roughly where it came from.
  const Ship& victim = scene_.ships[ship.slot];
  const Ship* enemy = pilot::Find(scene_.ships, shooter);
  Contacts& contacts = shared_->command.contacts();
  if (enemy != nullptr && enemy->present && contacts.Known(victim, shooter) != enemy)
    contacts.Note(victim, *enemy, agents_[ship.slot]->doctrine->alertness().memory_s(),
                  /*truly=*/false);
}

void World::NoteContact(ShipHandle ship) {
  scene_.ships[ship.slot].touched_at_s = scene_.clock.now_s;
  Wake(ship);
}

void World::AskWhy(ShipHandle ship) { logs_[ship.slot].asked_on_tick = tick_; }

const v1::Explanation* World::ExplanationOf(ShipHandle ship) const {
  return IsPiloted(ship) && HasMoved(ship) ? agents_[ship.slot]->explanation.get() : nullptr;
}

void World::TakeEvents(std::vector<OrderEvent>& events) {
  events.assign(events_.begin(), events_.end());
  events_.clear();
}

}  // namespace sortie::pilot
