#include "server/session/order_reader.h"

#include "server/session/mission_orders.h"
#include "server/session/order_fields.h"
#include "server/session/space_orders.h"
#include "server/session/unknown_fields.h"

namespace sortie::server {
namespace {

using pilot::Order;
using pilot::Ship;

std::string KindOf(const v1::Order& order) {
  return std::string(v1::Order::descriptor()->FindFieldByNumber(order.kind_case())->name());
}

bool IsContinuous(const v1::Order& order) {
  const auto* kind = v1::Order::descriptor()->FindFieldByNumber(order.kind_case());
  return kind != nullptr && kind->message_type()->options().GetExtension(v1::continuous);
}

Order::GoTo ReadGoTo(const v1::GoTo& go_to, const Ship& self, const Context& context) {
  if (!go_to.has_position()) throw BadValue("go_to.position", "is missing; it is required");
  return {context.frame.CheckedPoint(go_to.position(), "go_to.position"),
          Positive(go_to.has_radius_m(), go_to.radius_m(), ArrivalRadius(*self.vehicle),
                   "go_to.radius_m"),
          go_to.fly_through()};
}

Order::Patrol ReadPatrol(const v1::Patrol& patrol, const Ship& self, const Context& context) {
  return {.points = ReadPoints(patrol.points(), "patrol.points", context),
          .radius_m = Positive(patrol.has_radius_m(), patrol.radius_m(),
                               2 * ArrivalRadius(*self.vehicle), "patrol.radius_m"),
          .laps = patrol.laps(),
          .points_passed = patrol.points_passed()};
}

Order::Follow ReadFollow(const v1::Follow& follow, const Ship& self, const Context& context) {
  const Ship& leader = OtherShip(follow.leader_id(), "follow.leader_id", self, context);
  // Ships that follow each other in a ring would chase their stations for ever.
  constexpr int kLongestChain = 1000;
  pilot::ShipHandle ahead = leader.handle;
  for (int link = 0; link < kLongestChain && ahead; ++link) {
    ahead = context.world.LeaderOf(ahead);
    if (ahead == self.handle) {
      throw BadValue("follow.leader_id", "names ship ", leader.id,
                     ", which is itself following this ship; give one of them another order");
    }
  }
  const float lengths_m =
      2 * (self.vehicle->hull.half_size_m.x() + leader.vehicle->hull.half_size_m.x());
  return {leader.handle, follow.has_offset() ? ReadOffset(follow.offset(), "follow.offset")
                                             : Vec3(-2 * lengths_m, 0, 0)};
}

Order::Steer ReadSteer(const v1::Steer& steer, std::span<const pilot::ShipHandle> flyers,
                       const Ship& self, const Context& context) {
  if (!steer.has_velocity()) throw BadValue("steer.velocity", "is missing; it is required");
  Order::Steer task{
      context.frame.CheckedVector(steer.velocity(), kMaxSpeedMps, "steer.velocity", "m/s")};
  if (steer.has_facing()) task.facing = ReadFacing(steer.facing(), "steer.facing", context.frame);
  if (!steer.has_aim_at_id()) return task;
  // A script may go on naming a ship that has been destroyed, and its velocity still counts.
  if (context.world.Find(steer.aim_at_id()) == nullptr) {
    context.problems.ReportLasting(
        {v1::Problem::CODE_UNKNOWN_ID, "steer.aim_at_id",
         absl::StrCat("steer.aim_at_id names ", steer.aim_at_id(),
                      ", and no ship has that id, so it aims at nothing")},
        self.id);
    return task;
  }
  task.aim_at = OtherShip(steer.aim_at_id(), "steer.aim_at_id", self, context).handle;
  if (std::ranges::count(flyers, task.aim_at) > 0)
    throw BadValue("steer.aim_at_id", "names a member of the squad itself; name another ship");
  return task;
}

Order::Hold ReadHold(const v1::Hold& hold, const Context& context) {
  Order::Hold task;
  if (hold.has_position())
    task.position = context.frame.CheckedPoint(hold.position(), "hold.position");
  if (hold.has_facing()) task.facing = ReadFacing(hold.facing(), "hold.facing", context.frame);
  return task;
}

Order ReadPlainOrder(const v1::Order& given, std::span<const pilot::ShipHandle> flyers,
                     const Ship& self, const Context& context) {
  if (const auto unknown = FindUnknownWithin(given)) throw Refusal(*unknown);
  const pilot::Vehicle& vehicle = *self.vehicle;
  if (!vehicle.flyable)
    throw BadValue("ship_id", "has a vehicle type that pilots do not fly, so it takes no orders");
  Order order{.id = given.id()};
  order.speed_mps = Positive(given.has_speed_mps(), given.speed_mps(), pilot::kFar, "speed_mps");
  order.hold_fire = given.hold_fire();
  order.press_on = given.press_on();
  const float area_m = 2 * vehicle.weapon_range_m;
  if ((given.has_attack() || given.has_engage() || given.has_escort() || given.has_guard() ||
       given.has_attack_my_target() || given.has_cover_me()) &&
      !vehicle.armed() && !(given.has_attack() && vehicle.has_stores())) {
    throw BadValue(KindOf(given), "needs a weapon; add one to the vehicle type");
  }
  switch (given.kind_case()) {
    case v1::Order::kGoTo:
      order.task = ReadGoTo(given.go_to(), self, context);
      break;
    case v1::Order::kPatrol:
      order.task = ReadPatrol(given.patrol(), self, context);
      order.engage_within_m = vehicle.longest_range_m;
      break;
    case v1::Order::kFollow:
      order.task = ReadFollow(given.follow(), self, context);
      break;
    case v1::Order::kAttack:
      order.task = Order::Attack{
          OtherShip(given.attack().target_id(), "attack.target_id", self, context).handle};
      break;
    case v1::Order::kEngage:
      order.task = Order::Engage{};
      order.engage_within_m = pilot::kFar;
      break;
    case v1::Order::kHold:
      order.task = ReadHold(given.hold(), context);
      break;
    case v1::Order::kEscort:
      order.task =
          Order::Escort{OtherShip(given.escort().ship_id(), "escort.ship_id", self, context).handle,
                        Positive(given.escort().has_radius_m(), given.escort().radius_m(), area_m,
                                 "escort.radius_m")};
      order.engage_within_m = pilot::kFar;
      break;
    case v1::Order::kGuard:
      if (!given.guard().has_position())
        throw BadValue("guard.position", "is missing; it is required");
      order.task =
          Order::Guard{context.frame.CheckedPoint(given.guard().position(), "guard.position"),
                       Positive(given.guard().has_radius_m(), given.guard().radius_m(), area_m,
                                "guard.radius_m")};
      order.engage_within_m = pilot::kFar;
      break;
    case v1::Order::kRegroup:
      order.task = Order::Regroup{};
      break;
    case v1::Order::kAttackMyTarget:
      order.task = Order::Attack{};
      break;
    case v1::Order::kCoverMe:
      order.task =
          Order::CoverLeader{Positive(given.cover_me().has_radius_m(), given.cover_me().radius_m(),
                                      area_m, "cover_me.radius_m")};
      order.engage_within_m = pilot::kFar;
      break;
    case v1::Order::kBreakFormation:
      order.task = Order::Break{given.break_formation().side()};
      order.engage_within_m = pilot::kFar;
      break;
    case v1::Order::kTakeOff:
      order.task = ReadTakeOff(given.take_off(), self, context);
      break;
    case v1::Order::kLand:
      order.task = ReadLand(given.land(), self, context);
      break;
    case v1::Order::kStrike:
      order.task = ReadStrike(given.strike(), flyers, self, context);
      order.engage_within_m = vehicle.is_fighter() ? area_m : 0;
      break;
    case v1::Order::kControlArea:
      order.task = ReadControlArea(given.control_area(), self, context);
      break;
    case v1::Order::kSupport:
      order.task = ReadSupport(given.support(), self, context);
      order.engage_within_m = vehicle.is_fighter() ? area_m : 0;
      break;
    case v1::Order::kSteer:
      order.task = ReadSteer(given.steer(), flyers, self, context);
      break;
    case v1::Order::kFollowPath:
      order.task = ReadFollowPath(given.follow_path(), self, context);
      break;
    case v1::Order::kFlee:
      order.task = ReadFlee(given.flee(), context);
      break;
    case v1::Order::kDock:
      order.task = ReadDock(given.dock(), self, context);
      break;
    case v1::Order::kLaunch:
      order.task = ReadLaunch(given.launch(), self, context);
      break;
    case v1::Order::KIND_NOT_SET:
      throw BadValue("kind", "is missing; say what the ship should do");
  }
  if (given.never_trigger_ids_size() > std::ssize(order.never_trigger)) {
    throw BadValue("never_trigger_ids", "has ", given.never_trigger_ids_size(),
                   " entries; the most is ", order.never_trigger.size());
  }
  for (int i = 0; i < given.never_trigger_ids_size(); ++i) {
    order.never_trigger[i] =
        OtherShip(given.never_trigger_ids(i), "never_trigger_ids", self, context).handle;
  }
  if (given.has_engage_within_m()) {
    if (!(given.engage_within_m() >= 0)) {
      throw BadValue("engage_within_m", "is ", given.engage_within_m(), "; use 0 or more");
    }
    order.engage_within_m = std::min(given.engage_within_m(), pilot::kFar);
  }
  return order;
}

// `flyers` are all who would fly it, and `self` is the one that it is checked for.
Order ReadOrder(const v1::Order& given, std::span<const pilot::ShipHandle> flyers, const Ship& self,
                const Context& context) {
  const Ship* frame = FrameOf(given.has_frame_id() ? std::optional(given.frame_id()) : std::nullopt,
                              "frame_id", given.frame_piece(), "frame_piece", self, context);
  if (frame == nullptr) return ReadPlainOrder(given, flyers, self, context);
  Frame local = context.frame.Local();
  Order order = ReadPlainOrder(given, flyers, self,
                               {context.limits, local, context.world, context.workers,
                                context.problems, context.events, context.tick});
  const char* field = given.has_frame_id() ? "frame_id" : "frame_piece";
  if (!order.has_places())
    throw BadValue(field, "is set, but ", KindOf(given),
                   " has no place to move with it; leave it out");
  if (std::ranges::count(flyers, frame->handle) > 0)
    throw BadValue(field, "names a member of the squad itself; name another ship");
  order.frame = frame->handle;
  order.in_frame = std::make_shared<const Order::Task>(order.task);
  order.awaits_frame = !frame->has_pose();
  if (!order.awaits_frame) order.MoveWith(frame->motion);
  return order;
}

void AddReport(const pilot::Report& report, v1::Event& event) {
  if (report.kind == pilot::Report::Kind::kDoorCall) {
    event.mutable_door_call()->set_piece(report.text);
  } else if (report.kind == pilot::Report::Kind::kStuck) {
    event.mutable_stuck()->set_reason(report.text);
  } else if (report.other_id) {
    event.mutable_docked()->set_target_id(*report.other_id);
  } else {
    event.mutable_docked()->set_piece(report.text);
  }
}

void AddEvent(const pilot::OrderEvent& news, Context& context) {
  v1::Event& event = context.events.emplace_back();
  event.set_tick(context.tick);
  news.of_squad ? event.set_squad_id(news.ship_id) : event.set_ship_id(news.ship_id);
  if (news.report.kind != pilot::Report::Kind::kNone) {
    AddReport(news.report, event);
  } else if (news.bailed_out) {
    event.mutable_bail_out();
  } else if (news.declined != nullptr) {
    event.mutable_decline()->set_target_id(news.declined_id);
    event.mutable_decline()->set_reason(news.declined);
  } else if (news.outcome == v1::OUTCOME_UNSPECIFIED) {
    event.mutable_order_progress()->set_order_id(news.order_id);
    event.mutable_order_progress()->set_points_passed(news.points_passed);
  } else {
    event.mutable_order_outcome()->set_order_id(news.order_id);
    event.mutable_order_outcome()->set_outcome(news.outcome);
  }
}

// The ship for which the orders are checked: for a squad, the best placed to fly them.
const Ship& Taker(const v1::GiveOrders& given, const Context& context) {
  if (!given.has_squad_id()) return context.ShipFor(given.ship_id(), "give_orders.ship_id");
  const std::span<const pilot::ShipHandle> members = context.world.MembersOf(given.squad_id());
  if (members.empty()) {
    throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "give_orders.squad_id",
                  absl::StrCat("there is no squad ", given.squad_id(), "; form it first"));
  }
  const auto best = std::ranges::max_element(members, {}, [&](pilot::ShipHandle member) {
    const pilot::Vehicle& vehicle = *context.world.ships()[member.slot].vehicle;
    return std::tuple(vehicle.flyable, vehicle.armed(), context.world.IsPiloted(member));
  });
  return context.world.ships()[best->slot];
}

}  // namespace

