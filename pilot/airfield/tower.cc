#include "pilot/airfield/tower.h"

namespace sortie::pilot {
namespace {

using Call = v1::Radio;

constexpr float kAskForRunwayM = 45;  // Before the holding point.
constexpr float kReplanAfterS = 20;
constexpr float kRetryS = 2;
constexpr float kGiveUpAfterS = 600;
constexpr float kReportS = 25;  // Of flight from the circuit.

bool IsAtHoldingPoint(const Errand& errand) {
  return errand.taxis() && !errand.lane.empty() && errand.hold_m > -kFar &&
         errand.hold_m - errand.place_m < kAskForRunwayM;
}

// Whether the runway that it waits for is the one that it leaves from, and not one to cross.
bool IsReadyToLeave(const Errand& errand) {
  return errand.stage == Errand::kTaxiOut &&
         errand.runway->Holds(errand.lane.At(errand.hold_m), 60);
}

}  // namespace

bool Tower::Takes(const Ship& ship) const {
  return (airfield_->team == 0 || scene_.relations.AreAllies(airfield_->team, ship.team)) &&
         !(ship.vehicle->wheeled() && airfield_->runways.empty());
}

const Runway* Tower::BestRunway(const Ship& ship, bool to_land) const {
  const Runway* best = nullptr;
  float most = -kFar;
  for (const Runway& runway : airfield_->runways) {
    if (!to_land && IsLinedUp(ship, runway)) return &runway;
    const float stall_mps = ship.vehicle->sheet.fixed_wing().stall_speed_mps();
    const bool blocked = to_land && !Circuit(runway, stall_mps, 0, scene_.level).is_clear;
    const bool in_use = std::ranges::any_of(visitors_, [&](const Visitor& other) {
      return other.errand->runway == &runway &&
             other.errand->IsIn(Errand::kTaxiOut, Errand::kRollOut);
    });
    // In m/s of headwind. A runway that is short for this aircraft counts against it.
    const float worth = -scene_.air.wind.dot(runway.heading()) + (in_use ? 1.5F : 0) -
                        (blocked ? 100.0F : 0) +
                        30 * std::min(runway.length_m / (0.5F * Square(stall_mps)), 1.0F);
    if (worth <= most) continue;
    most = worth;
    best = &runway;
  }
  return best;
}

bool Tower::IsBehind(size_t place, size_t other, const Ship& ship) const {
  const Airfield::Parking& back = airfield_->parking[place];
  const Vec3 start = Flat(Between(airfield_->parking[other].position, back.foot));
  const Vec3 span = Flat(Between(back.foot, back.position));
  const float share = NearestShare(start, span);
  return ship.vehicle->wheeled() && place != other && share < 0.9F &&
         (start + span * share).norm() < 2 * ship.vehicle->hull.half_size_m.y();
}

// A place that an aircraft has been given while it is still in the air is free, but not unclaimed.
bool Tower::IsFree(size_t place, const Ship& ship, bool unclaimed) const {
  const auto holds_it = [&](const Visitor& other) {
    const Errand& errand = *other.errand;
    return other.ship != &ship && errand.parking == place &&
           (errand.stage == Errand::kParked ||
            errand.IsIn(unclaimed ? Errand::kReturn : Errand::kTaxiIn, Errand::kTaxiIn));
  };
  const auto is_there = [&](ShipHandle handle) {
    const Ship* other = Find(scene_.ships, handle);
    return other != nullptr && other->motion.velocity.norm() < 1;
  };
  return std::ranges::none_of(visitors_, holds_it) &&
         scene_.index
                 .Nearest({.asker = &ship,
                           .from = airfield_->parking[place].position,
                           .within_m = ship.vehicle->radius_m / 2,
                           .count = 1,
                           .accepts = is_there})
                 .size == 0;
}

std::optional<size_t> Tower::FreeParking(const Ship& ship, std::optional<size_t> wanted) const {
  const size_t count = airfield_->parking.size();
  const auto find = [&](const auto& fits) -> std::optional<size_t> {
    for (size_t place = 0; place < count; ++place) {
      if (fits(place)) return place;
    }
    return std::nullopt;
  };
  const auto is_open = [&](size_t place, bool unclaimed) {
    return IsFree(place, ship, unclaimed) && !find([&](size_t front) {
             return IsBehind(place, front, ship) && !IsFree(front, ship, false);
           });
  };
  const bool gets_it = wanted && is_open(*wanted, true);
  std::optional<size_t> chosen =
      gets_it ? wanted : find([&](size_t place) { return is_open(place, true); });
  // On the ground, it takes the place of one that it would otherwise shut out.
  for (size_t row = 0; chosen && row < count; ++row) {
    const auto back = find([&](size_t place) {
      return IsBehind(place, *chosen, ship) && is_open(place, false) &&
             (IsFree(place, ship, true) ? !gets_it : ship.on_ground);
    });
    if (!back) break;
    chosen = back;
  }
  return chosen;
}

void Tower::Listen(const Visitor& visitor) {
  const Ship& ship = *visitor.ship;
  Errand& errand = *visitor.errand;
  if (errand.stage == Errand::kReturn && ship.vehicle->wheeled() &&
      LevelDistance(ship.motion.position, errand.runway->At(errand.circuit.entry)) <
          3 * errand.circuit.turn_m + kReportS * ship.motion.velocity.norm()) {
    errand.stage = Errand::kWait;
  }
  const Errand::Stage before = std::exchange(errand.reported, errand.stage);
  if (before == errand.stage) return;
  if (errand.stage == Errand::kTaxiOut || errand.stage == Errand::kWait) {
    // One that went round keeps its place.
    if (before != Errand::kGoAround) errand.since_s = scene_.clock.now_s;
    errand.told_to_hold = false;
    radio_.ToAirfield(
        ship, errand,
        errand.stage == Errand::kWait ? Call::CALL_REQUEST_LANDING : Call::CALL_REQUEST_TAXI);
  }
  if (errand.stage == Errand::kReturn && !ship.vehicle->winged())
    radio_.ToAirfield(ship, errand, Call::CALL_REQUEST_LANDING);
  if (errand.taxis()) {
    errand.moved_at_s = scene_.clock.now_s;
    errand.planned_at_s = kNever;
  }
  if (errand.stage == Errand::kClimbOut) radio_.ToAirfield(ship, errand, Call::CALL_AIRBORNE);
  if (errand.stage == Errand::kGoAround) radio_.ToAirfield(ship, errand, Call::CALL_GOING_AROUND);
  if (errand.stage == Errand::kParked && (before == Errand::kTaxiIn || before == Errand::kReturn))
    radio_.ToAirfield(ship, errand, Call::CALL_PARKED);
  if (!errand.taxis() && !errand.IsIn(Errand::kBase, Errand::kFinal) &&
      errand.stage != Errand::kRollOut)
    errand.DropRoute();
}

// The next joins the circuit once the one before it is on its final approach.
void Tower::Sequence() {
  const auto any_in = [&](Errand::Stage first, Errand::Stage last) {
    return std::ranges::any_of(visitors_,
                               [&](const Visitor& one) { return one.errand->IsIn(first, last); });
  };
  const bool one_is_landing =
      any_in(Errand::kBase, Errand::kFinal) || any_in(Errand::kRollOut, Errand::kRollOut);
  int level = 0;
  for (const auto& [ship, errand] : visitors_) {
    errand->number_one = !one_is_landing;
    if (errand->stage != Errand::kWait) continue;
    if (!any_in(Errand::kJoin, Errand::kBase)) {
      errand->stage = Errand::kJoin;
      radio_.FromAirfield(*ship, *errand, Call::CALL_JOIN_CIRCUIT);
      continue;
    }
    errand->stack_level = ++level;
    if (!std::exchange(errand->told_to_hold, true))
      radio_.FromAirfield(*ship, *errand, Call::CALL_WAIT_TO_LAND);
  }
}

void Tower::Taxi(const Visitor& visitor, const GroundControl& ground) {
  const Ship& ship = *visitor.ship;
  Errand& errand = *visitor.errand;
  if (ship.motion.velocity.norm() > 1) errand.moved_at_s = scene_.clock.now_s;
  const bool queues = !errand.cleared && IsAtHoldingPoint(errand);
  const float still_s = scene_.clock.Since(errand.moved_at_s);
  const bool is_new = errand.lane.empty();
  const auto give_up = [&](const char* reason) {
    errand.failed = true;
    errand.stage = Errand::kParked;
    errand.reason = reason;
  };
  if (still_s > (queues ? 3 : 1) * kGiveUpAfterS)
    return give_up("its way along the taxiways has stayed blocked");
  // A runway that it cannot use goes to the next.
  const bool is_about_to_enter = errand.cleared && !airfield_->IsOnRunway(ship.motion.position, 0);
  if (is_about_to_enter &&
      std::min(still_s, scene_.clock.Since(errand.planned_at_s)) > kReplanAfterS) {
    errand.cleared = false;
    errand.since_s = scene_.clock.now_s;
  }
  if ((is_new || (still_s > kReplanAfterS && !queues && !is_about_to_enter)) &&
      scene_.clock.Since(errand.planned_at_s) > kRetryS) {
    errand.planned_at_s = scene_.clock.now_s;
    if (errand.stage == Errand::kTaxiIn) errand.parking = FreeParking(ship, errand.parking);
    const bool has_goal = errand.stage == Errand::kTaxiOut || errand.parking;
    const GroundControl::Way way = has_goal ? ground.Plan(visitor) : GroundControl::Way::kNone;
    const auto under = std::ranges::find_if(airfield_->runways, [&](const Runway& runway) {
      return runway.Holds(ship.motion.position, 0);
    });
    if (way != GroundControl::Way::kFound && errand.stage == Errand::kTaxiIn &&
        under != airfield_->runways.end()) {
      ground.PullOff(visitor, *under);
    } else if (way == GroundControl::Way::kNone) {
      return give_up(has_goal ? "there is no way along the taxiways" : "no parking place is free");
    }
    errand.held_by = "others hold the taxiways that it needs";
    if (is_new && !errand.lane.empty() && errand.stage == Errand::kTaxiOut)
      radio_.FromAirfield(ship, errand, Call::CALL_CLEARED_TO_TAXI);
  }
  if (!errand.lane.empty()) ground.Marshal(visitor);
}

bool Tower::StillNeedsRunway(const Visitor& visitor) const {
  const Errand& errand = *visitor.errand;
  if (errand.taxis())
    return IsAtHoldingPoint(errand) || airfield_->IsOnRunway(visitor.ship->motion.position,
                                                             GroundControl::Margin(*visitor.ship));
  return errand.stage == Errand::kTakeOff || errand.stage == Errand::kRollOut ||
         errand.IsIn(Errand::kBase, Errand::kFinal);
}

// By anything on a runway or low over it, whoever flies it.
bool Tower::IsObstructed(const Ship& user) const {
  return std::ranges::any_of(airfield_->runways, [&](const Runway& runway) {
    const auto is_on_it = [&](ShipHandle handle) {
      const Ship* other = Find(scene_.ships, handle);
      if (other == nullptr || !runway.Holds(other->motion.position, 0) ||
          runway.Local(other->motion.position).z() > other->vehicle->radius_m + 5)
        return false;
      // Several that start on the runway leave from the front.
      return !user.on_ground || !runway.Holds(user.motion.position, 0) ||
             Between(user.motion.position, other->motion.position)
                     .dot(Nose(user.motion.world_from_body)) > 0;
    };
    return scene_.index
               .Nearest({.asker = &user,
                         .from = runway.start,
                         .span = runway.along * runway.length_m,
                         .within_m = runway.half_width_m + 20,
                         .count = 1,
                         .accepts = is_on_it})
               .size > 0;
  });
}

void Tower::GiveRunway(const GroundControl& ground) {
  bool taken = false;
  for (const Visitor& visitor : visitors_) {
    Errand& errand = *visitor.errand;
    if (errand.cleared && !StillNeedsRunway(visitor)) {
      errand.cleared = errand.told_to_hold = false;
      if (errand.stage == Errand::kTaxiIn)
        radio_.ToAirfield(*visitor.ship, errand, Call::CALL_RUNWAY_VACATED);
    }
    if (errand.cleared && errand.stage == Errand::kFinal && IsObstructed(*visitor.ship))
      errand.cleared = false;
    taken = taken || errand.cleared;
  }
  for (const Visitor& visitor : visitors_) {
    Errand& errand = *visitor.errand;
    if (taken || !errand.IsIn(Errand::kBase, Errand::kFinal) || IsObstructed(*visitor.ship) ||
        scene_.clock.Since(errand.planned_at_s) < kRetryS)
      continue;
    errand.planned_at_s = scene_.clock.now_s;
    // With no way in, it lets those go who hold that. If none is moving, it lands and pulls off.
    const bool others_leave = std::ranges::any_of(visitors_, [](const Visitor& other) {
      return other.errand->stage == Errand::kTaxiOut && !other.errand->lane.empty();
    });
    if (errand.parking && ground.KeepWayIn(visitor) == GroundControl::Way::kBusy && others_leave &&
        !errand.urgent)
      continue;
    taken = errand.cleared = true;
    radio_.FromAirfield(*visitor.ship, errand, Call::CALL_CLEARED_TO_LAND);
  }
  for (const auto& [ship, errand] : visitors_) {
    if (errand->cleared || !IsAtHoldingPoint(*errand)) continue;
    // Not while another is between it and the runway.
    const bool is_first = errand->limit_m >= std::min(errand->hold_m, errand->lane.length_m()) - 10;
    if (!is_first || scene_.clock.Since(errand->since_s) == 0) continue;
    const bool leaves = IsReadyToLeave(*errand);
    if (leaves && !errand->told_to_hold)
      radio_.ToAirfield(*ship, *errand, Call::CALL_READY_FOR_TAKE_OFF);
    if (!taken && !IsObstructed(*ship)) {
      taken = errand->cleared = true;
      errand->planned_at_s = scene_.clock.now_s;
      radio_.FromAirfield(*ship, *errand,
                          leaves ? Call::CALL_CLEARED_FOR_TAKE_OFF : Call::CALL_CLEARED_TO_TAXI);
    } else if (!std::exchange(errand->told_to_hold, true)) {
      radio_.FromAirfield(*ship, *errand, Call::CALL_HOLD_SHORT);
    }
  }
}

void Tower::Run() {
  for (const Visitor& visitor : visitors_) Listen(visitor);
  std::ranges::sort(visitors_, {}, [](const Visitor& one) {
    return std::tuple(!one.errand->urgent, one.errand->since_s, one.ship->id);
  });
  Sequence();
  const GroundControl ground(scene_, *airfield_, visitors_);
  for (const Visitor& visitor : visitors_) {
    if (visitor.errand->taxis()) Taxi(visitor, ground);
  }
  GiveRunway(ground);
}

}  // namespace sortie::pilot
