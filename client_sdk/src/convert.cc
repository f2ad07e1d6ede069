#include "client_sdk/src/convert.h"

#include "proto/version.h"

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

template <class Number>
void AddTriple(const Vec3& v, google::protobuf::RepeatedField<Number>* column) {
  for (const double value : {v.x, v.y, v.z}) column->Add(static_cast<Number>(value));
}

template <class Value>
Value Cell(const google::protobuf::RepeatedField<Value>& column, int row) {
  return row < column.size() ? column[row] : Value{};
}

}  // namespace

bool IsUsableName(const std::string& name) {
  constexpr size_t kMaxBytes = 256;
  return name.size() <= kMaxBytes && google::protobuf::internal::IsStructurallyValidUTF8(name);
}

void Write(const Vec3& from, v1::Vec3* to) {
  to->set_x(from.x);
  to->set_y(from.y);
  to->set_z(from.z);
}

void Write(const Quat& from, v1::Quat* to) {
  to->set_x(from.x);
  to->set_y(from.y);
  to->set_z(from.z);
  to->set_w(from.w);
}

void Write(const Options& from, v1::Open* to) {
  to->set_protocol_version(kProtocolVersion);
  v1::Axes::Custom* axes = to->mutable_axes()->mutable_custom();
  axes->set_forward(static_cast<v1::Axes::Direction>(from.axes.forward));
  axes->set_right(static_cast<v1::Axes::Direction>(from.axes.right));
  axes->set_up(static_cast<v1::Axes::Direction>(from.axes.up));
  axes->set_unit_m(from.axes.unit_m);
  if (from.gravity) Write(*from.gravity, to->mutable_gravity());
  if (from.cast_ray) to->set_whiskers_per_ship(from.whiskers_per_ship);
  to->set_seed(from.seed);
  // A host that waits for each reply never lets ticks queue up, so this serves Step as well.
  to->set_pacing(v1::PACING_REAL_TIME);
  to->set_fallback_after_s(from.fallback_after_s);
}

void Write(const Order& from, v1::Order* to) {
  if (from.speed_mps) to->set_speed_mps(*from.speed_mps);
  if (from.engage_within_m) to->set_engage_within_m(*from.engage_within_m);
  for (const ShipId id : from.never_trigger_ids) to->add_never_trigger_ids(id);
  to->set_hold_fire(from.hold_fire);
  std::visit([to](const auto& task) { WriteTask(task, to); }, from.task);
}

void AddRow(ShipId id, const State& state, v1::ShipStates* to) {
  to->add_ship_ids(id);
  AddTriple(state.position, to->mutable_positions());
  const Quat& q = state.orientation;
  for (const float value : {q.x, q.y, q.z, q.w}) to->add_orientations(value);
  AddTriple(state.velocity, to->mutable_velocities());
  AddTriple(state.angular_velocity, to->mutable_angular_velocities());
  // These columns stay empty for as long as there is no gust, and every weapon is ready.
  const Vec3& gust = state.local_wind;
  if (gust.x != 0 || gust.y != 0 || gust.z != 0 || !to->local_winds().empty()) {
    to->mutable_local_winds()->Resize(3 * (to->ship_ids_size() - 1), 0);
    AddTriple(gust, to->mutable_local_winds());
  }
  const uint32_t all_ready = State().weapons_ready;
  if (state.weapons_ready == all_ready && to->weapons_ready().empty()) return;
  to->mutable_weapons_ready()->Resize(to->ship_ids_size() - 1, all_ready);
  to->add_weapons_ready(state.weapons_ready);
}

void AddRow(ShipId id, const Controls& controls, v1::Controls* to) {
  to->add_ship_ids(id);
  to->add_pitch(controls.pitch);
  to->add_yaw(controls.yaw);
  to->add_roll(controls.roll);
  to->add_throttle(controls.throttle);
  to->add_strafe_right(controls.strafe_right);
  to->add_strafe_up(controls.strafe_up);
  to->add_boost(controls.boost);
  to->add_fire(controls.fire);
}

v1::FlownBy ToProto(FlownBy flown_by) {
  return flown_by == FlownBy::kHost ? v1::FLOWN_BY_HOST : v1::FLOWN_BY_SORTIE;
}

Vec3 Read(const v1::Vec3& from) { return {from.x(), from.y(), from.z()}; }

