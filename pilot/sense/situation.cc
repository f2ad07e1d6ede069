#include "pilot/sense/situation.h"

namespace sortie::pilot {
namespace {

struct SituationTuning {
  // Of the hull's height. At 1, a floor that it rests on is a wall; much less, and it misses low
  // walls.
  float height_share = 0.9F;
  // Of a part's radius, by which it stands out from a hull of pieces. Less hides it behind the hull
  // while that moves; more aims beside the hull at a slant.
  float skin_share = 0.1F;
};
constexpr SituationTuning kSituation;

}  // namespace

Slice PlaneOf(const Ship& ship) {
  int axis = 0;
  (ship.motion.world_from_body * Vec3::UnitZ()).cwiseAbs().maxCoeff(&axis);
  return Slice{axis, ship.motion.position[axis],
               kSituation.height_share * ship.vehicle->hull.half_size_m.z()};
}

std::optional<uint32_t> FencesFor(const Scene& scene, const Ship& ship) {
  if (scene.zones.Forbids(ship.team, ship.motion.position) != nullptr) return std::nullopt;
  // Teams with no fence of their own share their routes.
  return scene.zones.HasFenceFor(ship.team) ? ship.team : 0;
}

Part Situation::NearestPartOfGiant(const Ship& other) const {
  const Position centre = PositionOf(other);
  const Hull& hull = other.vehicle->hull;
  const Quat& world_from_body = other.motion.world_from_body;
  const float radius_m = std::min(plane ? hull.half_size_m.y() : hull.half_size_m.minCoeff(),
                                  Vehicle::kDwarfed * vehicle().radius_m);
  if (self.SeesShapeOf(other)) {
    const Vec3 ahead = Between(other.motion.position, centre);
    const Position from = Moved(position(), -ahead);
    const Level::Surface skin =
        scene.level.Nearest(from, kFar, Sieve::Only(other.hull_body), plane);
    // Just outside, where its own hull does not hide it.
    const Position point =
        Moved(from, skin.away * (kSituation.skin_share * radius_m - skin.distance_m));
    if (skin.piece != nullptr)
      return {Moved(point, ahead), other.motion.VelocityAt(point), radius_m};
  }
  const Vec3 offset =
      hull.Nearest(world_from_body.conjugate() * Between(centre, position()), radius_m);
  return {Moved(centre, world_from_body * offset),
          other.motion.velocity + world_from_body * other.motion.spin_body.cross(offset), radius_m};
}

}  // namespace sortie::pilot
