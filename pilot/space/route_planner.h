#pragma once

#include <list>
#include <vector>

#include "absl/functional/function_ref.h"
#include "pilot/space/route_search.h"

namespace sortie::pilot {

// Finds routes for all of a world's pilots, a slice each tick. A search that outlasts its turn
// hands over what it has and goes to the back of the queue, with a longer turn.
class RoutePlanner {
 public:
  struct Ticket {
    ShipHandle ship;
    RouteRequest request;
    Work turn = 0;
    int pinches = 0;  // Found on its routes so far.
    bool is_long = false;
  };
  using IsWanted = absl::FunctionRef<bool(const Ticket&)>;
  using Deliver = absl::FunctionRef<void(const Ticket&, const Route&, bool is_final)>;

  explicit RoutePlanner(const Level& level) : level_(level) {}

  void Submit(ShipHandle ship, const RouteRequest& request);
  void LevelChanged(std::span<const Bounds> places);
  void Run(Work allowance, IsWanted is_wanted, Deliver deliver);
  size_t bytes() const;

 private:
  FreeSpace& SpaceFor(const RouteRequest& request);
  bool StartNext(IsWanted is_wanted);
  void EndTurn(Deliver deliver);

  const Level& level_;
  std::list<FreeSpace> spaces_;  // One for each size of hull and plane, the last used first.
  std::vector<Bounds> changed_;  // Held back while a search is using the old rooms.
  std::vector<Ticket> queue_;
  size_t queue_head_ = 0;
  std::optional<Ticket> active_;
  RouteSearch search_;
  Work done_ = 0;
  Work allowed_ = 0;
  Work turn_ends_ = 0;
  std::vector<Position> corners_;
};

}  // namespace sortie::pilot
