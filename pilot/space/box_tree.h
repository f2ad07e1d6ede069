#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "pilot/core/math.h"

namespace sortie::pilot {

// A bounding volume hierarchy over numbered boxes, which may lie any distance apart. A query visits
// every item that it touches and a few beside them, in an order that follows from the boxes alone.
class BoxTree {
 public:
  // As a visitor's radius, it ends the search.
  static constexpr double kStop = -1;

  void Rebuild(std::span<const Bounds> boxes);
  // An item has moved. Queries are slowed by its old places until the next Rebuild.
  void Grow(uint32_t item, const Bounds& box);
  Bounds bounds() const { return nodes_.empty() ? Bounds() : nodes_[0].box; }

  // Roughly the nearest first. The visitor returns the radius that is still of interest.
  void VisitNear(const Position& point, double radius_m,
                 absl::FunctionRef<double(uint32_t)> visit) const;
  // Within a margin of a segment. The visitor returns whether to go on.
  void VisitAlong(const Position& from, const Position& to, double margin_m,
                  absl::FunctionRef<bool(uint32_t)> visit) const;

 private:
  // Its first branch follows it.
  struct Node {
    Bounds box;
    uint32_t begin;  // In items_.
    uint32_t end;
    uint32_t second = 0;  // 0 for a leaf.
  };
  struct Beam;

  void Build(std::span<const Bounds> boxes, uint32_t begin, uint32_t end);
  double Near(uint32_t at, const Position& point, double radius_m,
              absl::FunctionRef<double(uint32_t)> visit) const;
  bool Along(uint32_t at, const Beam& beam, absl::FunctionRef<bool(uint32_t)> visit) const;

  std::vector<Node> nodes_;
  std::vector<uint32_t> items_;
  std::vector<uint32_t> places_;  // By item: where it is in items_.
};

}  // namespace sortie::pilot
