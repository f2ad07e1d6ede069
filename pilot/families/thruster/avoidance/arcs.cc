#include "pilot/families/thruster/avoidance/arcs.h"

#include "pilot/core/wide.h"

namespace sortie::pilot::thruster {
namespace {

struct ArcsTuning {
  // An edge lies this far outside its arc. Less, and rounding can put it inside; more closes narrow
  // gaps.
  float edge_rad = 2e-3F;
  // Edges nearer to each other than this are one way out. Higher fills the list with near copies.
  float same_cosine = 0.998F;
  // Widens an arc for what lies between its samples. At 1, its edge may graze the ball.
  float padding = 1.02F;
  // For a ship that is too near already, the danger is in coming nearer: the ball shrinks to this
  // share of its distance. From 1 up, the ship is inside it and no direction is free.
  float too_near_share = 0.97F;
};
constexpr ArcsTuning kArcs;

struct Interval {
  float from_s;
  float to_s;
};

// When, from `from_s` on, the ball's centre is within speed × time + offset of the origin. The
// distance is convex in time, so that is one interval, which may be empty or endless.
Interval WhileWithin(const Ball& ball, float speed_mps, float offset_m, float from_s) {
  constexpr Interval kEmpty{kFar, kFar};
  double a = double{ball.velocity.squaredNorm()} - Square(speed_mps);
  if (std::abs(a) < 1e-6 * Square(speed_mps)) a = -1e-6 * Square(speed_mps);
  const double b = double{ball.position.dot(ball.velocity)} - speed_mps * offset_m;
  const double c = double{ball.position.squaredNorm()} - Square(offset_m);
  const double discriminant = b * b - a * c;
  if (discriminant < 0) return a < 0 ? Interval{from_s, kFar} : kEmpty;
  const auto first = static_cast<float>((-b - std::sqrt(discriminant)) / a);
  const auto second = static_cast<float>((-b + std::sqrt(discriminant)) / a);
  if (a < 0) return {std::max(first, from_s), kFar};
  return second < from_s ? kEmpty : Interval{std::max(first, from_s), second};
}

// At any one moment, the directions that put the ship inside the ball are a cone. Their axes all
// lie on one great circle, so the cone around them all is found along it.
Arc Sweep(const Ball& ball, float speed_mps, const Interval& interval) {
  // Of the interval. The cones grow fastest at the two ends, and at the start of a long one.
  static const std::array<Wide, 2> kShares = [] {
    std::array<Wide, 2> shares{};
    for (size_t i = 0; i < 2 * kWidth; ++i) {
      const float share = static_cast<float>(i) / (2 * kWidth - 1);
      shares[i / kWidth][i % kWidth] = Square(std::sin(kPi / 2 * Square(share)));
    }
    return shares;
  }();
  const Vec3 first = UnitOr(ball.position + ball.velocity * interval.from_s, Vec3::UnitX());
  const Vec3 onward = UnitOr(Across(ball.velocity, first), first.unitOrthogonal());
  float low = kFar;
  float high = -kFar;
  for (const Wide shares : kShares) {
    const Wide time_s = interval.from_s + (interval.to_s - interval.from_s) * shares;
    const WideVec3 centre = WideVec3::All(ball.position) + WideVec3::All(ball.velocity) * time_s;
    const Wide away_m = centre.Norm();
    const Wide flown_m = speed_mps * time_s;
    const Wide haversine =
        Clamp((Square(ball.radius_m) - Square(flown_m - away_m)) / Max(4 * flown_m * away_m, 1e-9F),
              0, 1);
    const Wide half = 2 * Atan2(Sqrt(haversine), Sqrt(1 - haversine));
    const Wide angle = Atan2(Max(centre.Dot(onward), 0), centre.Dot(first));
    low = std::min(low, Least(angle - half));
    high = std::max(high, Most(angle + half));
  }
  const float middle = (low + high) / 2;
  return {first * std::cos(middle) + onward * std::sin(middle), kArcs.padding * (high - low) / 2};
}

// The cone that lies just outside an arc.
struct Edge {
  Edge() = default;
  explicit Edge(const Arc& arc)
      : axis(arc.axis),
        cosine(std::cos(arc.half_angle + kArcs.edge_rad)),
        sine(std::sin(arc.half_angle + kArcs.edge_rad)) {}

