#include "hosts/arena/airfield_layout.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

constexpr double kParkedWithinM = 5;
constexpr double kStandingMps = 0.2;

btVector3 Flat(const btVector3& v) { return {v.x(), v.y(), 0}; }

// From a point to the nearest on a stretch.
btVector3 ToStretch(const Vec3& point, const Vec3& from, const Vec3& to) {
  const btVector3 way = Flat(AsVector(to) - AsVector(from));
  const btVector3 off = Flat(AsVector(point) - AsVector(from));
  return way * std::clamp(off.dot(way) / std::max(way.length2(), 1e-9), 0.0, 1.0) - off;
}

}  // namespace

Airfield Mapped(Airfield airfield, const std::function<Vec3(const btVector3&)>& map) {
  const auto replace = [&](Vec3& point) { point = map(AsVector(point)); };
  for (Airfield::Runway& runway : airfield.runways) {
    replace(runway.start);
    replace(runway.end);
  }
  for (Airfield::Taxiway& taxiway : airfield.taxiways)
    std::ranges::for_each(taxiway.points, replace);
  for (Airfield::Parking& parking : airfield.parking) replace(parking.position);
  return airfield;
}

void Park(Craft& craft, const Airfield& airfield, size_t place, const Stage& stage) {
  const Vec3& position = airfield.parking.at(place).position;
  std::vector<btVector3> ways;
  for (const Airfield::Taxiway& taxiway : airfield.taxiways) {
    for (size_t i = 1; i < taxiway.points.size(); ++i)
      ways.push_back(ToStretch(position, taxiway.points[i - 1], taxiway.points[i]));
  }
  if (ways.empty()) {
    for (const Airfield::Runway& runway : airfield.runways)
      ways.push_back(ToStretch(position, runway.start, runway.end));
  }
  const btVector3 way =
      ways.empty() ? btVector3(1, 0, 0) : std::ranges::min(ways, {}, &btVector3::length2);
  craft.Stand(stage.GroundAt(AsVector(position)), std::atan2(way.y(), way.x()));
}

bool IsOnRunway(const Airfield& airfield, const btVector3& position) {
  return std::ranges::any_of(airfield.runways, [&](const Airfield::Runway& runway) {
    const btVector3 way = Flat(AsVector(runway.end) - AsVector(runway.start));
    const btVector3 off = Flat(position - AsVector(runway.start));
    return off.dot(way) >= 0 && off.dot(way) <= way.length2() &&
           off.cross(way).length() <= way.length() * runway.width_m / 2;
  });
}

bool IsParked(const Airfield& airfield, const Craft& craft) {
  return craft.footing.on_ground && craft.velocity.length() < kStandingMps &&
         std::ranges::any_of(airfield.parking, [&](const Airfield::Parking& parking) {
           return Flat(AsVector(parking.position) - craft.position()).length() <= kParkedWithinM;
         });
}

}  // namespace sortie::arena
