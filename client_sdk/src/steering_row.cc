#include "client_sdk/src/steering_row.h"

#include <array>
#include <cmath>

#include "sortie/reflection.h"

namespace sortie::sdk {
namespace {

using Cells = std::array<float, 3>;

Cells CellsOf(const Vec3& vector) {
  return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

bool HasSettings(const Order& order) {
  bool has = false;
  Reflect<Order>::ForEachField(order,
                               [&]<class Member>(const FieldInfo& /*info*/, const Member& member) {
                                 has = has || member != Member{};
                               });
  return has;
}

}  // namespace

bool IsBadSteer(std::optional<ShipId> ship, const Order& order) {
  const auto* steer = std::get_if<Steer>(&order.task);
  if (steer == nullptr) return false;
  const auto is_finite = [](const Vec3& v) { return std::isfinite(v.x + v.y + v.z); };
  const Vec3 facing = steer->facing.value_or(Vec3{1, 0, 0});
  return !is_finite(steer->velocity) || !is_finite(facing) ||
         (facing.x == 0 && facing.y == 0 && facing.z == 0) || (ship && steer->aim_at_id == ship) ||
         !(order.speed_mps.value_or(1) > 0) || !(order.engage_within_m.value_or(0) >= 0);
}

bool FitsSteeringRow(ShipId ship, const Order& order) {
  const auto* steer = std::get_if<Steer>(&order.task);
  if (steer == nullptr || HasSettings(order)) return false;
  // In a row these two would mean "none", and the host would never hear of its mistake.
  return !(steer->facing && CellsOf(*steer->facing) == Cells{}) && steer->aim_at_id != ship;
}

void AddSteeringRow(ShipId ship, OrderId id, const Order& order, v1::Tick& tick) {
  const auto& steer = std::get<Steer>(order.task);
  v1::Steering& rows = *tick.mutable_steering();
  rows.add_ship_ids(ship);
  rows.add_order_ids(id);
  for (const float cell : CellsOf(steer.velocity)) rows.add_velocities(cell);
  for (const float cell : CellsOf(steer.facing.value_or(Vec3{}))) rows.add_facings(cell);
  rows.add_aim_at_ids(steer.aim_at_id.value_or(ship));
}

}  // namespace sortie::sdk
