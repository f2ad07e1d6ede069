#include "pilot/engine/dispatcher.h"

namespace sortie::pilot {
namespace {

constexpr float kDispatchEveryS = 0.19F;
constexpr float kStandsOnM = 300;    // From an airfield's nearest way.
constexpr float kCircuitS = 150;     // From the airfield to the ground.
constexpr float kFormedWithinS = 4;  // Of flight from its place.
// The longest from asking to taxi until it leaves, whoever is missing.
constexpr float kFormUpS = 400;
constexpr float kFormUpEachS = 70;

// Its own, or else its squad's.
const Order* OrderOf(const Seat& seat) {
  return seat.orders.size() > 0 || seat.squad == nullptr ? seat.orders.current()
                                                         : seat.squad->orders.current();
}

// The landing that its orders end in, which says where home is.
const Order::Land* NextLanding(const Seat& seat) {
  for (const Orders* orders :
       {&seat.orders, seat.squad != nullptr ? &seat.squad->orders : &seat.orders}) {
    for (const Order& order : orders->all()) {
      if (const auto* land = TaskOf<Order::Land>(&order)) return land;
    }
  }
  return nullptr;
}

v1::Outcome OutcomeOf(const Seat& seat) {
  if (seat.errand.failed) return v1::OUTCOME_UNREACHABLE;
  return seat.posting.trouble == Trouble::kEmpty ? v1::OUTCOME_OUT_OF_AMMUNITION
                                                 : v1::OUTCOME_ABORTED;
}

bool IsUp(const Errand& errand) {
  return errand.stage == Errand::kFree || errand.stage == Errand::kFormUp;
}

bool IsAtParking(const Ship& ship, const Errand& errand) {
  return errand.stage == Errand::kParked && errand.parking &&
         (!ship.vehicle->winged() ||
          LevelDistance(ship.motion.position, errand.airfield->parking[*errand.parking].position) <
              3 * ship.vehicle->radius_m);
}

bool IsElsewhere(const Errand& errand, const Order::Land& land) {
  return errand.stage == Errand::kParked && errand.airfield && !land.airfield.empty() &&
         errand.airfield->name != land.airfield;
}

// Breaks off a return. So near to the ground, that takes a go-around.
void Release(Errand& errand) {
  if (errand.stage == Errand::kFinal) {
    errand.stage = Errand::kGoAround;
    errand.setback = "it has a new order";
  } else if (errand.IsIn(Errand::kReturn, Errand::kBase)) {
    errand.stage = Errand::kFree;
  }
}

}  // namespace

void Dispatcher::Place(std::shared_ptr<const Airfield> airfield) {
  const std::string name = airfield->name;
  Remove(name);
  towers_.try_emplace(name, std::move(airfield), scene_, radio_);
}

bool Dispatcher::Remove(const std::string& name) {
  decided_at_s_ = kNever;
  return towers_.erase(name) > 0;
}

const Tower* Dispatcher::Named(const std::string& name) const {
  const auto found = towers_.find(name);
  return found != towers_.end() ? &found->second : nullptr;
}

// A ship may be spawned, handed over or teleported on to the ground or off it, and an airfield may
// be replaced under it.
void Dispatcher::NoteGround(const Ship& ship, Seat& seat) {
  Errand& errand = seat.errand;
  const v1::FixedWing& wing = ship.vehicle->sheet.fixed_wing();
  const Tower* tower = errand.airfield ? Named(errand.airfield->name) : nullptr;
  const bool is_stale =
      errand.airfield && (tower == nullptr || tower->airfield() != errand.airfield);
  const bool is_slow = ship.motion.velocity.norm() < wing.stall_speed_mps() / 2;
  const bool was_lifted = (errand.stage == Errand::kParked || errand.taxis()) &&
                          ship.vehicle->winged() && !ship.on_ground && !is_slow;
  // On the runway and just over it, it finishes what it has begun.
  const bool is_low = errand.IsIn(Errand::kTakeOff, Errand::kClimbOut) ||
                      errand.IsIn(Errand::kFinal, Errand::kRollOut);
  if ((is_stale && !is_low) || was_lifted) errand.Abandon();
  if (!ship.vehicle->wheeled()) return;
  if (errand.wheel_height_m == 0) {
    errand.wheel_height_m = wing.wheels().has_height_m() ? wing.wheels().height_m()
                                                         : ship.vehicle->hull.half_size_m.z();
    errand.turn_radius_m = 4 * ship.vehicle->hull.half_size_m.x();
  }
  const bool is_unplaced = errand.stage == Errand::kParked && !errand.airfield;
  if ((errand.stands_or_rolls() && !is_unplaced) ||
      errand.IsIn(Errand::kFinal, Errand::kGoAround) || errand.stage == Errand::kClimbOut ||
      !(ship.on_ground || is_slow))
    return;

  std::pair<float, const Tower*> nearest(kStandsOnM, nullptr);
  for (const auto& [name, one] : towers_) {
    const float distance_m = one.airfield()->net.DistanceTo(ship.motion.position);
    if (distance_m < nearest.first) nearest = {distance_m, &one};
  }
  // It may have been spawned a little above its wheels.
  if (!ship.on_ground && !is_unplaced &&
      nearest.first > errand.wheel_height_m + ship.vehicle->radius_m)
    return;
  errand.stage = errand.reported = Errand::kParked;
  errand.reason = "it has no order that needs it in the air";
  errand.airfield = nearest.second != nullptr ? nearest.second->airfield() : nullptr;
  errand.runway = nullptr;
  errand.parking.reset();
  if (!errand.airfield) return;
  // Taken over in the middle of a run, it goes on with the one that its orders call for.
  for (const Runway& runway : errand.airfield->runways) {
    if (!ship.on_ground || !runway.Holds(ship.motion.position, 0) ||
        ship.motion.velocity.dot(runway.along) < wing.stall_speed_mps() / 3)
      continue;
    const Order* order = OrderOf(seat);
    const bool leaves = order != nullptr && !order->is<Order::Land>() && !order->is<Order::Hold>();
    errand.stage = errand.reported = leaves ? Errand::kTakeOff : Errand::kRollOut;
    errand.reason = "it was running along a runway when it took over";
    errand.runway = &runway;
    errand.cleared = true;
    return;
  }
  const auto& places = errand.airfield->parking;
  errand.parking =
      std::ranges::min_element(places, {},
                               [&](const Airfield::Parking& place) {
                                 return LevelDistance(place.position, ship.motion.position);
                               }) -
      places.begin();
  if (!IsAtParking(ship, errand)) errand.parking.reset();
}

const Tower* Dispatcher::BaseFor(const Ship& ship, const Seat& seat,
                                 const Order::Land* land) const {
  const bool is_named = land != nullptr && !land->airfield.empty();
  const Errand& errand = seat.errand;
  const bool has_one =
      errand.airfield && (errand.stands_or_rolls() || errand.stage >= Errand::kReturn);
  const Tower* tower = Named(is_named  ? land->airfield
                             : has_one ? errand.airfield->name
                                       : seat.posting.home);
  if (tower != nullptr && tower->Takes(ship)) return tower;
  if (is_named) return nullptr;
  std::pair<float, const Tower*> nearest(kFar, nullptr);
  for (const auto& [name, one] : towers_) {
    const float distance_m = Distance(ship.motion.position, one.airfield()->centre());
    if (distance_m < nearest.first && one.Takes(ship)) nearest = {distance_m, &one};
  }
  return nearest.second;
}

Trouble Dispatcher::TroubleOf(const Ship& ship, Seat& seat, const Order* order,
                              bool has_new_orders) const {
  const Tower* base = BaseFor(ship, seat, NextLanding(seat));
  if (base == nullptr) base = BaseFor(ship, seat, nullptr);
  if (base == nullptr || (order != nullptr && order->press_on)) return Trouble::kNone;
  const v1::Survival& survival = seat.doctrine->survival();
  if (ship.health < survival.return_below_health()) return Trouble::kDamage;

  const Vec3 way = Between(ship.motion.position, base->airfield()->centre());
  const float cruise_mps = ship.vehicle->cruise_mps;
  const float home_s =
      ship.vehicle->winged()
          ? way.norm() / std::max(cruise_mps + scene_.air.wind.dot(UnitOr(way, Vec3::Zero())),
                                  cruise_mps / 4) +
                kCircuitS
          : way.norm() / cruise_mps;
  if (seat.posting.fuel.IsLow(home_s + survival.fuel_reserve_s())) return Trouble::kFuel;

  // One that has left its squad does not turn round for the squad's next order.
  const bool is_on_its_way =
      seat.posting.trouble == Trouble::kEmpty && seat.posting.detached && !has_new_orders;
  // It stays to see what its last bomb does, which may settle its order.
  const bool is_empty = IsEmpty(ship) && scene_.clock.Since(ship.impact_at_s) > 3;
  return survival.returns_when_empty() && is_empty && (IsForFighting(order) || is_on_its_way)
             ? Trouble::kEmpty
             : Trouble::kNone;
}

void Dispatcher::Assign(const Ship& ship, Seat& seat, const Tower& tower, const Order::Land* land) {
  Errand& errand = seat.errand;
  const Airfield& airfield = *tower.airfield();
  const bool is_there = errand.airfield == tower.airfield();
  std::optional<size_t> wanted = land != nullptr && land->airfield == airfield.name
                                     ? airfield.ParkingNamed(land->parking)
                                     : std::nullopt;
  if (!wanted && is_there) wanted = errand.parking;
  if (!wanted && seat.posting.home == airfield.name)
    wanted = airfield.ParkingNamed(seat.posting.home_parking);
  errand.airfield = tower.airfield();
  errand.parking = tower.FreeParking(ship, wanted);
}

void Dispatcher::SendHome(const Ship& ship, Seat& seat, const Order::Land* land, const char* reason,
                          bool is_new) {
  Errand& errand = seat.errand;
  const bool is_forced = seat.posting.trouble != Trouble::kNone;
  const Tower* tower = BaseFor(ship, seat, is_forced && errand.stands_or_rolls() ? nullptr : land);
  if (tower == nullptr && is_forced) tower = BaseFor(ship, seat, nullptr);
  if (tower == nullptr) {
    errand.failed = true;
    return Release(errand);
  }
  const bool is_there = errand.airfield == tower->airfield();
  if (ship.vehicle->winged() && errand.stands_or_rolls()) {
    if (!is_there) return SendUp(ship, seat, nullptr, is_new);
    if (errand.stage != Errand::kTaxiOut && !(errand.stage == Errand::kParked && is_new)) return;
    Assign(ship, seat, *tower, land);
    if (IsAtParking(ship, errand)) return;
    errand.stage = Errand::kTaxiIn;
    errand.reason = reason;
    return errand.DropRoute();
  }
  if (errand.stage == Errand::kClimbOut) return;
  const Runway* named = land != nullptr ? tower->airfield()->RunwayNamed(land->runway) : nullptr;
  errand.reason = reason;
  if (!IsUp(errand) && is_there && (named == nullptr || named == errand.runway)) {
    if (is_new && errand.stage != Errand::kParked) Assign(ship, seat, *tower, land);
    if (!errand.parking && !ship.vehicle->winged()) errand.parking = tower->FreeParking(ship, {});
    return;
  }
  if (errand.IsIn(Errand::kFinal, Errand::kGoAround)) return Release(errand);
  Assign(ship, seat, *tower, land);
  errand.stage = Errand::kReturn;
  errand.cleared = false;
  errand.runway = !ship.vehicle->wheeled() ? nullptr
                  : named != nullptr       ? named
                                           : tower->BestRunway(ship, /*to_land=*/true);
  if (errand.runway == nullptr) return;
  const float stall_mps = ship.vehicle->sheet.fixed_wing().stall_speed_mps() /
                          std::sqrt(scene_.air.Density(errand.runway->start.z()));
  errand.circuit = Circuit(*errand.runway, stall_mps,
                           seat.doctrine->airmanship().circuit_height_m(), scene_.level);
  if (errand.circuit.is_clear) return;
  errand.failed = true;
  errand.stage = Errand::kFree;
}

void Dispatcher::SendUp(const Ship& ship, Seat& seat, const Order* order, bool is_new) {
  Errand& errand = seat.errand;
  const auto* take_off = TaskOf<Order::TakeOff>(order);
  const bool stands = errand.stage == Errand::kParked;
  const bool can_turn =
      !errand.cleared && (errand.stage == Errand::kTaxiIn ||
                          (errand.stage == Errand::kTaxiOut && is_new && take_off != nullptr));
  if (!stands && !can_turn) return Release(errand);
  if (errand.airfield) {
    seat.posting.home = errand.airfield->name;
    seat.posting.home_parking =
        errand.parking ? errand.airfield->parking[*errand.parking].name : "";
  }
  if (!ship.vehicle->winged()) {
    errand.stage = Errand::kFree;
    return;
  }
  if (!errand.airfield || errand.airfield->runways.empty() ||
      (take_off != nullptr && !take_off->airfield.empty() &&
       take_off->airfield != errand.airfield->name)) {
    errand.failed = true;
    errand.reason = "it does not stand on an airfield that it can leave from";
    return;
  }
  const bool is_named = take_off != nullptr && !take_off->runway.empty();
  const Runway* runway = is_named
                             ? errand.airfield->RunwayNamed(take_off->runway)
                             : Named(errand.airfield->name)->BestRunway(ship, /*to_land=*/false);
  errand.failed = runway == nullptr;
  if (errand.failed || (errand.stage == Errand::kTaxiOut && runway == errand.runway)) return;
  errand.runway = runway;
  errand.stage = Errand::kTaxiOut;
  errand.reason = take_off != nullptr ? "it was ordered to take off"
                  : order != nullptr  ? "its order needs it in the air"
                                      : "it is needed in the air";
  errand.DropRoute();
}

// The leader waits for the rest to join it, and they for a leader that has yet to climb out.
bool Dispatcher::AwaitsSquad(const Ship& ship, const Seat& seat) const {
  if (seat.squad == nullptr || seat.orders.size() > 0) return false;
  if (scene_.clock.Since(seat.errand.since_s) >
      kFormUpS + kFormUpEachS * static_cast<float>(seat.squad->members.size()))
    return false;
  return std::ranges::any_of(seat.squad->members, [&](ShipHandle member) {
    const Seat& other = *seats_[member.slot];
    if (member == ship.handle || other.orders.size() > 0 ||
        (seat.duty.leader && seat.duty.leader != member))
      return false;
    const bool joins = other.duty.leader == ship.handle && other.errand.stage != Errand::kParked &&
                       Distance(scene_.ships[member.slot].motion.position, ship.motion.position) >
                           other.duty.station.norm() + kFormedWithinS * ship.motion.velocity.norm();
    return joins || other.errand.IsIn(Errand::kTaxiOut, Errand::kClimbOut);
  });
}

void Dispatcher::Attend(const Ship& ship, Seat& seat, std::vector<OrderEvent>& events) {
  Errand& errand = seat.errand;
  Posting& posting = seat.posting;
  if (errand.stage != Errand::kBailedOut) {
    NoteGround(ship, seat);
    if (const char* reason = WhyAbandon(ship, errand, posting.fuel, seat.doctrine->survival())) {
      errand = {.stage = Errand::kBailedOut, .reason = reason};
      posting.trouble = Trouble::kDamage;
      posting.detached = true;
      radio_.Say(ship, v1::Radio::CALL_BAILING_OUT);
      events.push_back({.ship_id = ship.id, .bailed_out = true});
    }
  }
  if (errand.stage == Errand::kBailedOut) {
    while (seat.orders.size() > 0) seat.orders.Finish(v1::OUTCOME_ABORTED);
    return;
  }

  const Orders& squad_orders = seat.squad != nullptr ? seat.squad->orders : seat.orders;
  const std::pair gifts(seat.orders.gifts(), squad_orders.gifts());
  const bool has_new_orders = std::exchange(posting.gifts, gifts) != gifts;
  const Trouble trouble = TroubleOf(ship, seat, OrderOf(seat), has_new_orders);
  const bool has_new_trouble = std::exchange(posting.trouble, trouble) != trouble;
  if (has_new_trouble && trouble != Trouble::kNone && !errand.stands_or_rolls()) {
    radio_.Say(ship, trouble == Trouble::kFuel     ? v1::Radio::CALL_LOW_FUEL
                     : trouble == Trouble::kDamage ? v1::Radio::CALL_DAMAGED
                                                   : v1::Radio::CALL_OUT_OF_AMMUNITION);
  }
  errand.urgent = trouble == Trouble::kFuel || trouble == Trouble::kDamage;
  const std::pair editions(seat.orders.edition(), squad_orders.edition());
  const bool is_new = std::exchange(posting.editions, editions) != editions || has_new_trouble ||
                      errand.was_abandoned;
  errand.was_abandoned = false;
  errand.must_land = trouble != Trouble::kNone && (posting.fuel.empty() || errand.misses >= 2);
  if (is_new) {
    errand.failed = false;
    errand.misses = 0;
  }

  const Order* order = OrderOf(seat);
  const auto* land = TaskOf<Order::Land>(order);
  // With no orders, wingmen do as a player who leads them does.
  const Ship* player =
      order == nullptr && seat.squad != nullptr && !seats_[seat.squad->members[0].slot]->pilot
          ? &scene_.ships[seat.squad->members[0].slot]
          : nullptr;
  const bool player_is_down =
      player != nullptr && player->on_ground &&
      player->motion.velocity.norm() < player->vehicle->sheet.fixed_wing().stall_speed_mps() / 2 &&
      ship.vehicle->wheeled();
  const auto* hold = TaskOf<Order::Hold>(order);
  const bool stays = order != nullptr ? hold != nullptr && !hold->position
                                      : player == nullptr || !player->present || player->on_ground;
  if (errand.failed) {
    // It stays as it is until its orders change.
  } else if (trouble != Trouble::kNone) {
    SendHome(ship, seat, NextLanding(seat), Describe(trouble), is_new);
  } else if (land != nullptr || (player_is_down && !errand.stands_or_rolls())) {
    SendHome(ship, seat, land, land != nullptr ? "it was ordered to land" : "its leader has landed",
             is_new);
  } else if (!stays) {
    SendUp(ship, seat, order, is_new);
  } else if (errand.stage == Errand::kTaxiOut && (order == nullptr || errand.cleared)) {
    SendHome(ship, seat, nullptr, "its orders were cancelled", is_new);
  } else if (errand.taxis() && order != nullptr && !errand.cleared) {
    errand.stage = Errand::kParked;
    errand.reason = "it was ordered to hold";
  } else {
    Release(errand);
  }
  if (errand.stage == Errand::kFormUp && !AwaitsSquad(ship, seat)) errand.stage = Errand::kFree;
  posting.detached =
      trouble != Trouble::kNone || errand.failed || (player_is_down && !errand.stands_or_rolls()) ||
      (land != nullptr && (posting.detached || errand.IsIn(Errand::kWait, Errand::kTaxiIn) ||
                           errand.stage == Errand::kParked));

  if (seat.orders.size() == 0) return;
  if (errand.failed || (trouble != Trouble::kNone && land == nullptr)) {
    seat.orders.Finish(OutcomeOf(seat));
  } else if (land != nullptr && IsAtParking(ship, errand)) {
    // One that is unfit to fly stays at the airfield where it is.
    seat.orders.Finish(IsElsewhere(errand, *land) ? v1::OUTCOME_ABORTED : v1::OUTCOME_ARRIVED);

  } else if (order->is<Order::TakeOff>() && IsUp(errand)) {
    seat.orders.Finish(v1::OUTCOME_COMPLETED);
  }
}

void Dispatcher::Settle(Squad& squad) {
  const Order* order = squad.orders.current();
  if (order == nullptr) return;
  const Seat* last = nullptr;
  bool any_done = false;
  for (const ShipHandle member : squad.members) {
    const Ship& ship = scene_.ships[member.slot];
    const Seat& seat = *seats_[member.slot];
    if (!seat.pilot || seat.orders.size() > 0) continue;
    last = &seat;
    const bool lands = order->is<Order::Land>();
    const bool is_out = lands ? seat.errand.failed ||
                                    IsElsewhere(seat.errand, *TaskOf<Order::Land>(order)) ||
                                    seat.errand.stage == Errand::kBailedOut ||
                                    (ship.vehicle->winged() && !ship.vehicle->wheeled())
                              : seat.posting.detached;
    if (is_out) continue;
    if (!ship.present || !(lands ? IsAtParking(ship, seat.errand)
                                 : order->is<Order::TakeOff>() && IsUp(seat.errand)))
      return;
    any_done = true;
  }
  if (last == nullptr) return;
  const v1::Outcome outcome = !any_done                  ? OutcomeOf(*last)
                              : order->is<Order::Land>() ? v1::OUTCOME_ARRIVED
                                                         : v1::OUTCOME_COMPLETED;
  squad.orders.Finish(outcome);
  // When all have fired their last, they fly the way home that they were given, together.
  for (const ShipHandle member : squad.members) {
    Seat& seat = *seats_[member.slot];
    if (outcome == v1::OUTCOME_OUT_OF_AMMUNITION && seat.posting.trouble == Trouble::kEmpty &&
        seat.errand.stage == Errand::kReturn)
      seat.posting.detached = false;
  }
}

// With no airfield to share, one ship's news is nothing to the others.
void Dispatcher::DecideForAlerted(std::vector<OrderEvent>& events) {
  std::erase_if(alerted_, [&](ShipHandle handle) {
    const Ship* ship = Find(scene_.ships, handle);
    return ship == nullptr || !ship->present || !seats_[handle.slot]->pilot;
  });
  for (const ShipHandle handle : alerted_) {
    Attend(scene_.ships[handle.slot], *seats_[handle.slot], events);
    seats_[handle.slot]->orders.MoveEventsTo(events);
  }
  for (const ShipHandle handle : alerted_) {
    Squad* squad = seats_[handle.slot]->squad;
    if (squad == nullptr) continue;
    Settle(*squad);
    squad->orders.MoveEventsTo(events);
  }
  alerted_.clear();
}

void Dispatcher::Decide(std::map<uint64_t, Squad>& squads, std::vector<OrderEvent>& events) {
  if (scene_.clock.Since(decided_at_s_) < kDispatchEveryS && (towers_.empty() || alerted_.empty()))
    return DecideForAlerted(events);
  alerted_.clear();
  decided_at_s_ = scene_.clock.now_s;
  const auto admit = [&](const Ship& ship, Errand& errand) {
    const auto tower = errand.airfield && errand.stage != Errand::kFree
                           ? towers_.find(errand.airfield->name)
                           : towers_.end();
    if (tower != towers_.end() && tower->second.airfield() == errand.airfield)
      tower->second.Admit(ship, errand);
  };
  const auto list_visitors = [&] {
    if (towers_.empty()) return;
    for (auto& [name, tower] : towers_) tower.ForgetVisitors();
    for (const Ship& ship : scene_.ships) {
      if (ship.present) admit(ship, seats_[ship.handle.slot]->errand);
    }
  };
  list_visitors();
  for (const Ship& ship : scene_.ships) {
    Seat* seat = ship.present ? seats_[ship.handle.slot].get() : nullptr;
    if (seat == nullptr || !seat->pilot) continue;
    const Airfield* before =
        seat->errand.stage != Errand::kFree ? seat->errand.airfield.get() : nullptr;
    Attend(ship, *seat, events);
    // So that the next is not given the same parking place.
    if (seat->errand.airfield.get() != before) admit(ship, seat->errand);
    if (seat->errand.stage == Errand::kFree) {
      seat->errand.reported = Errand::kFree;
      seat->errand.cleared = false;
      seat->errand.DropRoute();
    }
    seat->orders.MoveEventsTo(events);
  }
  list_visitors();
  for (auto& [name, tower] : towers_) tower.Run();
  for (auto& [id, squad] : squads) {
    Settle(squad);
    squad.orders.MoveEventsTo(events);
  }
}

}  // namespace sortie::pilot
