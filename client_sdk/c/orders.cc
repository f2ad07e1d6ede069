// Orders and squads.
#include "client_sdk/c/boundary.h"

namespace sortie::c {
namespace {

static_assert(static_cast<int>(BreakFormation::Side::kOutwards) == SORTIE_SIDE_OUTWARDS);
static_assert(static_cast<int>(Strike::Method::kDiveBombing) == SORTIE_METHOD_DIVE_BOMBING);
static_assert(static_cast<int>(Formation::kFingerFour) == SORTIE_FORMATION_FINGER_FOUR);
static_assert(static_cast<int>(Relation::kAlly) == SORTIE_RELATION_ALLY);
static_assert(std::variant_size_v<Order::Task> == SORTIE_ORDER_SUPPORT);

std::optional<Vec3> IfSet(bool is_set, const SortieVec3& v) {
  return is_set || v.x != 0 || v.y != 0 || v.z != 0 ? std::optional(ToSdk(v)) : std::nullopt;
}

Order TaskOf(const SortieOrder& o) {
  const std::optional<float> radius_m = UnlessZero(o.radius_m);
  const std::optional<Vec3> position = IfSet(o.has_position, o.position);
  switch (OneOf(o.kind, SORTIE_ORDER_GO_TO, SORTIE_ORDER_SUPPORT, "kind")) {
    case SORTIE_ORDER_GO_TO:
      return GoTo{ToSdk(o.position), radius_m, o.fly_through};
    case SORTIE_ORDER_PATROL:
      return Patrol{Points(o.points, o.points_count), radius_m, o.laps, o.points_passed};
    case SORTIE_ORDER_FOLLOW: {
      const Offset offset{o.offset.forward_m, o.offset.right_m, o.offset.up_m};
      const bool is_set =
          o.has_offset || offset.forward_m != 0 || offset.right_m != 0 || offset.up_m != 0;
      return Follow{o.leader_id, is_set ? std::optional(offset) : std::nullopt};
    }
    case SORTIE_ORDER_ATTACK:
      return Attack{o.target_id};
    case SORTIE_ORDER_ENGAGE:
      return Engage{};
    case SORTIE_ORDER_HOLD:
      return Hold{position, IfSet(false, o.facing)};
    case SORTIE_ORDER_ESCORT:
      return Escort{o.ship_id, radius_m};
    case SORTIE_ORDER_GUARD:
      return Guard{ToSdk(o.position), radius_m};
    case SORTIE_ORDER_REGROUP:
      return Regroup{};
    case SORTIE_ORDER_ATTACK_MY_TARGET:
      return AttackMyTarget{};
    case SORTIE_ORDER_COVER_ME:
      return CoverMe{radius_m};
    case SORTIE_ORDER_BREAK_FORMATION: {
      using Side = BreakFormation::Side;
      return o.side == 0 ? BreakFormation{}
                         : BreakFormation{OneOf(o.side, Side::kLeft, Side::kOutwards, "side")};
    }
    case SORTIE_ORDER_TAKE_OFF:
      return TakeOff{Text(o.airfield), Text(o.runway)};
    case SORTIE_ORDER_LAND:
      return Land{Text(o.airfield), Text(o.runway), Text(o.parking)};
    case SORTIE_ORDER_STRIKE: {
      Strike strike{o.target_id,
                    OneOf(o.method, Strike::Method::kAny, Strike::Method::kDiveBombing, "method"),
                    radius_m, UnlessZero(o.height_m)};
      if (position) strike.target = *position;
      return strike;
    }
    case SORTIE_ORDER_CONTROL_AREA:
      return ControlArea{ToSdk(o.position), o.radius_m};
    case SORTIE_ORDER_SUPPORT:
      break;
  }
  return Support{o.controller_id, position};
}

SortieStatus Give(SortieWorld* world, OrderId (World::*give)(uint64_t, const Order&), uint64_t id,
                  const SortieOrder* pointer, uint64_t* order_id) {
  return Enter(world, [&](World& w) {
    const SortieOrder given = Read(pointer, "order");
    Order order = TaskOf(given);
    order.speed_mps = UnlessZero(given.speed_mps);
    if (given.has_engage_within_m || given.engage_within_m != 0)
      order.engage_within_m = given.engage_within_m;
    const auto ids =
        Array(given.never_trigger_ids, given.never_trigger_ids_count, "never_trigger_ids");
    order.never_trigger_ids.assign(ids.begin(), ids.end());
    order.hold_fire = given.hold_fire;
    order.press_on = given.press_on;
    const OrderId new_id = (w.*give)(id, order);
    if (order_id != nullptr) *order_id = new_id;
  });
}

}  // namespace

}  // namespace sortie::c

using namespace sortie;
using namespace sortie::c;

SortieStatus sortie_give_order(SortieWorld* world, uint64_t id, const SortieOrder* order,
                               uint64_t* order_id) {
  return Give(world, &World::GiveOrder, id, order, order_id);
}

SortieStatus sortie_append_order(SortieWorld* world, uint64_t id, const SortieOrder* order,
                                 uint64_t* order_id) {
  return Give(world, &World::AppendOrder, id, order, order_id);
}

SortieStatus sortie_cancel_orders(SortieWorld* world, uint64_t id) {
  return Enter(world, [&](World& w) { w.CancelOrders(id); });
}

SortieStatus sortie_set_squad(SortieWorld* world, const SortieSquad* squad) {
  return Enter(world, [&](World& w) {
    const SortieSquad given = Read(squad, "squad");
    if (given.id == SORTIE_NO_ID) Refuse("id", "is SORTIE_NO_ID; use any other number");
    const auto members = Array(given.member_ids, given.member_ids_count, "member_ids");
    Squad whole{.id = given.id,
                .member_ids = {members.begin(), members.end()},
                .spacing_m = UnlessZero(given.spacing_m),
                .hold_fire = given.hold_fire};
    if (given.formation != 0)
      whole.formation =
          OneOf(given.formation, Formation::kWedge, Formation::kFingerFour, "formation");
    if (!Text(given.doctrine).empty()) whole.doctrine = given.doctrine;
    w.SetSquad(whole);
  });
}

SortieStatus sortie_give_squad_order(SortieWorld* world, uint64_t squad_id,
                                     const SortieOrder* order, uint64_t* order_id) {
  return Give(world, &World::GiveSquadOrder, squad_id, order, order_id);
}

SortieStatus sortie_append_squad_order(SortieWorld* world, uint64_t squad_id,
                                       const SortieOrder* order, uint64_t* order_id) {
  return Give(world, &World::AppendSquadOrder, squad_id, order, order_id);
}

SortieStatus sortie_cancel_squad_orders(SortieWorld* world, uint64_t squad_id) {
  return Enter(world, [&](World& w) { w.CancelSquadOrders(squad_id); });
}

SortieStatus sortie_set_relation(SortieWorld* world, uint32_t team, uint32_t other_team,
                                 int32_t relation) {
  return Enter(world, [&](World& w) {
    w.SetRelation(team, other_team, OneOf(relation, Relation::kEnemy, Relation::kAlly, "relation"));
  });
}
