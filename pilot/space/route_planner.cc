#include "pilot/space/route_planner.h"

#include "pilot/space/route_smoothing.h"

namespace sortie::pilot {
namespace {

struct RoutePlannerTuning {
  // A search's first turn, which doubles each time. Longer keeps others waiting; shorter repeats
  // work.
  Work first_turn = 30'000;
  // A search that needs more than so many of those takes its goal for unreachable. Fewer, and far
  // goals are given up.
  Work last_turn_ratio = 64;
  // Tight places that one request searches again for. Fewer, and it is sent through one; more, and
  // it waits longer.
  int max_pinches = 8;
  // Octrees that are kept, and the rooms in each. More take memory; fewer are built again more
  // often.
  size_t max_spaces = 8;
  size_t max_rooms = 500'000;
  // Hull sizes are rounded up to so many for each doubling. Fewer share more octrees, and lose
  // tight gaps.
  float sizes_per_octave = 16;
  // Changes to the level that are kept apart, and the growth in volume at which two are merged.
  // With fewer changes or more growth, more of the octree is thrown away.
  size_t max_held_changes = 512;
  double merge_volume_ratio = 1.5;
  // Rooms that are handed over at once. Fewer, and a pilot has to ask again sooner.
  size_t rooms_per_route = 60;
};
constexpr RoutePlannerTuning kRoutePlanner;

bool IsAlike(const std::optional<Slice>& a, const std::optional<Slice>& b) {
  if (!a || !b) return !a && !b;
  return a->axis == b->axis &&
         std::abs(a->at_m - b->at_m) + std::abs(a->half_m - b->half_m) < a->half_m / 4;
}

}  // namespace

void RoutePlanner::Submit(ShipHandle ship, const RouteRequest& request) {
  queue_.push_back({ship, request, kRoutePlanner.first_turn});
}

size_t RoutePlanner::bytes() const {
  constexpr size_t kBytesPerRoom = 350;  // With its doors, its cell and a search's visit.
  size_t rooms = 0;
  for (const FreeSpace& space : spaces_) rooms += space.room_count();
  return rooms * kBytesPerRoom + queue_.capacity() * sizeof(Ticket);
}

void RoutePlanner::LevelChanged(std::span<const Bounds> places) {
  if (spaces_.empty()) return;
  for (const Bounds& place : places) {
    const auto overlapping = std::ranges::find_if(changed_, [&](const Bounds& held) {
      const Position margin = Position::Constant(1);
      const auto volume = [&](const Bounds& box) { return (box.sizes() + margin).prod(); };
      return volume(held.merged(place)) <
             kRoutePlanner.merge_volume_ratio * std::max(volume(held), volume(place));
    });
    if (overlapping != changed_.end()) {
      overlapping->extend(place);
    } else if (changed_.size() < kRoutePlanner.max_held_changes) {
      changed_.push_back(place);
    } else {
      changed_.back().extend(place);
    }
  }
}

FreeSpace& RoutePlanner::SpaceFor(const RouteRequest& request) {
  for (FreeSpace& space : spaces_) {
    for (const Bounds& place : changed_) space.Forget(place);
  }
  changed_.clear();
  spaces_.remove_if(
      [](const FreeSpace& space) { return space.room_count() > kRoutePlanner.max_rooms; });

  // Hulls within a few percent of each other share a space.
  const float radius_m =
      std::exp2(std::ceil(std::log2(request.hull_radius_m) * kRoutePlanner.sizes_per_octave) /
                kRoutePlanner.sizes_per_octave);
  const auto found = std::ranges::find_if(spaces_, [&](const FreeSpace& space) {
    return space.radius_m() == radius_m && IsAlike(space.level().slice(), request.plane) &&
           space.level().fences_for() == request.fences_for;
  });
  if (found != spaces_.end()) {
    spaces_.splice(spaces_.begin(), spaces_, found);
  } else {
    if (spaces_.size() == kRoutePlanner.max_spaces) spaces_.pop_back();
    spaces_.emplace_front(LevelView(level_, request.plane, request.fences_for), radius_m, done_);
  }
  return spaces_.front();
}

bool RoutePlanner::StartNext(IsWanted is_wanted) {
  while (queue_head_ < queue_.size() && !active_) {
    if (is_wanted(queue_[queue_head_])) active_ = queue_[queue_head_];
    ++queue_head_;
  }
  if (2 * queue_head_ >= queue_.size()) {
    queue_.erase(queue_.begin(), queue_.begin() + static_cast<ptrdiff_t>(queue_head_));
    queue_head_ = 0;
  }
  if (!active_) return false;
  turn_ends_ = done_ + active_->turn;
  search_.Start(SpaceFor(active_->request), active_->request);
  return true;
}

void RoutePlanner::EndTurn(Deliver deliver) {
  using Status = RouteSearch::Status;
  Ticket ticket = *std::exchange(active_, std::nullopt);
  const Status status = search_.status();
  if (status == Status::kUnreachable && std::exchange(ticket.request.keep_level, false))
    return queue_.push_back(ticket);
  const bool is_final = status != Status::kSearching ||
                        ticket.turn >= kRoutePlanner.last_turn_ratio * kRoutePlanner.first_turn;

  Route route;
  if (status != Status::kNoRoomAtStart) {
    const LevelView& level = spaces_.front().level();
    bool whole = search_.Corners(kRoutePlanner.rooms_per_route, corners_);
    whole = SmoothRoute(level, corners_, ticket.request.hull_radius_m, route, done_) && whole;
    // The octree knows only what fits, so a route that barely does is searched for again.
    const auto pinch = status == Status::kFound && ticket.pinches < kRoutePlanner.max_pinches &&
                               level_.felt().empty()
                           ? FindPinch(level, route, ticket.request.hull_radius_m, done_)
                           : std::nullopt;
    if (pinch && spaces_.front().MarkTight(*pinch)) {
      ++ticket.pinches;
      return queue_.push_back(ticket);
    }
    if (status == Status::kFound) {
      route.end = whole ? Route::End::kAtGoal : Route::End::kPartWay;
    } else if (is_final) {
      route.end = Route::End::kUnreachable;
    }
  }
  deliver(ticket, route, is_final);
  if (is_final) return;
  ticket.turn *= 2;
  queue_.push_back(ticket);
}

void RoutePlanner::Run(Work allowance, IsWanted is_wanted, Deliver deliver) {
  // Work done beyond the last allowance is paid back; what was not used is not saved up.
  allowed_ = std::min(allowed_, done_) + allowance;
  if (active_ && !is_wanted(*active_)) active_.reset();
  while (done_ < allowed_ && (active_ || StartNext(is_wanted))) {
    if (search_.status() == RouteSearch::Status::kSearching && done_ < turn_ends_) {
      search_.Step();
      ++done_;
    } else {
      EndTurn(deliver);
    }
  }
}

}  // namespace sortie::pilot
