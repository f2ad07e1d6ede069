#pragma once

#include "net/websocket.h"
#include "server/gallery/outbox.h"
#include "server/operations/tokens.h"
#include "server/worlds/open_worlds.h"

namespace sortie::server {

// One connection to the inspector: a request for the page, or the page's WebSocket. All its calls
// are on the loop's thread.
class Visitor final : public std::enable_shared_from_this<Visitor> {
 public:
  struct Shared {
    net::Loop& loop;
    OpenWorlds& worlds;
    const Tokens* tokens;  // Null if none is needed.
    int viewers = 0;
  };

  Visitor(std::unique_ptr<net::WebSocket> socket, Shared& shared)
      : socket_(std::move(socket)), shared_(shared) {}

  void Greet();
  // Call about once a second.
  void ListWorlds();
  void HangUp();
  bool is_gone() const { return is_gone_; }

 private:
  using Step = void (Visitor::*)();

  // It hangs up on a failure.
  net::WebSocket::Done Then(Step step);
  void OnRequest();
  void OnAccepted();
  void Refuse(const std::string& why, bool needs_token = false);
  void Read();
  void OnRead();
  void Watch(uint64_t world);
  void Write();
  void OnWritten();

  std::unique_ptr<net::WebSocket> socket_;
  Shared& shared_;
  std::string authorization_;
  std::shared_ptr<Outbox> outbox_;
  uint64_t world_ = 0;
  bool is_viewer_ = false;
  bool owes_list_ = false;
  bool owes_start_ = false;
  bool is_writing_ = false;
  bool is_gone_ = false;
};

}  // namespace sortie::server
