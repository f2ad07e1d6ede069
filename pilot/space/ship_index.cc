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
  Clear(ships);
  for (const Ship& ship : ships) {
    if (ship.present && ship.vehicle->sheet.has_missile() == missiles) Add(ship);
  }
  Build();
}

void ShipIndex::Clear(const Ships& ships) {
  ships_ = &ships;
  entries_.clear();
  largest_radius_m_ = top_speed_mps_ = 0;
  has_obstacles_ = false;
  bloc_count_ = 0;
}

uint8_t ShipIndex::BitOf(uint32_t team) {
  const uint32_t bloc = relations_.BlocOf(team);
  size_t bit = 0;
  while (bit < bloc_count_ && blocs_[bit] != bloc) ++bit;
  if (bit == bloc_count_ && bit < kMaxBlocs) blocs_[bloc_count_++] = bloc;
  return static_cast<uint8_t>(bit);
}

void ShipIndex::Add(const Ship& ship) {
  const Vehicle& vehicle = *ship.vehicle;
  entries_.push_back({ship.motion.position, vehicle.radius_m, BitOf(ship.side()), ship.grounded(),
                      vehicle.is_fighter(), ship.handle});
  largest_radius_m_ = std::max(largest_radius_m_, vehicle.radius_m);
  top_speed_mps_ = std::max(top_speed_mps_, ship.motion.velocity.norm());
  has_obstacles_ = has_obstacles_ || vehicle.sheet.has_obstacle();
}

void ShipIndex::Build() {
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
    for (const Entry& entry : part) {
      bounds.extend(entry.position);
      node.radii_m[i] = Max(node.radii_m[i], entry.radius_m);
      (entry.grounded ? node.on_ground : node.in_air)[i] |= 1U << entry.bloc;
      node.has_fighter |= (entry.is_fighter ? 1U : 0U) << i;
    }
    for (int axis = 0; axis < 3; ++axis) node.centres[axis][i] = bounds.center()[axis];
    node.half_sizes.Set(i, bounds.sizes().cast<float>() * 0.500001F);
    node.ships[i] = part[0].ship;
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
        per_span_(query.span / std::max(query.span.squaredNorm(), 1e-12F)) {
    for (size_t bit = 0; query.side != Side::kAny && bit < index.bloc_count_; ++bit) {
      if (!IsOnTheSide(index.blocs_[bit])) blocs_ &= ~(1U << bit);
    }
  }

  void Visit(const Node& node) {
    const Wide bounds_m = LowerBounds(node);
    uint32_t near = Bits(bounds_m < limit_m_) & node.used;
    near &= Wanted(node);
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

  bool IsOnTheSide(uint32_t team) const {
    return index_.relations_.AreEnemies(team, query_.asker->team) ==
           (query_.side == Side::kEnemies);
  }

  // The branches that have ships of the kind that is sought.
  uint32_t Wanted(const Node& node) const {
    const uint32_t lanes = query_.fighters_only ? node.has_fighter : kAllLanes;
    if (query_.side == Side::kAny && query_.realm == Realm::kAny) return lanes;
    Mask in_air{};
    Mask on_ground{};
    if (query_.realm != Realm::kGround) std::memcpy(&in_air, node.in_air.data(), sizeof(Mask));
    if (query_.realm != Realm::kAir) std::memcpy(&on_ground, node.on_ground.data(), sizeof(Mask));
    return lanes & Bits(((in_air | on_ground) & static_cast<int32_t>(blocs_)) != 0);
  }

  bool Accepts(ShipHandle handle) {
    if (query_.side != Side::kAny && index_.bloc_count_ == kMaxBlocs) {
      const Ship* ship = Find(*index_.ships_, handle);
      if (ship == nullptr || !IsOnTheSide(ship->side())) return false;
    }
    if (!query_.accepts) return true;
    if (tried_++ < query_.most_tried) return (*query_.accepts)(handle);
    limit_m_ = 0;
    return false;
  }

  void Offer(ShipHandle ship, float distance_m) {
    if (distance_m >= limit_m_ || ship == query_.asker->handle || !Accepts(ship)) return;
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
  uint32_t blocs_ = ~0U;  // That are sought.
  size_t tried_ = 0;
};

ShipIndex::Found ShipIndex::Nearest(const Query& query) const {
  Found found{};
  if (!entries_.empty()) Search(*this, query, found).Visit(nodes_[0]);
  for (const ShipHandle ship : found) (*ships_)[ship.slot].PrefetchCourse();
  return found;
}

}  // namespace sortie::pilot
