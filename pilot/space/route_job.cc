#include "pilot/space/route_job.h"

#include <utility>

#include "pilot/space/route_smoothing.h"

namespace sortie::pilot {
namespace {

struct RouteJobTuning {
  // Longer turns keep others waiting; shorter ones repeat work.
  std::array<Work, RouteJob::kTurns> turns = {4'000, 26'000, 90'000, 300'000, 2'000'000};
  // The octree search has stalled after this much work without getting a hull's radius nearer, and
  // counts as stalled from this turn on. Sooner slows searches in streets; later, long ways round.
  Work stall_work = 1000;
  size_t always_stalled_turn = 2;
  // The octree's routes suit streets better, so before a coarse path is taken its search is given
  // this many times the coarse one's work, within these limits. More keeps the ship waiting.
  Work patience_ratio = 2;
  Work least_patience = 25'000;
  Work most_patience = 100'000;
  // What one turn may add to the octree and hold itself, and what a coarse search may hold. More
  // drives out other ships' octrees; less gives up sooner.
  size_t most_turn_bytes = 14 << 20;
  size_t most_coarse_bytes = 4 << 20;
  // Tight places that one request searches again for. Fewer, and it is sent through one; more, and
  // it waits longer.
  int max_pinches = 8;
  // Rooms that are handed over at once. Fewer, and a pilot has to ask again sooner.
  size_t rooms_per_route = 60;
  // Pushes that may move a point clear of the terrain. Fewer fail in a gully.
  int lifts = 6;
};
constexpr RouteJobTuning kRouteJob;

// The octree knows nothing of terrain, so its free spots may be in the ground or too near it.
std::optional<Position> ClearOfTerrain(const LevelView& level, const Position& spot,
                                       float radius_m) {
  Position point = spot;
  point.z() = std::max(point.z(), level.GroundHeight(point) + radius_m);
  for (int i = 0; i < kRouteJob.lifts; ++i) {
    const Level::Surface near = level.Nearest(point, radius_m);
    if (near.distance_m > 0.99F * radius_m)
      return level.Sees(spot, point, Solid::kStructures) ? std::optional(point) : std::nullopt;
    point = Moved(point, near.away * (1.1F * radius_m - near.distance_m));
  }
  return std::nullopt;
}

}  // namespace

RouteJob::RouteJob(const Level& level, const RouteRequest& request, Work& work)
    : level_(level, request.plane, request.fences_for, request.sieve),
      request_(request),
      work_(work) {}

Work RouteJob::turn_allowance() const { return kRouteJob.turns[turn_]; }

size_t RouteJob::bytes() const {
  return (now_ ? now_->search.bytes() : 0) + (coarse_ ? coarse_->bytes() : 0);
}

bool RouteJob::Follow(const CoarsePath& path) {
  std::optional<Route> route = RouteAlong(level_, path, request_, work_);
  if (!route) return false;
  followed_ = std::make_unique<Route>(*std::move(route));
  return true;
}

void RouteJob::BeginTurn(SpaceCache& spaces) {
  ++work_;
  // In a changed level, a shorter way may have opened, so the octree search has one turn first.
  if (request_.onward && !request_.level_changed && Follow(*std::exchange(request_.onward, {})))
    return;
  FreeSpace& space = spaces.Acquire(request_);
  now_ = std::make_unique<Turn>(Turn{spaces, space, space.bytes(), RouteSearch(space, request_)});
}

void RouteJob::Abandon() {
  if (now_) now_->spaces.Release(now_->space);
  now_.reset();
}

void RouteJob::StepOctreeSearch() {
  const Work before = work_++;
  now_->search.Step();
  const Work spent = work_ - before;
  octree_work_ += spent;
  now_->stalled += spent;
  if (now_->search.nearest_m() < nearest_m_ - request_.hull_radius_m) {
    nearest_m_ = now_->search.nearest_m();
    now_->stalled = 0;
  }
  stalled_ = now_->stalled > kRouteJob.stall_work;
  if (stalled_ || turn_ >= kRouteJob.always_stalled_turn) now_->owed += spent;
  if (now_->search.status() == RouteSearch::Status::kWalledIn) NoteWalledIn();
}

// The goal itself cannot be reached. What is left is to search for somewhere near enough.
void RouteJob::NoteWalledIn() {
  if (!std::exchange(walled_in_, true) && now_->search.goal()) coarse_.reset();
}

bool RouteJob::CanSearchCoarsely() const {
  return !coarse_failed_ && level_.felt().empty() &&
         (!coarse_ || coarse_->status() == CoarseSearch::Status::kSearching);
}

void RouteJob::StepCoarseSearch() {
  const Work before = work_++;
  if (coarse_) {
    coarse_->Step(work_);
    coarse_failed_ = coarse_->bytes() > kRouteJob.most_coarse_bytes ||
                     coarse_->status() == CoarseSearch::Status::kUndecided;
    if (coarse_failed_) coarse_.reset();
  } else {
    const float radius_m = request_.hull_radius_m;
    const auto start = ClearOfTerrain(level_, now_->search.start(), radius_m);
    const auto goal = walled_in_ ? std::nullopt : now_->search.goal();
    const auto end = goal ? ClearOfTerrain(level_, *goal, radius_m) : std::nullopt;
    coarse_failed_ = !start || (goal && !end);
    if (!coarse_failed_)
      coarse_ = std::make_unique<CoarseSearch>(level_, request_, *start, end, work_);
  }
  coarse_work_ += work_ - before;
  now_->owed -= work_ - before;
}

bool RouteJob::IsUnreachable() const {
  const auto coarse = coarse_ ? coarse_->status() : CoarseSearch::Status::kSearching;
  const RouteSearch::Status status = now_->search.status();
  if (coarse == CoarseSearch::Status::kUnreachable || status == RouteSearch::Status::kUnreachable)
    return true;
  // Felt points never show more than that a goal seems to be walled in.
  return status == RouteSearch::Status::kWalledIn &&
         (coarse == CoarseSearch::Status::kFoundTight || !level_.felt().empty());
}

bool RouteJob::Step() {
  if (!now_ || IsUnreachable()) return false;
  const RouteSearch::Status status = now_->search.status();
  const bool searching = status == RouteSearch::Status::kSearching;
  const Work before = work_;
  if (CanSearchCoarsely() &&
      (searching ? now_->owed > 0 : status == RouteSearch::Status::kWalledIn)) {
    StepCoarseSearch();
  } else if (searching) {
    StepOctreeSearch();
  } else {
    return false;
  }
  now_->spent += work_ - before;
  return now_->spent < turn_allowance() && !TakesCoarsePath() &&
         now_->space.bytes() + now_->search.bytes() < now_->space_bytes + kRouteJob.most_turn_bytes;
}

bool RouteJob::TakesCoarsePath() const {
  if (!coarse_) return false;
  if (coarse_->status() == CoarseSearch::Status::kFoundTight) return is_long();
  if (coarse_->status() != CoarseSearch::Status::kFound) return false;
  return walled_in_ ||
         octree_work_ >= std::clamp(kRouteJob.patience_ratio * coarse_work_,
                                    kRouteJob.least_patience, kRouteJob.most_patience);
}

RouteJob::Result RouteJob::Conclude() {
  using Status = RouteSearch::Status;
  const Status status = now_->search.status();
  if (status == Status::kNoRoomAtStart) return {Route(), true};
  const bool found = status == Status::kFound;
  const bool unreachable = !found && IsUnreachable();
  if (unreachable && std::exchange(request_.keep_level, false)) return {};
  if (!found && !unreachable) {
    if (request_.onward && Follow(*std::exchange(request_.onward, {}))) return {};
    if (TakesCoarsePath()) {
      if (Follow(std::exchange(coarse_, nullptr)->path())) return {};
      coarse_failed_ = true;
    }
    // So early, the nearest place says little of the way.
    if (turn_ == 0) {
      ++turn_;
      return {};
    }
  }

  Route route;
  std::vector<Position> corners;
  const LevelView& level = now_->space.level();
  bool whole = now_->search.Corners(kRouteJob.rooms_per_route, corners);
  whole = SmoothRoute(level, corners, request_.hull_radius_m, route, work_) && whole;
  if (found) {
    // The octree knows only what fits, so a route that barely does is searched for again.
    const auto pinch = pinches_ < kRouteJob.max_pinches && level.felt().empty()
                           ? FindPinch(level, route, request_.hull_radius_m, work_)
                           : std::nullopt;
    if (pinch && now_->space.MarkTight(*pinch)) {
      ++pinches_;
      return {};
    }
    if (whole) route.end = Route::End::kAtGoal;
  } else if (unreachable) {
    route.end = Route::End::kUnreachable;
  } else if (!is_long()) {
    if (++turn_ + 1 == kTurns) request_.keep_level = false;
    return {std::move(route), false};
  } else if (whole) {
    route.end = Route::End::kOutOfAllowance;
  }
  return {std::move(route), true};
}

RouteJob::Result RouteJob::EndTurn() {
  Result result = now_ ? Conclude() : Result();
  Abandon();
  return followed_ ? Result{*followed_, true} : result;
}

}  // namespace sortie::pilot
