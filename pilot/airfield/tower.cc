#include "pilot/airfield/tower.h"

#include "pilot/airfield/sequence.h"

namespace sortie::pilot {
namespace {

using Call = v1::Radio;

struct TowerTuning {
  // It asks for the runway this far before the holding point. Less, and it stops even when that is
  // free.
  float ask_for_runway_m = 45;
  // It is first in the queue if it may go this near to that point. It must exceed the gap that
  // GroundControl leaves there, or nobody is.
  float first_within_m = 10;
  // A holding point this near to its own runway is for take-off, and not for crossing. It must
  // exceed GroundControl::Margin.
  float departure_hold_m = 60;
  // Slower than this, a ship stands. Higher, and a slow taxi counts as being blocked.
  float standing_mps = 1;
  // One that has stood for so long is given a new way, which is tried this often. Shorter, and
  // every wait costs searches.
  float replan_after_s = 20;
  float retry_s = 2;
  // It gives up after standing for so long, or this many times that in the queue for the runway.
  // Shorter, and a busy airfield fails orders.
  float give_up_after_s = 600;
  float queue_patience_ratio = 3;
  // It reports in so many turn radii and seconds from the circuit. Less, and it arrives before it
  // has a place; more, and squads split early.
  float report_turns = 3;
  float report_s = 25;
  // It has failed to line up if it takes this multiple of the time that it should, and this much
  // more. Less counts a wait behind another as a failure.
  float late_ratio = 2;
  float late_s = 300;
  // When one goes round because the last was still leaving the runway, those who are there are
  // spaced this much wider. Less sends more of them round.
  float wider_interval_s = 8;
  // The next may come down to the first height while the last taxis along the runway, and to the
  // second once that will be off it within this time, at under this speed. Lower leaves no room to
  // go round; higher needs longer between landings.
  float late_decision_m = 15;
  float last_decision_m = 3;
  float turns_off_s = 5;
  float turning_off_mps = 8;
  // Nobody enters a runway this long before one with no power lands. Shorter, and they are still
  // on it.
  float glider_clear_s = 120;

