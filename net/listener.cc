#include "net/listener.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "net/endpoints.h"
#include "net/names.h"
#include "net/websocket_parts.h"

namespace sortie::net {
namespace {

using boost::asio::ip::tcp;

// As when the process has run out of files.
constexpr std::chrono::milliseconds kRestAfterFailure{100};
constexpr int kProbes = 3;
constexpr double kLongestKeepaliveS = 32'767;

#ifdef _WIN32
// MinGW's headers lack TCP_KEEPIDLE, TCP_KEEPCNT and TCP_KEEPINTVL.
constexpr int kKeepIdle = 3, kKeepCount = 16, kKeepInterval = 17;
#elif defined(__APPLE__)
constexpr int kKeepIdle = TCP_KEEPALIVE, kKeepCount = TCP_KEEPCNT, kKeepInterval = TCP_KEEPINTVL;
#else
constexpr int kKeepIdle = TCP_KEEPIDLE, kKeepCount = TCP_KEEPCNT, kKeepInterval = TCP_KEEPINTVL;
#endif

template <int kName>
using TcpOption = boost::asio::detail::socket_option::integer<IPPROTO_TCP, kName>;

void Configure(tcp::socket& socket, double keepalive_s) {
  const auto whole = [](double seconds) {
    return static_cast<int>(std::clamp(std::ceil(seconds), 1.0, kLongestKeepaliveS));
  };
  boost::system::error_code ignored;
  socket.set_option(tcp::no_delay(true), ignored);
  socket.set_option(tcp::socket::keep_alive(true), ignored);
  socket.set_option(TcpOption<kKeepIdle>(whole(keepalive_s)), ignored);
  socket.set_option(TcpOption<kKeepInterval>(whole(keepalive_s / kProbes)), ignored);
  socket.set_option(TcpOption<kKeepCount>(kProbes), ignored);
}

}  // namespace

struct Listener::Parts {
  void AcceptNext() {
    acceptor.async_accept([this](const boost::system::error_code& error, tcp::socket socket) {
      if (!error) {
        Take(std::move(socket));
        return AcceptNext();
      }
      rest.expires_after(kRestAfterFailure);
      rest.async_wait([this](const boost::system::error_code&) { AcceptNext(); });
    });
  }

  void Take(tcp::socket socket) const {
    boost::system::error_code gone;
    const tcp::endpoint peer = socket.remote_endpoint(gone);
    if (gone) return;
    Configure(socket, options.keepalive_s);
    auto parts = std::make_shared<WebSocket::Parts>(std::move(socket), options.tls());
    parts->peer = absl::StrCat(HostText(peer.address()), ":", peer.port());
    options.on_connection(std::make_unique<WebSocket>(std::move(parts)));
  }

  Options options;
  tcp::acceptor acceptor;
  boost::asio::steady_timer rest;
  uint16_t port = 0;
};

absl::StatusOr<std::unique_ptr<Listener>> Listener::Open(Loop& loop, Options options) try {
  std::vector<std::string> hosts =
      IsNumericHost(options.host) ? std::vector{options.host} : LookUpHost(options.host);
  if (hosts.empty()) return absl::NotFoundError("there is no such host");
  // IPv4 first, which every client of a name tries.
  const tcp::endpoint endpoint(NumericAddress(std::ranges::min(hosts)).value(), options.port);
  std::unique_ptr<Parts> parts(new Parts{std::move(options), tcp::acceptor(loop.context()),
                                         boost::asio::steady_timer(loop.context())});
  parts->acceptor.open(endpoint.protocol());
#ifndef _WIN32
  // On Windows, this would let two servers share the port.
  parts->acceptor.set_option(tcp::acceptor::reuse_address(true));
#endif
  parts->acceptor.bind(endpoint);
  parts->acceptor.listen();
  parts->port = parts->acceptor.local_endpoint().port();
  parts->AcceptNext();
  return std::unique_ptr<Listener>(new Listener(std::move(parts)));
} catch (const boost::system::system_error& error) {
  return absl::UnavailableError(error.what());
}

Listener::Listener(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Listener::~Listener() = default;

uint16_t Listener::port() const { return parts_->port; }

}  // namespace sortie::net
