#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/operations/certificate.h"
#include "server/options.h"
#include "server/worlds/door.h"
#include "server/worlds/open_worlds.h"

namespace sortie::server {

// The pilot service on --listen, with health and reflection, and health alone on --health-listen.
// `certificate` may be null.
absl::StatusOr<std::unique_ptr<Door>> OpenGrpcDoor(const ServerOptions& options, OpenWorlds& worlds,
                                                   const Certificate* certificate,
                                                   Addresses& bound);

}  // namespace sortie::server
