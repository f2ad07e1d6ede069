#include "pilot/engine/dispatcher.h"

namespace sortie::pilot {
namespace {

struct DispatcherTuning {
  // Between rounds of the towers. Longer, and taxiing aircraft are stopped late.
  float dispatch_every_s = 0.19F;
  // A ship this near to one of its ways stands on an airfield. Less, and one on the grass cannot
  // take off.
  float stands_on_m = 300;
  // It is at its parking place within so many hull radii. Less, and one that stops a little short
  // never arrives.
  float parked_within_radii = 3;
  // The turn on the ground that is assumed at first, in half lengths. Less, and its first path is
  // too tight.
  float turn_half_lengths = 4;
  // Fuel is allowed for this long from the airfield to the ground. Less eats into the reserve.
  float circuit_s = 240;
  // An empty ship stays this long after its last bomb was due. Shorter, and its order ends as out
  // of ammunition before the kill is reported.
  float after_impact_s = 3;
  // One in trouble lands whatever comes after so many poor approaches. More, and it may give up
  // instead.
  int must_land_misses = 2;
  // And from its first, with fuel for less than this multiple of a circuit. Less goes round with
  // too little to come back on.
  float must_land_circuits = 1.3F;
  // A wingman has joined within this much flight of its station. Less, and the leader dawdles for
  // longer.
  float formed_within_s = 4;
  // The longest from asking to taxi until it leaves, whoever is missing, and more for each member.
  // Shorter leaves some behind; longer burns fuel.
  float form_up_s = 400;
  float form_up_each_s = 70;
  // A headwind is taken to leave at least the cruise speed over this. Higher, and a gale sends it
  // home at once.
  float least_ground_speed_divisor = 4;
  // Taken over on a runway, it is in a run above its least speed over this. Higher, and a taxi
  // counts.
  float run_speed_divisor = 3;
};
constexpr DispatcherTuning kDispatcher;

// Its own, or else its squad's.
const Order* OrderOf(const Agent& agent) {
  return agent.orders.size() > 0 || agent.squad == nullptr ? agent.orders.current()
                                                           : agent.squad->orders.current();
}

// The landing that its orders end in, which says where home is.
const Order::Land* NextLanding(const Agent& agent) {
  for (const Orders* orders :
       {&agent.orders, agent.squad != nullptr ? &agent.squad->orders : &agent.orders}) {
    for (const Order& order : orders->all()) {
      if (const auto* land = TaskOf<Order::Land>(&order)) return land;
    }
  }
  return nullptr;
}

v1::Outcome OutcomeOf(const Agent& agent) {
  if (agent.strip.failed) return v1::OUTCOME_UNREACHABLE;
  return agent.dispatch.trouble == Trouble::kEmpty ? v1::OUTCOME_OUT_OF_AMMUNITION
                                                   : v1::OUTCOME_ABORTED;
}

bool IsUp(const Ship& ship, const FlightStrip& strip) {
  if (ship.vehicle->alights && ship.on_ground) return false;
  return strip.phase() == Phase::kEnRoute || strip.phase() == Phase::kFormUp;
}

bool IsAtParking(const Ship& ship, const FlightStrip& strip) {
  return strip.phase() == Phase::kParked && strip.parking &&
         (ship.vehicle->hovers ||
          LevelDistance(ship.motion.position, strip.airfield->parking[*strip.parking].position) <
              kDispatcher.parked_within_radii * ship.vehicle->radius_m);
}

bool IsElsewhere(const FlightStrip& strip, const Order::Land& land) {
  return strip.phase() == Phase::kParked && strip.airfield && !land.airfield.empty() &&
         strip.airfield->name != land.airfield;
}

// Breaks off a return.
void Release(FlightStrip& strip) {
  if (strip.Note(PhaseEvent::kRecalled) && strip.phase() == Phase::kGoAround)
    strip.setback = "it has a new order";
}

}  // namespace

void Dispatcher::Place(std::shared_ptr<const Airfield> airfield) {
  const std::string name = airfield->name;
  Remove(name);
  airfields_.Add(*airfield);
  towers_.try_emplace(name, std::move(airfield), scene_, radio_);
}

bool Dispatcher::Remove(const std::string& name) {
  decided_at_s_ = kNever;
  if (const Tower* tower = Named(name)) airfields_.Remove(*tower->airfield());
  return towers_.erase(name) > 0;
}

const Tower* Dispatcher::Named(const std::string& name) const {
  const auto found = towers_.find(name);
  return found != towers_.end() ? &found->second : nullptr;
}

// A ship may be spawned, handed over or teleported on to the ground or off it, and an airfield may
// be replaced under it.
void Dispatcher::NoteGround(const Ship& ship, Agent& agent) {
  FlightStrip& strip = agent.strip;

  const Tower* tower = strip.airfield ? Named(strip.airfield->name) : nullptr;
  const bool is_stale = strip.airfield && (tower == nullptr || tower->airfield() != strip.airfield);
  const bool is_slow = ship.motion.velocity.norm() < ship.vehicle->least_speed_mps / 2;
  const bool was_lifted = (strip.phase() == Phase::kParked || strip.taxis()) &&
                          !ship.vehicle->hovers && !ship.on_ground && !is_slow;
  // On the runway and just over it, it finishes what it has begun.
  const bool is_low = strip.IsIn(kTakingOff | kLanding);
  if ((is_stale && !is_low) || was_lifted) strip.Abandon();
  if (!ship.vehicle->wheeled) return;
  if (strip.wheel_height_m == 0) {
    strip.wheel_height_m =
        ship.vehicle->wheel_height_m.value_or(ship.vehicle->hull.half_size_m.z());
    strip.turn_radius_m = kDispatcher.turn_half_lengths * ship.vehicle->hull.half_size_m.x();
  }
  const bool is_unplaced = strip.phase() == Phase::kParked && !strip.airfield;
  if ((strip.stands_or_rolls() && !is_unplaced) || strip.IsIn({Phase::kFinal, Phase::kGoAround}) ||
      strip.phase() == Phase::kClimbOut || !(ship.on_ground || is_slow))
    return;

  const auto nearest = airfields_.Under(ship.motion.position, kDispatcher.stands_on_m);
  // It may have been spawned a little above its wheels.
  if (!ship.on_ground && !is_unplaced &&
      nearest.first > strip.wheel_height_m + ship.vehicle->radius_m)
    return;
  strip.Note(PhaseEvent::kFoundOnTheGround);
  strip.reported = strip.phase();
  strip.reason = "it has no order that needs it in the air";
  strip.airfield = nearest.second != nullptr ? Named(nearest.second->name)->airfield() : nullptr;
  strip.runway = nullptr;
  strip.parking.reset();
  if (!strip.airfield) return;
  // Taken over in the middle of a run, it goes on with the one that its orders call for.
  for (const Runway& runway : strip.airfield->runways) {
    if (!ship.on_ground || !runway.Holds(ship.motion.position, 0) ||
        ship.motion.velocity.dot(runway.along) <
            ship.vehicle->least_speed_mps / kDispatcher.run_speed_divisor)
      continue;
    const Order* order = OrderOf(agent);
    const bool leaves = order != nullptr && !order->is<Order::Land>() && !order->is<Order::Hold>();
    strip.Note(leaves ? PhaseEvent::kFoundTakingOff : PhaseEvent::kFoundRollingOut);
    strip.reported = strip.phase();
    strip.reason = "it was running along a runway when it took over";
    strip.runway = &runway;
    strip.cleared = true;
    return;
  }
  const auto& places = strip.airfield->parking;
  strip.parking =
      std::ranges::min_element(places, {},
                               [&](const Airfield::Parking& place) {
                                 return LevelDistance(place.position, ship.motion.position);
                               }) -
      places.begin();
  if (!IsAtParking(ship, strip)) strip.parking.reset();
}

const Tower* Dispatcher::BaseFor(const Ship& ship, const Agent& agent,
                                 const Order::Land* land) const {
  const bool is_named = land != nullptr && !land->airfield.empty();
  const FlightStrip& strip = agent.strip;
  if (*strip.diversion.reason != 0 && strip.airfield) {
    if (const Tower* instead = Named(strip.airfield->name)) return instead;
  }
  const bool has_one = strip.airfield && (strip.stands_or_rolls() || strip.IsIn(kArriving));
  const Tower* tower = Named(is_named  ? land->airfield
                             : has_one ? strip.airfield->name
                                       : agent.dispatch.home);
  if (tower != nullptr && tower->Takes(ship)) return tower;
  if (is_named) return nullptr;
  const Airfield* nearest = airfields_.BaseFor(ship);
  return nearest != nullptr ? Named(nearest->name) : nullptr;
}

float Dispatcher::SecondsTo(const Ship& ship, const Airfield& airfield) const {
  const Vec3 way = Between(ship.motion.position, airfield.centre());
  const float cruise_mps = ship.vehicle->cruise_mps;
  if (ship.vehicle->hovers) return way.norm() / cruise_mps;
  return way.norm() / std::max(cruise_mps + scene_.WindAt(ship).dot(UnitOr(way, Vec3::Zero())),
                               cruise_mps / kDispatcher.least_ground_speed_divisor) +
         kDispatcher.circuit_s;
}

Trouble Dispatcher::TroubleOf(const Ship& ship, Agent& agent, const Order* order,
                              bool has_new_orders) {
  const Tower* base = BaseFor(ship, agent, NextLanding(agent));
  if (base == nullptr) base = BaseFor(ship, agent, nullptr);
  if (base == nullptr || (order != nullptr && order->press_on)) return Trouble::kNone;
  const v1::Survival& survival = agent.doctrine->survival();
  if (ship.health < survival.return_below_health()) return Trouble::kDamage;

  float home_s = SecondsTo(ship, *base->airfield());
  const float spare_s = agent.dispatch.fuel.endurance_s() - survival.fuel_reserve_s();
  if (ship.vehicle->wheeled && !agent.strip.stands_or_rolls() && spare_s < kFar / 2) {
    FuelQueue& queue = towers_.find(base->airfield()->name)->second.fuel_queue();
    queue.Add(spare_s);
    home_s = std::max(home_s + queue.AllowanceFor(spare_s), base->queue_s());
  }
  if (agent.dispatch.fuel.IsLow(home_s + survival.fuel_reserve_s())) return Trouble::kFuel;

  // One that has left its squad does not turn round for the squad's next order.
  const bool is_on_its_way =
      agent.dispatch.trouble == Trouble::kEmpty && agent.dispatch.detached && !has_new_orders;
  // It stays to see what its last bomb does, which may settle its order.
  const bool is_empty =
      IsEmpty(ship) && scene_.clock.Since(ship.impact_at_s) > kDispatcher.after_impact_s;
  return survival.returns_when_empty() && is_empty && (IsForFighting(order) || is_on_its_way)
             ? Trouble::kEmpty
             : Trouble::kNone;
}

void Dispatcher::Assign(const Ship& ship, Agent& agent, const Tower& tower,
                        const Order::Land* land) {
  FlightStrip& strip = agent.strip;
  const Airfield& airfield = *tower.airfield();
  const bool is_there = strip.airfield == tower.airfield();
  std::optional<size_t> wanted = land != nullptr && land->airfield == airfield.name
                                     ? airfield.ParkingNamed(land->parking)
                                     : std::nullopt;
  if (!wanted && is_there) wanted = strip.parking;
  if (!wanted && agent.dispatch.home == airfield.name)
    wanted = airfield.ParkingNamed(agent.dispatch.home_parking);
  strip.airfield = tower.airfield();
  strip.parking = !is_there && tower.IsFull() ? std::nullopt : tower.FreeParking(ship, wanted);
}

void Dispatcher::SendHome(const Ship& ship, Agent& agent, const Order::Land* land,
                          const char* reason, bool is_new) {
  FlightStrip& strip = agent.strip;
  const bool is_forced = agent.dispatch.trouble != Trouble::kNone;
  const Tower* tower = BaseFor(ship, agent, is_forced && strip.stands_or_rolls() ? nullptr : land);
  if (tower == nullptr && is_forced) tower = BaseFor(ship, agent, nullptr);
  if (tower == nullptr) {
    strip.failed = true;
    return Release(strip);
  }
  const bool is_there = strip.airfield == tower->airfield();
  if (!ship.vehicle->hovers && strip.stands_or_rolls()) {
    if (!is_there) return SendUp(ship, agent, nullptr, is_new);
    if (strip.phase() != Phase::kTaxiOut && !(strip.phase() == Phase::kParked && is_new)) return;
    Assign(ship, agent, *tower, land);
    if (IsAtParking(ship, strip)) return;
    strip.Note(PhaseEvent::kSentToParking);
    strip.reason = reason;
    return strip.DropRoute();
  }
  if (strip.phase() == Phase::kClimbOut) return;
  const Runway* named = land != nullptr && *strip.diversion.reason == 0
                            ? tower->airfield()->RunwayNamed(land->runway)
                            : nullptr;
  strip.reason = reason;
  if (!IsUp(ship, strip) && is_there && (named == nullptr || named == strip.runway)) {
    if (is_new && strip.phase() != Phase::kParked) Assign(ship, agent, *tower, land);
    if (!strip.parking && ship.vehicle->hovers && !tower->IsFull())
      strip.parking = tower->FreeParking(ship, {});
    if (strip.IsIn(kReturning)) ReviewLanding(ship, agent);
    return;
  }
  if (strip.IsIn({Phase::kFinal, Phase::kGoAround})) return Release(strip);
  Assign(ship, agent, *tower, land);
  strip.Note(PhaseEvent::kSentHome);
  strip.cleared = false;
  strip.runway = nullptr;
  if (ship.vehicle->wheeled) ChooseApproach(ship, agent, *tower, named);
}

void Dispatcher::SendUp(const Ship& ship, Agent& agent, const Order* order, bool is_new) {
  FlightStrip& strip = agent.strip;
  const auto* take_off = TaskOf<Order::TakeOff>(order);
  const bool stands = strip.phase() == Phase::kParked;
  const bool can_turn =
      !strip.cleared && (strip.phase() == Phase::kTaxiIn ||
                         (strip.phase() == Phase::kTaxiOut && is_new && take_off != nullptr));
  if (!stands && !can_turn) return Release(strip);
  if (strip.airfield) {
    agent.dispatch.home = strip.airfield->name;
    agent.dispatch.home_parking = strip.parking ? strip.airfield->parking[*strip.parking].name : "";
  }
  if (ship.vehicle->hovers) {
    strip.Note(PhaseEvent::kLiftsOff);
    return;
  }
  if (!strip.airfield || strip.airfield->runways.empty() ||
      (take_off != nullptr && !take_off->airfield.empty() &&
       take_off->airfield != strip.airfield->name)) {
    strip.failed = true;
    strip.reason = "it does not stand on an airfield that it can leave from";
    return;
  }
  const bool is_named = take_off != nullptr && !take_off->runway.empty();
  const Runway* runway = is_named ? strip.airfield->RunwayNamed(take_off->runway)
                                  : Named(strip.airfield->name)->BestRunwayToLeave(ship);
  strip.failed = runway == nullptr;
  if (strip.failed || (strip.phase() == Phase::kTaxiOut && runway == strip.runway)) return;
  strip.runway = runway;
  strip.Note(PhaseEvent::kSentToRunway);
  strip.reason = take_off != nullptr ? "it was ordered to take off"
                 : order != nullptr  ? "its order needs it in the air"
                                     : "it is needed in the air";
  strip.DropRoute();
}

// The leader circles while any of the rest has yet to roll, and then leads on slowly until they
// have joined it. They wait for a leader that has yet to climb out.
void Dispatcher::Gather(const Ship& ship, Agent& agent) const {
  FlightStrip& strip = agent.strip;
  bool waits = false;
  strip.gathers = false;
  if (agent.squad != nullptr && agent.orders.size() == 0 && IsUp(ship, strip) &&
      scene_.clock.Since(strip.since_s) <
          kDispatcher.form_up_s +
              kDispatcher.form_up_each_s * static_cast<float>(agent.squad->members.size())) {
    for (const ShipHandle member : agent.squad->members) {
      const Agent& other = *agents_[member.slot];
      if (member == ship.handle || other.orders.size() > 0) continue;
      if (agent.duty.leader) {
        waits = waits || (agent.duty.leader == member && other.strip.IsIn(kDeparting));
        continue;
      }
      waits = waits || other.strip.phase() == Phase::kTaxiOut;
      strip.gathers =
          strip.gathers || other.strip.IsIn(kDeparting) ||
          (other.duty.leader == ship.handle && IsUp(scene_.ships[member.slot], other.strip) &&
           Distance(scene_.ships[member.slot].motion.position, ship.motion.position) >
               other.duty.station.norm() +
                   kDispatcher.formed_within_s * ship.motion.velocity.norm());
    }
  }
  if (!waits) strip.Note(PhaseEvent::kSquadFormed);
}

void Dispatcher::Attend(const Ship& ship, Agent& agent, std::vector<OrderEvent>& events) {
  FlightStrip& strip = agent.strip;
  DispatchRecord& dispatch = agent.dispatch;
  if (strip.phase() != Phase::kBailedOut) {
    if (!strip.forced.is_on) NoteGround(ship, agent);
    WatchPower(ship, agent);
    if (const char* reason = WhyAbandon(ship, strip, dispatch.fuel, agent.doctrine->survival())) {
      strip.Note(PhaseEvent::kBailsOut);
      strip.Clear();
      strip.reason = reason;
      dispatch.trouble = Trouble::kDamage;
      dispatch.detached = true;
      radio_.Say(ship, v1::Radio::CALL_BAILING_OUT);
      events.push_back({.ship_id = ship.id, .bailed_out = true});
    }
  }
  if (strip.phase() == Phase::kBailedOut) {
    while (agent.orders.size() > 0 && agent.orders.Abort(v1::OUTCOME_ABORTED)) {
    }
    return;
  }

  const Orders& squad_orders = agent.squad != nullptr ? agent.squad->orders : agent.orders;
  const std::pair gifts(agent.orders.gifts(), squad_orders.gifts());
  const bool has_new_orders = std::exchange(dispatch.gifts, gifts) != gifts;
  if (strip.forced.is_on) {
    strip.urgent = dispatch.detached = true;
    // An order to land stands for as long as its power may come back.
    const Order* order = agent.orders.current();
    if (order != nullptr && (strip.failed || !order->is<Order::Land>()))
      agent.orders.Abort(OutcomeOf(agent));
    return;
  }
  const Trouble trouble = TroubleOf(ship, agent, OrderOf(agent), has_new_orders);
  const bool has_new_trouble = std::exchange(dispatch.trouble, trouble) != trouble;
  if (has_new_trouble && trouble != Trouble::kNone && !strip.stands_or_rolls()) {
    radio_.Say(ship, trouble == Trouble::kFuel     ? v1::Radio::CALL_LOW_FUEL
                     : trouble == Trouble::kDamage ? v1::Radio::CALL_DAMAGED
                                                   : v1::Radio::CALL_OUT_OF_AMMUNITION);
  }
  strip.urgent = trouble == Trouble::kFuel || trouble == Trouble::kDamage;
  const std::pair editions(agent.orders.edition(), squad_orders.edition());
  const bool is_new = std::exchange(dispatch.editions, editions) != editions || has_new_trouble ||
                      strip.was_abandoned;
  strip.was_abandoned = false;
  strip.fuel_share = dispatch.fuel.share();
  strip.endurance_s = dispatch.fuel.endurance_s();
  strip.must_land = trouble != Trouble::kNone &&
                    (strip.misses >= kDispatcher.must_land_misses ||
                     strip.endurance_s < kDispatcher.must_land_circuits * kDispatcher.circuit_s);
  if (is_new) {
    strip.failed = false;
    strip.misses = 0;
  }

  const Order* order = OrderOf(agent);
  const auto* land = TaskOf<Order::Land>(order);
  // A diversion stands until the host says where to land, or there is no more need to land.
  if (*strip.diversion.reason != 0 &&
      ((has_new_orders && land != nullptr) || strip.IsIn(kDeparting | Phases{Phase::kEnRoute}) ||
       (is_new && trouble == Trouble::kNone && strip.phase() == Phase::kParked)))
    strip.diversion = {};
  // With no orders, wingmen do as a player who leads them does.
  const Ship* player =
      order == nullptr && agent.squad != nullptr && !agents_[agent.squad->members[0].slot]->pilot
          ? &scene_.ships[agent.squad->members[0].slot]
          : nullptr;
  const bool player_is_down =
      player != nullptr && player->on_ground &&
      player->motion.velocity.norm() < player->vehicle->least_speed_mps / 2 &&
      ship.vehicle->wheeled;
  const auto* hold = TaskOf<Order::Hold>(order);
  const bool stays = order != nullptr ? hold != nullptr && !hold->position
                                      : player == nullptr || !player->present || player->on_ground;
  if (strip.failed) {
    // It stays as it is until its orders change.
  } else if (trouble != Trouble::kNone) {
    SendHome(ship, agent, NextLanding(agent), Describe(trouble), is_new);
  } else if (land != nullptr || (player_is_down && !strip.stands_or_rolls())) {
    SendHome(ship, agent, land,
             land != nullptr ? "it was ordered to land" : "its leader has landed", is_new);
  } else if (!stays) {
    SendUp(ship, agent, order, is_new);
  } else if (strip.phase() == Phase::kTaxiOut && (order == nullptr || strip.cleared)) {
    SendHome(ship, agent, nullptr, "its orders were cancelled", is_new);
  } else if (strip.taxis() && order != nullptr && !strip.cleared) {
    strip.Note(PhaseEvent::kToldToHold);
    strip.reason = "it was ordered to hold";
  } else {
    Release(strip);
  }
  if (strip.phase() == Phase::kFormUp || strip.gathers) Gather(ship, agent);
  dispatch.detached =
      trouble != Trouble::kNone || strip.failed || (player_is_down && !strip.stands_or_rolls()) ||
      (land != nullptr &&
       (dispatch.detached || strip.IsIn(kSequenced) || strip.phase() == Phase::kParked));

  const bool is_unflyable = strip.failed || (trouble != Trouble::kNone && land == nullptr);
  if (!is_unflyable) agent.orders.Resume();
  if (agent.orders.size() == 0) return;
  if (is_unflyable) {
    agent.orders.Abort(OutcomeOf(agent));
  } else if (land != nullptr && IsAtParking(ship, strip)) {
    // One that is unfit to fly stays at the airfield where it is.
    agent.orders.Finish(IsElsewhere(strip, *land) ? v1::OUTCOME_ABORTED : v1::OUTCOME_ARRIVED);
  } else if (order->is<Order::TakeOff>() && IsUp(ship, strip)) {
    agent.orders.Finish(v1::OUTCOME_COMPLETED);
  }
}

void Dispatcher::Settle(Squad& squad) {
  const Order* order = squad.orders.current();
  if (order == nullptr) return;
  const Agent* last = nullptr;
  bool any_done = false;
  for (const ShipHandle member : squad.members) {
    const Ship& ship = scene_.ships[member.slot];
    const Agent& agent = *agents_[member.slot];
    if (!agent.pilot || agent.orders.size() > 0) continue;
    last = &agent;
    const bool lands = order->is<Order::Land>();
    const bool is_out = lands ? agent.strip.failed ||
                                    IsElsewhere(agent.strip, *TaskOf<Order::Land>(order)) ||
                                    agent.strip.phase() == Phase::kBailedOut ||
                                    (!ship.vehicle->hovers && !ship.vehicle->wheeled)
                              : agent.dispatch.detached;
    if (is_out) continue;
    squad.orders.Resume();
    if (!ship.present || !(lands ? IsAtParking(ship, agent.strip)
                                 : order->is<Order::TakeOff>() && IsUp(ship, agent.strip)))
      return;
    any_done = true;
  }
  if (last == nullptr) return;
  if (any_done)
    return squad.orders.Finish(order->is<Order::Land>() ? v1::OUTCOME_ARRIVED
                                                        : v1::OUTCOME_COMPLETED);
  const v1::Outcome outcome = OutcomeOf(*last);
  if (!squad.orders.Abort(outcome)) return;
  // When all have fired their last, they fly the way home that they were given, together.
  for (const ShipHandle member : squad.members) {
    Agent& agent = *agents_[member.slot];
    if (outcome == v1::OUTCOME_OUT_OF_AMMUNITION && agent.dispatch.trouble == Trouble::kEmpty &&
        agent.strip.phase() == Phase::kInbound)
      agent.dispatch.detached = false;
  }
}

// With no airfield to share, one ship's news is nothing to the others.
void Dispatcher::DecideForAlerted(std::vector<OrderEvent>& events) {
  std::erase_if(alerted_, [&](ShipHandle handle) {
    const Ship* ship = Find(scene_.ships, handle);
    return ship == nullptr || !ship->present || !agents_[handle.slot]->pilot;
  });
  for (const ShipHandle handle : alerted_) {
    Attend(scene_.ships[handle.slot], *agents_[handle.slot], events);
    agents_[handle.slot]->orders.MoveEventsTo(events);
  }
  for (const ShipHandle handle : alerted_) {
    Squad* squad = agents_[handle.slot]->squad;
    if (squad == nullptr) continue;
    Settle(*squad);
    squad->orders.MoveEventsTo(events);
  }
  alerted_.clear();
}

void Dispatcher::Decide(std::map<uint64_t, Squad>& squads, std::vector<OrderEvent>& events) {
  airfields_.Commit();
  if (scene_.clock.Since(decided_at_s_) < kDispatcher.dispatch_every_s &&
      (towers_.empty() || alerted_.empty()))
    return DecideForAlerted(events);
  alerted_.clear();
  decided_at_s_ = scene_.clock.now_s;
  const auto admit = [&](const Ship& ship, FlightStrip& strip) {
    const auto tower = strip.airfield && strip.phase() != Phase::kEnRoute
                           ? towers_.find(strip.airfield->name)
                           : towers_.end();
    if (tower != towers_.end() && tower->second.airfield() == strip.airfield)
      tower->second.Admit(ship, strip);
  };
  const auto list_visitors = [&] {
    if (towers_.empty()) return;
    for (auto& [name, tower] : towers_) tower.ForgetVisitors();
    for (const Ship& ship : scene_.ships) {
      if (ship.present) admit(ship, agents_[ship.handle.slot]->strip);
    }
  };
  list_visitors();
  for (const Ship& ship : scene_.ships) {
    Agent* agent = ship.present ? agents_[ship.handle.slot].get() : nullptr;
    if (agent == nullptr || !agent->pilot) continue;
    const Airfield* before =
        agent->strip.phase() != Phase::kEnRoute ? agent->strip.airfield.get() : nullptr;
    Attend(ship, *agent, events);
    // So that the next is not given the same parking place.
    if (agent->strip.airfield.get() != before) admit(ship, agent->strip);
    if (agent->strip.phase() == Phase::kEnRoute) {
      agent->strip.reported = Phase::kEnRoute;
      agent->strip.cleared = false;
      agent->strip.DropRoute();
    }
    agent->orders.MoveEventsTo(events);
  }
  list_visitors();
  for (auto& [name, tower] : towers_) tower.Run();
  for (auto& [id, squad] : squads) {
    Settle(squad);
    squad.orders.MoveEventsTo(events);
  }
}

}  // namespace sortie::pilot
