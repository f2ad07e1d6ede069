#pragma once

#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "server/operations/governor.h"
#include "server/worlds/hosted_world.h"
#include "server/worlds/inbox.h"

namespace sortie::server {

// One host's stream. The door's threads only queue messages; the world runs on the worker pool.
//
// Nothing is handled while an answer is being written, and reading stops when the queue is full, so
// a host that does not read is held up by flow control instead of growing a queue.
class WorldStream final : public std::enable_shared_from_this<WorldStream> {
 public:
  struct Vitals {
    size_t pilots;
    bool overloaded;
    size_t queued_bytes;
    double blame_bytes;  // See MemoryClaim::Blame.
    bool is_ending;
  };

  // `on_done` is told how the stream ended. The caller keeps the stream alive until then.
  WorldStream(const Facilities& facilities, uint64_t number, std::string peer, Wire& wire,
              std::function<void(const absl::Status&)> on_done);

  void Begin() { Advance(std::unique_lock(mutex_)); }
  // Ends the stream as soon as it can be ended. The first reason given stands.
  void End(const absl::Status& status);
  // For having taken so much memory.
  void Evict(uint64_t bytes) { End(claim_.Refusal(bytes)); }
  // Also cuts off a host that will not read what stands between it and its stream's end.
  void EndIfIdle();
  // Sends Busy, if the host has asked for it and nothing else has been sent for a while.
  void ShowLife();
  Vitals TakeVitals() const;
  std::shared_ptr<Gallery> gallery() { return {shared_from_this(), &gallery_}; }
  uint64_t number() const { return number_; }
  const std::string& peer() const { return peer_; }

  // From the door. The request is null once the host has finished.
  void OnRead(std::unique_ptr<Request> request);
  // So that the memory of a message that is on its way counts as this world's.
  void OnReadInPart(size_t bytes);
  void OnWritten(bool ok);
  // After Wire::End, and the last that is heard of the wire.
  void OnEnded(bool host_has_gone);

 private:
  // Starts whatever the present state allows, after releasing the lock.
  void Advance(std::unique_lock<std::mutex> lock);
  void Work();
  // The rest are called under the lock.
  bool IsHeldUpByHost() const { return to_write_ || writing_; }
  Clock::duration ExpectedWork() const;
  void NoteHandled(const Inbox::Message& message);
  absl::Status CheckIdleness(Clock::duration quiet) const;

  const Facilities& facilities_;
  uint64_t number_;
  std::string peer_;
  Wire& wire_;
  std::function<void(const absl::Status&)> on_done_;
  MemoryClaim claim_;
  Gallery gallery_;
  std::optional<HostedWorld> world_;

  mutable std::mutex mutex_;
  Inbox inbox_;
  Governor governor_;
  std::optional<Clock::time_point> unanswered_since_;  // Of the ticks taken from the inbox.
  size_t unanswered_ticks_ = 0;                        // Those in the inbox too.
  size_t pilots_ = 0;
  size_t arriving_bytes_ = 0;
  std::array<Clock::duration, 2> last_costs_{};
  Clock::time_point active_at_ = Clock::now();
  std::optional<Clock::time_point> spoke_at_;  // Once greeted, if it asked for Busy.
  std::optional<absl::Status> end_;
  int starting_ = 0;
  bool heard_ = false;
  bool reading_ = false;
  bool host_finished_ = false;
  bool working_ = false;
  bool to_write_ = false;
  bool writing_ = false;
  bool to_write_busy_ = false;
  bool writing_busy_ = false;
  bool finished_ = false;
};

}  // namespace sortie::server
