#pragma once

#include <map>

#include "pilot/airfield/airfield_index.h"
#include "pilot/airfield/tower.h"
#include "pilot/engine/chain_of_command.h"

namespace sortie::pilot {

// Decides who leaves an airfield and who goes back to one, from the orders and from what state
// each ship is in, and ends the orders that this settles.
class Dispatcher {
 public:
  Dispatcher(const Scene& scene, Agents& agents, Radio& radio)
      : scene_(scene), agents_(agents), radio_(radio) {}

  void Place(std::shared_ptr<const Airfield> airfield);
  // Returns false for an unknown name.
  bool Remove(const std::string& name);
  // Null for an unknown name.
  const Tower* Named(const std::string& name) const;
  const std::map<std::string, Tower>& towers() const { return towers_; }
  const AirfieldIndex& airfields() const { return airfields_; }

  // It decides again on this tick, at least for that ship.
  void Alert(ShipHandle ship) { alerted_.push_back(ship); }
  void Decide(std::map<uint64_t, Squad>& squads, std::vector<OrderEvent>& events);

 private:
  void Attend(const Ship& ship, Agent& agent, std::vector<OrderEvent>& events);
  void NoteGround(const Ship& ship, Agent& agent);
  Trouble TroubleOf(const Ship& ship, Agent& agent, const Order* order, bool has_new_orders);
  const Tower* BaseFor(const Ship& ship, const Agent& agent, const Order::Land* land) const;
  void SendHome(const Ship& ship, Agent& agent, const Order::Land* land, const char* reason,
                bool is_new);
  void SendUp(const Ship& ship, Agent& agent, const Order* order, bool is_new);
  void Assign(const Ship& ship, Agent& agent, const Tower& tower, const Order::Land* land);
  void Gather(const Ship& ship, Agent& agent) const;
  // To get there and, on wheels, round a circuit.
  float SecondsTo(const Ship& ship, const Airfield& airfield) const;

  Lander LanderOf(const Ship& ship, const Agent& agent) const;
  void ChooseApproach(const Ship& ship, Agent& agent, const Tower& tower, const Runway* named);
  // After a poor approach, and while the runway is blocked.
  void ReviewLanding(const Ship& ship, Agent& agent);
  // Returns whether another airfield will do.
  bool Divert(const Ship& ship, Agent& agent, const char* reason);
  void Redirect(const Ship& ship, Agent& agent, const Tower& tower, const Approach& approach,
                const char* reason);

  void Settle(Squad& squad);
  void DecideForAlerted(std::vector<OrderEvent>& events);

  // Begins, steers and ends a forced landing.
  void WatchPower(const Ship& ship, Agent& agent);
  void Glide(const Ship& ship, Agent& agent);
  void SeekGround(const Glider& glider, Agent& agent);
  // Returns whether one is in reach.
  bool GlideToAirfield(const Glider& glider, Agent& agent);

  const Scene& scene_;
  Agents& agents_;
  Radio& radio_;
  std::map<std::string, Tower> towers_;
  AirfieldIndex airfields_{scene_.relations};
  double decided_at_s_ = kNever;
  std::vector<ShipHandle> alerted_;
};

}  // namespace sortie::pilot
