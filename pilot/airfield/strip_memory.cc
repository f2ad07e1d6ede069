#include "pilot/airfield/strip_memory.h"

#include "pilot/airfield/circuit_plan.h"
#include "pilot/airfield/open_ground.h"

namespace sortie::pilot {
namespace {

struct StripMemoryTuning {
  // A ship may have taxied this far since its memory was saved. Less, and it turns back for the
  // place where it was; more, and it skips a loop in its path.
  float taxied_on_m = 100;
  // Further than this from its saved path, it is given a new one. Less, and a wide turn counts.
  float off_path_m = 60;
  // One on its wheels that is further than this from its airfield's ways has been moved. Less, and
  // an overrun counts.
  float off_airfield_m = 2000;
  // No path is longer, and no wheels are larger. These only bound what a memory can claim.
  float longest_path_m = 2e5F;
  float largest_wheels_m = 1e4F;
  uint32_t most_misses = 100;
  // Nor is any circuit steeper, higher, longer or windier, or its hold further off in radii.
  float steepest = 0.1F;
  float highest_m = 5e4F;
  float longest_s = 3600;
  float most_wind_mps = 1000;
  float furthest_hold = 3;
};
constexpr StripMemoryTuning kStripMemory;

constexpr std::pair<Phase, saved::Strip::Phase> kSavedPhases[] = {
    {Phase::kEnRoute, saved::Strip::EN_ROUTE},   {Phase::kParked, saved::Strip::PARKED},
    {Phase::kTaxiOut, saved::Strip::TAXI_OUT},   {Phase::kTakeOff, saved::Strip::TAKE_OFF},
    {Phase::kClimbOut, saved::Strip::CLIMB_OUT}, {Phase::kFormUp, saved::Strip::FORM_UP},
    {Phase::kInbound, saved::Strip::INBOUND},    {Phase::kHolding, saved::Strip::HOLDING},
    {Phase::kJoin, saved::Strip::JOIN},          {Phase::kDownwind, saved::Strip::DOWNWIND},
    {Phase::kBase, saved::Strip::BASE},          {Phase::kFinal, saved::Strip::FINAL},
    {Phase::kGoAround, saved::Strip::GO_AROUND}, {Phase::kRollOut, saved::Strip::ROLL_OUT},
    {Phase::kTaxiIn, saved::Strip::TAXI_IN},     {Phase::kBailedOut, saved::Strip::BAILED_OUT},
    {Phase::kGlide, saved::Strip::GLIDE}};
static_assert(std::size(kSavedPhases) == static_cast<size_t>(Phase::kBailedOut) + 1);

void SaveRoute(const FlightStrip& strip, saved::TaxiRoute& out) {
  const Position centre = strip.airfield->centre();
  for (const Position& point : strip.taxi_path.points()) {
    for (const float part : Between(centre, point)) out.add_points(part);
  }
  out.set_place_m(strip.place_m);
  out.set_pulls_off(strip.pulls_off);
  for (const auto& [edge, end_m] : strip.edges) {
    out.add_edges(static_cast<uint32_t>(edge));
    out.add_edge_ends_m(end_m);
  }
  out.set_net_edges(static_cast<uint32_t>(strip.airfield->net.edges().size()));
}

// Returns whether the route still fits the airfield and the ship.
bool RestoreRoute(const saved::TaxiRoute& route, const Ship& ship, FlightStrip& strip) {
  if (route.net_edges() != strip.airfield->net.edges().size() ||
      route.edges_size() != route.edge_ends_m_size())
    return false;
  for (int i = 0; i < route.edges_size(); ++i) {
    if (route.edges(i) >= route.net_edges()) return false;
    strip.edges.emplace_back(route.edges(i), route.edge_ends_m(i));
  }
  TaxiPath& path = strip.taxi_path;
  for (int i = 0; i + 2 < route.points_size(); i += 3) {
    const Vec3 offset(route.points(i), route.points(i + 1), route.points(i + 2));
    if (offset.cwiseAbs().maxCoeff() > kStripMemory.longest_path_m) return false;
    path.Append(Moved(strip.airfield->centre(), offset));
  }
  if (path.empty()) return true;
  if (path.length_m() > kStripMemory.longest_path_m) return false;
  const float from_m = std::clamp(route.place_m(), 0.0F, path.length_m());
  strip.place_m = path.Nearest(ship.motion.position, from_m, from_m + kStripMemory.taxied_on_m);
  strip.pulls_off = route.pulls_off();
  strip.hold_m = -kFar;  // For the tower to find.
  return LevelDistance(path.At(strip.place_m), ship.motion.position) < kStripMemory.off_path_m;
}

void SaveCircuit(const Circuit::Layout& layout, saved::Circuit& out) {
  out.set_right_hand(layout.side > 0);
  out.set_straight_in(layout.straight_in);
  out.set_steeper(layout.steeper);
  out.set_higher_m(layout.higher_m);
  out.set_longer_s(layout.longer_s);
  out.set_wind_mps(layout.wind_mps);
  out.set_hold_along(layout.hold_along);
  out.set_hold_aside(layout.hold_aside);
  out.set_hold_above_m(layout.hold_above_m);
  out.set_extension_m(layout.extension_m);
}

Circuit::Layout RestoreLayout(const saved::Circuit& memory) {
  const StripMemoryTuning& most = kStripMemory;
  return {.side = memory.right_hand() ? 1.0F : -1.0F,
          .straight_in = memory.straight_in(),
          .steeper = std::clamp(memory.steeper(), 0.0F, most.steepest),
          .higher_m = std::clamp(memory.higher_m(), 0.0F, most.highest_m),
          .longer_s = std::clamp(memory.longer_s(), 0.0F, most.longest_s),
          .wind_mps = std::clamp(memory.wind_mps(), 0.0F, most.most_wind_mps),
          .hold_along = std::clamp(memory.hold_along(), -most.furthest_hold, most.furthest_hold),
          .hold_aside = std::clamp(memory.hold_aside(), -most.furthest_hold, most.furthest_hold),
          .hold_above_m = std::clamp(memory.hold_above_m(), 0.0F, most.highest_m),
          .extension_m = std::clamp(memory.extension_m(), 0.0F, most.longest_path_m)};
}

// A memory from before circuits were saved has it planned again.
void RestoreApproach(const saved::Strip& memory, const Lander& lander, const Level& level,
                     FlightStrip& strip) {
  const Runway& runway = *strip.runway;
  Circuit::Layout layout{.side = runway.circuit_side};
  if (memory.has_layout() || strip.forced.is_on) {
    layout = RestoreLayout(memory.layout());
  } else if (const auto plan = PlanCircuit(runway, lander, strip.misses, level)) {
    layout = plan->circuit.layout;
  }
  strip.circuit = Circuit(runway, lander, layout);
  strip.circuit.is_clear = true;
  strip.roll_out = strip.forced.is_on ? RollOut{.interval_s = ForcedLanding::kIntervalS}
                                      : PlanRollOut(*strip.airfield, runway, lander);
}

void SaveForcedLanding(const FlightStrip& strip, const SaveFrame& frame,
                       saved::ForcedLanding& out) {
  if (strip.forced.off_field && strip.runway != nullptr) {
    frame.StorePlace(strip.runway->start, *out.mutable_start());
    frame.StorePlace(strip.runway->At({strip.runway->length_m, 0, 0}), *out.mutable_end());
  }
  out.set_gave_way(strip.forced.gave_way);
  if (!strip.forced.plan) return;
  out.set_final_m(strip.forced.plan->final_m);
  out.set_right_hand(strip.forced.plan->side > 0);
}

// The dispatcher works out the rest before the pilot flies.
void RestoreForcedLanding(const saved::ForcedLanding& memory, const RestoreFrame& frame,
                          FlightStrip& strip) {
  ForcedLanding& forced = strip.forced;
  forced.is_on = true;
  forced.gave_way = memory.gave_way();
  const Position start = frame.Place(memory.start());
  const Position end = frame.Place(memory.end());
  if (memory.has_start() &&
      LevelDistance(start, end) > std::max(std::abs(end.z() - start.z()), 1.0)) {
    forced.off_field = true;
    strip.airfield = AsAirfield(StretchBetween(start, end));
    strip.runway = strip.airfield->runways.data();
    strip.parking.reset();
  }
  if (memory.has_final_m() && strip.runway != nullptr)
    forced.plan = {.side = memory.right_hand() ? 1.0F : -1.0F,
                   .final_m = std::clamp(memory.final_m(), 0.0F, kStripMemory.longest_path_m),
                   .turn_m = 1};
  if (strip.runway == nullptr) strip.airfield.reset();
}

// Whether the strip has all that the tower and the pilot rely on in its phase.
bool IsFlyable(const FlightStrip& strip, const Ship& ship) {
  const Vehicle& vehicle = *ship.vehicle;
  if (strip.IsIn({Phase::kEnRoute, Phase::kBailedOut})) return true;
  if (strip.phase() == Phase::kGlide) return strip.forced.is_on;
  if (strip.forced.off_field) return true;
  if (!strip.airfield) return vehicle.wheeled && strip.phase() == Phase::kParked;
  if (!vehicle.wheeled)
    return strip.phase() == Phase::kInbound || (vehicle.hovers && strip.phase() == Phase::kParked);
  if (strip.stands_or_rolls() &&
      strip.airfield->net.DistanceTo(ship.motion.position) > kStripMemory.off_airfield_m)
    return false;
  return strip.runway != nullptr || strip.IsIn({Phase::kParked, Phase::kTaxiIn});
}

}  // namespace

void SaveStrip(const FlightStrip& strip, const SaveFrame& frame, saved::Strip& out) {
  out.set_phase(ToSaved(kSavedPhases, strip.phase()));
  out.set_reported(ToSaved(kSavedPhases, strip.reported));
  out.set_reason(strip.reason);
  out.set_setback(strip.setback);
  if (strip.since_s != kNever) out.set_queued_ago_s(frame.Ago(strip.since_s));
  out.set_failed(strip.failed);
  out.set_was_abandoned(strip.was_abandoned);
  out.set_cleared(strip.cleared);
  out.set_told_to_hold(strip.told_to_hold);
  out.set_has_circuit(strip.circuit.is_clear);
  out.set_misses(strip.misses);
  if (strip.circuit.is_clear) SaveCircuit(strip.circuit.layout, *out.mutable_layout());
  if (strip.stack_m < kFar) out.set_stack_m(strip.stack_m);
  if (strip.due_s != kNever) out.set_due_ago_s(frame.Ago(strip.due_s));
  if (strip.blocked_since_s != kNever) out.set_blocked_ago_s(frame.Ago(strip.blocked_since_s));
  out.set_turned_away(strip.turned_away);
  out.set_gathers(strip.gathers);
  if (strip.forced.is_on) SaveForcedLanding(strip, frame, *out.mutable_forced());
  out.set_diverted(strip.diversion.reason);
  for (const std::string& name : strip.diversion.given_up) out.add_given_up(name);
  out.set_turn_radius_m(strip.turn_radius_m);
  out.set_wheel_height_m(strip.wheel_height_m);
  if (!strip.airfield) return;
  out.set_airfield(strip.airfield->name);
  if (strip.runway != nullptr) out.set_runway(strip.runway->name);
  if (strip.parking) out.set_parking(strip.airfield->parking[*strip.parking].name);
  if (!strip.taxi_path.empty() || !strip.edges.empty()) SaveRoute(strip, *out.mutable_route());
}

FlightStrip RestoreStrip(const saved::Strip& memory, const RestoreFrame& frame, const Scene& scene,
                         std::shared_ptr<const Airfield> airfield,
                         const v1::Airmanship& airmanship) {
  const Ship& ship = frame.self;
  FlightStrip strip(FromSaved(kSavedPhases, memory.phase()));
  if (ship.vehicle->wheeled && memory.turn_radius_m() > 0) {
    strip.turn_radius_m =
        std::clamp<float>(memory.turn_radius_m(), kMinSizeM, kStripMemory.largest_wheels_m);
    strip.wheel_height_m = std::clamp(memory.wheel_height_m(), -kStripMemory.largest_wheels_m,
                                      kStripMemory.largest_wheels_m);
  }
  strip.airfield = std::move(airfield);
  if (strip.airfield) {
    strip.runway = ship.vehicle->wheeled ? strip.airfield->RunwayNamed(memory.runway()) : nullptr;
    strip.parking = strip.airfield->ParkingNamed(memory.parking());
  }
  if (memory.has_forced() && ship.vehicle->wheeled &&
      strip.IsIn({Phase::kGlide, Phase::kFinal, Phase::kRollOut, Phase::kParked}))
    RestoreForcedLanding(memory.forced(), frame, strip);
  if (!IsFlyable(strip, ship)) {
    strip.Abandon();
    return strip;
  }

  strip.reported = FromSaved(kSavedPhases, memory.reported());
  strip.reason = frame.intern(memory.reason());
  strip.setback = frame.intern(memory.setback());
  if (memory.has_queued_ago_s()) strip.since_s = frame.Happened(memory.queued_ago_s());
  strip.failed = memory.failed();
  strip.was_abandoned = memory.was_abandoned();
  strip.cleared = memory.cleared();
  strip.told_to_hold = memory.told_to_hold();
  strip.misses = static_cast<int>(std::min(memory.misses(), kStripMemory.most_misses));
  strip.moved_at_s = frame.now_s;
  if (memory.has_stack_m())
    strip.stack_m = std::clamp(memory.stack_m(), -kStripMemory.highest_m, kStripMemory.highest_m);
  if (memory.has_due_ago_s())
    strip.due_s = frame.now_s - std::clamp(memory.due_ago_s(), -kStripMemory.longest_s, 0.0F);
  if (memory.has_blocked_ago_s()) strip.blocked_since_s = frame.Resumed(memory.blocked_ago_s());
  strip.turned_away = memory.turned_away();
  strip.gathers = memory.gathers();
  strip.diversion.reason = frame.intern(memory.diverted());
  for (const std::string& name : memory.given_up()) {
    if (strip.diversion.given_up.size() < Diversion::kMostGivenUp)
      strip.diversion.given_up.push_back(name);
  }
  if (strip.runway != nullptr &&
      (memory.has_circuit() || strip.IsIn(kReturning | Phases{Phase::kFinal, Phase::kGoAround}) ||
       strip.forced.is_on)) {
    RestoreApproach(memory, {*ship.vehicle, airmanship, scene.air}, scene.level, strip);
  }
  if (strip.airfield && ship.vehicle->wheeled && !strip.forced.is_on &&
      !RestoreRoute(memory.route(), ship, strip))
    strip.DropRoute();
  if (!strip.taxi_path.empty()) strip.planned_at_s = frame.now_s;
  return strip;
}

void AddToDigest(const FlightStrip& strip, Digest& digest) {
  digest.Add(strip.phase(), strip.failed, strip.gathers);
  if (strip.phase() == Phase::kEnRoute) return;
  digest.Add(strip.reported, strip.cleared, strip.told_to_hold, strip.misses, strip.forced.is_on,
             strip.forced.off_field ? strip.forced.sites : 0, strip.turned_away,
             strip.blocked_since_s != kNever, strip.parking.value_or(~size_t{0}),
             strip.edges.size(), strip.taxi_path.length_m());
  if (!strip.airfield) return;
  digest.AddText(strip.airfield->name);
  if (strip.runway != nullptr) digest.AddText(strip.runway->name);
}

}  // namespace sortie::pilot
