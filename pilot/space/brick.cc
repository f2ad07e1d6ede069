#include "pilot/space/brick.h"

#include <climits>

namespace sortie::pilot {

Brick Brick::Full() {
  Brick brick;
  brick.layers_.fill(~uint64_t{0});
  return brick;
}

Brick Brick::Layer(int axis) {
  Brick brick;
  for (int i = 0; i < kSide * kSide; ++i) {
    Voxel voxel = Voxel::Zero();
    voxel[(axis + 1) % 3] = i % kSide;
    voxel[(axis + 2) % 3] = i / kSide;
    brick.Add(voxel);
  }
  return brick;
}

Brick Brick::GrownWithin(const Brick& limit) const {
  constexpr uint64_t kFirstColumn = 0x0101010101010101;
  Brick grown;
  for (size_t z = 0; z < kSide; ++z) {
    const uint64_t layer = layers_[z];
    uint64_t bits = layer | layer << 8U | layer >> 8U | ((layer << 1U) & ~kFirstColumn) |
                    (layer & ~kFirstColumn) >> 1U;
    if (z > 0) bits |= layers_[z - 1];
    if (z + 1 < kSide) bits |= layers_[z + 1];
    grown.layers_[z] = bits & limit.layers_[z];
  }
  return grown;
}

std::optional<Brick> Brick::TakeConnected() {
  const auto* first = std::ranges::find_if(layers_, [](uint64_t layer) { return layer != 0; });
  if (first == layers_.end()) return std::nullopt;
  Brick group;
  group.layers_[first - layers_.begin()] = *first & (~*first + 1);
  for (Brick before; group != before;) {
    before = group;
    group = group.GrownWithin(*this);
  }
  for (size_t z = 0; z < kSide; ++z) layers_[z] &= ~group.layers_[z];
  return group;
}

uint64_t Brick::Face(int axis, bool high_side) const {
  uint64_t face = 0;
  Voxel voxel;
  voxel[axis] = high_side ? kSide - 1 : 0;
  for (int bit = 0; bit < kSide * kSide; ++bit) {
    voxel[(axis + 1) % 3] = bit % kSide;
    voxel[(axis + 2) % 3] = bit / kSide;
    face |= uint64_t{Has(voxel)} << static_cast<unsigned>(bit);
  }
  return face;
}

void Brick::Walk(const Voxel& from, const Voxel& to, std::vector<Voxel>& walk) const {
  constexpr size_t kMaxSteps = 64;
  walk.clear();
  std::array<Brick, kMaxSteps> within;  // What is within i steps of `to`.
  within[0].Add(to);
  size_t steps = 0;
  for (; !within[steps].Has(from); ++steps) {
    if (steps + 1 == kMaxSteps) return;
    within[steps + 1] = within[steps].GrownWithin(*this);
  }
  walk.push_back(from);
  while (steps-- > 0) {
    Voxel best = to;
    int best_distance = INT_MAX;
    for (int side = 0; side < 6; ++side) {
      const Voxel next = walk.back() + Voxel::Unit(side % 3) * (side < 3 ? 1 : -1);
      if (next.minCoeff() < 0 || next.maxCoeff() >= kSide || !within[steps].Has(next)) continue;
      if ((to - next).squaredNorm() >= best_distance) continue;
      best = next;
      best_distance = (to - next).squaredNorm();
    }
    walk.push_back(best);
  }
}

}  // namespace sortie::pilot
