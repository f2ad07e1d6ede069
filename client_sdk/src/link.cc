#include "client_sdk/src/link.h"

#include <grpcpp/grpcpp.h>

#include "absl/synchronization/mutex.h"
#include "sortie/v1/service.grpc.pb.h"

namespace sortie::sdk {
namespace {

bool IsPermanent(grpc::StatusCode code) {
  switch (code) {
    case grpc::INVALID_ARGUMENT:
    case grpc::FAILED_PRECONDITION:
    case grpc::RESOURCE_EXHAUSTED:
    case grpc::OUT_OF_RANGE:
    case grpc::UNIMPLEMENTED:
    case grpc::PERMISSION_DENIED:
    case grpc::UNAUTHENTICATED:
      return true;
    default:
      return false;
  }
}

std::shared_ptr<grpc::Channel> NewChannel(const Replica& replica, const std::optional<Tls>& tls) {
  grpc::ChannelArguments arguments;
  // Its own connection, which is also free of gRPC's back-off from earlier failures.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetMaxReceiveMessageSize(-1);
  // A proxy routes by the name, and a certificate is for the name, whichever address it led to.
  if (replica.name != replica.target) arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, replica.name);
  if (!tls)
    return grpc::CreateCustomChannel(replica.target, grpc::InsecureChannelCredentials(), arguments);
  const std::string& name = tls->server_name.empty() ? replica.name : tls->server_name;
  if (name != replica.target) arguments.SetSslTargetNameOverride(name);
  return grpc::CreateCustomChannel(
      replica.target, grpc::SslCredentials({.pem_root_certs = tls->ca_pem}), arguments);
}

}  // namespace

struct Link::Queue {
  grpc::CompletionQueue queue;
};

struct Link::Stream {
  // Each flag is set while its operation is under way, and its address is the operation's tag.
  bool starting = true;
  bool reading = false;
  bool writing = false;
  bool finishing = false;

  bool broken = false;
  grpc::ClientContext context;
  std::unique_ptr<v1::PilotService::Stub> stub;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::FlyRequest, v1::FlyResponse>> call;
  v1::FlyResponse incoming;
  grpc::Status status;
};

Link::Link() {
  // Debian's Abseil would abort on lock orders inside gRPC that it wrongly takes for cycles.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  queue_ = std::make_unique<Queue>();
}

Link::~Link() {
  Drop();
  queue_->queue.Shutdown();
  void* tag = nullptr;
  bool ok = false;
  while (queue_->queue.Next(&tag, &ok)) {
  }
}

void Link::Open(const Replica& replica, const Options& options) {
  Drop();
  replica_ = replica;
  stream_ = std::make_unique<Stream>();
  if (!options.token.empty())
    stream_->context.AddMetadata("authorization", "Bearer " + options.token);
  stream_->stub = v1::PilotService::NewStub(NewChannel(replica, options.tls));
  stream_->call = stream_->stub->AsyncFly(&stream_->context, &queue_->queue, &stream_->starting);
}

void Link::Drop() {
  if (!stream_) return;
  stream_->context.TryCancel();
  // A cancelled call fails its operations at once.
  while (stream_) Wait(Clock::now() + std::chrono::seconds(1));
}

bool Link::CanWrite() const {
  return stream_ && !stream_->starting && !stream_->writing && !stream_->broken;
}

void Link::Write(const v1::FlyRequest& request) {
  stream_->writing = true;
  stream_->call->Write(request, &stream_->writing);
}

Link::News Link::Wait(Clock::time_point deadline) {
  Stream& stream = *stream_;
  const auto left = std::chrono::duration_cast<std::chrono::microseconds>(deadline - Clock::now());
  const gpr_timespec until = left.count() <= 0
                                 ? gpr_inf_past(GPR_CLOCK_MONOTONIC)
                                 : gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC),
                                                gpr_time_from_micros(left.count(), GPR_TIMESPAN));
  void* tag = nullptr;
  bool ok = false;
  // One look is not enough: gRPC may spend it on a wake-up left over from the last write, or on
  // another socket, and never read this one.
  constexpr int kLooks = 4;
  for (int look = 1; queue_->queue.AsyncNext(&tag, &ok, until) != grpc::CompletionQueue::GOT_EVENT;
       ++look) {
    if (look == kLooks) return News::kNothing;
  }
  *static_cast<bool*>(tag) = false;

  if (tag == &stream.finishing) {
    ending_ = {stream.status.error_message().empty() ? "the server closed the stream"
                                                     : stream.status.error_message(),
               IsPermanent(stream.status.error_code())};
    stream_.reset();
    return News::kEnded;
  }
  stream.broken = stream.broken || !ok;
  if (ok && tag == &stream.reading) response_.Swap(&stream.incoming);
  // Reading goes on after a failed write, since the status comes only after the last response.
  if (ok && tag != &stream.writing) {
    stream.reading = true;
    stream.call->Read(&stream.incoming, &stream.reading);
  }
  if (stream.broken && !stream.reading && !stream.writing) {
    stream.finishing = true;
    stream.call->Finish(&stream.status, &stream.finishing);
  }
  return ok && tag == &stream.reading ? News::kResponse : News::kProgress;
}

}  // namespace sortie::sdk
