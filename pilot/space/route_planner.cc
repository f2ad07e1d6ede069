#include "pilot/space/route_planner.h"

#include "pilot/space/route_smoothing.h"

namespace sortie::pilot {
namespace {

constexpr Work kFirstTurn = 30'000;
// A search that needs more than this takes its goal for unreachable.
constexpr Work kLastTurn = 64 * kFirstTurn;
constexpr int kMaxPinches = 8;
constexpr size_t kMaxSpaces = 8;
constexpr size_t kMaxRooms = 500'000;
constexpr size_t kMaxHeldChanges = 512;
constexpr size_t kRoomsPerRoute = 60;

bool IsAlike(const std::optional<Slice>& a, const std::optional<Slice>& b) {
  if (!a || !b) return !a && !b;
  return a->axis == b->axis &&
         std::abs(a->at_m - b->at_m) + std::abs(a->half_m - b->half_m) < a->half_m / 4;
}

}  // namespace

void RoutePlanner::Submit(ShipHandle ship, const RouteRequest& request) {
  queue_.push_back({ship, request, kFirstTurn});
}

void RoutePlanner::LevelChanged(std::span<const Bounds> places) {
  if (spaces_.empty()) return;
  for (const Bounds& place : places) {
    const auto overlapping = std::ranges::find_if(changed_, [&](const Bounds& held) {
      const Position margin = Position::Constant(1);
      const auto volume = [&](const Bounds& box) { return (box.sizes() + margin).prod(); };
      return volume(held.merged(place)) < 1.5 * std::max(volume(held), volume(place));
    });
    if (overlapping != changed_.end()) {
      overlapping->extend(place);
    } else if (changed_.size() < kMaxHeldChanges) {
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
  spaces_.remove_if([](const FreeSpace& space) { return space.room_count() > kMaxRooms; });

  // Hulls within a few percent of each other share a space.
  const float radius_m = std::exp2(std::ceil(std::log2(request.hull_radius_m) * 16) / 16);
  const auto found = std::ranges::find_if(spaces_, [&](const FreeSpace& space) {
    return space.radius_m() == radius_m && IsAlike(space.level().slice(), request.plane) &&
           space.level().fences_for() == request.fences_for;
  });
  if (found != spaces_.end()) {
    spaces_.splice(spaces_.begin(), spaces_, found);
  } else {
    if (spaces_.size() == kMaxSpaces) spaces_.pop_back();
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
  const bool is_final = status != Status::kSearching || ticket.turn >= kLastTurn;

  Route route;
  if (status != Status::kNoRoomAtStart) {
    const LevelView& level = spaces_.front().level();
    bool whole = search_.Corners(kRoomsPerRoute, corners_);
    whole = SmoothRoute(level, corners_, ticket.request.hull_radius_m, route, done_) && whole;
    // The octree knows only what fits, so a route that barely does is searched for again.
    const auto pinch =
        status == Status::kFound && ticket.pinches < kMaxPinches && level_.felt().empty()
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
