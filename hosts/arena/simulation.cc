#include "hosts/arena/simulation.h"

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "hosts/arena/stage_shapes.h"

namespace sortie::arena {
namespace {

constexpr double kLongestSubstepS = 1.0 / 120;
constexpr double kSkidGrip = 2;  // Bullet multiplies it by the ground's.
// Bullet keeps contact points a little before surfaces meet. This near counts as touching.
constexpr double kTouchM = 0.01;

constexpr int kLevelGroup = btBroadphaseProxy::StaticFilter;
constexpr int kRockGroup = btBroadphaseProxy::DebrisFilter;
constexpr double kRockMass = 1e12;  // A ship's is 1, unless its flight model says otherwise.

class Blocks final : public btCompoundShape {
 public:
  explicit Blocks(const std::vector<Box>& blocks) {
    for (const Box& block : blocks) {
      addChildShape(btTransform(btQuaternion::getIdentity(), (block.low + block.high) / 2),
                    &boxes_.emplace_back((block.high - block.low) / 2));
    }
  }

 private:
  std::deque<btBoxShape> boxes_;
};

std::unique_ptr<btCollisionShape> ShapeOf(const ShipSpec& spec) {
  if (!spec.blocks.empty()) return std::make_unique<Blocks>(spec.blocks);
  if (spec.disc) return std::make_unique<btCylinderShapeZ>(spec.size_m / 2);
  return std::make_unique<btBoxShape>(spec.size_m / 2);
}

struct Body {
  Body(std::unique_ptr<btCollisionShape> own_shape, double mass, const btTransform& pose)
      : shape(std::move(own_shape)), body(mass, nullptr, shape.get(), Inertia(*shape, mass)) {
    body.setWorldTransform(pose);
    body.setActivationState(DISABLE_DEACTIVATION);
    body.setFlags(BT_DISABLE_WORLD_GRAVITY);
    body.setFriction(0.3);
    body.setRestitution(0.3);
  }

  static btVector3 Inertia(const btCollisionShape& shape, double mass) {
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    return inertia;
  }

