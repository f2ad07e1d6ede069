#pragma once

#include <deque>

#include "hosts/flightgear/cockpit.h"
#include "hosts/flightgear/setup.h"
#include "sortie/world.h"

namespace sortie::flightgear {

// Reads {"orders": [...]}, with positions on the Earth. Throws std::runtime_error.
std::vector<arena::Mission::Task> LoadOrders(const std::string& path);

// A pilot at the controls of the player's aircraft. It keeps its place in its orders from one
// sortie to the next.
class Autopilot {
 public:
  Autopilot(const Setup& setup, Cockpit& cockpit, Score& score)
      : cockpit_(cockpit), score_(score), left_(setup.orders.begin(), setup.orders.end()) {}
  ~Autopilot() { LetGo(); }

  void Engage(World& pilots, ShipId player, const Frame& frame);
  void Release(World& pilots);
  // With no word to the pilots, whose world may have gone.
  void LetGo();
  void Hear(const Event& event);
  // Once for each frame, after the pilots' tick.
  void Steer(const World& pilots);

  bool is_engaged() const { return player_.has_value(); }
  bool has_orders() const { return !left_.empty(); }
  // What FlightGear was last told.
  const Controls& controls() const { return controls_; }

 private:
  Cockpit& cockpit_;
  Score& score_;
  std::deque<arena::Mission::Task> left_;
  std::deque<OrderId> given_;  // For those, while it is engaged.
  std::optional<ShipId> player_;
  Controls controls_;
};

}  // namespace sortie::flightgear
