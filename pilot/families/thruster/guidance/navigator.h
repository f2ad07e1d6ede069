#pragma once

#include <optional>

#include "pilot/families/thruster/guidance/course.h"
#include "pilot/families/thruster/guidance/route_guide.h"

namespace sortie::pilot::thruster {

// Takes one pilot to a goal: straight there when the way is clear, and otherwise along a route that
// it asks the world's planner for.
class Navigator final : public RouteClient {
 public:
  Intent Steer(const Situation& situation, Leg leg);

  void Reset() override;

  // The next route avoids this place if it can.
  void NoteStuck(const Position& place) { stuck_at_ = place; }

  // For the goal of the last Steer.
  bool unreachable() const { return unreachable_ || dead_end_; }
  bool is_direct() const { return direct_ && !dead_end_; }
  void ExplainRoute(const Situation& situation) const;

  std::optional<RouteGuide> GuideFrom(const Position& position) const {
    return has_route() ? std::optional(RouteGuide(route_, next_, position)) : std::nullopt;
  }

  // Somewhere on the next stretch of its route, or now and then the goal; `pick` is from 0 to 1.
  std::optional<Position> PlaceOnTheWay(const Situation& situation, float pick) const;

  // The planner's side.
  bool has_request() const { return unsent_; }
  std::optional<RouteRequest> TakeRequest() override;
  bool IsWaitingFor(const RouteRequest& request) const override {
    // The serial alone starts again with each new pilot.
    return waiting_ && request.serial == request_.serial && request.goal == request_.goal;
  }
  void Receive(const Route& route, bool is_final) override;
  bool NoteLongSearch() override { return !std::exchange(long_search_, true); }

  void Prefetch() const { pilot::Prefetch(unsent_); }

 private:
  void Advance(const Position& position);
  Position Ahead(const Position& position, float distance_m) const;
  bool IsRouteBlocked(const Situation& situation);
  bool HasOutrunSearch(const Situation& situation) const;
  bool NeedsRoute(const Situation& situation, const Leg& leg);
  void Request(const Situation& situation, const Leg& leg);
  float SafeSpeed(const Situation& situation, const Leg& leg) const;
  bool LeadsIntoDeadEnd(const Situation& situation, const Leg& leg) const;
  Intent Follow(const Situation& situation, const Leg& leg) const;
  bool has_route() const { return next_ < route_.size; }

  Route route_;
  int next_ = 1;  // The point that ends the present segment.
  Position goal_ = Position::Zero();
  RouteRequest request_{};
  std::optional<Position> stuck_at_;
  std::optional<Position> exit_;  // From a place too cramped for a route to start in.
  double requested_at_s_ = kNever;
  double received_at_s_ = kNever;
  double checked_at_s_ = kNever;
  double inspected_at_s_ = kNever;
  double steered_at_s_ = kNever;
  uint32_t level_edition_ = 0;  // When the route was last inspected.
  uint32_t planned_edition_ = 0;
  bool direct_ = false;
  bool waiting_ = false;
  bool has_interim_ = false;  // A route from the search that it is still waiting for.
  bool long_search_ = false;
  bool unsent_ = false;
  bool unreachable_ = false;
  bool cramped_ = false;
  bool dead_end_ = false;
};

}  // namespace sortie::pilot::thruster