  std::unique_ptr<btCollisionShape> shape;
  btRigidBody body;
};

const Craft* CraftOf(const btCollisionObject* object) {
  return static_cast<const Craft*>(object->getUserPointer());
}

// Whether a rotorcraft has touched upright and gently, with what is under it. Anything else is a
// hit.
bool NoteLanding(Craft& craft, const Craft* deck, const btVector3& toward, Happenings& happenings) {
  constexpr double kUpright = 0.9;
  constexpr double kGentleMps = 2;
  if (!craft.spec.rotor || (deck != nullptr && deck->spec.blocks.empty())) return false;
  const btVector3 velocity =
      craft.velocity - (deck != nullptr ? deck->velocity : btVector3(0, 0, 0));
  if (toward.z() > -kUpright || craft.pose.getBasis()[2][2] < kUpright ||
      velocity.length() > kGentleMps)
    return false;
  if (!std::exchange(craft.footing.on_ground, true) && craft.footing.airborne_s > 0)
    happenings.touchdowns.push_back({craft.id, craft.position(), -velocity.z(),
                                     std::hypot(velocity.x(), velocity.y()),
                                     craft.footing.airborne_s});
  return true;
}

void NoteContact(const btPersistentManifold& manifold, const std::vector<Rock>& rocks,
                 Happenings& happenings) {
  const auto is_ship = [](const btCollisionObject* object) {
    return CraftOf(object) != nullptr && CraftOf(object)->piece.empty();
  };
  const bool is_first = is_ship(manifold.getBody0());
  if (!is_first && !is_ship(manifold.getBody1())) return;
  const Craft& craft = *CraftOf(is_first ? manifold.getBody0() : manifold.getBody1());
  const btCollisionObject* other = is_first ? manifold.getBody1() : manifold.getBody0();
  for (int i = 0; i < manifold.getNumContacts(); ++i) {
    const btManifoldPoint& point = manifold.getContactPoint(i);
    if (point.getDistance() > kTouchM && point.getAppliedImpulse() <= 0) continue;
    const btVector3 toward = is_first ? -point.m_normalWorldOnB : point.m_normalWorldOnB;
    Craft* one = static_cast<Craft*>(
        (is_first ? manifold.getBody0() : manifold.getBody1())->getUserPointer());
    Craft* two = static_cast<Craft*>(other->getUserPointer());
    if (NoteLanding(*one, two, toward, happenings) ||
        (two != nullptr && NoteLanding(*two, one, -toward, happenings)))
      return;
    Happenings::Contact contact{craft.id, std::nullopt, toward * craft.pose.getBasis(),
                                craft.velocity.length(), other->getUserIndex() >= 0};
    if (contact.with_rock) contact.other = rocks[other->getUserIndex()].id;
    if (is_ship(other)) contact.other = CraftOf(other)->id;
    return happenings.contacts.push_back(contact);
  }
}

// Bullet's rays now and then miss a box as wide as the open ground, which would lose a bomb.
double ShareAboveGround(const Stage& stage, const btVector3& from, const btVector3& move) {
  const std::optional<Ground> ground = stage.GroundUnder(from, move.length());
  if (!ground) return 1;
  const double above_m = (from - ground->point).dot(ground->normal);
  const double down_m = -move.dot(ground->normal);
  return down_m > above_m ? above_m / down_m : 1;
}

Sweep SweepOf(const Craft& craft, double dt_s) {
  return {craft.pose, craft.spec.size_m / 2, craft.velocity * dt_s};
}

// It counts as striking with the side that leads.
Happenings::Contact ContactOf(const Craft& craft, std::optional<ShipId> other, bool with_rock) {
  return {craft.id, other, craft.velocity * craft.pose.getBasis(), craft.velocity.length(),
          with_rock};
}

// How an aircraft has struck the level, or null. On its wheels, the corners of its hull's box may
// be under the ground, so then its parts are tried one by one.
const char* HowItStruck(const Craft& craft, const Sweep& hull, const Stage& stage) {
  if (!stage.Touches(hull)) return nullptr;
  if (!craft.spec.wheels) return "it hit the level";
  const double height_m = craft.spec.wheels->height_m;
  const btVector3& half = hull.half_size;
  const auto touches = [&](const btVector3& centre, const btVector3& half_size) {
    return stage.Touches(
        {btTransform(hull.end.getBasis(), hull.end * centre), half_size, hull.move});
  };
  const char* how = nullptr;
  if (touches({0, 0, -height_m / 4}, {half.x() / 5, half.y(), 0.1})) how = "a wing tip touched";
  if (touches({0, 0, 0}, {half.x(), height_m / 4, height_m / 4})) how = "its belly touched";
  if (touches({0.9 * half.x(), 0, 0}, {0.1, 0.3 * height_m, 0.6 * height_m}))
    how = "its nose touched";
  return how != nullptr && craft.actuators.systems.gear < 1 ? "it touched with its gear up" : how;
}

void Wreck(Craft& craft, Happenings::Loss::Cause cause, const char* how, Happenings& happenings) {
  if (!craft.spec.airframe || craft.health <= 0) return;
  happenings.losses.push_back({craft.id, cause, craft.health == 1, craft.health, how});
  craft.health = 0;
}

}  // namespace

struct Simulation::Bullet {
  // Declared first, so that the world is gone before the things in it.
  std::vector<std::unique_ptr<btCollisionObject>> solids;
  std::map<ShipId, Body> hulls;
  std::deque<Body> rocks;

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Simulation::Simulation(std::shared_ptr<const Stage> stage, uint64_t seed)
    : stage_(std::move(stage)),
      bullet_(std::make_unique<Bullet>()),
      ordnance_(
          crafts_,
          [this](const btVector3& from, const btVector3& move) { return FreeShare(from, move); },
          [this](const btVector3& from, const btVector3& move) {
            return std::min(FreeShare(from, move), ShareAboveGround(*stage_, from, move));
          },
          seed),
      ground_forces_(crafts_, *stage_, seed) {
  bullet_->world.setGravity({0, 0, 0});
  bullet_->world.setForceUpdateAllAabbs(false);
  for (const auto& solid : stage_->shapes_->solids) {
    btCollisionObject& object =
        *bullet_->solids.emplace_back(std::make_unique<btCollisionObject>());
    object.setCollisionShape(solid.shape.get());
    object.getWorldTransform().setOrigin(solid.centre);
    object.setRestitution(1);
    object.setActivationState(ISLAND_SLEEPING);
    bullet_->world.addCollisionObject(&object, kLevelGroup, btBroadphaseProxy::DefaultFilter);
  }
}

Simulation::~Simulation() = default;

Craft& Simulation::Add(const Craft& craft) {
  Craft& added = crafts_.try_emplace(craft.id, craft).first->second;
  for (const WeaponSpec& weapon : added.spec.weapons)
    added.weapons.push_back({weapon.yaw_deg, weapon.pitch_deg});
  if (added.spec.airframe) added.air = ReadAirData({added.pose, added.velocity}, wind_);
  if (!added.spec.has_thrusters()) return added;
  const double mass = craft.spec.rotor   ? craft.spec.rotor->mass_kg
                      : craft.spec.model ? craft.spec.model->mass_kg
                                         : craft.spec.mass;
  btRigidBody& body = bullet_->hulls.try_emplace(craft.id, ShapeOf(craft.spec), mass, craft.pose)
                          .first->second.body;
  if (craft.spec.model && craft.spec.stick_commands_torque)
    body.setFlags(body.getFlags() | BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY);
  body.setUserPointer(&added);
  if (craft.spec.rotor) {
    body.setFriction(kSkidGrip);
    body.setRestitution(0);
    if (!craft.footing.on_ground) SpinUp(added);
  }
  if (!craft.piece.empty()) {
    bullet_->world.addRigidBody(&body, kRockGroup, btBroadphaseProxy::DefaultFilter);
    return added;
  }
  if (craft.spec.planar) {
    btVector3 normal(0, 0, 0);
    normal[craft.pose.getBasis().getColumn(2).closestAxis()] = 1;
    body.setLinearFactor(btVector3(1, 1, 1) - normal);
    body.setAngularFactor(normal);
  }
  bullet_->world.addRigidBody(&body);
  return added;
}

void Simulation::AddRock(const Rock& rock) {
  bullet_->rocks
      .emplace_back(std::make_unique<btSphereShape>(rock.radius_m), kRockMass,
                    btTransform::getIdentity())
      .body.setUserIndex(static_cast<int>(rocks_.size()));
  rocks_.push_back(rock);
}

void Simulation::Remove(ShipId id) {
  if (crafts_.at(id).spec.has_thrusters())
    bullet_->world.removeRigidBody(&bullet_->hulls.at(id).body);
  bullet_->hulls.erase(id);
  ground_forces_.Forget(id);
  crafts_.erase(id);
}

double Simulation::Raycast(const btVector3& from, const btVector3& direction, double max_m) const {
  const btVector3 to = from + direction * max_m;
  btCollisionWorld::ClosestRayResultCallback hit(from, to);
  hit.m_collisionFilterMask = kLevelGroup;
  bullet_->world.rayTest(from, to, hit);
  return hit.m_closestHitFraction * max_m;
}

double Simulation::FreeShare(const btVector3& from, const btVector3& move) const {
  // Aircraft fire many rounds, nearly all far from the ground, and this test is the quicker.
  const bool is_clear =
      bullet_->hulls.empty() &&
      !stage_->Touches({btTransform(btMatrix3x3::getIdentity(), from + move), {1, 1, 1}, move});
  double share = is_clear ? 1 : Raycast(from, move, 1);
  for (const Rock& rock : rocks_) {
    const btVector3 start = from - rock.position;
    const double outside = start.length2() - rock.radius_m * rock.radius_m;
    if (outside <= 0) return 0;
    const double closing = -start.dot(move);
    const double discriminant = closing * closing - move.length2() * outside;
    if (closing > 0 && discriminant > 0)
      share = std::min(share, outside / (closing + std::sqrt(discriminant)));
  }
  return share;
}

// Bullet is given only the rocks that a hull could touch during the step, which is far quicker.
void Simulation::PlaceNearRocks(double dt_s) {
  for (size_t i = 0; i < rocks_.size(); ++i) {
    const Rock& rock = rocks_[i];
    btRigidBody& body = bullet_->rocks[i].body;
    const bool near = std::ranges::any_of(crafts_, [&](const auto& entry) {
      const Craft& craft = entry.second;
      const btVector3& size_m = craft.spec.size_m;
      const double reach_m = rock.radius_m + size_m.x() + size_m.y() + size_m.z();
      const btVector3 apart = craft.position() - rock.position;
      return apart.length2() <
             2 * (reach_m * reach_m + (craft.velocity - rock.velocity).length2() * dt_s * dt_s);
    });
    if (!near) {
      if (body.isInWorld()) bullet_->world.removeRigidBody(&body);
      continue;
    }
    body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), rock.position));
    body.setLinearVelocity(rock.velocity);
    if (!body.isInWorld())
      bullet_->world.addRigidBody(&body, kRockGroup, btBroadphaseProxy::DefaultFilter);
  }
}