void GiveOrders(const v1::GiveOrders& given, Context& context) {
  pilot::World& world = context.world;
  const bool of_squad = given.has_squad_id();
  const uint64_t id = of_squad ? given.squad_id() : given.ship_id();
  std::vector<Order> orders;
  for (const v1::Order& order : given.orders()) {
    for (const std::string* piece :
         {&order.frame_piece(), &order.dock().piece(), &order.launch().piece()}) {
      if (!piece->empty()) world.MakeStandIn(*piece);
    }
    try {
      if (const auto unknown = FindUnknownIn(given)) throw Refusal(*unknown);
      const Ship& taker = Taker(given, context);
      const size_t kept = !given.append() ? 0
                          : of_squad      ? world.SquadOrderCount(id)
                                          : world.OrderCount(taker.handle);
      if (kept + orders.size() >= context.limits.max_orders_per_ship) {
        throw Refusal(v1::Problem::CODE_OVER_LIMIT, "orders",
                      absl::StrCat("orders would give it more than ",
                                   context.limits.max_orders_per_ship, "; wait for some to end"));
      }
      if (!of_squad &&
          (order.has_attack_my_target() || order.has_cover_me() || order.has_break_formation()))
        throw BadValue(KindOf(order), "is a leader's call to its wingmen; give it to the squad");
      if (of_squad && (order.has_dock() || order.has_launch()))
        throw BadValue(KindOf(order), "is for one ship and its berth; give it to each member");
      Order read = ReadOrder(order, of_squad ? world.MembersOf(id) : std::span(&taker.handle, 1),
                             taker, context);
      if (of_squad && std::ranges::count(world.MembersOf(id), read.subject()) > 0)
        throw BadValue("kind", "names a member of the squad itself; name another ship");
      if (given.orders_size() == 1 && !given.append() &&
          (of_squad ? world.AdjustSquadOrder(id, read) : world.AdjustOrder(taker.handle, read)))
        return;
      orders.push_back(std::move(read));
    } catch (const Refusal& refusal) {
      const std::string subject =
          absl::StrCat(of_squad ? "squad " : "ship ", id, ", order ", order.id());
      const auto ship_id = of_squad ? std::nullopt : std::optional(id);
      if (!IsContinuous(order) || context.problems.IsNews(refusal, ship_id))
        context.problems.Report(refusal, subject, ship_id);
      AddEvent({id, order.id(), v1::OUTCOME_REFUSED, 0, of_squad}, context);
    }
  }
  if (orders.empty() && !given.orders().empty()) return;
  const Ship& taker = Taker(given, context);
  if (of_squad) {
    world.GiveSquadOrders(id, std::move(orders), given.append());
  } else {
    world.GiveOrders(taker.handle, std::move(orders), given.append());
  }
}

void CollectOrderEvents(Context& context, std::vector<pilot::OrderEvent>& scratch) {
  context.world.TakeEvents(scratch);
  for (const pilot::OrderEvent& news : scratch) AddEvent(news, context);
}

}  // namespace sortie::server
