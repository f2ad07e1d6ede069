// One tick of a world. What is done for every ship is done in parallel, and writes only what is
// that ship's own. One thread then passes on what few of them have for the others, in a fixed
// order.
#include <atomic>

#include "pilot/core/explain.h"
#include "pilot/engine/world_shared.h"

namespace sortie::pilot {
namespace {

// After a longer step, nothing that was known about anyone's motion still holds.
constexpr float kLongestStepS = 1;
constexpr float kShortestStepS = 1e-5F;
constexpr float kIndexEveryS = 0.095F;
// The index is rebuilt sooner for one new ship in this many.
constexpr size_t kIndexedPerNewShip = 128;
constexpr float kAccelerationMemoryS = 0.08F;
constexpr float kMeanVelocityS = 3;
constexpr float kTrustFeltS = 10;
// Ground that whiskers no longer touch has been left behind.
constexpr float kFloorSinksMps = 15;
// The route planner's share of a second.
constexpr float kRouteWorkPerS = 90'000;
constexpr float kRouteWorkPerPilotS = 600;
constexpr uint32_t kNoRow = ~0U;

// Follows a value quickly when it rises and slowly when it falls, since caution is cheaper.
float TrackPeak(float tracked, float value) {
  return std::lerp(tracked, value, value > tracked ? 0.3F : 0.15F);
}

}  // namespace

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

void World::UpdateShip(Ship& ship, Log& log) {
  const float dt_s = scene_.clock.dt_s;
  const bool fresh = log.moved_on_tick == tick_;
  if (!fresh) {
    ship.motion.velocity = ship.motion.spin_body = Vec3::Zero();
    ship.plan.reset();
    if (log.piloted) agents_[ship.handle.slot]->pilot->ForgetMotion();
  }

  std::optional<Motion>& last = log.flown_motion;
  if (last && !time_leapt_) {
    // A teleport that the host did not announce.
    const float could_move_m = 2 * dt_s * (last->velocity.norm() + ship.motion.velocity.norm());
    if (Distance(last->position, ship.motion.position) > could_move_m + 2 * ship.vehicle->radius_m)
      last.reset();
  }
  log.relocated = !last || time_leapt_;
  if (log.relocated) {
    ship.acceleration.setZero();
    ship.mean_velocity = ship.motion.velocity;
    ship.felt_floor_m = -kFar;
    if (log.piloted) {
      Agent& agent = *agents_[ship.handle.slot];
      agent.pilot->Relocate();
      if (!last) agent.strip.Abandon();
    }
  } else if (dt_s > 0) {
    ship.felt_floor_m -= kFloorSinksMps * dt_s;
    ship.acceleration += (ship.motion.velocity - last->velocity - ship.acceleration * dt_s) *
                         (1 / (dt_s + kAccelerationMemoryS));
    ship.mean_velocity +=
        (ship.motion.velocity - ship.mean_velocity) * (dt_s / (dt_s + kMeanVelocityS));
  }
  last = ship.motion;
}

void World::EndOrdersAboutRemovedShips(Orders& orders) const {
  orders.EndOrdersAbout([&](ShipHandle subject) {
    if (pilot::Find(scene_.ships, subject) != nullptr) return v1::OUTCOME_UNSPECIFIED;
    return std::ranges::binary_search(removed_, std::pair(subject.life, true))
               ? v1::OUTCOME_TARGET_DESTROYED
               : v1::OUTCOME_TARGET_GONE;
  });
}

void World::UpdateShips() {
  std::ranges::sort(removed_);
  std::atomic<bool> any_grounded = false;
  workers_.ForEachLight(logs_.size(), [&](size_t slot) {
    if (slot + 6 < logs_.size()) {
      Prefetch(scene_.ships[slot + 6]);
      Prefetch(logs_[slot + 6]);
    }
    Ship& ship = scene_.ships[slot];
    Log& log = logs_[slot];
    if (ship.present) UpdateShip(ship, log);
    if (ship.present && ship.grounded()) any_grounded.store(true, std::memory_order_relaxed);
    if (removed_.empty() || !log.orders_name_ships) return;
    EndOrdersAboutRemovedShips(agents_[slot]->orders);
    log.has_news = agents_[slot]->orders.has_events();
  });
  scene_.any_grounded = any_grounded;
  time_leapt_ = false;

  uint32_t rows = 0;
  shared_->unqueued_rows.resize(logs_.size(), kNoRow);
  for (size_t slot = 0; slot < logs_.size(); ++slot) {
    Log& log = logs_[slot];
    if (std::exchange(log.has_news, false)) agents_[slot]->orders.MoveEventsTo(events_);
    if (std::exchange(log.relocated, false)) {
      ++unindexed_;
      if (log.piloted) shared_->dispatcher.Alert(scene_.ships[slot].handle);
    }
    if (!log.piloted || log.moved_on_tick != tick_) continue;
    if (rows == commands_.size()) commands_.emplace_back();
    shared_->unqueued_rows[slot] = rows++;
  }
  commands_.resize(rows);
  if (removed_.empty()) return;
  for (auto& [id, squad] : shared_->command.squads()) {
    EndOrdersAboutRemovedShips(squad.orders);
    squad.orders.MoveEventsTo(events_);
  }
  removed_.clear();
}

void World::Reindex() {
  if (scene_.clock.Since(indexed_at_s_) < kIndexEveryS &&
      unindexed_ * kIndexedPerNewShip < ship_count())
    return;
  unindexed_ = 0;
  indexed_at_s_ = scene_.clock.now_s;
  scene_.index.Rebuild(scene_.ships);
  scene_.missiles.Rebuild(scene_.ships, /*missiles=*/true);
  shared_->command.LookOut();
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
               agents_[ticket.ship.slot]->pilot->route_client()->IsWaitingFor(ticket.request);
      },
      [&](const RoutePlanner::Ticket& ticket, const Route& route, bool is_final) {
        RouteClient& client = *agents_[ticket.ship.slot]->pilot->route_client();
        // Walls that were all felt before the order was given may have gone since.
        if (route.end == Route::End::kUnreachable && ticket.request.is_first &&
            !scene_.level.felt().empty() &&
            scene_.clock.Since(shared_->forgot_felt_at_s) > kTrustFeltS) {
          shared_->forgot_felt_at_s = scene_.clock.now_s;
          scene_.level.ForgetFelt();
          client.Reset();
        } else {
          client.Receive(route, is_final);
        }
      });
}

