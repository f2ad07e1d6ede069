#include "server/grpc/server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>

#include <condition_variable>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "server/grpc/health.h"
#include "server/grpc/tls.h"
#include "server/grpc/world_service.h"
#include "server/operations/address.h"
#include "server/operations/log.h"

namespace sortie::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kGraceForStreams = 2s;
// gRPC would wait for each host to acknowledge, which a paused game does not.
constexpr auto kGraceForConnections = 100ms;
constexpr auto kRoundsEvery = 100ms;
constexpr int kRoundsPerReading = 10;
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

}  // namespace

absl::Status CheckExposure(const ServerOptions& options) {
  const absl::StatusOr<Address> address = Address::Parse(options.listen, "--listen");
  if (!address.ok()) return address.status();
  if (address->IsLoopback()) return absl::OkStatus();
  const auto refusal = [&](const char* why) {
    return absl::FailedPreconditionError(
        absl::StrCat("--listen ", options.listen, " reaches beyond loopback, where ", why));
  };
  if (options.token_file.empty() && !options.allow_unauthenticated) {
    return refusal(
        "anyone could use the server; give --token-file with --tls-cert and --tls-key, or "
        "--allow-unauthenticated on a network that you trust");
  }
  if (!options.token_file.empty() && options.tls_cert_file.empty() && !options.link_is_encrypted) {
    return refusal(
        "tokens would cross the network in clear; give --tls-cert and --tls-key, or "
        "--link-is-encrypted if a VPN or a service mesh encrypts the link");
  }
  return absl::OkStatus();
}

struct Server::Parts {
  Parts(const ServerOptions& given, std::unique_ptr<Tokens> read, std::unique_ptr<Recorder> started)
      : options(given), tokens(std::move(read)), recorder(std::move(started)) {}

  ~Parts() {
    {
      const std::lock_guard lock(mutex);
      stopping = true;
    }
    stop.notify_all();
    if (watchman.joinable()) watchman.join();
    health.Set({.ready = false, .alive = !wedged});
    service.Close(kGraceForStreams);
    for (const auto* each : {&server, &health_server}) {
      if (*each) (*each)->Shutdown(std::chrono::system_clock::now() + kGraceForConnections);
    }
    service.AwaitLastWorld();
    metrics.StopServing();
  }

  absl::Status ServePilots() {
    if (!options.tls_cert_file.empty() || !options.tls_key_file.empty()) {
      auto read = Certificate::Read(options.tls_cert_file, options.tls_key_file);
      if (!read.ok()) return read.status();
      certificate = std::move(*read);
    }
    const auto credentials =
        certificate ? certificate->Credentials() : grpc::InsecureServerCredentials();
    grpc::ServerBuilder builder;
    Configure(builder, options);
    builder.RegisterService(&service);
    const auto bound = Listen(builder, options.listen, "--listen", credentials, server);
    if (!bound.ok()) return bound.status();
    address = *bound;
    health.ReportThrough(*server);
    return absl::OkStatus();
  }

  absl::Status ServeHealth() {
    if (options.health_listen.empty()) return absl::OkStatus();
    grpc::ServerBuilder builder;
    Configure(builder, {.limits = {.max_message_bytes = 4096}});
    health.ConfigureForHealthAlone(builder);
    const auto bound = Listen(builder, options.health_listen, "--health-listen",
                              grpc::InsecureServerCredentials(), health_server);
    if (!bound.ok()) return bound.status();
    health_address = *bound;
    health.ReportThrough(*health_server);
    return absl::OkStatus();
  }

  absl::Status ServeMetrics() {
    if (options.metrics_listen.empty()) return absl::OkStatus();
    const auto bound = metrics.Serve(options.metrics_listen, [this] { return TakeCensus(); });
    metrics_address = bound.value_or("");
    return bound.status();
  }

