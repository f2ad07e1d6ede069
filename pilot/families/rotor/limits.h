// What a rotor cannot do, whatever its controls.
#pragma once

#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::rotor {

using thruster::Situation;

// The velocity with no more descent than keeps the rotor out of its own wake.
Vec3 OutOfItsWake(const Situation& situation, Vec3 velocity);

// The heading nearest to the one that is wanted which the airspeed allows: any in a hover, and into
// the airflow at speed.
Vec3 WithTheAirflow(const Situation& situation, const Vec3& heading);
// How fast that airflow is turning, as far as the heading has to follow it.
float AirflowTurnRate(const Situation& situation);

}  // namespace sortie::pilot::rotor
