#pragma once

#include <memory>

#include "net/websocket.h"
#include "server/websocket/frames.h"
#include "server/worlds/open_worlds.h"

namespace sortie::server {

// One connection at the WebSocket door, from its handshake to its close. All but the Wire's calls
// are on the loop's thread.
class Caller final : public Wire, public std::enable_shared_from_this<Caller> {
 public:
  // The door keeps it until `on_gone`.
  Caller(std::unique_ptr<net::WebSocket> socket, net::Loop& loop, const ServerOptions& options,
         OpenWorlds& worlds, std::function<void(Caller*)> on_gone);

  void Greet();
  void HangUp() { socket_->Abort(); }

  void Read() override;
  void WriteAnswer() override;
  void WriteBusy() override;
  void Cut() override;
  void End(const absl::Status& status) override;

 private:
  using Step = void (Caller::*)(const absl::Status&);

  net::WebSocket::Done Then(Step step);
  void OnRequest(const absl::Status& status);
  void OnAccepted(const absl::Status& status);
  void OnRead(const absl::Status& status);
  void Write(WebSocketMessage message);
  void OnWritten(const absl::Status& status);
  void SayWhyAndClose(const absl::Status& why);
  void OnClosed(const absl::Status& status);

  std::unique_ptr<net::WebSocket> socket_;
  net::Loop& loop_;
  const ServerOptions& options_;
  OpenWorlds& worlds_;
  std::function<void(Caller*)> on_gone_;
  std::shared_ptr<WorldStream> stream_;
  WebSocketMessage answer_;
  bool speaks_text_ = false;  // Of its last frame.
  bool host_has_closed_ = false;
  bool is_ending_ = false;
};

}  // namespace sortie::server
