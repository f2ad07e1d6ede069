#pragma once

#include <deque>
#include <memory>

#include "server/clock.h"
#include "server/worlds/wire.h"

namespace sortie::server {

// The messages that wait for one world's worker.
class Inbox {
 public:
  struct Message {
    std::unique_ptr<Request> request;
    Clock::time_point arrived_at;

    bool is_tick() const { return request->kind() == v1::FlyRequest::kTick; }
  };

  const Message& Push(Message message);
  Message Pop();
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
