#include "server/grpc/server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "server/grpc/world_stream.h"
#include "sortie/v1/service.grpc.pb.h"

namespace sortie::server {
namespace {

using Reactor = grpc::ServerBidiReactor<v1::FlyRequest, v1::FlyResponse>;

constexpr std::chrono::seconds kShutdownGrace{2};

class RefusedStream final : public Reactor {
 public:
  explicit RefusedStream(const std::string& reason) { Finish({grpc::UNAVAILABLE, reason}); }
  void OnDone() override { delete this; }
};

class Service final : public v1::PilotService::CallbackService {
 public:
  Service(const ServerOptions& options, WorkerPool& pool, Recorder* recorder)
      : options_(options), pool_(pool), recorder_(recorder) {}

  Reactor* Fly(grpc::CallbackServerContext* context) override {
    std::unique_lock lock(mutex_);
    if (closing_) return new RefusedStream("the server is shutting down");
    if (streams_.size() >= options_.limits.max_worlds) {
      return new RefusedStream(
          absl::StrCat("the server is full, with ", streams_.size(), " worlds; try another"));
    }
    const uint64_t number = ++opened_;
    const auto stream = streams_[number] = std::make_shared<WorldStream>(
        options_.limits, pool_, recorder_,
        [this, number](const grpc::Status& status) { Forget(number, status); });
    lock.unlock();
    spdlog::info("world {} opened by {}", number, context->peer());
    stream->Begin();
    return stream.get();
  }

  void Close() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    const auto streams = streams_;
    lock.unlock();
    for (const auto& [number, stream] : streams) {
      stream->End({grpc::UNAVAILABLE, "the server is shutting down"});
    }
  }

  void AwaitLastWorld() {
    std::unique_lock lock(mutex_);
    emptied_.wait(lock, [&] { return streams_.empty(); });
  }

 private:
  void Forget(uint64_t number, const grpc::Status& status) {
    if (status.error_message().empty()) {
      spdlog::info("world {} closed", number);
    } else {
      spdlog::log(
          status.error_code() == grpc::UNAVAILABLE ? spdlog::level::info : spdlog::level::warn,
          "world {} ended: {}", number, status.error_message());
    }
    const std::lock_guard lock(mutex_);
    streams_.erase(number);
    emptied_.notify_all();
  }

  ServerOptions options_;
  WorkerPool& pool_;
  Recorder* recorder_;
  std::mutex mutex_;
  std::condition_variable emptied_;
  std::map<uint64_t, std::shared_ptr<WorldStream>> streams_;
  uint64_t opened_ = 0;
  bool closing_ = false;
};

void Configure(grpc::ServerBuilder& builder, const Limits& limits) {
  builder.SetMaxReceiveMessageSize(static_cast<int>(limits.max_message_bytes));
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A paused game sends no data for a long time, and may still ping.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
}

}  // namespace

struct Server::Parts {
  Parts(const ServerOptions& options, std::unique_ptr<Recorder> started)
      : recorder(std::move(started)),
        pool(options.threads),
        service(options, pool, recorder.get()) {}

  std::unique_ptr<Recorder> recorder;
  WorkerPool pool;
  Service service;
  std::unique_ptr<grpc::Server> server;
};

Server::Server(const ServerOptions& options, std::unique_ptr<Recorder> recorder)
    : parts_(std::make_unique<Parts>(options, std::move(recorder))) {}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  const size_t colon = options.listen.rfind(':');
  uint32_t port = 0;
  if (colon == 0 || colon == std::string::npos ||
      !absl::SimpleAtoi(options.listen.substr(colon + 1), &port) || port > 65535) {
    return absl::InvalidArgumentError(absl::StrCat("cannot listen on \"", options.listen,
                                                   "\"; write HOST:PORT, such as 127.0.0.1:7678"));
  }
  // Debian's Abseil would abort on lock orders inside gRPC that it wrongly takes for cycles.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  static std::once_flag once;
  std::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });

  absl::StatusOr<std::unique_ptr<Recorder>> recorder = nullptr;
  if (!options.recorder.directory.empty()) recorder = Recorder::Start(options.recorder);
  if (!recorder.ok()) return recorder.status();

  std::unique_ptr<Server> result(new Server(options, *std::move(recorder)));
  grpc::ServerBuilder builder;
  Configure(builder, options.limits);
  int bound_port = 0;
  builder.AddListeningPort(options.listen, grpc::InsecureServerCredentials(), &bound_port);
  builder.RegisterService(&result->parts_->service);
  result->parts_->server = builder.BuildAndStart();
  if (!result->parts_->server || bound_port == 0) {
    return absl::UnavailableError(absl::StrCat("cannot listen on ", options.listen,
                                               ": the port is in use, or the address is not this "
                                               "machine's; choose another with --listen"));
  }
  result->parts_->server->GetHealthCheckService()->SetServingStatus(
      v1::PilotService::service_full_name(), true);
  result->address_ = absl::StrCat(options.listen.substr(0, colon), ":", bound_port);
  return result;
}

Server::~Server() {
  if (!parts_->server) return;
  parts_->server->GetHealthCheckService()->Shutdown();
  parts_->service.Close();
  parts_->server->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  parts_->service.AwaitLastWorld();
}

}  // namespace sortie::server
