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
  // When a move begins and ends, from the moment at which the ship is where it was gathered for.
  struct Times {
    float from_s;
    float to_s;
  };

  // That moment is `ahead_s` from now. What moves is gathered if it may enter the ball by
  // `until_s`.
  void Gather(const LevelView& level, const Position& ship, const Vec3& centre, float radius_m,
              float ahead_s = 0, float until_s = 0);
  bool empty() const { return blocks_.empty(); }
  bool has_bodies() const { return !groups_.empty(); }
  // What the nearest body that is no door would carry the ship along at, or zero.
  const Vec3& body_velocity() const { return body_velocity_; }

  // The smallest gap along a straight move, or `enough_m` and no direction.
  Gap Sweep(const HullBox& hull, const Vec3& from, const Vec3& to, float enough_m,
            Times times = {}) const;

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

  // The blocks of one body.
  struct Group {
    const Body* body;
    size_t begin;
    size_t end;
  };

  void AddBlocks(const LevelView& level, const Vec3& centre, float radius_m);
  // `visit(gaps, lanes)` gets those that are under `enough_m`, in the hull's axes. It returns the
  // gap that is enough from then on.
  template <class Visit>
  static void VisitGaps(std::span<const Block> blocks, const HullBox& hull, const Vec3& from,
                        const Vec3& to, float enough_m, Visit visit);
  // The same for all that was gathered. Each gap to a body is less by the doubt in its motion.
  template <class Visit>
  void VisitAllGaps(const HullBox& hull, const Vec3& from, const Vec3& to, Times times,
                    float enough_m, Visit visit) const;

  std::vector<NearTriangle> triangles_;
  std::vector<Block> blocks_;  // Those that stand still come last.
  std::vector<Group> groups_;
  Position ship_ = Position::Zero();
  float ahead_s_ = 0;
  Vec3 body_velocity_ = Vec3::Zero();
};

}  // namespace sortie::pilot
