#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "pilot/space/box_tree.h"

namespace sortie::pilot {

// The ways of an airfield, joined where they meet.
class TaxiNet {
 public:
  static constexpr size_t kMaxNodes = 5000;

  struct Segment {
    Position from;
    Position to;
    bool is_runway;
  };
  // Edges come in pairs, so that edge i ^ 1 is the way back.
  struct Edge {
    size_t from;
    size_t to;
    float length_m;
    bool is_runway;
  };
  struct Route {
    Position start;  // Where it joins the first edge.
    std::vector<size_t> edges;
  };

  // Each of `spurs` is joined to the nearest point of a segment. Throws std::length_error beyond
  // kMaxNodes.
  TaxiNet(std::span<const Segment> segments, std::span<const Position> spurs);

  const std::vector<Position>& nodes() const { return nodes_; }
  const std::vector<Edge>& edges() const { return edges_; }
  const std::vector<Position>& feet() const {
    return feet_;
  }  // Of the spurs, if there is a segment.
  size_t NearestNode(const Position& point) const;
  // The nearest point of an edge.
  Position Onto(size_t edge, const Position& point) const;
  float DistanceTo(const Position& point) const;
  // Each way, the edges that come nearer than that to a point, as seen from above.
  void VisitEdgesNear(const Position& point, float within_m,
                      absl::FunctionRef<void(size_t edge)> visit) const;
  // Around the edges, at a height of 0.
  Bounds footprint() const { return pairs_.bounds(); }
  // Around the nodes.
  const Bounds& bounds() const { return bounds_; }

  // The shortest way that keeps off runways where it can, along the edges that are `open`.
  std::optional<Route> Find(const Position& from, const Vec3& heading, size_t goal,
                            absl::FunctionRef<bool(size_t edge)> open) const;

 private:
  class Junctions;

  void Join(size_t a, size_t b, bool is_runway);
  size_t NearestEdge(const Position& point) const;

  std::vector<Position> nodes_;
  std::vector<Edge> edges_;
  std::vector<Position> feet_;
  std::vector<std::vector<size_t>> leaving_;  // By node.
  BoxTree pairs_;                             // Of edges, at a height of 0.
  Bounds bounds_;
};

}  // namespace sortie::pilot
