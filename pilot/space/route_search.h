#pragma once

#include <vector>

#include "pilot/space/free_space.h"
#include "pilot/space/route.h"

namespace sortie::pilot {

// One A* search through free space, taken a step at a time. A flood from the goal runs beside it,
// so that a walled-in goal is found out without searching the whole level.
class RouteSearch {
 public:
  enum class Status { kSearching, kFound, kUnreachable, kNoRoomAtStart };

  void Start(FreeSpace& space, const RouteRequest& request);
  void Step();
  Status status() const { return status_; }

  // The corners of the way to the goal, or else to the nearest place found so far. Returns whether
  // all of them were within `max_rooms`.
  bool Corners(size_t max_rooms, std::vector<Position>& corners);

 private:
  using Room = FreeSpace::Room;

  struct Visit {
    Position entry;
    float cost;
    Room before;
    uint32_t reached_in = 0;  // These three hold the number of a search.
    uint32_t closed_in = 0;
    uint32_t flooded_in = 0;
  };
  struct Open {
    float estimate;
    Room room;
    bool operator<(const Open& other) const {
      return std::pair(estimate, room) > std::pair(other.estimate, other.room);
    }
  };

  Visit& VisitOf(Room room);
  void Reach(Room room, Room from, const Position& entry, float cost);
  void Expand();
  void Flood();
  bool IsInPocket() const;

  FreeSpace* space_ = nullptr;

  RouteRequest request_{};
  Status status_ = Status::kNoRoomAtStart;
  std::optional<FreeSpace::Spot> goal_;
  uint32_t number_ = 0;
  int expansions_ = 0;
  Room nearest_ = 0;
  bool flooding_ = false;
  bool walled_in_ = false;
  std::vector<Visit> visits_;
  std::vector<Open> open_;
  std::vector<Room> flood_;
  size_t flooded_ = 0;
  std::vector<Room> rooms_;
};

}  // namespace sortie::pilot
