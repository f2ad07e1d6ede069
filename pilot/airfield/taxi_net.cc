#include "pilot/airfield/taxi_net.h"

#include <queue>
#include <stdexcept>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "proto/airfield_check.h"

namespace sortie::pilot {
namespace {

struct TaxiNetTuning {
  // On a metre of runway. Near 1, aircraft taxi along runways and keep others off them.
  float runway_cost = 4;
  // It goes this much further, rather than turn round. Less, and it turns in narrow places.
  float turn_round_m = 800;
};
constexpr TaxiNetTuning kTaxiNet;

constexpr auto kJoinM = static_cast<float>(kTaxiwayJoinM);

float ShareOn(const Position& from, const Position& to, const Position& point) {
  return NearestShare(Flat(Between(point, from)), Flat(Between(from, to)));
}

Position PointOn(const TaxiNet::Segment& segment, float share) {
  return Moved(segment.from, Between(segment.from, segment.to) * share);
}

Position FromAbove(const Position& point) { return {point.x(), point.y(), 0}; }

Bounds FootprintOf(const Position& from, const Position& to) {
  return Bounds(FromAbove(from.cwiseMin(to)), FromAbove(from.cwiseMax(to)));
}

// The first of the items that are nearest to a point, by a level distance.
template <class Measure>
uint32_t NearestItem(const BoxTree& tree, const Position& point, Measure distance_m) {
  std::pair<float, uint32_t> best(kFar, 0);
  tree.VisitNear(FromAbove(point), kFar, [&](uint32_t item) -> double {
    best = std::min(best, {distance_m(item), item});
    return best.first;
  });
  return best.second;
}

// The shares of `one` at which `other` crosses it, or ends beside it.
void AddMeetings(const TaxiNet::Segment& one, const TaxiNet::Segment& other,
                 std::vector<float>& shares) {
  for (const Position& end : {other.from, other.to}) {
    const float share = ShareOn(one.from, one.to, end);
    if (LevelDistance(PointOn(one, share), end) <= kJoinM) shares.push_back(share);
  }
  const Vec3 span = Between(one.from, one.to);
  const Vec3 other_span = Between(other.from, other.to);
  const Vec3 apart = Between(one.from, other.from);
  const float turn = span.cross(other_span).z();
  if (std::abs(turn) < 1e-3F) return;
  const float share = apart.cross(other_span).z() / turn;
  const float other_share = apart.cross(span).z() / turn;
  if (share > 0 && share < 1 && other_share > 0 && other_share < 1) shares.push_back(share);
}

}  // namespace

// Finds the node at a place, or makes one. Each is listed in the cells of a grid that it reaches.
class TaxiNet::Junctions {
 public:
  explicit Junctions(TaxiNet& net) : net_(net) {}

  size_t At(const Position& point) {
    // Nodes are further apart than kJoinM, so none can be nearer than this one.
    if (last_ < net_.nodes_.size() && LevelDistance(net_.nodes_[last_], point) < kJoinM / 2)
      return last_;
    std::pair<double, size_t> nearest(kFar, 0);
    for (const size_t node : cells_[Cell(CellOf(point.x()), CellOf(point.y()))])
      nearest = std::min(nearest, {(net_.nodes_[node] - point).head<2>().squaredNorm(), node});
    const bool is_there =
        nearest.first < kFar && LevelDistance(net_.nodes_[nearest.second], point) <= kJoinM + 1e-3F;
    last_ = is_there ? nearest.second : Add(point);
    return last_;
  }

 private:
  using Cell = std::pair<int64_t, int64_t>;
  static constexpr double kReachM = kTaxiwayJoinM + 0.01;
  static constexpr double kCellM = 6 * kReachM;

  static int64_t CellOf(double metres) { return static_cast<int64_t>(std::floor(metres / kCellM)); }

  size_t Add(const Position& point) {
    const size_t node = net_.nodes_.size();
    if (node == kMaxNodes) throw std::length_error("too many junctions");
    net_.nodes_.push_back(point);
    net_.leaving_.emplace_back();
    net_.bounds_.extend(point);
    for (int64_t x = CellOf(point.x() - kReachM); x <= CellOf(point.x() + kReachM); ++x) {
      for (int64_t y = CellOf(point.y() - kReachM); y <= CellOf(point.y() + kReachM); ++y)
        cells_[Cell(x, y)].push_back(node);
    }
    return node;
  }

