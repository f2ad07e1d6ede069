#include "server/session/chart.h"

#include <GeographicLib/TransverseMercator.hpp>

namespace sortie::server {
namespace {

using GeographicLib::Constants;

constexpr double kMostAltitudeM = 1e6;
constexpr double kMeanRadiusM = 6'371'000;

const GeographicLib::TransverseMercator& Projection() {
  static const GeographicLib::TransverseMercator kProjection(Constants::WGS84_a(),
                                                             Constants::WGS84_f(), 1);
  return kProjection;
}

}  // namespace

Chart::Chart(double latitude_deg, double longitude_deg) : longitude_deg_(longitude_deg) {
  double easting_m = 0;
  Projection().Forward(longitude_deg, latitude_deg, longitude_deg, easting_m, northing_m_);
}

pilot::Position Chart::PointOf(const Place& place) const {
  double east_m = 0;
  double north_m = 0;
  Projection().Forward(longitude_deg_, place.x(), place.y(), east_m, north_m);
  north_m -= northing_m_;
  if (std::abs(east_m) <= kMostEastM && std::abs(north_m) <= kMostNorthM &&
      std::abs(place.y()) <= 360 && std::abs(place.z()) <= kMostAltitudeM)
    return {north_m, -east_m, place.z()};
  return pilot::Position::Constant(std::numeric_limits<double>::quiet_NaN());
}

Chart::Place Chart::PlaceOf(const pilot::Position& point) const {
  Place place = point;
  Projection().Reverse(longitude_deg_, -point.y(), point.x() + northing_m_, place.x(), place.y());
  return place;
}

Chart::Distortion Chart::DistortionAt(const pilot::Position& point) const {
  Place place;
  double convergence_deg = 0;
  double scale = 1;
  Projection().Reverse(longitude_deg_, -point.y(), point.x() + northing_m_, place.x(), place.y(),
                       convergence_deg, scale);
  return {convergence_deg * Constants::degree(), scale * kMeanRadiusM / (kMeanRadiusM + point.z())};
}

}  // namespace sortie::server
