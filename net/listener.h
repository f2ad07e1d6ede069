#pragma once

#include "absl/status/statusor.h"
#include "net/websocket.h"

namespace sortie::net {

// Takes connections for as long as it lasts. It must not be destroyed while its loop is running.
class Listener {
 public:
  struct Options {
    std::string host;
    uint16_t port = 0;  // 0 picks a free one.
    // The system probes a quiet peer after this long, and drops it after about as long again. A
    // peer's system answers for it, so a game that stands at a breakpoint is not dropped.
    double keepalive_s = 0;
    // For the next connection. It may give null.
    std::function<TlsContext()> tls;
    std::function<void(std::unique_ptr<WebSocket>)> on_connection;
  };

  static absl::StatusOr<std::unique_ptr<Listener>> Open(Loop& loop, Options options);
  ~Listener();

  uint16_t port() const;

 private:
  struct Parts;

  explicit Listener(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace sortie::net
