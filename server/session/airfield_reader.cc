#include "server/session/airfield_reader.h"

#include "proto/airfield_check.h"

namespace sortie::server {
namespace {

using pilot::TaxiNet;

constexpr size_t kMaxAirfields = 1000;
constexpr float kSteepestRunway = 0.3F;

void AddRunway(const v1::Runway& given, const Frame& frame, std::vector<pilot::Runway>& runways,
               std::vector<TaxiNet::Segment>& segments) {
  const Position start = frame.CheckedPoint(given.start(), "runways.start");
  const Position end = frame.CheckedPoint(given.end(), "runways.end");
  const Vec3 along = pilot::Between(start, end).normalized();
  if (std::abs(along.z()) > kSteepestRunway)
    throw BadValue("runways.end", "makes runway ", Quoted(given.name()),
                   " slope by over 17 degrees; check which axis is up");
  const float length_m = pilot::LevelDistance(start, end);
  const float side = given.right_hand_circuit() ? 1 : -1;
  const float north = frame.At(start).north();
  runways.push_back({given.name(), start, along, length_m, given.width_m() / 2, side, north});
  if (!given.reverse_name().empty())
    runways.push_back(
        {given.reverse_name(), end, -along, length_m, given.width_m() / 2, -side, north});
  segments.push_back({start, end, /*is_runway=*/true});
}

}  // namespace

void Apply(const v1::Airfield& change, Context& context) {
  if (context.world.FindAirfield(change.name()) == nullptr)
    CheckLimit(context.world.airfield_count() + 1, kMaxAirfields, "airfields", "place_airfield");
  const Frame& frame = context.frame;
  v1::Airfield given = change;
  if (const auto fault = CompleteAirfield(given, frame.unit_m(), frame.is_round()))
    throw Refusal(v1::Problem::CODE_BAD_VALUE, fault->field, fault->message);

  std::vector<pilot::Runway> runways;
  std::vector<TaxiNet::Segment> segments;
  for (const v1::Runway& runway : given.runways()) AddRunway(runway, frame, runways, segments);
  for (const v1::Taxiway& taxiway : given.taxiways()) {
    for (int i = 1; i < taxiway.points_size(); ++i)
      segments.push_back({frame.CheckedPoint(taxiway.points(i - 1), "taxiways.points"),
                          frame.CheckedPoint(taxiway.points(i), "taxiways.points"),
                          /*is_runway=*/false});
  }
  std::vector<pilot::Airfield::Parking> parking;
  std::vector<Position> places;
  for (const v1::Parking& place : given.parking()) {
    places.push_back(frame.CheckedPoint(place.position(), "parking.position"));
    parking.push_back({place.name(), places.back(), places.back()});
  }
  try {
    TaxiNet net(segments, places);
    for (size_t i = 0; i < net.feet().size(); ++i) parking[i].foot = net.feet()[i];
    context.world.PlaceAirfield(std::make_shared<const pilot::Airfield>(pilot::Airfield{
        given.name(), given.team(), std::move(runways), std::move(parking), std::move(net)}));
  } catch (const std::length_error&) {
    throw BadValue("taxiways", "meet in over ", TaxiNet::kMaxNodes, " places; send fewer");
  }
}

void Apply(const v1::RemoveAirfield& change, Context& context) {
  if (context.world.RemoveAirfield(change.name())) return;
  throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "remove_airfield.name",
                "there is no airfield of this name; place it first");
}

}  // namespace sortie::server