void Simulation::MoveRocks(double dt_s, Happenings& happenings) {
  for (Rock& rock : rocks_) {
    rock.position += rock.velocity * dt_s;
    const int axis = rock.position.closestAxis();
    if (std::abs(rock.position[axis]) <= kFieldM / 2 ||
        rock.position[axis] * rock.velocity[axis] <= 0)
      continue;
    rock.position[axis] -= std::copysign(kFieldM, rock.position[axis]);
    happenings.wrapped.push_back(rock.id);
  }
}

void Simulation::MoveHulls(double dt_s, Happenings& happenings) {
  if (bullet_->hulls.empty() && !crafts_.empty()) return;
  for (auto& [id, craft] : crafts_) {
    if (!craft.spec.has_thrusters()) continue;
    btRigidBody& body = bullet_->hulls.at(id).body;
    body.setCenterOfMassTransform(craft.pose);
    if (craft.spec.rotor) {
      ApplyRotors(wind_, dt_s, craft);
      body.setLinearVelocity(craft.velocity);
      body.setAngularVelocity(craft.spin);
      craft.footing.airborne_s =
          std::exchange(craft.footing.on_ground, false) ? 0 : craft.footing.airborne_s + dt_s;
      continue;
    }
    if (craft.spec.model) {
      ApplyFlightModel(*craft.spec.model, dt_s, craft, body);
      continue;
    }
    craft.Thrust(dt_s);
    body.setLinearVelocity(craft.velocity);
    body.setAngularVelocity(craft.spin);
  }
  bullet_->world.stepSimulation(dt_s, /*maxSubSteps=*/0);
  for (int i = 0; i < bullet_->dispatcher.getNumManifolds(); ++i) {
    NoteContact(*bullet_->dispatcher.getManifoldByIndexInternal(i), rocks_, happenings);
  }
  for (auto& [id, craft] : crafts_) {
    if (!craft.spec.has_thrusters()) continue;
    const btRigidBody& body = bullet_->hulls.at(id).body;
    craft.pose = body.getWorldTransform();
    craft.velocity = body.getLinearVelocity();
    craft.spin = body.getAngularVelocity();
  }
  for (auto& [id, part] : crafts_) {
    const auto parent = part.spec.is_part ? crafts_.find(part.parent) : crafts_.end();
    if (parent == crafts_.end()) continue;
    part.pose = btTransform(parent->second.pose.getBasis(), parent->second.pose * part.place);
    part.velocity = parent->second.velocity;
  }
}

