#include "server/grpc/pilot_service.h"

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/proto_buffer_reader.h>

namespace sortie::server {
namespace {

using Reactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

absl::Status Serialize(const v1::FlyResponse& response, grpc::ByteBuffer& bytes) {
  bool owned = false;
  return grpc::SerializationTraits<v1::FlyResponse>::Serialize(response, &bytes, &owned).ok()
             ? absl::OkStatus()
             : absl::InternalError("a reply could not be serialised");
}

class GrpcRequest final : public Request {
 public:
  // Empties `bytes`.
  GrpcRequest(grpc::ByteBuffer& bytes, grpc::ByteBuffer& answer)
      : Request(bytes.Length(), Peek(bytes)), answer_(answer) {
    bytes_.Swap(&bytes);
  }

  absl::Status Parse(v1::FlyRequest& request) override {
    return grpc::SerializationTraits<v1::FlyRequest>::Deserialize(&bytes_, &request).ok()
               ? absl::OkStatus()
               : NotARequest();
  }

  absl::Status Answer(const v1::FlyResponse& response) override {
    return Serialize(response, answer_);
  }

 private:
  static Kind Peek(grpc::ByteBuffer& bytes) {
    grpc::ProtoBufferReader reader(&bytes);
    const void* data = nullptr;
    int size = 0;
    if (!reader.Next(&data, &size)) size = 0;
    return KindOfBytes({static_cast<const char*>(data), static_cast<size_t>(size)});
  }

  grpc::ByteBuffer bytes_;
  grpc::ByteBuffer& answer_;
};

// It frees itself when gRPC is done with it.
class GrpcWire final : public Reactor, public Wire {
 public:
  GrpcWire(OpenWorlds& worlds, grpc::CallbackServerContext& context) : context_(context) {
    v1::FlyResponse busy;
    busy.mutable_busy();
    Serialize(busy, busy_).IgnoreError();
    const auto header = context.client_metadata().find("authorization");
    auto admitted =
        worlds.Admit(*this, context.peer(),
                     header == context.client_metadata().end()
                         ? std::string_view()
                         : std::string_view(header->second.data(), header->second.size()));
    if (!admitted.ok()) {
      End(admitted.status());
      return;
    }
    stream_ = *std::move(admitted);
    stream_->Begin();
  }

  void Read() override { StartRead(&incoming_); }
  void WriteAnswer() override {
    writes_answer_ = true;
    StartWrite(&answer_);
  }
  void WriteBusy() override { StartWrite(&busy_); }
  void Cut() override { context_.TryCancel(); }
  void End(const absl::Status& status) override {
    Finish({static_cast<grpc::StatusCode>(status.code()), std::string(status.message())});
  }

  void OnReadDone(bool ok) override {
    stream_->OnRead(ok ? std::make_unique<GrpcRequest>(incoming_, answer_) : nullptr);
  }
  void OnWriteDone(bool ok) override {
    if (std::exchange(writes_answer_, false)) answer_.Clear();
    stream_->OnWritten(ok);
  }
  void OnCancel() override {
    if (stream_) stream_->End(absl::CancelledError());
  }
  void OnDone() override {
    // A read fails alike when the host has finished and when it has gone, and may be the first
    // news.
    if (stream_) stream_->OnEnded(/*host_has_gone=*/context_.IsCancelled());
    delete this;
  }

 private:
  grpc::CallbackServerContext& context_;
  std::shared_ptr<WorldStream> stream_;  // Null if it was refused.
  grpc::ByteBuffer incoming_;
  grpc::ByteBuffer answer_;
  grpc::ByteBuffer busy_;
  bool writes_answer_ = false;
};

}  // namespace

Reactor* PilotService::Fly(grpc::CallbackServerContext* context) {
  return new GrpcWire(worlds_, *context);
}

}  // namespace sortie::server
