#include "hosts/arena/briefing.h"

#include <algorithm>

#include "hosts/arena/airfield_layout.h"
#include "sortie/reflection.h"

namespace sortie::arena {

Order Briefing::ForPilots(const Mission::Task& task) const {
  const auto present = [this](ShipId id) { return IsPresent(id); };
  Order order = task.order;
  const auto left = std::ranges::find_if(task.subjects, present);
  bool has_subject = task.subjects.empty();
  ForEachValue<ShipId>(order, [&](const FieldInfo& /*field*/, ShipId& id) {
    if (!std::exchange(has_subject, true))
      id = left != task.subjects.end() ? *left : task.subjects.front();
  });
  ForgetShips(order, std::not_fn(present));
  ForEachValue<Vec3>(order, [&](const FieldInfo& field, Vec3& value) {
    btVector3 in_arena = AsVector(value);
    if (task.kind == "strike") in_arena = match_.simulation().stage().GroundAt(in_arena).point;
    value = field.is_point ? match_.engine().Point(in_arena) : match_.engine().Vector(in_arena);
  });
  return order;
}

void Briefing::Give(const std::vector<Mission::Task>& tasks) {
  if (std::ranges::none_of(flight_.members, [this](ShipId id) { return IsPresent(id); })) return;
  World& pilots = match_.pilots();
  const bool is_squad = flight_.members.size() > 1;
  const ShipId leader = flight_.members.front();
  if (!open_.empty())
    is_squad ? pilots.CancelSquadOrders(SquadOf(flight_)) : pilots.CancelOrders(leader);
  replaced_.merge(open_);
  for (const Mission::Task& task : tasks) {
    const Order order = ForPilots(task);
    open_[is_squad ? pilots.AppendSquadOrder(SquadOf(flight_), order)
                   : pilots.AppendOrder(leader, order)] = &task;
  }
}

const Mission::Task* Briefing::End(OrderId id) {
  for (auto* orders : {&open_, &replaced_}) {
    if (const auto node = orders->extract(id)) return node.mapped();
  }
  return nullptr;
}

}  // namespace sortie::arena
