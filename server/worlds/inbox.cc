#include "server/worlds/inbox.h"

namespace sortie::server {
namespace {

constexpr size_t kMaxMessages = 1024;
// Sixteen ticks of 10,000 ships. One message may always wait, however large.
constexpr size_t kMaxBytes = 16'000'000;

size_t BuildingBytes(const Request& request) {
  const bool builds =
      request.kind() == v1::FlyRequest::kShapeChunk || request.kind() == v1::FlyRequest::kChanges;
  return builds ? request.size() : 0;
}

}  // namespace

const Inbox::Message& Inbox::Push(Message message) {
  bytes_ += message.request->size();
  building_bytes_ += BuildingBytes(*message.request);
  if (message.is_tick()) ++ticks_;
  return messages_.emplace_back(std::move(message));
}

Inbox::Message Inbox::Pop() {
  Message message = std::move(messages_.front());
  messages_.pop_front();
  bytes_ -= message.request->size();
  building_bytes_ -= BuildingBytes(*message.request);
  if (message.is_tick()) --ticks_;
  return message;
}

bool Inbox::full() const { return messages_.size() >= kMaxMessages || bytes_ >= kMaxBytes; }

}  // namespace sortie::server
