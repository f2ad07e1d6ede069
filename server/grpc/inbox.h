#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <deque>

#include "server/clock.h"
#include "sortie/v1/service.pb.h"

namespace sortie::server {

// The messages that wait for one world's worker. They stay as they came, because parsing a large
// one would hold up a thread of gRPC's that all worlds share.
class Inbox {
 public:
  struct Message {
    grpc::ByteBuffer bytes;
    v1::FlyRequest::KindCase kind = v1::FlyRequest::KIND_NOT_SET;  // Going by its first field.
    Clock::time_point arrived_at;
  };

  // Empties `bytes`. Returns the message's kind.
  v1::FlyRequest::KindCase Push(grpc::ByteBuffer& bytes, Clock::time_point now);
  void Pop(Message& message);
  void Clear() { *this = {}; }

  bool empty() const { return messages_.empty(); }
  bool full() const;
  size_t size() const { return messages_.size(); }
  size_t ticks() const { return ticks_; }
  size_t bytes() const { return bytes_; }
  // Of shapes, and of changes ahead of their tick.
  size_t building_bytes() const { return building_bytes_; }

 private:
  std::deque<Message> messages_;
  size_t ticks_ = 0;
  size_t bytes_ = 0;
  size_t building_bytes_ = 0;
};

}  // namespace sortie::server
