#include "pilot/airfield/ground_control.h"

namespace sortie::pilot {
namespace {

struct GroundControlTuning {
  // Paths are checked this far ahead, in these steps. Shorter, and a conflict is seen too late to
  // stop; finer costs more.
  float look_m = 90;
  float step_m = 3;
  // Ships are sought this much further off than they can matter, since the index lags. Less, and
  // one that has just stopped is missed.
  float search_margin_m = 20;
  // The gaps that it keeps, abreast and in line. Less, and a cut corner is a collision; more, and a
  // parked aircraft closes the taxiway beside it.
  float wing_tips_m = 2;
  float nose_to_tail_m = 8;
  // Assumed of every aircraft. Harder, and it is given turnings that it cannot make.
  float braking_mps2 = 1.2F;
  // It waits this long for a taxiway before it taxis along a runway. Shorter, and it keeps others
  // from landing.
  float patience_s = 120;
  // A ship that the tower does not direct blocks a way below this speed. Higher, and it plans round
  // ships that would have gone.
  float standing_mps = 1;
  // It needs this share of its turn radius free ahead to turn round. Less, and it swings into the
  // other.
  float turn_round_share = 0.7F;
  // A turn sharper than this cosine counts as turning round. Higher, and it refuses plain corners.
  float turn_round_cosine = -0.5F;
  // Within so many turn radii of its way, it joins at a slant. More, and it cuts across the grass.
  float beside_turns = 2;
  // Of two whose ways already overlap, the one behind stops within this multiple of their passing
  // distance. Less, and it closes up on the other.
  float follow_ratio = 1.5F;

