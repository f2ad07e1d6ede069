#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pilot/core/ship.h"
#include "pilot/space/piece.h"
#include "pilot/space/slice.h"

namespace sortie::pilot {

struct CoarsePath;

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
  std::shared_ptr<const CoarsePath> onward;  // From the last route.
  bool level_changed;                        // Since that was asked for.
  Sieve sieve;
};

// The next stretch of the way to a goal, as a smooth line with room around it.
struct Route {
  static constexpr int kCapacity = 64;

  enum class End {
    kAtGoal,
    kPartWay,  // There is more, to be asked for later.
    // These two end as near to the goal as the search came.
    kUnreachable,
    kOutOfAllowance,
  };

  Position At(int index) const { return Moved(origin, points[index]); }
  int size() const { return static_cast<int>(points.size()); }

  Position origin = Position::Zero();
  std::vector<Vec3> points;
  End end = End::kPartWay;
  // All of a long way round, which saves the next request from searching for it again.
  std::shared_ptr<const CoarsePath> onward;
};

// Whatever asks the planner for routes, and flies them.
class RouteClient {
 public:
  virtual std::optional<RouteRequest> TakeRequest() = 0;
  virtual bool IsWaitingFor(const RouteRequest& request) const = 0;
  virtual void Receive(const Route& route, bool is_final) = 0;
  // Its search is a long one. Returns false if it has been told so since it last found a way.
  virtual bool NoteLongSearch() = 0;
  // Forgets the route and any search, as after a teleport or for a different goal.
  virtual void Reset() = 0;

 protected:
  ~RouteClient() = default;
};

}  // namespace sortie::pilot