void World::QueuePilots() {
  std::vector<uint32_t>& rows = shared_->unqueued_rows;
  const auto enqueue = [&](ShipHandle ship) {
    const uint32_t row = std::exchange(rows[ship.slot], kNoRow);
    if (row != kNoRow) shared_->queue.push_back({row, ship.slot});
  };
  shared_->queue.clear();
  scene_.index.VisitAll(enqueue);
  if (shared_->queue.size() == commands_.size()) return;
  for (uint32_t slot = 0; slot < rows.size(); ++slot) enqueue({slot});
}

// Each step of prefetching needs what the one before it has fetched. Those that read a pilot's
// state stop at `end`, since another thread may be flying the pilots beyond it.
void World::FlyQueue(size_t begin, size_t end, int worker) {
  const std::vector<Shared::Turn>& queue = shared_->queue;
  for (size_t i = begin; i < end; ++i) {
    if (i + 4 < queue.size()) Prefetch(agents_[queue[i + 4].slot]);
    if (i + 3 < queue.size()) agents_[queue[i + 3].slot]->Prefetch();
    if (i + 1 < end) {
      const auto [row, slot] = queue[i + 1];
      agents_[slot]->pilot->PrefetchFurther(scene_.ships);
      Prefetch(scene_.ships[slot]);
      Prefetch(logs_[slot].asked_on_tick);
    }
    const Agent* later = i + 2 < queue.size() ? agents_[queue[i + 2].slot].get() : nullptr;
    if (i + 2 < end) {
      if (const Order* order = later->orders.current()) {
        PrefetchLine(order);
        Prefetch(order->speed_mps);
      }
    }
    FlyShip(queue[i].row, queue[i].slot, later != nullptr ? later->pilot.get() : nullptr, worker);
  }
}

