#include "server/grpc/door.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>

#include "absl/synchronization/mutex.h"
#include "server/grpc/health.h"
#include "server/grpc/pilot_service.h"
#include "server/grpc/tls.h"
#include "server/operations/address.h"

namespace sortie::server {
namespace {

// gRPC would wait for each host to acknowledge, which a paused game does not.
constexpr std::chrono::milliseconds kGraceForConnections{100};
constexpr int kUnusedConnectionMs = 60'000;

void Configure(grpc::ServerBuilder& builder, const ServerOptions& options) {
  builder.SetMaxReceiveMessageSize(static_cast<int>(options.limits.max_message_bytes));
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A paused game sends no data for a long time, and may still ping or be pinged.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  const auto keepalive_ms = static_cast<int>(options.keepalive_s * 1000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, keepalive_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, keepalive_ms);
  // A current gRPC times an unanswered ping by this one, which is a minute unless it is set.
  builder.AddChannelArgument("grpc.http2.ping_timeout_ms", keepalive_ms);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, kUnusedConnectionMs);
}

// Starts `server` on `listen`, and returns the address with the port that was really bound.
absl::StatusOr<std::string> Listen(grpc::ServerBuilder& builder, const std::string& listen,
                                   const char* flag,
                                   const std::shared_ptr<grpc::ServerCredentials>& credentials,
                                   std::unique_ptr<grpc::Server>& server) {
  const absl::StatusOr<Address> address = Address::Parse(listen, flag);
  if (!address.ok()) return address.status();
  int port = 0;
  builder.AddListeningPort(listen, credentials, &port);
  server = builder.BuildAndStart();
  if (!server || port == 0) return CannotListen(listen, flag);
  return address->WithPort(port);
}

class GrpcDoor final : public Door {
 public:
  GrpcDoor(OpenWorlds& worlds, const Certificate* certificate)
      : certificate_(certificate), service_(worlds) {}

  ~GrpcDoor() override {
    for (const auto* each : {&server_, &health_server_}) {
      if (*each) (*each)->Shutdown(std::chrono::system_clock::now() + kGraceForConnections);
    }
  }

  absl::StatusOr<std::string> ServePilots(const ServerOptions& options) {
    if (certificate_ != nullptr) identity_.emplace(certificate_->pair().pem);
    grpc::ServerBuilder builder;
    Configure(builder, options);
    builder.RegisterService(&service_);
    auto bound =
        Listen(builder, options.listen, "--listen",
               identity_ ? identity_->Credentials() : grpc::InsecureServerCredentials(), server_);
    if (bound.ok()) health_.ReportThrough(*server_);
    return bound;
  }

  absl::StatusOr<std::string> ServeHealth(const std::string& listen) {
    if (listen.empty()) return "";
    grpc::ServerBuilder builder;
    Configure(builder, {.limits = {.max_message_bytes = 4096}});
    health_.ConfigureForHealthAlone(builder);
    auto bound = Listen(builder, listen, "--health-listen", grpc::InsecureServerCredentials(),
                        health_server_);
    if (bound.ok()) health_.ReportThrough(*health_server_);
    return bound;
  }

  void SetHealth(Health health) override { health_.Set(health); }
  void NoteNewCertificate() override { identity_->Renew(certificate_->pair().pem); }

 private:
  const Certificate* certificate_;
  std::optional<TlsIdentity> identity_;
  PilotService service_;
  HealthService health_;
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<grpc::Server> health_server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Door>> OpenGrpcDoor(const ServerOptions& options, OpenWorlds& worlds,
                                                   const Certificate* certificate,
                                                   Addresses& bound) {
  // Debian's Abseil would abort on lock orders inside gRPC that it wrongly takes for cycles.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  static std::once_flag once;
  std::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
  auto door = std::make_unique<GrpcDoor>(worlds, certificate);
  const auto pilots = door->ServePilots(options);
  if (!pilots.ok()) return pilots.status();
  const auto health = door->ServeHealth(options.health_listen);
  if (!health.ok()) return health.status();
  bound.grpc = *pilots;
  bound.health = *health;
  return door;
}

}  // namespace sortie::server
