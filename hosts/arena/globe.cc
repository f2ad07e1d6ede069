#include "hosts/arena/globe.h"

#include <GeographicLib/Geocentric.hpp>
#include <GeographicLib/TransverseMercator.hpp>

namespace sortie::arena {
namespace {

const GeographicLib::Geocentric& Ellipsoid() { return GeographicLib::Geocentric::WGS84(); }

const GeographicLib::TransverseMercator& Mercator() {
  static const GeographicLib::TransverseMercator kMercator(Ellipsoid().EquatorialRadius(),
                                                           Ellipsoid().Flattening(), 1);
  return kMercator;
}

}  // namespace

btVector3 Geocentric(const Vec3& place) {
  btVector3 point;
  Ellipsoid().Forward(place.x, place.y, place.z, point[0], point[1], point[2]);
  return point;
}

Vec3 Geodetic(const btVector3& geocentric) {
  Vec3 place;
  Ellipsoid().Reverse(geocentric.x(), geocentric.y(), geocentric.z(), place.x, place.y, place.z);
  return place;
}

btMatrix3x3 GeocentricFromLocal(const Vec3& place) {
  const double latitude = btRadians(place.x);
  const double longitude = btRadians(place.y);
  const btVector3 up(std::cos(latitude) * std::cos(longitude),
                     std::cos(latitude) * std::sin(longitude), std::sin(latitude));
  const btVector3 west(std::sin(longitude), -std::cos(longitude), 0);
  return btMatrix3x3(west.cross(up), west, up).transpose();
}

btVector3 LineBetween(const Vec3& from, const Vec3& to) {
  return (Geocentric(to) - Geocentric(from)) * GeocentricFromLocal(from);
}

Vec3 Moved(const Vec3& place, const btVector3& way) {
  Vec3 moved = Geodetic(Geocentric(place) + GeocentricFromLocal(place) * way);
  moved.z = place.z + way.z();
  return moved;
}

GeoState GeoState::After(double time_s) const {
  GeoState later = *this;
  later.place = Moved(place, velocity * time_s);
  if (!spin.fuzzyZero())
    later.attitude = btQuaternion(spin.normalized(), spin.length() * time_s) * attitude;
  return later;
}

State GeoState::ForPilots() const {
  return {.position = place,
          .orientation = {static_cast<float>(attitude.x()), static_cast<float>(-attitude.y()),
                          static_cast<float>(-attitude.z()), static_cast<float>(attitude.w())},
          .velocity = ToNed(velocity),
          .angular_velocity = ToNed(spin)};
}

double GeoState::heading_rad() const {
  const btVector3 nose = quatRotate(attitude, {1, 0, 0});
  return std::atan2(-nose.y(), nose.x());
}

Chart::Chart(const Vec3& middle, double bearing_rad) : longitude_deg_(middle.y) {
  northing_m_ = PointOf(middle).x();
  bearing_rad_ = bearing_rad;
}

btVector3 Chart::PointOf(const Vec3& place) const {
  double east_m = 0;
  double north_m = 0;
  Mercator().Forward(longitude_deg_, place.x, place.y, east_m, north_m);
  return btVector3(north_m - northing_m_, -east_m, place.z).rotate({0, 0, 1}, bearing_rad_);
}

Vec3 Chart::PlaceOf(const btVector3& point) const {
  Vec3 place{.z = point.z()};
  const btVector3 local = point.rotate({0, 0, 1}, -bearing_rad_);
  Mercator().Reverse(longitude_deg_, -local.y(), local.x() + northing_m_, place.x, place.y);
  return place;
}

// By a short step north, and not by the projection's own figures, so that this checks the server's
// reading of those.
Chart::Distortion Chart::DistortionAt(const Vec3& place) const {
  constexpr double kStepM = 10;
  const btVector3 north =
      (PointOf(Moved(place, {kStepM / 2, 0, 0})) - PointOf(Moved(place, {-kStepM / 2, 0, 0}))) /
      kStepM;
  return {btQuaternion({0, 0, 1}, std::atan2(north.y(), north.x())),
          {north.length(), north.length(), 1}};
}

FlatState Chart::Flatten(const GeoState& state) const {
  const auto [turn, stretch] = DistortionAt(state.place);
  return {btTransform(turn * state.attitude, PointOf(state.place)),
          quatRotate(turn, state.velocity) * stretch, quatRotate(turn, state.spin)};
}

GeoState Chart::Wrap(const FlatState& state) const {
  const Vec3 place = PlaceOf(state.pose.getOrigin());
  const auto [turn, stretch] = DistortionAt(place);
  const btQuaternion back = turn.inverse();
  return {place, back * state.pose.getRotation(), quatRotate(back, state.velocity / stretch),
          quatRotate(back, state.spin)};
}

}  // namespace sortie::arena