Controls ReadRow(const v1::Controls& from, int row) {
  return {Cell(from.pitch(), row),    Cell(from.yaw(), row),          Cell(from.roll(), row),
          Cell(from.throttle(), row), Cell(from.strafe_right(), row), Cell(from.strafe_up(), row),
          Cell(from.boost(), row),    Cell(from.fire(), row),         Cell(from.bank_deg(), row),
          Cell(from.load_g(), row),   Cell(from.airspeed_mps(), row)};
}

Aim ReadRow(const v1::Aims& from, int row) {
  return {Cell(from.weapons(), row), Cell(from.yaw_deg(), row), Cell(from.pitch_deg(), row),
          Cell(from.tracking(), row) ? std::optional(Cell(from.target_ids(), row)) : std::nullopt};
}

Problem Read(const v1::Problem& from) {
  return {v1::Problem::Code_IsValid(from.code()) ? static_cast<Problem::Code>(from.code())
                                                 : Problem::Code::kOther,
          from.has_ship_id() ? std::optional(from.ship_id()) : std::nullopt, from.field(),
          from.message()};
}

Explanation Read(const v1::Explanation& from) {
  Explanation why{.state = from.state(),
                  .state_reason = from.state_reason(),
                  .state_age_s = from.state_age_s(),
                  .maneuver = from.maneuver(),
                  .maneuver_reason = from.maneuver_reason(),
                  .wanted_velocity = Read(from.wanted_velocity()),
                  .chosen_velocity = Read(from.chosen_velocity()),
                  .wanted_facing = Read(from.wanted_facing()),
                  .turn_blocked = from.turn_blocked(),
                  .hold_fire_reason = from.hold_fire_reason(),
                  .response = from.response(),
                  .role = from.role(),
                  .target_reason = from.target_reason(),
                  .target_position = Read(from.target_position()),
                  .target_unseen_s = from.target_unseen_s()};
  if (from.has_airwork()) {
    const v1::Airwork& air = from.airwork();
    why.airwork = {air.airspeed_mps(),        air.alpha_deg(),           air.load_g(),
                   air.wanted_load_g(),       air.available_load_g(),    air.stall_speed_mps(),
                   air.best_turn_speed_mps(), air.best_climb_speed_mps()};
  }
  if (from.has_squad_id()) why.squad_id = from.squad_id();
  if (from.has_plane_normal()) why.plane_normal = Read(from.plane_normal());
  for (const v1::WeaponStatus& weapon : from.weapons()) {
    why.weapons.push_back(
        {weapon.has_target_id() ? std::optional(weapon.target_id()) : std::nullopt,
         weapon.hold_reason()});
  }
  for (const v1::Arc& arc : from.arcs()) {
    why.arcs.push_back(
        {arc.kind(), arc.ship_id(), Read(arc.direction()), arc.half_angle_deg(), arc.triggered()});
  }
  if (from.has_order_id()) why.order_id = from.order_id();
  if (from.has_target_id()) why.target_id = from.target_id();
  for (const v1::TargetScore& row : from.targets()) {
    why.targets.push_back({row.ship_id(), row.points(), {}, row.ruled_out_by(), row.total()});
    for (const v1::ScoreTerm& term : row.terms())
      why.targets.back().terms.push_back({term.name(), term.points()});
  }
  for (const v1::Danger& danger : from.dangers()) {
    why.dangers.push_back(
        {danger.kind(), danger.has_ship_id() ? std::optional(danger.ship_id()) : std::nullopt,
         Read(danger.position()), danger.gap_m(), danger.in_s(), danger.severity()});
  }
  for (const v1::Vec3& point : from.route()) why.route.push_back(Read(point));
  return why;
}

void Shift(const Vec3& origin, Vec3& position) {
  position = {position.x - origin.x, position.y - origin.y, position.z - origin.z};
}

void Shift(const Vec3& origin, v1::Vec3* position) {
  Vec3 shifted = Read(*position);
  Shift(origin, shifted);
  Write(shifted, position);
}

void Shift(const Vec3& origin, v1::Order* order) {
  if (order->has_go_to()) Shift(origin, order->mutable_go_to()->mutable_position());
  if (order->hold().has_position()) Shift(origin, order->mutable_hold()->mutable_position());
  if (order->has_guard()) Shift(origin, order->mutable_guard()->mutable_position());
  if (!order->has_patrol()) return;
  for (v1::Vec3& point : *order->mutable_patrol()->mutable_points()) Shift(origin, &point);
}

}  // namespace sortie::sdk
