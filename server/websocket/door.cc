#include "server/websocket/door.h"

#include <future>
#include <thread>
#include <unordered_map>

#include "net/listener.h"
#include "server/operations/address.h"
#include "server/websocket/caller.h"

namespace sortie::server {
namespace {

constexpr const char* kFlag = "--ws-listen";
// Beyond --max-worlds: those in a handshake, or being turned away.
constexpr size_t kMostWithoutAWorld = 1024;
// For hosts to be told that the server is shutting down.
constexpr std::chrono::milliseconds kGraceForGoodbyes{100};

class WebSocketDoor final : public Door {
 public:
  WebSocketDoor(const ServerOptions& options, OpenWorlds& worlds)
      : options_(options), worlds_(worlds) {}

  ~WebSocketDoor() override {
    if (!thread_.joinable()) return;
    const std::future<void> emptied = emptied_.get_future();
    loop_.Post([this] {
      is_closing_ = true;
      if (callers_.empty()) emptied_.set_value();
    });
    emptied.wait_for(kGraceForGoodbyes);
    loop_.Post([this] {
      for (const auto& [key, caller] : callers_) caller->HangUp();
    });
    emptied.wait();
    loop_.Stop();
    thread_.join();
  }

  absl::StatusOr<std::string> Listen(const Certificate* certificate) {
    const absl::StatusOr<Address> address = Address::Parse(options_.ws_listen, kFlag);
    if (!address.ok()) return address.status();
    auto listener = net::Listener::Open(
        loop_,
        {.host = address->host,
         .port = address->port,
         .keepalive_s = options_.keepalive_s,
         .tls = [=] { return certificate != nullptr ? certificate->pair().context : nullptr; },
         .on_connection = [this](auto socket) { Take(std::move(socket)); }});
    if (!listener.ok()) return CannotListen(options_.ws_listen, kFlag);
    listener_ = *std::move(listener);
    thread_ = std::thread(&net::Loop::Run, &loop_);
    return address->WithPort(listener_->port());
  }

 private:
  void Take(std::unique_ptr<net::WebSocket> socket) {
    if (is_closing_ || callers_.size() >= options_.limits.max_worlds + kMostWithoutAWorld) return;
    const auto caller = std::make_shared<Caller>(std::move(socket), loop_, options_, worlds_,
                                                 [this](Caller* gone) { Forget(gone); });
    callers_[caller.get()] = caller;
    caller->Greet();
  }

  void Forget(Caller* caller) {
    callers_.erase(caller);
    if (is_closing_ && callers_.empty()) emptied_.set_value();
  }

  const ServerOptions& options_;
  OpenWorlds& worlds_;
  net::Loop loop_;
  std::unique_ptr<net::Listener> listener_;
  std::unordered_map<Caller*, std::shared_ptr<Caller>> callers_;  // These two are the loop's own.
  bool is_closing_ = false;
  std::promise<void> emptied_;
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Door>> OpenWebSocketDoor(const ServerOptions& options,
                                                        OpenWorlds& worlds,
                                                        const Certificate* certificate,
                                                        Addresses& bound) {
  auto door = std::make_unique<WebSocketDoor>(options, worlds);
  const absl::StatusOr<std::string> address = door->Listen(certificate);
  if (!address.ok()) return address.status();
  bound.websocket = *address;
  return door;
}

}  // namespace sortie::server
