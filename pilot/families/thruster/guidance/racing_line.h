#pragma once

#include "pilot/families/thruster/guidance/navigator.h"

namespace sortie::pilot::thruster {

// Along a curve through the next gates, as fast as its bends and its times allow. Where the level
// is in the way of the next gate, it goes there by a route.
Intent FlyPath(const Situation& in_world, const Goal::Path& goal, Navigator& navigator);

}  // namespace sortie::pilot::thruster
