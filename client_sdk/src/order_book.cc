#include "client_sdk/src/order_book.h"

#include "absl/container/inlined_vector.h"
#include "client_sdk/src/convert.h"
#include "client_sdk/src/steering_row.h"

namespace sortie::sdk {
namespace {

// Each ship that the order names, and whether the order ends with it.
auto ShipsIn(const Order& order) {
  absl::InlinedVector<std::pair<ShipId, bool>, 4> ships;
  ForEachValue<ShipId>(order, [&](const FieldInfo& info, ShipId id) {
    ships.emplace_back(id, info.is_required || info.is_frame);
  });
  return ships;
}

// Null for an order that reports no progress.
uint32_t* PointsPassed(Order& order) {
  if (auto* path = std::get_if<FollowPath>(&order.task)) return &path->points_passed;
  auto* patrol = std::get_if<Patrol>(&order.task);
  return patrol != nullptr ? &patrol->points_passed : nullptr;
}

}  // namespace

v1::GiveOrders& OrderBook::Address(ShipId ship, v1::Change& change) const {
  v1::GiveOrders& give = *change.mutable_give_orders();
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

void OrderBook::WriteOrder(Place place, v1::Change& change) const {
  const auto& [key, entry] = *place;
  v1::GiveOrders& give = Address(key.first, change);
  give.set_append(!entry.replaces);
  v1::Order& order = *give.add_orders();
  order.set_id(entry.id);
  Write(entry.order, &order);
}

void OrderBook::Keep(Place place) {
  v1::Change change;
  WriteOrder(place, change);
  ledger_.Write(place->second.line, Ledger::Section::kOrders, std::move(change));
}

void OrderBook::Wait(Place place) {
  if (!std::exchange(place->second.is_waiting, true) && outbox_.is_open())
    waiting_.push_back(place->first.first);
}

void OrderBook::SendWaiting(Form form) {
  std::erase_if(waiting_, [&](ShipId ship) {
    const auto newest = continuous_.find(ship);
    if (newest == continuous_.end() || !newest->second->second.is_waiting) return true;
    Entry& entry = newest->second->second;
    const bool fits = !of_squads_ && FitsSteeringRow(ship, entry.order);
    if (fits != (form == Form::kRow)) return false;
    entry.is_waiting = false;
    fits ? AddSteeringRow(ship, entry.id, entry.order, outbox_.tick())
         : WriteOrder(newest->second, outbox_.AddChange());
    return true;
  });
}

OrderBook::Place OrderBook::Last(ShipId ship, OrderId id) {
  auto at = orders_.upper_bound({ship, id});
  return at != orders_.begin() && (--at)->first.first == ship ? at : orders_.end();
}

void OrderBook::Index(const Key& key, const Order& order) {
  for (const auto& [id, ends_it] : ShipsIn(order)) (ends_it ? about_ : naming_).insert({id, key});
}

void OrderBook::Unindex(const Key& key, const Order& order) {
  for (const auto& [id, ends_it] : ShipsIn(order)) (ends_it ? about_ : naming_).erase({id, key});
}

// While it names the same ships, this allocates nothing.
OrderId OrderBook::Overwrite(Place place, const Order& order) {
  auto& [key, entry] = *place;
  if (ShipsIn(order) != ShipsIn(entry.order)) {
    Unindex(key, entry.order);
    Index(key, order);
  }
  entry.order = order;
  entry.id = ++last_id_;
  Wait(place);
  return entry.id;
}

// The server will report none that a continuous order replaces, so they all leave the book now.
void OrderBook::EndContinuous(ShipId ship) {
  Outcome outcome = Outcome::kNone;
  for (auto at = Last(ship, last_id_); at != orders_.end();) {
    const Key key = at->first;
    if (is_continuous_(at->second.order)) {
      End(key, outcome);
    } else if (at->second.replaces) {
      outcome = Outcome::kCancelled;  // This one has replaced those before it.
    }
    at = Last(ship, key.second - 1);
  }
}

// Other orders that this one replaces stay in the book until the server cancels them, because it
// keeps them if it refuses this one.
OrderId OrderBook::Give(ShipId ship, const Order& order, bool append) {
  const auto is_bad = [&](const Order& given) {
    return IsBadSteer(of_squads_ ? std::nullopt : std::optional(ship), given);
  };
  // A bad one goes as any other order does, so that a new server is still told the last good one.
  const bool waits = !append && is_continuous_(order) && !is_bad(order);
  if (const auto newest = continuous_.find(ship); newest != continuous_.end()) {
    if (waits) return Overwrite(newest->second, order);
    Keep(newest->second);
    Entry& entry = newest->second->second;
    if (std::exchange(entry.is_waiting, false)) outbox_.AddChange() = entry.line.change();
    continuous_.erase(newest);
  }
  if (waits) EndContinuous(ship);
  if (const auto last = Last(ship, last_id_); !append && is_bad(order) && last != orders_.end() &&
                                              last->second.replaces && is_bad(last->second.order))
    End(Key(last->first), Outcome::kNone);
  const Key key(ship, ++last_id_);
  const Place place = orders_.emplace(key, Entry{order, key.second, !append}).first;
  Index(key, order);
  if (waits) {
    continuous_[ship] = place;
    Wait(place);
  } else {
    Keep(place);
    outbox_.AddChange() = place->second.line.change();
  }
  return key.second;
}

OrderId OrderBook::Refuse(ShipId ship) {
  Tell(ship, {.order_id = ++last_id_, .outcome = Outcome::kRefused});
  return last_id_;
}

// With Outcome::kNone, the order goes without an event.
void OrderBook::End(const Key& key, Outcome outcome) {
  if (const auto newest = continuous_.find(key.first);
      newest != continuous_.end() && newest->second->first == key) {
    continuous_.erase(newest);
  }
  const auto node = orders_.extract(key);
  Unindex(node.key(), node.mapped().order);
  if (outcome != Outcome::kNone)
    Tell(node.key().first, {.order_id = node.mapped().id, .outcome = outcome});
}

void OrderBook::EndUpTo(const Key& last, Outcome outcome) {
  for (auto at = orders_.lower_bound({last.first, 0}); at != orders_.end() && at->first <= last;) {
    End((at++)->first, outcome);
  }
}

void OrderBook::NoteCancelled(ShipId ship) { EndUpTo({ship, last_id_}, Outcome::kCancelled); }

void OrderBook::NoteRemoved(ShipId ship, bool destroyed) {
  if (!of_squads_) Forget(ship);
  // An order that is sent later must not name it, since its id may by then be another's.
  for (auto at = naming_.lower_bound({ship, {}}); at != naming_.end() && at->first == ship;
       at = naming_.erase(at)) {
    const auto place = orders_.find(at->second);
    ForgetShips(place->second.order, [ship](ShipId id) { return id == ship; });
    if (!place->second.line.empty()) Keep(place);
  }
  for (auto at = about_.lower_bound({ship, {}}); at != about_.end() && at->first == ship;
       at = about_.lower_bound({ship, {}})) {
    const Key key = at->second;
    // The server has yet to say whether it took this order in place of earlier ones.
    const Entry& entry = orders_.at(key);
    const bool unsettled =
        entry.is_waiting || (entry.replaces && orders_.lower_bound({key.first, 0})->first != key);
    if (unsettled) EndUpTo({key.first, key.second - 1}, Outcome::kCancelled);
    End(key, destroyed ? Outcome::kTargetDestroyed : Outcome::kTargetGone);
    const auto next = orders_.lower_bound(key);
    if (unsettled && (next == orders_.end() || next->first.first != key.first)) Cancel(key.first);
  }
}

void OrderBook::Cancel(ShipId ship) {
  NoteCancelled(ship);
  Address(ship, outbox_.AddChange());
}

void OrderBook::Take(const v1::Event& event) {
  const OrderId id = event.has_order_outcome() ? event.order_outcome().order_id()
                                               : event.order_progress().order_id();
  const auto found = Last(of_squads_ ? event.squad_id() : event.ship_id(), id);
  if (found == orders_.end()) return;
  if (found->second.id != id) {
    // A continuous order may have been replaced while the news of its pilot's giving up came.
    const auto outcome = static_cast<Outcome>(event.order_outcome().outcome());
    if (id < found->second.id &&
        (outcome == Outcome::kAborted || outcome == Outcome::kUnreachable ||
         outcome == Outcome::kOutOfAmmunition))
      Tell(found->first.first, {.order_id = id, .outcome = outcome});
    return;
  }
  if (event.has_order_outcome()) {
    const v1::Outcome outcome = event.order_outcome().outcome();
    End(found->first,
        v1::Outcome_IsValid(outcome) ? static_cast<Outcome>(outcome) : Outcome::kCompleted);
  } else if (uint32_t* kept = PointsPassed(found->second.order)) {
    const uint32_t passed = *kept = event.order_progress().points_passed();
    Ledger::Record record = found->second.line.record();
    record.points_passed = passed;
    ledger_.Write(found->second.line, std::move(record));
    Tell(found->first.first,
         {.kind = Event::Kind::kOrderProgress, .order_id = id, .points_passed = passed});
  }
}

void OrderBook::ShiftOrigin(const Vec3& origin) {
  for (auto& [key, entry] : orders_) Shift(origin, entry.order);
}

void OrderBook::BeginStream() {
  waiting_.clear();
  for (const auto& [ship, place] : continuous_) {
    place->second.is_waiting = true;
    waiting_.push_back(ship);
  }
}

}  // namespace sortie::sdk
