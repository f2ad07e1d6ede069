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
  open_.push_back({cost + kRouteSearch.heuristic_weight * Distance(entry, request_.goal), room});
  std::push_heap(open_.begin(), open_.end());
}

void RouteSearch::Step() {
  Expand();
  if (flooding_ && expansions_ > kRouteSearch.flood_after_expansions &&
      expansions_ % kRouteSearch.expansions_per_flood_step == 0) {
    Flood();
  }
  if (status_ == Status::kSearching &&
      (open_.empty() || (walled_in_ && expansions_ > kRouteSearch.walled_in_expansions))) {
    status_ = IsInPocket() ? Status::kNoRoomAtStart : Status::kUnreachable;
  }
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
