// The flight models of --model, with their parameters drawn at random.
#pragma once

#include <string>
#include <vector>

#include "hosts/arena/dice.h"
#include "hosts/arena/ship_spec.h"

namespace sortie::arena {

std::vector<std::string> ModelNames();

// `ship`, with its hull, weapons and top speeds, moved as that model moves one. Its sheet gives
// thrust and rates truly, but no curve, easing, grip, least speed or boost thrust.
ShipSpec DrawModel(const std::string& name, ShipSpec ship, Dice& dice);

// What was drawn, in a line.
std::string DescribeModel(const ShipSpec& ship);

}  // namespace sortie::arena