  Vec3 Towards(const Vec3& outward) const { return axis * cosine + outward * sine; }

  Vec3 axis;
  float cosine;
  float sine;
};

// Visits the directions in which the edges of two cones cross.
template <class Visit>
void VisitCrossings(const Edge& a, const Edge& b, Visit visit) {
  const float between = a.axis.dot(b.axis);
  // They lie side by side, or one within the other.
  if (std::abs(between - a.cosine * b.cosine) > a.sine * b.sine) return;
  const Vec3 across = a.axis.cross(b.axis);
  const float across2 = across.squaredNorm();
  if (across2 < 1e-8F) return;
  const Vec3 middle =
      a.axis * a.cosine + (b.axis - a.axis * between) * ((b.cosine - between * a.cosine) / across2);
  const float spare = 1 - middle.squaredNorm();
  if (spare < 0) return;
  for (const float side : {1.0F, -1.0F})
    visit(middle + across * (side * std::sqrt(spare / across2)));
}

}  // namespace

void Arcs::Add(const Arc& arc) {
  if (size_ < arcs_.size()) arcs_[size_++] = arc;
}

void Arcs::Add(Ball ball, float speed_mps, float horizon_s) {
  if (normal_) {
    const float off_m = ball.position.dot(*normal_);
    if (std::abs(off_m) >= ball.radius_m) return;
    ball = {Across(ball.position, *normal_), Across(ball.velocity, *normal_),
            std::sqrt(Square(ball.radius_m) - Square(off_m))};
  }
  ball.radius_m = std::min(ball.radius_m, kArcs.too_near_share * ball.position.norm());
  Interval reached = WhileWithin(ball, speed_mps, ball.radius_m, 0);
  reached.to_s = std::min(reached.to_s, horizon_s);
  const Interval passed = WhileWithin(ball, speed_mps, -ball.radius_m, ball.radius_m / speed_mps);
  for (const Interval& interval : {Interval{reached.from_s, std::min(reached.to_s, passed.from_s)},
                                   Interval{passed.to_s, reached.to_s}}) {
    if (interval.from_s >= interval.to_s) continue;
    Arc arc = Sweep(ball, speed_mps, interval);
    if (normal_) arc.axis = UnitOr(Across(arc.axis, *normal_), normal_->unitOrthogonal());
    Add(arc);
  }
}

bool Arcs::Blocks(const Vec3& direction) const {
  return std::ranges::any_of(all(), [&](const Arc& arc) { return arc.Holds(direction); });
}

Directions Arcs::Gaps(const Vec3& wanted) const {
  Directions found{};
  const auto offer = [&](const Vec3& direction) {
    const float nearness = direction.dot(wanted);
    if (found.size == Directions::kCapacity && found.list.back().dot(wanted) >= nearness) return;
    size_t at = 0;
    for (; at < found.size && found.list[at].dot(wanted) >= nearness; ++at) {
      if (found.list[at].dot(direction) > kArcs.same_cosine) return;
    }
    if (at == Directions::kCapacity || Blocks(direction)) return;
    found.size = std::min(found.size + 1, Directions::kCapacity);
    for (size_t i = found.size - 1; i > at; --i) found.list[i] = found.list[i - 1];
    found.list[at] = direction;
  };
  offer(wanted);
  std::array<Edge, kCapacity> edges;
  for (size_t i = 0; i < size_; ++i) {
    const Arc& arc = arcs_[i];
    const Edge& edge = edges[i] = Edge(arc);
    // A tie goes to the right, so that two ships that meet head on pass each other.
    const Vec3 right = UnitOr(arc.axis.cross(normal_.value_or(Vec3::UnitZ())), Vec3::UnitY());
    const Vec3 nearest = normal_ ? right : UnitOr(Across(wanted, arc.axis) + 1e-4F * right, right);
    offer(edge.Towards(nearest));
    offer(edge.Towards(-nearest));
    if (normal_) continue;
    if (arc.Holds(wanted)) {
      for (const float side : {1.0F, -1.0F}) offer(edge.Towards(arc.axis.cross(nearest) * side));
    }
    for (size_t j = 0; j < i; ++j) VisitCrossings(edge, edges[j], offer);
  }
  return found;
}

}  // namespace sortie::pilot::thruster
