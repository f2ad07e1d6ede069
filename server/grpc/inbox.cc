#include "server/grpc/inbox.h"

#include <grpcpp/support/proto_buffer_reader.h>

namespace sortie::server {
namespace {

constexpr size_t kMaxMessages = 1024;
// Sixteen ticks of 10,000 ships. One message may always wait, however large.
constexpr size_t kMaxBytes = 16'000'000;

v1::FlyRequest::KindCase PeekKind(grpc::ByteBuffer& bytes) {
  grpc::ProtoBufferReader reader(&bytes);
  const void* data = nullptr;
  int size = 0;
  if (!reader.Next(&data, &size) || size == 0) return v1::FlyRequest::KIND_NOT_SET;
  // A tag is the field's number above three bits for its type.
  const int field = *static_cast<const uint8_t*>(data) >> 3U;
  for (const auto kind :
       {v1::FlyRequest::kTick, v1::FlyRequest::kShapeChunk, v1::FlyRequest::kChanges}) {
    if (field == kind) return kind;
  }
  return v1::FlyRequest::KIND_NOT_SET;
}

bool Builds(v1::FlyRequest::KindCase kind) {
  return kind == v1::FlyRequest::kShapeChunk || kind == v1::FlyRequest::kChanges;
}

}  // namespace

v1::FlyRequest::KindCase Inbox::Push(grpc::ByteBuffer& bytes, Clock::time_point now) {
  Message& message = messages_.emplace_back();
  message.bytes.Swap(&bytes);
  message.kind = PeekKind(message.bytes);
  message.arrived_at = now;
  bytes_ += message.bytes.Length();
  if (message.kind == v1::FlyRequest::kTick) ++ticks_;
  if (Builds(message.kind)) building_bytes_ += message.bytes.Length();
  return message.kind;
}

void Inbox::Pop(Message& message) {
  message.bytes.Swap(&messages_.front().bytes);
  message.kind = messages_.front().kind;
  message.arrived_at = messages_.front().arrived_at;
  messages_.pop_front();
  bytes_ -= message.bytes.Length();
  if (message.kind == v1::FlyRequest::kTick) --ticks_;
  if (Builds(message.kind)) building_bytes_ -= message.bytes.Length();
}

bool Inbox::full() const { return messages_.size() >= kMaxMessages || bytes_ >= kMaxBytes; }

}  // namespace sortie::server
