#include "net/websocket.h"

#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include "absl/strings/str_cat.h"
#include "net/endpoints.h"
#include "net/websocket_parts.h"

namespace sortie::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;

// A client masks this much for each system call.
constexpr size_t kWriteBufferBytes = 65'536;
// A message's buffer starts at the least, and doubles. The most keeps one peer from holding the
// loop.
constexpr size_t kLeastReadBytes = 4096;
constexpr size_t kMostReadBytes = 262'144;
constexpr size_t kMostReasonBytes = 123;
constexpr std::chrono::seconds kLongestTeardown{1};

}  // namespace

struct WebSocket::Parts::Handler {
  void operator()(const error_code& error, size_t /*bytes*/ = 0) const {
    if (next && !error) return next();
    done(parts->StatusOf(error));
  }

  std::shared_ptr<Parts> parts;
  Done done;
  std::function<void()> next;
};

WebSocket::Parts::Parts(Transport::Socket socket, TlsContext tls)
    : stream(std::move(socket), std::move(tls)), timer(stream.get_executor()) {
  stream.auto_fragment(false);
  stream.write_buffer_bytes(kWriteBufferBytes);
  // Beast's own limit closes the connection before its user can say why.
  stream.read_message_max(0);
  // Beast tells of a close only once the connection too has ended in good order.
  stream.control_callback([this](websocket::frame_type frame, std::string_view /*reason*/) {
    if (frame != websocket::frame_type::close) return;
    peer_has_closed = true;
    AbortAfter(kLongestTeardown);
  });
}

WebSocket::Parts::Handler WebSocket::Parts::Then(Done done) {
  return {shared_from_this(), std::move(done)};
}

WebSocket::Parts::Handler WebSocket::Parts::Then(Done done, std::function<void()> next) {
  return {shared_from_this(), std::move(done), std::move(next)};
}

absl::Status WebSocket::Parts::StatusOf(const error_code& error) {
  if (!error) return absl::OkStatus();
  if (peer_has_closed) return absl::OutOfRangeError(stream.reason().reason.c_str());
  if (error == websocket::condition::protocol_violation)
    return absl::InvalidArgumentError(error.message());
  if (const char* fault = transport().CertificateFault())
    return absl::UnavailableError(absl::StrCat("its certificate is not trusted: ", fault));
  if (error == boost::asio::error::connection_refused)
    return absl::UnavailableError("nothing listens there");
  return absl::UnavailableError(error.message());
}

void WebSocket::Parts::AbortAfter(std::optional<Clock::duration> time) {
  timer.expires_at(time ? Clock::now() + *time : Clock::time_point::max());
  if (!time) return;
  timer.async_wait(Then([](const absl::Status&) {},
                        [this] {
                          // It may have been set again while this waited for its turn.
                          if (timer.expiry() <= Clock::now()) beast_close_socket(transport());
                        }));
}

void WebSocket::Parts::ReadMore(size_t most_bytes, const Done& done) {
  const size_t used = incoming.bytes.size();
  const size_t room = std::clamp(used, kLeastReadBytes, kMostReadBytes);
  incoming.bytes.resize(used + room);
  stream.async_read_some(
      boost::asio::buffer(&incoming.bytes[used], room),
      [self = shared_from_this(), used, most_bytes, done](const error_code& error, size_t bytes) {
        self->incoming.bytes.resize(used + bytes);
        if (error) return done(self->StatusOf(error));
        self->incoming.is_text = self->stream.got_text();
        if (used + bytes > most_bytes) return done(absl::ResourceExhaustedError("too large"));
        if (self->stream.is_message_done()) return done(absl::OkStatus());
        if (self->on_part) self->on_part(used + bytes);
        self->ReadMore(most_bytes, done);
      });
}

