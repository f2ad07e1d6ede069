#include "pilot/airfield/strip_memory.h"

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
    {Phase::kTaxiIn, saved::Strip::TAXI_IN},     {Phase::kBailedOut, saved::Strip::BAILED_OUT}};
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

// Whether the strip has all that the tower and the pilot rely on in its phase.
bool IsFlyable(const FlightStrip& strip, const Ship& ship) {
  const Vehicle& vehicle = *ship.vehicle;
  if (strip.IsIn({Phase::kEnRoute, Phase::kBailedOut})) return true;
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
  out.set_turn_radius_m(strip.turn_radius_m);
  out.set_wheel_height_m(strip.wheel_height_m);
  if (!strip.airfield) return;
  out.set_airfield(strip.airfield->name);
  if (strip.runway != nullptr) out.set_runway(strip.runway->name);
  if (strip.parking) out.set_parking(strip.airfield->parking[*strip.parking].name);
  if (!strip.taxi_path.empty() || !strip.edges.empty()) SaveRoute(strip, *out.mutable_route());
}

FlightStrip RestoreStrip(const saved::Strip& memory, const RestoreFrame& frame, const Scene& scene,
                         std::shared_ptr<const Airfield> airfield, float circuit_height_m) {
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
  if (strip.runway != nullptr &&
      (memory.has_circuit() || strip.IsIn(kReturning | Phases{Phase::kFinal, Phase::kGoAround}))) {
    const float stall_mps =
        ship.vehicle->least_speed_mps / std::sqrt(scene.air.Density(strip.runway->start.z()));
    strip.circuit = Circuit(*strip.runway, stall_mps, circuit_height_m, scene.level);
  }
  if (strip.airfield && ship.vehicle->wheeled && !RestoreRoute(memory.route(), ship, strip))
    strip.DropRoute();
  if (!strip.taxi_path.empty()) strip.planned_at_s = frame.now_s;
  return strip;
}

void AddToDigest(const FlightStrip& strip, Digest& digest) {
  digest.Add(strip.phase(), strip.failed);
  if (strip.phase() == Phase::kEnRoute) return;
  digest.Add(strip.reported, strip.cleared, strip.told_to_hold, strip.misses,
             strip.parking.value_or(~size_t{0}), strip.edges.size(), strip.taxi_path.length_m());
  if (!strip.airfield) return;
  digest.AddText(strip.airfield->name);
  if (strip.runway != nullptr) digest.AddText(strip.runway->name);
}

}  // namespace sortie::pilot
