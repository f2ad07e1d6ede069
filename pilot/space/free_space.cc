#include "pilot/space/free_space.h"

#include <bit>

namespace sortie::pilot {
namespace {

using Voxel = Brick::Voxel;

struct FreeSpaceTuning {
  // The largest cell is 2 to this power bricks across. Lower, and open space takes more steps to
  // cross.
  int top_level = 5;
  // A gap is always found when it is this many radii wider than the sphere. Smaller finds tighter
  // gaps, with far more voxels.
  float voxel_radii = 0.5F;
  // How far around a point to look for a free voxel. Less, and a ship or a goal by a wall has no
  // route.
  int locate_voxels = 5;
};
constexpr FreeSpaceTuning kFreeSpace;

Eigen::Vector3i ShiftedDown(const Eigen::Vector3i& index, int bits) {
  return {index.x() >> bits, index.y() >> bits, index.z() >> bits};
}

// The bit of a face that is nearest to the middle of all its bits.
Eigen::Vector2f Middle(uint64_t face) {
  const auto place = [](uint64_t bits) {
    const int bit = std::countr_zero(bits);
    return Eigen::Vector2i(bit % Brick::kSide, bit / Brick::kSide).cast<float>().eval();
  };
  Eigen::Vector2f mean = Eigen::Vector2f::Zero();
  for (uint64_t bits = face; bits != 0; bits &= bits - 1) mean += place(bits);
  mean /= static_cast<float>(std::popcount(face));
  if (face == ~uint64_t{0}) return mean;
  Eigen::Vector2f nearest = place(face);
  for (uint64_t bits = face; bits != 0; bits &= bits - 1) {
    if ((place(bits) - mean).squaredNorm() < (nearest - mean).squaredNorm()) nearest = place(bits);
  }
  return nearest;
}

}  // namespace

FreeSpace::FreeSpace(const LevelView& level, float radius_m, Work& work)
    : level_(level),
      flat_axis_(level.slice() ? level.slice()->axis : -1),
      open_(flat_axis_ < 0 ? Brick::Full() : Brick::Layer(flat_axis_)),
      work_(work),
      radius_m_(radius_m),
      voxel_m_(radius_m * kFreeSpace.voxel_radii),
      // Off the round numbers that levels are built on, where rounding would decide what is free.
      origin_(level.anchor() + Position(0.137, 0.291, 0.419) * voxel_m_) {
  if (const auto& slice = level.slice()) origin_[flat_axis_] = slice->at_m - voxel_m_ / 2;
}

size_t FreeSpace::bytes() const {
  // The deques' blocks, and the table of them, add about a tenth.
  return sizeof(*this) + TableBytes<decltype(cells_)>(most_cells_) +
         (rooms_.size() * sizeof(RoomData) + doors_.size() * sizeof(PackedDoor)) * 11 / 10 +
         unpacked_.capacity() * sizeof(Door) + triangles_.capacity() * sizeof(NearTriangle);
}

bool FreeSpace::Covers(const Position& point) const {
  return (point - origin_).cwiseAbs().maxCoeff() < 1e9 * voxel_m_;
}

Bounds FreeSpace::BoundsOf(const Key& key) const {
  const double size_m = double{voxel_m_} * (Brick::kSide << key.level);
  const Position low = origin_ + key.index.cast<double>() * size_m;
  return {low, low + Position::Constant(size_m)};
}

Position FreeSpace::Centre(const Key& brick, const Voxel& voxel) const {
  return origin_ +
         ((brick.index * Brick::kSide + voxel).cast<double>().array() + 0.5).matrix() * voxel_m_;
}

Brick FreeSpace::FreeVoxels(const Key& brick) {
  constexpr float kMiddle = (Brick::kSide - 1) / 2.0F;
  level_.Gather(BoundsOf(brick).center(), std::sqrt(3.0F) * kMiddle * voxel_m_ + radius_m_,
                Solid::kStructures, triangles_);
  Brick free = open_;
  int tests = 0;
  for (const NearTriangle& near : triangles_) {
    Triangle triangle = near.corners;  // In voxels, from the first voxel's centre.
    for (Vec3& corner : triangle) corner = corner / voxel_m_ + Vec3::Constant(kMiddle);
    const auto& [a, b, c] = triangle;
    constexpr float kRadius = 1 / kFreeSpace.voxel_radii;
    const Voxel low = (a.cwiseMin(b).cwiseMin(c).array() - kRadius).ceil().max(0).cast<int>();
    const Voxel high =
        (a.cwiseMax(b).cwiseMax(c).array() + kRadius).floor().min(Brick::kSide - 1).cast<int>();
    const Vec3 normal = UnitOr((b - a).cross(c - a), Vec3::Zero());
    for (Voxel v = low; v.z() <= high.z(); ++v.z()) {
      for (v.y() = low.y(); v.y() <= high.y(); ++v.y()) {
        for (v.x() = low.x(); v.x() <= high.x(); ++v.x()) {
          const Vec3 centre = v.cast<float>();
          if (!free.Has(v) || std::abs(normal.dot(centre - a)) >= kRadius) continue;
          ++tests;
          if (NearestToOrigin({a - centre, b - centre, c - centre}).norm() < kRadius)
            free.Remove(v);
        }
      }
    }
  }
  work_ += 3 + static_cast<Work>(triangles_.size() / 4) + tests / 50;
  return free;
}

FreeSpace::Cell FreeSpace::CellAt(const Key& key) {
  if (const auto found = cells_.find(key); found != cells_.end()) return found->second;
  Cell cell{static_cast<Room>(rooms_.size()), 0};
  if (key.level == 0) {
    Brick free = FreeVoxels(key);
    while (const std::optional<Brick> group = free.TakeConnected()) rooms_.push_back({key, *group});
  } else {
    const Bounds bounds = BoundsOf(key);
    const float needed_m = static_cast<float>(bounds.diagonal().norm()) / 2 + radius_m_;
    if (level_.Nearest(bounds.center(), needed_m, Solid::kStructures).distance_m >= needed_m) {
      rooms_.push_back({key, open_});
    }
    work_ += 2;
  }
  cell.room_count = static_cast<uint32_t>(rooms_.size()) - cell.first_room;
  cells_.emplace(key, cell);
  most_cells_ = std::max(most_cells_, cells_.size());
  return cell;
}

FreeSpace::Key FreeSpace::Holder(const Key& key) {
  for (int level = kFreeSpace.top_level; level > key.level; --level) {
    Key above{ShiftedDown(key.index, level - key.level), level};
    if (CellAt(above).room_count > 0) return above;
  }
  return key;
}

std::optional<FreeSpace::Spot> FreeSpace::Locate(const Position& point) {
  Eigen::Vector3i middle = ((point - origin_) / voxel_m_).array().floor().cast<int>();
  if (flat_axis_ >= 0) middle[flat_axis_] = 0;
  for (int ring = 0; ring <= kFreeSpace.locate_voxels; ++ring) {
    std::optional<Spot> nearest;
    const int side = 2 * ring + 1;
    for (int i = 0; i < side * side * side; ++i) {
      const Voxel offset = Voxel(i % side, i / side % side, i / side / side).array() - ring;
      if (offset.cwiseAbs().maxCoeff() < ring || (flat_axis_ >= 0 && offset[flat_axis_] != 0))
        continue;
      const Key brick{ShiftedDown(middle + offset, 3), 0};
      const Voxel voxel = middle + offset - brick.index * Brick::kSide;
      const Position centre = Centre(brick, voxel);
      if (nearest && Distance(point, centre) >= Distance(point, nearest->position)) continue;
      const Cell cell = CellAt(Holder(brick));
      for (Room room = cell.first_room; room < cell.first_room + cell.room_count; ++room) {
        if (rooms_[room].voxels.Has(voxel) && level_.Sees(point, centre, Solid::kStructures)) {
          nearest = Spot{centre, room};
        }
      }
    }
    work_ += side * side / 2;
    if (nearest) return nearest;
  }
  return std::nullopt;
}

bool FreeSpace::MarkTight(const Position& point) {
  const std::optional<Spot> spot = Covers(point) ? Locate(point) : std::nullopt;
  return spot && !std::exchange(rooms_[spot->room].tight, true);
}

void FreeSpace::AddDoors(Room room, const Key& beyond, int axis, bool high_side) {
  const Cell cell = CellAt(beyond);
  const int across = (axis + 1) % 3;
  const int along = (axis + 2) % 3;
  if (cell.room_count == 0 && beyond.level > 0) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      Key child{beyond.index * 2, beyond.level - 1};
      child.index[axis] += high_side ? 0 : 1;
      child.index[across] += quarter % 2;
      child.index[along] += quarter / 2;
      if (flat_axis_ < 0 || child.index[flat_axis_] == 0) AddDoors(room, child, axis, high_side);
    }
    return;
  }
  const uint64_t own_face = rooms_[room].voxels.Face(axis, high_side);
  for (Room other = cell.first_room; other < cell.first_room + cell.room_count; ++other) {
    const uint64_t open = own_face & rooms_[other].voxels.Face(axis, !high_side);
    if (open == 0) continue;
    const Eigen::Vector2f half_voxels = 2 * Middle(open).array() + 1;
    doors_.push_back(
        {other,
         static_cast<uint8_t>(high_side ? axis : axis + 3),
         static_cast<uint8_t>(std::popcount(open)),
         {static_cast<uint8_t>(half_voxels.x()), static_cast<uint8_t>(half_voxels.y())}});
    ++work_;
  }
}

