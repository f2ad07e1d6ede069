#include "hosts/arena/briefing.h"

#include <algorithm>

#include "hosts/arena/airfield_layout.h"

namespace sortie::arena {
namespace {

// Fills in an order's ship, and turns its points into the engine's.
struct Translator {
  void Place(Vec3& point) const { point = match.engine().Point(AsVector(point)); }
  void Place(std::optional<Vec3>& point) const {
    if (point) Place(*point);
  }

  void operator()(Patrol& patrol) const {
    for (Vec3& point : patrol.points) Place(point);
  }
  void operator()(Follow& follow) const { follow.leader_id = subject; }
  void operator()(Attack& attack) const { attack.target_id = subject; }
  void operator()(Escort& escort) const { escort.ship_id = subject; }
  void operator()(Support& support) const {
    support.controller_id = subject;
    Place(support.position);
  }
  void operator()(Strike& strike) const {
    if (Vec3* point = std::get_if<Vec3>(&strike.target)) {
      *point = match.engine().Point(match.simulation().stage().GroundAt(AsVector(*point)).point);
    } else {
      strike.target = subject;
    }
  }
  template <class Other>
  void operator()(Other& other) const {
    if constexpr (requires { other.position; }) Place(other.position);
  }

  Match& match;
  ShipId subject;
};

}  // namespace

Order Briefing::ForPilots(const Mission::Task& task) const {
  const auto present = [this](ShipId id) { return IsPresent(id); };
  ShipId subject = task.subjects.empty() ? 0 : task.subjects.front();
  if (const auto left = std::ranges::find_if(task.subjects, present); left != task.subjects.end())
    subject = *left;
  Order order = task.order;
  std::erase_if(order.never_trigger_ids, std::not_fn(present));
  std::visit(Translator{match_, subject}, order.task);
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
