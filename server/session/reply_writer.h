#pragma once

#include <span>

#include "server/session/context.h"

namespace sortie::server {

// Replaces everything in `reply`, keeping its storage.
void WriteReply(std::span<const pilot::World::Command> commands, Context& context,
                v1::Reply& reply);

}  // namespace sortie::server
