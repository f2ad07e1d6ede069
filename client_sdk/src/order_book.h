#pragma once

#include <map>
#include <set>

#include "client_sdk/src/news.h"
#include "client_sdk/src/outbox.h"

namespace sortie::sdk {

// The unfinished orders. Each leaves the book with one outcome, whether the server reports it or
// the host's own calls imply it, so a broken stream can neither lose nor repeat one.
class OrderBook {
 public:
  // A book holds the orders of ships, or else those of squads, whose ids then stand for "ship".
  OrderBook(Outbox& outbox, News& news, OrderId& last_id, bool of_squads)
      : outbox_(outbox), news_(news), last_id_(last_id), of_squads_(of_squads) {}

  OrderId Give(ShipId ship, const Order& order, bool append);
  OrderId Refuse(ShipId ship);
  // For orders that the server ends without being told to.
  void NoteCancelled(ShipId ship);
  void NoteRemoved(ShipId ship, bool destroyed);
  // Its orders go without an outcome.
  void Forget(ShipId ship) { EndUpTo({ship, last_id_}, Outcome::kNone); }
  void Cancel(ShipId ship);

  void Take(const v1::Event& event);
  void ShiftOrigin(const Vec3& origin);
  void Restore();

 private:
  using Key = std::pair<ShipId, OrderId>;
  struct Entry {
    v1::Order order;
    bool replaces;
  };

  v1::GiveOrders& AddChange(ShipId ship);
  void Tell(ShipId ship, Event event);
  void Send(ShipId ship, const Entry& entry);
  void End(const Key& key, Outcome outcome);
  // One ship's orders, up to and including `last`.
  void EndUpTo(const Key& last, Outcome outcome);

  Outbox& outbox_;
  News& news_;
  OrderId& last_id_;
  bool of_squads_;
  std::map<Key, Entry> orders_;
  std::set<std::pair<ShipId, Key>> about_;   // Orders, by the ship that they are about.
  std::set<std::pair<ShipId, Key>> spared_;  // Orders, by their never_trigger_ids.
};

}  // namespace sortie::sdk
