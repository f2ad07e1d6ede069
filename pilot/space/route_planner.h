#pragma once

#include <memory>
#include <span>

#include "absl/functional/function_ref.h"
#include "pilot/space/level.h"
#include "pilot/space/route.h"
#include "pilot/space/work.h"

namespace sortie::pilot {

// Finds routes for all of a world's pilots, a slice each tick. It is a multilevel feedback queue:
// a search that outlasts its turn moves to a lane with longer turns and half the share of the
// work. So a cheap search never waits for a dear one, and a dear one is never starved.
class RoutePlanner {
 public:
  // What searches and their caches may hold between two calls of Run.
  static constexpr size_t kMostBytes = size_t{24} << 20U;

  struct Ticket {
    ShipHandle ship;
    const RouteRequest& request;
    bool is_long;  // Its search has used up the usual allowance.
  };
  using IsWanted = absl::FunctionRef<bool(const Ticket&)>;
  using Deliver = absl::FunctionRef<void(const Ticket&, const Route&, bool is_final)>;

  explicit RoutePlanner(const Level& level);
  ~RoutePlanner();

  void Submit(ShipHandle ship, const RouteRequest& request);
  // As Level::Commit and Level::shifted give them.
  void LevelChanged(std::span<const Bounds> places, std::span<const Bounds> shifted = {});
  void Run(Work allowance, IsWanted is_wanted, Deliver deliver);

  // With the requests that wait, of which each ship has one.
  size_t bytes() const;
  Work work_done() const;

 private:
  class Lanes;
  std::unique_ptr<Lanes> lanes_;
};

}  // namespace sortie::pilot
