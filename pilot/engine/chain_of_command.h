#pragma once

#include <map>

#include "pilot/core/workers.h"
#include "pilot/engine/agent.h"
#include "pilot/engine/look_ups.h"
#include "pilot/squad/radio.h"

namespace sortie::pilot {

struct Squad {
  explicit Squad(uint64_t squad_id) : id(squad_id), orders(squad_id, /*of_squad=*/true) {}

  uint64_t id;
  Orders orders;
  std::vector<ShipHandle> members;
  v1::Formation formation = v1::FORMATION_WEDGE;
  float spacing_m = 0;
  bool hold_fire = false;
  Blackboard blackboard;
};

// The shared work of a tick that comes before the pilots': who has seen whom, and who attacks whom.
class ChainOfCommand {
 public:
  ChainOfCommand(const Scene& scene, Agents& agents, Workers& workers, Radio& radio)
      : scene_(scene), agents_(agents), workers_(workers), radio_(radio), contacts_(scene) {}

  Contacts& contacts() { return contacts_; }
  Pursuers& pursuers() { return pursuers_; }
  std::map<uint64_t, Squad>& squads() { return squads_; }

  // With no members, it is disbanded.
  void SetSquad(const v1::SetSquad& settings, std::span<const ShipHandle> members);
  // Takes a ship out of its squad, if it is in one.
  void Leave(ShipHandle ship);
  // Every flight that the ship is part of decides again on this tick.
  void Alert(ShipHandle ship);
  // They decide no later than they would out of the background.
  void Hurry(ShipHandle ship);
  // Before it is removed. Whoever did it says so.
  void NoteDestroyed(const Ship& ship);

  // After the index has been rebuilt.
  void LookOut();
  // On this tick, by slot; see LevelOfDetail.
  struct Detail {
    absl::FunctionRef<bool(size_t)> is_held;
    absl::FunctionRef<bool(size_t)> is_background;
  };
  void Decide(const Detail& detail, std::vector<OrderEvent>& events);
  void Explain(const Ship& ship, v1::Explanation& why) const;
  // Adds its part to what the pilot has written.
  void Summarize(DecisionSummary& summary) const;

 private:
  struct FlightDecision {
    size_t first;  // In members_.
    size_t count;
    Flight flight;
    Blackboard* blackboard;
    Orders* orders;
  };

  // Takes the members from `first` on, and keeps them only if they are due to decide.
  void Schedule(size_t first, Flight flight, Blackboard& blackboard, Orders& orders);
  void ScheduleSquad(Squad& squad, const Detail& detail);
  bool IsDue(std::span<const Member> members, const Blackboard& blackboard,
             const Orders& orders) const;
  bool IsDueAlone(const Ship& ship) const;
  void Brief(const Flight& flight, Orders& orders);
  void DecideTogether(std::span<const FlightDecision> decisions, std::vector<OrderEvent>& events);
  void SettleOrder(const FlightDecision& decision);
  // The pilot's target if its host told it to aim there, and else null.
  const Ship* ToldMark(const Agent& agent, std::optional<ShipId> target_id) const;

  const Scene& scene_;
  Agents& agents_;
  Workers& workers_;
  Radio& radio_;
  Contacts contacts_;
  Pursuers pursuers_{scene_.ships};
  Impacts impacts_{scene_};
  Performances performances_;
  Claims claims_;
  std::map<uint64_t, Squad> squads_;
  std::vector<Member> members_;
  std::vector<FlightDecision> decisions_;
  // Lent to the flights in the background while they decide.
  std::vector<std::vector<TargetCandidate>> spare_tables_;
  std::vector<uint8_t> due_alone_;  // By slot.
};

}  // namespace sortie::pilot
