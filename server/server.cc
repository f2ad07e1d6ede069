#include "server/server.h"

#include <condition_variable>
#include <thread>

#include "absl/strings/str_cat.h"
#include "server/inspector/inspector.h"
#include "server/operations/address.h"
#include "server/operations/log.h"
#include "server/websocket/door.h"

#ifdef SORTIE_WITH_GRPC
#include "server/grpc/door.h"
#endif

namespace sortie::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kGraceForStreams = 2s;
constexpr auto kRoundsEvery = 100ms;
constexpr int kRoundsPerReading = 10;

absl::Status CheckDoor(const ServerOptions& options, const std::string& listen, const char* flag) {
  if (listen.empty()) return absl::OkStatus();
  const absl::StatusOr<Address> address = Address::Parse(listen, flag);
  if (!address.ok()) return address.status();
  if (address->IsLoopback()) return absl::OkStatus();
  const auto refusal = [&](const char* why) {
    return absl::FailedPreconditionError(
        absl::StrCat(flag, " ", listen, " reaches beyond loopback, where ", why));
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

// It shows every host's world, so a host's token is not enough, and no flag waives these.
absl::Status CheckInspector(const ServerOptions& options) {
  if (options.inspect.empty()) return absl::OkStatus();
  const absl::StatusOr<Address> address = Address::Parse(options.inspect, "--inspect");
  if (!address.ok() || address->IsLoopback() ||
      (!options.inspect_token_file.empty() && !options.tls_cert_file.empty()))
    return address.status();
  return absl::FailedPreconditionError(
      absl::StrCat("--inspect ", options.inspect,
                   " reaches beyond loopback, and shows every world; give --inspect-token-file "
                   "with --tls-cert and --tls-key"));
}

}  // namespace

absl::Status CheckExposure(const ServerOptions& options) {
  if (options.listen.empty() && options.ws_listen.empty())
    return absl::InvalidArgumentError("there is no address to listen on");
  absl::Status status = CheckDoor(options, options.listen, "--listen");
  status.Update(CheckDoor(options, options.ws_listen, "--ws-listen"));
  status.Update(CheckInspector(options));
  return status;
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
    SetHealth({.ready = false, .alive = !wedged});
    worlds.Close(kGraceForStreams);
    doors.clear();
    worlds.AwaitLastWorld();
    metrics.StopServing();
  }

  absl::Status ReadCertificate() {
    if (options.tls_cert_file.empty() && options.tls_key_file.empty()) return absl::OkStatus();
    auto read = Certificate::Read(options.tls_cert_file, options.tls_key_file);
    if (read.ok()) certificate = std::move(*read);
    return read.status();
  }

  template <class Open>
  absl::Status OpenDoor(const std::string& listen, Open open) {
    if (listen.empty()) return absl::OkStatus();
    auto door = open(options, worlds, certificate.get(), addresses);
    if (door.ok()) doors.push_back(std::move(*door));
    return door.status();
  }

  absl::Status ServeGrpc() {
#ifdef SORTIE_WITH_GRPC
    return OpenDoor(options.listen, OpenGrpcDoor);
#else
    if (options.listen.empty() && options.health_listen.empty()) return absl::OkStatus();
    return absl::UnimplementedError(
        "this build has no gRPC, for --listen or --health-listen; use --ws-listen, or the full "
        "server for Linux");
#endif
  }

  absl::Status ServeWebSockets() { return OpenDoor(options.ws_listen, OpenWebSocketDoor); }

  absl::Status ServeInspector() {
    if (!options.inspect_token_file.empty()) {
      auto read = Tokens::Read(options.inspect_token_file);
      if (!read.ok()) return read.status();
      viewer_tokens = *std::move(read);
    }
    return OpenDoor(options.inspect, [this](auto& settings, auto& open, auto* tls, auto& bound) {
      return OpenInspector(settings, open, tls, (viewer_tokens ? viewer_tokens : tokens).get(),
                           bound);
    });
  }

  void ReadTokensAgain() const {
    for (Tokens* some : {tokens.get(), viewer_tokens.get()}) {
      if (some != nullptr) some->ReadAgain();
    }
  }

  void SetHealth(Door::Health health) const {
    for (const auto& door : doors) door->SetHealth(health);
  }

  absl::Status ServeMetrics() {
    if (options.metrics_listen.empty()) return absl::OkStatus();
    const auto bound = metrics.Serve(options.metrics_listen, [this] { return TakeCensus(); });
    addresses.metrics = bound.value_or("");
    return bound.status();
  }

  Census TakeCensus() const {
    Census census{.max_worlds = options.limits.max_worlds,
                  .worker_threads = pool.size(),
                  .worker_busy_s = pool.busy_s(),
                  .memory_limit_bytes = memory.limit_bytes(),
                  .draining = draining,
                  .wedged = wedged};
    worlds.Count(census);
    return census;
  }

  void CheckPool() {
    const bool stuck = pool.IsWedged(Span(options.wedged_after_s));
    if (wedged.exchange(stuck) == stuck) return;
    Log(stuck ? LogLevel::kError : LogLevel::kWarning,
        stuck ? "the worker pool is wedged" : "the worker pool has recovered");
    const std::lock_guard lock(mutex);
    SetHealth({.ready = !stuck && !draining, .alive = !stuck});
  }

  bool AwaitNextRound() {
    std::unique_lock lock(mutex);
    return !stop.wait_for(lock, kRoundsEvery, [&] { return stopping; });
  }

  void Watch() {
    for (uint64_t round = 1; AwaitNextRound(); ++round) {
      CheckPool();
      worlds.Sweep();
      if (round % kRoundsPerReading != 0) continue;
      ReadTokensAgain();
      if (!certificate || !certificate->ReadAgain()) continue;
      for (const auto& door : doors) door->NoteNewCertificate();
    }
  }

  ServerOptions options;
  std::unique_ptr<Tokens> tokens;
  std::unique_ptr<Tokens> viewer_tokens;
  std::unique_ptr<Certificate> certificate;
  std::unique_ptr<Recorder> recorder;
  Metrics metrics;
  MemoryBudget memory{options.limits.max_memory_bytes};
  std::atomic<bool> draining = false;
  std::atomic<bool> wedged = false;
  WorkerPool pool{options.threads};
  OpenWorlds worlds{{options, pool, recorder.get(), memory, metrics, draining}, tokens.get()};
  std::vector<std::unique_ptr<Door>> doors;
  Addresses addresses;

  std::mutex mutex;  // For `stopping`, and for changes of health.
  std::condition_variable stop;
  bool stopping = false;
  std::thread watchman;
};

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() = default;

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  if (absl::Status status = CheckExposure(options); !status.ok()) return status;
  absl::StatusOr<std::unique_ptr<Tokens>> tokens = nullptr;
  if (!options.token.empty()) tokens = Tokens::Of(options.token);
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
  for (const auto serve : {&Parts::ReadCertificate, &Parts::ServeGrpc, &Parts::ServeWebSockets,
                           &Parts::ServeInspector, &Parts::ServeMetrics}) {
    if (absl::Status status = (*parts.*serve)(); !status.ok()) return status;
  }
  parts->watchman = std::thread(&Parts::Watch, parts.get());
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

const Addresses& Server::addresses() const { return parts_->addresses; }

void Server::Drain() {
  const std::lock_guard lock(parts_->mutex);
  parts_->SetHealth({.ready = false, .alive = !parts_->wedged});
  parts_->draining = true;
}

void Server::ReadTokensAgain() { parts_->ReadTokensAgain(); }

Census Server::TakeCensus() const { return parts_->TakeCensus(); }

}  // namespace sortie::server
