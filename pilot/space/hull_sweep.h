#pragma once

#include <span>
#include <vector>

#include "pilot/core/vehicle.h"
#include "pilot/space/level_view.h"

namespace sortie::pilot {

// An oriented box that holds the hull for a stretch of flight, or a ball where that fits better.
struct HullBox {
  // Holds the hull while it turns from one attitude to the other.
  static HullBox Turning(const Vehicle& vehicle, const Quat& from, const Quat& to);
  static HullBox AtRest(const Vehicle& vehicle, const Quat& attitude) {
    return Turning(vehicle, attitude, attitude);
  }
  // Holds it at any attitude.
  static HullBox Tumbling(const Vehicle& vehicle, const Quat& attitude);

  Mat3 world_from_body;
  Vec3 half_size;
  bool is_ball = false;
};

// The surfaces around one ship, for many sweeps of its hull. Positions are relative to the ship.
class HullSweep {
 public:
  void Gather(const LevelView& level, const Position& ship, const Vec3& centre, float radius_m);
  bool empty() const { return triangles_.empty(); }

  // The smallest gap along a straight move, or `enough_m` and no direction.
  Gap Sweep(const HullBox& hull, const Vec3& from, const Vec3& to, float enough_m) const;

  // The direction that leads away from every surface within `enough_m` of the hull, or zero.
  Vec3 WayOut(const HullBox& hull, float enough_m) const;

 private:
  // Eight triangles, with what rules most of them out at little cost.
  struct Block {
    WideVec3 low;
    WideVec3 high;
    WideVec3 normal;  // Unit, or zero.
    Wide offset_m;    // Of the plane, along the normal.
    Triangles corners;
  };

  // `visit(gaps, lanes)` gets those that are under `enough_m`, in the hull's axes. It returns the
  // gap that is enough from then on.
  template <class Visit>
  void VisitGaps(const HullBox& hull, const Vec3& from, const Vec3& to, float enough_m,
                 Visit visit) const;

  std::vector<NearTriangle> triangles_;
  std::vector<Block> blocks_;
};

}  // namespace sortie::pilot
