#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "pilot/world/mesh.h"

namespace sortie::pilot {

struct Placement {
  Position position = Position::Zero();
  Quat orientation = Quat::Identity();
  Vec3 scale = Vec3::Ones();
};

enum class Solid { kAll, kTerrain, kStructures };

// A triangle of the level, relative to the centre of the query that found it.
struct NearTriangle {
  uint64_t key;
  Triangle corners;
};

// The solid world: named pieces, and the questions that pilots ask about them.
class Level {
 public:
  struct Piece {
    std::shared_ptr<const Mesh> mesh;
    Position origin;
    Mat3 world_from_mesh;
    Mat3 mesh_from_world;
    float min_scale;
    Bounds bounds;

    bool Is(Solid solid) const {
      return solid == Solid::kAll || mesh->terrain() == (solid == Solid::kTerrain);
    }
  };

  struct Surface {
    float distance_m;
    Vec3 away;  // Unit, or zero when there is no surface in range.
  };

  std::shared_ptr<const Mesh> MakeMesh(MeshData data);
  void Place(const std::string& name, std::shared_ptr<const Mesh> mesh, const Placement& placement);
  void PlaceBox(const std::string& name, const Placement& size_as_scale);
  void PlaceSphere(const std::string& name, const Position& centre, float radius_m);
  bool Has(const std::string& name) const { return slots_.contains(name); }
  template <class Visit>
  void VisitPieces(Visit visit) const {
    for (const auto& [name, slot] : slots_) visit(name, pieces_[slot]);
  }
  size_t piece_count() const { return pieces_.size(); }

  // Makes the edits since the last call visible to queries, and returns the places they changed.
  std::span<const Bounds> Commit();

  bool has(Solid solid) const {
    return (solid != Solid::kTerrain && has_structures_) ||
           (solid != Solid::kStructures && !terrain_bounds_.isEmpty());
  }
  // A fixed point of the level, so that nothing depends on where the host's origin is.
  const Position& anchor() const { return anchor_; }

  // Distance to the first surface along a unit direction; at most `max_m`.
  float Raycast(const Position& from, const Vec3& direction, float max_m,
                Solid solid = Solid::kAll) const;
  bool Sees(const Position& from, const Position& to, Solid solid = Solid::kAll) const;

  // Height of the terrain below or above a point; very low where there is none.
  double GroundHeight(const Position& point) const;

  // The nearest surface, or `max_m` when there is none as near.
  Surface Nearest(const Position& point, float max_m, Solid solid = Solid::kAll) const;

  // Replaces `found` with the triangles whose bounding boxes reach the sphere, in a fixed order.
  void Gather(const Position& centre, float radius_m, Solid solid,
              std::vector<NearTriangle>& found) const;

 private:
  struct RayContext;

  // `visit(key, triangle)` returns the radius that is still of interest.
  template <class Visit>
  void VisitTriangles(const Position& centre, float radius_m, Solid solid, Visit visit) const;

  std::shared_ptr<RTCDeviceTy> device_;
  std::shared_ptr<const Mesh> cube_;
  std::map<int, std::shared_ptr<const Mesh>> spheres_;
  std::vector<Piece> pieces_;
  std::map<std::string, size_t> slots_;
  std::shared_ptr<RTCSceneTy> scene_;  // Of the pieces' bounds, relative to the anchor.
  Position anchor_ = Position::Zero();
  std::vector<Bounds> edited_;
  std::vector<Bounds> committed_;
  Bounds terrain_bounds_;
  bool has_structures_ = false;
};

}  // namespace sortie::pilot
