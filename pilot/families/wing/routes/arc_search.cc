#include "pilot/families/wing/routes/arc_search.h"

namespace sortie::pilot::wing {
namespace {

struct ArcSearchTuning {
  // The most arcs that it keeps. Fewer give up in a maze; more take memory.
  size_t most_nodes = 4000;
  // The rest of the way counts this many times. Nearer to 1, it searches far longer; more finds
  // longer routes.
  float greed = 1.5F;
  // In arcs' lengths, the cost of the tightest turn, and of rolling into it. Less wanders and banks
  // steeply where it need not; more searches longer in a winding valley.
  float turn_cost = 0.3F;
  float roll_cost = 0.5F;
  // The turn changes by at most this share of the tightest from one arc to the next. More leaves no
  // time to roll.
  float most_roll = 1.05F;
  // Within this many turn radii, it tries the one arc that passes through the goal. Fewer miss it.
  float homing_radii = 3;
  // It passes within this share of the goal's radius, in height. Nearer to 1, it may just miss.
  float arrival_share = 0.5F;
  // Arriving with no room to circle costs this many turn radii. Less arrives facing a wall; more
  // searches long for room that a narrow valley does not have.
  float cramped_radii = 2;
  // A place is searched again if it is reached this many arcs' climb higher, or descent lower. Less
  // searches the same ground over and over; more finds no spiral.
  float new_height_arcs = 6;
  float least_new_height_m = 10;
  // An arc's floor is sought in steps that begin at this share of the margin and grow by this.
  // Finer costs rays; coarser flies higher.
  float first_rise = 0.3F;
  float rise_growth = 1.7F;
  // A route that stops short is at least this many arcs. Fewer end before the next is ready.
  float least_arcs = 6;
  // After this many arcs that lead no nearer, it circles for height at the best place so far, and
  // looks on from there, up to this often. Fewer arcs circle where there was a way; more take long.
  size_t stalled_nodes = 400;
  int most_circles = 8;
  // Such a circle is this share of the tightest if that fits, and must gain or lose this much.
  // Tighter climbs less.
  float circling_turn = 0.7F;
  float least_circle_gain_m = 20;
  // It counts this share of its distance from the goal again, and more if it is to stay near. Less
  // goes a long way off to climb; more leads into dead ends.
  float tether = 0.3F;
  float near_tether = 0.6F;
  // The work of offering an end's arcs, in rays.
  int expanding_work = 5;
};
constexpr ArcSearchTuning kArcSearch;

// Gives the points the heights of a string that is pulled tight over them.
void PullTight(std::vector<AirRoute::Point>& points) {
  const auto slope = [&](size_t from, size_t to) {
    return (points[to].at.z() - points[from].at.z()) /
           std::max(points[to].along_m - points[from].along_m, 1e-2F);
  };
  std::vector<size_t> corners;
  for (size_t i = 0; i < points.size(); ++i) {
    while (corners.size() > 1 &&
           slope(corners.end()[-2], corners.back()) <= slope(corners.back(), i))
      corners.pop_back();
    corners.push_back(i);
  }
  for (size_t corner = 1; corner < corners.size(); ++corner) {
    const AirRoute::Point& from = points[corners[corner - 1]];
    const float gradient = slope(corners[corner - 1], corners[corner]);
    for (size_t i = corners[corner - 1] + 1; i < corners[corner]; ++i)
      points[i].at.z() = from.at.z() + gradient * (points[i].along_m - from.along_m);
  }
}

}  // namespace

ArcSearch::ArcSearch(const Errand& errand, const Arcs& arcs, const ArcEnd& start,
                     Corridor& corridor)
    : errand_(errand),
      arcs_(arcs),
      first_margin_(corridor.MarginAt(start.at, errand.margin)),
      last_margin_(corridor.MarginAt(errand.goal, errand.margin)),
      highest_m_(
          std::max({errand.roof_m - errand.margin.beside_m, start.at.z(), errand.goal.z()})) {
  const float height_m = start.at.z();
  nodes_.push_back({start, height_m, height_m, std::max(height_m, errand.goal.z()), 0, kNoNode});
}

Margin ArcSearch::MarginAt(const ArcEnd& end) const {
  const float gone_m = end.length_m - nodes_[0].end.length_m;
  const float to_go_m = std::max(Flat(errand_.goal - end.at).norm() - arcs_.step_m(), 0.0F);
  return first_margin_
      .Grown(gone_m, std::max(arcs_.Gradient(end.at.z(), 0), 0.0F) / 2, errand_.margin)
      .Least(last_margin_.Grown(to_go_m, Errand::kDescent / 4, errand_.margin));
}

ArcSearch::Node ArcSearch::Extend(const Offer& offer) const {
  const Node& from = nodes_[offer.parent];
  Node node = from;
  node.end = arcs_.After(from.end, offer.turn, offer.length_m);
  node.end.at.z() = std::min(node.end.at.z(), highest_m_);
  node.lowest_m = std::min(std::max(from.lowest_m - Errand::kDescent * offer.length_m,
                                    std::min(nodes_[0].lowest_m, errand_.goal.z())),
                           node.end.at.z());
  node.cost_m += offer.length_m * (1 + kArcSearch.turn_cost * Square(offer.turn) +
                                   kArcSearch.roll_cost * std::abs(offer.turn - from.end.turn));
  node.parent = offer.parent;
  node.arrives = offer.arrives;
  return node;
}

bool ArcSearch::IsNew(const Node& node) const {
  const auto found = seen_.find(arcs_.KeyOf(node.end));
  if (found == seen_.end()) return true;
  const float way_m = kArcSearch.new_height_arcs * arcs_.step_m();
  return node.end.at.z() >
             found->second.highest_m + std::max(way_m * arcs_.Gradient(node.end.at.z(), 1),
                                                kArcSearch.least_new_height_m) ||
         node.lowest_m < found->second.lowest_m - way_m * Errand::kDescent / 2;
}

bool ArcSearch::IsLongEnough(const Node& node) const {
  return node.end.length_m - nodes_[0].end.length_m >= kArcSearch.least_arcs * arcs_.step_m();
}

bool ArcSearch::Clears(Corridor& corridor, Node& node) const {
  const Vec3& from = nodes_[node.parent].end.at;
  const Vec3& to = node.end.at;
  const Margin margin = MarginAt(nodes_[node.parent].end);
  const float ground_m = corridor.Ground(to, errand_.roof_m) + margin.below_m;
  if (ground_m > to.z()) return false;
  float floor_m = std::max(node.lowest_m, ground_m);
  const auto is_clear_at = [&](float height_m) {
    return corridor.IsClear(AtHeight(from, height_m), AtHeight(to, height_m), margin);
  };
  const float level_m = std::min(from.z(), to.z());
  if (floor_m > level_m || !is_clear_at(floor_m)) {
    if (!corridor.IsClear(from, to, margin)) return false;
    float rise_m = kArcSearch.first_rise * errand_.margin.below_m;
    for (floor_m += rise_m; floor_m < level_m && !is_clear_at(floor_m); floor_m += rise_m)
      rise_m *= kArcSearch.rise_growth;
  }
  node.floor_m = node.lowest_m = std::min(floor_m, to.z());
  node.cost_m += Chart::ClimbCost(node.peak_m, node.floor_m);
  node.peak_m = std::max(node.peak_m, node.floor_m);
  return true;
}

bool ArcSearch::Arrives(Corridor& corridor, Node& node) const {
  const Node& parent = nodes_[node.parent];
  const float height_m = std::clamp(errand_.goal.z(), node.lowest_m, node.end.at.z());
  if (std::abs(height_m - errand_.goal.z()) > kArcSearch.arrival_share * errand_.radius_m)
    return false;
  node.floor_m = node.end.at.z() = height_m;
  const Vec3 from =
      AtHeight(parent.end.at, std::clamp(height_m, parent.lowest_m, parent.end.at.z()));
  if (!corridor.IsClear(from, node.end.at, MarginAt(node.end))) return false;
  const float radius_m = arcs_.RadiusAt(height_m);
  if (corridor.SideToCircle(node.end.at, node.end.heading, radius_m, last_margin_) == 0)
    node.cost_m += kArcSearch.cramped_radii * radius_m;
  return true;
}

float ArcSearch::Rest(const Chart& chart, const Node& node) const {
  const float radius_m = arcs_.RadiusAt(node.end);
  const float off_m = std::max(node.lowest_m - errand_.goal.z(), 0.0F) -
                      kArcSearch.arrival_share * errand_.radius_m;
  if (node.arrives) return 0;
  // A goal inside its turn, or too far below, takes most of a circle.
  const Vec3 line = Flat(errand_.goal - node.end.at);
  const float aside_m = std::abs(Along(node.end.heading).cross(line).z());
  const bool is_inside = line.squaredNorm() < 2 * radius_m * aside_m;
  return std::max({chart.From(node.end, node.peak_m, radius_m).cost_m, off_m / Errand::kDescent,
                   is_inside ? 2 * kPi * radius_m : 0}) +
         (errand_.stays_near ? kArcSearch.near_tether : kArcSearch.tether) * line.norm();
}

void ArcSearch::Expand(const Chart& chart, int index) {
  const Node& node = nodes_[index];
  const auto offer = [&](float turn, float length_m, bool arrives) {
    if (std::abs(turn) > 1 || std::abs(turn - node.end.turn) > kArcSearch.most_roll) return;
    Offer one{0, index, turn, length_m, arrives};
    const Node next = Extend(one);
    if (!arrives && !IsNew(next)) return;
    const float rest_m = Rest(chart, next);
    one.promise_m = next.cost_m + kArcSearch.greed * rest_m;
    if (rest_m < kFar) open_.push(one);
  };
  const float step_m = arcs_.step_m();
  for (const float turn : {0.0F, 0.5F, -0.5F, 1.0F, -1.0F}) offer(turn, step_m, false);

  // And the arc through the goal, or one that eases towards where the chart points.
  const float radius_m = arcs_.RadiusAt(node.end);
  const bool is_near = Flat(errand_.goal - node.end.at).norm() < kArcSearch.homing_radii * radius_m;
  const Vec3 line = Flat(
      (is_near ? errand_.goal : chart.From(node.end, node.peak_m, radius_m).towards) - node.end.at);
  const float off = LeftTurn(node.end.heading, HeadingOf(line));
  if (std::abs(off) > kPi / 2 || line.norm() < 1) return;
  const float length_m = line.norm() / CosineAndSineShare(Square(off)).second;
  const bool arrives = is_near && length_m < 1.5F * step_m;
  offer(2 * std::sin(off) / line.norm() * radius_m, arrives ? length_m : step_m, arrives);
}

int ArcSearch::Keep(const Node& node) {
  const Heights heights{node.lowest_m, node.end.at.z()};
  Heights& seen = seen_.try_emplace(arcs_.KeyOf(node.end), heights).first->second;
  seen = {std::min(seen.lowest_m, heights.lowest_m), std::max(seen.highest_m, heights.highest_m)};
  nodes_.push_back(node);
  return static_cast<int>(nodes_.size()) - 1;
}

void ArcSearch::NoteBest(const Chart& chart, int index) {
  const Node& node = nodes_[index];
  best_ = index;
  best_rest_m_ = Rest(chart, node);
  best_needs_m_ =
      std::max(chart.From(node.end, node.peak_m, 0).peak_m, node.peak_m) + errand_.margin.below_m;
  gained_at_ = nodes_.size();
}

// The chart is too coarse to know every crest, so the search may be led to one that it is too low
// for.
void ArcSearch::Circle(const Chart& chart, Corridor& corridor) {
  gained_at_ = nodes_.size();
  const Node from = nodes_[best_];
  for (const float turn : {kArcSearch.circling_turn, -kArcSearch.circling_turn, 1.0F, -1.0F}) {
    if (std::abs(turn - from.end.turn) > kArcSearch.most_roll) continue;
    Node node = from;
    int last = best_;
    bool fits = true;
    while (fits && std::abs(node.end.heading - from.end.heading) < 2 * kPi) {
      node = Extend({0, last, turn, arcs_.step_m(), false});
      fits = Clears(corridor, node);
      nodes_.push_back(node);
      last = static_cast<int>(nodes_.size()) - 1;
    }
    if (!fits || std::max(node.end.at.z() - from.end.at.z(), from.lowest_m - node.lowest_m) <
                     kArcSearch.least_circle_gain_m) {
      nodes_.resize(gained_at_, from);
      continue;
    }
    open_ = {};
    for (size_t i = (gained_at_ + nodes_.size()) / 2; i < nodes_.size(); ++i)
      Expand(chart, static_cast<int>(i));
    ++circles_;
    NoteBest(chart, last);
    return;
  }
}

bool ArcSearch::Run(const Chart& chart, Corridor& corridor, int work) {
  if (!std::exchange(has_begun_, true)) Expand(chart, 0);
  while (!open_.empty() && nodes_.size() < kArcSearch.most_nodes) {
    if (corridor.work() >= work) return false;
    const Offer offer = open_.top();
    open_.pop();
    if (offer.length_m == 0) {
      arrival_ = offer.parent;
      return true;
    }
    corridor.Spend(1);
    Node node = Extend(offer);
    if (!(node.arrives ? Arrives(corridor, node) : IsNew(node) && Clears(corridor, node))) continue;
    const int index = Keep(node);
    // One with no room to circle waits its turn, in case there is a better.
    if (node.arrives) {
      if (arrival_ == kNoNode) arrival_ = index;
      open_.push({node.cost_m, index, 0, 0, true});
      continue;
    }
    if (Rest(chart, node) < best_rest_m_ - arcs_.step_m() / 2 && IsLongEnough(node) &&
        corridor.SideToCircle(node.end.at, node.end.heading, arcs_.RadiusAt(node.end),
                              errand_.margin) != 0) {
      NoteBest(chart, index);
      if (chart.LeavesAt(node.end.at)) return true;
    }
    corridor.Spend(kArcSearch.expanding_work);
    Expand(chart, index);
    if (nodes_.size() < gained_at_ + kArcSearch.stalled_nodes) continue;
    if (arrival_ != kNoNode) return true;
    if (best_ != kNoNode && circles_ < kArcSearch.most_circles) Circle(chart, corridor);
  }
  return true;
}

ArcSearch::Result ArcSearch::Best() const {
  int last = arrival_ != kNoNode ? arrival_ : best_;
  // In a narrow valley there may be nowhere to circle yet, and it goes as far as it has seen.
  const bool is_cramped = last == kNoNode;
  if (is_cramped) {
    const auto furthest =
        std::ranges::max_element(nodes_, {}, [](const Node& node) { return node.end.length_m; });
    if (!IsLongEnough(*furthest)) return {};
    last = static_cast<int>(furthest - nodes_.begin());
  }
  Result result{.arrives = nodes_[last].arrives,
                .beyond_m = nodes_[last].arrives ? 0 : best_rest_m_};
  std::vector<float> highest_m;
  float least_m = -kFar;
  // One that stops short ends as high as the rest of the way needs.
  float next_floor_m = result.arrives ? -kFar : is_cramped ? kFar : best_needs_m_;
  for (int i = last; i != kNoNode; i = nodes_[i].parent) {
    const Node& node = nodes_[i];
    const float top_m = node.end.at.z();
    least_m = std::min(std::max({least_m, node.floor_m, next_floor_m}), top_m);
    result.points.push_back(
        {AtHeight(node.end.at, least_m), node.end.heading, node.end.length_m, least_m});
    highest_m.push_back(top_m);
    next_floor_m = node.floor_m;
    if (node.parent == kNoNode) break;
    const ArcEnd& before = nodes_[node.parent].end;
    least_m -= arcs_.After(before, node.end.turn, node.end.length_m - before.length_m).at.z() -
               before.at.z();
  }
  std::ranges::reverse(result.points);
  std::ranges::reverse(highest_m);
  PullTight(result.points);
  for (size_t i = 0; i < highest_m.size(); ++i) {
    AirRoute::Point& point = result.points[i];
    point.at.z() = std::min(point.at.z(), highest_m[i]);
  }
  return result;
}

}  // namespace sortie::pilot::wing
