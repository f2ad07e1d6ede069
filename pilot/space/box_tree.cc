#include "pilot/space/box_tree.h"

#include <numeric>

namespace sortie::pilot {
namespace {

constexpr uint32_t kBoxesPerLeaf = 4;

// Visitors measure in floats.
double WithRounding(double length_m) { return length_m * 1.001 + 0.01; }

}  // namespace

struct BoxTree::Beam {
  bool Meets(const Bounds& box) const {
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double low = (box.min()[axis] - margin_m - from[axis]) * per_m[axis];
      const double high = (box.max()[axis] + margin_m - from[axis]) * per_m[axis];
      enters = std::max(enters, std::min(low, high));
      leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves;
  }

  Position from;
  Position per_m;  // The share of the segment for each metre along an axis.
  double margin_m;
};

void BoxTree::Rebuild(std::span<const Bounds> boxes) {
  const auto count = static_cast<uint32_t>(boxes.size());
  nodes_.clear();
  items_.resize(count);
  std::iota(items_.begin(), items_.end(), 0U);
  if (count > 0) Build(boxes, 0, count);
  places_.resize(count);
  for (uint32_t place = 0; place < count; ++place) places_[items_[place]] = place;
}

void BoxTree::Build(std::span<const Bounds> boxes, uint32_t begin, uint32_t end) {
  const std::span<uint32_t> items = std::span(items_).subspan(begin, end - begin);
  Bounds whole;
  Bounds centres;
  for (const uint32_t item : items) {
    whole.extend(boxes[item]);
    centres.extend(Position(boxes[item].center()));
  }
  const size_t at = nodes_.size();
  nodes_.push_back({whole, begin, end});
  if (items.size() <= kBoxesPerLeaf) return;

  Eigen::Index axis = 0;
  centres.sizes().maxCoeff(&axis);
  const uint32_t half = (end - begin) / 2;
  std::ranges::nth_element(items, items.begin() + half, {}, [&](uint32_t item) {
    return boxes[item].min()[axis] + boxes[item].max()[axis];
  });
  Build(boxes, begin, begin + half);
  nodes_[at].second = static_cast<uint32_t>(nodes_.size());
  Build(boxes, begin + half, end);
}

void BoxTree::Grow(uint32_t item, const Bounds& box) {
  for (uint32_t at = 0;;) {
    Node& node = nodes_[at];
    node.box.extend(box);
    if (node.second == 0) return;
    at = places_[item] < nodes_[node.second].begin ? at + 1 : node.second;
  }
}

void BoxTree::VisitNear(const Position& point, double radius_m,
                        absl::FunctionRef<double(uint32_t)> visit) const {
  if (!nodes_.empty() && nodes_[0].box.exteriorDistance(point) <= WithRounding(radius_m))
    Near(0, point, radius_m, visit);
}

double BoxTree::Near(uint32_t at, const Position& point, double radius_m,
                     absl::FunctionRef<double(uint32_t)> visit) const {
  const Node& node = nodes_[at];
  if (node.second == 0) {
    for (uint32_t i = node.begin; i < node.end && radius_m >= 0; ++i) radius_m = visit(items_[i]);
    return radius_m;
  }
  std::pair near(nodes_[at + 1].box.exteriorDistance(point), at + 1);
  std::pair far(nodes_[node.second].box.exteriorDistance(point), node.second);
  if (far < near) std::swap(near, far);
  for (const auto& [distance_m, branch] : {near, far}) {
    if (distance_m <= WithRounding(radius_m)) radius_m = Near(branch, point, radius_m, visit);
  }
  return radius_m;
}

void BoxTree::VisitAlong(const Position& from, const Position& to, double margin_m,
                         absl::FunctionRef<bool(uint32_t)> visit) const {
  if (nodes_.empty()) return;
  Beam beam{from, Position::Zero(), WithRounding(margin_m) + 1e-6 * (to - from).norm()};
  for (int axis = 0; axis < 3; ++axis) {
    const double along_m = to[axis] - from[axis];
    beam.per_m[axis] = 1 / (std::abs(along_m) > 1e-9 ? along_m : 1e-9);
  }
  Along(0, beam, visit);
}

bool BoxTree::Along(uint32_t at, const Beam& beam, absl::FunctionRef<bool(uint32_t)> visit) const {
  const Node& node = nodes_[at];
  if (!beam.Meets(node.box)) return true;
  if (node.second != 0) return Along(at + 1, beam, visit) && Along(node.second, beam, visit);
  return std::all_of(items_.begin() + node.begin, items_.begin() + node.end, visit);
}

}  // namespace sortie::pilot
