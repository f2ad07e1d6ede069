#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "pilot/core/relations.h"
#include "pilot/core/ship.h"
#include "pilot/core/wide.h"

namespace sortie::pilot {

enum class Realm { kAny, kAir, kGround };

// Finds the few ships nearest to a place, at a cost that does not grow when all of them crowd
// together. It is a tree with eight branches to a node, which are tested at once. It is rebuilt in
// place, because a steady tick may not allocate.
class ShipIndex {
 public:
  static constexpr size_t kMaxFound = 24;

  enum class Side { kAny, kEnemies, kNotEnemies };

  explicit ShipIndex(const Relations& relations) : relations_(relations) {}

  struct Query {
    const Ship* asker;  // Never found; sides are relative to it.
    Position from;
    Vec3 span = Vec3::Zero();  // Distances are from this segment to a ship's bounding sphere.
    float within_m = kFar;
    Side side = Side::kAny;
    size_t count = 16;
    std::optional<absl::FunctionRef<bool(ShipHandle)>> accepts;  // Default: all.
    // These two go by the last rebuild, and pass over whole branches, which `accepts` cannot.
    Realm realm = Realm::kAny;
    bool fighters_only = false;
    size_t most_tried = SIZE_MAX;  // It ends once `accepts` has been asked about so many.
  };

  // Nearest first.
  struct Found {
    const ShipHandle* begin() const { return ships.data(); }
    const ShipHandle* end() const { return ships.data() + size; }

    std::array<ShipHandle, kMaxFound> ships;
    std::array<float, kMaxFound> distances_m;
    size_t size = 0;
  };

  // Takes in either the missiles, or everything else.
  void Rebuild(const Ships& ships, bool missiles = false);
  // Or these three take in chosen ships, each of which may be a stand-in for one of `ships`.
  void Clear(const Ships& ships);
  void Add(const Ship& ship);
  void Build();

  bool empty() const { return entries_.empty(); }
  float largest_radius_m() const { return largest_radius_m_; }
  float top_speed_mps() const { return top_speed_mps_; }
  bool has_obstacles() const { return has_obstacles_; }

  // By the positions at the last rebuild. A ship may have been removed since.
  Found Nearest(const Query& query) const;

 private:
  // Each bloc has a bit of a mask. Any beyond so many share the last.
  static constexpr size_t kMaxBlocs = 31;

  struct Entry {
    Position position;
    float radius_m;
    uint8_t bloc;
    bool grounded;
    bool is_fighter;
    ShipHandle ship;
  };
  // A leaf's branches are ships, and have no size but their radius.
  struct Node {
    std::array<std::array<double, kWidth>, 3> centres{};
    Wide radii_m{};                         // The largest below.
    std::array<uint32_t, kWidth> in_air{};  // The blocs below.
    std::array<uint32_t, kWidth> on_ground{};
    uint32_t first = 0;  // Of its branches in nodes_, unless it is a leaf.
    uint8_t used = 0;
    uint8_t has_fighter = 0;
    bool is_leaf = false;
    std::array<ShipHandle, kWidth> ships;  // A leaf's.
    WideVec3 half_sizes{};                 // Of the boxes around the ships' centres.
  };
  class Search;

  uint8_t BitOf(uint32_t team);
  void Build(size_t node, std::span<Entry> entries);

  const Relations& relations_;
  const Ships* ships_ = nullptr;
  float largest_radius_m_ = 0;
  float top_speed_mps_ = 0;
  bool has_obstacles_ = false;
  size_t bloc_count_ = 0;
  std::array<uint32_t, kMaxBlocs> blocs_{};
  std::vector<Entry> entries_;
  std::vector<Node> nodes_;
};

}  // namespace sortie::pilot
