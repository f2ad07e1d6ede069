#include "hosts/arena/route.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

size_t Legs(const Route& route) {
  return route.loops || route.points.empty() ? route.points.size() : route.points.size() - 1;
}

btVector3 Leg(const Route& route, size_t index) {
  return (route.points[(index + 1) % route.points.size()] - route.points[index]) *
         btVector3(1, 1, 0);
}

}  // namespace

double Route::LengthM() const {
  double length_m = 0;
  for (size_t i = 0; i < Legs(*this); ++i) length_m += Leg(*this, i).length();
  return length_m;
}

Route::Place Route::Here() const {
  Place place{points.front(), {1, 0, 0}};
  double left_m = driven_m;
  for (size_t i = 0; i < Legs(*this) && left_m >= 0; ++i) {
    const btVector3 leg = Leg(*this, i);
    if (leg.fuzzyZero()) continue;
    place = {points[i] + leg * std::min(1.0, left_m / leg.length()), leg.normalized()};
    left_m -= leg.length();
  }
  return place;
}

bool Route::Drive(double dt_s) {
  const double length_m = LengthM();
  const double end_m = loops ? length_m : length_m - stops_short_m;
  if (speed_mps <= 0 || length_m <= 0 || (!loops && driven_m >= end_m)) return false;
  driven_m += speed_mps * dt_s;
  driven_m = loops ? std::fmod(driven_m, length_m) : std::min(driven_m, end_m);
  return true;
}

}  // namespace sortie::arena
