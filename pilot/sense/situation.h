#pragma once

#include "pilot/core/duty.h"

#include "pilot/sense/lookout.h"
#include "pilot/space/level_view.h"
#include "pilot/space/scene.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie::v1 {
class Explanation;
}

namespace sortie::pilot {

// A ball that stands for a ship: all of it, or the nearest part of one that dwarfs the pilot's.
struct Part {
  Position centre;
  Vec3 velocity;
  float radius_m;
};

// For a planar ship.
Slice PlaneOf(const Ship& ship);

// As in Solids. A ship that is on the wrong side of a fence has none, or it could not get back.
std::optional<uint32_t> FencesFor(const Scene& scene, const Ship& ship);

// What one pilot knows on one tick. Decisions are made for the moment at which they take effect,
// so its own motion, and that of others, is the forecast one. Each family adds what it has
// learnt of its craft.
struct Situation {
  const Motion& motion() const { return forecast.motion; }
  const Position& position() const { return forecast.motion.position; }
  const Vehicle& vehicle() const { return *self.vehicle; }
  LevelView level() const { return {scene.level, plane, fences_for, sieve}; }
  // Whether no wall is between them. Unlike level(), it ignores fences.
  bool HasLine(const Position& from, const Position& to) const {
    return scene.level.Sees(from, to, sieve);
  }

  // Enemies are to be read only through these, never from the scene.
  const Ship* Known(ShipHandle ship) const { return contacts.Known(self, ship); }
  // The same, or else the ship that stands for a piece.
  const Ship* Frame(ShipHandle ship) const {
    const Ship* found = Find(scene.ships, ship);
    return found != nullptr && found->piece_is_solid ? found : Known(ship);
  }
  ShipIndex::Found Enemies(float within_m, size_t count, Realm realm = Realm::kAny) const {
    return contacts.Enemies(self, position(), within_m, count, realm);
  }
  // With its own senses or the host's word, and not only by radio or from memory.
  bool CanAimAt(const Ship& other) const {
    return !other.remembered &&
           (vehicle().knows_all() || !scene.AreEnemies(self, other) || lookout.Sees(other.handle) ||
            contacts.Override(self.team, other.handle) == v1::SetVisibility::VISIBILITY_SEEN);
  }
  double now_s() const { return scene.clock.now_s; }
  float Since(double time_s) const { return scene.clock.Since(time_s); }

  Position PositionOf(const Ship& other) const {
    return Moved(other.motion.position, other.motion.velocity * forecast.ahead_s);
  }

  Part NearestPartOf(const Ship& other) const {
    if (vehicle().IsDwarfedBy(*other.vehicle) || self.SeesShapeOf(other))
      return NearestPartOfGiant(other);
    return {PositionOf(other), other.motion.velocity, other.vehicle->radius_m};
  }
  Part NearestPartOfGiant(const Ship& other) const;

  // A planar ship's plane takes the place of the horizon.
  Vec3 up() const {
    if (!plane) return zenith;
    const float top = (motion().world_from_body * Vec3::UnitZ())[plane->axis];
    return Vec3::Unit(plane->axis) * (top < 0 ? -1 : 1);
  }
  Vec3 RightOf(const Vec3& forward) const {
    if (!plane && zenith.z() == 1) return UnitOr({forward.y(), -forward.x(), 0}, -Vec3::UnitY());
    const Vec3 right = forward.cross(up());
    return right.squaredNorm() > 1e-12F ? right.normalized() : up().unitOrthogonal();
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

  float think_hz() const {
    constexpr float kSlowestHz = 2;
    return std::max(doctrine.think_hz() * clock.thinking_share, kSlowestHz);
  }
  // The longest that a decision stands.
  float think_interval_s() const { return std::max(1 / think_hz(), clock.usual_dt_s); }

  // The ship that is shooting at this one, if it is known.
  const Ship* attacker() const { return under_fire() ? Known(self.attacker) : nullptr; }
  bool under_fire() const {
    constexpr float kMemoryS = 1.5F;
    const float reaction_s = doctrine.alertness().reaction_s();
    return Since(self.attacked_at_s) < kMemoryS + reaction_s &&
           Since(self.attacked_since_s) >= reaction_s;
  }

  // The present heading with the nose level.
  Vec3 LevelHeading() const {
    const Vec3 nose = Nose(motion().world_from_body);
    if (plane) return UnitOr(Confined(nose), nose);
    return UnitOr(Across(nose, zenith),
                  UnitOr(Across(motion().world_from_body * Vec3::UnitZ(), zenith), nose));
  }

  const Scene& scene;
  const Contacts& contacts;
  const Lookout& lookout;
  const Duty& duty;
  const Ship& self;
  const v1::Doctrine& doctrine;
  const Forecast& forecast;
  // Null unless the host asked. It is only ever written, so asking cannot change a flight. Its
  // vectors are in the pilot's frame.
  v1::Explanation* why;
  const Clock& clock = scene.clock;  // Its own, whose steps are longer while it is calm.
  std::optional<Slice> plane = vehicle().planar ? std::optional(PlaneOf(self)) : std::nullopt;
  std::optional<uint32_t> fences_for = scene.zones.empty() ? 0 : FencesFor(scene, self);
  Sieve sieve = Sieve::For(self);
  Vec3 gravity = scene.GravityOn(self);
  Vec3 zenith = scene.Zenith(vehicle().hovers ? gravity : Vec3::Zero());
};

}  // namespace sortie::pilot
