#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "pilot/core/math.h"

namespace sortie::pilot {

// A set of the voxels in a cube of 8 by 8 by 8.
class Brick {
 public:
  static constexpr int kSide = 8;
  using Voxel = Eigen::Vector3i;

  static Brick Full();
  // The voxels whose coordinate along the axis is 0.
  static Brick Layer(int axis);

  bool Has(const Voxel& voxel) const { return (layers_[voxel.z()] & Bit(voxel)) != 0; }
  void Add(const Voxel& voxel) { layers_[voxel.z()] |= Bit(voxel); }
  void Remove(const Voxel& voxel) { layers_[voxel.z()] &= ~Bit(voxel); }

  // Removes and returns one group of voxels that are joined face to face.
  std::optional<Brick> TakeConnected();

  // The voxels on one side, as 8 rows of 8 bits: rows along axis + 2, and bits along axis + 1.
  uint64_t Face(int axis, bool high_side) const;

  // A shortest walk through the set, from `from` to `to` inclusive. Empty when there is none.
  void Walk(const Voxel& from, const Voxel& to, std::vector<Voxel>& walk) const;

  bool operator==(const Brick&) const = default;

 private:
  static uint64_t Bit(const Voxel& voxel) {
    return uint64_t{1} << static_cast<unsigned>(voxel.y() * kSide + voxel.x());
  }
  Brick GrownWithin(const Brick& limit) const;

  std::array<uint64_t, kSide> layers_{};
};

}  // namespace sortie::pilot
