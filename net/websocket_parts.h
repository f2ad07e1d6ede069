#pragma once

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "net/transport.h"
#include "net/websocket.h"

namespace sortie::net {

// What the operations under way keep alive.
struct WebSocket::Parts : std::enable_shared_from_this<Parts> {
  Parts(Transport::Socket socket, TlsContext tls);

  Transport& transport() { return stream.next_layer(); }
  // A handler that reports to `done`. It is of one type, so that each operation is compiled once.
  struct Handler;
  Handler Then(Done done);
  // The same, except that it goes on to `next` after a success.
  Handler Then(Done done, std::function<void()> next);
  absl::Status StatusOf(const boost::system::error_code& error);
  void AbortAfter(std::optional<Clock::duration> time);
  void ReadMore(size_t most_bytes, const Done& done);

  boost::beast::websocket::stream<Transport, /*deflateSupported=*/false> stream;
  boost::asio::steady_timer timer;
  std::string peer;
  boost::beast::flat_buffer request_bytes;
  boost::beast::http::request_parser<boost::beast::http::empty_body> request;
  boost::beast::websocket::response_type response;
  bool peer_has_closed = false;
  std::function<void(size_t)> on_part;
  Message incoming;
  Message outgoing;
};

}  // namespace sortie::net
