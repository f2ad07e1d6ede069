#include "pilot/world.h"

#include "pilot/chain_of_command.h"
#include "pilot/explain.h"
#include "pilot/mission/dispatcher.h"
#include "pilot/navigate/route_planner.h"
#include "pilot/thruster_pilot.h"
#include "pilot/wing_pilot.h"
#include "pilot/world/primitives.h"

namespace sortie::pilot {
namespace {

// After a longer step, nothing that was known about anyone's motion still holds.
constexpr float kLongestStepS = 1;
constexpr float kShortestStepS = 1e-5F;
constexpr float kIndexEveryS = 0.095F;
constexpr float kAccelerationMemoryS = 0.08F;
constexpr float kMeanVelocityS = 3;
// Attacks further apart than this are separate spells, each answered after the reaction time.
constexpr float kSpellS = 4;
constexpr float kTrustFeltS = 10;
// Ground that whiskers no longer touch has been left behind.
constexpr float kFloorSinksMps = 15;
// The route planner's share of a second.
constexpr float kRouteWorkPerS = 90'000;
constexpr float kRouteWorkPerPilotS = 600;

// No name from a host can be the same, since those are UTF-8.
std::string FenceName(const std::string& zone) { return "\xFF" + zone; }

// Follows a value quickly when it rises and slowly when it falls, since caution is cheaper.
float TrackPeak(float tracked, float value) {
  return std::lerp(tracked, value, value > tracked ? 0.3F : 0.15F);
}

}  // namespace

struct World::Shared {
  Shared(Scene& scene, Seats& seats, Workers& workers, Radio& radio)
      : command(scene, seats, workers, radio),
        dispatcher(scene, seats, radio),
        fences(scene.level),
        planner(scene.level),
        scratch(workers.size()) {}

  ChainOfCommand command;
  Dispatcher dispatcher;
  Primitives fences;
  RoutePlanner planner;
  std::vector<HullSweep> scratch;
  double forgot_felt_at_s = kNever;
};

World::World(const Settings& settings, Workers& workers)
    : settings_(settings),
      workers_(workers),
      shared_(std::make_unique<Shared>(scene_, seats_, workers, radio_)) {
  scene_.gravity = settings.gravity;
  scene_.whiskers_per_ship = settings.whiskers_per_ship;
}

World::~World() = default;

const Ship* World::Find(ShipId id) const {
  const auto found = handles_.find(id);
  return found != handles_.end() ? &scene_.ships[found->second.slot] : nullptr;
}

void World::SetTime(double host_time_s, float command_age_s) {
  ++tick_;
  const double step_s = host_time_s - host_time_s_.value_or(host_time_s);
  host_time_s_ = host_time_s;
  if (step_s < 0 || step_s > kLongestStepS) {
    time_leapt_ = true;
  } else {
    unflown_s_ += step_s;
  }
  scene_.clock.command_age_s = std::min(command_age_s, kLongestStepS);
  // Marks such as "under fire" are stamped with the time at which the tick will be flown.
  if (step_s > 0) scene_.clock.now_s += std::min<double>(step_s, kLongestStepS);
}

ShipHandle World::Spawn(ShipId id, std::shared_ptr<const Vehicle> vehicle, uint32_t team,
                        std::shared_ptr<const v1::Doctrine> doctrine) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<uint32_t>(seats_.size()));
    seats_.emplace_back();
    scene_.ships.emplace_back();
  }
  if (++lives_ == 0) ++lives_;
  const ShipHandle handle{free_slots_.back(), lives_};
  free_slots_.pop_back();
  scene_.ships[handle.slot] = {
      .vehicle = std::move(vehicle), .id = id, .handle = handle, .team = team};
  seats_[handle.slot] = std::make_unique<Seat>(id);
  SetDoctrine(handle, std::move(doctrine));
  handles_[id] = handle;
  return handle;
}

void World::Remove(ShipHandle ship, bool destroyed) {
  if (destroyed) shared_->command.NoteDestroyed(scene_.ships[ship.slot]);
  shared_->command.Leave(ship);
  handles_.erase(scene_.ships[ship.slot].id);
  seats_[ship.slot].reset();
  scene_.ships[ship.slot] = {};
  free_slots_.push_back(ship.slot);
  removed_.emplace_back(ship.life, destroyed);
}

