#include "client_sdk/src/convert.h"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>

#include "proto/version.h"
#include "sortie/reflection.h"

namespace sortie::sdk {
namespace {

template <class Number>
void AddTriple(const Vec3& v, google::protobuf::RepeatedField<Number>* column) {
  for (const double value : {v.x, v.y, v.z}) column->Add(static_cast<Number>(value));
}

template <class Value>
void Pad(int size, Value filler, google::protobuf::RepeatedField<Value>* column) {
  while (column->size() < size) column->Add(filler);
}

}  // namespace

bool IsUsableName(const std::string& name) {
  constexpr size_t kMaxBytes = 256;
  if (name.size() > kMaxBytes) return false;
  // Protobuf checks UTF-8 only as it parses a string.
  google::protobuf::BytesValue bytes;
  bytes.set_value(name);
  return google::protobuf::StringValue().ParseFromString(bytes.SerializeAsString());
}

bool HasUsableNames(const Order& order) {
  bool usable = true;
  ForEachValue<std::string>(order, [&](const FieldInfo& /*info*/, const std::string& name) {
    usable = usable && IsUsableName(name);
  });
  return usable;
}

bool HasUsableNames(const Airfield& airfield) {
  return std::ranges::all_of(airfield.runways, IsUsableName, &Airfield::Runway::name) &&
         std::ranges::all_of(airfield.runways, IsUsableName, &Airfield::Runway::reverse_name) &&
         std::ranges::all_of(airfield.parking, IsUsableName, &Airfield::Parking::name);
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

void Write(const Offset& from, v1::Offset* to) {
  to->set_forward_m(from.forward_m);
  to->set_right_m(from.right_m);
  to->set_up_m(from.up_m);
}

void Write(const Options& from, v1::Open* to) {
  to->set_protocol_version(kProtocolVersion);
  if (from.axes.earth) {
    v1::Axes::Earth* earth = to->mutable_axes()->mutable_earth();
    earth->set_latitude_deg(from.axes.earth->x);
    earth->set_longitude_deg(from.axes.earth->y);
  } else {
    v1::Axes::Custom* axes = to->mutable_axes()->mutable_custom();
    axes->set_forward(static_cast<v1::Axes::Direction>(from.axes.forward));
    axes->set_right(static_cast<v1::Axes::Direction>(from.axes.right));
    axes->set_up(static_cast<v1::Axes::Direction>(from.axes.up));
    axes->set_unit_m(from.axes.unit_m);
  }
  if (from.terrain.fill_tile) {
    to->mutable_terrain()->set_spacing_m(from.terrain.spacing_m);
    to->mutable_terrain()->set_highest_m(from.terrain.highest_m);
    to->mutable_terrain()->set_max_megabytes(from.terrain.max_megabytes);
  }
  if (from.gravity) Write(*from.gravity, to->mutable_gravity());
  if (from.cast_ray) to->set_whiskers_per_ship(from.whiskers_per_ship);
  to->set_seed(from.seed);
  // A host that waits for each reply never lets ticks queue up, so this serves Step as well. Nor
  // does the server ever let such a host's pilots think less.
  to->set_pacing(v1::PACING_REAL_TIME);
  to->set_fallback_after_s(from.fallback_after_s);
  to->set_keep_memories(true);
  to->set_report_busy(true);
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
    Pad(to->ship_ids_size() - 1, false, to->mutable_on_ground());
    to->add_on_ground(state.on_ground);
  }
  const Vec3& gust = state.local_wind;
  if (gust.x != 0 || gust.y != 0 || gust.z != 0 || !to->local_winds().empty()) {
    Pad(3 * (to->ship_ids_size() - 1), 0.0F, to->mutable_local_winds());
    AddTriple(gust, to->mutable_local_winds());
  }
  const uint32_t all_ready = State().weapons_ready;
  if (state.weapons_ready == all_ready && to->weapons_ready().empty()) return;
  Pad(to->ship_ids_size() - 1, all_ready, to->mutable_weapons_ready());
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

Radio ReadCall(const v1::Radio& from) {
  Radio radio = Read(from);
  if (v1::Radio::Call_IsValid(from.call())) {
    radio.name =
        absl::AsciiStrToLower(absl::StripPrefix(v1::Radio::Call_Name(from.call()), "CALL_"));
  }
  return radio;
}

std::optional<Event> ReadReport(const v1::Event& from) {
  Event event{.ship_id = from.ship_id()};
  switch (from.kind_case()) {
    case v1::Event::kDecline:
      event.kind = Event::Kind::kDecline;
      event.target_id = from.decline().target_id();
      event.reason = from.decline().reason();
      return event;
    case v1::Event::kDoorCall:
      event.kind = Event::Kind::kDoorCall;
      event.piece = from.door_call().piece();
      return event;
    case v1::Event::kDocked:
      event.kind = Event::Kind::kDocked;
      event.piece = from.docked().piece();
      if (from.docked().has_target_id()) event.target_id = from.docked().target_id();
      return event;
    case v1::Event::kStuck:
      event.kind = Event::Kind::kStuck;
      event.reason = from.stuck().reason();
      return event;
    default:
      return std::nullopt;
  }
}

void Shift(const Vec3& origin, Vec3& position) {
  position = {position.x - origin.x, position.y - origin.y, position.z - origin.z};
}

void Shift(const Vec3& origin, v1::Vec3* position) {
  Vec3 shifted = Read(*position);
  Shift(origin, shifted);
  Write(shifted, position);
}

void Shift(const Vec3& origin, Order& order) {
  if (order.frame_id || !order.frame_piece.empty()) return;
  ForEachValue<Vec3>(order, [&](const FieldInfo& info, Vec3& value) {
    if (info.is_point) Shift(origin, value);
  });
}

}  // namespace sortie::sdk
