#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "client_sdk/src/ledger.h"
#include "client_sdk/src/news.h"
#include "client_sdk/src/outbox.h"
#include "sortie/reflection.h"

namespace sortie::sdk {

// The unfinished orders. Each leaves the book with one outcome, whether the server reports it or
// the host's own calls imply it, so a broken stream can neither lose nor repeat one.
//
// The exception is a continuous order that another replaces, which has none. The new one takes the
// old one's place in the book, and waits there until the tick is sent. It is not in the ledger
// unless another order follows it, so that replacing it allocates nothing.
class OrderBook {
 public:
  // A book holds the orders of ships, or else those of squads, whose ids then stand for "ship".
  OrderBook(Outbox& outbox, Ledger& ledger, News& news, OrderId& last_id, bool of_squads,
            bool (*is_continuous)(const Order&) = IsContinuous)
      : outbox_(outbox),
        ledger_(ledger),
        news_(news),
        last_id_(last_id),
        of_squads_(of_squads),
        is_continuous_(is_continuous) {}

  OrderId Give(ShipId ship, const Order& order, bool append);
  OrderId Refuse(ShipId ship);
  // For orders that the server ends without being told to.
  void NoteCancelled(ShipId ship);
  void NoteRemoved(ShipId ship, bool destroyed);
  // Its orders go without an outcome.
  void Forget(ShipId ship) { EndUpTo({ship, last_id_}, Outcome::kNone); }
  void Cancel(ShipId ship);

  // Sends those that take this form. A row overrides the tick's changes, so rows are added only as
  // the tick is sent.
  enum class Form { kChange, kRow };
  void SendWaiting(Form form);
  void Take(const v1::Event& event);
  void ShiftOrigin(const Vec3& origin);
  // A new stream has only what is in the ledger.
  void BeginStream();

 private:
  // Its number is that of the first order in this place, which keeps a ship's orders in sequence.
  using Key = std::pair<ShipId, OrderId>;
  struct Entry {
    Order order;
    OrderId id;
    bool replaces;
    bool is_waiting = false;
    Ledger::Line line;
  };
  using Place = std::map<Key, Entry>::iterator;

  v1::GiveOrders& Address(ShipId ship, v1::Change& change) const;
  void WriteOrder(Place place, v1::Change& change) const;
  void Tell(ShipId ship, Event event);
  void Keep(Place place);
  void Wait(Place place);
  // The ship's last place with a number up to `id`, or the end of the book.
  Place Last(ShipId ship, OrderId id);
  void Index(const Key& key, const Order& order);
  void Unindex(const Key& key, const Order& order);
  OrderId Overwrite(Place place, const Order& order);
  void EndContinuous(ShipId ship);
  void End(const Key& key, Outcome outcome);
  // One ship's orders, up to and including `last`.
  void EndUpTo(const Key& last, Outcome outcome);

  Outbox& outbox_;
  Ledger& ledger_;
  News& news_;
  OrderId& last_id_;
  bool of_squads_;
  bool (*is_continuous_)(const Order&);
  std::vector<ShipId> waiting_;  // Among others, each ship with an order that waits.
  std::map<Key, Entry> orders_;
  // For each ship whose newest order is continuous, and replaced those before it.
  std::unordered_map<ShipId, Place> continuous_;
  std::set<std::pair<ShipId, Key>> about_;   // Orders, by the ships whose removal ends them.
  std::set<std::pair<ShipId, Key>> naming_;  // Orders, by the other ships that they name.
};

}  // namespace sortie::sdk
