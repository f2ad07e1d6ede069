#include "client_sdk/src/convert.h"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>

#include "proto/version.h"

namespace sortie::sdk {
namespace {

template <class Number>
void AddTriple(const Vec3& v, google::protobuf::RepeatedField<Number>* column) {
  for (const double value : {v.x, v.y, v.z}) column->Add(static_cast<Number>(value));
}

template <class Value>
Value Cell(const google::protobuf::RepeatedField<Value>& column, int row) {
  return row < column.size() ? column[row] : Value{};
}

Systems ReadSystems(const v1::Controls& from, int row) {
  return {Cell(from.brake_left(), row),
          Cell(from.brake_right(), row),
          Cell(from.flaps(), row),
          Cell(from.air_brakes(), row),
          Cell(from.propeller(), row),
          Cell(from.gear_up(), row),
          Cell(from.tail_wheel_locked(), row),
          Cell(from.supercharger_high(), row),
          Cell(from.navigation_lights(), row),
          Cell(from.landing_lights(), row),
          Cell(from.cockpit_lights(), row),
          Cell(from.canopy_open(), row)};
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
  // A host that waits for each reply never lets ticks queue up, so this serves Step as well. Nor
  // does the server ever let such a host's pilots think less.
  to->set_pacing(v1::PACING_REAL_TIME);
  to->set_fallback_after_s(from.fallback_after_s);
}

void AddRow(ShipId id, const State& state, v1::ShipStates* to) {
  to->add_ship_ids(id);
  AddTriple(state.position, to->mutable_positions());
  const Quat& q = state.orientation;
  for (const float value : {q.x, q.y, q.z, q.w}) to->add_orientations(value);
  AddTriple(state.velocity, to->mutable_velocities());
  AddTriple(state.angular_velocity, to->mutable_angular_velocities());
  // These columns stay empty for as long as none is on the ground, there is no gust, and every
  // weapon is ready.
  if (state.on_ground || !to->on_ground().empty()) {
    to->mutable_on_ground()->Resize(to->ship_ids_size() - 1, false);
    to->add_on_ground(state.on_ground);
  }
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
          Cell(from.load_g(), row),   Cell(from.airspeed_mps(), row), ReadSystems(from, row)};
}

Aim ReadRow(const v1::Aims& from, int row) {
  return {Cell(from.weapons(), row), Cell(from.yaw_deg(), row), Cell(from.pitch_deg(), row),
          Cell(from.tracking(), row) ? std::optional(Cell(from.target_ids(), row)) : std::nullopt};
}

Radio Read(const v1::Radio& from) {
  Radio radio{.from_airfield = from.from_airfield(),
              .airfield = from.airfield(),
              .runway = from.runway(),
              .target_position = Read(from.target_position())};
  if (v1::Radio::Call_IsValid(from.call())) {
    radio.call = static_cast<Radio::Call>(from.call());
    radio.name =
        absl::AsciiStrToLower(absl::StripPrefix(v1::Radio::Call_Name(from.call()), "CALL_"));
  }
  if (from.has_to_ship_id()) radio.to_ship_id = from.to_ship_id();
  if (from.has_target_id()) radio.target_id = from.target_id();
  return radio;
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

}  // namespace sortie::sdk
