#include "pilot/engine/agent_memory.h"

#include "pilot/airfield/strip_memory.h"
#include "pilot/engine/order_memory.h"

namespace sortie::pilot {
namespace {

struct AgentMemoryTuning {
  // Of its team's picture. More makes every memory larger; fewer loses enemies that only it knew.
  int most_contacts = 16;
  // No bomb falls for longer. This only bounds what a memory can claim.
  float longest_fall_s = 600;
};
constexpr AgentMemoryTuning kAgentMemory;

constexpr std::pair<Trouble, saved::Dispatch::Trouble> kSavedTroubles[] = {
    {Trouble::kNone, saved::Dispatch::NONE},
    {Trouble::kFuel, saved::Dispatch::FUEL},
    {Trouble::kDamage, saved::Dispatch::DAMAGE},
    {Trouble::kEmpty, saved::Dispatch::EMPTY}};
constexpr std::pair<Duty::Role, saved::Duty::Role> kSavedRoles[] = {
    {Duty::Role::kLeader, saved::Duty::LEADER},
    {Duty::Role::kWingman, saved::Duty::WINGMAN},
    {Duty::Role::kTopCover, saved::Duty::TOP_COVER},
    {Duty::Role::kRejoining, saved::Duty::REJOINING},
    {Duty::Role::kFree, saved::Duty::FREE}};

// A ship that has gone meanwhile gets a handle that Find does not know, so that its going is news.
ShipHandle HandleOf(ShipId id, const RestoreFrame& frame) {
  const Ship* ship = frame.find(id);
  return ship != nullptr ? ship->handle : ShipHandle{frame.self.handle.slot, ~0U};
}

const Orders& SquadOrdersOf(const Agent& agent) {
  return agent.squad != nullptr ? agent.squad->orders : agent.orders;
}
std::pair<uint32_t, uint32_t> EditionsOf(const Agent& agent) {
  return {agent.orders.edition(), SquadOrdersOf(agent).edition()};
}
std::pair<uint32_t, uint32_t> GiftsOf(const Agent& agent) {
  return {agent.orders.gifts(), SquadOrdersOf(agent).gifts()};
}

void SaveFlight(const Orders& orders, const Blackboard* blackboard, const SaveFrame& frame,
                saved::Flight& out) {
  SaveOrders(orders, frame, out);
  if (blackboard == nullptr) return;
  out.set_has_heard_orders(blackboard->orders_heard == orders.gifts());
  if (const Ship* leader = frame.Other(blackboard->leader)) out.set_leader_id(leader->id);
  if (blackboard->declined != nullptr) out.set_declined(blackboard->declined);
  for (const Blackboard::Held& held : blackboard->held) {
    const Ship* target = frame.Other(held.target);
    if (target == nullptr) continue;
    saved::Flight::Held& row = *out.add_held();
    row.set_target_id(target->id);
    row.set_ago_s(frame.Ago(held.since_s));
  }
  if (blackboard->broke_off_at)
    frame.StorePlace(*blackboard->broke_off_at, *out.mutable_broke_off_at());
}

void RestoreFlight(const saved::Flight& memory, const RestoreFrame& frame, Orders& orders,
                   Blackboard& blackboard) {
  blackboard = {};
  const bool is_same = IsSameOrder(memory, frame, orders);
  // Orders that the host cancelled, or that ran out, are not given again.
  if (orders.size() == 0 ||
      (is_same && memory.has_heard_orders() && orders.size() <= memory.order_count()))
    blackboard.orders_heard = orders.gifts();
  if (memory.has_leader_id()) blackboard.leader = HandleOf(memory.leader_id(), frame);
  if (!memory.declined().empty()) blackboard.declined = frame.intern(memory.declined());
  for (int i = 0; i < std::min<int>(memory.held_size(), std::ssize(blackboard.held)); ++i) {
    blackboard.held[i] = {HandleOf(memory.held(i).target_id(), frame),
                          frame.Happened(memory.held(i).ago_s())};
  }
  if (memory.has_broke_off_at()) blackboard.broke_off_at = frame.Place(memory.broke_off_at());
  RestoreOrders(memory, frame, orders);
}

void SaveDispatch(const Agent& agent, const SaveFrame& frame, saved::Dispatch& out) {
  const DispatchRecord& dispatch = agent.dispatch;
  dispatch.fuel.Save(*out.mutable_fuel());
  out.set_trouble(ToSaved(kSavedTroubles, dispatch.trouble));
  out.set_detached(dispatch.detached);
  out.set_engine_failed(dispatch.engine.has_failed());
  if (agent.strip.forced.is_on) out.set_glide_gradient(dispatch.engine.drag());
  out.set_home(dispatch.home);
  out.set_home_parking(dispatch.home_parking);
  out.set_saw_current(dispatch.editions == EditionsOf(agent));
  out.set_saw_gifts(dispatch.gifts == GiftsOf(agent));
  if (dispatch.spoke_at_s != kNever) out.set_spoke_ago_s(frame.Ago(dispatch.spoke_at_s));
}

// Orders that the host has given since the memory was saved are news to the dispatcher.
void RestoreDispatch(const saved::Pilot& memory, const RestoreFrame& frame, bool has_same_orders,
                     Agent& agent) {
  constexpr std::pair kUnseen(~0U, ~0U);
  const saved::Dispatch& was = memory.dispatch();
  DispatchRecord& dispatch = agent.dispatch;
  if (was.has_fuel()) dispatch.fuel.Restore(was.fuel());
  dispatch.trouble = FromSaved(kSavedTroubles, was.trouble());
  dispatch.detached = was.detached();
  if (was.has_glide_gradient()) dispatch.engine.Restore(was.engine_failed(), was.glide_gradient());
  dispatch.home = was.home();
  dispatch.home_parking = was.home_parking();
  const bool has_more =
      agent.orders.size() > memory.alone().order_count() ||
      (agent.squad != nullptr && agent.squad->orders.size() > memory.squad().order_count());
  dispatch.editions = has_same_orders && was.saw_current() ? EditionsOf(agent) : kUnseen;
  dispatch.gifts = has_same_orders && was.saw_gifts() && !has_more ? GiftsOf(agent) : kUnseen;
  dispatch.spoke_at_s = was.has_spoke_ago_s() ? frame.Happened(was.spoke_ago_s()) : kNever;
}

void SaveDuty(const Duty& duty, const SaveFrame& frame, saved::Duty& out) {
  out.set_role(ToSaved(kSavedRoles, duty.role));
  if (const Ship* target = frame.Other(duty.target)) out.set_target_id(target->id);
  if (const Ship* leader = frame.Other(duty.leader)) out.set_leader_id(leader->id);
  if (!duty.station.isZero()) Store(duty.station, *out.mutable_station());
  out.set_raids_a_point(duty.raid.point.has_value());
}

// Its flight decides again before the pilot flies, so this is only what that goes on from.
Duty RestoreDuty(const saved::Duty& memory, const RestoreFrame& frame) {
  Duty duty{.role = FromSaved(kSavedRoles, memory.role()),
            .station = Restored(memory.station(), kMaxSizeM)};
  if (memory.has_target_id()) duty.target = HandleOf(memory.target_id(), frame);
  if (memory.has_leader_id()) duty.leader = HandleOf(memory.leader_id(), frame);
  if (memory.raids_a_point()) duty.raid.point = frame.saved_at;
  return duty;
}

// Those that matter most to it come first.
void SaveContacts(const Agent& agent, const SaveFrame& frame, const Contacts& contacts,
                  saved::Pilot& out) {
  const auto save = [&](ShipHandle handle) {
    if (out.contacts_size() == kAgentMemory.most_contacts) return;
    const auto sighting = contacts.LastSighting(frame.self, handle);
    const Ship* ship = sighting ? frame.Other(handle) : nullptr;
    if (ship == nullptr || sighting->forgotten_at_s < frame.now_s ||
        std::ranges::count(out.contacts(), ship->id, &saved::Contact::ship_id) > 0)
      return;
    saved::Contact& row = *out.add_contacts();
    row.set_ship_id(ship->id);
    frame.StorePlace(sighting->position, *row.mutable_place());
    Store(sighting->velocity, *row.mutable_velocity());
    row.set_seen_ago_s(frame.Ago(sighting->seen_at_s));
    row.set_forgotten_in_s(-frame.Ago(sighting->forgotten_at_s));
  };
  save(agent.duty.target);
  for (const Order* order : {agent.orders.current(), SquadOrdersOf(agent).current()}) {
    if (order != nullptr) save(order->subject());
  }
  if (agent.blackboard != nullptr) {
    for (const TargetCandidate& one : agent.blackboard->list()) save(one.ship);
  }
  for (const ShipHandle seen : agent.lookout.seen()) save(seen);
}

void RestoreContacts(const saved::Pilot& memory, const RestoreFrame& frame, Contacts& contacts) {
  for (const saved::Contact& row : memory.contacts()) {
    const Ship* ship = frame.find(row.ship_id());
    if (ship == nullptr) continue;
    contacts.Recall(
        frame.self, *ship,
        {frame.Place(row.place()), Restored(row.velocity(), kMaxSpeedMps),
         frame.Happened(row.seen_ago_s()),
         frame.now_s + std::clamp(row.forgotten_in_s(), 0.0F, RestoreFrame::kLongestAgoS)});
  }
}

void AddToDigest(const Blackboard& blackboard, Digest& digest) {
  if (blackboard.declined != nullptr) digest.AddText(blackboard.declined);
}

}  // namespace

void SaveAgent(const Agent& agent, const SaveFrame& frame, const Contacts& contacts,
               saved::Pilot& out) {
  const Ship& ship = frame.self;
  SaveStrip(agent.strip, frame, *out.mutable_strip());
  SaveDispatch(agent, frame, *out.mutable_dispatch());
  SaveDuty(agent.duty, frame, *out.mutable_duty());
  SaveFlight(agent.orders, agent.own_blackboard.get(), frame, *out.mutable_alone());
  if (agent.squad != nullptr) {
    out.set_squad_id(agent.squad->id);
    SaveFlight(agent.squad->orders, &agent.squad->blackboard, frame, *out.mutable_squad());
  }
  SaveContacts(agent, frame, contacts, out);
  if (ship.impact_at_s != kNever) out.set_impact_ago_s(frame.Ago(ship.impact_at_s));
  out.set_top_speed_mps(ship.top_speed_mps);
  out.set_climb_mps(ship.climb_mps);
  agent.pilot->Save(frame, out);
}

void RestoreAgent(const saved::Pilot& memory, const RestoreFrame& frame,
                  const Surroundings& surroundings, Ship& ship, Agent& agent) {
  Squad* squad = agent.squad;
  const bool is_same_squad =
      squad != nullptr && memory.has_squad() && memory.squad_id() == squad->id;
  const bool has_same_orders =
      IsSameOrder(memory.alone(), frame, agent.orders) &&
      (squad == nullptr ? !memory.squad().has_current()
                        : IsSameOrder(memory.squad(), frame, squad->orders));

  agent.strip = RestoreStrip(memory.strip(), frame, surroundings.scene, surroundings.airfield,
                             agent.doctrine->airmanship());
  RestoreDispatch(memory, frame, has_same_orders, agent);
  agent.duty = RestoreDuty(memory.duty(), frame);
  agent.blackboard = nullptr;
  agent.own_blackboard = std::make_unique<Blackboard>();
  RestoreFlight(memory.alone(), frame, agent.orders, *agent.own_blackboard);
  if (is_same_squad && surroundings.restores_squad) {
    RestoreFlight(memory.squad(), frame, squad->orders, squad->blackboard);
  }
  RestoreContacts(memory, frame, surroundings.contacts);

  const bool has_target = Find(surroundings.scene.ships, agent.duty.target) != nullptr;
  ship.target = has_target ? agent.duty.target : ShipHandle{};
  ship.impact_at_s = memory.has_impact_ago_s()
                         ? frame.Happened(memory.impact_ago_s(), kAgentMemory.longest_fall_s)
                         : kNever;
  ship.top_speed_mps = std::clamp<float>(memory.top_speed_mps(), 0, kMaxSpeedMps);
  ship.climb_mps = std::clamp<float>(memory.climb_mps(), 0, kMaxSpeedMps);
  agent.pilot->Restore(memory, frame);
  if (has_same_orders && memory.has_station()) agent.pilot->HoldAt(frame.Place(memory.station()));
}

uint64_t DigestOf(const Agent& agent) {
  Digest digest;
  AddToDigest(agent.strip, digest);
  digest.Add(agent.dispatch.trouble, agent.dispatch.detached);
  AddToDigest(agent.orders, digest);
  if (agent.own_blackboard) AddToDigest(*agent.own_blackboard, digest);
  if (const Squad* squad = agent.squad) {
    AddToDigest(squad->orders, digest);
    AddToDigest(squad->blackboard, digest);
    digest.Add(squad->id, squad->blackboard.leader.life, squad->blackboard.orders_heard);
  }
  agent.pilot->AddMilestones(digest);
  return digest.value();
}

}  // namespace sortie::pilot
