#pragma once

#include <LinearMath/btVector3.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace sortie::load {

// Finds the ships within a fixed reach of a point. Each ship is listed in every cell that it
// reaches, so a query, of which there are several for each ship, reads only one.
class ShipGrid {
 public:
  ShipGrid(size_t ships, double reach_m, double cell_m)
      : reach_m_(reach_m), cells_per_m_(1 / cell_m), first_(std::bit_ceil(4 * ships), kEnd) {}

  void Clear() {
    std::ranges::fill(first_, kEnd);
    entries_.clear();
  }

  void Add(uint32_t ship, const btVector3& position) {
    const btVector3 reach(reach_m_, reach_m_, reach_m_);
    const Cell low = CellOf(position - reach);
    const Cell high = CellOf(position + reach);
    for (int64_t x = low[0]; x <= high[0]; ++x) {
      for (int64_t y = low[1]; y <= high[1]; ++y) {
        for (int64_t z = low[2]; z <= high[2]; ++z) {
          uint32_t& first = first_[Bucket({x, y, z})];
          // Two of its cells may share a bucket.
          if (first != kEnd && entries_[first].ship == ship &&
              entries_[first].position == Floats(position)) {
            continue;
          }
          entries_.push_back({Floats(position), ship, first});
          first = static_cast<uint32_t>(entries_.size() - 1);
        }
      }
    }
  }

  // Calls `visit` for each ship that was added within reach of the point.
  template <class Visit>
  void ForEachNear(const btVector3& point, const Visit& visit) const {
    const std::array<float, 3> at = Floats(point);
    const auto reach_m2 = static_cast<float>(reach_m_ * reach_m_);
    for (uint32_t i = first_[Bucket(CellOf(point))]; i != kEnd; i = entries_[i].next) {
      const std::array<float, 3>& other = entries_[i].position;
      const float x = other[0] - at[0];
      const float y = other[1] - at[1];
      const float z = other[2] - at[2];
      if (x * x + y * y + z * z <= reach_m2) visit(entries_[i].ship);
    }
  }

 private:
  using Cell = std::array<int64_t, 3>;
  struct Entry {
    std::array<float, 3> position;
    uint32_t ship;
    uint32_t next;
  };
  static constexpr uint32_t kEnd = UINT32_MAX;

  static std::array<float, 3> Floats(const btVector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
  }

  Cell CellOf(const btVector3& point) const {
    // The offset makes the cast round down, and keeps the plane z = 0 inside one layer of cells.
    constexpr double kOffset = 1e9 + 0.5;
    const auto along = [&](double m) { return static_cast<int64_t>(m * cells_per_m_ + kOffset); };
    return {along(point.x()), along(point.y()), along(point.z())};
  }

  size_t Bucket(const Cell& cell) const {
    return static_cast<size_t>(cell[0] + cell[1] * 19'349'663 + cell[2] * 83'492'791) &
           (first_.size() - 1);
  }

  double reach_m_;
  double cells_per_m_;
  std::vector<uint32_t> first_;  // The newest entry of each bucket.
  std::vector<Entry> entries_;
};

}  // namespace sortie::load
