#include "hosts/arena/simulation.h"

#include <LinearMath/btAabbUtil2.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>

#include "hosts/arena/stage_shapes.h"

namespace sortie::arena {
namespace {

constexpr double kLongestSubstepS = 1.0 / 120;
// Bullet keeps contact points a little before surfaces meet. This near counts as touching.
constexpr double kTouchM = 0.01;

struct Hull {
  explicit Hull(Craft& craft)
      : shape(craft.spec.size_m / 2), body(1, nullptr, &shape, Inertia(shape)) {
    body.setUserPointer(&craft);
    body.setWorldTransform(craft.pose);
    body.setActivationState(DISABLE_DEACTIVATION);
    body.setFlags(BT_DISABLE_WORLD_GRAVITY);
    body.setFriction(0.3);
    body.setRestitution(0.3);
  }

  static btVector3 Inertia(const btBoxShape& box) {
    btVector3 inertia;
    box.calculateLocalInertia(1, inertia);
    return inertia;
  }

  btBoxShape shape;
  btRigidBody body;
};

const Craft* CraftOf(const btCollisionObject* object) {
  return static_cast<const Craft*>(object->getUserPointer());
}

void NoteContact(const btPersistentManifold& manifold, Happenings& happenings) {
  for (int i = 0; i < manifold.getNumContacts(); ++i) {
    const btManifoldPoint& point = manifold.getContactPoint(i);
    if (point.getDistance() > kTouchM && point.getAppliedImpulse() <= 0) continue;
    const Craft* first = CraftOf(manifold.getBody0());
    const Craft* second = CraftOf(manifold.getBody1());
    const Craft& craft = first != nullptr ? *first : *second;
    const btVector3 toward = first != nullptr ? -point.m_normalWorldOnB : point.m_normalWorldOnB;
    happenings.contacts.push_back(
        {craft.id, first != nullptr && second != nullptr ? std::optional(second->id) : std::nullopt,
         toward * craft.pose.getBasis(), craft.velocity.length()});
    return;
  }
}

// The share of a move at which a point enters a hull, as seen from the moving hull.
std::optional<double> Enters(const Craft& craft, const btVector3& from, const btVector3& move,
                             double dt_s) {
  const btVector3 start = craft.pose.invXform(from + craft.velocity * dt_s);
  const btVector3 half = craft.spec.size_m / 2;
  if (start.length() > half.length() + move.length() + craft.velocity.length() * dt_s)
    return std::nullopt;
  if (TestPointAgainstAabb2(-half, half, start)) return 0;
  double share = 1;
  btVector3 normal;
  const bool hit = btRayAabb(start, craft.pose.invXform(from + move), -half, half, share, normal);
  return hit ? std::optional(share) : std::nullopt;
}

}  // namespace

struct Simulation::Bullet {
  // Declared first, so that the world is gone before the things in it.
  std::vector<std::unique_ptr<btCollisionObject>> solids;
  std::map<ShipId, Hull> hulls;

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Simulation::Simulation(std::shared_ptr<const Stage> stage)
    : stage_(std::move(stage)), bullet_(std::make_unique<Bullet>()) {
  bullet_->world.setGravity({0, 0, 0});
  bullet_->world.setForceUpdateAllAabbs(false);
  for (const auto& solid : stage_->shapes_->solids) {
    btCollisionObject& object =
        *bullet_->solids.emplace_back(std::make_unique<btCollisionObject>());
    object.setCollisionShape(solid.shape.get());
    object.getWorldTransform().setOrigin(solid.centre);
    object.setRestitution(1);
    object.setActivationState(ISLAND_SLEEPING);
    bullet_->world.addCollisionObject(&object, btBroadphaseProxy::StaticFilter,
                                      ~btBroadphaseProxy::StaticFilter);
  }
}

Simulation::~Simulation() = default;

Craft& Simulation::Add(const Craft& craft) {
  Craft& added = crafts_.try_emplace(craft.id, craft).first->second;
  bullet_->world.addRigidBody(&bullet_->hulls.try_emplace(craft.id, added).first->second.body);
  return added;
}

void Simulation::Remove(ShipId id) {
  bullet_->world.removeRigidBody(&bullet_->hulls.at(id).body);
  bullet_->hulls.erase(id);
  crafts_.erase(id);
}

double Simulation::Raycast(const btVector3& from, const btVector3& direction, double max_m) const {
  const btVector3 to = from + direction * max_m;
  btCollisionWorld::ClosestRayResultCallback hit(from, to);
  hit.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
  bullet_->world.rayTest(from, to, hit);
  return hit.m_closestHitFraction * max_m;
}

void Simulation::MoveHulls(double dt_s, Happenings& happenings) {
  for (auto& [id, craft] : crafts_) {
    craft.Thrust(dt_s);
    btRigidBody& body = bullet_->hulls.at(id).body;
    body.setCenterOfMassTransform(craft.pose);
    body.setLinearVelocity(craft.velocity);
    body.setAngularVelocity(craft.spin);
  }
  bullet_->world.stepSimulation(dt_s, /*maxSubSteps=*/0);
  for (int i = 0; i < bullet_->dispatcher.getNumManifolds(); ++i) {
    NoteContact(*bullet_->dispatcher.getManifoldByIndexInternal(i), happenings);
  }
  for (auto& [id, craft] : crafts_) {
    const btRigidBody& body = bullet_->hulls.at(id).body;
    craft.pose = body.getWorldTransform();
    craft.velocity = body.getLinearVelocity();
    craft.spin = body.getAngularVelocity();
  }
}

void Simulation::Fire(Craft& craft, double dt_s, Happenings& happenings) {
  const ShipSpec& spec = craft.spec;
  craft.reload_s = std::max(craft.reload_s, 0.0) - dt_s;
  if ((craft.controls.fire & 1U) == 0 || craft.reload_s > 1e-9 || craft.health <= 0) return;
  craft.reload_s = 1 / spec.rounds_per_s;
  const btVector3 muzzle = craft.position() + craft.nose() * (spec.size_m.x() / 2);
  rounds_.push_back({craft.id, craft.team, muzzle, craft.nose() * spec.round_mps,
                     spec.range_m / spec.round_mps, spec.damage});
  happenings.shots.push_back({craft.id, muzzle, rounds_.back().velocity});
}

// The whole of each move is tested, so no speed lets a round pass through anything.
bool Simulation::MoveRound(Round& round, double dt_s, Happenings& happenings) {
  const btVector3 move = round.velocity * std::min(dt_s, round.life_s);
  double first = Raycast(round.position, move.normalized(), move.length()) / move.length();
  Craft* struck = nullptr;
  for (auto& [id, craft] : crafts_) {
    const auto share = id != round.shooter && craft.health > 0
                           ? Enters(craft, round.position, move, dt_s)
                           : std::nullopt;
    if (!share || *share >= first) continue;
    first = *share;
    struck = &craft;
  }
  if (struck != nullptr) {
    struck->health = struck->health - round.damage < 1e-9 ? 0 : struck->health - round.damage;
    happenings.hits.push_back(
        {struck->id, round.shooter, struck->team == round.team, struck->health == 0});
  }
  round.position += move;
  round.life_s -= dt_s;
  return first >= 1 && round.life_s > 1e-9;
}

void Simulation::Advance(double dt_s, Happenings& happenings) {
  // No hull moves more than a third of its least dimension at once.
  double longest_s = kLongestSubstepS;
  for (const auto& [id, craft] : crafts_) {
    const btVector3& size_m = craft.spec.size_m;
    longest_s =
        std::min(longest_s, size_m[size_m.minAxis()] / (3 * craft.velocity.length() + 1e-9));
  }
  const int substeps = static_cast<int>(std::ceil(dt_s / longest_s - 1e-6));
  for (int i = 0; i < substeps; ++i) {
    const double substep_s = dt_s / substeps;
    MoveHulls(substep_s, happenings);
    std::erase_if(rounds_, [&](Round& round) { return !MoveRound(round, substep_s, happenings); });
    for (auto& [id, craft] : crafts_) Fire(craft, substep_s, happenings);
  }
}

}  // namespace sortie::arena
