#include "pilot/engine/order_memory.h"

#include "absl/container/inlined_vector.h"

namespace sortie::pilot {
namespace {

// In the order of Order::task. Memories hold these, so they never change.
constexpr const char* kTaskNames[] = {
    "go_to",        "patrol",  "follow",       "attack",          "engage",   "hold", "escort",
    "guard",        "regroup", "cover_leader", "break_formation", "take_off", "land", "strike",
    "control_area", "support", "steer",        "follow_path",     "flee",     "dock", "launch"};
static_assert(std::size(kTaskNames) == std::variant_size_v<decltype(Order::task)>,
              "name each task, and save any progress that it keeps");

absl::InlinedVector<std::string, 4> WordsOf(const Order& order) {
  absl::InlinedVector<std::string, 4> words = {kTaskNames[order.task.index()]};
  if (const auto* patrol = TaskOf<Order::Patrol>(&order))
    words.insert(words.end(),
                 {std::to_string(patrol->points.size()), std::to_string(patrol->laps)});
  if (const auto* take_off = TaskOf<Order::TakeOff>(&order))
    words.insert(words.end(), {take_off->airfield, take_off->runway});
  if (const auto* land = TaskOf<Order::Land>(&order))
    words.insert(words.end(), {land->airfield, land->runway, land->parking});
  return words;
}

std::optional<Position> PlaceIn(const Order& order) {
  if (order.frame) return std::nullopt;
  if (const auto* patrol = TaskOf<Order::Patrol>(&order)) return patrol->points[0];
  if (const auto* path = TaskOf<Order::FollowPath>(&order)) return path->points[0];
  if (const auto* strike = TaskOf<Order::Strike>(&order); strike != nullptr && strike->target)
    return std::nullopt;
  return std::visit(
      [](const auto& task) -> std::optional<Position> {
        if constexpr (requires { task.position; }) return task.position;
        return std::nullopt;
      },
      order.task);
}

void SaveProgress(const Order& order, const SaveFrame& frame, saved::Order& out) {
  const auto save_start = [&](double time_s) {
    if (time_s != kNever) out.set_began_ago_s(frame.Ago(time_s));
  };
  if (const auto* patrol = TaskOf<Order::Patrol>(&order)) {
    out.set_points_passed(patrol->points_passed);
    out.set_skipped_in_a_row(patrol->skipped_in_a_row);
  } else if (const auto* path = TaskOf<Order::FollowPath>(&order)) {
    out.set_points_passed(path->points_passed);
  } else if (const auto* attack = TaskOf<Order::Attack>(&order)) {
    out.set_located(attack->located);
  } else if (const auto* call = TaskOf<Order::Break>(&order)) {
    save_start(call->began_at_s);
  } else if (const auto* strike = TaskOf<Order::Strike>(&order)) {
    save_start(strike->clear_since_s);
  } else if (const auto* area = TaskOf<Order::ControlArea>(&order)) {
    out.set_had_enemies(area->had_enemies);
  } else if (const auto* support = TaskOf<Order::Support>(&order)) {
    save_start(support->checked_in_at_s);
    if (support->busy_at_s != kNever) out.set_busy_ago_s(frame.Ago(support->busy_at_s));
    if (const Ship* directed = frame.Other(support->directed)) out.set_directed_id(directed->id);
    out.set_stands_by(support->stands_by);
  }
}

void RestorePatrol(const saved::Order& memory, Order::Patrol& patrol) {
  const bool is_over =
      patrol.laps > 0 && memory.points_passed() / patrol.points.size() >= patrol.laps;
  if (is_over || memory.points_passed() < patrol.points_passed) return;
  patrol.points_passed = memory.points_passed();
  patrol.skipped_in_a_row =
      std::min(memory.skipped_in_a_row(), static_cast<uint32_t>(patrol.points.size() - 1));
}

void RestoreProgress(const saved::Order& memory, const RestoreFrame& frame, Orders& orders) {
  auto& task = orders.current()->task;
  const double began_at_s = memory.has_began_ago_s() ? frame.Resumed(memory.began_ago_s()) : kNever;
  if (auto* patrol = std::get_if<Order::Patrol>(&task)) {
    RestorePatrol(memory, *patrol);
  } else if (auto* path = std::get_if<Order::FollowPath>(&task)) {
    if (path->loops || memory.points_passed() < path->points.size())
      path->points_passed = std::max(path->points_passed, memory.points_passed());
  } else if (auto* attack = std::get_if<Order::Attack>(&task)) {
    if (!memory.has_subject_id()) return;
    // An order to attack the leader's target does not say which that turned out to be.
    const Ship* target = frame.find(memory.subject_id());
    if (target == nullptr) return orders.Finish(v1::OUTCOME_TARGET_GONE);
    if (target != &frame.self) *attack = {target->handle, memory.located()};
  } else if (auto* call = std::get_if<Order::Break>(&task)) {
    call->began_at_s = began_at_s;
  } else if (auto* strike = std::get_if<Order::Strike>(&task)) {
    strike->clear_since_s = began_at_s;
  } else if (auto* area = std::get_if<Order::ControlArea>(&task)) {
    area->had_enemies = memory.had_enemies();
  } else if (auto* support = std::get_if<Order::Support>(&task)) {
    const Ship* directed = memory.has_directed_id() ? frame.find(memory.directed_id()) : nullptr;
    support->directed = directed != nullptr ? directed->handle : ShipHandle{};
    support->checked_in_at_s = began_at_s;
    support->busy_at_s = frame.Resumed(memory.busy_ago_s());
    support->stands_by = memory.stands_by();
  }
}

}  // namespace

void SaveOrders(const Orders& orders, const SaveFrame& frame, saved::Flight& out) {
  out.set_order_count(static_cast<uint32_t>(orders.size()));
  out.set_has_aborted_continuous(orders.has_aborted_continuous());
  const Order* order = orders.current();
  if (order == nullptr) return;
  saved::Order& current = *out.mutable_current();
  for (const std::string& word : WordsOf(*order)) current.add_words(word);
  if (const Ship* subject = frame.Other(order->subject())) current.set_subject_id(subject->id);
  if (const auto place = PlaceIn(*order)) frame.StorePlace(*place, *current.mutable_place());
  SaveProgress(*order, frame, current);
}

bool IsSameOrder(const saved::Flight& memory, const RestoreFrame& frame, const Orders& orders) {
  const Order* order = orders.current();
  if (order == nullptr || !memory.has_current()) return order == nullptr && !memory.has_current();
  const saved::Order& was = memory.current();
  if (!std::ranges::equal(WordsOf(*order), was.words())) return false;
  if (order->subject()) {
    const Ship* subject = was.has_subject_id() ? frame.find(was.subject_id()) : nullptr;
    if (subject == nullptr || subject->handle != order->subject()) return false;
  }
  const std::optional<Position> place = PlaceIn(*order);
  if (!place || !was.has_place()) return !place && !was.has_place();
  // A float's rounding, many times over.
  constexpr float kRounding = 1e-5F;
  return Distance(*place, frame.Place(was.place())) <
         1 + frame.doubt_m + kRounding * Distance(*place, frame.saved_at);
}

void RestoreOrders(const saved::Flight& memory, const RestoreFrame& frame, Orders& orders) {
  orders.set_has_aborted_continuous(memory.has_aborted_continuous());
  if (memory.has_current() && IsSameOrder(memory, frame, orders))
    RestoreProgress(memory.current(), frame, orders);
}

void AddToDigest(const Orders& orders, Digest& digest) {
  const Order* order = orders.current();
  digest.Add(orders.has_aborted_continuous());
  if (const auto* patrol = TaskOf<Order::Patrol>(order)) {
    digest.Add(patrol->points_passed);
  } else if (const auto* path = TaskOf<Order::FollowPath>(order)) {
    digest.Add(path->points_passed);
  } else if (const auto* attack = TaskOf<Order::Attack>(order)) {
    digest.Add(attack->target.life, attack->located);
  } else if (const auto* call = TaskOf<Order::Break>(order)) {
    digest.Add(call->began_at_s != kNever, orders.edition());
  } else if (const auto* area = TaskOf<Order::ControlArea>(order)) {
    digest.Add(area->had_enemies);
  } else if (const auto* support = TaskOf<Order::Support>(order)) {
    digest.Add(support->checked_in_at_s != kNever, support->directed.life, support->stands_by);
  }
}

}  // namespace sortie::pilot
