#include "pilot/world/ship_index.h"

#include <bit>

namespace sortie::pilot {
namespace {

constexpr size_t kLeafSize = 8;

float DistanceToSegment(const Position& point, const ShipIndex::Query& query) {
  const Vec3 start = Between(point, query.from);
  return (start + query.span * NearestShare(start, query.span)).norm();
}

float Limit(const ShipIndex::Query& query, const ShipIndex::Found& found) {
  return found.size == query.count ? found.distances_m[found.size - 1] : query.within_m;
}

void Insert(ShipHandle ship, float distance_m, size_t capacity, ShipIndex::Found& found) {
  size_t at = std::min(found.size, capacity - 1);
  found.size = at + 1;
  for (; at > 0 && found.distances_m[at - 1] > distance_m; --at) {
    found.ships[at] = found.ships[at - 1];
    found.distances_m[at] = found.distances_m[at - 1];
  }
  found.ships[at] = ship;
  found.distances_m[at] = distance_m;
}

}  // namespace

void ShipIndex::Rebuild(const Ships& ships, bool missiles) {
  entries_.clear();
  largest_radius_m_ = 0;
  has_obstacles_ = false;
  for (const Ship& ship : ships) {
    if (!ship.present || ship.vehicle->sheet.has_missile() != missiles) continue;
    entries_.push_back({ship.motion.position, ship.vehicle->radius_m, ship.side(), ship.handle});
    largest_radius_m_ = std::max(largest_radius_m_, ship.vehicle->radius_m);
    has_obstacles_ = has_obstacles_ || ship.vehicle->sheet.has_obstacle();
  }
  nodes_.resize(2 * std::bit_ceil(entries_.size() / kLeafSize + 1));
  if (!entries_.empty()) Build(1, entries_);
}

void ShipIndex::Build(size_t node, std::span<Entry> entries) {
  Bounds bounds;
  bool one_team = true;
  for (const Entry& entry : entries) {
    bounds.extend(entry.position - Position::Constant(entry.radius_m));
    bounds.extend(entry.position + Position::Constant(entry.radius_m));
    one_team = one_team && entry.team == entries[0].team;
  }
  nodes_[node] = {bounds.center(), bounds.sizes().cast<float>() / 2, entries[0].team, one_team};
  if (entries.size() <= kLeafSize) return;

  Eigen::Index axis = 0;
  bounds.sizes().maxCoeff(&axis);
  const size_t half = entries.size() / 2;
  std::ranges::nth_element(entries, entries.begin() + static_cast<ptrdiff_t>(half), {},
                           [axis](const Entry& entry) { return entry.position[axis]; });
  Build(2 * node, entries.first(half));
  Build(2 * node + 1, entries.subspan(half));
}

bool ShipIndex::Matches(uint32_t team, const Query& query) const {
  return query.side == Side::kAny ||
         relations_.AreEnemies(team, query.asker->team) == (query.side == Side::kEnemies);
}

float ShipIndex::LowerBound(size_t node, const Query& query) const {
  const Node& box = nodes_[node];
  if (box.one_team && !Matches(box.team, query)) return 2 * kFar;
  const Vec3 to_middle = Between(box.centre, query.from) + query.span / 2;
  const Vec3 outside = to_middle.cwiseAbs() - box.half_size - query.span.cwiseAbs() / 2;
  const float between_boxes = outside.cwiseMax(0).norm();
  if (query.span.isZero()) return between_boxes;
  return std::max(between_boxes, DistanceToSegment(box.centre, query) - box.half_size.norm());
}

void ShipIndex::Search(size_t node, std::span<const Entry> entries, const Query& query,
                       Found& found) const {
  if (entries.size() <= kLeafSize) {
    for (const Entry& entry : entries) {
      if (entry.ship == query.asker->handle || !Matches(entry.team, query)) continue;
      // Not below zero, so that a pile of ships ends the search as soon as enough are found.
      const float distance_m =
          std::max(0.0F, DistanceToSegment(entry.position, query) - entry.radius_m);
      if (distance_m < Limit(query, found) && (!query.accepts || (*query.accepts)(entry.ship)))
        Insert(entry.ship, distance_m, query.count, found);
    }
    return;
  }
  const size_t half = entries.size() / 2;
  const std::array parts = {entries.first(half), entries.subspan(half)};
  const std::array bounds = {LowerBound(2 * node, query), LowerBound(2 * node + 1, query)};
  const size_t nearer = bounds[1] < bounds[0] ? 1 : 0;
  for (const size_t child : {nearer, 1 - nearer}) {
    if (bounds[child] < Limit(query, found)) Search(2 * node + child, parts[child], query, found);
  }
}

ShipIndex::Found ShipIndex::Nearest(const Query& query) const {
  Found found{};
  if (!entries_.empty()) Search(1, entries_, query, found);
  return found;
}

}  // namespace sortie::pilot
