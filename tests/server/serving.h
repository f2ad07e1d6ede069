// For tests that meet a server as its operator and its hosts do, through the SDK.
#pragma once

#include <memory>

#include "server/server.h"
#include "tests/support/servers.h"
#include "tests/support/swarm.h"

namespace sortie::testing {

inline constexpr const char* kAnyPort = "127.0.0.1:0";

// A server in this process.
inline std::unique_ptr<server::Server> Start(server::ServerOptions options) {
  options.listen = kAnyPort;
  return server::Server::Start(options).value();
}

inline Status FirstStep(const Options& options) { return Swarm(options).Step(); }

}  // namespace sortie::testing