FreeSpace::Door FreeSpace::Unpacked(Room room, const PackedDoor& door) const {
  const Key& own = rooms_[room].key;
  const Key& beyond = rooms_[door.to].key;
  const int axis = door.side % 3;
  const Bounds smaller = BoundsOf(own.level < beyond.level ? own : beyond);
  const double half_voxel_m = smaller.sizes().x() / (2 * Brick::kSide);
  Position position = smaller.min();
  position[axis] = door.side < 3 ? BoundsOf(own).max()[axis] : BoundsOf(own).min()[axis];
  position[(axis + 1) % 3] += door.half_voxels[0] * half_voxel_m;
  position[(axis + 2) % 3] += door.half_voxels[1] * half_voxel_m;
  if (flat_axis_ >= 0) position[flat_axis_] = origin_[flat_axis_] + voxel_m_ / 2;
  return {position, door.to,
          static_cast<float>(door.open_voxels) / (flat_axis_ < 0 ? 64.0F : 8.0F)};
}

std::span<const FreeSpace::Door> FreeSpace::Doors(Room room) {
  if (rooms_[room].doors_edition != edition_) {
    const auto first = static_cast<uint32_t>(doors_.size());
    for (int side = 0; side < 6; ++side) {
      const int axis = side % 3;
      const bool high_side = side < 3;
      if (axis == flat_axis_ || rooms_[room].voxels.Face(axis, high_side) == 0) continue;
      Key beyond = rooms_[room].key;
      beyond.index[axis] += high_side ? 1 : -1;
      AddDoors(room, Holder(beyond), axis, high_side);
    }
    rooms_[room].first_door = first;
    rooms_[room].door_count = static_cast<uint32_t>(doors_.size()) - first;
    rooms_[room].doors_edition = edition_;
  }
  unpacked_.clear();
  const RoomData& data = rooms_[room];
  for (uint32_t i = 0; i < data.door_count; ++i)
    unpacked_.push_back(Unpacked(room, doors_[data.first_door + i]));
  return unpacked_;
}

