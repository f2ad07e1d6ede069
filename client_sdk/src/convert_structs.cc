// The part of convert.h that follows from the protocol.
#include "client_sdk/src/convert.h"

namespace sortie::sdk {
namespace {

// An empty column is all zeros.
template <class Value>
Value Cell(const google::protobuf::RepeatedField<Value>& column, int row) {
  return row < column.size() ? column[row] : Value{};
}

}  // namespace

// BEGIN GENERATED: writers Order Air Airfield Explanation Glow Ship Squad
void Write(const GoTo& from, v1::GoTo* to) {
  Write(from.position, to->mutable_position());
  if (from.radius_m) to->set_radius_m(*from.radius_m);
  to->set_fly_through(from.fly_through);
}

void Write(const Patrol& from, v1::Patrol* to) {
  for (const auto& it : from.points) Write(it, to->add_points());
  if (from.radius_m) to->set_radius_m(*from.radius_m);
  to->set_laps(from.laps);
  to->set_points_passed(from.points_passed);
}

void Write(const Follow& from, v1::Follow* to) {
  to->set_leader_id(from.leader_id);
  if (from.offset) Write(*from.offset, to->mutable_offset());
}

void Write(const Attack& from, v1::Attack* to) { to->set_target_id(from.target_id); }

void Write(const Engage& /*from*/, v1::Engage* /*to*/) {}

void Write(const Hold& from, v1::Hold* to) {
  if (from.position) Write(*from.position, to->mutable_position());
  if (from.facing) Write(*from.facing, to->mutable_facing());
}

void Write(const Escort& from, v1::Escort* to) {
  to->set_ship_id(from.ship_id);
  if (from.radius_m) to->set_radius_m(*from.radius_m);
}

void Write(const Guard& from, v1::Guard* to) {
  Write(from.position, to->mutable_position());
  if (from.radius_m) to->set_radius_m(*from.radius_m);
}

void Write(const Regroup& /*from*/, v1::Regroup* /*to*/) {}

void Write(const AttackMyTarget& /*from*/, v1::AttackMyTarget* /*to*/) {}

void Write(const CoverMe& from, v1::CoverMe* to) {
  if (from.radius_m) to->set_radius_m(*from.radius_m);
}

void Write(const BreakFormation& from, v1::BreakFormation* to) {
  to->set_side(static_cast<v1::BreakFormation::Side>(from.side));
}

void Write(const TakeOff& from, v1::TakeOff* to) {
  to->set_airfield(from.airfield);
  to->set_runway(from.runway);
}

void Write(const Land& from, v1::Land* to) {
  to->set_airfield(from.airfield);
  to->set_runway(from.runway);
  to->set_parking(from.parking);
}

void Write(const Strike& from, v1::Strike* to) {
  if (const auto* it = std::get_if<Vec3>(&from.target)) Write(*it, to->mutable_position());
  if (const auto* it = std::get_if<ShipId>(&from.target)) to->set_target_id(*it);
  to->set_method(static_cast<v1::Strike::Method>(from.method));
  if (from.radius_m) to->set_radius_m(*from.radius_m);
  if (from.height_m) to->set_height_m(*from.height_m);
}

void Write(const ControlArea& from, v1::ControlArea* to) {
  Write(from.position, to->mutable_position());
  if (from.radius_m != 0) to->set_radius_m(from.radius_m);
}

void Write(const Support& from, v1::Support* to) {
  to->set_controller_id(from.controller_id);
  if (from.position) Write(*from.position, to->mutable_position());
}

void Write(const Steer& from, v1::Steer* to) {
  Write(from.velocity, to->mutable_velocity());
  if (from.facing) Write(*from.facing, to->mutable_facing());
  if (from.aim_at_id) to->set_aim_at_id(*from.aim_at_id);
}

void Write(const FollowPath& from, v1::FollowPath* to) {
  for (const auto& it : from.points) Write(it, to->add_points());
  if (from.radius_m) to->set_radius_m(*from.radius_m);
  if (from.direction) Write(*from.direction, to->mutable_direction());
  if (from.arrive_at_s) to->set_arrive_at_s(*from.arrive_at_s);
  to->set_loops(from.loops);
  to->set_points_passed(from.points_passed);
}

void Write(const Flee& from, v1::Flee* to) {
  if (from.position) Write(*from.position, to->mutable_position());
  if (from.radius_m) to->set_radius_m(*from.radius_m);
}

void Write(const Dock& from, v1::Dock* to) {
  if (from.ship_id) to->set_ship_id(*from.ship_id);
  if (from.berth) Write(*from.berth, to->mutable_berth());
  if (from.entry) Write(*from.entry, to->mutable_entry());
  to->set_yaw_deg(from.yaw_deg);
  to->set_pitch_deg(from.pitch_deg);
  to->set_roll_deg(from.roll_deg);
  to->set_piece(from.piece);
}

void Write(const LaunchFrom& from, v1::LaunchFrom* to) {
  if (from.ship_id) to->set_ship_id(*from.ship_id);
  if (from.entry) Write(*from.entry, to->mutable_entry());
  to->set_piece(from.piece);
}

void Write(const Order& from, v1::Order* to) {
  if (from.speed_mps) to->set_speed_mps(*from.speed_mps);
  if (from.engage_within_m) to->set_engage_within_m(*from.engage_within_m);
  for (const auto& it : from.never_trigger_ids) to->add_never_trigger_ids(it);
  to->set_hold_fire(from.hold_fire);
  to->set_press_on(from.press_on);
  if (const auto* it = std::get_if<GoTo>(&from.task)) Write(*it, to->mutable_go_to());
  if (const auto* it = std::get_if<Patrol>(&from.task)) Write(*it, to->mutable_patrol());
  if (const auto* it = std::get_if<Follow>(&from.task)) Write(*it, to->mutable_follow());
  if (const auto* it = std::get_if<Attack>(&from.task)) Write(*it, to->mutable_attack());
  if (const auto* it = std::get_if<Engage>(&from.task)) Write(*it, to->mutable_engage());
  if (const auto* it = std::get_if<Hold>(&from.task)) Write(*it, to->mutable_hold());
  if (const auto* it = std::get_if<Escort>(&from.task)) Write(*it, to->mutable_escort());
  if (const auto* it = std::get_if<Guard>(&from.task)) Write(*it, to->mutable_guard());
  if (const auto* it = std::get_if<Regroup>(&from.task)) Write(*it, to->mutable_regroup());
  if (const auto* it = std::get_if<AttackMyTarget>(&from.task))
    Write(*it, to->mutable_attack_my_target());
  if (const auto* it = std::get_if<CoverMe>(&from.task)) Write(*it, to->mutable_cover_me());
  if (const auto* it = std::get_if<BreakFormation>(&from.task))
    Write(*it, to->mutable_break_formation());
  if (const auto* it = std::get_if<TakeOff>(&from.task)) Write(*it, to->mutable_take_off());
  if (const auto* it = std::get_if<Land>(&from.task)) Write(*it, to->mutable_land());
  if (const auto* it = std::get_if<Strike>(&from.task)) Write(*it, to->mutable_strike());
  if (const auto* it = std::get_if<ControlArea>(&from.task)) Write(*it, to->mutable_control_area());
  if (const auto* it = std::get_if<Support>(&from.task)) Write(*it, to->mutable_support());
  if (const auto* it = std::get_if<Steer>(&from.task)) Write(*it, to->mutable_steer());
  if (const auto* it = std::get_if<FollowPath>(&from.task)) Write(*it, to->mutable_follow_path());
  if (const auto* it = std::get_if<Flee>(&from.task)) Write(*it, to->mutable_flee());
  if (const auto* it = std::get_if<Dock>(&from.task)) Write(*it, to->mutable_dock());
  if (const auto* it = std::get_if<LaunchFrom>(&from.task)) Write(*it, to->mutable_launch());
  if (from.frame_id) to->set_frame_id(*from.frame_id);
  to->set_frame_piece(from.frame_piece);
}

void Write(const Air& from, v1::SetAir* to) {
  Write(from.wind, to->mutable_wind());
  to->set_origin_altitude_m(from.origin_altitude_m);
  to->set_uniform_density(from.uniform_density);
}

void Write(const Airfield::Runway& from, v1::Runway* to) {
  to->set_name(from.name);
  Write(from.start, to->mutable_start());
  Write(from.end, to->mutable_end());
  if (from.width_m != 45) to->set_width_m(from.width_m);
  to->set_reverse_name(from.reverse_name);
  to->set_right_hand_circuit(from.right_hand_circuit);
}

void Write(const Airfield::Taxiway& from, v1::Taxiway* to) {
  for (const auto& it : from.points) Write(it, to->add_points());
}

void Write(const Airfield::Parking& from, v1::Parking* to) {
  Write(from.position, to->mutable_position());
  to->set_name(from.name);
}

void Write(const Airfield& from, v1::Airfield* to) {
  to->set_team(from.team);
  for (const auto& it : from.runways) Write(it, to->add_runways());
  for (const auto& it : from.taxiways) Write(it, to->add_taxiways());
  for (const auto& it : from.parking) Write(it, to->add_parking());
}

void Write(const ScoreTerm& from, v1::ScoreTerm* to) {
  to->set_name(from.name);
  to->set_points(from.points);
}

void Write(const TargetScore& from, v1::TargetScore* to) {
  to->set_ship_id(from.ship_id);
  to->set_points(from.points);
  for (const auto& it : from.terms) Write(it, to->add_terms());
  to->set_ruled_out_by(from.ruled_out_by);
  to->set_total(from.total);
}

void Write(const Danger& from, v1::Danger* to) {
  to->set_kind(from.kind);
  if (from.ship_id) to->set_ship_id(*from.ship_id);
  Write(from.position, to->mutable_position());
  to->set_gap_m(from.gap_m);
  to->set_in_s(from.in_s);
  to->set_severity(from.severity);
}

void Write(const WeaponStatus& from, v1::WeaponStatus* to) {
  if (from.target_id) to->set_target_id(*from.target_id);
  to->set_hold_reason(from.hold_reason);
}

void Write(const Arc& from, v1::Arc* to) {
  to->set_kind(from.kind);
  to->set_ship_id(from.ship_id);
  Write(from.direction, to->mutable_direction());
  to->set_half_angle_deg(from.half_angle_deg);
  to->set_triggered(from.triggered);
}

void Write(const Airwork& from, v1::Airwork* to) {
  to->set_airspeed_mps(from.airspeed_mps);
  to->set_alpha_deg(from.alpha_deg);
  to->set_load_g(from.load_g);
  to->set_wanted_load_g(from.wanted_load_g);
  to->set_available_load_g(from.available_load_g);
  to->set_stall_speed_mps(from.stall_speed_mps);
  to->set_best_turn_speed_mps(from.best_turn_speed_mps);
  to->set_best_climb_speed_mps(from.best_climb_speed_mps);
}

void Write(const CostTerm& from, v1::CostTerm* to) {
  to->set_name(from.name);
  to->set_cost(from.cost);
}

void Write(const WeighedOption& from, v1::WeighedOption* to) {
  to->set_name(from.name);
  to->set_chosen(from.chosen);
  to->set_cost(from.cost);
  for (const auto& it : from.terms) Write(it, to->add_terms());
  if (from.velocity) Write(*from.velocity, to->mutable_velocity());
}

void Write(const LearntFigure& from, v1::LearntFigure* to) {
  to->set_field(from.field);
  to->set_declared(from.declared);
  to->set_learnt(from.learnt);
}

void Write(const Explanation& from, v1::Explanation* to) {
  if (from.order_id) to->set_order_id(*from.order_id);
  to->set_state(from.state);
  to->set_state_reason(from.state_reason);
  to->set_state_age_s(from.state_age_s);
  to->set_maneuver(from.maneuver);
  to->set_maneuver_reason(from.maneuver_reason);
  if (from.target_id) to->set_target_id(*from.target_id);
  for (const auto& it : from.targets) Write(it, to->add_targets());
  Write(from.wanted_velocity, to->mutable_wanted_velocity());
  Write(from.chosen_velocity, to->mutable_chosen_velocity());
  Write(from.wanted_facing, to->mutable_wanted_facing());
  to->set_turn_blocked(from.turn_blocked);
  for (const auto& it : from.dangers) Write(it, to->add_dangers());
  for (const auto& it : from.route) Write(it, to->add_route());
  to->set_hold_fire_reason(from.hold_fire_reason);
  for (const auto& it : from.weapons) Write(it, to->add_weapons());
  for (const auto& it : from.arcs) Write(it, to->add_arcs());
  to->set_response(from.response);
  if (from.plane_normal) Write(*from.plane_normal, to->mutable_plane_normal());
  if (from.squad_id) to->set_squad_id(*from.squad_id);
  to->set_role(from.role);
  to->set_target_reason(from.target_reason);
  Write(from.target_position, to->mutable_target_position());
  to->set_target_unseen_s(from.target_unseen_s);
  if (from.airwork) Write(*from.airwork, to->mutable_airwork());
  for (const auto& it : from.avoidance_options) Write(it, to->add_avoidance_options());
  for (const auto& it : from.foresight_options) Write(it, to->add_foresight_options());
  for (const auto& it : from.learnt) Write(it, to->add_learnt());
  if (from.leader_id) to->set_leader_id(*from.leader_id);
}

void Write(const Glow& from, v1::SetGlow* to) {
  to->set_lights(from.lights);
  to->set_burning(from.burning);
}

void Write(const Ship& from, v1::Spawn* to) {
  to->set_ship_id(from.id);
  to->set_vehicle(from.vehicle);
  to->set_team(from.team);
  to->set_flown_by(ToProto(from.flown_by));
  to->set_doctrine(from.doctrine);
  to->set_name(from.name);
  if (from.hull_scale != 1) to->set_hull_scale(from.hull_scale);
}

void Write(const Squad& from, v1::SetSquad* to) {
  to->set_squad_id(from.id);
  for (const auto& it : from.member_ids) to->add_member_ids(it);
  to->set_formation(static_cast<v1::Formation>(from.formation));
  if (from.spacing_m) to->set_spacing_m(*from.spacing_m);
  to->set_hold_fire(from.hold_fire);
}
// END GENERATED

// BEGIN GENERATED: readers Controls Explanation Problem Radio
Systems ReadSystems(const v1::Controls& from, int row) {
  Systems to;
  to.brake_left = Cell(from.brake_left(), row);
  to.brake_right = Cell(from.brake_right(), row);
  to.flaps = Cell(from.flaps(), row);
  to.air_brakes = Cell(from.air_brakes(), row);
  to.propeller = Cell(from.propeller(), row);
  to.gear_up = Cell(from.gear_up(), row);
  to.tail_wheel_locked = Cell(from.tail_wheel_locked(), row);
  to.supercharger_high = Cell(from.supercharger_high(), row);
  to.navigation_lights = Cell(from.navigation_lights(), row);
  to.landing_lights = Cell(from.landing_lights(), row);
  to.cockpit_lights = Cell(from.cockpit_lights(), row);
  to.canopy_open = Cell(from.canopy_open(), row);
  return to;
}

Controls ReadControls(const v1::Controls& from, int row) {
  Controls to;
  to.pitch = Cell(from.pitch(), row);
  to.yaw = Cell(from.yaw(), row);
  to.roll = Cell(from.roll(), row);
  to.throttle = Cell(from.throttle(), row);
  to.strafe_right = Cell(from.strafe_right(), row);
  to.strafe_up = Cell(from.strafe_up(), row);
  to.boost = Cell(from.boost(), row);
  to.fire = Cell(from.fire(), row);
  to.bank_deg = Cell(from.bank_deg(), row);
  to.load_g = Cell(from.load_g(), row);
  to.airspeed_mps = Cell(from.airspeed_mps(), row);
  to.systems = ReadSystems(from, row);
  return to;
}

ScoreTerm Read(const v1::ScoreTerm& from) {
  ScoreTerm to;
  to.name = from.name();
  to.points = from.points();
  return to;
}

TargetScore Read(const v1::TargetScore& from) {
  TargetScore to;
  to.ship_id = from.ship_id();
  to.points = from.points();
  for (const auto& it : from.terms()) to.terms.push_back(Read(it));
  to.ruled_out_by = from.ruled_out_by();
  to.total = from.total();
  return to;
}

Danger Read(const v1::Danger& from) {
  Danger to;
  to.kind = from.kind();
  if (from.has_ship_id()) to.ship_id = from.ship_id();
  to.position = Read(from.position());
  to.gap_m = from.gap_m();
  to.in_s = from.in_s();
  to.severity = from.severity();
  return to;
}

WeaponStatus Read(const v1::WeaponStatus& from) {
  WeaponStatus to;
  if (from.has_target_id()) to.target_id = from.target_id();
  to.hold_reason = from.hold_reason();
  return to;
}

Arc Read(const v1::Arc& from) {
  Arc to;
  to.kind = from.kind();
  to.ship_id = from.ship_id();
  to.direction = Read(from.direction());
  to.half_angle_deg = from.half_angle_deg();
  to.triggered = from.triggered();
  return to;
}

Airwork Read(const v1::Airwork& from) {
  Airwork to;
  to.airspeed_mps = from.airspeed_mps();
  to.alpha_deg = from.alpha_deg();
  to.load_g = from.load_g();
  to.wanted_load_g = from.wanted_load_g();
  to.available_load_g = from.available_load_g();
  to.stall_speed_mps = from.stall_speed_mps();
  to.best_turn_speed_mps = from.best_turn_speed_mps();
  to.best_climb_speed_mps = from.best_climb_speed_mps();
  return to;
}

CostTerm Read(const v1::CostTerm& from) {
  CostTerm to;
  to.name = from.name();
  to.cost = from.cost();
  return to;
}

WeighedOption Read(const v1::WeighedOption& from) {
  WeighedOption to;
  to.name = from.name();
  to.chosen = from.chosen();
  to.cost = from.cost();
  for (const auto& it : from.terms()) to.terms.push_back(Read(it));
  if (from.has_velocity()) to.velocity = Read(from.velocity());
  return to;
}

LearntFigure Read(const v1::LearntFigure& from) {
  LearntFigure to;
  to.field = from.field();
  to.declared = from.declared();
  to.learnt = from.learnt();
  return to;
}

Explanation Read(const v1::Explanation& from) {
  Explanation to;
  if (from.has_order_id()) to.order_id = from.order_id();
  to.state = from.state();
  to.state_reason = from.state_reason();
  to.state_age_s = from.state_age_s();
  to.maneuver = from.maneuver();
  to.maneuver_reason = from.maneuver_reason();
  if (from.has_target_id()) to.target_id = from.target_id();
  for (const auto& it : from.targets()) to.targets.push_back(Read(it));
  to.wanted_velocity = Read(from.wanted_velocity());
  to.chosen_velocity = Read(from.chosen_velocity());
  to.wanted_facing = Read(from.wanted_facing());
  to.turn_blocked = from.turn_blocked();
  for (const auto& it : from.dangers()) to.dangers.push_back(Read(it));
  for (const auto& it : from.route()) to.route.push_back(Read(it));
  to.hold_fire_reason = from.hold_fire_reason();
  for (const auto& it : from.weapons()) to.weapons.push_back(Read(it));
  for (const auto& it : from.arcs()) to.arcs.push_back(Read(it));
  to.response = from.response();
  if (from.has_plane_normal()) to.plane_normal = Read(from.plane_normal());
  if (from.has_squad_id()) to.squad_id = from.squad_id();
  to.role = from.role();
  to.target_reason = from.target_reason();
  to.target_position = Read(from.target_position());
  to.target_unseen_s = from.target_unseen_s();
  if (from.has_airwork()) to.airwork = Read(from.airwork());
  for (const auto& it : from.avoidance_options()) to.avoidance_options.push_back(Read(it));
  for (const auto& it : from.foresight_options()) to.foresight_options.push_back(Read(it));
  for (const auto& it : from.learnt()) to.learnt.push_back(Read(it));
  if (from.has_leader_id()) to.leader_id = from.leader_id();
  return to;
}

Problem Read(const v1::Problem& from) {
  Problem to;
  to.code = v1::Problem::Code_IsValid(from.code()) ? static_cast<Problem::Code>(from.code())
                                                   : Problem::Code::kOther;
  if (from.has_ship_id()) to.ship_id = from.ship_id();
  to.field = from.field();
  to.message = from.message();
  to.tick = from.tick();
  return to;
}

Radio Read(const v1::Radio& from) {
  Radio to;
  to.call = v1::Radio::Call_IsValid(from.call()) ? static_cast<Radio::Call>(from.call())
                                                 : Radio::Call::kOther;
  to.from_airfield = from.from_airfield();
  if (from.has_to_ship_id()) to.to_ship_id = from.to_ship_id();
  to.airfield = from.airfield();
  to.runway = from.runway();
  if (from.has_target_id()) to.target_id = from.target_id();
  to.target_position = Read(from.target_position());
  return to;
}
// END GENERATED

Aim ReadAim(const v1::Aims& from, int row) {
  return {Cell(from.weapons(), row), Cell(from.yaw_deg(), row), Cell(from.pitch_deg(), row),
          Cell(from.tracking(), row) ? std::optional(Cell(from.target_ids(), row)) : std::nullopt};
}

}  // namespace sortie::sdk
