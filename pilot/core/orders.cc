#include "pilot/core/orders.h"

#include <tuple>
#include <utility>

namespace sortie::pilot {

void Orders::Append(Order order) {
  if (list_.empty()) ++edition_;
  // So that the news of it allocates nothing. Most pilots of a large world have one that never
  // ends.
  if (!order.is<Order::Engage>()) events_.reserve(events_.size() + 2);
  list_.push_back(std::move(order));
}

void Orders::CancelAll() {
  for (const Order& order : list_) events_.push_back({ship_id_, order.id, v1::OUTCOME_CANCELLED});
  list_.clear();
  ++edition_;
}

bool Orders::Adjust(const Order& order) {
  if (list_.size() != 1 || list_[0].task.index() != order.task.index()) return false;
  Order& old = list_[0];
  const auto adjust = [&]<class Task>(const Task& task) {
    if constexpr (Continuous<Task>) {
      if (task.JumpsFrom(std::get<Task>(old.task))) ++jumps_;
      // These are for its squad and the dispatcher to act on.
      if (std::tie(old.hold_fire, old.engage_within_m, old.press_on) !=
          std::tie(order.hold_fire, order.engage_within_m, order.press_on))
        ++edition_;
      old = order;
    }
    return Continuous<Task>;
  };
  return std::visit(adjust, order.task);
}

void Orders::Give(std::vector<Order> orders, bool append, std::vector<OrderEvent>& events) {
  ++gifts_;
  if (!append) CancelAll();
  for (Order& order : orders) Append(std::move(order));
  MoveEventsTo(events);
}

void Orders::End(size_t index, v1::Outcome outcome) {
  events_.push_back({ship_id_, list_[index].id, outcome});
  list_.erase(list_.begin() + static_cast<ptrdiff_t>(index));
  if (index == 0) ++edition_;
}

void Orders::Finish(v1::Outcome outcome) { End(0, outcome); }

bool Orders::Abort(v1::Outcome outcome) {
  const bool is_continuous =
      list_.size() == 1 &&
      std::visit([]<class Task>(const Task& /*task*/) { return Continuous<Task>; }, list_[0].task);
  if (std::exchange(has_aborted_continuous_, is_continuous) && is_continuous) return false;
  Finish(outcome);
  return true;
}

void Orders::PassPoint(bool reached) {
  auto& patrol = std::get<Order::Patrol>(list_.front().task);
  ++patrol.points_passed;
  ++edition_;
  patrol.skipped_in_a_row = reached ? 0 : patrol.skipped_in_a_row + 1;
  events_.push_back({ship_id_, list_.front().id, v1::OUTCOME_UNSPECIFIED, patrol.points_passed});
  if (patrol.skipped_in_a_row >= patrol.points.size()) {
    Finish(v1::OUTCOME_UNREACHABLE);
  } else if (patrol.laps > 0 && patrol.points_passed / patrol.points.size() >= patrol.laps) {
    Finish(v1::OUTCOME_COMPLETED);
  }
}

void Orders::PassGate() {
  auto& path = std::get<Order::FollowPath>(list_.front().task);
  events_.push_back({ship_id_, list_.front().id, v1::OUTCOME_UNSPECIFIED, ++path.points_passed});
  if (!path.loops && path.points_passed >= path.points.size()) Finish(v1::OUTCOME_COMPLETED);
}

void Orders::MoveEventsTo(std::vector<OrderEvent>& events) {
  for (OrderEvent& event : events_) event.of_squad = of_squad_;
  events.insert(events.end(), events_.begin(), events_.end());
  events_.clear();
}

}  // namespace sortie::pilot
