#include "client_sdk/src/grpc/link.h"

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <deque>
#include <optional>

#include "absl/synchronization/mutex.h"
#include "client_sdk/src/grpc/ending.h"
#include "sortie/v1/service.grpc.pb.h"

namespace sortie::sdk {
namespace {

// Traefik keeps the end of a stream to itself until the host next sends something, which a host
// that waits for a reply would never do. So through a proxy, a tick that has had no response for
// this long is followed by a message that changes nothing.
constexpr std::chrono::milliseconds kNudgeAfter{400};
constexpr uint64_t kMessagePrefixBytes = 5;

std::string WithoutPort(const std::string& name) {
  return std::ranges::count(name, ':') == 1 ? name.substr(0, name.find(':')) : name;
}

std::shared_ptr<grpc::Channel> NewChannel(const Replica& replica, const std::optional<Tls>& tls) {
  grpc::ChannelArguments arguments;
  // Its own connection, which is also free of gRPC's back-off from earlier failures.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetMaxReceiveMessageSize(-1);
  // A proxy routes by the name, and a certificate is for the name, whichever address it led to.
  const std::string& name = tls && !tls->server_name.empty() ? tls->server_name : replica.name;
  if (name != replica.target) arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, name);
  if (!tls)
    return grpc::CreateCustomChannel(replica.target, grpc::InsecureChannelCredentials(), arguments);
  // gRPC sends this as the server name of the handshake just as it is.
  if (name != replica.target) arguments.SetSslTargetNameOverride(WithoutPort(name));
  return grpc::CreateCustomChannel(
      replica.target, grpc::SslCredentials({.pem_root_certs = tls->ca_pem}), arguments);
}

struct Queue {
  Queue() {
    // Debian's Abseil would abort on lock orders inside gRPC that it wrongly takes for cycles.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    queue.emplace();
  }

  ~Queue() {
    queue->Shutdown();
    void* tag = nullptr;
    bool ok = false;
    while (queue->Next(&tag, &ok)) {
    }
  }

  // The tag of the next operation to end by the deadline, or null.
  void* Next(Clock::time_point deadline, bool& ok) {
    const auto left =
        std::chrono::duration_cast<std::chrono::microseconds>(deadline - Clock::now());
    const gpr_timespec until = left.count() <= 0
                                   ? gpr_inf_past(GPR_CLOCK_MONOTONIC)
                                   : gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC),
                                                  gpr_time_from_micros(left.count(), GPR_TIMESPAN));
    // One look is not enough: gRPC may spend it on a wake-up left over from the last write, or on
    // another socket, and never read this one.
    constexpr int kLooks = 4;
    for (int look = 0; look < kLooks; ++look) {
      void* tag = nullptr;
      if (queue->AsyncNext(&tag, &ok, until) == grpc::CompletionQueue::GOT_EVENT) return tag;
    }
    return nullptr;
  }

  std::optional<grpc::CompletionQueue> queue;
};

struct Stream {
  struct SentTick {
    uint64_t number = 0;
    uint64_t bytes_so_far = 0;
    Clock::time_point at;
  };

  void NoteWrite(const v1::FlyRequest& request) {
    sent_bytes += request.GetCachedSize() + kMessagePrefixBytes;
    nudge_at.reset();
    if (!request.has_tick()) return;
    unanswered.push_back({request.tick().number(), sent_bytes, Clock::now()});
    nudge_at = unanswered.back().at + kNudgeAfter;
  }

  void NoteResponse(const v1::FlyResponse& response) {
    // HTTP has a proxy add the date. gRPC's own server sends none.
    if (response.has_greeting()) proxied = context.GetServerInitialMetadata().contains("date");
    while (response.has_reply() && !unanswered.empty() &&
           unanswered.front().number <= response.reply().tick()) {
      answered = unanswered.front();
      unanswered.pop_front();
    }
    nudge_at = unanswered.empty() ? std::nullopt : std::optional(Clock::now() + kNudgeAfter);
  }

  StreamHistory History() const {
    const auto seconds_since = [now = Clock::now()](Clock::time_point then) {
      return std::chrono::duration<double>(now - then).count();
    };
    return {.proxied = proxied,
            .age_s = seconds_since(opened_at),
            .idle_s = answered ? seconds_since(answered->at) : 0,
            .sent_bytes = sent_bytes,
            .answered_bytes = answered ? answered->bytes_so_far : 0};
  }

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

  Clock::time_point opened_at = Clock::now();
  bool proxied = false;
  uint64_t sent_bytes = 0;
  std::deque<SentTick> unanswered;
  std::optional<SentTick> answered;  // The newest.
  std::optional<Clock::time_point> nudge_at;
};

class GrpcLink final : public Link {
 public:
  GrpcLink(const Replica& replica, const Access& access) : Link(replica) {
    if (!access.token.empty())
      stream_.context.AddMetadata("authorization", "Bearer " + access.token);
    stream_.stub = v1::PilotService::NewStub(NewChannel(replica, access.tls));
    stream_.call = stream_.stub->AsyncFly(&stream_.context, &*queue_.queue, &stream_.starting);
  }

  ~GrpcLink() override {
    stream_.context.TryCancel();
    // A cancelled call fails its operations at once.
    while (!has_ended_) Wait(Clock::now() + std::chrono::seconds(1));
  }

  bool CanWrite() const override {
    return !stream_.starting && !stream_.writing && !stream_.broken;
  }

  void Write(const v1::FlyRequest& request) override {
    stream_.writing = true;
    stream_.call->Write(request, &stream_.writing);
    stream_.NoteWrite(request);
  }

  News Wait(Clock::time_point deadline) override;

 private:
  Queue queue_;
  Stream stream_;
  bool has_ended_ = false;
};

Link::News GrpcLink::Wait(Clock::time_point deadline) {
  const bool may_nudge = stream_.proxied && stream_.nudge_at && CanWrite() &&
                         *stream_.nudge_at <= std::max(deadline, Clock::now());
  bool ok = false;
  void* const tag = queue_.Next(may_nudge ? *stream_.nudge_at : deadline, ok);
  if (tag == nullptr) {
    if (!may_nudge) return News::kNothing;
    v1::FlyRequest nudge;
    nudge.mutable_changes()->set_tick(stream_.unanswered.back().number);
    Write(nudge);
    return News::kProgress;
  }
  *static_cast<bool*>(tag) = false;

  if (tag == &stream_.finishing) {
    ending_ = JudgeEnding(stream_.status, stream_.History());
    has_ended_ = true;
    return News::kEnded;
  }
  stream_.broken = stream_.broken || !ok;
  if (ok && tag == &stream_.reading) {
    response_.Swap(&stream_.incoming);
    stream_.NoteResponse(response_);
  }
  // Reading goes on after a failed write, since the status comes only after the last response.
  if (ok && tag != &stream_.writing) {
    stream_.reading = true;
    stream_.call->Read(&stream_.incoming, &stream_.reading);
  }
  if (stream_.broken && !stream_.reading && !stream_.writing) {
    stream_.finishing = true;
    stream_.call->Finish(&stream_.status, &stream_.finishing);
  }
  return ok && tag == &stream_.reading ? News::kResponse : News::kProgress;
}

}  // namespace

std::unique_ptr<Link> OpenGrpcLink(const Replica& replica, const Link::Access& access) {
  return std::make_unique<GrpcLink>(replica, access);
}

std::shared_ptr<void> KeepGrpcStarted() { return std::make_shared<Queue>(); }

}  // namespace sortie::sdk