void Simulation::Fly(Craft& craft, double dt_s, Happenings& happenings) {
  if (craft.is_guest) return craft.pose.setOrigin(craft.position() + craft.velocity * dt_s);
  const ShipSpec& spec = craft.spec;
  const std::optional<Ground> ground =
      spec.wheels ? stage_->GroundUnder(craft.position(), spec.size_m.length()) : std::nullopt;
  if (!ground) return craft.Fly(wind_, dt_s);
  const auto touchdown = craft.FlyOver(*ground, wind_, dt_s);
  if (!touchdown) return;
  happenings.touchdowns.push_back(*touchdown);
  if (touchdown->sink_mps <= spec.wheels->breaking_sink_mps) return;
  happenings.contacts.push_back(ContactOf(craft, std::nullopt, /*with_rock=*/false));
  Wreck(craft, Happenings::Loss::Cause::kLevel, "it came down too hard", happenings);
}

void Simulation::MoveAircraft(double dt_s, Happenings& happenings) {
  using Cause = Happenings::Loss::Cause;
  for (auto& [id, craft] : crafts_) {
    if (craft.spec.airframe && craft.health > 0) Fly(craft, dt_s, happenings);
  }
  for (auto& [id, craft] : crafts_) {
    if (!craft.spec.airframe || craft.health <= 0) continue;
    const Sweep sweep = SweepOf(craft, dt_s);
    if (const char* how = craft.is_guest ? nullptr : HowItStruck(craft, sweep, *stage_)) {
      happenings.contacts.push_back(ContactOf(craft, std::nullopt, /*with_rock=*/false));
      Wreck(craft, Cause::kLevel, how, happenings);
      continue;
    }
    for (const Rock& rock : rocks_) {
      if (!sweep.Touches(Scenery::Ball{rock.position, rock.radius_m})) continue;
      happenings.contacts.push_back(ContactOf(craft, rock.id, /*with_rock=*/true));
      Wreck(craft, Cause::kCollision, "it collided", happenings);
    }
    const double reach_m = sweep.half_size.length() + sweep.move.length();
    for (auto& [other_id, other] : crafts_) {
      if (other.health <= 0 || (other.spec.airframe && other_id <= id)) continue;
      const double other_reach_m2 =
          other.spec.size_m.length2() + 4 * other.velocity.length2() * dt_s * dt_s;
      if (craft.position().distance2(other.position()) > 2 * reach_m * reach_m + other_reach_m2 ||
          !sweep.Touches(SweepOf(other, dt_s))) {
        continue;
      }
      happenings.contacts.push_back(ContactOf(craft, other_id, /*with_rock=*/false));
      Wreck(craft, Cause::kCollision, "it collided", happenings);
      Wreck(other, Cause::kCollision, "it collided", happenings);
    }
  }
}

void Simulation::Advance(double dt_s, Happenings& happenings) {
  // No hull moves more than a third of its least dimension at once.
  double longest_s =
      bullet_->hulls.empty() && !crafts_.empty() ? kLongestAirStepS : kLongestSubstepS;
  for (const auto& [id, craft] : crafts_) {
    if (!craft.spec.has_thrusters()) continue;
    const btVector3& size_m = craft.spec.size_m;
    longest_s =
        std::min(longest_s, size_m[size_m.minAxis()] / (3 * craft.velocity.length() + 1e-9));
  }
  const int substeps = static_cast<int>(std::ceil(dt_s / longest_s - 1e-6));
  PlaceNearRocks(dt_s);
  for (int i = 0; i < substeps; ++i) {
    const double substep_s = dt_s / substeps;
    MoveHulls(substep_s, happenings);
    ground_forces_.Advance(substep_s);
    MoveAircraft(substep_s, happenings);
    MoveRocks(substep_s, happenings);
    ordnance_.Advance(wind_, substep_s, happenings);
  }
}

}  // namespace sortie::arena
