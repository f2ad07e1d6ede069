#include "hosts/arena/mission_values.h"

namespace sortie::arena {
namespace {

constexpr double kFurthestM = 400'000;  // The open ground ends at 500 km.

}  // namespace

Vec3 ReadGroundPoint(const JsonPlace& place) {
  const std::vector<JsonPlace> parts = place.List(2, 2);
  return {parts[0].Number(-kFurthestM, kFurthestM), parts[1].Number(-kFurthestM, kFurthestM), 0};
}

Vec3 ReadAirPoint(const JsonPlace& place) {
  const std::vector<JsonPlace> parts = place.List(3, 3);
  return {parts[0].Number(-kFurthestM, kFurthestM), parts[1].Number(-kFurthestM, kFurthestM),
          parts[2].Number(-5000, 20'000)};
}

Mission::Spread ReadSpread(const JsonPlace& place, double low, double high) {
  if (!place.IsList()) return {place.Number(low, high), place.Number(low, high)};
  const std::vector<JsonPlace> ends = place.List(2, 2);
  const double least = ends[0].Number(low, high);
  return {least, ends[1].Number(least, high)};
}

}  // namespace sortie::arena