  Census TakeCensus() const {
    Census census{.max_worlds = options.limits.max_worlds,
                  .worker_threads = pool.size(),
                  .worker_busy_s = pool.busy_s(),
                  .memory_limit_bytes = memory.limit_bytes(),
                  .draining = draining,
                  .wedged = wedged};
    service.Count(census);
    return census;
  }

  void CheckPool() {
    const bool stuck = pool.IsWedged(Span(options.wedged_after_s));
    if (wedged.exchange(stuck) == stuck) return;
    Log(stuck ? LogLevel::kError : LogLevel::kWarning,
        stuck ? "the worker pool is wedged" : "the worker pool has recovered");
    const std::lock_guard lock(mutex);
    health.Set({.ready = !stuck && !draining, .alive = !stuck});
  }

  bool AwaitNextRound() {
    std::unique_lock lock(mutex);
    return !stop.wait_for(lock, kRoundsEvery, [&] { return stopping; });
  }

  void Watch() {
    for (uint64_t round = 1; AwaitNextRound(); ++round) {
      CheckPool();
      service.Sweep();
      if (round % kRoundsPerReading != 0) continue;
      if (tokens) tokens->ReadAgain();
      if (certificate) certificate->ReadAgain();
    }
  }

  ServerOptions options;
  std::unique_ptr<Tokens> tokens;
  std::unique_ptr<Certificate> certificate;
  std::unique_ptr<Recorder> recorder;
  Metrics metrics;
  MemoryBudget memory{options.limits.max_memory_bytes};
  std::atomic<bool> draining = false;
  std::atomic<bool> wedged = false;
  WorkerPool pool{options.threads};
  WorldService service{{options, pool, recorder.get(), memory, metrics, draining}, tokens.get()};
  Health health;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<grpc::Server> health_server;
  std::string address;
  std::string health_address;
  std::string metrics_address;

  std::mutex mutex;  // For `stopping`, and for changes to `health`.
  std::condition_variable stop;
  bool stopping = false;
  std::thread watchman;
};

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() = default;

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  if (absl::Status status = CheckExposure(options); !status.ok()) return status;
  // Debian's Abseil would abort on lock orders inside gRPC that it wrongly takes for cycles.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  static std::once_flag once;
  std::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });

  absl::StatusOr<std::unique_ptr<Tokens>> tokens = nullptr;
  if (!options.token_file.empty()) tokens = Tokens::Read(options.token_file);
  if (!tokens.ok()) return tokens.status();
  absl::StatusOr<std::unique_ptr<Recorder>> recorder = nullptr;
  if (!options.recorder.directory.empty()) recorder = Recorder::Start(options.recorder);
  if (!recorder.ok()) return recorder.status();

  auto parts = std::make_unique<Parts>(options, *std::move(tokens), *std::move(recorder));
  if (!parts->memory.HasRoomForAWorld()) {
    return absl::InvalidArgumentError(
        absl::StrCat("a memory limit of ", parts->memory.limit_bytes() / kBytesPerMb,
                     " MB leaves no room for a world; raise --max-memory-mb, or the container's"));
  }
  for (const auto serve : {&Parts::ServePilots, &Parts::ServeHealth, &Parts::ServeMetrics}) {
    if (absl::Status status = (*parts.*serve)(); !status.ok()) return status;
  }
  parts->watchman = std::thread(&Parts::Watch, parts.get());
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

const std::string& Server::address() const { return parts_->address; }

const std::string& Server::health_address() const { return parts_->health_address; }

const std::string& Server::metrics_address() const { return parts_->metrics_address; }

void Server::Drain() {
  const std::lock_guard lock(parts_->mutex);
  parts_->health.Set({.ready = false, .alive = !parts_->wedged});
  parts_->draining = true;
}

void Server::ReadTokensAgain() {
  if (parts_->tokens) parts_->tokens->ReadAgain();
}

Census Server::TakeCensus() const { return parts_->TakeCensus(); }

}  // namespace sortie::server
