#include "tests/benchmarks/chaos/audit.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace sortie::chaos {

Findings& Findings::operator+=(const Findings& other) {
  for (const auto count : {&Findings::worlds, &Findings::orders, &Findings::events,
                           &Findings::breaks, &Findings::overloads})
    this->*count += other.*count;
  longest_wait_s = std::max(longest_wait_s, other.longest_wait_s);
  for (const auto lines : {&Findings::lost_worlds, &Findings::lost_orders, &Findings::lost_events,
                           &Findings::repeated_events, &Findings::problems, &Findings::crashes})
    std::ranges::copy(other.*lines, std::back_inserter(this->*lines));
  return *this;
}

void Audit::ExpectOrder(ShipId ship, OrderId order, std::vector<Outcome> outcomes,
                        uint32_t points) {
  awaited_[order] = {ship, std::move(outcomes), points};
}

void Audit::Excuse(ShipId ship) {
  std::erase_if(awaited_, [&](const auto& order) { return order.second.ship == ship; });
  std::erase_if(once_, [&](const auto& call) { return call.first.first == ship; });
}

void Audit::HearOfOrder(const Event& event) {
  const std::string which = absl::StrCat("ship ", event.ship_id, ", order ", event.order_id, ": ");
  const bool ends = event.kind == Event::Kind::kOrderOutcome;
  if (ends && ++outcomes_[event.order_id] > 1)
    findings_.repeated_events.push_back(which + "outcome");
  const auto found = awaited_.find(event.order_id);
  if (found == awaited_.end()) return;
  Awaited& order = found->second;
  const uint32_t passed = ends ? order.points + 1 : event.points_passed;
  if (order.points > 0 && passed != order.points_passed + 1) {
    (passed <= order.points_passed ? findings_.repeated_events : findings_.lost_events)
        .push_back(absl::StrCat(which, "point ", passed, " after ", order.points_passed));
  }
  order.points_passed = passed;
  if (!ends) return;
  ++findings_.orders;
  if (std::ranges::count(order.outcomes, event.outcome) == 0)
    findings_.lost_orders.push_back(absl::StrCat(which, "outcome ", event.outcome));
  awaited_.erase(found);
}

void Audit::HearCall(ShipId ship, const std::string& name) {
  const auto expected = once_.find({ship, name});
  if (expected != once_.end() && ++expected->second > 1)
    findings_.repeated_events.push_back(absl::StrCat("ship ", ship, ": ", name));
}

void Audit::Hear(const Event& event) {
  ++findings_.events;
  if (event.kind == Event::Kind::kOrderOutcome || event.kind == Event::Kind::kOrderProgress)
    HearOfOrder(event);
  if (event.kind == Event::Kind::kBailOut) HearCall(event.ship_id, "bail_out");
  if (event.kind != Event::Kind::kRadio) return;
  HearCall(event.ship_id, event.radio.name);
  // A tower says nothing twice running, unless the aircraft has gone around in between.
  if (!event.radio.airfield.empty() &&
      std::exchange(last_calls_[event.ship_id], event.radio.name) == event.radio.name) {
    findings_.repeated_events.push_back(
        absl::StrCat("ship ", event.ship_id, ": ", event.radio.name, " twice running"));
  }
}

bool Audit::IsContent() const {
  return awaited_.empty() &&
         std::ranges::all_of(once_, [](const auto& call) { return call.second > 0; });
}

Findings Audit::Close() {
  for (const auto& [id, order] : awaited_)
    findings_.lost_orders.push_back(absl::StrCat("ship ", order.ship, ", order ", id, ": no end"));
  for (const auto& [call, count] : once_) {
    if (count == 0)
      findings_.lost_events.push_back(absl::StrCat("ship ", call.first, ": ", call.second));
  }
  return findings_;
}

}  // namespace sortie::chaos
