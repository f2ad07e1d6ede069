#pragma once

#include <array>
#include <optional>

#include "pilot/core/ship.h"
#include "pilot/space/slice.h"

namespace sortie::pilot {

struct RouteRequest {
  Position from;
  Position via;  // Where its momentum is taking the ship; the search starts here.
  Position goal;
  float goal_radius_m;
  float hull_radius_m;
  uint32_t serial;
  // Try first to stay between the heights of its ends. What has not been felt counts as open, and
  // most of that is under the ground.
  bool keep_level;
  bool is_first;                     // For this goal.
  std::optional<Position> stuck_at;  // On the last try.
  std::optional<Slice> plane;
  std::optional<uint32_t> fences_for;
};

// The next stretch of the way to a goal, as a smooth line with room around it.
struct Route {
  static constexpr int kCapacity = 64;

  enum class End {
    kAtGoal,
    kPartWay,      // There is more, to be asked for later.
    kUnreachable,  // It ends as near to the goal as the search came.
  };

  Position At(int index) const { return Moved(origin, points[index]); }

  Position origin = Position::Zero();
  std::array<Vec3, kCapacity> points;
  int size = 0;
  End end = End::kPartWay;
};

// Whatever asks the planner for routes, and flies them.
class RouteClient {
 public:
  virtual std::optional<RouteRequest> TakeRequest() = 0;
  virtual bool IsWaitingFor(const RouteRequest& request) const = 0;
  virtual void Receive(const Route& route, bool is_final) = 0;
  // Forgets the route and any search, as after a teleport or for a different goal.
  virtual void Reset() = 0;

 protected:
  ~RouteClient() = default;
};

}  // namespace sortie::pilot
