// Between sortie.h's structs and the C++ SDK's, for those that the protocol defines. A bad member
// throws std::invalid_argument.
#pragma once

#include "sortie/sortie.h"
#include "sortie/world.h"

namespace sortie::c {

Air AirOf(const SortieAir& from);
Airfield AirfieldOf(const SortieAirfield& from);
Order OrderOf(const SortieOrder& from);
Ship ShipOf(const SortieShip& from);
Squad SquadOf(const SortieSquad& from);

// The strings stay those of `from`.
SortieExplanation Flatten(const Explanation& from);
SortieProblem Flatten(const Problem& from);

// Calls `pair` with each control of a SortieCommands, and its namesake.
template <class Flat, class Nested, class Pair>
void PairControls(Flat& flat, Nested& controls, Pair pair) {
  // BEGIN GENERATED: control_pairs
  pair(flat.pitch, controls.pitch);
  pair(flat.yaw, controls.yaw);
  pair(flat.roll, controls.roll);
  pair(flat.throttle, controls.throttle);
  pair(flat.strafe_right, controls.strafe_right);
  pair(flat.strafe_up, controls.strafe_up);
  pair(flat.boost, controls.boost);
  pair(flat.fire, controls.fire);
  pair(flat.bank_deg, controls.bank_deg);
  pair(flat.load_g, controls.load_g);
  pair(flat.airspeed_mps, controls.airspeed_mps);
  pair(flat.brake_left, controls.systems.brake_left);
  pair(flat.brake_right, controls.systems.brake_right);
  pair(flat.flaps, controls.systems.flaps);
  pair(flat.air_brakes, controls.systems.air_brakes);
  pair(flat.propeller, controls.systems.propeller);
  pair(flat.gear_up, controls.systems.gear_up);
  pair(flat.tail_wheel_locked, controls.systems.tail_wheel_locked);
  pair(flat.supercharger_high, controls.systems.supercharger_high);
  pair(flat.navigation_lights, controls.systems.navigation_lights);
  pair(flat.landing_lights, controls.systems.landing_lights);
  pair(flat.cockpit_lights, controls.systems.cockpit_lights);
  pair(flat.canopy_open, controls.systems.canopy_open);
  // END GENERATED
}

}  // namespace sortie::c
