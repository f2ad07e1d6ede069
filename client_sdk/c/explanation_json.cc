#include "client_sdk/c/explanation_json.h"

#include <google/protobuf/util/json_util.h>

#include <stdexcept>

#include "client_sdk/src/convert.h"
#include "sortie/v1/explanation.pb.h"

namespace sortie::c {
namespace {

void AddLists(const Explanation& why, v1::Explanation& out) {
  for (const TargetScore& target : why.targets) {
    v1::TargetScore& row = *out.add_targets();
    row.set_ship_id(target.ship_id);
    row.set_points(target.points);
    row.set_total(target.total);
    row.set_ruled_out_by(target.ruled_out_by);
    for (const ScoreTerm& term : target.terms) {
      v1::ScoreTerm& part = *row.add_terms();
      part.set_name(term.name);
      part.set_points(term.points);
    }
  }
  for (const Danger& danger : why.dangers) {
    v1::Danger& row = *out.add_dangers();
    row.set_kind(danger.kind);
    if (danger.ship_id) row.set_ship_id(*danger.ship_id);
    sdk::Write(danger.position, row.mutable_position());
    row.set_gap_m(danger.gap_m);
    row.set_in_s(danger.in_s);
    row.set_severity(danger.severity);
  }
  for (const Arc& arc : why.arcs) {
    v1::Arc& row = *out.add_arcs();
    row.set_kind(arc.kind);
    row.set_ship_id(arc.ship_id);
    sdk::Write(arc.direction, row.mutable_direction());
    row.set_half_angle_deg(arc.half_angle_deg);
    row.set_triggered(arc.triggered);
  }
  for (const WeaponStatus& weapon : why.weapons) {
    v1::WeaponStatus& row = *out.add_weapons();
    if (weapon.target_id) row.set_target_id(*weapon.target_id);
    row.set_hold_reason(weapon.hold_reason);
  }
  for (const Vec3& point : why.route) sdk::Write(point, out.add_route());
}

void AddAirwork(const Airwork& airwork, v1::Airwork& out) {
  out.set_airspeed_mps(airwork.airspeed_mps);
  out.set_alpha_deg(airwork.alpha_deg);
  out.set_load_g(airwork.load_g);
  out.set_wanted_load_g(airwork.wanted_load_g);
  out.set_available_load_g(airwork.available_load_g);
  out.set_stall_speed_mps(airwork.stall_speed_mps);
  out.set_best_turn_speed_mps(airwork.best_turn_speed_mps);
  out.set_best_climb_speed_mps(airwork.best_climb_speed_mps);
}

}  // namespace

std::string ExplanationJson(ShipId id, const Explanation& why) {
  v1::Explanation out;
  out.set_ship_id(id);
  if (why.order_id) out.set_order_id(*why.order_id);
  if (why.squad_id) out.set_squad_id(*why.squad_id);
  out.set_state(why.state);
  out.set_state_reason(why.state_reason);
  out.set_state_age_s(why.state_age_s);
  out.set_maneuver(why.maneuver);
  out.set_maneuver_reason(why.maneuver_reason);
  out.set_role(why.role);
  out.set_target_reason(why.target_reason);
  out.set_target_unseen_s(why.target_unseen_s);
  if (why.target_id) {
    out.set_target_id(*why.target_id);
    sdk::Write(why.target_position, out.mutable_target_position());
  }
  sdk::Write(why.wanted_velocity, out.mutable_wanted_velocity());
  sdk::Write(why.chosen_velocity, out.mutable_chosen_velocity());
  sdk::Write(why.wanted_facing, out.mutable_wanted_facing());
  if (why.plane_normal) sdk::Write(*why.plane_normal, out.mutable_plane_normal());
  out.set_turn_blocked(why.turn_blocked);
  out.set_response(why.response);
  out.set_hold_fire_reason(why.hold_fire_reason);
  if (why.airwork) AddAirwork(*why.airwork, *out.mutable_airwork());
  AddLists(why, out);

  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(out, &json, options);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return json;
}

}  // namespace sortie::c
