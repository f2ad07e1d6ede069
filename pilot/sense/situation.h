#pragma once

#include "pilot/control/agility.h"
#include "pilot/world/level_view.h"
#include "pilot/world/scene.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie::v1 {
class Explanation;
}

namespace sortie::pilot {

class TeamPicture;

// A ball that stands for a ship: all of it, or the nearest part of one that dwarfs the pilot's.
struct Part {
  Position centre;
  Vec3 velocity;
  float radius_m;
};

// Empty unless the ship is planar.
std::optional<Slice> PlaneOf(const Ship& ship);

// What one pilot knows on one tick. Decisions are made for the moment at which they take effect,
// so its own motion, and that of others, is the forecast one.
struct Situation {
  const Motion& motion() const { return forecast.motion; }
  const Position& position() const { return forecast.motion.position; }
  const Vehicle& vehicle() const { return *self.vehicle; }
  LevelView level() const { return {scene.level, plane}; }
  double now_s() const { return scene.clock.now_s; }
  float Since(double time_s) const { return scene.clock.Since(time_s); }

  Position PositionOf(const Ship& other) const {
    return Moved(other.motion.position, other.motion.velocity * forecast.ahead_s);
  }

  Part NearestPartOf(const Ship& other) const;

  // A planar ship's plane takes the place of the horizon.
  Vec3 up() const {
    if (!plane) return Vec3::UnitZ();
    const float top = (motion().world_from_body * Vec3::UnitZ())[plane->axis];
    return Vec3::Unit(plane->axis) * (top < 0 ? -1 : 1);
  }
  Vec3 RightOf(const Vec3& forward) const {
    return UnitOr(forward.cross(up()), up().unitOrthogonal());
  }
  // What is left of a vector, or of a point, within the space that the ship can move in.
  Vec3 Confined(Vec3 vector) const {
    if (plane) vector[plane->axis] = 0;
    return vector;
  }
  Position Reachable(Position point) const {
    if (plane) point[plane->axis] = plane->at_m;
    return point;
  }

  // Whether walls are known only where whiskers have touched them.
  bool feels_its_way() const { return scene.whiskers_per_ship > 0; }

  // The longest that a decision stands.
  float think_interval_s() const {
    return std::max(1 / doctrine.think_hz(), scene.clock.usual_dt_s);
  }

  // The ship that is shooting at this one, if it is known.
  const Ship* attacker() const { return under_fire() ? Find(scene.ships, self.attacker) : nullptr; }
  bool under_fire() const {
    constexpr float kMemoryS = 1.5F;
    return Since(self.attacked_at_s) < kMemoryS;
  }

  // The present heading with the nose level.
  Vec3 LevelHeading() const {
    const Vec3 nose = Nose(motion().world_from_body);
    if (plane) return UnitOr(Confined(nose), nose);
    return UnitOr(Flat(nose), UnitOr(Flat(motion().world_from_body * Vec3::UnitZ()), nose));
  }

  const Scene& scene;
  const TeamPicture& picture;
  const Ship& self;
  const v1::Doctrine& doctrine;
  const Agility& agility;
  const Forecast& forecast;
  // Null unless the host asked. It is only ever written, so asking cannot change a flight. Its
  // vectors are in the pilot's frame.
  v1::Explanation* why;
  std::optional<Slice> plane = PlaneOf(self);
};

}  // namespace sortie::pilot
