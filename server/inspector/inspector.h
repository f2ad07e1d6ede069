#pragma once

#include "server/operations/certificate.h"
#include "server/operations/tokens.h"
#include "server/worlds/door.h"
#include "server/worlds/open_worlds.h"

namespace sortie::server {

// Serves the viewer's page at options.inspect, and shows it the worlds. Without `tokens`, it shows
// them to anyone who can connect.
absl::StatusOr<std::unique_ptr<Door>> OpenInspector(const ServerOptions& options,
                                                    OpenWorlds& worlds,
                                                    const Certificate* certificate,
                                                    const Tokens* tokens, Addresses& bound);

}  // namespace sortie::server
