#include "pilot/space/ship_index.h"

#include <cstring>

namespace sortie::pilot {
namespace {

// Orders the entries so that each run of `run` lies close together.
template <class Entry>
void Split(std::span<Entry> entries, size_t run) {
  if (entries.size() <= run) return;
  Bounds bounds;
  for (const Entry& entry : entries) bounds.extend(entry.position);
  Eigen::Index axis = 0;
  bounds.sizes().maxCoeff(&axis);
  const size_t half = (entries.size() + run - 1) / run / 2 * run;
  std::ranges::nth_element(entries, entries.begin() + static_cast<ptrdiff_t>(half), {},
                           [axis](const Entry& entry) { return entry.position[axis]; });
  Split(entries.first(half), run);
  Split(entries.subspan(half), run);
}

}  // namespace

void ShipIndex::Rebuild(const Ships& ships, bool missiles) {
  ships_ = &ships;
  entries_.clear();
  largest_radius_m_ = 0;
  has_obstacles_ = false;
  for (const Ship& ship : ships) {
    if (!ship.present || ship.vehicle->sheet.has_missile() != missiles) continue;
    entries_.push_back({ship.motion.position, ship.vehicle->radius_m, ship.side(), ship.handle});
    largest_radius_m_ = std::max(largest_radius_m_, ship.vehicle->radius_m);
    has_obstacles_ = has_obstacles_ || ship.vehicle->sheet.has_obstacle();
  }
  nodes_.resize(1);
  Build(0, entries_);
}

void ShipIndex::Build(size_t at, std::span<Entry> entries) {
  size_t run = 1;
  while (run * kWidth < entries.size()) run *= kWidth;
  const size_t count = (entries.size() + run - 1) / run;
  Node node{.used = static_cast<uint8_t>((1U << count) - 1), .is_leaf = run == 1};
  node.first = static_cast<uint32_t>(nodes_.size());
  if (!node.is_leaf) {
    Split(entries, run);
    nodes_.resize(nodes_.size() + count);
  }
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const std::span<Entry> part = entries.subspan(i * run, std::min(run, entries.size() - i * run));
    if (!node.is_leaf) Build(node.first + i, part);
    Bounds bounds;
    bool one_team = true;
    for (const Entry& entry : part) {
      bounds.extend(entry.position);
      node.radii_m[i] = Max(node.radii_m[i], entry.radius_m);
      one_team = one_team && entry.team == part[0].team;
    }
    for (int axis = 0; axis < 3; ++axis) node.centres[axis][i] = bounds.center()[axis];
    node.half_sizes.Set(i, bounds.sizes().cast<float>() * 0.500001F);
    node.ships[i] = part[0].ship;
    node.teams[i] = part[0].team;
    node.one_team |= (one_team ? 1U : 0U) << i;
  }
  nodes_[at] = node;
}

class ShipIndex::Search {
 public:
  Search(const ShipIndex& index, const Query& query, Found& found)
      : index_(index),
        query_(query),
        found_(found),
        limit_m_(query.within_m),
        has_span_(query.span != Vec3::Zero()),
        per_span_(query.span / std::max(query.span.squaredNorm(), 1e-12F)) {}

  void Visit(const Node& node) {
    const Wide bounds_m = LowerBounds(node);
    uint32_t near = Bits(bounds_m < limit_m_) & node.used;
    if (query_.side != Side::kAny) near &= ~OnTheWrongSide(node, near & node.one_team);
    if (node.is_leaf) {
      while (near != 0) {
        const int i = TakeLowest(near);
        Offer(node.ships[i], bounds_m[i]);
      }
      return;
    }
    // The nearest first, since what is found there may rule out the others.
    while (near != 0) {
      const int nearest = LeastLane(bounds_m, near);
      if (const uint32_t rest = near & ~(1U << nearest)) {
        const Node& next = index_.nodes_[node.first + LeastLane(bounds_m, rest)];
        Prefetch(&next, &next.half_sizes);
      }
      Visit(index_.nodes_[node.first + nearest]);
      near &= ~(1U << nearest) & Bits(bounds_m < limit_m_);
    }
  }

 private:
  Wide Offsets(const Node& node, int axis) const {
    using Doubles = double __attribute__((vector_size(kWidth * sizeof(double))));
    Doubles centres;
    std::memcpy(&centres, node.centres[axis].data(), sizeof(centres));
    return __builtin_convertvector(centres - query_.from[axis], Wide);
  }

  // Exact for a leaf. Not below zero, so that a pile of ships ends the search as soon as enough are
  // found.
  Wide LowerBounds(const Node& node) const {
    const WideVec3 centres{Offsets(node, 0), Offsets(node, 1), Offsets(node, 2)};
    WideVec3 apart = centres;
    if (has_span_)
      apart = centres - WideVec3::All(query_.span) * Clamp(centres.Dot(per_span_), 0, 1);
    if (node.is_leaf) return Max(apart.Norm() - node.radii_m, 0);

    const WideVec3 half_span = WideVec3::All(query_.span / 2);
    const WideVec3 gap = Abs(centres - half_span) - node.half_sizes - Abs(half_span);
    Wide bounds_m = Max(gap, WideVec3{}).Norm();
    if (has_span_) bounds_m = Max(bounds_m, apart.Norm() - node.half_sizes.Norm());
    return Max(bounds_m - node.radii_m, 0);
  }

  uint32_t OnTheWrongSide(const Node& node, uint32_t among) const {
    Mask teams;
    std::memcpy(&teams, node.teams.data(), sizeof(teams));
    uint32_t wrong = 0;
    while (among != 0) {
      const int i = std::countr_zero(among);
      const uint32_t alike = among & Bits(teams == teams[i]);
      const bool is_enemy = index_.relations_.AreEnemies(node.teams[i], query_.asker->team);
      wrong |= is_enemy != (query_.side == Side::kEnemies) ? alike : 0;
      among &= ~alike;
    }
    return wrong;
  }

  void Offer(ShipHandle ship, float distance_m) {
    if (distance_m >= limit_m_ || ship == query_.asker->handle ||
        (query_.accepts && !(*query_.accepts)(ship)))
      return;
    size_t at = std::min(found_.size, query_.count - 1);
    found_.size = at + 1;
    for (; at > 0 && found_.distances_m[at - 1] > distance_m; --at) {
      found_.ships[at] = found_.ships[at - 1];
      found_.distances_m[at] = found_.distances_m[at - 1];
    }
    found_.ships[at] = ship;
    found_.distances_m[at] = distance_m;
    if (found_.size == query_.count) limit_m_ = found_.distances_m[found_.size - 1];
  }

  const ShipIndex& index_;
  const Query& query_;
  Found& found_;
  float limit_m_;
  bool has_span_;
  Vec3 per_span_;
};

ShipIndex::Found ShipIndex::Nearest(const Query& query) const {
  Found found{};
  if (!entries_.empty()) Search(*this, query, found).Visit(nodes_[0]);
  for (const ShipHandle ship : found) (*ships_)[ship.slot].PrefetchCourse();
  return found;
}

}  // namespace sortie::pilot
