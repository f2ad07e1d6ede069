#include "pilot/space/route_search.h"

namespace sortie::pilot {
namespace {

// A narrow door costs up to this much more per metre, which keeps routes in the wide streets.
constexpr float kNarrowCost = 0.7F;
// The detour that is worth flying to avoid a place that the hull barely fits through.
constexpr float kTightTollRadii = 40;
// Above 1, the search is quicker and its route a little longer.
constexpr float kGreed = 1.35F;
constexpr float kLevelSlackRadii = 2.1F;
constexpr int kFloodAfterExpansions = 100;
constexpr int kExpansionsPerFloodStep = 4;
// Spent on getting near a goal that is known to be walled in, in case near is enough.
constexpr int kWalledInExpansions = 1500;
constexpr int kPocketRooms = 30;
constexpr float kRoomyRadii = 1.5F;

}  // namespace

RouteSearch::Visit& RouteSearch::VisitOf(Room room) {
  if (room >= visits_.size()) visits_.resize(space_->room_count());
  return visits_[room];
}

void RouteSearch::Start(FreeSpace& space, const RouteRequest& request) {
  space_ = &space;

  request_ = request;
  ++number_;
  expansions_ = 0;
  open_.clear();
  flood_.clear();
  flooded_ = 0;

  const bool covered = space.Covers(request.via) && space.Covers(request.goal);
  const auto start = covered ? space.Locate(request.via) : std::nullopt;
  status_ = start ? Status::kSearching : Status::kNoRoomAtStart;
  if (!start) return;
  if (request.stuck_at) space.MarkTight(*request.stuck_at);
  nearest_ = start->room;
  Reach(start->room, start->room, start->position, 0);

  goal_ = space.Locate(request.goal);
  flooding_ = goal_.has_value();
  walled_in_ = !goal_;
  if (!goal_) return;
  flood_.push_back(goal_->room);
  VisitOf(goal_->room).flooded_in = number_;
}

void RouteSearch::Reach(Room room, Room from, const Position& entry, float cost) {
  Visit& visit = VisitOf(room);
  if (visit.closed_in == number_ || (visit.reached_in == number_ && visit.cost <= cost)) return;
  visit.reached_in = number_;
  visit.entry = entry;
  visit.cost = cost;
  visit.before = from;
  open_.push_back({cost + kGreed * Distance(entry, request_.goal), room});
  std::push_heap(open_.begin(), open_.end());
}

void RouteSearch::Step() {
  Expand();
  if (flooding_ && expansions_ > kFloodAfterExpansions &&
      expansions_ % kExpansionsPerFloodStep == 0) {
    Flood();
  }
  if (status_ == Status::kSearching &&
      (open_.empty() || (walled_in_ && expansions_ > kWalledInExpansions))) {
    status_ = IsInPocket() ? Status::kNoRoomAtStart : Status::kUnreachable;
  }
}

// In a narrow alley, the gaps between felt points leave scraps of free space that lead nowhere.
bool RouteSearch::IsInPocket() const {
  const LevelView& level = space_->level();
  const float roomy_m = kRoomyRadii * request_.hull_radius_m;
  return open_.empty() && expansions_ <= kPocketRooms && !request_.keep_level &&
         !level.felt().empty() && level.Nearest(request_.via, roomy_m).distance_m < roomy_m;
}

void RouteSearch::Expand() {
  std::pop_heap(open_.begin(), open_.end());
  const Room room = open_.back().room;
  open_.pop_back();
  if (visits_[room].closed_in == number_) return;
  visits_[room].closed_in = number_;
  ++expansions_;

  const Visit here = visits_[room];
  const float left_m = Distance(here.entry, request_.goal);
  if (left_m < Distance(visits_[nearest_].entry, request_.goal)) nearest_ = room;
  const bool near_enough = left_m < request_.goal_radius_m - request_.hull_radius_m;
  if ((goal_ && room == goal_->room) || near_enough) {
    if (!goal_ || room != goal_->room) goal_.reset();
    nearest_ = room;
    status_ = Status::kFound;
    return;
  }
  for (const FreeSpace::Door& door : space_->Doors(room)) {
    Position entry = door.position;
    if (request_.keep_level) {
      const auto [low, high] = std::minmax(request_.via.z(), request_.goal.z());
      const double level_z = std::clamp(entry.z(), low, high);
      if (std::abs(entry.z() - level_z) > kLevelSlackRadii * request_.hull_radius_m) continue;
      if (door.width == 1) entry.z() = level_z;
    }
    const double floor_m = space_->level().GroundHeight(entry) + request_.hull_radius_m;
    if (entry.z() < floor_m) {
      // The octree knows nothing of terrain. An open door may be passed higher up, if in reach.
      if (door.width < 1 || floor_m - entry.z() > Distance(here.entry, entry) / 2) continue;
      entry.z() = floor_m;
    }
    const float toll = space_->IsTight(door.to) ? kTightTollRadii * request_.hull_radius_m : 0;
    Reach(door.to, room, entry,
          here.cost + toll +
              Distance(here.entry, entry) * (1 + kNarrowCost * Square(1 - door.width)));
  }
}

void RouteSearch::Flood() {
  for (const FreeSpace::Door& door : space_->Doors(flood_[flooded_++])) {
    Visit& visit = VisitOf(door.to);
    if (visit.reached_in == number_) flooding_ = false;
    if (visit.flooded_in == number_) continue;
    visit.flooded_in = number_;
    flood_.push_back(door.to);
  }
  if (flooding_ && flooded_ == flood_.size()) {
    flooding_ = false;
    walled_in_ = true;
  }
}

bool RouteSearch::Corners(size_t max_rooms, std::vector<Position>& corners) {
  corners.assign({request_.from, request_.via});
  if (status_ == Status::kNoRoomAtStart) return false;
  rooms_.assign({nearest_});
  while (visits_[rooms_.back()].before != rooms_.back()) {
    rooms_.push_back(visits_[rooms_.back()].before);
  }
  std::ranges::reverse(rooms_);
  for (size_t i = 0; i < rooms_.size(); ++i) {
    if (i == max_rooms) return false;
    if (i > 0) {
      space_->Cross(rooms_[i - 1], visits_[rooms_[i - 1]].entry, visits_[rooms_[i]].entry, corners);
    }
    corners.push_back(visits_[rooms_[i]].entry);
  }
  if (status_ == Status::kFound && goal_) {
    space_->Cross(nearest_, visits_[nearest_].entry, goal_->position, corners);
    corners.push_back(goal_->position);
    corners.push_back(request_.goal);
  }
  return true;
}

}  // namespace sortie::pilot
