#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "pilot/space/brick.h"
#include "pilot/space/level_view.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// Where a sphere of one radius fits among the level's structures, as a graph. It is a sparse voxel
// octree that is built only where a search looks. A room is either an empty cell of any size, or
// one connected group of the free voxels in a brick. For a planar ship it is one voxel thick.
class FreeSpace {
 public:
  using Room = uint32_t;

  struct Door {
    Position position;
    Room to;
    float width;  // The open share of the face that it is in, 0 to 1.
  };

  struct Spot {
    Position position;
    Room room;
  };

  FreeSpace(const LevelView& level, float radius_m, Work& work);

  float radius_m() const { return radius_m_; }
  const LevelView& level() const { return level_; }
  size_t bytes() const;
  bool Covers(const Position& point) const;

  // The nearest free spot that can be seen from a point.
  std::optional<Spot> Locate(const Position& point);

  // Valid until the next call.
  std::span<const Door> Doors(Room room);

  // Appends the turns, if any are needed, between two points on the edge of a room or within it.
  void Cross(Room room, const Position& from, const Position& to, std::vector<Position>& path);

  // Makes the room at a point one to avoid, until the level changes there. Returns false if it
  // already was, or there is none.
  bool MarkTight(const Position& point);
  bool IsTight(Room room) const { return rooms_[room].tight; }

  // Rooms found before this call must not be used after it.
  void Forget(const Bounds& changed);

 private:
  struct Key {
    Eigen::Vector3i index;
    int level;  // A cell is 2^level bricks across.

    bool operator==(const Key& other) const { return index == other.index && level == other.level; }
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Key& key) {
      return Hash::combine(std::move(hash), key.index.x(), key.index.y(), key.index.z(), key.level);
    }
  };
  struct Cell {
    Room first_room;
    uint32_t room_count;  // 0 above brick level means that the cell is divided.
  };
  struct RoomData {
    Key key;
    Brick voxels;
    uint32_t first_door = 0;
    uint32_t door_count = 0;
    uint32_t doors_edition = 0;
    bool tight = false;
  };

  // A door as it is stored. It is in the face of the smaller of its two rooms.
  struct PackedDoor {
    Room to;
    uint8_t side;
    uint8_t open_voxels;
    std::array<uint8_t, 2> half_voxels;  // From the corner of that face.
  };

  Door Unpacked(Room room, const PackedDoor& door) const;
  Bounds BoundsOf(const Key& key) const;
  Position Centre(const Key& brick, const Brick::Voxel& voxel) const;
  Cell CellAt(const Key& key);
  Brick FreeVoxels(const Key& brick);
  // The undivided cell that holds `key`, or `key` itself.
  Key Holder(const Key& key);
  void AddDoors(Room room, const Key& beyond, int axis, bool high_side);

  LevelView level_;
  int flat_axis_;  // The normal of the plane, or -1.
  Brick open_;     // The voxels of an empty cell.
  Work& work_;
  float radius_m_;
  float voxel_m_;
  Position origin_;
  absl::flat_hash_map<Key, Cell> cells_;
  size_t most_cells_ = 0;
  std::deque<RoomData> rooms_;
  std::deque<PackedDoor> doors_;
  std::vector<Door> unpacked_;
  uint32_t edition_ = 1;
  std::vector<NearTriangle> triangles_;
  std::vector<Brick::Voxel> walk_;
};

}  // namespace sortie::pilot
