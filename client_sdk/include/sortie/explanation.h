// Why a pilot is doing what it does.
#pragma once

#include <vector>

#include "sortie/orders.h"

namespace sortie {

// BEGIN GENERATED: structs Explanation
struct ScoreTerm {
  // "intercept", "speed", "climb", "height", "company", "class", "damage", "crowding", "attacker",
  // "hidden", "loyalty" or "ordered".
  std::string name;
  float points = 0;
};

struct TargetScore {
  ShipId ship_id = 0;
  // The sum of the terms.
  float points = 0;
  std::vector<ScoreTerm> terms;
  // The filter that ruled it out. It then has no terms. "orders_forbid", "not_the_ordered_target",
  // "unarmed", "too_far", "out_of_bounds", "above_ceiling", "outclimbs", "too_long", "gets_home",
  // "outnumbered", "enough_chasers" or "on_the_ground".
  std::string ruled_out_by;
  // The sum of its comparisons with every other candidate, by which the list is sorted.
  float total = 0;
};

struct Danger {
  // "level", "ship", "obstacle" or "missile".
  std::string kind;
  std::optional<ShipId> ship_id;
  // Where the danger is when the wanted path comes nearest to it.
  Vec3 position;
  // The room left between it and the hull then, m. Negative means a collision.
  float gap_m = 0;
  // How soon that is, s.
  float in_s = 0;
  // 0 for a danger that is only watched, up to 1 for a collision.
  float severity = 0;
};

struct WeaponStatus {
  std::optional<ShipId> target_id;
  // As a clause. Empty while it fires.
  std::string hold_reason;
};

// Flying within half_angle_deg of the direction, at the wanted speed, would come too near.
struct Arc {
  // "ship", "obstacle" or "missile".
  std::string kind;
  ShipId ship_id = 0;
  // Unit.
  Vec3 direction;
  float half_angle_deg = 0;
  // Whether this is a danger that the pilot is responding to, and not only watching.
  bool triggered = false;
};

// How an aircraft is flying, and what its pilot has learnt of it. Speeds are true airspeeds at the
// present altitude.
struct Airwork {
  float airspeed_mps = 0;
  float alpha_deg = 0;
  // The lift that it has, that it is asking for, and the most that it could have now.
  float load_g = 0;
  float wanted_load_g = 0;
  float available_load_g = 0;
  float stall_speed_mps = 0;
  // For the fastest turn that it can keep up, and for the fastest climb.
  float best_turn_speed_mps = 0;
  float best_climb_speed_mps = 0;
};

struct CostTerm {
  // docs/replay.md lists them.
  std::string name;
  // From -99 to 99.
  float cost = 0;
};

// One thing that a pilot might have done.
struct WeighedOption {
  // For people, such as "as wanted" or "12 m/s, 40° off".
  std::string name;
  bool chosen = false;
  // The sum of the terms. Less is better.
  float cost = 0;
  std::vector<CostTerm> terms;
  // Set where the option is a velocity to fly.
  std::optional<Vec3> velocity;
};

struct LearntFigure {
  // Its path in the sheet, such as "thrusters.throttle.accel_mps2". The values are in that unit.
  std::string field;
  float declared = 0;
  float learnt = 0;
};

// Why a pilot is doing what it does, as plain data to draw. Names are lower case with underscores
// and keep their meaning, though more will be added. Reasons are for people, and may be reworded.
struct Explanation {
  // The order being carried out, if there is one.
  std::optional<OrderId> order_id;
  // Such as "hold", "go_to" or "attack". docs/pilots.md lists them all.
  std::string state;
  // Why it was entered, as a clause: "it was ordered to a point".
  std::string state_reason;
  float state_age_s = 0;
  // In the attack state: "search", "pursue", "reposition", "break_out", "jink", "attack_run",
  // "hold_and_fire" or "circle_strafe"; or for a ship that goes where it points, "search",
  // "pursue", "break_turn", "extend" or "gun_pass". An aircraft has those of Airmanship.maneuvers,
  // "search", "pursue" and "climb_to_target"; "weave" and "dive" when it evades; and "stall" and
  // "spin" when it recovers. docs/missions.md lists those of "strike", "taxi", "take_off" and
  // "land".
  std::string maneuver;
  std::string maneuver_reason;
  std::optional<ShipId> target_id;
  // The candidates when it, or its squad, last chose: best first, then those ruled out.
  std::vector<TargetScore> targets;
  // What tactics asked for, and what avoidance made of it.
  Vec3 wanted_velocity;
  Vec3 chosen_velocity;
  // Unit direction.
  Vec3 wanted_facing;
  // Set while avoidance keeps the nose from turning to wanted_facing.
  bool turn_blocked = false;
  // What lies on the wanted path.
  std::vector<Danger> dangers;
  // What is left of its route, its way along the taxiways, or its plan of attack. Empty when it
  // flies straight.
  std::vector<Vec3> route;
  // Why no weapon fires, as a clause. Empty while one does.
  std::string hold_fire_reason;
  // One for each of VehicleType.weapons.
  std::vector<WeaponStatus> weapons;
  // The directions that lead into something that moves.
  std::vector<Arc> arcs;
  // To those arcs: "none", "ordinary", "drastic", "slow_down" or "evade_missile". An aircraft has
  // "none", "pull_up", "give_way", "evade_missile", "outrun_missile", "beam_missile", "slow_down"
  // and "nose_down".
  std::string response;
  // For a planar ship, the unit normal of its plane. Its arcs are flat; others' are cones.
  std::optional<Vec3> plane_normal;
  // Set for a member of a squad. Its role is "leader", "wingman", "top_cover", "rejoining" or
  // "free".
  std::optional<SquadId> squad_id;
  std::string role;
  // Why it has that target, or none, as a clause.
  std::string target_reason;
  // Where it takes its target to be, and how long ago anyone saw it there; s.
  Vec3 target_position;
  float target_unseen_s = 0;
  // Set for an aircraft.
  std::optional<Airwork> airwork;
  // Some of what avoidance last weighed, with what it chose. Empty while the wanted way is clear.
  std::vector<WeighedOption> avoidance_options;
  // Likewise the manoeuvres that an aircraft in a fight last weighed by foresight.
  std::vector<WeighedOption> foresight_options;
  // The main figures of its data sheet, and any others that its pilot has found to differ.
  std::vector<LearntFigure> learnt;
  // The ship that its reasons call its leader.
  std::optional<ShipId> leader_id;
};
// END GENERATED

}  // namespace sortie
