// One tick of a world. What is done for every ship is done in parallel, and writes only what is
// that ship's own. One thread then passes on what few of them have for the others, in a fixed
// order.
#include <atomic>

#include "pilot/core/explain.h"
#include "pilot/engine/learnt_figures.h"
#include "pilot/engine/world_shared.h"

namespace sortie::pilot {
namespace {

struct TickTuning {
  // After a longer step, nothing that was known about anyone's motion still holds. Shorter, and a
  // hitch resets every pilot.
  float longest_step_s = 1;
  // A shorter step counts as none. Less, and rates are worked out from rounding.
  float shortest_step_s = 1e-5F;
  // The share of the way that the usual step goes to a longer one, and to a shorter. Higher, and
  // the controllers' bandwidth follows every jitter.
  float step_rise_share = 0.3F;
  float step_fall_share = 0.15F;
  // One step counts for at most this many usual ones. More, and one hitch makes every pilot
  // sluggish.
  float hitch_ratio = 3;
  // Likewise for the age of commands: the most that one exceeds the usual by, and the share that is
  // taken.
  float age_hitch_s = 0.2F;
  float age_share = 0.25F;

  // Between rebuilds of the index, and so between looks. Longer is cheaper, and finds neighbours by
  // older places.
  float index_every_s = 0.095F;
  // The index is rebuilt sooner for one new ship in this many. Fewer, and new ships go unseen until
  // it is due.
  size_t indexed_per_new_ship = 128;
  // Likewise for ships that have gone, from so many on. More, and each search for an enemy passes
  // over them all.
  size_t few_ghosts = 32;
  // A move beyond this multiple of what its speeds allow, and so many hull radii, is a teleport.
  // Less, and a collision resets the pilot.
  float teleport_speed_ratio = 2;
  float teleport_radii = 2;
  // Time constants of a ship's acceleration and mean velocity. Shorter is noisier; longer lags a
  // turn.
  float acceleration_memory_s = 0.08F;
  float mean_velocity_s = 3;
  // Ground that whiskers no longer touch is taken to sink this fast. Faster, and an aircraft
  // descends on to it; slower, and it stays high after a ridge.
  float floor_sinks_mps = 15;

  // A pilot stays out of the background for so long after a ship that the host flies has shot at
  // it. Shorter, and it slips back between bursts.
  float foreground_s = 10;

