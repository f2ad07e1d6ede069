#pragma once

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <functional>
#include <memory>
#include <optional>

#include "net/tls.h"

namespace sortie::net {

// A TCP connection with TLS or without, as one type for Beast. It also hides from TLS the types of
// Beast's buffers and handlers, each of which would have all of it compiled again.
class Transport {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  using executor_type = Socket::executor_type;
  using Done = std::function<void(boost::system::error_code, size_t)>;

  // `tls` may be null.
  Transport(Socket socket, TlsContext tls);

  Socket& socket() { return socket_; }
  // Without TLS, these call `done` at once. A client requires a certificate for `name`.
  void HandshakeAsServer(const Done& done);
  void HandshakeAsClient(const std::string& name, const Done& done);
  // Why the peer's certificate was refused, or null.
  const char* CertificateFault();

  executor_type get_executor() { return socket_.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    ReadSome(First<boost::asio::mutable_buffer, 1>(buffers)[0],
             Copyable(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    WriteSome(First<boost::asio::const_buffer, kMostGathered>(buffers),
              Copyable(std::forward<Handler>(handler)));
  }

  // The close frames have marked the end already, so TLS need not.
  template <class Handler>
  friend void async_teardown(boost::beast::role_type role, Transport& transport,
                             Handler&& handler) {
    boost::beast::websocket::async_teardown(role, transport.socket_,
                                            std::forward<Handler>(handler));
  }

  friend void beast_close_socket(Transport& transport) {
    boost::system::error_code ignored;
    transport.socket_.close(ignored);
  }

 private:
  static constexpr size_t kMostGathered = 16;

  template <class Buffer, size_t kCount, class Buffers>
  static std::array<Buffer, kCount> First(const Buffers& buffers) {
    std::array<Buffer, kCount> first{};
    size_t count = 0;
    for (const Buffer buffer : boost::beast::buffers_range_ref(buffers)) {
      if (buffer.size() > 0 && count < kCount) first[count++] = buffer;
    }
    return first;
  }

  template <class Handler>
  static Done Copyable(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               boost::system::error_code error, size_t bytes) { (*held)(error, bytes); };
  }

  void ReadSome(boost::asio::mutable_buffer buffer, Done done);
  void WriteSome(const std::array<boost::asio::const_buffer, kMostGathered>& buffers, Done done);

  Socket socket_;
  TlsContext context_;
  std::optional<boost::asio::ssl::stream<Socket&>> tls_;
};

}  // namespace sortie::net
