#include "server/grpc/health.h"

#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/impl/server_builder_option.h>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "google/protobuf/wrappers.pb.h"
#include "server/grpc/tls.h"
#include "server/operations/address.h"

namespace sortie::server {
namespace {

constexpr std::chrono::seconds kPatience{2};

// Reflection adds itself to every server of the process.
class WithoutPlugins final : public grpc::ServerBuilderOption {
 public:
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    plugins->clear();
  }
};

// gRPC does not install its health messages. Each has one field, number 1, as these two do.
using HealthRequest = google::protobuf::StringValue;
using HealthResponse = google::protobuf::Int32Value;
constexpr int kServing = 1;

grpc::Status Ask(const std::string& address, const std::string& service,
                 const std::shared_ptr<grpc::ChannelCredentials>& credentials,
                 HealthResponse& response) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  grpc::TemplatedGenericStub<HealthRequest, HealthResponse> stub(
      grpc::CreateCustomChannel(address, credentials, arguments));
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + kPatience);
  HealthRequest request;
  request.set_value(service);
  const auto call =
      stub.PrepareUnaryCall(&context, "/grpc.health.v1.Health/Check", request, &queue);
  call->StartCall();
  grpc::Status status;
  call->Finish(&response, &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  return status;
}

}  // namespace

HealthService::HealthService() = default;

HealthService::~HealthService() = default;

void HealthService::ConfigureForHealthAlone(grpc::ServerBuilder& builder) {
  builder.SetOption(std::make_unique<WithoutPlugins>());
  // gRPC will not start a server that has no service of its user's.
  unimplemented_ = std::make_unique<grpc::CallbackGenericService>();
  builder.RegisterCallbackGenericService(unimplemented_.get());
}

void HealthService::ReportThrough(grpc::Server& server) {
  servers_.push_back(&server);
  Set(state_);
}

void HealthService::Set(Door::Health state) {
  state_ = state;
  for (const grpc::Server* server : servers_) {
    grpc::HealthCheckServiceInterface& service = *server->GetHealthCheckService();
    service.SetServingStatus("", state.ready);
    service.SetServingStatus("sortie.v1.PilotService", state.ready);
    service.SetServingStatus("liveness", state.alive);
  }
}

absl::Status CheckHealth(const std::string& address, const std::string& service) {
  if (const auto parsed = Address::Parse(address, "--check-health"); !parsed.ok())
    return parsed.status();
  // Debian's Abseil would abort on lock orders inside gRPC that it wrongly takes for cycles.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  HealthResponse response;
  grpc::Status status = Ask(address, service, grpc::InsecureChannelCredentials(), response);
  if (status.error_code() == grpc::UNAVAILABLE)
    status = Ask(address, service, UnverifiedTlsCredentials(), response);
  if (!status.ok()) {
    return absl::UnavailableError(
        absl::StrCat("no health report from ", address, ": ", status.error_message()));
  }
  if (response.value() == kServing) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("the server at ", address, " is not serving: it is draining or wedged"));
}

}  // namespace sortie::server
