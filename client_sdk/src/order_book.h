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
  OrderBook(Outbox& outbox, News& news) : outbox_(outbox), news_(news) {}

  OrderId Give(ShipId ship, const Order& order, bool append);
  OrderId Refuse(ShipId ship);
  // For orders that the server ends without being told to.
  void NoteCancelled(ShipId ship);
  void NoteRemoved(ShipId ship, bool destroyed);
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

  void Send(ShipId ship, const Entry& entry);
  void End(const Key& key, Outcome outcome);
  // One ship's orders, up to and including `last`.
  void EndUpTo(const Key& last, Outcome outcome);

  Outbox& outbox_;
  News& news_;
  OrderId last_id_ = 0;
  std::map<Key, Entry> orders_;
  std::set<std::pair<ShipId, Key>> about_;   // Attack and follow orders, by the ship they name.
  std::set<std::pair<ShipId, Key>> spared_;  // Orders, by their never_trigger_ids.
};

}  // namespace sortie::sdk
