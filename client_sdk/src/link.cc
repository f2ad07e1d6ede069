#include "client_sdk/src/link.h"

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <deque>
#include <optional>

#include "absl/synchronization/mutex.h"
#include "client_sdk/src/ending.h"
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

}  // namespace

struct Link::Queue {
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
      if (queue.AsyncNext(&tag, &ok, until) == grpc::CompletionQueue::GOT_EVENT) return tag;
    }
    return nullptr;
  }

  grpc::CompletionQueue queue;
};

struct Link::Stream {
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

Link::Link() {
  // Debian's Abseil would abort on lock orders inside gRPC that it wrongly takes for cycles.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  queue_ = std::make_unique<Queue>();
}

Link::~Link() {
  Drop();
  ended_.reset();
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
  stream_->NoteWrite(request);
}

Link::News Link::Wait(Clock::time_point deadline) {
  Stream& stream = *stream_;
  const bool may_nudge = stream.proxied && stream.nudge_at && CanWrite() &&
                         *stream.nudge_at <= std::max(deadline, Clock::now());
  bool ok = false;
  void* const tag = queue_->Next(may_nudge ? *stream.nudge_at : deadline, ok);
  if (tag == nullptr) {
    if (!may_nudge) return News::kNothing;
    v1::FlyRequest nudge;
    nudge.mutable_changes()->set_tick(stream.unanswered.back().number);
    Write(nudge);
    return News::kProgress;
  }
  *static_cast<bool*>(tag) = false;

  if (tag == &stream.finishing) {
    ending_ = JudgeEnding(stream.status, stream.History());
    ended_ = std::move(stream_);
    return News::kEnded;
  }
  stream.broken = stream.broken || !ok;
  if (ok && tag == &stream.reading) {
    response_.Swap(&stream.incoming);
    stream.NoteResponse(response_);
  }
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
