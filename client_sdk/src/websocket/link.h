#pragma once

#include "client_sdk/src/link.h"

namespace sortie::sdk {

// For ws:// and wss://, and for local://, whose server starts and ends with the link.
std::unique_ptr<Link> OpenWebSocketLink(const Replica& replica, const Link::Access& access);

}  // namespace sortie::sdk
