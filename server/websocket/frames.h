// The protocol's messages as a WebSocket's: binary ones are Protobuf, and text is its JSON.
#pragma once

#include "net/websocket.h"
#include "server/worlds/wire.h"

namespace sortie::server {

using WebSocketMessage = net::WebSocket::Message;

WebSocketMessage Encode(const v1::FlyResponse& response, bool as_text);

class WebSocketRequest final : public Request {
 public:
  WebSocketRequest(WebSocketMessage message, WebSocketMessage& answer);

  absl::Status Parse(v1::FlyRequest& request) override;
  absl::Status Answer(const v1::FlyResponse& response) override;

 private:
  static Kind KindOfJson(std::string_view text);

  WebSocketMessage message_;
  WebSocketMessage& answer_;
};

}  // namespace sortie::server