void FreeSpace::Cross(Room room, const Position& from, const Position& to,
                      std::vector<Position>& path) {
  const RoomData& data = rooms_[room];
  if (data.voxels == open_) return;
  const Position corner = BoundsOf(data.key).min();
  const auto voxel_at = [&](const Position& point) -> Voxel {
    return ((point - corner) / voxel_m_).array().floor().max(0).min(Brick::kSide - 1).cast<int>();
  };
  constexpr int kSamples = 2 * Brick::kSide;
  bool straight = true;
  for (int i = 0; i <= kSamples && straight; ++i) {
    straight = data.voxels.Has(voxel_at(from + (to - from) * i / kSamples));
  }
  ++work_;
  if (straight) return;
  data.voxels.Walk(voxel_at(from), voxel_at(to), walk_);
  for (size_t i = 0; i < walk_.size(); i += 2) path.push_back(Centre(data.key, walk_[i]));
}

void FreeSpace::Forget(const Bounds& changed) {
  ++edition_;
  doors_.clear();
  const Position margin = Position::Constant(radius_m_);
  const Bounds reach(changed.min() - margin, changed.max() + margin);
  for (int level = 0; level <= kFreeSpace.top_level; ++level) {
    const double size_m = std::ldexp(double{voxel_m_} * Brick::kSide, level);
    const Position low = ((reach.min() - origin_) / size_m).array().floor();
    const Position count = ((reach.max() - origin_) / size_m).array().floor() - low.array() + 1;
    if (count.prod() > static_cast<double>(cells_.size()) || !Covers(reach.center())) {
      absl::erase_if(cells_,
                     [&](const auto& cell) { return BoundsOf(cell.first).intersects(reach); });
      work_ += static_cast<Work>(cells_.size() / 50);
      return;
    }
    const Voxel n = count.cast<int>();
    for (int i = 0; i < n.prod(); ++i) {
      cells_.erase(
          Key{low.cast<int>() + Voxel(i % n.x(), i / n.x() % n.y(), i / n.x() / n.y()), level});
    }
    work_ += n.prod() / 20;
  }
}

}  // namespace sortie::pilot
