#include "server/session/steering_reader.h"

#include "pilot/core/explain.h"
#include "server/session/columns.h"
#include "server/session/order_reader.h"
#include "server/session/unknown_fields.h"

namespace sortie::server {
namespace {

// In the host's axes.
struct SteeringRow {
  SteeringRow(const v1::Steering& columns, int row)
      : ship_id(columns.ship_ids(row)),
        order_id(columns.order_ids().empty() ? 0 : columns.order_ids(row)),
        velocity(Triple(columns.velocities(), row)),
        facing(columns.facings().empty() ? Position::Zero() : Triple(columns.facings(), row)),
        aim_at_id(columns.aim_at_ids().empty() ? ship_id : columns.aim_at_ids(row)) {}

  bool has_facing() const { return (facing.array() != 0).any(); }
  bool aims() const { return aim_at_id != ship_id; }

  uint64_t ship_id;
  uint64_t order_id;
  Position velocity;
  Position facing;
  uint64_t aim_at_id;
};

// The usual case: a sound row for a ship that is being steered already. `order` is scratch space.
bool AdjustSteer(const SteeringRow& row, pilot::Order& order, Context& context) {
  const pilot::Ship* ship = context.world.Find(row.ship_id);
  const pilot::Ship* mark = row.aims() ? context.world.Find(row.aim_at_id) : nullptr;
  const Position velocity = context.frame.Vector(row.velocity);
  if (ship == nullptr || (row.aims() && mark == nullptr) || !IsWithin(velocity, kMaxSpeedMps) ||
      !row.facing.allFinite())
    return false;
  order.id = row.order_id;
  auto& task = std::get<pilot::Order::Steer>(order.task);
  task = {.velocity = velocity.cast<float>(),
          .aim_at = mark != nullptr ? mark->handle : pilot::ShipHandle{}};
  if (row.has_facing())
    task.facing = context.frame.Direction(row.facing).normalized().cast<float>();
  return context.world.AdjustOrder(ship->handle, order);
}

v1::GiveOrders AsChange(const SteeringRow& row) {
  v1::GiveOrders given;
  given.set_ship_id(row.ship_id);
  v1::Order& order = *given.add_orders();
  order.set_id(row.order_id);
  v1::Steer& steer = *order.mutable_steer();
  pilot::Write(row.velocity, steer.mutable_velocity());
  if (row.has_facing()) pilot::Write(row.facing, steer.mutable_facing());
  if (row.aims()) steer.set_aim_at_id(row.aim_at_id);
  return given;
}

}  // namespace

void ReadSteering(const v1::Steering& steering, Context& context) {
  if (const auto unknown = FindUnknownIn(steering)) return context.problems.ReportLasting(*unknown);
  const int rows = steering.ship_ids_size();
  const auto fits = [&](const char* field, int length, int per_row) {
    return length == 0 || HasLength(field, length, rows, per_row, context.problems);
  };
  if (!HasLength("steering.velocities", steering.velocities_size(), rows, 3, context.problems) ||
      !fits("steering.order_ids", steering.order_ids_size(), 1) ||
      !fits("steering.facings", steering.facings_size(), 3) ||
      !fits("steering.aim_at_ids", steering.aim_at_ids_size(), 1))
    return;
  pilot::Order order{.task = pilot::Order::Steer{.velocity = pilot::Vec3::Zero()}};
  for (int i = 0; i < rows; ++i) {
    const SteeringRow row(steering, i);
    if (!AdjustSteer(row, order, context)) GiveOrders(AsChange(row), context);
  }
}

}  // namespace sortie::server