  TaxiNet& net_;
  absl::flat_hash_map<Cell, absl::InlinedVector<size_t, 2>> cells_;
  size_t last_ = 0;
};

TaxiNet::TaxiNet(std::span<const Segment> segments, std::span<const Position> spurs) {
  if (segments.empty()) return;
  std::vector<Bounds> boxes;
  for (const Segment& segment : segments) boxes.push_back(FootprintOf(segment.from, segment.to));
  BoxTree tree;
  tree.Rebuild(boxes);

  std::vector<std::vector<float>> cuts(segments.size(), {0.0F, 1.0F});
  for (const Position& spur : spurs) {
    const auto share_on = [&](uint32_t i) {
      return ShareOn(segments[i].from, segments[i].to, spur);
    };
    const uint32_t nearest = NearestItem(tree, spur, [&](uint32_t i) {
      return LevelDistance(PointOn(segments[i], share_on(i)), spur);
    });
    cuts[nearest].push_back(share_on(nearest));
    feet_.push_back(PointOn(segments[nearest], share_on(nearest)));
  }
  Junctions junctions(*this);
  for (size_t i = 0; i < segments.size(); ++i) {
    const Segment& segment = segments[i];
    std::vector<float> shares = std::move(cuts[i]);
    tree.VisitAlong(FromAbove(segment.from), FromAbove(segment.to), kJoinM, [&](uint32_t other) {
      if (other != i) AddMeetings(segment, segments[other], shares);
      return true;
    });
    std::ranges::sort(shares);
    size_t last = junctions.At(segment.from);
    for (const float share : shares) {
      const size_t node = junctions.At(PointOn(segment, share));
      Join(std::exchange(last, node), node, segment.is_runway);
    }
  }
  for (size_t i = 0; i < feet_.size(); ++i) {
    const size_t foot = junctions.At(feet_[i]);
    Join(foot, junctions.At(spurs[i]), /*is_runway=*/false);
  }

  boxes.clear();
  for (size_t edge = 0; edge < edges_.size(); edge += 2)
    boxes.push_back(FootprintOf(nodes_[edges_[edge].from], nodes_[edges_[edge].to]));
  pairs_.Rebuild(boxes);
}

size_t TaxiNet::NearestNode(const Position& point) const {
  return std::ranges::min_element(
             nodes_, {},
             [&](const Position& node) { return (node - point).head<2>().squaredNorm(); }) -
         nodes_.begin();
}

void TaxiNet::Join(size_t a, size_t b, bool is_runway) {
  if (a == b || std::ranges::any_of(leaving_[a], [&](size_t edge) { return edges_[edge].to == b; }))
    return;
  for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
    leaving_[from].push_back(edges_.size());
    edges_.push_back({from, to, LevelDistance(nodes_[a], nodes_[b]), is_runway});
  }
}

Position TaxiNet::Onto(size_t edge, const Position& point) const {
  const Segment segment{nodes_[edges_[edge].from], nodes_[edges_[edge].to], false};
  return PointOn(segment, ShareOn(segment.from, segment.to, point));
}

size_t TaxiNet::NearestEdge(const Position& point) const {
  const size_t nearest = NearestItem(
      pairs_, point, [&](size_t pair) { return LevelDistance(Onto(2 * pair, point), point); });
  return 2 * nearest;
}

void TaxiNet::VisitEdgesNear(const Position& point, float within_m,
                             absl::FunctionRef<void(size_t)> visit) const {
  pairs_.VisitNear(FromAbove(point), within_m, [&](size_t pair) -> double {
    for (const size_t edge : {2 * pair, 2 * pair + 1}) {
      if (LevelDistance(Onto(edge, point), point) < within_m) visit(edge);
    }
    return within_m;
  });
}

float TaxiNet::DistanceTo(const Position& point) const {
  return edges_.empty() ? kFar : Distance(Onto(NearestEdge(point), point), point);
}

std::optional<TaxiNet::Route> TaxiNet::Find(const Position& from, const Vec3& heading, size_t goal,
                                            absl::FunctionRef<bool(size_t)> open) const {
  if (edges_.empty()) return std::nullopt;
  const auto cost_of = [&](size_t edge, float length_m) {
    return length_m * (edges_[edge].is_runway ? kTaxiNet.runway_cost : 1);
  };
  const size_t none = edges_.size();
  std::vector<size_t> came_by(nodes_.size(), none);
  using Arrival = std::pair<float, size_t>;  // The cost at the end of an edge.
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> waiting;

  const size_t first = NearestEdge(from);
  Route route{Onto(first, from), {}};
  for (const size_t edge : {first, first ^ 1U}) {
    const Position& end = nodes_[edges_[edge].to];
    const bool behind = Between(nodes_[edges_[edge].from], end).dot(heading) < 0;
    if (open(edge))
      waiting.emplace(
          cost_of(edge, LevelDistance(route.start, end) + (behind ? kTaxiNet.turn_round_m : 0)),
          edge);
  }
  while (!waiting.empty() && came_by[goal] == none) {
    const auto [cost, edge] = waiting.top();
    waiting.pop();
    const size_t node = edges_[edge].to;
    if (came_by[node] != none) continue;
    came_by[node] = edge;
    for (const size_t next : leaving_[node]) {
      if ((next | 1U) != (first | 1U) && came_by[edges_[next].to] == none && open(next))
        waiting.emplace(cost + cost_of(next, edges_[next].length_m), next);
    }
  }
  if (came_by[goal] == none) return std::nullopt;
  route.edges.push_back(came_by[goal]);
  while ((route.edges.back() | 1U) != (first | 1U))
    route.edges.push_back(came_by[edges_[route.edges.back()].from]);
  std::ranges::reverse(route.edges);
  return route;
}

}  // namespace sortie::pilot
