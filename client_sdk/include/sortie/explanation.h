// Why a pilot is doing what it does. proto/sortie/v1/explanation.proto describes each member.
#pragma once

#include <vector>

#include "sortie/orders.h"

namespace sortie {

struct ScoreTerm {
  std::string name;
  float points = 0;
};

struct TargetScore {
  ShipId ship_id = 0;
  float points = 0;
  std::vector<ScoreTerm> terms;
  std::string ruled_out_by;
  float total = 0;
};

struct Danger {
  std::string kind;
  std::optional<ShipId> ship_id;
  Vec3 position;
  float gap_m = 0;
  float in_s = 0;
  float severity = 0;
};

struct Arc {
  std::string kind;
  ShipId ship_id = 0;
  Vec3 direction;
  float half_angle_deg = 0;
  bool triggered = false;
};

struct WeaponStatus {
  std::optional<ShipId> target_id;
  std::string hold_reason;
};

struct Airwork {
  float airspeed_mps = 0;
  float alpha_deg = 0;
  float load_g = 0;
  float wanted_load_g = 0;
  float available_load_g = 0;
  float stall_speed_mps = 0;
  float best_turn_speed_mps = 0;
  float best_climb_speed_mps = 0;
};

struct Explanation {
  std::optional<OrderId> order_id;
  std::string state;
  std::string state_reason;
  float state_age_s = 0;
  std::string maneuver;
  std::string maneuver_reason;
  std::optional<ShipId> target_id;
  std::vector<TargetScore> targets;
  Vec3 wanted_velocity;
  Vec3 chosen_velocity;
  Vec3 wanted_facing;
  bool turn_blocked = false;
  std::vector<Danger> dangers;
  std::vector<Vec3> route;
  std::string hold_fire_reason;
  std::vector<WeaponStatus> weapons;
  std::vector<Arc> arcs;
  std::string response;
  std::optional<Vec3> plane_normal;
  std::optional<SquadId> squad_id;
  std::string role;
  std::string target_reason;
  Vec3 target_position;
  float target_unseen_s = 0;
  std::optional<Airwork> airwork;
};

}  // namespace sortie
