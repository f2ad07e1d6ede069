#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "pilot/space/felt_map.h"
#include "pilot/space/piece.h"
#include "pilot/space/piece_tree.h"
#include "pilot/space/slice.h"

namespace sortie::pilot {

// A triangle of the level, relative to the centre of the query that found it.
struct NearTriangle {
  uint64_t key;
  Triangle corners;
};

// The solid world: named pieces and what whiskers have felt, and the questions that pilots ask
// about them.
class Level {
 public:
  struct Surface {
    float distance_m;
    Vec3 away;  // Unit, or zero when there is no surface in range.
    const Piece* piece = nullptr;
  };

  // For making meshes, on any thread.
  const std::shared_ptr<RTCDeviceTy>& device();

  void Place(const std::string& name, std::shared_ptr<const Mesh> mesh, const Placement& placement);
  // Puts back a copy of what Find once gave.
  void Place(const std::string& name, Piece piece);
  // Turns a piece that has just been placed into a fence.
  void MakeFence(const std::string& name, uint32_t team);
  // These two return false for an unknown name.
  bool Move(const std::string& name, const Position& position, const Quat& orientation,
            const std::optional<Rates>& rates = {});
  bool Remove(const std::string& name);
  bool HasPieces(ShipHandle parent) const {
    const auto first = attached_.lower_bound({parent.life, 0});
    return first != attached_.end() && first->first == parent.life;
  }
  void RemovePiecesOf(ShipHandle parent);
  void SetStandIn(const std::string& name, ShipHandle ship) {
    pieces_[slots_.at(name)].stand_in = ship;
  }
  // Null for an unknown name. Valid until the next edit.
  const Piece* Find(const std::string& name) const;
  // These three leave out fences, and the extent leaves out what ships carry.
  size_t piece_count() const { return slots_.size() - fences_; }
  Bounds Extent();
  template <class Visit>
  void VisitPieces(Visit visit) const {
    for (const auto& [name, slot] : slots_) {
      if (!pieces_[slot].fence && pieces_[slot].is_solid()) visit(name, pieces_[slot]);
    }
  }

  // A whisker ran free for `distance_m`, and then touched something or ended.
  void Feel(const Position& from, const Vec3& direction, float distance_m, bool touched,
            float voxel_m);
  void ForgetFelt() {
    felt_.Clear();
    edited_.emplace_back(Position::Constant(-kFar), Position::Constant(kFar));
  }
  // The points that the last commit added.
  const std::vector<Position>& newly_felt() const { return committed_points_; }
  const FeltMap& felt() const { return felt_; }

  // Makes the edits since the last call visible to queries, and returns the places they changed.
  // Those where only doors and moving pieces have changed are listed apart.
  std::span<const Bounds> Commit();
  std::span<const Bounds> shifted() const { return committed_shifts_; }
  // How often a piece has been put into a tree, which is what commits cost.
  size_t indexed_count() const { return indexed_count_; }

  bool has(Solid solid) const {
    return (solid != Solid::kTerrain && (structures_ > 0 || !felt_.empty())) ||
           (solid != Solid::kStructures && terrains_ > 0);
  }
  bool has_any(PieceTraits traits) const { return (traits_ & traits) != 0; }
  bool has_rough() const { return rough_ > 0; }
  const Bodies& bodies() const { return bodies_; }
  // Nothing solid has ever been higher.
  double top_m() const { return top_m_; }
  // A fixed point of the level, so that nothing depends on where the host's origin is.
  Position anchor() const { return anchor_.value_or(Position::Zero()); }

  // Distance to the first surface along a unit direction; at most `max_m`.
  float Raycast(const Position& from, const Vec3& direction, float max_m, Solids solid = {}) const;
  bool Sees(const Position& from, const Position& to, Solids solid = {}) const {
    if (!has(solid.solid)) return true;
    const Vec3 span = Between(from, to);
    const float length_m = span.norm();
    return length_m < 1e-4F || Raycast(from, span / length_m, length_m, solid) >= length_m;
  }

  // Height of the terrain below or above a point; very low where there is none.
  double GroundHeight(const Position& point) const;

  // The nearest surface. Without one, a distance of up to `max_m` within which there is none.
  Surface Nearest(const Position& point, float max_m, Solids solid = {},
                  const std::optional<Slice>& slice = {}) const;

  // Replaces `found` with the triangles whose bounding boxes reach the sphere, in a fixed order. A
  // felt point is a triangle with no size.
  void Gather(const Position& centre, float radius_m, Solids solid,
              std::vector<NearTriangle>& found, const std::optional<Slice>& slice = {}) const;

 private:
  friend class Movers;

  // A move by the host.
  struct Told {
    uint32_t slot;
    uint32_t life;
    Pose before;
    std::optional<Rates> rates;
  };

  struct Tree {
    PieceTree pieces;
    size_t live = 0;  // Those that have not been edited since.
  };

  // A piece is lifted before it is changed, and set down afterwards.
  void Lift(uint32_t slot);
  void SetDown(uint32_t slot);
  void Carry(uint32_t slot, const Pose& pose, PieceTraits traits, uint32_t body);
  void Count(const Piece& piece, int more);
  void Vacate(uint32_t slot);
  void Reindex();
  void MergeTrees();
  void AddTree(const std::vector<PieceTree::Entry>& entries);
  // `visit(key, triangle)` returns the radius that is still of interest.
  template <class Visit>
  void VisitTriangles(const Position& centre, float radius_m, Solids solid, Visit visit) const;
  template <class Visit>
  void VisitSliced(const Position& centre, float radius_m, Solids solid,
                   const std::optional<Slice>& slice, Visit visit) const;

  std::shared_ptr<RTCDeviceTy> device_;
  std::vector<Piece> pieces_;
  std::map<std::string, uint32_t> slots_;
  std::vector<uint32_t> free_slots_;
  // The last has only what the last commit edited, so a moving door re-indexes nothing else. The
  // others shrink geometrically, so there are few, and a piece moves between them only a few times.
  std::vector<Tree> trees_;
  std::vector<uint32_t> edited_slots_;
  size_t indexed_count_ = 0;
  std::vector<std::optional<Bounds>> extents_;  // Of blocks of slots, where known.
  FeltMap felt_;
  std::optional<Position> anchor_;
  std::vector<Bounds> edited_;
  std::vector<Bounds> committed_;
  std::vector<Bounds> shifts_;
  std::vector<Bounds> committed_shifts_;
  std::vector<Told> told_;
  std::set<std::pair<uint32_t, uint32_t>> attached_;  // A parent's life, and a slot.
  Bodies bodies_;
  uint32_t lives_ = 0;
  std::array<size_t, 4> trait_counts_{};
  PieceTraits traits_ = 0;  // That any piece has.
  std::vector<Position> felt_points_;
  std::vector<Position> committed_points_;
  Bounds terrain_bounds_;
  double top_m_ = -kFar;
  size_t structures_ = 0;
  size_t terrains_ = 0;
  size_t fences_ = 0;
  size_t rough_ = 0;
};

}  // namespace sortie::pilot
