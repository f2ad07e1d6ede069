#pragma once

#include <vector>

#include "pilot/space/free_space.h"
#include "pilot/space/route.h"

namespace sortie::pilot {

// One A* search through free space, taken a step at a time. A flood from the goal runs beside it,
// so that a walled-in goal is found out without searching the whole level.
class RouteSearch {
 public:
  enum class Status {
    kSearching,
    kFound,
    kUnreachable,
    kWalledIn,  // The goal is, but somewhere near enough to it may not be.
    kNoRoomAtStart,
  };

  // The space must not change until the search is over.
  RouteSearch(FreeSpace& space, const RouteRequest& request);

  void Step();
  Status status() const { return status_; }
  size_t bytes() const;
  // How near to the goal it has come.
  float nearest_m() const { return nearest_m_; }
  // The free spots that stand for its ends.
  const Position& start() const { return start_; }
  std::optional<Position> goal() const {
    return goal_ ? std::optional(goal_->position) : std::nullopt;
  }

  // The corners of the way to the goal, or else to the nearest place found so far. Returns whether
  // all of them were within `max_rooms`.
  bool Corners(size_t max_rooms, std::vector<Position>& corners);

 private:
  using Room = FreeSpace::Room;

  struct Visit {
    Position entry = Position::Zero();
    float cost = 0;
    Room before = 0;
    bool reached = false;
    bool closed = false;
    bool flooded = false;
  };
  struct Open {
    float estimate;
    Room room;
    bool operator<(const Open& other) const {
      return std::pair(estimate, room) > std::pair(other.estimate, other.room);
    }
  };

  void Reach(Room room, Room from, const Position& entry, float cost);
  void Expand();
  void Flood();
  bool IsInPocket() const;
  bool HasWallsNearGoal() const;

  FreeSpace* space_;
  RouteRequest request_;
  Status status_ = Status::kNoRoomAtStart;
  Position start_ = Position::Zero();
  std::optional<FreeSpace::Spot> goal_;
  int expansions_ = 0;
  Room nearest_ = 0;
  float nearest_m_ = kFar;
  bool flooding_ = false;
  bool walled_in_ = false;
  absl::flat_hash_map<Room, Visit> visits_;
  std::vector<Open> open_;
  std::vector<Room> flood_;
  size_t flooded_ = 0;
};

}  // namespace sortie::pilot
