#pragma once

#include <map>
#include <string>
#include <vector>

#include "sortie/orders.h"

namespace sortie::chaos {

// What a campaign adds up. Each fault is a line that says what happened.
struct Findings {
  Findings& operator+=(const Findings& other);

  int worlds = 0;
  int orders = 0;
  int events = 0;
  int breaks = 0;
  int overloads = 0;  // They depend on the machine, and a server that thaws finds its ticks late.
  double longest_wait_s = 0;
  std::vector<std::string> lost_worlds;
  std::vector<std::string> lost_orders;
  std::vector<std::string> lost_events;
  std::vector<std::string> repeated_events;
  std::vector<std::string> problems;
  std::vector<std::string> crashes;
};

// Holds the events of one world against those that its script must bring.
class Audit {
 public:
  // The order must end with one of these, after passing each of so many points once.
  void ExpectOrder(ShipId ship, OrderId order, std::vector<Outcome> outcomes, uint32_t points = 0);
  // A radio call, or "bail_out" for that event, must come once.
  void ExpectOnce(ShipId ship, const std::string& name) { once_[{ship, name}] = 0; }
  // Nothing more is expected of it.
  void Excuse(ShipId ship);

  void Hear(const Event& event);
  bool IsContent() const;
  Findings Close();

 private:
  struct Awaited {
    ShipId ship;
    std::vector<Outcome> outcomes;
    uint32_t points;
    uint32_t points_passed = 0;
  };

  void HearOfOrder(const Event& event);
  void HearCall(ShipId ship, const std::string& name);

  std::map<OrderId, Awaited> awaited_;
  std::map<OrderId, int> outcomes_;
  std::map<std::pair<ShipId, std::string>, int> once_;
  std::map<ShipId, std::string> last_calls_;
  Findings findings_;
};

}  // namespace sortie::chaos
