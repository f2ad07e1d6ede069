#include "server/inspector/inspector.h"

#include <thread>

#include "net/listener.h"
#include "server/inspector/visitor.h"
#include "server/operations/address.h"

namespace sortie::server {
namespace {

constexpr const char* kInspectFlag = "--inspect";
constexpr size_t kMostVisitors = 64;
constexpr std::chrono::seconds kListEvery{1};

class Inspector final : public Door {
 public:
  Inspector(OpenWorlds& worlds, const Tokens* tokens) : shared_{loop_, worlds, tokens} {}

  ~Inspector() override {
    if (!thread_.joinable()) return;
    loop_.Post([this] { is_closing_ = true; });
    thread_.join();
  }

  absl::StatusOr<std::string> Listen(const ServerOptions& options, const Certificate* certificate) {
    const absl::StatusOr<Address> address = Address::Parse(options.inspect, kInspectFlag);
    if (!address.ok()) return address.status();
    auto listener = net::Listener::Open(
        loop_,
        {.host = address->host,
         .port = address->port,
         .keepalive_s = options.keepalive_s,
         .tls = [=] { return certificate != nullptr ? certificate->pair().context : nullptr; },
         .on_connection = [this](auto socket) { Take(std::move(socket)); }});
    if (!listener.ok()) return CannotListen(options.inspect, kInspectFlag);
    listener_ = *std::move(listener);
    thread_ = std::thread(&Inspector::Run, this);
    return (certificate != nullptr ? "https://" : "http://") +
           address->WithPort(listener_->port()) + "/";
  }

 private:
  void Take(std::unique_ptr<net::WebSocket> socket) {
    std::erase_if(visitors_, std::mem_fn(&Visitor::is_gone));
    if (is_closing_ || visitors_.size() == kMostVisitors) return;
    visitors_.push_back(std::make_shared<Visitor>(std::move(socket), shared_));
    visitors_.back()->Greet();
  }

  void Run() {
    while (!is_closing_) {
      const net::Clock::time_point due = net::Clock::now() + kListEvery;
      while (!is_closing_ && net::Clock::now() < due) loop_.RunOne(due);
      for (const auto& visitor : visitors_) visitor->ListWorlds();
    }
    for (const auto& visitor : visitors_) visitor->HangUp();
    while (loop_.RunOne(net::Clock::now())) continue;
  }

  net::Loop loop_;
  Visitor::Shared shared_;
  std::unique_ptr<net::Listener> listener_;
  std::vector<std::shared_ptr<Visitor>> visitors_;
  bool is_closing_ = false;  // The loop's own.
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Door>> OpenInspector(const ServerOptions& options,
                                                    OpenWorlds& worlds,
                                                    const Certificate* certificate,
                                                    const Tokens* tokens, Addresses& bound) {
  auto inspector = std::make_unique<Inspector>(worlds, tokens);
  const absl::StatusOr<std::string> url = inspector->Listen(options, certificate);
  if (!url.ok()) return url.status();
  bound.inspector = *url;
  return inspector;
}

}  // namespace sortie::server
