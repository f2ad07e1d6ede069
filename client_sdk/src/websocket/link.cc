#include "client_sdk/src/websocket/link.h"

#include <limits>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client_sdk/src/websocket/local_server.h"
#include "net/websocket.h"

namespace sortie::sdk {
namespace {

// Protobuf parses no more.
constexpr size_t kMostResponseBytes = std::numeric_limits<int32_t>::max();

const char* CauseOfDeclinedUpgrade(int http_status) {
  switch (http_status) {
    case 400:
    case 426:
      return "likely a proxy that does not pass the Upgrade and Connection headers on, or wants "
             "wss://";
    case 401:
    case 403:
      return "likely a proxy that does not let this host in";
    case 404:
      return "likely a proxy with no route for this name and path";
    case 502:
    case 503:
    case 504:
      return "likely a proxy that cannot reach the server's --ws-listen";
    default:
      return "likely a web server, or another port than that of --ws-listen";
  }
}

class WebSocketLink final : public Link {
 public:
  WebSocketLink(const Replica& replica, const Access& access) : Link(replica) {
    const ServerAddress named(replica.name);
    if (named.scheme == Scheme::kLocal) {
      local_.emplace(named.path, access.record_dir, [this](const absl::StatusOr<std::string>& at) {
        loop_.Post([this, at] { OnLocalServer(at); });
      });
    } else {
      Connect(named, ServerAddress(replica.target).host, access);
    }
  }

  bool CanWrite() const override { return is_connected_ && !is_writing_ && !has_ended_; }

  void Write(const v1::FlyRequest& request) override {
    is_writing_ = true;
    // After a failure it only reads on, since the server's reason comes after its last response.
    socket_->Write({request.SerializeAsString()},
                   [this](const absl::Status& status) { is_writing_ = !status.ok(); });
  }

  News Wait(Clock::time_point deadline) override {
    if (!has_ended_ && !loop_.RunOne(deadline)) return News::kNothing;
    if (has_ended_) return News::kEnded;
    return std::exchange(has_response_, false) ? News::kResponse : News::kProgress;
  }

 private:
  void End(std::string reason, bool permanent = false) {
    ending_ = {std::move(reason), permanent};
    has_ended_ = true;
  }

  void OnLocalServer(const absl::StatusOr<std::string>& address) {
    if (!address.ok()) return End(std::string(address.status().message()), /*permanent=*/true);
    const ServerAddress named("ws://" + *address);
    Connect(named, named.host, {.token = local_->token()});
  }

  void Connect(const ServerAddress& named, const std::string& number, const Access& access) {
    if (!net::IsNumericHost(number)) return End("its name has not been found");
    const Tls tls = access.tls.value_or(Tls{});
    const std::string& name = tls.server_name.empty() ? named.host : tls.server_name;
    net::WebSocket::Destination destination{.address = number,
                                            .port = named.port,
                                            .authority = absl::StrCat(name, ":", named.port),
                                            .path = named.path.empty() ? "/" : named.path,
                                            .tls_name = name};
    if (!access.token.empty()) destination.headers = {{"Authorization", "Bearer " + access.token}};
    if (named.scheme == Scheme::kSecureWebSocket) {
      const absl::StatusOr<net::TlsContext> context = net::ClientTls(tls.ca_pem);
      if (!context.ok())
        return End("tls.ca_pem cannot be read as certificates", /*permanent=*/true);
      destination.tls = *context;
    }
    socket_.emplace(loop_, destination,
                    [this, is_secure = destination.tls != nullptr](const absl::Status& status) {
                      is_connected_ = status.ok();
                      is_connected_ ? Read()
                                    : End(CauseOfFailure(std::string(status.message()), is_secure));
                    });
  }

  std::string CauseOfFailure(const std::string& error, bool is_secure) const {
    if (const int status = socket_->http_status())
      return absl::StrCat("it answers with HTTP ", status, "; ", CauseOfDeclinedUpgrade(status));
    if (absl::StrContains(error, "nothing listens") || absl::StrContains(error, "certificate"))
      return error;
    return absl::StrCat("no WebSocket could be opened; likely it wants ", is_secure ? "ws" : "wss",
                        "://, or this is its port for gRPC [", error, "]");
  }

  void Read() {
    socket_->Read(kMostResponseBytes, [this](const absl::Status& status) { OnRead(status); });
  }

  void OnRead(const absl::Status& status) {
    if (!status.ok()) {
      return End(
          absl::StrCat("the connection was lost; likely the server stopped, or a proxy cut it [",
                       status.message(), "]"));
    }
    if (!response_.ParseFromString(socket_->message().bytes))
      return End("it sent what is no FlyResponse; likely it is another service");
    if (response_.has_ended()) {
      return End(response_.ended().message(),
                 IsRefusal(static_cast<absl::StatusCode>(response_.ended().code())));
    }
    has_response_ = true;
    Read();
  }

  net::Loop loop_;
  std::optional<LocalServer> local_;
  std::optional<net::WebSocket> socket_;
  bool is_connected_ = false;
  bool is_writing_ = false;
  bool has_response_ = false;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Link> OpenWebSocketLink(const Replica& replica, const Link::Access& access) {
  return std::make_unique<WebSocketLink>(replica, access);
}

}  // namespace sortie::sdk
