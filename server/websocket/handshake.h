// Who may open a WebSocket, and with what token.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "net/websocket.h"

namespace sortie::server {

// Whether it is written as a browser would send it, give or take case and a last slash.
absl::Status CheckOrigin(const std::string& origin);

// Any page that a user visits can open a WebSocket to their own machine, and the browser only says
// which page it is.
absl::Status CheckPage(const net::WebSocket::Request& request,
                       const std::vector<std::string>& allowed_origins);

// The header's value. A browser cannot set one, and offers the protocol "bearer." and the token in
// base64url instead.
std::string AuthorizationOf(const net::WebSocket::Request& request);

// The protocol to answer with, or none.
std::string ChosenProtocol(const net::WebSocket::Request& request);

}  // namespace sortie::server
