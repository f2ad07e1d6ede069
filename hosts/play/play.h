#pragma once

#include <functional>

#include "hosts/arena/games.h"

namespace sortie::arena {

// Hosts one battle after another for a player in a browser, until Ctrl-C or until the page has been
// gone for long. `set_up` gives a game its level. Throws std::runtime_error.
void HostPlayer(const Game& base, bool opens_browser,
                const std::function<Game(const Game&)>& set_up);

}  // namespace sortie::arena
