#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "server/operations/certificate.h"
#include "server/options.h"
#include "server/worlds/door.h"
#include "server/worlds/open_worlds.h"

namespace sortie::server {

// WebSockets on --ws-listen, all on one thread. `certificate` may be null.
absl::StatusOr<std::unique_ptr<Door>> OpenWebSocketDoor(const ServerOptions& options,
                                                        OpenWorlds& worlds,
                                                        const Certificate* certificate,
                                                        Addresses& bound);

}  // namespace sortie::server
