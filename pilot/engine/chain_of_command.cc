#include "pilot/engine/chain_of_command.h"

#include "pilot/core/explain.h"
#include "pilot/engine/squad_calls.h"
#include "pilot/squad/air_control.h"

namespace sortie::pilot {
namespace {

struct CommandTuning {
  // Between a flight's decisions. Shorter costs time; longer, and targets are shared out late.
  float decide_every_s = 0.45F;
  // Likewise in the background, while every member has a target and while it leaves all alone.
  float engaged_every_s = 1.2F;
  float declining_every_s = 0.9F;
  // The best candidates that it keeps there, for explanations. Each takes 80 bytes.
  size_t background_rows = 4;
  // So many flights decide together. More take more memory; fewer share out less work.
  size_t batch = 256;
  // A member has formed within so many hull radii of its station, and an aircraft within this share
  // of its speed of the leader's velocity. Tighter, and Regroup may never end.
  float formed_within_radii = 4;
  float formed_speed_share = 0.15F;
  // AttackMyTarget takes an enemy this near to the leader's nose. Wider, and it picks ones that
  // were not meant.
  float pointing_cone = Radians(30);
  // An area is clear after this long without a target. Shorter, and the strike ends before it has
  // looked.
  float clear_after_s = 10;
  // A flight that has to see for itself must be this many times nearer than RaidRange for that.
  // Less, and it calls the area clear from out of sight.
  float sight_range_divisor = 3;
  // A kill is credited to a bomb that was due this near to it. Longer credits the wrong pilot.
  float credit_within_s = 1;
  // An order ends this long after its last bomb was due. Shorter, and it ends before the host
  // reports the kill.
  float after_impact_s = 1;
  // A target's reported place is remembered for this many times the flight there. Near 1, a detour
  // loses it.
  float report_lasts_flights = 3;
};
constexpr CommandTuning kCommand;

bool GoesSomewhere(const Order* order) {
  return order != nullptr && !std::holds_alternative<Order::Engage>(order->task) &&
         !std::holds_alternative<Order::Attack>(order->task) &&
         !std::holds_alternative<Order::Regroup>(order->task) &&
         !std::holds_alternative<Order::CoverLeader>(order->task) &&
         !std::holds_alternative<Order::Break>(order->task);
}

ShipHandle TargetOf(const Ship& leader, const Scene& scene, const Contacts& contacts) {
  const Ship* named = Find(scene.ships, leader.target);
  if (named != nullptr && !scene.AreAllies(leader, *named)) return leader.target;
  ShipHandle best;
  float least = kCommand.pointing_cone;
  for (const ShipHandle handle :
       contacts.Enemies(leader, leader.motion.position, kFar, ShipIndex::kMaxFound)) {
    const Ship* enemy = contacts.Known(leader, handle);
    if (enemy == nullptr) continue;
    const float off_nose = AngleBetween(Nose(leader.motion.world_from_body),
                                        Between(leader.motion.position, enemy->motion.position));
    if (off_nose >= least) continue;
    least = off_nose;
    best = handle;
  }
  return best;
}

// Whether a strike on an area has found nothing there for a while.
bool IsClear(Order::Strike& strike, const Flight& flight, const Contacts& contacts,
             const Clock& clock) {
  const Ship& ship = flight.judge();
  const bool is_there =
      LevelDistance(ship.motion.position, strike.position) <
      strike.radius_m +
          RaidRange(*ship.vehicle) / (ship.vehicle->knows_all() ? 1 : kCommand.sight_range_divisor);
  if (strike.clear_since_s == kNever || !is_there ||
      contacts.Enemies(ship, strike.position, strike.radius_m, 1, Realm::kGround).size > 0)
    strike.clear_since_s = clock.now_s;
  return clock.Since(strike.clear_since_s) > kCommand.clear_after_s;
}

bool HoldsFire(const Squad& squad) {
  return squad.hold_fire ||
         (squad.orders.current() != nullptr && squad.orders.current()->hold_fire);
}

bool IsFormed(const Flight& flight) {
  return std::ranges::all_of(flight.members, [&](const Member& member) {
    // An aircraft may be only flying past.
    const Vec3& velocity = member.ship->motion.velocity;
    if (!member.ship->vehicle->hovers && !flight.leader->vehicle->hovers &&
        (velocity - flight.leader->motion.velocity).norm() >
            kCommand.formed_speed_share * velocity.norm())
      return false;
    return Distance(member.ship->motion.position, flight.leader->motion.position) <
           member.duty->station.norm() +
               kCommand.formed_within_radii * member.ship->vehicle->radius_m;
  });
}

// And any others that members have taken.
void KeepTheBest(std::span<const TargetCandidate> ranked, const Flight& flight,
                 std::vector<TargetCandidate>& kept) {
  kept.clear();
  kept.reserve(kCommand.background_rows + flight.members.size() - 1);
  for (const TargetCandidate& one : ranked) {
    const auto has_taken = [&](const Member& member) { return member.duty->target == one.ship; };
    if (kept.size() < kCommand.background_rows || std::ranges::any_of(flight.members, has_taken))
      kept.push_back(one);
  }
}

}  // namespace

void ChainOfCommand::Alert(ShipHandle ship) {
  const Agent& agent = *agents_[ship.slot];
  if (agent.own_blackboard) agent.own_blackboard->due_at_s = kNever;
  if (agent.squad != nullptr) agent.squad->blackboard.due_at_s = kNever;
}

void ChainOfCommand::Hurry(ShipHandle ship) {
  const Agent& agent = *agents_[ship.slot];
  const double due_at_s = scene_.clock.now_s + kCommand.decide_every_s / 2;
  for (Blackboard* blackboard :
       {agent.own_blackboard.get(), agent.squad != nullptr ? &agent.squad->blackboard : nullptr}) {
    if (blackboard != nullptr) blackboard->due_at_s = std::min(blackboard->due_at_s, due_at_s);
  }
}

void ChainOfCommand::NoteDestroyed(const Ship& ship) {
  // A host need not say whose bomb it was, so it is taken to be the one that was due just now.
  const Ship* victor =
      ship.grounded() ? impacts_.NearestTo(ship, kCommand.credit_within_s) : nullptr;
  if (victor == nullptr) victor = Find(scene_.ships, ship.attacker);
  if (victor == nullptr || !scene_.AreEnemies(*victor, ship)) return;
  const Agent& agent = *agents_[victor->handle.slot];
  const auto* support = TaskOf<Order::Support>(agent.squad != nullptr && agent.orders.size() == 0
                                                   ? agent.squad->orders.current()
                                                   : agent.orders.current());
  if (!agent.pilot || (agent.squad == nullptr && support == nullptr)) return;
  radio_.Say(*victor, v1::Radio::CALL_TARGET_DESTROYED,
             support != nullptr ? Find(scene_.ships, support->controller) : nullptr, &ship);
}

void ChainOfCommand::Leave(ShipHandle ship) {
  Alert(ship);
  Agent& agent = *agents_[ship.slot];
  Squad* squad = std::exchange(agent.squad, nullptr);
  if (squad == nullptr) return;
  agent.flown_orders = &agent.orders;
  agent.blackboard = nullptr;
  std::erase(squad->members, ship);
  if (squad->members.empty()) squads_.erase(squad->id);
}

void ChainOfCommand::SetSquad(const v1::SetSquad& settings, std::span<const ShipHandle> members) {
  Squad& squad = squads_.try_emplace(settings.squad_id(), settings.squad_id()).first->second;
  // A place is held for nobody meanwhile, so that the squad is not disbanded on the way.
  const std::vector<ShipHandle> old = squad.members;
  squad.members.emplace_back();
  for (const ShipHandle ship : old) Leave(ship);
  for (const ShipHandle ship : members) {
    Leave(ship);
    agents_[ship.slot]->squad = &squad;
  }
  squad.members.assign(members.begin(), members.end());
  squad.formation = settings.formation();
  squad.spacing_m = settings.spacing_m();
  squad.hold_fire = settings.hold_fire();
  squad.blackboard.due_at_s = kNever;
  squad.orders.EndOrdersAbout([&](ShipHandle subject) {
    return std::ranges::count(members, subject) > 0 ? v1::OUTCOME_CANCELLED
                                                    : v1::OUTCOME_UNSPECIFIED;
  });
  if (members.empty()) squads_.erase(settings.squad_id());
}

void ChainOfCommand::LookOut() {
  performances_.Update(scene_.ships);
  claims_.Clear(scene_.ships.size());
  bool any_limited = false;
  for (const Ship& ship : scene_.ships) {
    if (!ship.present || !agents_[ship.handle.slot]->pilot) continue;
    any_limited = any_limited || !ship.vehicle->knows_all();
    const ShipHandle target = agents_[ship.handle.slot]->duty.target;
    if (Find(scene_.ships, target) != nullptr) claims_.Add(ship.team, target, 1);
  }
  contacts_.Age();
  if (!any_limited) return;

  // A ship that the host flies reports what it sees only if its type says how it sees.
  const auto looks = [&](const Ship& ship) {
    return ship.present && ship.side() != 0 &&
           (agents_[ship.handle.slot]->pilot || !ship.vehicle->knows_all());
  };
  workers_.ForEach(scene_.ships.size(), [&](size_t begin, size_t end, int /*worker*/) {
    for (const Ship& ship : std::span(scene_.ships).subspan(begin, end - begin)) {
      if (!looks(ship)) continue;
      Agent& agent = *agents_[ship.handle.slot];
      agent.lookout.Look(scene_, contacts_, {ship, agent.doctrine->alertness().awareness()});
    }
  });
  for (const Ship& ship : scene_.ships) {
    if (!looks(ship)) continue;
    const Agent& agent = *agents_[ship.handle.slot];
    for (const ShipHandle seen : agent.lookout.seen())
      contacts_.Note(ship, scene_.ships[seen.slot], agent.doctrine->alertness().memory_s());
  }
}

bool ChainOfCommand::IsDue(std::span<const Member> members, const Blackboard& blackboard,
                           const Orders& orders) const {
  if (members.empty()) return false;
  return scene_.clock.now_s >= blackboard.due_at_s ||
         blackboard.orders_edition != orders.edition() ||
         members.size() != blackboard.member_count ||
         std::ranges::any_of(members, [&](const Member& member) {
           return agents_[member.ship->handle.slot]->blackboard != &blackboard ||
                  (member.duty->target && Find(scene_.ships, member.duty->target) == nullptr);
         });
}

bool ChainOfCommand::IsDueAlone(const Ship& ship) const {
  if (!ship.present) return false;
  Agent& agent = *agents_[ship.handle.slot];
  if (!agent.pilot || (agent.squad != nullptr && agent.orders.size() == 0 &&
                       !agent.dispatch.detached && !ship.is_withdrawn))
    return false;
  const Member member{&ship, agent.doctrine.get(), &agent.duty};
  return !agent.own_blackboard || IsDue({&member, 1}, *agent.own_blackboard, agent.orders);
}

void ChainOfCommand::Schedule(size_t first, Flight flight, Blackboard& blackboard, Orders& orders) {
  const std::span<const Member> members = std::span(members_).subspan(first);
  const bool is_due = IsDue(members, blackboard, orders);
  blackboard.member_count = members.size();
  if (!is_due) return members_.resize(first);

  // Flights that start together get out of step, which spreads the load.
  const float wait = blackboard.due_at_s == kNever
                         ? 0.5F + static_cast<float>(members[0].ship->id * 5 % 16) / 32
                         : 1;
  const bool is_engaged = std::ranges::all_of(members, [&](const Member& member) {
    return Find(scene_.ships, member.duty->target) != nullptr;
  });
  const float every_s = !flight.is_background            ? kCommand.decide_every_s
                        : is_engaged                     ? kCommand.engaged_every_s
                        : blackboard.declined != nullptr ? kCommand.declining_every_s
                                                         : kCommand.decide_every_s;
  blackboard.due_at_s = scene_.clock.now_s + every_s * wait / scene_.clock.thinking_share;
  blackboard.orders_edition = orders.edition();
  blackboard.doctrine = agents_[members[0].ship->handle.slot]->doctrine;
  for (const Member& member : members) agents_[member.ship->handle.slot]->blackboard = &blackboard;
  flight.members = members;
  flight.order = orders.current();
  if (flight.order != nullptr) Brief(flight, orders);
  flight.order = orders.current();
  flight.hold_fire = flight.hold_fire || (flight.order != nullptr && flight.order->hold_fire);
  decisions_.push_back({first, members.size(), flight, &blackboard, &orders});
}

// Fills in what the current order leaves to be known until it is flown.
void ChainOfCommand::Brief(const Flight& flight, Orders& orders) {
  auto& task = orders.current()->task;
  const Ship& judge = flight.judge();
  const auto locate = [&](ShipHandle handle) {
    const Ship* target = Find(scene_.ships, handle);
    if (target == nullptr || !target->present) return false;
    const float flight_s =
        Distance(judge.motion.position, target->motion.position) / judge.vehicle->cruise_mps;
    if (contacts_.Known(judge, handle) != target)
      contacts_.Note(
          judge, *target,
          kCommand.report_lasts_flights * flight_s + flight.doctrine().alertness().memory_s(),
          /*truly=*/false);
    return true;
  };
  if (auto* call = std::get_if<Order::Break>(&task)) {
    if (call->began_at_s == kNever) call->began_at_s = scene_.clock.now_s;
  } else if (auto* attack = std::get_if<Order::Attack>(&task)) {
    if (!attack->target) {
      attack->target = TargetOf(*flight.leader, scene_, contacts_);
      attack->located = !attack->target;
    }
    // An order to attack says once where the target is.
    attack->located = attack->located || locate(attack->target);
  } else if (const auto* strike = std::get_if<Order::Strike>(&task)) {
    locate(strike->target);
  } else if (auto* support = std::get_if<Order::Support>(&task)) {
    Agent* controller = Find(scene_.ships, support->controller) != nullptr
                            ? agents_[support->controller.slot].get()
                            : nullptr;
    Orders* its_orders =
        controller != nullptr && controller->pilot ? controller->flown_orders : nullptr;
    const v1::Outcome outcome =
        Direct({scene_, contacts_, performances_, claims_}, flight, *support, its_orders, radio_);
    if (outcome != v1::OUTCOME_UNSPECIFIED) return orders.Finish(outcome);
    if (its_orders == nullptr) locate(support->directed);
  }
}

void ChainOfCommand::ScheduleSquad(Squad& squad, const Detail& detail) {
  const size_t first = members_.size();
  const Ship* leader = nullptr;
  for (const ShipHandle handle : squad.members) {
    const Ship& ship = scene_.ships[handle.slot];
    Agent& agent = *agents_[handle.slot];
    agent.flown_orders = &agent.orders;
    if (!ship.present) continue;
    if (agent.dispatch.detached || ship.is_withdrawn) continue;
    const bool takes_part = agent.pilot && agent.orders.size() == 0;
    if (takes_part) members_.push_back({&ship, agent.doctrine.get(), &agent.duty});
    // One that flies by itself is followed, unless the squad has somewhere else to go.
    if (leader == nullptr && (takes_part || !GoesSomewhere(squad.orders.current()))) leader = &ship;
  }
  // In a fight, a pilot with nothing to fire hands the lead to one that has.
  const auto begin = members_.begin() + static_cast<ptrdiff_t>(first);
  const auto armed = std::find_if(begin, members_.end(),
                                  [](const Member& member) { return member.ship->CanFight(); });
  if (armed != members_.end() && begin->ship == leader && squad.orders.current() != nullptr &&
      !GoesSomewhere(squad.orders.current())) {
    std::rotate(begin, armed, armed + 1);
    leader = begin->ship;
  }
  if (members_.size() > first && members_[first].ship == leader)
    agents_[leader->handle.slot]->flown_orders = &squad.orders;
  Schedule(first,
           {.leader = leader,
            .hold_fire = squad.hold_fire,
            .formation = squad.formation,
            .spacing_m = squad.spacing_m,
            .is_background =
                std::ranges::all_of(squad.members, detail.is_background, &ShipHandle::slot)},
           squad.blackboard, squad.orders);
}

// Ends the orders that end by what the flight as a whole knows or has done.
void ChainOfCommand::SettleOrder(const FlightDecision& decision) {
  const Flight& flight = decision.flight;
  if (flight.order == nullptr) return;
  const auto* attack = std::get_if<Order::Attack>(&flight.order->task);
  auto* strike = std::get_if<Order::Strike>(&decision.orders->current()->task);
  const auto* support = TaskOf<Order::Support>(flight.order);
  const Ship* given = Find(scene_.ships, attack != nullptr    ? attack->target
                                         : support != nullptr ? support->directed
                                                              : ShipHandle{});
  const bool is_spent =
      (strike != nullptr || (given != nullptr && flight.IsGroundTarget(*given))) &&
      !flight.CanStrike();
  const auto has_landed = [&](const Member& member) {
    return scene_.clock.Since(member.ship->impact_at_s) > kCommand.after_impact_s;
  };
  if (attack != nullptr && attack->located &&
      contacts_.Known(flight.judge(), attack->target) == nullptr) {
    decision.orders->Finish(v1::OUTCOME_TARGET_LOST);
  } else if (is_spent && std::ranges::all_of(flight.members, has_landed)) {
    decision.orders->Finish(strike != nullptr && strike->is_on_a_point()
                                ? v1::OUTCOME_COMPLETED
                                : v1::OUTCOME_OUT_OF_AMMUNITION);
  } else if (strike != nullptr && strike->radius_m > 0 &&
             IsClear(*strike, flight, contacts_, scene_.clock)) {
    decision.orders->Finish(v1::OUTCOME_COMPLETED);
  } else if (std::holds_alternative<Order::Regroup>(flight.order->task) && IsFormed(flight)) {
    decision.orders->Finish(v1::OUTCOME_COMPLETED);
  }
}

void ChainOfCommand::Decide(const Detail& detail, std::vector<OrderEvent>& events) {
  pursuers_.Forget();
  impacts_.Forget();
  contacts_.Reindex();
  members_.clear();
  members_.reserve(scene_.ships.size());
  decisions_.clear();
  decisions_.reserve(scene_.ships.size());
  for (auto& [id, squad] : squads_) ScheduleSquad(squad, detail);
  due_alone_.resize(scene_.ships.size());
  workers_.ForEachLight(due_alone_.size(), [&](size_t slot) {
    // One whose commands are held would not act on it yet.
    const auto is_flown = [&](size_t at) {
      return at < agents_.size() && agents_[at] && !detail.is_held(at);
    };
    if (is_flown(slot + 32))
      Prefetch(agents_[slot + 32].get(), &agents_[slot + 32]->duty.target + 1);
    if (is_flown(slot + 16)) PrefetchLine(agents_[slot + 16]->own_blackboard.get());
    due_alone_[slot] = is_flown(slot) && IsDueAlone(scene_.ships[slot]) ? 1 : 0;
  });
  for (size_t slot = 0; slot < due_alone_.size(); ++slot) {
    if (due_alone_[slot] == 0) continue;
    const Ship& ship = scene_.ships[slot];
    Agent& agent = *agents_[slot];
    if (!agent.own_blackboard) agent.own_blackboard = std::make_unique<Blackboard>();
    members_.push_back({&ship, agent.doctrine.get(), &agent.duty});
    Schedule(members_.size() - 1,
             {.leader = &ship,
              .hold_fire = agent.squad != nullptr && HoldsFire(*agent.squad),
              .is_background = detail.is_background(slot)},
             *agent.own_blackboard, agent.orders);
  }
  for (FlightDecision& decision : decisions_)
    decision.flight.members = std::span(members_).subspan(decision.first, decision.count);

  contacts_.Reindex();  // With the targets that orders have located.
  for (size_t first = 0; first < decisions_.size(); first += kCommand.batch) {
    DecideTogether(
        std::span(decisions_).subspan(first, std::min(kCommand.batch, decisions_.size() - first)),
        events);
  }
}

void ChainOfCommand::DecideTogether(std::span<const FlightDecision> decisions,
                                    std::vector<OrderEvent>& events) {
  const Battlespace battlespace{scene_, contacts_, performances_, claims_};
  spare_tables_.resize(kCommand.batch);
  workers_.ForEach(decisions.size(), [&](size_t begin, size_t end, int /*worker*/) {
    for (size_t i = begin; i < end; ++i) {
      if (i + 1 < decisions.size()) Prefetch(*decisions[i + 1].blackboard);
      if (decisions[i].flight.is_background) decisions[i].blackboard->table.swap(spare_tables_[i]);
      Survey(battlespace, decisions[i].flight, *decisions[i].blackboard);
    }
  });
  for (size_t i = 0; i < decisions.size(); ++i) {
    const FlightDecision& decision = decisions[i];
    Blackboard& blackboard = *decision.blackboard;
    const std::string_view declined_before =
        blackboard.declined != nullptr ? blackboard.declined : "";
    const SquadCalls calls(decision.flight);
    for (const TargetCandidate& one : blackboard.list()) claims_.Prefetch(one.ship);
    Assign(battlespace, decision.flight, blackboard);
    calls.Make(battlespace, blackboard, *decision.orders, agents_, radio_);
    if (blackboard.declined != nullptr && blackboard.declined != declined_before) {
      events.push_back({.ship_id = decision.flight.judge().id,
                        .declined = blackboard.declined,
                        .declined_id = scene_.ships[blackboard.declined_ship.slot].id});
    }
    SettleOrder(decision);
    decision.orders->MoveEventsTo(events);
    if (!decision.flight.is_background) continue;
    std::vector<TargetCandidate>& whole = spare_tables_[i];
    whole.swap(blackboard.table);
    KeepTheBest(whole, decision.flight, blackboard.table);
  }
}

const Ship* ChainOfCommand::ToldMark(const Agent& agent, std::optional<ShipId> target_id) const {
  const auto* steer = TaskOf<Order::Steer>(agent.flown_orders->current());
  const Ship* mark = steer != nullptr ? Find(scene_.ships, steer->aim_at) : nullptr;
  return mark != nullptr && target_id == mark->id ? mark : nullptr;
}

void ChainOfCommand::Summarize(DecisionSummary& summary) const {
  constexpr std::array kRoles = {"leader", "wingman", "top_cover", "rejoining", "free"};
  const Agent& agent = *agents_[summary.ship.slot];
  summary.target_reason = ToldMark(agent, summary.target_id) != nullptr
                              ? "its host told it to aim there"
                              : agent.duty.reason;
  if (agent.squad == nullptr) return;
  summary.squad_id = agent.squad->id;
  summary.role = kRoles[static_cast<size_t>(agent.duty.role)];
}

void ChainOfCommand::Explain(const Ship& ship, v1::Explanation& why) const {
  const Agent& agent = *agents_[ship.handle.slot];
  DecisionSummary summary{.ship = ship.handle};
  if (why.has_target_id()) summary.target_id = why.target_id();
  Summarize(summary);
  why.clear_squad_id();
  if (agent.squad != nullptr) why.set_squad_id(summary.squad_id);
  why.set_role(summary.role);
  why.clear_leader_id();
  if (const Ship* leader = Find(scene_.ships, agent.duty.leader)) why.set_leader_id(leader->id);
  const Ship* mark = ToldMark(agent, summary.target_id);
  const bool is_told = mark != nullptr;
  const ShipHandle target = is_told ? mark->handle : agent.duty.target;
  why.set_target_reason(summary.target_reason);
  why.clear_target_position();
  if (const Ship* known = contacts_.Known(ship, target))
    Write(known->motion.position, why.mutable_target_position());
  why.set_target_unseen_s(contacts_.UnseenFor(ship, target));
  why.clear_targets();
  if (is_told) why.add_targets()->set_ship_id(mark->id);
  if (agent.blackboard == nullptr) return;
  for (const TargetCandidate& one : agent.blackboard->list()) {
    const Ship* enemy = Find(scene_.ships, one.ship);
    if (enemy == nullptr || (is_told && enemy == mark)) continue;
    v1::TargetScore& row = *why.add_targets();
    row.set_ship_id(enemy->id);
    if (one.ruled_out_by != nullptr) {
      row.set_ruled_out_by(one.ruled_out_by);
      continue;
    }
    row.set_points(one.points);
    row.set_total(one.total);
    const auto terms =
        Terms(one.traits, agent.blackboard->standpoint, agent.blackboard->doctrine->targeting());
    for (size_t i = 0; i < kTermNames.size(); ++i) {
      v1::ScoreTerm& term = *row.add_terms();
      term.set_name(kTermNames[i]);
      term.set_points(terms[i]);
    }
  }
}

}  // namespace sortie::pilot
