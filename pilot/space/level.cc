#include "pilot/space/level.h"

#include "pilot/space/embree.h"

namespace sortie::pilot {
namespace {

// Of each tree's size to the next one's. More gives queries fewer trees, and edits more merging.
constexpr size_t kTreeRatio = 8;
constexpr size_t kSlotsPerExtent = 256;
constexpr uint64_t kFeltKey = uint64_t{1} << 63U;

}  // namespace

const std::shared_ptr<RTCDeviceTy>& Level::device() {
  if (!device_) device_ = NewDevice();
  return device_;
}

void Level::Count(const Piece& piece, int more) {
  (piece.mesh->terrain() ? terrains_ : structures_) += more;
  if (piece.fence) fences_ += more;
  if (piece.placement.is_rough) rough_ += more;
  if (piece.is_solid())
    ((piece.traits & (kDoor | kMoving)) != 0 ? shifts_ : edited_).push_back(piece.bounds);
  traits_ = 0;
  for (size_t bit = 0; bit < trait_counts_.size(); ++bit) {
    if ((piece.traits >> bit & 1U) != 0) trait_counts_[bit] += more;
    if (trait_counts_[bit] > 0) traits_ |= 1U << bit;
  }
}

void Level::Lift(uint32_t slot) {
  Piece& piece = pieces_[slot];
  if (!std::exchange(piece.edited, true)) edited_slots_.push_back(slot);
  if (slot / kSlotsPerExtent < extents_.size() && (piece.traits & kAttached) == 0)
    extents_[slot / kSlotsPerExtent].reset();
  if (piece.mesh) Count(piece, -1);
}

void Level::SetDown(uint32_t slot) {
  Piece& piece = pieces_[slot];
  const Vec3& scale = piece.placement.scale;
  const Quat& orientation = piece.pose.orientation;
  piece.world_from_mesh = orientation.toRotationMatrix() * scale.asDiagonal();
  piece.mesh_from_world =
      scale.cwiseInverse().asDiagonal() * orientation.conjugate().toRotationMatrix();
  piece.origin = piece.pose.position + piece.world_from_mesh.cast<double>() * piece.mesh->centre();
  const Position reach =
      (piece.world_from_mesh.cwiseAbs() * piece.mesh->half_size()).cast<double>();
  piece.bounds = Bounds(piece.origin - reach, piece.origin + reach);
  Count(piece, 1);
}

void Level::Carry(uint32_t slot, const Pose& pose, PieceTraits traits, uint32_t body) {
  Piece& piece = pieces_[slot];
  if (piece.pose == pose && piece.traits == traits && piece.is_solid()) {
    piece.body = body;
    return;
  }
  Lift(slot);
  piece.pose = pose;
  piece.traits = traits;
  piece.body = body;
  SetDown(slot);
}

void Level::Vacate(uint32_t slot) {
  Piece& piece = pieces_[slot];
  Lift(slot);
  attached_.erase({piece.placement.parent.life, slot});
  piece = {.tree = piece.tree, .edited = true};
}

void Level::Place(const std::string& name, std::shared_ptr<const Mesh> mesh,
                  const Placement& placement) {
  Place(name, {.mesh = std::move(mesh), .placement = placement});
}

void Level::Place(const std::string& name, Piece piece) {
  const auto [named, is_new] = slots_.try_emplace(name, pieces_.size());
  if (is_new && free_slots_.empty()) {
    pieces_.emplace_back();
  } else if (is_new) {
    named->second = free_slots_.back();
    free_slots_.pop_back();
  }
  const uint32_t slot = named->second;
  const Placement& placement = piece.placement;
  Vacate(slot);
  if (slot / kSlotsPerExtent < extents_.size()) extents_[slot / kSlotsPerExtent].reset();
  if (placement.parent) attached_.emplace(placement.parent.life, slot);
  pieces_[slot] = {.mesh = std::move(piece.mesh),
                   .fence = piece.fence,
                   .tree = pieces_[slot].tree,
                   .edited = true,
                   .traits = static_cast<PieceTraits>((placement.is_door ? kDoor : 0) |
                                                      (placement.parent ? kMoving | kAttached : 0)),
                   .placement = placement,
                   .pose = placement.pose(),
                   .life = ++lives_,
                   .name = named->first};
  SetDown(slot);
}

void Level::MakeFence(const std::string& name, uint32_t team) {
  if (!std::exchange(pieces_[slots_.at(name)].fence, team)) ++fences_;
}

const Piece* Level::Find(const std::string& name) const {
  const auto named = slots_.find(name);
  return named != slots_.end() ? &pieces_[named->second] : nullptr;
}

Bounds Level::Extent() {
  extents_.resize((pieces_.size() + kSlotsPerExtent - 1) / kSlotsPerExtent);
  Bounds whole;
  for (size_t block = 0; block < extents_.size(); ++block) {
    std::optional<Bounds>& extent = extents_[block];
    if (!extent) {
      extent = Bounds();
      const size_t end = std::min((block + 1) * kSlotsPerExtent, pieces_.size());
      for (size_t slot = block * kSlotsPerExtent; slot < end; ++slot) {
        const Piece& piece = pieces_[slot];
        if (piece.mesh && !piece.fence && !piece.placement.parent) extent->extend(piece.bounds);
      }
    }
    whole.extend(*extent);
  }
  return whole;
}

bool Level::Move(const std::string& name, const Position& position, const Quat& orientation,
                 const std::optional<Rates>& rates) {
  const auto named = slots_.find(name);
  if (named == slots_.end()) return false;
  Piece& piece = pieces_[named->second];
  told_.push_back({named->second, piece.life, piece.placement.pose(), rates});
  piece.placement.position = position;
  piece.placement.orientation = orientation;
  if (!piece.placement.parent)
    Carry(named->second, piece.placement.pose(), piece.traits, piece.body);
  return true;
}

bool Level::Remove(const std::string& name) {
  const auto named = slots_.extract(name);
  if (named.empty()) return false;
  Vacate(named.mapped());
  free_slots_.push_back(named.mapped());
  return true;
}

void Level::RemovePiecesOf(ShipHandle parent) {
  for (auto at = attached_.lower_bound({parent.life, 0});
       at != attached_.end() && at->first == parent.life;)
    Remove(std::string(pieces_[(at++)->second].name));
}

void Level::Feel(const Position& from, const Vec3& direction, float distance_m, bool touched,
                 float voxel_m) {
  // Only a ray that goes right through a point, and well beyond it, shows that it is gone. One that
  // merely grazes a wall does not.
  const auto passed = felt_.Raycast(from, direction, distance_m - 2 * voxel_m, 0.03F * voxel_m);
  if (const auto cell = passed ? felt_.Remove(passed->point) : std::nullopt)
    edited_.push_back(*cell);
  if (!touched) return;
  const Position point = Moved(from, direction * distance_m);
  if (!anchor_) anchor_ = point;
  if (const auto cell = felt_.Add(point, voxel_m)) {
    edited_.push_back(*cell);
    felt_points_.push_back(point);
  }
}

std::span<const Bounds> Level::Commit() {
  committed_.swap(edited_);
  edited_.clear();
  committed_shifts_.swap(shifts_);
  shifts_.clear();
  bodies_.Commit();
  committed_points_.swap(felt_points_);
  felt_points_.clear();
  if (!edited_slots_.empty()) Reindex();
  return committed_;
}

void Level::Reindex() {
  std::vector<PieceTree::Entry> entries;
  for (const uint32_t slot : edited_slots_) {
    Piece& piece = pieces_[slot];
    piece.edited = false;
    if (piece.tree != Piece::kNoTree) --trees_[std::exchange(piece.tree, Piece::kNoTree)].live;
    if (!piece.is_solid()) continue;
    entries.push_back({slot, piece.bounds});
    if (!anchor_) anchor_ = piece.origin;
    top_m_ = std::max(top_m_, piece.bounds.max().z());
    if (piece.mesh->terrain()) terrain_bounds_.extend(piece.bounds);
  }
  edited_slots_.clear();
  MergeTrees();
  AddTree(entries);
}

// The last tree joins those before it that are not much larger. So does one that is half dead.
void Level::MergeTrees() {
  const auto half_dead = std::ranges::find_if(
      trees_, [](const Tree& tree) { return 2 * tree.live < tree.pieces.slots().size(); });
  const auto sound = static_cast<size_t>(half_dead - trees_.begin());
  size_t first = trees_.size();
  size_t count = 0;
  while (first > 0 &&
         (first == trees_.size() || first > sound || trees_[first - 1].live < kTreeRatio * count))
    count += trees_[--first].live;
  if (sound == trees_.size() && first + 1 >= trees_.size()) return;

  std::vector<PieceTree::Entry> entries;
  for (; trees_.size() > first; trees_.pop_back()) {
    for (const uint32_t slot : trees_.back().pieces.slots()) {
      if (pieces_[slot].tree == trees_.size() - 1) entries.push_back({slot, pieces_[slot].bounds});
    }
  }
  AddTree(entries);
}

void Level::AddTree(const std::vector<PieceTree::Entry>& entries) {
  if (entries.empty()) return;
  for (const PieceTree::Entry& entry : entries)
    pieces_[entry.slot].tree = static_cast<uint8_t>(trees_.size());
  trees_.push_back({PieceTree(), entries.size()});
  trees_.back().pieces.Rebuild(device().get(), anchor(), entries);
  indexed_count_ += entries.size();
}

float Level::Raycast(const Position& from, const Vec3& direction, float max_m, Solids solid) const {
  if (!has(solid.solid)) return max_m;
  for (size_t tree = 0; tree < trees_.size(); ++tree) {
    trees_[tree].pieces.VisitAlong(from, direction, max_m, [&](uint32_t slot) {
      const Piece& piece = pieces_[slot];
      if (piece.mesh && piece.tree == tree && piece.Is(solid)) {
        max_m = piece.mesh->Raycast(piece.mesh_from_world * Between(piece.origin, from),
                                    piece.mesh_from_world * direction, max_m);
      }
      return max_m;
    });
  }
  if (felt_.empty() || !solid.has_felt()) return max_m;
  const auto hit = felt_.Raycast(from, direction, max_m, felt_.point_radius_m());
  return hit ? hit->distance_m : max_m;
}

double Level::GroundHeight(const Position& point) const {
  if (!has(Solid::kTerrain)) return -kFar;
  const Position above(point.x(), point.y(), terrain_bounds_.max().z() + 1);
  const auto max_m = static_cast<float>(terrain_bounds_.sizes().z() + 2);
  const float depth_m = Raycast(above, -Vec3::UnitZ(), max_m, Solid::kTerrain);
  return depth_m < max_m ? above.z() - depth_m : -kFar;
}

template <class Visit>
void Level::VisitTriangles(const Position& centre, float radius_m, Solids solid,
                           Visit visit) const {
  const auto visit_piece = [&](uint32_t slot) {
    const Piece& piece = pieces_[slot];
    const Vec3 to_piece = Between(centre, piece.origin);
    const Vec3 centre_mesh = piece.mesh_from_world * -to_piece;
    const float min_scale = piece.placement.scale.cwiseAbs().minCoeff();
    // With a fourth row of zeros, each step below is one vector instruction.
    Eigen::Matrix4f to_centre = Eigen::Matrix4f::Zero();
    to_centre.topLeftCorner<3, 3>() = piece.world_from_mesh;
    to_centre.topRightCorner<3, 1>() = to_piece;
    const auto placed = [&](const Vec3& v) -> Eigen::Vector4f {
      return to_centre.col(0) * v.x() + to_centre.col(1) * v.y() + to_centre.col(2) * v.z() +
             to_centre.col(3);
    };
    float radius_mesh = Padded(radius_m / min_scale, centre_mesh);
    piece.mesh->VisitNear(centre_mesh, radius_mesh, [&](uint32_t index) {
      const Eigen::Vector4f a = placed(piece.mesh->corner(index, 0));
      const Eigen::Vector4f b = placed(piece.mesh->corner(index, 1));
      const Eigen::Vector4f c = placed(piece.mesh->corner(index, 2));
      const Eigen::Vector4f outside =
          a.cwiseMin(b).cwiseMin(c).cwiseMax(-a.cwiseMax(b).cwiseMax(c));
      if (outside.cwiseMax(0).squaredNorm() > Square(radius_m)) return radius_mesh;
      const float next_m =
          visit(uint64_t{slot} << 32U | index, Triangle{a.head<3>(), b.head<3>(), c.head<3>()});
      if (std::exchange(radius_m, next_m) != next_m)
        radius_mesh = Padded(radius_m / min_scale, centre_mesh);
      return radius_mesh;
    });
  };
  for (size_t tree = 0; tree < trees_.size(); ++tree) {
    trees_[tree].pieces.VisitNear(centre, radius_m, [&](uint32_t slot) {
      const Piece& piece = pieces_[slot];
      if (piece.mesh && piece.tree == tree && piece.Is(solid) &&
          piece.bounds.exteriorDistance(centre) <= radius_m * 1.001F + 0.01F) {
        visit_piece(slot);
      }
      return radius_m;
    });
  }
  if (!solid.has_felt()) return;
  felt_.VisitNear(centre, radius_m, [&](uint64_t key, const Vec3& point) {
    return visit(kFeltKey | key, Triangle{point, point, point});
  });
}

template <class Visit>
void Level::VisitSliced(const Position& centre, float radius_m, Solids solid,
                        const std::optional<Slice>& slice, Visit visit) const {
  if (!slice) return VisitTriangles(centre, radius_m, solid, visit);
  // A triangle's pieces are told apart by bits that its own number never reaches.
  constexpr uint64_t kNextPiece = uint64_t{1} << 29U;
  VisitTriangles(centre, radius_m + slice->half_m, solid,
                 [&](uint64_t key, const Triangle& triangle) {
                   slice->Cut(centre, triangle, [&](const Triangle& piece) {
                     radius_m = visit(key, piece);
                     if (key < kFeltKey) key += kNextPiece;
                   });
                   return radius_m + slice->half_m;
                 });
}

Level::Surface Level::Nearest(const Position& point, float max_m, Solids solid,
                              const std::optional<Slice>& slice) const {
  if (!felt_.empty() && solid.has_felt()) max_m = std::min(max_m, felt_.cell_m());
  Surface nearest{max_m, Vec3::Zero()};
  uint64_t nearest_key = 0;
  VisitSliced(point, max_m, solid, slice, [&](uint64_t key, const Triangle& triangle) {
    const Vec3 to_surface = key >= kFeltKey ? triangle[0] : NearestToOrigin(triangle);
    const float distance_m = to_surface.norm();
    if (std::pair(distance_m, key) < std::pair(nearest.distance_m, nearest_key)) {
      nearest = {distance_m, UnitOr(-to_surface, Vec3::UnitZ()),
                 key < kFeltKey ? &pieces_[key >> 32U] : nullptr};
      nearest_key = key;
    }
    return nearest.distance_m * 1.001F + 1e-3F;
  });
  return nearest;
}

void Level::Gather(const Position& centre, float radius_m, Solids solid,
                   std::vector<NearTriangle>& found, const std::optional<Slice>& slice) const {
  found.clear();
  if (!has(solid.solid)) return;
  VisitSliced(centre, radius_m, solid, slice, [&](uint64_t key, const Triangle& triangle) {
    found.push_back({key, triangle});
    return radius_m;
  });
  // Embree's order is not fixed. The felt points follow, in an order that is.
  const auto felt = std::ranges::partition_point(
      found, [](const NearTriangle& near) { return near.key < kFeltKey; });
  std::ranges::sort(found.begin(), felt, {}, &NearTriangle::key);
}

}  // namespace sortie::pilot
