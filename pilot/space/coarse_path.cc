#include "pilot/space/coarse_path.h"

#include <utility>

#include "pilot/space/leg_trace.h"
#include "pilot/space/polygon.h"
#include "pilot/space/route_smoothing.h"

namespace sortie::pilot {
namespace {

struct CoarsePathTuning {
  // Passes over the corners, and the points that cutting them may leave. Fewer leave a longer path.
  int rounds = 6;
  size_t most_points = 48;
  // A cut starts these shares of the way along a corner's legs, and must save this share of the
  // path. Smaller ones cost more than they save.
  std::array<double, 3> cut_shares = {0.5, 0.25, 0.1};
  double least_gain_share = 0.002;
  // A new leg keeps this many hull radii from walls, or this share of the room at its ends. More
  // leaves a longer path; less has the ship skim a planet.
  float leg_room_radii = 1.5F;
  float leg_room_share = 0.125F;
  // A new leg that takes more steps to trace is not used. More make a long tick.
  int most_trace_steps = 200;

  // A ship rejoins its path this many times further along than it is off. Less makes a kink; more
  // may be out of sight.
  double rejoin_ratio = 3;
  // A path serves until its goal has moved by this share of what is left of it. More flies the
  // wrong way for longer.
  double goal_moved_share = 0.2;
  // A stretch with less room than this, in hull radii, is blocked. From 1 up, one that only just
  // fits is refused.
  float blocked_radii = 0.7F;
  // A last leg of under this many hull radii is let off, since a goal may be by a wall.
  float last_leg_radii = 4;
  // The room that the points of a route are given back, in hull radii. Less shaves sharp corners.
  float corner_room_radii = 1.5F;
};
constexpr CoarsePathTuning kCoarsePath;

// From the nearest place on the path that can be seen from `via`. Empty if there is none.
std::vector<Position> RestOf(const LevelView& level, std::span<const Position> points,
                             const Position& via, Work& work) {
  size_t next = 0;
  Position nearest = via;
  for (size_t i = 1; i < points.size(); ++i) {
    const Position point = NearestOnSegment(points[i - 1], points[i], via);
    if (next > 0 && Distance(via, point) > Distance(via, nearest)) continue;
    ++work;
    if (!level.Sees(via, point)) continue;
    next = i;
    nearest = point;
  }
  if (next == 0) return {};
  const auto lead_m = static_cast<float>(kCoarsePath.rejoin_ratio * Distance(via, nearest));
  const Position ahead = Moved(nearest, Limited(Between(nearest, points[next]), lead_m));
  std::vector<Position> rest = {level.Sees(via, ahead) ? ahead : nearest};
  rest.insert(rest.end(), points.begin() + static_cast<ptrdiff_t>(next), points.end());
  return rest;
}

// Within a distance of its start, by something that was not there when it was found.
bool IsPathBlocked(const LevelView& level, std::span<const Position> points, float within_m,
                   float hull_radius_m, Work& work) {
  for (size_t i = 1; i < points.size() && within_m > 0; ++i) {
    const Vec3 leg = Between(points[i - 1], points[i]);
    if (i + 1 == points.size() && leg.norm() < kCoarsePath.last_leg_radii * hull_radius_m) break;
    LegTrace trace({points[i - 1], hull_radius_m},
                   {Moved(points[i - 1], Limited(leg, within_m)), hull_radius_m},
                   kCoarsePath.blocked_radii * hull_radius_m);
    if (trace.Run(level, kCoarsePath.most_trace_steps, work) == LegTrace::Status::kTouched)
      return true;
    within_m -= leg.norm();
  }
  return false;
}

// Smoothing draws a hairpin in against the edge that it turns round.
void WidenCorners(const LevelView& level, float hull_radius_m, Route& route, Work& work) {
  const float wanted_m = kCoarsePath.corner_room_radii * hull_radius_m;
  work += route.size();
  for (int i = 1; i + 1 < route.size(); ++i) {
    const Level::Surface near = level.Nearest(route.At(i), wanted_m);
    if (near.distance_m >= wanted_m) continue;
    const Vec3 push = near.away * (wanted_m - near.distance_m);
    if (level.Nearest(Moved(route.At(i), push), wanted_m).distance_m > near.distance_m)
      route.points[i] += push;
  }
}

}  // namespace

double LengthOf(std::span<const Position> points) {
  double length_m = 0;
  for (size_t i = 1; i < points.size(); ++i) length_m += (points[i] - points[i - 1]).norm();
  return length_m;
}

PathTightener::PathTightener(const LevelView& level, float hull_radius_m,
                             std::vector<Position> points)
    : level_(level),
      hull_radius_m_(hull_radius_m),
      points_(std::move(points)),
      least_gain_m_(kCoarsePath.least_gain_share * LengthOf(points_)) {}

bool PathTightener::IsClear(const Position& from, const Position& to, Work& work) const {
  ++work;
  if (!level_.Sees(from, to)) return false;
  const float look_m = Distance(from, to) + hull_radius_m_;
  const float from_m = level_.Nearest(from, look_m).distance_m;
  const float to_m = level_.Nearest(to, look_m).distance_m;
  work += 2;
  LegTrace trace({from, from_m}, {to, to_m},
                 std::max(kCoarsePath.leg_room_radii * hull_radius_m_,
                          kCoarsePath.leg_room_share * std::min(from_m, to_m)));
  return trace.Run(level_, kCoarsePath.most_trace_steps, work) == LegTrace::Status::kClear;
}

bool PathTightener::CutCorner(Work& work) {
  if (points_.size() >= kCoarsePath.most_points) return false;
  const Position corner = points_[corner_];
  for (const double share : kCoarsePath.cut_shares) {
    const Position in = corner + (points_[corner_ - 1] - corner) * share;
    const Position out = corner + (points_[corner_ + 1] - corner) * share;
    if (LengthVia(in, corner, out) - (out - in).norm() < least_gain_m_) break;
    if (!IsClear(in, out, work)) continue;
    points_[corner_] = out;
    points_.insert(points_.begin() + static_cast<ptrdiff_t>(corner_), in);
    return true;
  }
  return false;
}

bool PathTightener::Step(Work& work) {
  ++work;
  if (corner_ + 1 >= points_.size()) {
    corner_ = 1;
    return std::exchange(changed_, false) && ++round_ < kCoarsePath.rounds;
  }
  if (IsClear(points_[corner_ - 1], points_[corner_ + 1], work)) {
    points_.erase(points_.begin() + static_cast<ptrdiff_t>(corner_));
    changed_ = true;
  } else if (CutCorner(work)) {
    corner_ += 2;
    changed_ = true;
  } else {
    ++corner_;
  }
  return true;
}

std::optional<Route> RouteAlong(const LevelView& level, const CoarsePath& path,
                                const RouteRequest& request, Work& work) {
  std::vector<Position> rest = RestOf(level, path.points, request.via, work);
  const double moved_m = Distance(path.goal, request.goal);
  const bool same_goal = moved_m <= request.goal_radius_m / 2;
  if (rest.empty() || (!same_goal && moved_m > kCoarsePath.goal_moved_share * LengthOf(rest)))
    return std::nullopt;

  std::vector<Position> corners = {request.from, request.via};
  corners.insert(corners.end(), rest.begin(), rest.end());
  Route route;
  const bool whole = SmoothRoute(level, corners, request.hull_radius_m, route, work);
  float length_m = 0;
  for (int i = 1; i < route.size(); ++i) length_m += (route.points[i] - route.points[i - 1]).norm();
  if (IsPathBlocked(level, rest, length_m, request.hull_radius_m, work)) return std::nullopt;
  WidenCorners(level, request.hull_radius_m, route, work);
  route.end = whole && same_goal ? Route::End::kAtGoal : Route::End::kPartWay;
  route.onward = std::make_shared<const CoarsePath>(CoarsePath{std::move(rest), path.goal});
  return route;
}

}  // namespace sortie::pilot