  // A place is in front of another if it lies before this share of the way there. At 1, neighbours
  // in a row shut each other out.
  float in_front_share = 0.9F;
  // A ship obstructs a runway up to this far over it. Less, and one that has just lifted off does
  // not.
  float obstructs_below_m = 5;
  // Ships are sought this far beyond its edge, since the index lags. Less, and a fast one is
  // missed.
  float search_margin_m = 20;
};
constexpr TowerTuning kTower;

std::string RunwayName(const FlightStrip& strip) {
  return strip.runway != nullptr ? strip.runway->name : "";
}

bool IsAtHoldingPoint(const FlightStrip& strip) {
  return strip.taxis() && !strip.taxi_path.empty() && strip.hold_m > -kFar &&
         strip.hold_m - strip.place_m < kTower.ask_for_runway_m;
}

// Whether the runway that it waits for is the one that it leaves from, and not one to cross.
bool IsReadyToLeave(const FlightStrip& strip) {
  return strip.phase() == Phase::kTaxiOut &&
         strip.runway->Holds(strip.taxi_path.At(strip.hold_m), kTower.departure_hold_m);
}

}  // namespace

void Tower::Hear(const Ship& ship, const FlightStrip& strip, v1::Radio::Call call) {
  radio_.Exchange(ship, call, /*from_airfield=*/false, airfield_->name,
                  call == Call::CALL_PARKED ? "" : RunwayName(strip));
}

void Tower::Tell(const Ship& ship, const FlightStrip& strip, v1::Radio::Call call) {
  radio_.Exchange(ship, call, /*from_airfield=*/true, airfield_->name, RunwayName(strip));
}

void Tower::ForgetVisitors() {
  visitors_.clear();
  claimed_.clear();
  claimed_count_ = 0;
}

void Tower::Admit(const Ship& ship, FlightStrip& strip) {
  visitors_.push_back({&ship, &strip});
  if (!strip.parking || !(strip.phase() == Phase::kParked || strip.IsIn(kArriving))) return;
  claimed_.resize(airfield_->parking.size());
  claimed_count_ += claimed_[*strip.parking] ? 0 : 1;
  claimed_[*strip.parking] = true;
}

bool Tower::Takes(const Ship& ship) const {
  return (airfield_->team == 0 || scene_.relations.AreAllies(airfield_->team, ship.team)) &&
         !(ship.vehicle->wheeled && airfield_->runways.empty());
}

bool Tower::IsBehind(size_t place, size_t other, const Ship& ship) const {
  const Airfield::Parking& back = airfield_->parking[place];
  const Vec3 start = Flat(Between(airfield_->parking[other].position, back.foot));
  const Vec3 span = Flat(Between(back.foot, back.position));
  const float share = NearestShare(start, span);
  return ship.vehicle->wheeled && place != other && share < kTower.in_front_share &&
         (start + span * share).norm() < 2 * ship.vehicle->hull.half_size_m.y();
}

// A place that an aircraft has been given while it is still in the air is free, but not unclaimed.
bool Tower::IsFree(size_t place, const Ship& ship, bool unclaimed) const {
  const auto holds_it = [&](const Visitor& other) {
    const FlightStrip& strip = *other.strip;
    return other.ship != &ship && strip.parking == place &&
           (strip.phase() == Phase::kParked ||
            strip.IsIn(unclaimed ? kArriving : Phases{Phase::kTaxiIn}));
  };
  const auto is_there = [&](ShipHandle handle) {
    const Ship* other = Find(scene_.ships, handle);
    return other != nullptr && other->motion.velocity.norm() < kTower.standing_mps;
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
  FlightStrip& strip = *visitor.strip;
  if (strip.phase() == Phase::kInbound && ship.vehicle->wheeled &&
      LevelDistance(ship.motion.position, strip.runway->At(strip.circuit.entry)) <
          kTower.report_turns * strip.circuit.turn_m +
              kTower.report_s * ship.motion.velocity.norm()) {
    strip.Note(PhaseEvent::kReportsIn);
  }
  if (strip.IsIn(kInTheCircuit) && strip.due_s != kNever && scene_.clock.now_s > strip.due_s) {
    strip.Note(PhaseEvent::kLeavesCircuit);
    strip.setback = "it cannot line up with the runway";
    ++strip.misses;
    return;  // The dispatcher looks at that first.
  }
  const Phase before = std::exchange(strip.reported, strip.phase());
  if (before == strip.phase()) return;
  if (strip.phase() == Phase::kTaxiOut || strip.phase() == Phase::kHolding) {
    // One that went round keeps its place.
    if (before != Phase::kGoAround) strip.since_s = scene_.clock.now_s;
    strip.told_to_hold = false;
    Hear(ship, strip,
         strip.phase() == Phase::kHolding ? Call::CALL_REQUEST_LANDING : Call::CALL_REQUEST_TAXI);
  }
  if (strip.phase() == Phase::kInbound && ship.vehicle->hovers)
    Hear(ship, strip, Call::CALL_REQUEST_LANDING);
  if (strip.taxis()) {
    strip.moved_at_s = scene_.clock.now_s;
    strip.planned_at_s = kNever;
  }
  if (strip.phase() == Phase::kClimbOut) Hear(ship, strip, Call::CALL_AIRBORNE);
  if (strip.phase() == Phase::kGoAround) Hear(ship, strip, Call::CALL_GOING_AROUND);
  if (strip.phase() == Phase::kGoAround && strip.decision_m < Circuit::kDecisionHeightM &&
      !strip.cleared) {
    for (const Visitor& other : visitors_)
      other.strip->roll_out.interval_s += kTower.wider_interval_s;
  }
  if (strip.phase() == Phase::kParked && (before == Phase::kTaxiIn || before == Phase::kInbound))
    Hear(ship, strip, Call::CALL_PARKED);
  if (!strip.taxis() && !strip.IsIn(kOnApproach) && strip.phase() != Phase::kRollOut)
    strip.DropRoute();
}

void Tower::Sequence() {
  glider_s_ = SpaceArrivals(visitors_);
  const Visitor* next = NextToJoin(visitors_, scene_.clock, room_);
  if (next != nullptr && next->strip->reported == Phase::kHolding) {
    FlightStrip& strip = *next->strip;
    strip.Note(PhaseEvent::kClearedToJoin);
    strip.reported = strip.phase();
    strip.due_s = scene_.clock.now_s + kTower.late_ratio * strip.lands_in_s + kTower.late_s;
    Tell(*next->ship, strip, Call::CALL_JOIN_CIRCUIT);
  }
  StackUp(visitors_, room_);
  queue_s_ = 0;

  for (const auto& [ship, strip] : visitors_) {
    if (strip->phase() == Phase::kHolding && strip->reported == Phase::kHolding &&
        !std::exchange(strip->told_to_hold, true))
      Tell(*ship, *strip, Call::CALL_WAIT_TO_LAND);
    const bool waits = strip->IsIn(kSequenced) && !strip->stands_or_rolls();
    if (waits) queue_s_ += strip->roll_out.interval_s;

    if (!waits || !IsBlocked(*ship, *strip->runway)) {
      strip->blocked_since_s = kNever;
    } else if (strip->blocked_since_s == kNever) {
      strip->blocked_since_s = scene_.clock.now_s;
    }
  }
}

void Tower::Taxi(const Visitor& visitor, const GroundControl& ground) {
  const Ship& ship = *visitor.ship;
  FlightStrip& strip = *visitor.strip;
  if (ship.motion.velocity.norm() > kTower.standing_mps) strip.moved_at_s = scene_.clock.now_s;
  const bool queues = !strip.cleared && IsAtHoldingPoint(strip);
  const float still_s = scene_.clock.Since(strip.moved_at_s);
  const bool is_new = strip.taxi_path.empty();
  const auto give_up = [&](const char* reason) {
    strip.failed = true;
    strip.Note(PhaseEvent::kGivesUp);
    strip.reason = reason;
  };
  if (still_s > (queues ? kTower.queue_patience_ratio : 1) * kTower.give_up_after_s)
    return give_up("its way along the taxiways has stayed blocked");
  // A runway that it cannot use goes to the next.
  const bool is_about_to_enter = strip.cleared && !airfield_->IsOnRunway(ship.motion.position, 0);
  if (is_about_to_enter &&
      std::min(still_s, scene_.clock.Since(strip.planned_at_s)) > kTower.replan_after_s) {
    strip.cleared = false;
    strip.since_s = scene_.clock.now_s;
  }
  if ((is_new || (still_s > kTower.replan_after_s && !queues && !is_about_to_enter)) &&
      scene_.clock.Since(strip.planned_at_s) > kTower.retry_s) {
    strip.planned_at_s = scene_.clock.now_s;
    if (strip.phase() == Phase::kTaxiIn) strip.parking = FreeParking(ship, strip.parking);
    const bool has_goal = strip.phase() == Phase::kTaxiOut || strip.parking;
    const GroundControl::Way way = has_goal ? ground.Plan(visitor) : GroundControl::Way::kNone;
    const auto under = std::ranges::find_if(airfield_->runways, [&](const Runway& runway) {
      return runway.Holds(ship.motion.position, 0);
    });
    if (way != GroundControl::Way::kFound && strip.phase() == Phase::kTaxiIn &&
        under != airfield_->runways.end()) {
      ground.PullOff(visitor, *under);
    } else if (way == GroundControl::Way::kNone) {
      return give_up(has_goal ? "there is no way along the taxiways" : "no parking place is free");
    }
    strip.held_by = "others hold the taxiways that it needs";
    if (is_new && !strip.taxi_path.empty() && strip.phase() == Phase::kTaxiOut)
      Tell(ship, strip, Call::CALL_CLEARED_TO_TAXI);
  }
  if (!strip.taxi_path.empty()) ground.Marshal(visitor);
}

bool Tower::StillNeedsRunway(const Visitor& visitor) const {
  const FlightStrip& strip = *visitor.strip;
  if (strip.taxis())
    return IsAtHoldingPoint(strip) || airfield_->IsOnRunway(visitor.ship->motion.position,
                                                            GroundControl::Margin(*visitor.ship));
  return strip.phase() == Phase::kTakeOff || strip.phase() == Phase::kRollOut ||
         strip.IsIn(kOnApproach);
}

// By anything on a runway or low over it, whoever flies it.
bool Tower::IsAnyOn(const Runway& runway, const Ship& user, Pace pace) const {
  const auto is_on_it = [&](ShipHandle handle) {
    const Ship* other = Find(scene_.ships, handle);
    if (other == nullptr || !runway.Holds(other->motion.position, 0) ||
        runway.Local(other->motion.position).z() >
            other->vehicle->radius_m + kTower.obstructs_below_m)
      return false;
    const bool stands = other->motion.velocity.norm() < kTower.standing_mps;
    if (pace != Pace::kAny && stands != (pace == Pace::kStanding)) return false;
    // Several that start on the runway leave from the front.
    return !user.on_ground || !runway.Holds(user.motion.position, 0) ||
           Between(user.motion.position, other->motion.position)
                   .dot(Nose(user.motion.world_from_body)) > 0;
  };
  return scene_.index
             .Nearest({.asker = &user,
                       .from = runway.start,
                       .span = runway.along * runway.length_m,
                       .within_m = runway.half_width_m + kTower.search_margin_m,
                       .count = 1,
                       .accepts = is_on_it})
             .size > 0;
}

// What stands on another runway is nothing to one that lands.
bool Tower::IsObstructed(const Visitor& user) const {
  return std::ranges::any_of(airfield_->runways, [&](const Runway& runway) {
    const bool matters = user.strip->taxis() || &runway == user.strip->runway;
    return IsAnyOn(runway, *user.ship, matters ? Pace::kAny : Pace::kMoving);
  });
}

bool Tower::IsInTheWayOfGlider(const FlightStrip& strip) const {
  return strip.IsIn(kOnApproach) && !strip.forced.is_on &&
         glider_s_ < strip.lands_in_s + strip.roll_out.interval_s;
}

void Tower::GiveRunway(const GroundControl& ground) {
  bool taken = false;
  float decision_m = Circuit::kDecisionHeightM;
  float first_s = kFar;
  for (const Visitor& visitor : visitors_) {
    FlightStrip& strip = *visitor.strip;
    if (strip.cleared && !StillNeedsRunway(visitor)) {
      strip.cleared = strip.told_to_hold = false;
      if (strip.phase() == Phase::kTaxiIn) Hear(*visitor.ship, strip, Call::CALL_RUNWAY_VACATED);
    }
    if (strip.cleared && strip.phase() == Phase::kFinal && IsObstructed(visitor))
      strip.cleared = false;
    if (IsInTheWayOfGlider(strip)) strip.cleared = false;
    taken = taken || strip.cleared;
    const Motion& motion = visitor.ship->motion;
    if (strip.cleared && strip.phase() == Phase::kTaxiIn &&
        motion.velocity.norm() > kTower.standing_mps) {
      const bool turns_off =
          !airfield_->IsOnRunway(Moved(motion.position, motion.velocity * kTower.turns_off_s), 0) &&
          motion.velocity.norm() < kTower.turning_off_mps;
      decision_m = turns_off ? kTower.last_decision_m : kTower.late_decision_m;
    }
    if (strip.IsIn(kOnApproach) && !IsInTheWayOfGlider(strip))
      first_s = std::min(first_s, strip.lands_in_s);
  }
  for (const Visitor& visitor : visitors_) {
    FlightStrip& strip = *visitor.strip;
    if (strip.phase() == Phase::kFinal) strip.decision_m = decision_m;
    if (taken || !strip.IsIn(kOnApproach) || strip.lands_in_s > first_s ||
        IsInTheWayOfGlider(strip) || IsObstructed(visitor) ||
        scene_.clock.Since(strip.planned_at_s) < kTower.retry_s)
      continue;
    strip.planned_at_s = scene_.clock.now_s;
    // With no way in, it lets those go who hold that. If none is moving, it lands and pulls off.
    const bool others_leave = std::ranges::any_of(visitors_, [](const Visitor& other) {
      return other.strip->phase() == Phase::kTaxiOut && !other.strip->taxi_path.empty();
    });
    if (strip.parking && ground.KeepWayIn(visitor) == GroundControl::Way::kBusy && others_leave &&
        !strip.urgent)
      continue;
    taken = strip.cleared = true;
    Tell(*visitor.ship, strip, Call::CALL_CLEARED_TO_LAND);
  }
  for (const auto& [ship, strip] : visitors_) {
    if (strip->cleared || !IsAtHoldingPoint(*strip)) continue;
    // Not while another is between it and the runway.
    const bool is_first = strip->limit_m >= std::min(strip->hold_m, strip->taxi_path.length_m()) -
                                                kTower.first_within_m;
    if (!is_first || scene_.clock.Since(strip->since_s) == 0) continue;
    const bool leaves = IsReadyToLeave(*strip);
    if (leaves && !strip->told_to_hold) Hear(*ship, *strip, Call::CALL_READY_FOR_TAKE_OFF);
    if (!taken && glider_s_ > kTower.glider_clear_s && !IsObstructed({ship, strip})) {
      taken = strip->cleared = true;
      strip->planned_at_s = scene_.clock.now_s;
      Tell(*ship, *strip, leaves ? Call::CALL_CLEARED_FOR_TAKE_OFF : Call::CALL_CLEARED_TO_TAXI);
    } else if (!std::exchange(strip->told_to_hold, true)) {
      Tell(*ship, *strip, Call::CALL_HOLD_SHORT);
    }
  }
}

void Tower::Run() {
  fuel_queue_.EndRound();
  for (const Visitor& visitor : visitors_) Listen(visitor);
  std::ranges::sort(visitors_, {}, [](const Visitor& one) {
    return std::tuple(!one.strip->urgent, one.strip->since_s, one.ship->id);
  });
  Sequence();
  const GroundControl ground(scene_, *airfield_, visitors_);
  for (const Visitor& visitor : visitors_) {
    if (visitor.strip->taxis()) Taxi(visitor, ground);
  }
  GiveRunway(ground);
}

}  // namespace sortie::pilot
