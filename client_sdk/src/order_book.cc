#include "client_sdk/src/order_book.h"

#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

std::optional<ShipId> SubjectOf(const v1::Order& order) {
  if (order.has_support()) return order.support().controller_id();
  if (order.strike().has_target_id()) return order.strike().target_id();
  if (order.has_escort()) return order.escort().ship_id();
  if (order.has_attack()) return order.attack().target_id();
  return order.has_follow() ? std::optional(order.follow().leader_id()) : std::nullopt;
}

}  // namespace

v1::GiveOrders& OrderBook::AddChange(ShipId ship) {
  v1::GiveOrders& give = *outbox_.AddChange().mutable_give_orders();
  of_squads_ ? give.set_squad_id(ship) : give.set_ship_id(ship);
  return give;
}

void OrderBook::Tell(ShipId ship, Event event) {
  if (of_squads_) {
    event.squad_id = ship;
  } else {
    event.ship_id = ship;
  }
  news_.Tell(std::move(event));
}

void OrderBook::Send(ShipId ship, const Entry& entry) {
  v1::GiveOrders& give = AddChange(ship);
  give.set_append(!entry.replaces);
  *give.add_orders() = entry.order;
}

// The orders that this one replaces stay in the book until the server cancels them, because it
// keeps them if it refuses this one.
OrderId OrderBook::Give(ShipId ship, const Order& order, bool append) {
  const Key key(ship, ++last_id_);
  Entry& entry = orders_[key];
  entry.replaces = !append;
  entry.order.set_id(key.second);
  Write(order, &entry.order);
  if (const auto subject = SubjectOf(entry.order)) about_.emplace(*subject, key);
  for (const ShipId id : order.never_trigger_ids) spared_.emplace(id, key);
  Send(ship, entry);
  return key.second;
}

OrderId OrderBook::Refuse(ShipId ship) {
  Tell(ship, {.order_id = ++last_id_, .outcome = Outcome::kRefused});
  return last_id_;
}

// With Outcome::kNone, the order goes without an event.
void OrderBook::End(const Key& key, Outcome outcome) {
  const auto node = orders_.extract(key);
  if (const auto subject = SubjectOf(node.mapped().order)) about_.erase({*subject, node.key()});
  for (const ShipId id : node.mapped().order.never_trigger_ids()) spared_.erase({id, node.key()});
  if (outcome != Outcome::kNone) {
    Tell(node.key().first, {.order_id = node.key().second, .outcome = outcome});
  }
}

void OrderBook::EndUpTo(const Key& last, Outcome outcome) {
  for (auto at = orders_.lower_bound({last.first, 0}); at != orders_.end() && at->first <= last;) {
    End((at++)->first, outcome);
  }
}

void OrderBook::NoteCancelled(ShipId ship) { EndUpTo({ship, last_id_}, Outcome::kCancelled); }

void OrderBook::NoteRemoved(ShipId ship, bool destroyed) {
  if (!of_squads_) Forget(ship);
  for (auto at = spared_.lower_bound({ship, {}}); at != spared_.end() && at->first == ship;)
    at = spared_.erase(at);
  for (auto at = about_.lower_bound({ship, {}}); at != about_.end() && at->first == ship;
       at = about_.lower_bound({ship, {}})) {
    const Key key = at->second;
    // The server has yet to say whether it took this order in place of earlier ones.
    const bool unsettled =
        orders_.at(key).replaces && orders_.lower_bound({key.first, 0})->first != key;
    if (unsettled) EndUpTo({key.first, key.second - 1}, Outcome::kCancelled);
    End(key, destroyed ? Outcome::kTargetDestroyed : Outcome::kTargetGone);
    const auto next = orders_.lower_bound(key);
    if (unsettled && (next == orders_.end() || next->first.first != key.first)) Cancel(key.first);
  }
}

void OrderBook::Cancel(ShipId ship) {
  NoteCancelled(ship);
  AddChange(ship);
}

void OrderBook::Take(const v1::Event& event) {
  const OrderId id = event.has_order_outcome() ? event.order_outcome().order_id()
                                               : event.order_progress().order_id();
  const auto found = orders_.find({of_squads_ ? event.squad_id() : event.ship_id(), id});
  if (found == orders_.end()) return;
  if (event.has_order_outcome()) {
    const v1::Outcome outcome = event.order_outcome().outcome();
    End(found->first,
        v1::Outcome_IsValid(outcome) ? static_cast<Outcome>(outcome) : Outcome::kCompleted);
  } else if (found->second.order.has_patrol()) {
    const uint32_t passed = event.order_progress().points_passed();
    found->second.order.mutable_patrol()->set_points_passed(passed);
    Tell(found->first.first,
         {.kind = Event::Kind::kOrderProgress, .order_id = id, .points_passed = passed});
  }
}

void OrderBook::ShiftOrigin(const Vec3& origin) {
  for (auto& [key, entry] : orders_) Shift(origin, &entry.order);
}

void OrderBook::Restore() {
  for (auto& [key, entry] : orders_) {
    // A ship that has gone since is no fault, and its id may now be another's.
    auto& ids = *entry.order.mutable_never_trigger_ids();
    ids.erase(std::remove_if(ids.begin(), ids.end(),
                             [&, &key = key](ShipId id) {
                               return !spared_.contains({id, key});
                             }),
              ids.end());
    Send(key.first, entry);
  }
}

}  // namespace sortie::sdk
