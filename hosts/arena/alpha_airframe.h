#pragma once

#include "hosts/arena/airframe.h"

namespace sortie::arena {

// Flies the model of AirframeSpec::alpha_stick for one step.
AirData FlyAlphaAirframe(const AirframeSpec& spec, const Controls& controls, double health,
                         const btVector3& wind, double dt_s, Actuators& actuators, Motion& motion);

}  // namespace sortie::arena
