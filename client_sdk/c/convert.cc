#include "client_sdk/c/convert.h"

#include "client_sdk/c/boundary.h"

namespace sortie::c {

// BEGIN GENERATED: order_input
GoTo GoToOf(const SortieOrder& from) {
  GoTo to{};
  to.position = ToSdk(from.position);
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  to.fly_through = from.fly_through;
  return to;
}

Patrol PatrolOf(const SortieOrder& from) {
  Patrol to{};
  for (const auto& it : Array(from.points, from.points_count, "points"))
    to.points.push_back(ToSdk(it));
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  to.laps = from.laps;
  to.points_passed = from.points_passed;
  return to;
}

Follow FollowOf(const SortieOrder& from) {
  Follow to{};
  to.leader_id = from.leader_id;
  if (from.has_offset || IsSet(from.offset)) to.offset = ToSdk(from.offset);
  return to;
}

Attack AttackOf(const SortieOrder& from) {
  Attack to{};
  to.target_id = from.target_id;
  return to;
}

Hold HoldOf(const SortieOrder& from) {
  Hold to{};
  if (from.has_position || IsSet(from.position)) to.position = ToSdk(from.position);
  if (IsSet(from.facing)) to.facing = ToSdk(from.facing);
  return to;
}

Escort EscortOf(const SortieOrder& from) {
  Escort to{};
  to.ship_id = from.ship_id;
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  return to;
}

Guard GuardOf(const SortieOrder& from) {
  Guard to{};
  to.position = ToSdk(from.position);
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  return to;
}

CoverMe CoverMeOf(const SortieOrder& from) {
  CoverMe to{};
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  return to;
}

BreakFormation BreakFormationOf(const SortieOrder& from) {
  BreakFormation to{};
  if (IsSet(from.side))
    to.side =
        OneOf(from.side, BreakFormation::Side::kLeft, BreakFormation::Side::kOutwards, "side");
  return to;
}

TakeOff TakeOffOf(const SortieOrder& from) {
  TakeOff to{};
  to.airfield = Text(from.airfield);
  to.runway = Text(from.runway);
  return to;
}

Land LandOf(const SortieOrder& from) {
  Land to{};
  to.airfield = Text(from.airfield);
  to.runway = Text(from.runway);
  to.parking = Text(from.parking);
  return to;
}

Strike StrikeOf(const SortieOrder& from) {
  Strike to{};
  if (from.has_position || IsSet(from.position))
    to.target = ToSdk(from.position);
  else
    to.target = from.target_id;
  if (IsSet(from.method))
    to.method = OneOf(from.method, Strike::Method::kAny, Strike::Method::kDiveBombing, "method");
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  if (IsSet(from.height_m)) to.height_m = from.height_m;
  return to;
}

ControlArea ControlAreaOf(const SortieOrder& from) {
  ControlArea to{};
  to.position = ToSdk(from.position);
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  return to;
}

Support SupportOf(const SortieOrder& from) {
  Support to{};
  to.controller_id = from.controller_id;
  if (from.has_position || IsSet(from.position)) to.position = ToSdk(from.position);
  return to;
}

Steer SteerOf(const SortieOrder& from) {
  Steer to{};
  to.velocity = ToSdk(from.velocity);
  if (IsSet(from.facing)) to.facing = ToSdk(from.facing);
  if (from.has_aim_at_id || IsSet(from.aim_at_id)) to.aim_at_id = UnlessNoId(from.aim_at_id);
  return to;
}

FollowPath FollowPathOf(const SortieOrder& from) {
  FollowPath to{};
  for (const auto& it : Array(from.points, from.points_count, "points"))
    to.points.push_back(ToSdk(it));
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  if (IsSet(from.direction)) to.direction = ToSdk(from.direction);
  if (from.has_arrive_at_s || IsSet(from.arrive_at_s)) to.arrive_at_s = from.arrive_at_s;
  to.loops = from.loops;
  to.points_passed = from.points_passed;
  return to;
}

Flee FleeOf(const SortieOrder& from) {
  Flee to{};
  if (from.has_position || IsSet(from.position)) to.position = ToSdk(from.position);
  if (IsSet(from.radius_m)) to.radius_m = from.radius_m;
  return to;
}

Dock DockOf(const SortieOrder& from) {
  Dock to{};
  if (from.has_ship_id || IsSet(from.ship_id)) to.ship_id = UnlessNoId(from.ship_id);
  if (from.has_berth || IsSet(from.berth)) to.berth = ToSdk(from.berth);
  if (from.has_entry || IsSet(from.entry)) to.entry = ToSdk(from.entry);
  to.yaw_deg = from.yaw_deg;
  to.pitch_deg = from.pitch_deg;
  to.roll_deg = from.roll_deg;
  to.piece = Text(from.piece);
  return to;
}

LaunchFrom LaunchFromOf(const SortieOrder& from) {
  LaunchFrom to{};
  if (from.has_ship_id || IsSet(from.ship_id)) to.ship_id = UnlessNoId(from.ship_id);
  if (from.has_entry || IsSet(from.entry)) to.entry = ToSdk(from.entry);
  to.piece = Text(from.piece);
  return to;
}

Order TaskOf(const SortieOrder& from) {
  switch (from.kind) {
    case SORTIE_ORDER_GO_TO:
      return GoToOf(from);
    case SORTIE_ORDER_PATROL:
      return PatrolOf(from);
    case SORTIE_ORDER_FOLLOW:
      return FollowOf(from);
    case SORTIE_ORDER_ATTACK:
      return AttackOf(from);
    case SORTIE_ORDER_ENGAGE:
      return Engage{};
    case SORTIE_ORDER_HOLD:
      return HoldOf(from);
    case SORTIE_ORDER_ESCORT:
      return EscortOf(from);
    case SORTIE_ORDER_GUARD:
      return GuardOf(from);
    case SORTIE_ORDER_REGROUP:
      return Regroup{};
    case SORTIE_ORDER_ATTACK_MY_TARGET:
      return AttackMyTarget{};
    case SORTIE_ORDER_COVER_ME:
      return CoverMeOf(from);
    case SORTIE_ORDER_BREAK_FORMATION:
      return BreakFormationOf(from);
    case SORTIE_ORDER_TAKE_OFF:
      return TakeOffOf(from);
    case SORTIE_ORDER_LAND:
      return LandOf(from);
    case SORTIE_ORDER_STRIKE:
      return StrikeOf(from);
    case SORTIE_ORDER_CONTROL_AREA:
      return ControlAreaOf(from);
    case SORTIE_ORDER_SUPPORT:
      return SupportOf(from);
    case SORTIE_ORDER_STEER:
      return SteerOf(from);
    case SORTIE_ORDER_FOLLOW_PATH:
      return FollowPathOf(from);
    case SORTIE_ORDER_FLEE:
      return FleeOf(from);
    case SORTIE_ORDER_DOCK:
      return DockOf(from);
    case SORTIE_ORDER_LAUNCH:
      return LaunchFromOf(from);
    default:
      RefuseValue("kind", from.kind);
  }
}

Order OrderOf(const SortieOrder& from) {
  Order to = TaskOf(from);
  if (IsSet(from.speed_mps)) to.speed_mps = from.speed_mps;
  if (from.has_engage_within_m || IsSet(from.engage_within_m))
    to.engage_within_m = from.engage_within_m;
  for (const auto& it :
       Array(from.never_trigger_ids, from.never_trigger_ids_count, "never_trigger_ids"))
    to.never_trigger_ids.push_back(it);
  to.hold_fire = from.hold_fire;
  to.press_on = from.press_on;
  if (from.has_frame_id || IsSet(from.frame_id)) to.frame_id = UnlessNoId(from.frame_id);
  to.frame_piece = Text(from.frame_piece);
  return to;
}
// END GENERATED

// BEGIN GENERATED: inputs Air Airfield Ship Squad
Air AirOf(const SortieAir& from) {
  Air to{};
  to.wind = ToSdk(from.wind);
  to.origin_altitude_m = from.origin_altitude_m;
  to.uniform_density = from.uniform_density;
  return to;
}

Airfield::Runway RunwayOf(const SortieRunway& from) {
  Airfield::Runway to{};
  to.name = Text(from.name);
  to.start = ToSdk(from.start);
  to.end = ToSdk(from.end);
  if (IsSet(from.width_m)) to.width_m = from.width_m;
  to.reverse_name = Text(from.reverse_name);
  to.right_hand_circuit = from.right_hand_circuit;
  return to;
}

Airfield::Taxiway TaxiwayOf(const SortieTaxiway& from) {
  Airfield::Taxiway to{};
  for (const auto& it : Array(from.points, from.points_count, "points"))
    to.points.push_back(ToSdk(it));
  return to;
}

Airfield::Parking ParkingOf(const SortieParking& from) {
  Airfield::Parking to{};
  to.position = ToSdk(from.position);
  to.name = Text(from.name);
  return to;
}

Airfield AirfieldOf(const SortieAirfield& from) {
  Airfield to{};
  to.team = from.team;
  for (const auto& it : ReadAll(from.runways, from.runways_count, "runways"))
    to.runways.push_back(RunwayOf(it));
  for (const auto& it : ReadAll(from.taxiways, from.taxiways_count, "taxiways"))
    to.taxiways.push_back(TaxiwayOf(it));
  for (const auto& it : ReadAll(from.parking, from.parking_count, "parking"))
    to.parking.push_back(ParkingOf(it));
  return to;
}

Ship ShipOf(const SortieShip& from) {
  Ship to{};
  to.id = from.id;
  to.vehicle = Text(from.vehicle);
  to.team = from.team;
  if (IsSet(from.flown_by))
    to.flown_by = OneOf(from.flown_by, FlownBy::kSortie, FlownBy::kHost, "flown_by");
  to.doctrine = Text(from.doctrine);
  to.name = Text(from.name);
  if (IsSet(from.hull_scale)) to.hull_scale = from.hull_scale;
  return to;
}

Squad SquadOf(const SortieSquad& from) {
  Squad to{};
  to.id = from.id;
  for (const auto& it : Array(from.member_ids, from.member_ids_count, "member_ids"))
    to.member_ids.push_back(it);
  if (IsSet(from.formation))
    to.formation = OneOf(from.formation, Formation::kWedge, Formation::kFingerFour, "formation");
  if (IsSet(from.spacing_m)) to.spacing_m = from.spacing_m;
  to.hold_fire = from.hold_fire;
  if (IsSet(from.doctrine)) to.doctrine = Text(from.doctrine);
  return to;
}
// END GENERATED

// BEGIN GENERATED: outputs Explanation Problem
SortieExplanation Flatten(const Explanation& from) {
  SortieExplanation to{};
  to.order_id = from.order_id.value_or(SORTIE_NO_ID);
  to.state = from.state.c_str();
  to.state_reason = from.state_reason.c_str();
  to.state_age_s = from.state_age_s;
  to.maneuver = from.maneuver.c_str();
  to.maneuver_reason = from.maneuver_reason.c_str();
  to.target_id = from.target_id.value_or(SORTIE_NO_ID);
  to.wanted_velocity = ToC(from.wanted_velocity);
  to.chosen_velocity = ToC(from.chosen_velocity);
  to.wanted_facing = ToC(from.wanted_facing);
  to.turn_blocked = from.turn_blocked;
  to.hold_fire_reason = from.hold_fire_reason.c_str();
  to.response = from.response.c_str();
  to.squad_id = from.squad_id.value_or(SORTIE_NO_ID);
  to.role = from.role.c_str();
  to.target_reason = from.target_reason.c_str();
  to.target_position = ToC(from.target_position);
  to.target_unseen_s = from.target_unseen_s;
  to.leader_id = from.leader_id.value_or(SORTIE_NO_ID);
  return to;
}

SortieProblem Flatten(const Problem& from) {
  SortieProblem to{};
  to.code = static_cast<int32_t>(from.code);
  to.ship_id = from.ship_id.value_or(SORTIE_NO_ID);
  to.field = from.field.c_str();
  to.message = from.message.c_str();
  to.tick = from.tick;
  return to;
}
// END GENERATED

}  // namespace sortie::c