void World::SetPiloted(ShipHandle ship, bool piloted) {
  Seat& seat = *seats_[ship.slot];
  if (piloted == (seat.pilot != nullptr)) return;
  shared_->command.Alert(ship);
  seat.duty = {};
  seat.errand = {};
  seat.posting = {.fuel = seat.posting.fuel, .home = seat.posting.home};
  shared_->dispatcher.Alert();
  if (piloted) {
    const Ship& flown = scene_.ships[ship.slot];
    if (flown.vehicle->winged()) {
      seat.pilot = std::make_unique<WingPilot>(flown, seat.orders, seat.errand, settings_.seed);
    } else {
      seat.pilot = std::make_unique<ThrusterPilot>(flown, seat.orders, seat.errand, settings_.seed);
    }
    return;
  }
  seat.pilot.reset();
  seat.explanation.reset();
  scene_.ships[ship.slot].target = {};
  scene_.ships[ship.slot].plan.reset();
  GiveOrders(ship, {}, /*append=*/false);
}

bool World::IsPiloted(ShipHandle ship) const { return seats_[ship.slot]->pilot != nullptr; }

void World::SetDoctrine(ShipHandle ship, std::shared_ptr<const v1::Doctrine> doctrine) {
  scene_.ships[ship.slot].notices_misses = doctrine->alertness().awareness() >= 0.5F;
  seats_[ship.slot]->doctrine = std::move(doctrine);
}

void World::SetHealth(ShipHandle ship, float health) {
  // Damage before the first state is how the ship arrived, not an attack.
  if (scene_.ships[ship.slot].present && health < scene_.ships[ship.slot].health) NoteHit(ship, {});
  scene_.ships[ship.slot].health = health;
}

void World::Teleport(ShipHandle ship) { seats_[ship.slot]->flown_motion.reset(); }

void World::SetTarget(ShipHandle ship, ShipHandle target) {
  scene_.ships[ship.slot].target = target;
  scene_.ships[ship.slot].target_is_told = true;
}

void World::GiveOrders(ShipHandle ship, std::vector<Order> orders, bool append) {
  shared_->dispatcher.Alert();
  seats_[ship.slot]->orders.Give(std::move(orders), append, events_);
}

void World::SetSquad(const v1::SetSquad& settings, std::span<const ShipHandle> members) {
  shared_->command.SetSquad(settings, members);
}

std::span<const ShipHandle> World::MembersOf(uint64_t squad) const {
  const auto found = shared_->command.squads().find(squad);
  return found != shared_->command.squads().end() ? found->second.members
                                                  : std::span<const ShipHandle>();
}

void World::GiveSquadOrders(uint64_t squad, std::vector<Order> orders, bool append) {
  shared_->dispatcher.Alert();
  shared_->command.squads().at(squad).orders.Give(std::move(orders), append, events_);
}

size_t World::SquadOrderCount(uint64_t squad) const {
  return shared_->command.squads().at(squad).orders.size();
}

void World::PlaceZone(Zone zone) {
  RemoveZone(zone.name);
  if (zone.is_fence()) {
    const std::string name = FenceName(zone.name);
    if (zone.shape == v1::Zone::kBoxSize) {
      shared_->fences.PlaceBox(name, {zone.position, zone.orientation, 2 * zone.half_size_m});
    } else {
      // Its faces lie a little outside the true sphere, which for keeping in is the wrong side.
      const float radius_m =
          zone.half_size_m.x() * (zone.kind == v1::Zone::KIND_KEEP_IN ? 0.99F : 1);
      shared_->fences.PlaceCapsule(name, {zone.position}, radius_m, 0);
    }
    scene_.level.MakeFence(name, zone.team);
  }
  scene_.zones.push_back(std::move(zone));
}

