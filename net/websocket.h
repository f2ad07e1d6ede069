#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "net/loop.h"
#include "net/tls.h"

namespace sortie::net {

// Either end of a WebSocket, on Boost.Beast, whose headers are too slow to compile more than once.
//
// One read and one write may be under way at a time. Each calls its `done` from the loop, also
// after this object has gone, with:
//   kOutOfRange         the peer has closed it in good order
//   kResourceExhausted  a message is too large
//   kInvalidArgument    the peer has broken the protocol
//   kUnavailable        the connection has been lost, or could not be made
class WebSocket {
 public:
  using Done = std::function<void(const absl::Status&)>;
  struct Parts;

  struct Destination {
    std::string address;  // Numeric.
    uint16_t port = 0;
    std::string authority;  // For the Host header.
    std::string path = "/";
    std::vector<std::pair<std::string, std::string>> headers;
    TlsContext tls;  // May be null.
    std::string tls_name;
  };

  struct Request {
    bool is_upgrade = false;
    std::string path;
    std::string host;
    std::optional<std::string> origin;
    std::string authorization;
    std::vector<std::string> protocols;
  };

  struct Message {
    std::string bytes;
    bool is_text = false;
  };

  // The client's end.
  WebSocket(Loop& loop, const Destination& destination, Done done);
  // Of a response that turned the upgrade down, or 0.
  int http_status() const;

  // The server's end, from a Listener. It reads the request, and then accepts or declines it.
  explicit WebSocket(std::shared_ptr<Parts> parts) : parts_(std::move(parts)) {}
  void ReadRequest(Done done);
  Request request() const;
  // `protocol` may be empty.
  void Accept(const std::string& protocol, Done done);
  void Answer(int http_status, const std::vector<std::pair<std::string, std::string>>& headers,
              std::string body, Done done);
  void Decline(int http_status, const std::string& text, Done done);

  ~WebSocket() { Abort(); }
  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;

  // HOST:PORT.
  const std::string& peer() const;

  // `on_part` is told the size so far of a message that takes more than one step.
  void Read(size_t most_bytes, Done done, std::function<void(size_t)> on_part = nullptr);
  // What has been read so far. It may be moved from.
  Message& message();
  void Write(Message message, Done done);
  // After the last write. The reason is cut to what a close frame holds.
  void Close(uint16_t code, std::string_view reason, Done done);

  // Fails whatever is under way.
  void Abort();
  // Until it is called again. Without a time, it never will.
  void AbortAfter(std::optional<Clock::duration> time);

 private:
  std::shared_ptr<Parts> parts_;
};

}  // namespace sortie::net
