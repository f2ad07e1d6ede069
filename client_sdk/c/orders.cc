// Orders and squads.
#include "client_sdk/c/boundary.h"
#include "client_sdk/c/convert.h"

namespace sortie::c {
namespace {

SortieStatus Give(SortieWorld* world, OrderId (World::*give)(uint64_t, const Order&), uint64_t id,
                  const SortieOrder* pointer, uint64_t* order_id) {
  return Enter(world, [&](World& w) {
    const OrderId new_id = (w.*give)(id, OrderOf(Read(pointer, "order")));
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
    w.SetSquad(SquadOf(given));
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