bool World::RemoveZone(const std::string& name) {
  scene_.level.Remove(FenceName(name));
  return std::erase_if(scene_.zones, [&](const Zone& zone) { return zone.name == name; }) > 0;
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
  return std::ranges::any_of(shared_->dispatcher.towers(), [&](const auto& entry) {
    return (name.empty() || entry.first == name) && entry.second.Takes(ship);
  });
}

void World::VisitAirfields(absl::FunctionRef<void(const Airfield&)> visit) const {
  for (const auto& [name, tower] : shared_->dispatcher.towers()) visit(*tower.airfield());
}

size_t World::airfield_count() const { return shared_->dispatcher.towers().size(); }

void World::SetFuel(ShipHandle ship, float share) {
  seats_[ship.slot]->posting.fuel.Read(share, scene_.clock.now_s,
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
  for (const Ship& viewer : scene_.ships) {
    if (visibility == v1::SetVisibility::VISIBILITY_HIDDEN && viewer.present &&
        viewer.team == team && viewer.target == ship &&
        contacts.Known(viewer, ship) == &scene_.ships[ship.slot]) {
      contacts.Note(viewer, scene_.ships[ship.slot],
                    seats_[viewer.handle.slot]->doctrine->alertness().memory_s());
    }
  }
  contacts.SetOverride(team, ship, visibility);
}

void World::SetAmmunition(ShipHandle ship, size_t weapon, float share) {
  scene_.ships[ship.slot].spent[weapon] = static_cast<uint8_t>(255 - std::ceil(255 * share));
}

size_t World::OrderCount(ShipHandle ship) const { return seats_[ship.slot]->orders.size(); }

ShipHandle World::LeaderOf(ShipHandle ship) const {
  for (const Order& order : seats_[ship.slot]->orders.all()) {
    const bool follows = std::holds_alternative<Order::Follow>(order.task);
    if (follows && pilot::Find(scene_.ships, order.subject()) != nullptr) return order.subject();
  }
  return {};
}

void World::SetMotion(ShipHandle ship, const Motion& motion) {
  scene_.ships[ship.slot].motion = motion;
  scene_.ships[ship.slot].present = true;
  seats_[ship.slot]->moved_on_tick = tick_;
  seats_[ship.slot]->applied.reset();
}

bool World::HasMoved(ShipHandle ship) const { return seats_[ship.slot]->moved_on_tick == tick_; }

void World::SetApplied(ShipHandle ship, const Controls& applied) {
  seats_[ship.slot]->applied = applied;
}

void World::NoteShot(ShipHandle shooter, const Position& position, const Vec3& velocity) {
  Ship& ship = scene_.ships[shooter.slot];
  ship.flashed_at_s = scene_.clock.now_s;
  const Vec3 direction = UnitOr(velocity, Vec3::Zero());
  const float range_m = ship.vehicle->armed() ? ship.vehicle->weapon_range_m : velocity.norm();
  // Wide enough for a target's lead. Whoever is nearest to the line takes the shot as meant for it.
  const ShipIndex::Found near = scene_.index.Nearest({.asker = &ship,
                                                      .from = position,
                                                      .span = direction * range_m,
                                                      .within_m = range_m / 16,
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
  if (now_s - std::exchange(victim.attacked_at_s, now_s) > kSpellS) victim.attacked_since_s = now_s;
  if (!shooter || shooter == ship) return;
  victim.attacker = shooter;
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
    contacts.Note(victim, *enemy, seats_[ship.slot]->doctrine->alertness().memory_s(),
                  /*truly=*/false);
}

void World::NoteContact(ShipHandle ship) {
  scene_.ships[ship.slot].touched_at_s = scene_.clock.now_s;
}

void World::AskWhy(ShipHandle ship) { seats_[ship.slot]->asked_on_tick = tick_; }

void World::AdvanceClock() {
  Clock& clock = scene_.clock;
  const auto step_s = static_cast<float>(std::exchange(unflown_s_, 0));
  time_leapt_ = time_leapt_ || step_s > kLongestStepS;
  clock.dt_s = time_leapt_ || step_s < kShortestStepS ? 0 : step_s;
  if (clock.dt_s == 0) return;
  // The first step sets the pace. After that, one hitch does not.
  const bool first = clock.now_s <= step_s * 1.001;
  clock.usual_dt_s =
      first ? step_s : TrackPeak(clock.usual_dt_s, std::min(step_s, 3 * clock.usual_dt_s));
  const float age_s = std::min(clock.command_age_s, clock.usual_command_age_s + 0.2F);
  clock.usual_command_age_s =
      first ? clock.command_age_s : std::lerp(clock.usual_command_age_s, age_s, 0.25F);
  if (clock.usual_command_age_s < kShortestStepS) clock.usual_command_age_s = 0;
}

void World::UpdateShips() {
  const float dt_s = scene_.clock.dt_s;
  commands_.clear();
  scene_.any_grounded = false;
  for (Ship& ship : scene_.ships) {
    if (!ship.present) continue;
    Seat& seat = *seats_[ship.handle.slot];
    scene_.any_grounded = scene_.any_grounded || ship.grounded();
    const bool fresh = seat.moved_on_tick == tick_;
    if (!fresh) {
      ship.motion.velocity = ship.motion.spin_body = Vec3::Zero();
      ship.plan.reset();
    }

    std::optional<Motion>& last = seat.flown_motion;
    if (last && !time_leapt_) {
      // A teleport that the host did not announce.
      const float could_move_m = 2 * dt_s * (last->velocity.norm() + ship.motion.velocity.norm());
      if (Distance(last->position, ship.motion.position) >
          could_move_m + 2 * ship.vehicle->radius_m) {
        last.reset();
      }
    }
    if (!last || time_leapt_) {
      ship.acceleration.setZero();
      ship.mean_velocity = ship.motion.velocity;
      ship.felt_floor_m = -kFar;
      roster_changed_ = true;
      if (seat.pilot) {
        seat.pilot->Relocate();
        if (!last && seat.errand.stage != Errand::kBailedOut) seat.errand.Abandon();
        shared_->dispatcher.Alert();
      }
    } else if (dt_s > 0) {
      ship.felt_floor_m -= kFloorSinksMps * dt_s;
      ship.acceleration += (ship.motion.velocity - last->velocity - ship.acceleration * dt_s) /
                           (dt_s + kAccelerationMemoryS);
      ship.mean_velocity +=
          (ship.motion.velocity - ship.mean_velocity) * (dt_s / (dt_s + kMeanVelocityS));
    }
    last = ship.motion;
    if (seat.pilot && fresh) commands_.push_back({ship.handle, ship.id});
    if (seat.pilot && !fresh) seat.pilot->ForgetMotion();
  }
  time_leapt_ = false;
}

void World::EndOrdersAboutRemovedShips() {
  if (removed_.empty()) return;
  std::ranges::sort(removed_);
  const auto settle = [&](Orders& orders) {
    orders.EndOrdersAbout([&](ShipHandle subject) {
      if (pilot::Find(scene_.ships, subject) != nullptr) return v1::OUTCOME_UNSPECIFIED;
      return std::ranges::binary_search(removed_, std::pair(subject.life, true))
                 ? v1::OUTCOME_TARGET_DESTROYED
                 : v1::OUTCOME_TARGET_GONE;
    });
    orders.MoveEventsTo(events_);
  };
  for (const std::unique_ptr<Seat>& seat : seats_) {
    if (seat) settle(seat->orders);
  }
  for (auto& [id, squad] : shared_->command.squads()) settle(squad.orders);
  removed_.clear();
}

void World::PlanRoutes() {
  RoutePlanner& planner = shared_->planner;
  const std::span<const Bounds> changed = scene_.level.Commit();
  if (!changed.empty()) ++scene_.level_edition;
  planner.LevelChanged(changed);

  const float per_s = kRouteWorkPerS + kRouteWorkPerPilotS * static_cast<float>(commands_.size());
  planner.Run(
      static_cast<Work>(per_s * std::min(scene_.clock.usual_dt_s, 0.1F)),
      [&](const RoutePlanner::Ticket& ticket) {
        return pilot::Find(scene_.ships, ticket.ship) != nullptr && IsPiloted(ticket.ship) &&
               seats_[ticket.ship.slot]->pilot->navigator().IsWaitingFor(ticket.request);
      },
      [&](const RoutePlanner::Ticket& ticket, const Route& route, bool is_final) {
        Navigator& navigator = seats_[ticket.ship.slot]->pilot->navigator();
        // Walls that were all felt before the order was given may have gone since.
        if (route.end == Route::End::kUnreachable && ticket.request.is_first &&
            !scene_.level.felt().empty() &&
            scene_.clock.Since(shared_->forgot_felt_at_s) > kTrustFeltS) {
          shared_->forgot_felt_at_s = scene_.clock.now_s;
          scene_.level.ForgetFelt();
          navigator.Reset();
        } else {
          navigator.Receive(route, is_final);
        }
      });
}

void World::FlyShip(Command& command, int worker) {
  Seat& seat = *seats_[command.ship.slot];
  if (seat.asked_on_tick != tick_) {
    seat.explanation.reset();
  } else if (!seat.explanation) {
    seat.explanation = std::make_unique<v1::Explanation>();
  }
  command.controls =
      seat.pilot->Fly({scene_, shared_->command.contacts(), seat.lookout, seat.duty,
                       *seat.flown_orders, scene_.ships[command.ship.slot], *seat.doctrine,
                       seat.applied, seat.explanation.get(), shared_->scratch[worker]});
  command.fallback = seat.pilot->PlanFallback(settings_.fallback_after_s);
  command.has_systems = scene_.ships[command.ship.slot].vehicle->sheet.has_systems();
  command.reversed_axes = seat.pilot->TakeReversedAxes();
  if (seat.explanation)
    shared_->command.Explain(scene_.ships[command.ship.slot], *seat.explanation);
  command.explanation = seat.explanation.get();
  command.whiskers = seat.pilot->whiskers();
  command.weapons = seat.pilot->weapon_commands();
}

// A salvo is called once, before the pilot publishes that it is on its way.
void World::ReportReleases(const Command& command) {
  const Ship& ship = scene_.ships[command.ship.slot];
  for (const WeaponCommand& weapon : command.weapons) {
    const Mount& mount = ship.vehicle->mounts[weapon.weapon];
    if (!weapon.launch || !mount.is_store() || ship.impact_at_s > scene_.clock.now_s) continue;
    radio_.Say(ship, mount.kind == v1::Weapon::kBombs ? v1::Radio::CALL_BOMBS_AWAY
                                                      : v1::Radio::CALL_ROCKETS_AWAY);
  }
}

std::span<const World::Command> World::Fly() {
  AdvanceClock();
  UpdateShips();
  EndOrdersAboutRemovedShips();
  PlanRoutes();
  if (std::exchange(roster_changed_, false) || scene_.clock.Since(indexed_at_s_) >= kIndexEveryS) {
    indexed_at_s_ = scene_.clock.now_s;
    scene_.index.Rebuild(scene_.ships);
    scene_.missiles.Rebuild(scene_.ships, /*missiles=*/true);
    shared_->command.LookOut();
  }
  shared_->dispatcher.Decide(shared_->command.squads(), events_);
  shared_->command.Decide(events_);

  workers_.ForEach(commands_.size(), [&](size_t begin, size_t end, int worker) {
    for (size_t i = begin; i < end; ++i) FlyShip(commands_[i], worker);
  });

  for (const Command& command : commands_) {
    Seat& seat = *seats_[command.ship.slot];
    ReportReleases(command);
    seat.pilot->Publish(scene_.ships[command.ship.slot]);
    seat.orders.MoveEventsTo(events_);
    if (seat.squad != nullptr) seat.squad->orders.MoveEventsTo(events_);
    if (const ShipHandle lost = seat.pilot->TakeGivenUp())
      shared_->command.contacts().Forget(scene_.ships[command.ship.slot], lost);
    if (const auto request = seat.pilot->navigator().TakeRequest()) {
      shared_->planner.Submit(command.ship, *request);
    }
  }
  return commands_;
}

void World::TakeEvents(std::vector<OrderEvent>& events) {
  events.assign(events_.begin(), events_.end());
  events_.clear();
}

}  // namespace sortie::pilot