  // Pilots confer on a tick until they have done this much work, and the rest go first on the next.
  // More learns many types sooner, in longer ticks.
  int learning_work = 3000;
};
constexpr TickTuning kTick;

// Follows a value quickly when it rises and slowly when it falls, since caution is cheaper.
float TrackPeak(float tracked, float value) {
  return std::lerp(tracked, value, value > tracked ? kTick.step_rise_share : kTick.step_fall_share);
}

// About all of a hover pilot, in two halves, since a processor waits for few lines at a time.
void PrefetchPilot(const Pilot* pilot, ptrdiff_t half) {
  constexpr ptrdiff_t kHalfBytes = 2000;
  const char* begin = reinterpret_cast<const char*>(pilot) + half * kHalfBytes;
  Prefetch(begin, begin + kHalfBytes);
}

}  // namespace

void World::SetTime(double host_time_s, float command_age_s) {
  ++tick_;
  const double step_s = host_time_s - host_time_s_.value_or(host_time_s);
  host_time_s_ = host_time_s;
  if (step_s < 0 || step_s > kTick.longest_step_s) {
    time_leapt_ = true;
  } else {
    unflown_s_ += step_s;
  }
  scene_.clock.command_age_s = std::min(command_age_s, kTick.longest_step_s);
  // Marks such as "under fire" are stamped with the time at which the tick will be flown.
  if (step_s > 0) scene_.clock.now_s += std::min<double>(step_s, kTick.longest_step_s);
}

void World::AdvanceClock() {
  Clock& clock = scene_.clock;
  const auto step_s = static_cast<float>(std::exchange(unflown_s_, 0));
  time_leapt_ = time_leapt_ || step_s > kTick.longest_step_s;
  clock.dt_s = time_leapt_ || step_s < kTick.shortest_step_s ? 0 : step_s;
  if (clock.dt_s == 0) return;
  // The first step sets the pace. After that, one hitch does not.
  const bool first = clock.now_s <= step_s * 1.001;
  clock.usual_dt_s =
      first ? step_s
            : TrackPeak(clock.usual_dt_s, std::min(step_s, kTick.hitch_ratio * clock.usual_dt_s));
  const float age_s = std::min(clock.command_age_s, clock.usual_command_age_s + kTick.age_hitch_s);
  clock.usual_command_age_s =
      first ? clock.command_age_s : std::lerp(clock.usual_command_age_s, age_s, kTick.age_share);
  if (clock.usual_command_age_s < kTick.shortest_step_s) clock.usual_command_age_s = 0;
}

void World::UpdateShip(Ship& ship, Log& log) {
  const float dt_s = scene_.clock.dt_s;
  const bool fresh = log.moved_on_tick == tick_;
  if (!fresh) {
    ship.motion.velocity = ship.motion.spin_body = Vec3::Zero();
    ship.plan.reset();
    details_[ship.handle.slot].Restart();
    if (log.piloted) agents_[ship.handle.slot]->pilot->ForgetMotion();
  }

  std::optional<Log::Passage>& last = log.flown_motion;
  if (last && !time_leapt_) {
    // A teleport that the host did not announce.
    const float could_move_m =
        kTick.teleport_speed_ratio * dt_s * (last->velocity.norm() + ship.motion.velocity.norm());
    if (Distance(last->position, ship.motion.position) >
        could_move_m + kTick.teleport_radii * ship.vehicle->radius_m)
      last.reset();
  }
  log.relocated = !last || time_leapt_;
  if (log.relocated) {
    details_[ship.handle.slot].Restart();
    ship.acceleration.setZero();
    ship.mean_velocity = ship.motion.velocity;
    ship.felt_floor_m = -kFar;
    if (log.piloted) {
      Agent& agent = *agents_[ship.handle.slot];
      agent.pilot->Relocate();
      if (!last) agent.strip.Abandon();
    }
  } else if (dt_s > 0) {
    ship.felt_floor_m -= kTick.floor_sinks_mps * dt_s;
    ship.acceleration += (ship.motion.velocity - last->velocity - ship.acceleration * dt_s) *
                         (1 / (dt_s + kTick.acceleration_memory_s));
    ship.mean_velocity +=
        (ship.motion.velocity - ship.mean_velocity) * (dt_s / (dt_s + kTick.mean_velocity_s));
  }
  last = {ship.motion.position, ship.motion.velocity};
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
      scene_.ships[slot + 6].PrefetchCourse();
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

  for (size_t slot = 0; slot < logs_.size(); ++slot) {
    Log& log = logs_[slot];
    if (std::exchange(log.has_news, false)) agents_[slot]->orders.MoveEventsTo(events_);
    if (std::exchange(log.relocated, false)) {
      ++unindexed_;
      if (log.piloted) shared_->dispatcher.Alert(scene_.ships[slot].handle);
    }
  }
  if (removed_.empty()) return;
  for (auto& [id, squad] : shared_->command.squads()) {
    EndOrdersAboutRemovedShips(squad.orders);
    squad.orders.MoveEventsTo(events_);
  }
  removed_.clear();
}

void World::Reindex() {
  scene_.zones.Commit();
  const bool regrouped = scene_.relations.Commit();
  if (regrouped) shared_->command.contacts().Regroup();
  const size_t changed = unindexed_ + (shared_->ghosts > kTick.few_ghosts ? shared_->ghosts : 0);
  if (!regrouped && scene_.clock.Since(indexed_at_s_) < kTick.index_every_s &&
      changed * kTick.indexed_per_new_ship < ship_count())
    return;
  unindexed_ = shared_->ghosts = 0;
  indexed_at_s_ = scene_.clock.now_s;
  scene_.index.Rebuild(scene_.ships);
  scene_.missiles.Rebuild(scene_.ships, /*missiles=*/true);
  shared_->command.LookOut();
}

bool World::IsTheHosts(ShipHandle ship) const {
  return ship && !logs_[ship.slot].piloted && pilot::Find(scene_.ships, ship) != nullptr &&
         !scene_.ships[ship.slot].grounded();
}

bool World::IsBackground(const Ship& ship, const Agent& agent) const {
  const Clock& clock = scene_.clock;
  return LevelOfDetail::AllowsBackground(shared_->pilots, agent.doctrine->calm_hz(), clock) &&
         clock.Since(logs_[ship.handle.slot].host_attacked_at_s) >= kTick.foreground_s &&
         (shared_->pilots == ship_count() || !IsTheHosts(ship.target));
}

// Rows are in the order of slots, so one ship that comes or goes moves all that follow. What is
// held of a command moves with its row.
void World::AssignRows() {
  summarized_ = summarizes_;
  std::vector<Shared::Turn>& moved = shared_->moved_down;
  moved.clear();
  shared_->queue.clear();
  const auto move = [&](uint32_t row, Log& log) {
    commands_[row] = commands_[*log.row];
    summaries_[row] = summaries_[*log.row];
    log.row = row;
  };
  uint32_t rows = 0;
  for (uint32_t slot = 0; slot < logs_.size(); ++slot) {
    Log& log = logs_[slot];
    if (!log.piloted || log.moved_on_tick != tick_) {
      log.row.reset();
      continue;
    }
    const uint32_t row = rows++;
    if (details_[slot].WouldHold(scene_.clock, flights_ + slot)) {
      HoldCommand(slot);
    } else {
      shared_->queue.push_back({row, slot});
    }
    if (!log.row) log.row = row;
    if (row < *log.row) move(row, log);
    if (row > *log.row) moved.push_back({row, slot});
  }
  commands_.resize(std::max<size_t>(rows, commands_.size()));
  summaries_.resize(commands_.size());
  for (auto turn = moved.rbegin(); turn != moved.rend(); ++turn) move(turn->row, logs_[turn->slot]);
  commands_.resize(rows);
  summaries_.resize(rows);
}

void World::HoldCommand(uint32_t slot) {
  Log& log = logs_[slot];
  details_[slot].Hold(scene_.clock);
  if (log.was_asked) {
    commands_[*log.row].explanation =
        log.asked_on_tick == tick_ ? agents_[slot]->explanation.get() : nullptr;
  }
  if (summarizes_) shared_->command.Summarize(summaries_[*log.row]);
}

// Each step of prefetching needs what the one before it has fetched. Those that read a pilot's
// state stop at `end`, since another thread may be flying the pilots beyond it.
void World::FlyQueue(size_t begin, size_t end, int worker) {
  const std::vector<Shared::Turn>& queue = shared_->queue;
  for (size_t i = begin; i < end; ++i) {
    if (i + 4 < queue.size()) Prefetch(agents_[queue[i + 4].slot]);
    if (i + 3 < queue.size()) agents_[queue[i + 3].slot]->Prefetch();
    const Pilot* later = i + 2 < queue.size() ? agents_[queue[i + 2].slot]->pilot.get() : nullptr;
    if (later != nullptr) PrefetchPilot(later, 0);
    if (i + 1 < end) {
      const auto [row, slot] = queue[i + 1];
      agents_[slot]->pilot->PrefetchFurther(scene_.ships);
      if (const Order* order = agents_[slot]->orders.current()) Prefetch(*order);
      Prefetch(scene_.ships[slot]);
      Prefetch(logs_[slot].asked_on_tick);
    }
    FlyShip(queue[i].row, queue[i].slot, later, worker);
  }
}

void World::FlyShip(uint32_t row, uint32_t slot, const Pilot* later, int worker) {
  Command& command = commands_[row];
  const Ship& ship = scene_.ships[slot];
  Log& log = logs_[slot];
  LevelOfDetail& detail = details_[slot];
  Agent& agent = *agents_[slot];
  // What was asked while its commands were held is answered now.
  const uint64_t since_tick =
      detail.has_held() ? std::exchange(log.flown_on_tick, tick_) : (log.flown_on_tick = tick_) - 1;
  const Clock clock =
      detail.TakeClock(scene_.clock, IsBackground(ship, agent), agent.doctrine->think_hz());
  const bool is_asked = log.asked_on_tick > since_tick;
  const bool was_asked = std::exchange(log.was_asked, is_asked);
  if (!is_asked && log.watched_on_tick <= since_tick) {
    agent.explanation.reset();
  } else if (!agent.explanation || (is_asked && !was_asked)) {
    // What its host is told must not depend on whether anyone was watching before.
    agent.explanation = std::make_unique<v1::Explanation>();
  }
  Prefetch(command);
  Prefetch(shared_->disclosures[row]);
  Prefetch(summaries_[row]);
  // One may be wanted while its commands are held.
  DecisionSummary* summary =
      summarizes_ || clock.usual_dt_s > scene_.clock.usual_dt_s ? &summaries_[row] : nullptr;
  const Controls controls =
      agent.pilot->Fly({scene_, shared_->command.contacts(), agent.lookout, agent.duty,
                        *agent.flown_orders, ship, *agent.doctrine, *agent.repertoire,
                        log.has_applied ? std::optional(agent.applied) : std::nullopt,
                        agent.explanation.get(), shared_->scratch[worker], summary, clock});
  if (later != nullptr) PrefetchPilot(later, 1);
  command.ship = ship.handle;
  command.ship_id = ship.id;
  command.controls = controls;
  if (ship.vehicle->wheeled)
    agent.dispatch.engine.NoteControls(log.has_applied ? agent.applied : controls);
  // An aircraft's carries its gear and its flaps.
  if (detail.is_reviewed() || ship.vehicle->sheet.has_systems() || ship.on_ground)
    command.fallback = agent.pilot->PlanFallback(settings_.fallback_after_s);
  command.has_systems = ship.vehicle->sheet.has_systems();
  command.reversed_axes = agent.pilot->TakeReversedAxes();
  if (agent.explanation) FinishExplanation(ship, agent, clock.dt_s);
  if (summarizes_) shared_->command.Summarize(*summary);
  command.explanation = is_asked ? agent.explanation.get() : nullptr;
  command.whiskers = agent.pilot->whiskers();
  command.weapons = agent.pilot->weapon_commands();
  shared_->disclosures[row] = {slot, agent.pilot->Disclose()};
  const bool has_news = !command.weapons.empty() || agent.pilot->has_news() ||
                        agent.orders.has_events() || agent.flown_orders->has_events();
  if (has_news) shared_->has_news[row] = 1;
  const bool may_hold = command.weapons.empty() && command.whiskers.empty() && !log.has_applied;
  detail.NoteFlown(may_hold ? agent.pilot->composure() : Composure::kTense,
                   agent.doctrine->calm_hz(), scene_.clock);
  if (command.reversed_axes != 0) detail.Wake();
}

void World::FinishExplanation(const Ship& ship, Agent& agent, float step_s) const {
  v1::Explanation& why = *agent.explanation;
  shared_->command.Explain(ship, why);
  const Clock& clock = scene_.clock;
  // Once a second, since it copies the whole sheet.
  if (why.learnt().empty() || std::floor(clock.now_s) != std::floor(clock.now_s - step_s))
    ExplainLearnt(ship.vehicle->sheet, agent.pilot->LearntSheet(ship), why);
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
  for (Report& report : agent.pilot->TakeReports())
    events_.push_back({.ship_id = ship.id, .report = std::move(report)});
  agent.orders.MoveEventsTo(events_);
  agent.flown_orders->MoveEventsTo(events_);
  if (const ShipHandle lost = agent.pilot->TakeGivenUp())
    shared_->command.contacts().Forget(ship, lost);

  RouteClient* client = agent.pilot->route_client();
  if (const auto request = client != nullptr ? client->TakeRequest() : std::nullopt)
    shared_->planner.Submit(command.ship, *request);
}

void World::Confer() {
  conference_.discrepancies.clear();
  int work = 0;
  for (size_t turn = 0; turn < commands_.size() && work < kTick.learning_work; ++turn) {
    const size_t row = next_to_confer_ < commands_.size() ? next_to_confer_ : 0;
    next_to_confer_ = row + 1;
    if (shared_->has_news[row] == 0) continue;
    const uint32_t slot = commands_[row].ship.slot;
    work += agents_[slot]->pilot->Confer(scene_.ships[slot], scene_.clock, conference_);
  }
}

std::span<const World::Command> World::Fly() {
  ++flights_;
  AdvanceClock();
  MoveParts();
  DropStandIns();
  UpdateShips();
  MoveFrames();
  PlanRoutes();
  RestoreMemories();
  Reindex();
  shared_->dispatcher.Decide(shared_->command.squads(), events_);
  const auto is_held = [this](size_t slot) {
    return details_[slot].WouldHold(scene_.clock, flights_ + slot);
  };
  const auto is_background = [this](size_t slot) {
    return logs_[slot].piloted && IsBackground(scene_.ships[slot], *agents_[slot]);
  };
  shared_->command.Decide({is_held, is_background}, events_);

  AssignRows();
  shared_->disclosures.resize(commands_.size());
  shared_->has_news.assign(commands_.size(), 0);
  workers_.ForEach(shared_->queue.size(),
                   [&](size_t begin, size_t end, int worker) { FlyQueue(begin, end, worker); });

  Confer();
  for (size_t row = 0; row < commands_.size(); ++row) {
    if (shared_->has_news[row] != 0) PassOnNews(commands_[row]);
  }
  workers_.ForEachLight(shared_->queue.size(), [&](size_t turn) {
    if (turn + 8 < shared_->queue.size()) {
      Prefetch(shared_->disclosures[shared_->queue[turn + 8].row]);
      Prefetch(scene_.ships[shared_->queue[turn + 8].slot]);
    }
    const auto& [slot, told] = shared_->disclosures[shared_->queue[turn].row];
    Ship& ship = scene_.ships[slot];
    ship.target = told.target;
    ship.plan = told.plan;
    ship.wish = told.wish;
    ship.top_speed_mps = told.top_speed_mps;
    ship.climb_mps = told.climb_mps;
    ship.impact_at_s = told.impact_at_s;
    ship.ticket = told.ticket;
    ship.intercepts = told.intercepts;
    ship.is_withdrawn = told.is_withdrawn;
  });
  return commands_;
}

}  // namespace sortie::pilot
