#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "pilot/core/ship.h"
#include "pilot/space/bodies.h"
#include "pilot/space/mesh.h"

namespace sortie::pilot {

// Where a host has put a piece, and as what.
struct Placement {
  Pose pose() const { return {position, orientation}; }

  Position position = Position::Zero();
  Quat orientation = Quat::Identity();
  Vec3 scale = Vec3::Ones();
  bool is_door = false;
  ShipHandle parent;  // If set, the pose is in that ship's axes.
  bool is_hull = false;
  bool is_rough = false;  // A tile of terrain that finer ones will replace as pilots come near.
};

// What sets a piece apart from a plain wall. They combine as bits.
enum Trait : uint8_t {
  kDoor = 1,
  kMoving = 2,    // With its body. One that is attached always is.
  kRestless = 4,  // It has lately been moved.
  kAttached = 8,
};
using PieceTraits = uint8_t;

// Leaves out some of the pieces that are no plain walls, or all but those.
struct Sieve {
  // As that ship meets the level. It does not meet what it carries.
  static Sieve For(const Ship& ship) {
    return {.least_hull_m = Ship::kShapedRatio * ship.vehicle->radius_m,
            .ignored = {ship.handle.life}};
  }
  static Sieve Only(uint32_t body) { return {.body = body, .least_hull_m = 0}; }

  bool has_walls() const { return with == 0 && body == kNoBody; }
  bool operator==(const Sieve&) const = default;

  PieceTraits without = 0;
  PieceTraits with = 0;       // If any, a piece needs one of them.
  uint32_t body = kNoBody;    // If set, only its pieces.
  float least_hull_m = kFar;  // The hull of a ship of a smaller radius is left out.
  // The lives of ships whose pieces are left out, or of those that stand for pieces.
  std::array<uint32_t, 2> ignored{};
  // If set, a LevelView has that edition of the body at its home.
  uint32_t home_edition = 0;
};

enum class Solid { kAll, kTerrain, kStructures };

// What a query is about. Fences stop ships, but not sight or rounds.
struct Solids {
  // NOLINTNEXTLINE(google-explicit-constructor)
  Solids(Solid kind = Solid::kAll, std::optional<uint32_t> team = {}, const Sieve& pieces = {})
      : solid(kind), fences_for(team), sieve(pieces) {}
  // NOLINTNEXTLINE(google-explicit-constructor)
  Solids(const Sieve& pieces) : Solids(Solid::kAll, {}, pieces) {}

  bool has_felt() const { return solid != Solid::kTerrain && sieve.has_walls(); }

  Solid solid;
  std::optional<uint32_t> fences_for;  // A team. 0 meets only the fences that are for all.
  Sieve sieve;
};

// A solid part of the level.
struct Piece {
  static constexpr uint8_t kNoTree = 255;

  bool Is(const Solids& solids) const {
    if (fence && (!solids.fences_for || (*fence != 0 && fence != solids.fences_for))) return false;
    return (solids.solid == Solid::kAll || mesh->terrain() == (solids.solid == Solid::kTerrain)) &&
           (traits == 0 && !stand_in ? solids.sieve.has_walls() : Passes(solids.sieve));
  }
  bool Passes(const Sieve& sieve) const {
    const auto is_ignored = [&](ShipHandle ship) {
      return ship && (ship.life == sieve.ignored[0] || ship.life == sieve.ignored[1]);
    };
    return (traits & sieve.without) == 0 && (sieve.with == 0 || (traits & sieve.with) != 0) &&
           (sieve.body == kNoBody || sieve.body == body) &&
           (!placement.is_hull || parent_radius_m > sieve.least_hull_m) &&
           !is_ignored(placement.parent) && !is_ignored(stand_in);
  }
  // An attached piece is nowhere until its parent is somewhere.
  bool is_solid() const { return mesh && (!placement.parent || body != kNoBody); }
  // Of its corners, from its position.
  float reach_m() const {
    return Distance(pose.position, origin) + mesh->half_size().cwiseProduct(placement.scale).norm();
  }

  // What every query reads comes first.
  std::shared_ptr<const Mesh> mesh;  // Null in a free slot.
  Position origin = Position::Zero();
  Mat3 world_from_mesh = Mat3::Identity();
  Mat3 mesh_from_world = Mat3::Identity();
  Bounds bounds;
  std::optional<uint32_t> fence;  // The team that it is for, or 0 for all.
  uint8_t tree = kNoTree;         // The one that indexed it at the last commit.
  bool edited = false;            // Since then.
  PieceTraits traits = 0;
  ShipHandle stand_in;  // For it, in the orders that name it.
  Placement placement;
  Pose pose;  // Where it is now.
  uint32_t body = kNoBody;
  float parent_radius_m = 0;
  uint32_t life = 0;  // It is another piece once its name has been placed again.
  std::string_view name;
};

}  // namespace sortie::pilot
