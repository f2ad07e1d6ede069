#include "pilot/space/route_search.h"

namespace sortie::pilot {
namespace {

struct RouteSearchTuning {
  // A narrow door costs up to this much more per metre. Less, and routes leave the wide streets for
  // alleys.
  float narrow_cost = 0.7F;
  // The detour, in hull radii, that is worth flying to avoid a place that the hull barely fits
  // through. Less, and the same place is found again.
  float tight_toll_radii = 40;
  // Weighted A*: above 1, the search is quicker and its route a little longer.
  float heuristic_weight = 1.35F;
  // A level route may stray so many hull radii up or down. Less, and no door is near enough to its
  // height.
  float level_slack_radii = 2.1F;
  // When the flood from the goal begins, and its pace. Sooner or faster slows every search; later,
  // and a walled-in goal is found out late.
  int flood_after_expansions = 100;
  int expansions_per_flood_step = 4;
  // Spent on getting near a goal that is known to be walled in. Fewer, and it gives up where near
  // would be enough.
  int walled_in_expansions = 1500;
  // A search that ends within so many rooms, from a start this near to a felt wall, does not prove
  // its goal unreachable. More, and a ship that is really shut in never says so.
  int pocket_rooms = 30;
  float pocket_wall_radii = 1.5F;
};
constexpr RouteSearchTuning kRouteSearch;

}  // namespace

RouteSearch::RouteSearch(FreeSpace& space, const RouteRequest& request)
    : space_(&space), request_(request) {
  const bool covered = space.Covers(request.via) && space.Covers(request.goal);
  const auto start = covered ? space.Locate(request.via) : std::nullopt;
  status_ = start ? Status::kSearching : Status::kNoRoomAtStart;
  if (!start) return;
  if (request.stuck_at) space.MarkTight(*request.stuck_at);
  start_ = start->position;
  nearest_ = start->room;
  Reach(start->room, start->room, start->position, 0);

  goal_ = space.Locate(request.goal);
  flooding_ = goal_.has_value();
  walled_in_ = !goal_;
  if (!goal_) return;
  flood_.push_back(goal_->room);
  visits_[goal_->room].flooded = true;
}

size_t RouteSearch::bytes() const {
  return TableBytes<decltype(visits_)>(visits_.size()) + open_.capacity() * sizeof(Open) +
         flood_.capacity() * sizeof(Room);
}

void RouteSearch::Reach(Room room, Room from, const Position& entry, float cost) {
  Visit& visit = visits_[room];
  if (visit.closed || (visit.reached && visit.cost <= cost)) return;
  visit.reached = true;
  visit.entry = entry;
  visit.cost = cost;
  visit.before = from;
  open_.push_back({cost + kRouteSearch.heuristic_weight * Distance(entry, request_.goal), room});
  std::push_heap(open_.begin(), open_.end());
}

void RouteSearch::Step() {
  Expand();
  if (flooding_ && expansions_ > kRouteSearch.flood_after_expansions &&
      expansions_ % kRouteSearch.expansions_per_flood_step == 0) {
    Flood();
  }
  if (status_ != Status::kSearching) return;
  if (open_.empty()) {
    status_ = IsInPocket() ? Status::kNoRoomAtStart : Status::kUnreachable;
  } else if (walled_in_ && expansions_ > kRouteSearch.walled_in_expansions) {
    status_ = HasWallsNearGoal() ? Status::kWalledIn : Status::kUnreachable;
  }
}

// If not, all that is near enough to the goal is walled in with it.
bool RouteSearch::HasWallsNearGoal() const {
  const float near_m = request_.goal_radius_m - request_.hull_radius_m;
  return near_m > 0 && space_->level().Nearest(request_.goal, near_m).distance_m < near_m;
}

// In a narrow alley, the gaps between felt points leave scraps of free space that lead nowhere.
bool RouteSearch::IsInPocket() const {
  const LevelView& level = space_->level();
  const float roomy_m = kRouteSearch.pocket_wall_radii * request_.hull_radius_m;
  return open_.empty() && expansions_ <= kRouteSearch.pocket_rooms && !request_.keep_level &&
         !level.felt().empty() && level.Nearest(request_.via, roomy_m).distance_m < roomy_m;
}

void RouteSearch::Expand() {
  std::pop_heap(open_.begin(), open_.end());
  const Room room = open_.back().room;
  open_.pop_back();
  if (std::exchange(visits_[room].closed, true)) return;
  ++expansions_;

  const Visit here = visits_[room];
  const float left_m = Distance(here.entry, request_.goal);
  if (left_m < nearest_m_) {
    nearest_m_ = left_m;
    nearest_ = room;
  }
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
      if (std::abs(entry.z() - level_z) > kRouteSearch.level_slack_radii * request_.hull_radius_m)
        continue;
      if (door.width == 1) entry.z() = level_z;
    }
    const double floor_m = space_->level().GroundHeight(entry) + request_.hull_radius_m;
    if (entry.z() < floor_m) {
      // The octree knows nothing of terrain. An open door may be passed higher up, if in reach.
      if (door.width < 1 || floor_m - entry.z() > Distance(here.entry, entry) / 2) continue;
      entry.z() = floor_m;
    }
    const float toll =
        space_->IsTight(door.to) ? kRouteSearch.tight_toll_radii * request_.hull_radius_m : 0;
    Reach(
        door.to, room, entry,
        here.cost + toll +
            Distance(here.entry, entry) * (1 + kRouteSearch.narrow_cost * Square(1 - door.width)));
  }
}

void RouteSearch::Flood() {
  for (const FreeSpace::Door& door : space_->Doors(flood_[flooded_++])) {
    Visit& visit = visits_[door.to];
    if (visit.reached) flooding_ = false;
    if (!std::exchange(visit.flooded, true)) flood_.push_back(door.to);
  }
  if (flooding_ && flooded_ == flood_.size()) {
    flooding_ = false;
    walled_in_ = true;
  }
}

bool RouteSearch::Corners(size_t max_rooms, std::vector<Position>& corners) {
  corners.assign({request_.from, request_.via});
  if (status_ == Status::kNoRoomAtStart) return false;
  std::vector<Room> rooms = {nearest_};
  while (visits_[rooms.back()].before != rooms.back()) {
    rooms.push_back(visits_[rooms.back()].before);
  }
  std::ranges::reverse(rooms);
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (i == max_rooms) return false;
    if (i > 0) {
      space_->Cross(rooms[i - 1], visits_[rooms[i - 1]].entry, visits_[rooms[i]].entry, corners);
    }
    corners.push_back(visits_[rooms[i]].entry);
  }
  if (status_ == Status::kFound && goal_) {
    space_->Cross(nearest_, visits_[nearest_].entry, goal_->position, corners);
    corners.push_back(goal_->position);
    corners.push_back(request_.goal);
  }
  return true;
}

}  // namespace sortie::pilot
