// An explanation in plain English.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pilot/core/ship.h"
#include "server/replay/reasons.h"
#include "server/session/frame.h"

namespace sortie::server {

// How to refer to the ship with an id.
using Namer = std::function<std::string(uint64_t)>;

// `reasons` must have some.
std::vector<std::string> Sentences(const Reasons& reasons, const pilot::Ship& ship,
                                   const Frame& frame, const Namer& name_of);

// Without the control characters that could break a line or drive a terminal.
std::string Printable(const std::string& name);

}  // namespace sortie::server
