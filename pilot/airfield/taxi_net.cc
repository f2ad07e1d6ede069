#include "pilot/airfield/taxi_net.h"

#include <queue>
#include <stdexcept>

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

TaxiNet::TaxiNet(std::span<const Segment> segments, std::span<const Position> spurs) {
  std::vector<std::vector<float>> cuts(segments.size(), {0.0F, 1.0F});
  for (size_t i = 0; i < segments.size(); ++i) {
    for (size_t j = 0; j < segments.size(); ++j) {
      if (i != j) AddMeetings(segments[i], segments[j], cuts[i]);
    }
  }
  for (const Position& spur : segments.empty() ? std::span<const Position>() : spurs) {
    const auto foot_on = [&](const Segment& segment) {
      return PointOn(segment, ShareOn(segment.from, segment.to, spur));
    };
    const auto nearest = std::ranges::min_element(segments, {}, [&](const Segment& segment) {
      return LevelDistance(foot_on(segment), spur);
    });
    cuts[nearest - segments.begin()].push_back(ShareOn(nearest->from, nearest->to, spur));
    feet_.push_back(foot_on(*nearest));
  }
  for (size_t i = 0; i < segments.size(); ++i) {
    std::ranges::sort(cuts[i]);
    size_t last = NodeAt(segments[i].from);
    for (const float share : cuts[i]) {
      const size_t node = NodeAt(PointOn(segments[i], share));
      Join(std::exchange(last, node), node, segments[i].is_runway);
    }
  }
  for (size_t i = 0; i < feet_.size(); ++i) {
    const size_t foot = NodeAt(feet_[i]);
    Join(foot, NodeAt(spurs[i]), /*is_runway=*/false);
  }
}

size_t TaxiNet::NearestNode(const Position& point) const {
  return std::ranges::min_element(
             nodes_, {},
             [&](const Position& node) { return (node - point).head<2>().squaredNorm(); }) -
         nodes_.begin();
}

size_t TaxiNet::NodeAt(const Position& point) {
  if (const size_t near = NearestNode(point);
      near < nodes_.size() && LevelDistance(nodes_[near], point) <= kJoinM + 1e-3F)
    return near;
  if (nodes_.size() == kMaxNodes) throw std::length_error("too many junctions");
  nodes_.push_back(point);
  leaving_.emplace_back();
  return nodes_.size() - 1;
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
  std::pair<float, size_t> best(kFar, 0);
  for (size_t edge = 0; edge < edges_.size(); edge += 2)
    best = std::min(best, {LevelDistance(Onto(edge, point), point), edge});
  return best.second;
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