void World::FlyShip(uint32_t row, uint32_t slot, const Pilot* later, int worker) {
  Command& command = commands_[row];
  const Ship& ship = scene_.ships[slot];
  Log& log = logs_[slot];
  Agent& agent = *agents_[slot];
  if (log.asked_on_tick != tick_) {
    agent.explanation.reset();
  } else if (!agent.explanation) {
    agent.explanation = std::make_unique<v1::Explanation>();
  }
  Prefetch(command);
  Prefetch(shared_->disclosures[row]);
  const Controls controls =
      agent.pilot->Fly({scene_, shared_->command.contacts(), agent.lookout, agent.duty,
                        *agent.flown_orders, ship, *agent.doctrine, *agent.repertoire,
                        log.has_applied ? std::optional(agent.applied) : std::nullopt,
                        agent.explanation.get(), shared_->scratch[worker]});
  // The processor can wait for only a dozen lines at a time, so the requests are spread out.
  if (later != nullptr) later->Prefetch();
  command.ship = ship.handle;
  command.ship_id = ship.id;
  command.controls = controls;
  command.fallback = agent.pilot->PlanFallback(settings_.fallback_after_s);
  command.has_systems = ship.vehicle->sheet.has_systems();
  command.reversed_axes = agent.pilot->TakeReversedAxes();
  if (agent.explanation) shared_->command.Explain(ship, *agent.explanation);
  command.explanation = agent.explanation.get();
  command.whiskers = agent.pilot->whiskers();
  command.weapons = agent.pilot->weapon_commands();
  shared_->disclosures[row] = {slot, agent.pilot->Disclose()};
  if (!command.weapons.empty() || agent.pilot->has_news() || agent.orders.has_events() ||
      agent.flown_orders->has_events())
    shared_->has_news[row] = 1;
}

void World::PassOnNews(const Command& command) {
  const Ship& ship = scene_.ships[command.ship.slot];
  Agent& agent = *agents_[command.ship.slot];
  // A salvo is called once, before the pilot discloses that it is on its way.
  for (const WeaponCommand& weapon : command.weapons) {
    const Mount& mount = ship.vehicle->mounts[weapon.weapon];
    if (!weapon.launch || !mount.is_store() || ship.impact_at_s > scene_.clock.now_s) continue;
    radio_.Say(ship, mount.kind == v1::Weapon::kBombs ? v1::Radio::CALL_BOMBS_AWAY
                                                      : v1::Radio::CALL_ROCKETS_AWAY);
  }
  agent.orders.MoveEventsTo(events_);
  agent.flown_orders->MoveEventsTo(events_);
  if (const ShipHandle lost = agent.pilot->TakeGivenUp())
    shared_->command.contacts().Forget(ship, lost);
  RouteClient* client = agent.pilot->route_client();
  if (const auto request = client != nullptr ? client->TakeRequest() : std::nullopt)
    shared_->planner.Submit(command.ship, *request);
}

std::span<const World::Command> World::Fly() {
  AdvanceClock();
  UpdateShips();
  PlanRoutes();
  Reindex();
  shared_->dispatcher.Decide(shared_->command.squads(), events_);
  shared_->command.Decide(events_);

  shared_->disclosures.resize(commands_.size());
  shared_->has_news.assign(commands_.size(), 0);
  QueuePilots();
  workers_.ForEach(commands_.size(),
                   [&](size_t begin, size_t end, int worker) { FlyQueue(begin, end, worker); });

  for (size_t row = 0; row < commands_.size(); ++row) {
    if (shared_->has_news[row] != 0) PassOnNews(commands_[row]);
  }
  workers_.ForEachLight(commands_.size(), [&](size_t row) {
    const auto& [slot, told] = shared_->disclosures[row];
    Ship& ship = scene_.ships[slot];
    ship.target = told.target;
    ship.plan = told.plan;
    ship.wish = told.wish;
    ship.top_speed_mps = told.top_speed_mps;
    ship.climb_mps = told.climb_mps;
    ship.impact_at_s = told.impact_at_s;
  });
  return commands_;
}

}  // namespace sortie::pilot
