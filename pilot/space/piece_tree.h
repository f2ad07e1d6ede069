#pragma once

#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "pilot/space/mesh.h"

namespace sortie::pilot {

// An index over the bounding boxes of some of a level's pieces.
class PieceTree {
 public:
  struct Entry {
    uint32_t slot;
    Bounds bounds;
  };

  // Embree works in floats, so `anchor` should be near the pieces.
  void Rebuild(RTCDeviceTy* device, const Position& anchor, const std::vector<Entry>& entries);
  const std::vector<uint32_t>& slots() const { return slots_; }

  // Each visits pieces in no fixed order. The visitor returns the distance still of interest.
  void VisitAlong(const Position& from, const Vec3& direction, float max_m,
                  absl::FunctionRef<float(uint32_t)> visit) const;
  void VisitNear(const Position& centre, float radius_m,
                 absl::FunctionRef<float(uint32_t)> visit) const;

 private:
  Position anchor_ = Position::Zero();
  std::vector<uint32_t> slots_;
  // Up to eight boxes are tested at once, in less time than it takes to enter Embree.
  WideVec3 low_{};
  WideVec3 high_{};
  std::shared_ptr<RTCSceneTy> scene_;  // For more.
};

}  // namespace sortie::pilot
