// The round Earth, for hosts. A place is degrees north, degrees east and metres above sea level.
// The local axes at a place are north, west and up.
#pragma once

#include <LinearMath/btTransform.h>

#include "sortie/types.h"

namespace sortie::arena {

// In metres from the Earth's centre, in axes that turn with it.
btVector3 Geocentric(const Vec3& place);
Vec3 Geodetic(const btVector3& geocentric);
btMatrix3x3 GeocentricFromLocal(const Vec3& place);
// The straight line, in the local axes of `from`.
btVector3 LineBetween(const Vec3& from, const Vec3& to);
// For a way that is short against the Earth, in the place's local axes.
Vec3 Moved(const Vec3& place, const btVector3& way);

inline Vec3 ToNed(const btVector3& local) { return {local.x(), -local.y(), -local.z()}; }

// A moving body, in the local axes of its place.
struct GeoState {
  GeoState After(double time_s) const;
  // For a world whose axes are Axes::Earth.
  State ForPilots() const;
  // From true north, clockwise.
  double heading_rad() const;

  Vec3 place;
  btQuaternion attitude{0, 0, 0, 1};
  btVector3 velocity{0, 0, 0};
  btVector3 spin{0, 0, 0};
};

// The same on a chart, or in any flat world.
struct FlatState {
  btTransform pose = btTransform::getIdentity();
  btVector3 velocity{0, 0, 0};
  btVector3 spin{0, 0, 0};
};

// A flat map about one place, where its x lies along a compass bearing. Its z is altitude.
class Chart {
 public:
  explicit Chart(const Vec3& middle, double bearing_rad = 0);

  btVector3 PointOf(const Vec3& place) const;
  Vec3 PlaceOf(const btVector3& point) const;
  FlatState Flatten(const GeoState& state) const;
  GeoState Wrap(const FlatState& state) const;

 private:
  struct Distortion {
    btQuaternion chart_from_local;
    btVector3 stretch;
  };

  Distortion DistortionAt(const Vec3& place) const;

  double longitude_deg_;
  double bearing_rad_ = 0;
  double northing_m_ = 0;
};

}  // namespace sortie::arena
