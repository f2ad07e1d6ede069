// The half of convert.h that is about orders, and the airfields that they name.
#include <algorithm>

#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

void WriteTask(const GoTo& task, v1::Order* to) {
  v1::GoTo* go_to = to->mutable_go_to();
  Write(task.position, go_to->mutable_position());
  if (task.radius_m) go_to->set_radius_m(*task.radius_m);
  go_to->set_fly_through(task.fly_through);
}

void WriteTask(const Patrol& task, v1::Order* to) {
  v1::Patrol* patrol = to->mutable_patrol();
  for (const Vec3& point : task.points) Write(point, patrol->add_points());
  if (task.radius_m) patrol->set_radius_m(*task.radius_m);
  patrol->set_laps(task.laps);
  patrol->set_points_passed(task.points_passed);
}

void WriteTask(const Follow& task, v1::Order* to) {
  to->mutable_follow()->set_leader_id(task.leader_id);
  if (!task.offset) return;
  v1::Offset* offset = to->mutable_follow()->mutable_offset();
  offset->set_forward_m(task.offset->forward_m);
  offset->set_right_m(task.offset->right_m);
  offset->set_up_m(task.offset->up_m);
}

void WriteTask(const Attack& task, v1::Order* to) {
  to->mutable_attack()->set_target_id(task.target_id);
}

void WriteTask(const Engage& /*task*/, v1::Order* to) { to->mutable_engage(); }

void WriteTask(const Hold& task, v1::Order* to) {
  v1::Hold* hold = to->mutable_hold();
  if (task.position) Write(*task.position, hold->mutable_position());
  if (task.facing) Write(*task.facing, hold->mutable_facing());
}

void WriteTask(const Escort& task, v1::Order* to) {
  to->mutable_escort()->set_ship_id(task.ship_id);
  if (task.radius_m) to->mutable_escort()->set_radius_m(*task.radius_m);
}

void WriteTask(const Guard& task, v1::Order* to) {
  Write(task.position, to->mutable_guard()->mutable_position());
  if (task.radius_m) to->mutable_guard()->set_radius_m(*task.radius_m);
}

void WriteTask(const Regroup& /*task*/, v1::Order* to) { to->mutable_regroup(); }

void WriteTask(const AttackMyTarget& /*task*/, v1::Order* to) { to->mutable_attack_my_target(); }

void WriteTask(const CoverMe& task, v1::Order* to) {
  v1::CoverMe* cover = to->mutable_cover_me();
  if (task.radius_m) cover->set_radius_m(*task.radius_m);
}

void WriteTask(const BreakFormation& task, v1::Order* to) {
  to->mutable_break_formation()->set_side(static_cast<v1::BreakFormation::Side>(task.side));
}

void WriteTask(const TakeOff& task, v1::Order* to) {
  to->mutable_take_off()->set_airfield(task.airfield);
  to->mutable_take_off()->set_runway(task.runway);
}

void WriteTask(const Land& task, v1::Order* to) {
  to->mutable_land()->set_airfield(task.airfield);
  to->mutable_land()->set_runway(task.runway);
  to->mutable_land()->set_parking(task.parking);
}

void WriteTask(const Strike& task, v1::Order* to) {
  v1::Strike* strike = to->mutable_strike();
  if (const auto* id = std::get_if<ShipId>(&task.target)) strike->set_target_id(*id);
  if (const auto* point = std::get_if<Vec3>(&task.target))
    Write(*point, strike->mutable_position());
  strike->set_method(static_cast<v1::Strike::Method>(task.method));
  if (task.radius_m) strike->set_radius_m(*task.radius_m);
  if (task.height_m) strike->set_height_m(*task.height_m);
}

void WriteTask(const ControlArea& task, v1::Order* to) {
  Write(task.position, to->mutable_control_area()->mutable_position());
  to->mutable_control_area()->set_radius_m(task.radius_m);
}

void WriteTask(const Support& task, v1::Order* to) {
  to->mutable_support()->set_controller_id(task.controller_id);
  if (task.position) Write(*task.position, to->mutable_support()->mutable_position());
}

}  // namespace

bool HasUsableNames(const Order& order) {
  if (const auto* task = std::get_if<TakeOff>(&order.task))
    return IsUsableName(task->airfield) && IsUsableName(task->runway);
  const auto* task = std::get_if<Land>(&order.task);
  return task == nullptr || (IsUsableName(task->airfield) && IsUsableName(task->runway) &&
                             IsUsableName(task->parking));
}

bool HasUsableNames(const Airfield& airfield) {
  return std::ranges::all_of(airfield.runways, IsUsableName, &Airfield::Runway::name) &&
         std::ranges::all_of(airfield.runways, IsUsableName, &Airfield::Runway::reverse_name) &&
         std::ranges::all_of(airfield.parking, IsUsableName, &Airfield::Parking::name);
}

void Write(const Order& from, v1::Order* to) {
  if (from.speed_mps) to->set_speed_mps(*from.speed_mps);
  if (from.engage_within_m) to->set_engage_within_m(*from.engage_within_m);
  for (const ShipId id : from.never_trigger_ids) to->add_never_trigger_ids(id);
  to->set_hold_fire(from.hold_fire);
  to->set_press_on(from.press_on);
  std::visit([to](const auto& task) { WriteTask(task, to); }, from.task);
}

void Write(const Airfield& from, v1::Airfield* to) {
  to->set_team(from.team);
  for (const Airfield::Runway& runway : from.runways) {
    v1::Runway* added = to->add_runways();
    added->set_name(runway.name);
    Write(runway.start, added->mutable_start());
    Write(runway.end, added->mutable_end());
    added->set_width_m(runway.width_m);
    added->set_reverse_name(runway.reverse_name);
    added->set_right_hand_circuit(runway.right_hand_circuit);
  }
  for (const Airfield::Taxiway& taxiway : from.taxiways) {
    v1::Taxiway* added = to->add_taxiways();
    for (const Vec3& point : taxiway.points) Write(point, added->add_points());
  }
  for (const Airfield::Parking& parking : from.parking) {
    v1::Parking* added = to->add_parking();
    added->set_name(parking.name);
    Write(parking.position, added->mutable_position());
  }
}

void Shift(const Vec3& origin, v1::Order* order) {
  if (order->has_go_to()) Shift(origin, order->mutable_go_to()->mutable_position());
  if (order->hold().has_position()) Shift(origin, order->mutable_hold()->mutable_position());
  if (order->has_guard()) Shift(origin, order->mutable_guard()->mutable_position());
  if (order->strike().has_position()) Shift(origin, order->mutable_strike()->mutable_position());
  if (order->has_control_area()) Shift(origin, order->mutable_control_area()->mutable_position());
  if (order->support().has_position()) Shift(origin, order->mutable_support()->mutable_position());
  if (!order->has_patrol()) return;
  for (v1::Vec3& point : *order->mutable_patrol()->mutable_points()) Shift(origin, &point);
}

void Shift(const Vec3& origin, v1::Airfield* airfield) {
  for (v1::Runway& runway : *airfield->mutable_runways()) {
    Shift(origin, runway.mutable_start());
    Shift(origin, runway.mutable_end());
  }
  for (v1::Taxiway& taxiway : *airfield->mutable_taxiways()) {
    for (v1::Vec3& point : *taxiway.mutable_points()) Shift(origin, &point);
  }
  for (v1::Parking& parking : *airfield->mutable_parking())
    Shift(origin, parking.mutable_position());
}

}  // namespace sortie::sdk