  // Of a runway, that may be left behind at the start. More saves taxiing, and shortens the run.
  float entry_share = 0.25F;
  // It is lined up this much further along, and within this of the heading. Tighter, and one that
  // is on the runway taxis round to its start.
  float lined_up_slack_m = 50;
  float lined_up = Radians(30);
  // A junction this near to the centre line is on the runway. It must exceed kTaxiwayJoinM.
  float junction_m = 6;
  // The way in is kept from this far before the runway's end. More, and it may begin at an earlier
  // exit than the aircraft can make.
  float exit_before_end_m = 10;
  // It tries so many places to pull off, this many hull radii apart, for one with so many radii
  // free. Less, and it pulls off on to another.
  int pull_off_tries = 20;
  float pull_off_step_radii = 4;
  float pull_off_room_radii = 2;
};
constexpr GroundControlTuning kGroundControl;

float Passing(const Ship& a, const Ship& b) {
  return a.vehicle->hull.half_size_m.y() + b.vehicle->hull.half_size_m.y() +
         kGroundControl.wing_tips_m;
}

float Stopping(const Ship& ship) {
  return ship.motion.velocity.squaredNorm() / (2 * kGroundControl.braking_mps2);
}

// Whether it would touch the other by rolling straight on for that far.
bool IsAhead(const Ship& ship, const Ship& other, float within_m) {
  const Vec3 nose = UnitOr(Flat(Nose(ship.motion.world_from_body)), Vec3::UnitX());
  const Vec3 line = Flat(Between(ship.motion.position, other.motion.position));
  return line.dot(nose) > ship.vehicle->hull.half_size_m.x() &&
         line.dot(nose) < ship.vehicle->radius_m + other.vehicle->radius_m + within_m &&
         Across(line, nose).norm() < Passing(ship, other) - kGroundControl.wing_tips_m;
}

// The others on the ground whose hulls may come within that of a point.
void VisitGrounded(const Scene& scene, const Ship& self, const Position& point, float within_m,
                   absl::FunctionRef<void(const Ship&)> visit) {
  const auto passes_on = [&](ShipHandle handle) {
    const Ship* other = Find(scene.ships, handle);
    if (other != nullptr && other->grounded()) visit(*other);
    return false;
  };
  scene.index.Nearest({.asker = &self,
                       .from = point,
                       .within_m = within_m + kGroundControl.search_margin_m,
                       .accepts = passes_on});
}

bool IsUnderWay(const FlightStrip& strip) { return strip.taxis() && !strip.taxi_path.empty(); }

// The end of the path that it has been given the use of.
float Reach(const FlightStrip& strip) {
  return std::max(std::min(strip.taxi_path.length_m(), strip.cleared ? kFar : strip.hold_m),
                  strip.place_m);
}

// How far `strip` can go before it is within `apart_m` of the stretch of path before `other`.
float RoomBefore(const FlightStrip& strip, const FlightStrip& other, float apart_m) {
  const float end_m = std::min(other.place_m + kGroundControl.look_m, Reach(other));
  for (float ahead_m = 0;
       ahead_m < kGroundControl.look_m && strip.place_m + ahead_m <= Reach(strip);
       ahead_m += kGroundControl.step_m) {
    const Position point = strip.taxi_path.At(strip.place_m + ahead_m);
    if (LevelDistance(other.taxi_path.At(other.taxi_path.Nearest(point, other.place_m,
                                                                 std::max(end_m, other.place_m))),
                      point) < apart_m)
      return ahead_m;
  }
  return kFar;
}

void Limit(FlightStrip& strip, float place_m, const char* reason) {
  if (place_m >= strip.limit_m) return;
  strip.limit_m = place_m;
  strip.held_by = reason;
}

}  // namespace

bool IsLinedUp(const Ship& ship, const Runway& runway) {
  return runway.Holds(ship.motion.position, 0) &&
         runway.Local(ship.motion.position).x() <
             kGroundControl.entry_share * runway.length_m + kGroundControl.lined_up_slack_m &&
         AngleBetween(Flat(Nose(ship.motion.world_from_body)), runway.heading()) <
             kGroundControl.lined_up;
}

// The first taxiway that joins it, unless that leaves too little of it.
size_t GroundControl::EntryTo(const Runway& runway) const {
  const TaxiNet& net = airfield_.net;
  std::pair<float, size_t> best(kGroundControl.entry_share * runway.length_m,
                                net.NearestNode(runway.start));
  for (const TaxiNet::Edge& edge : net.edges()) {
    const Vec3 local = runway.Local(net.nodes()[edge.to]);
    if (!edge.is_runway && std::abs(local.y()) < kGroundControl.junction_m &&
        local.x() > -kGroundControl.junction_m)
      best = std::min(best, {local.x(), edge.to});
  }
  return best.second;
}

GroundControl::Way GroundControl::Route(const Visitor& visitor, const Position& from,
                                        const Vec3& heading, size_t goal) const {
  const TaxiNet& net = airfield_.net;
  std::vector<bool> closed(net.edges().size());
  for (const Visitor& other : visitors_) {
    if (other.ship == visitor.ship) continue;
    for (const auto& [edge, end_m] : other.strip->edges) {
      if (end_m > other.strip->place_m - 2 * other.ship->vehicle->radius_m &&
          !net.edges()[edge].is_runway)
        closed[edge ^ 1U] = true;
    }
  }
  if (closed.empty()) return Way::kNone;
  const Ship& ship = *visitor.ship;
  bool can_turn_round = true;
  const float room_m =
      Stopping(ship) + visitor.strip->turn_radius_m * kGroundControl.turn_round_share;
  // From the ground under it, since it may still be on its approach.
  const Position under(ship.motion.position.x(), ship.motion.position.y(), from.z());
  VisitGrounded(scene_, ship, under, room_m + 2 * ship.vehicle->radius_m, [&](const Ship& other) {
    can_turn_round = can_turn_round && !IsAhead(ship, other, room_m);
  });
  const auto close_round = [&](const Ship& other) {
    const auto theirs = std::ranges::find(visitors_, &other, &Visitor::ship);
    const bool stays = theirs == visitors_.end()
                           ? other.motion.velocity.norm() < kGroundControl.standing_mps
                           : theirs->strip->phase() == Phase::kParked ||
                                 (theirs->strip->taxis() && theirs->strip->taxi_path.empty());
    if (!stays) return;
    const Position& at = other.motion.position;
    net.VisitEdgesNear(at, Passing(ship, other), [&](size_t edge) {
      // It may leave the edge that it is on by turning its back on what blocks that.
      const Vec3 along =
          Between(net.nodes()[net.edges()[edge].from], net.nodes()[net.edges()[edge].to]);
      if (LevelDistance(net.Onto(edge, from), from) > kGroundControl.nose_to_tail_m ||
          along.dot(Between(from, at)) > 0)
        closed[edge] = true;
    });
  };
  VisitGrounded(scene_, ship, net.bounds().center(),
                static_cast<float>(net.bounds().sizes().norm() / 2) + ship.vehicle->radius_m,
                close_round);
  for (size_t edge = 0; !can_turn_round && edge < closed.size(); ++edge) {
    const Vec3 along =
        Between(net.nodes()[net.edges()[edge].from], net.nodes()[net.edges()[edge].to]);
    if (along.normalized().dot(heading) < kGroundControl.turn_round_cosine &&
        LevelDistance(net.Onto(edge, from), from) < kGroundControl.nose_to_tail_m)
      closed[edge] = true;
  }
  const auto route = net.Find(from, heading, goal, [&](size_t edge) { return !closed[edge]; });
  const auto best = net.Find(from, heading, goal, [](size_t) { return true; });
  if (!route) return best ? Way::kBusy : Way::kNone;
  FlightStrip& strip = *visitor.strip;
  const auto on_runway_m = [&](const TaxiNet::Route& way) {
    float length_m = 0;
    for (const size_t edge : way.edges)
      length_m += net.edges()[edge].is_runway ? net.edges()[edge].length_m : 0;
    return length_m;
  };
  // It waits a while for its taxiway, rather than keep others off the runway for minutes.
  if (strip.phase() == Phase::kTaxiOut && strip.taxi_path.empty() &&
      on_runway_m(*route) > on_runway_m(*best) + kGroundControl.look_m &&
      scene_.clock.Since(strip.moved_at_s) < kGroundControl.patience_s)
    return Way::kBusy;

  strip.DropRoute();
  strip.hold_m = -kFar;

  // Beside its way, it joins that at a slant, and from afar by the shortest line.
  const bool is_beside =
      LevelDistance(from, route->start) < kGroundControl.beside_turns * strip.turn_radius_m;
  const Position& here = visitor.ship->motion.position;
  if (visitor.ship->on_ground && (!is_beside || LevelDistance(here, from) > strip.turn_radius_m))
    strip.taxi_path.Add(here, strip.turn_radius_m);
  if (!is_beside) strip.taxi_path.Add(from, strip.turn_radius_m);
  strip.taxi_path.Add(route->start, strip.turn_radius_m);
  for (const size_t edge : route->edges) {
    strip.taxi_path.Add(net.nodes()[net.edges()[edge].to], strip.turn_radius_m);
    strip.edges.emplace_back(edge, strip.taxi_path.length_m());
  }
  return Way::kFound;
}

GroundControl::Way GroundControl::KeepWayIn(const Visitor& visitor) const {
  const Runway& runway = *visitor.strip->runway;
  const Way way =
      Route(visitor, runway.At({runway.length_m - kGroundControl.exit_before_end_m, 0, 0}),
            runway.heading(),
            airfield_.net.NearestNode(airfield_.parking[*visitor.strip->parking].position));
  visitor.strip->taxi_path.Clear();
  return way;
}

void GroundControl::PullOff(const Visitor& visitor, const Runway& runway) const {
  const Ship& ship = *visitor.ship;
  FlightStrip& strip = *visitor.strip;
  const Vec3 nose = Nose(ship.motion.world_from_body);
  const float turn_m = strip.turn_radius_m;
  const float way = Sign(nose.dot(runway.along));
  // On the side away from the parking, where there are fewest taxiways.
  const float aside_m = -Sign(runway.Local(airfield_.parking[0].position).y()) *
                        (runway.half_width_m + Margin(ship) + turn_m);
  float along_m = runway.Local(ship.motion.position).x() + way * (Stopping(ship) + 2 * turn_m);
  for (int tries = 0; tries < kGroundControl.pull_off_tries &&
                      scene_.index
                              .Nearest({.asker = &ship,
                  .from = runway.At({along_m, aside_m, 0}),
                  .within_m = kGroundControl.pull_off_room_radii * ship.vehicle->radius_m,
                  .count = 1})
                              .size > 0;
       ++tries)
    along_m += way * kGroundControl.pull_off_step_radii * ship.vehicle->radius_m;
  strip.DropRoute();
  strip.hold_m = -kFar;
  strip.pulls_off = true;
  for (const Position& point :
       {ship.motion.position, runway.At({along_m, 0, 0}), runway.At({along_m, aside_m, 0})})
    strip.taxi_path.Add(point, turn_m);
}

GroundControl::Way GroundControl::Plan(const Visitor& visitor) const {
  const Ship& ship = *visitor.ship;
  FlightStrip& strip = *visitor.strip;
  const Vec3 heading = UnitOr(Flat(Nose(ship.motion.world_from_body)), Vec3::UnitX());
  const Position& here = ship.motion.position;
  // It cannot take a turning that it is too fast for.
  const Position from = Moved(here, heading * Stopping(ship));
  Way way = Way::kFound;
  if (strip.phase() == Phase::kTaxiIn) {
    const Position& parking = airfield_.parking[*strip.parking].position;
    way = Route(visitor, from, heading, airfield_.net.NearestNode(parking));
    if (way != Way::kFound) return way;
    // A place that lies on its taxiway shares a junction that may be a few metres off.
    if (strip.taxi_path.empty()) {
      strip.taxi_path.Clear();
      strip.taxi_path.Add(Moved(parking, heading * -kGroundControl.nose_to_tail_m),
                          strip.turn_radius_m);
      strip.taxi_path.Add(parking, strip.turn_radius_m);
    }
  } else {
    const Runway& runway = *strip.runway;
    if (IsLinedUp(ship, runway)) {
      strip.DropRoute();
      strip.hold_m = -kFar;
      strip.taxi_path.Add(runway.At({runway.Local(here).x(), 0, 0}), strip.turn_radius_m);
    } else {
      way = Route(visitor, from, heading, EntryTo(runway));
      if (way != Way::kFound) return way;
    }
    strip.taxi_path.Add(runway.At({runway.length_m, 0, 0}), strip.turn_radius_m);
  }

  return way;
}

void GroundControl::GiveWay(const Visitor& visitor, const Ship& other) const {
  const Ship& ship = *visitor.ship;
  FlightStrip& strip = *visitor.strip;
  const float apart_m = Passing(ship, other);
  const Position& at = other.motion.position;
  const float end_m = std::max(
      std::min(strip.place_m + kGroundControl.look_m, strip.taxi_path.length_m()), strip.place_m);
  const float beside_m = strip.taxi_path.Nearest(at, strip.place_m, end_m);
  const auto theirs = std::ranges::find(visitors_, &other, &Visitor::ship);
  const bool is_under_way = theirs != visitors_.end() && IsUnderWay(*theirs->strip);
  // Before one that may never move, it leaves the room to turn round.
  const float gap_m = is_under_way ? kGroundControl.nose_to_tail_m
                                   : kGroundControl.nose_to_tail_m + strip.turn_radius_m;
  if (beside_m > strip.place_m + 1 && LevelDistance(strip.taxi_path.At(beside_m), at) < apart_m)
    Limit(strip, beside_m - ship.vehicle->radius_m - other.vehicle->radius_m - gap_m,
          "another ship is in its way");

  // Off its path, as in a turn, it goes by its nose.
  if (IsAhead(ship, other, Stopping(ship) + 1))
    Limit(strip, strip.place_m, "another ship is in its way");

  // Where two ways meet, the one that is nearer to the meeting goes first.
  if (!is_under_way || strip.cleared) return;
  const float wide_m = apart_m + std::max(strip.turn_radius_m, theirs->strip->turn_radius_m) / 2;
  const float own_m = RoomBefore(strip, *theirs->strip, wide_m);
  const float their_m = RoomBefore(*theirs->strip, strip, wide_m);
  if (own_m == kFar || their_m == kFar) return;
  const bool is_behind = Between(ship.motion.position, at)
                             .dot(strip.taxi_path.HeadingAt(strip.place_m) +
                                  theirs->strip->taxi_path.HeadingAt(theirs->strip->place_m)) > 0;
  const auto claim = [](float room_m, const Ship& one) {
    return room_m == 0 ? -kFar : room_m - Stopping(one);
  };
  if (theirs->strip->cleared && own_m > 0)
    return Limit(strip, strip.place_m + own_m - 2 * kGroundControl.step_m,
                 "another aircraft has the runway");
  if (own_m == 0 && their_m == 0
          ? is_behind &&
                LevelDistance(ship.motion.position, at) < kGroundControl.follow_ratio * wide_m
          : std::pair(claim(own_m, ship), ship.id) > std::pair(claim(their_m, other), other.id))
    Limit(strip, strip.place_m + own_m - 2 * kGroundControl.step_m,
          "another aircraft has the right of way");
}

void GroundControl::Marshal(const Visitor& visitor) const {
  const Ship& ship = *visitor.ship;
  FlightStrip& strip = *visitor.strip;
  const float margin_m = Margin(ship);
  if (strip.hold_m == -kFar || (strip.hold_m < strip.place_m - kGroundControl.step_m &&
                                !airfield_.IsOnRunway(ship.motion.position, margin_m))) {
    strip.hold_m = strip.place_m;
    while (strip.hold_m < strip.taxi_path.length_m() &&
           !airfield_.IsOnRunway(strip.taxi_path.At(strip.hold_m), margin_m))
      strip.hold_m += kGroundControl.step_m;
    if (strip.hold_m >= strip.taxi_path.length_m()) strip.hold_m = kFar;
  }
  strip.limit_m = strip.taxi_path.length_m();
  strip.held_by = "";
  if (!strip.cleared)
    Limit(strip, strip.hold_m - 2 * kGroundControl.step_m, "it has not been given the runway");
  for (const ShipHandle handle : scene_.index.Nearest({.asker = &ship,
                                 .from = ship.motion.position,
                                 .within_m = 2 * kGroundControl.look_m,
                                 .count = ShipIndex::kMaxFound})) {
    const Ship* other = Find(scene_.ships, handle);
    if (other != nullptr && std::abs(other->motion.position.z() - ship.motion.position.z()) <
                                other->vehicle->radius_m + ship.vehicle->radius_m)
      GiveWay(visitor, *other);
  }
}

}  // namespace sortie::pilot
