#pragma once

#include <map>

#include "pilot/core/workers.h"
#include "pilot/engine/seat.h"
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
  Council council;
};

// The shared work of a tick that comes before the pilots': who has seen whom, and who attacks whom.
class ChainOfCommand {
 public:
  ChainOfCommand(const Scene& scene, Seats& seats, Workers& workers, Radio& radio)
      : scene_(scene), seats_(seats), workers_(workers), radio_(radio), contacts_(scene) {}

  Contacts& contacts() { return contacts_; }
  std::map<uint64_t, Squad>& squads() { return squads_; }

  // With no members, it is disbanded.
  void SetSquad(const v1::SetSquad& settings, std::span<const ShipHandle> members);
  // Takes a ship out of its squad, if it is in one.
  void Leave(ShipHandle ship);
  // Every flight that the ship is part of decides again on this tick.
  void Alert(ShipHandle ship);
  // Before it is removed. Whoever did it says so.
  void NoteDestroyed(const Ship& ship);

  // After the index has been rebuilt.
  void LookOut();
  void Decide(std::vector<OrderEvent>& events);
  void Explain(const Ship& ship, v1::Explanation& why) const;

 private:
  struct Meeting {
    size_t first;  // In members_.
    size_t count;
    Flight flight;
    Council* council;
    Orders* orders;
  };

  // Takes the members from `first` on, and keeps them only if they are due to decide.
  void Convene(size_t first, Flight flight, Council& council, Orders& orders);
  void ConveneSquad(Squad& squad);
  bool IsDue(std::span<const Member> members, const Council& council, const Orders& orders) const;
  bool IsDueAlone(const Ship& ship) const;
  void Brief(const Flight& flight, Orders& orders);
  void SettleOrder(const Meeting& meeting);

  const Scene& scene_;
  Seats& seats_;
  Workers& workers_;
  Radio& radio_;
  Contacts contacts_;
  Performances performances_;
  Claims claims_;
  std::map<uint64_t, Squad> squads_;
  std::vector<Member> members_;
  std::vector<Meeting> meetings_;
  std::vector<uint8_t> due_alone_;  // By slot.
};

}  // namespace sortie::pilot
