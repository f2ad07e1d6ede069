#pragma once

#include <map>
#include <random>

#include "client_sdk/src/link.h"
#include "client_sdk/src/outbox.h"
#include "client_sdk/src/scout.h"
#include "sortie/world.h"

namespace sortie::sdk {

// Keeps a stream open: it sends the outbox, moves on to another replica or reconnects with
// back-off, and gives up when that cannot help.
class Connection {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    // Fills the emptied outbox with the whole world, for a new stream.
    virtual void Restore() = 0;
    // The outbox's tick is about to be sent.
    virtual void FinishTick() = 0;
    virtual void Take(const v1::Reply& reply) = 0;
  };

  Connection(const Options& options, Outbox& outbox, Owner& owner);

  // Call before a tick's states are written. It opens a stream if there is none and one is due.
  void Prepare();
  // The outbox's tick is whole, and may be sent until the next change.
  void SetTickReady(bool ready) { tick_ready_ = ready; }

  // Sends and receives until the tick is answered, the stream ends or the deadline has passed, and
  // then takes in whatever else has arrived.
  void Pump(uint64_t awaited_tick, Clock::time_point deadline);

  uint64_t answered_tick() const { return answered_tick_; }
  bool is_open() const { return link_->is_open(); }
  bool failed() const { return status_.code == Status::Code::kFailed; }
  Clock::time_point retry_at() const { return retry_at_; }
  const Status& status() const { return status_; }
  const v1::Greeting& greeting() const { return greeting_; }
  const std::string& server() const { return link_->replica().target; }
  void SetToken(const std::string& token);

 private:
  // Gives up if the options could never lead to a server.
  void CheckOptions();
  void ForgetStream();
  void BeginStream(bool greeted);
  std::chrono::milliseconds Patience() const;
  // Returns how much of the level it sent, in bytes.
  size_t WriteNext();
  void TakeResponse();
  void NoteBreak(const Link::Ending& ending);

  Options options_;
  Outbox& outbox_;
  Owner& owner_;
  Replicas replicas_;
  std::unique_ptr<Link> link_ = std::make_unique<Link>();
  std::optional<Scout> scout_;  // While the present server is draining.
  bool greeted_ = false;        // These two are about the present stream.
  bool answered_ = false;
  std::map<std::string, std::string> failures_;  // Why each replica failed, since the last reply.
  Status status_;
  v1::Greeting greeting_;
  bool tick_ready_ = false;
  std::deque<uint64_t> unanswered_;
  std::optional<int> held_changes_;  // In the tick that is waiting, when it was first ready.
  uint64_t answered_tick_ = 0;
  std::optional<Clock::time_point> waiting_since_;
  std::optional<Clock::time_point> broken_since_;
  Clock::time_point retry_at_;
  std::chrono::milliseconds back_off_;
  std::chrono::milliseconds greeting_patience_;
  std::minstd_rand jitter_;
};

}  // namespace sortie::sdk
