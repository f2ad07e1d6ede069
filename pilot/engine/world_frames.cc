// Parts of ships, the ships that stand for pieces in orders, and orders that move with either.
#include "pilot/engine/world_shared.h"

namespace sortie::pilot {
namespace {

// A piece's acceleration is smoothed over this long. Shorter is noisier; longer lags a turn.
constexpr float kPieceAccelerationS = 0.2F;

std::shared_ptr<const Vehicle> VehicleFor(const Piece& piece) {
  const Vec3 centre = piece.pose.PlaceOf(piece.origin);
  const Vec3 size = 2 * (centre.cwiseAbs() +
                         piece.mesh->half_size().cwiseProduct(piece.placement.scale).cwiseAbs());
  v1::VehicleType sheet;
  sheet.mutable_obstacle();
  sheet.mutable_hull()->set_length_m(size.x());
  sheet.mutable_hull()->set_width_m(size.y());
  sheet.mutable_hull()->set_height_m(size.z());
  return std::make_shared<const Vehicle>(std::move(sheet), Abilities());
}

}  // namespace

void World::Attach(ShipHandle ship, ShipHandle parent, const Pose& pose) {
  auto& parts = shared_->frames.parts;
  if (const ShipHandle old = std::exchange(scene_.ships[ship.slot].parent, parent))
    parts.erase({old.slot, ship.slot});
  if (parent) parts[{parent.slot, ship.slot}] = {ship, pose};
}

bool World::HasParts(ShipHandle ship) const {
  const auto first = shared_->frames.parts.lower_bound({ship.slot, 0});
  return first != shared_->frames.parts.end() && first->first.first == ship.slot;
}

void World::FreeParts(ShipHandle ship) {
  Attach(ship, {}, {});
  while (HasParts(ship))
    Attach(shared_->frames.parts.lower_bound({ship.slot, 0})->second.ship, {}, {});
  scene_.level.RemovePiecesOf(ship);
}

const Ship* World::FindStandIn(const std::string& piece) const {
  const auto found = shared_->frames.stand_ins.find(piece);
  return found != shared_->frames.stand_ins.end() && scene_.level.Find(piece) != nullptr
             ? &scene_.ships[found->second.slot]
             : nullptr;
}

void World::MakeStandIn(const std::string& name) {
  const Piece* piece = scene_.level.Find(name);
  if (piece == nullptr || piece->fence) return;
  const auto [found, is_new] = shared_->frames.stand_ins.try_emplace(name);
  if (!is_new) return;
  found->second = NewHandle();
  scene_.ships[found->second.slot] = {.motion = {piece->pose.position, piece->pose.orientation},
                                      .vehicle = VehicleFor(*piece),
                                      .id = ~ShipId{0},
                                      .handle = found->second,
                                      .piece = &found->first,
                                      .piece_is_solid = piece->is_solid()};
}

void World::MoveParts() {
  for (const auto& [slots, part] : shared_->frames.parts) {
    const Ship& parent = scene_.ships[slots.first];
    if (!parent.present || HasMoved(part.ship)) continue;
    Motion motion{parent.motion.PointAt(part.pose.position.cast<float>()),
                  parent.motion.world_from_body * part.pose.orientation};
    if (HasMoved(parent.handle)) {
      motion.velocity = parent.motion.VelocityAt(motion.position);
      motion.spin_body = part.pose.orientation.conjugate() * parent.motion.spin_body;
    }
    SetMotion(part.ship, motion);
  }
}

void World::DropStandIns() {
  std::erase_if(shared_->frames.stand_ins, [&](const auto& named) {
    if (scene_.level.Find(named.first) != nullptr) return false;
    FreeHandle(named.second, /*destroyed=*/false);
    return true;
  });
}

void World::MoveFrames() {
  Frames& frames = shared_->frames;
  shared_->movers.Advance(scene_.ships, scene_.clock.now_s);
  for (const auto& [name, handle] : frames.stand_ins) {
    const Piece& piece = *scene_.level.Find(name);
    Ship& ship = scene_.ships[handle.slot];
    if (piece.stand_in != handle) {
      scene_.level.SetStandIn(name, handle);
      ship.vehicle = VehicleFor(piece);
    }
    ship.piece_is_solid = piece.is_solid();
    const Vec3 before = ship.motion.velocity;
    ship.motion = {piece.pose.position, piece.pose.orientation};
    if (piece.body != kNoBody) {
      const Body& body = scene_.level.bodies()[piece.body];
      ship.motion.velocity = body.VelocityAt(piece.pose.position);
      ship.motion.spin_body = piece.pose.orientation.conjugate() * body.rates.spin;
    }
    const float dt_s = scene_.clock.dt_s;
    ship.acceleration +=
        (ship.motion.velocity - before - ship.acceleration * dt_s) / (dt_s + kPieceAccelerationS);
  }
  std::erase_if(frames.slots, [&](uint32_t slot) {
    return !agents_[slot] || !agents_[slot]->orders.MoveWithFrames(scene_.ships);
  });
  std::erase_if(frames.squads, [&](uint64_t id) {
    const auto squad = shared_->command.squads().find(id);
    return squad == shared_->command.squads().end() ||
           !squad->second.orders.MoveWithFrames(scene_.ships);
  });
}

}  // namespace sortie::pilot