WebSocket::WebSocket(Loop& loop, const Destination& destination, Done done)
    : parts_(std::make_shared<Parts>(Transport::Socket(loop.context()), destination.tls)) {
  Parts& parts = *parts_;
  parts.stream.set_option(websocket::stream_base::decorator(
      [headers = destination.headers](websocket::request_type& request) {
        for (const auto& [name, value] : headers) request.set(name, value);
      }));
  const auto upgrade = [&parts, destination, done] {
    parts.stream.async_handshake(parts.response, destination.authority, destination.path,
                                 parts.Then(done));
  };
  const auto secure = [&parts, name = destination.tls_name, done, upgrade] {
    error_code ignored;
    parts.transport().socket().set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    parts.transport().HandshakeAsClient(name, parts.Then(done, upgrade));
  };
  parts.transport().socket().async_connect(
      {NumericAddress(destination.address).value(), destination.port},
      parts.Then(std::move(done), secure));
}

int WebSocket::http_status() const {
  // Beast sets it to 500 before it has read one.
  const bool was_read = parts_->response.begin() != parts_->response.end();
  const auto status = static_cast<int>(parts_->response.result_int());
  return was_read && status != 101 ? status : 0;
}

void WebSocket::ReadRequest(Done done) {
  Parts& parts = *parts_;
  const auto read = [&parts, done] {
    http::async_read_header(parts.transport(), parts.request_bytes, parts.request,
                            parts.Then(done));
  };
  parts.transport().HandshakeAsServer(parts.Then(std::move(done), read));
}

WebSocket::Request WebSocket::request() const {
  const auto& header = parts_->request.get();
  Request request{.is_upgrade = websocket::is_upgrade(header),
                  .path = std::string(header.target()),
                  .host = std::string(header[http::field::host]),
                  .authorization = std::string(header[http::field::authorization])};
  if (header.count(http::field::origin) > 0) request.origin = header[http::field::origin];
  for (auto [at, end] = header.equal_range(http::field::sec_websocket_protocol); at != end; ++at) {
    for (const std::string_view protocol : http::token_list(at->value()))
      request.protocols.emplace_back(protocol);
  }
  return request;
}

void WebSocket::Accept(const std::string& protocol, Done done) {
  parts_->stream.set_option(
      websocket::stream_base::decorator([protocol](websocket::response_type& response) {
        response.set(http::field::server, "sortie");
        if (!protocol.empty()) response.set(http::field::sec_websocket_protocol, protocol);
      }));
  parts_->stream.async_accept(parts_->request.get(), parts_->Then(std::move(done)));
}

void WebSocket::Decline(int http_status, const std::string& text, Done done) {
  Answer(http_status, {{"Content-Type", "text/plain; charset=utf-8"}}, text + "\n",
         std::move(done));
}

void WebSocket::Answer(int http_status,
                       const std::vector<std::pair<std::string, std::string>>& headers,
                       std::string body, Done done) {
  auto& response = parts_->response;
  response.result(http_status);
  for (const auto& [name, value] : headers) response.set(name, value);
  response.set("X-Content-Type-Options", "nosniff");
  response.keep_alive(false);
  response.body() = std::move(body);
  response.prepare_payload();
  http::async_write(parts_->transport(), response, parts_->Then(std::move(done)));
}

const std::string& WebSocket::peer() const { return parts_->peer; }

void WebSocket::Read(size_t most_bytes, Done done, std::function<void(size_t)> on_part) {
  parts_->on_part = std::move(on_part);
  parts_->incoming.bytes.clear();
  parts_->ReadMore(most_bytes, done);
}

WebSocket::Message& WebSocket::message() { return parts_->incoming; }

void WebSocket::Write(Message message, Done done) {
  parts_->outgoing = std::move(message);
  parts_->stream.text(parts_->outgoing.is_text);
  parts_->stream.async_write(boost::asio::buffer(parts_->outgoing.bytes),
                             parts_->Then(std::move(done)));
}

void WebSocket::Close(uint16_t code, std::string_view reason, Done done) {
  size_t size = std::min(reason.size(), kMostReasonBytes);
  // Not inside a character.
  while (size > 0 && size < reason.size() && (reason[size] & 0xC0) == 0x80) --size;
  parts_->stream.async_close({static_cast<websocket::close_code>(code), reason.substr(0, size)},
                             parts_->Then(std::move(done)));
}

void WebSocket::Abort() {
  parts_->timer.cancel();
  beast_close_socket(parts_->transport());
}

void WebSocket::AbortAfter(std::optional<Clock::duration> time) { parts_->AbortAfter(time); }

}  // namespace sortie::net
