#pragma once

#include <optional>

#include "pilot/families/thruster/guidance/course.h"
#include "pilot/families/thruster/guidance/route_guide.h"
#include "pilot/tactics/maneuver.h"

namespace sortie::pilot::thruster {

// Takes one pilot to a goal: straight there when the way is clear, and otherwise along a route that
// it asks the world's planner for.
class Navigator final : public RouteClient {
 public:
  Intent Steer(const Situation& situation, Leg leg);

  void Reset() override;

  // The next route avoids this place if it can.
  void NoteStuck(const Position& place) { stuck_at_ = place; }

  // It stops counting on doors to open and on what moves to pass, unless that leaves it no way.
  void TryAnotherWay(const Position& position);
  // For the goal of the last Steer.
  bool unreachable() const { return unreachable_ || dead_end_; }
  bool is_direct() const { return direct_ && !dead_end_ && *doing_.maneuver == 0; }
  // What the last Steer did about doors and moving pieces, if it was at this decision.
  Doing doing(const Situation& situation) const {
    return situation.Since(doing_at_s_) <= 2 * situation.think_interval_s() ? doing_ : Doing{};
  }
  // For a way that is not its own.
  void WaitForDoor(const Situation& situation, const Piece& door);
  // The door that it is time to call for, if any. It is valid on this tick.
  const Piece* TakeDoor() { return std::exchange(door_, nullptr); }
  void ExplainRoute(const Situation& situation) const;

  std::optional<RouteGuide> GuideFrom(const Position& position) const {
    return has_route() && body_ == kNoBody ? std::optional(RouteGuide(route_, next_, position))
                                           : std::nullopt;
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

 private:
  void ForgetRoute();
  Intent SteerAmongWalls(const Situation& situation, const Leg& leg);

  // These are in navigator_movers.cc.
  struct Way;
  Intent SteerAmongMovers(const Situation& situation, const Leg& leg);
  Intent SteerPastPassing(const Situation& situation, const Leg& leg);
  Intent SteerRoundBody(const Situation& situation, const Leg& leg, Way& way);
  bool IsPastBody(const Situation& situation, const Leg& leg);
  void FillWay(const Position& position, const Position& goal, Way& way) const;
  // Slows the intent for what is in the way. Returns a body to go round instead, if there is one.
  uint32_t GiveWay(const Situation& situation, const Way& way, Intent& intent);

  void Advance(const Position& position);
  Position Ahead(const Position& position, float distance_m) const;
  bool IsRouteBlocked(const Situation& situation);
  bool HasOutrunSearch(const Situation& situation) const;
  bool NeedsRoute(const Situation& situation, const Leg& leg);
  void Request(const Situation& situation, const Leg& leg);
  float SafeSpeed(const Situation& situation, const Leg& leg) const;
  bool LeadsIntoDeadEnd(const Situation& situation, const Leg& leg) const;
  Intent Follow(const Situation& situation, const Leg& leg) const;
  bool has_route() const { return next_ < route_.size(); }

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
  double doing_at_s_ = kNever;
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

  // Routes lead through doors and moving pieces. Failing that they also lead through those that
  // have lately moved, and after a long wait through none.
  enum class Hope : uint8_t { kUsual, kRestless, kNone } hope_ = Hope::kUsual;
  bool expects_returns_ = true;
  uint32_t body_ = kNoBody;  // That it is going round. The route is then at that body's home.
  uint32_t body_life_ = 0;
  double minded_body_at_s_ = kNever;
  double called_at_s_ = kNever;
  const Piece* door_ = nullptr;
  Doing doing_;
};

}  // namespace sortie::pilot::thruster
