#pragma once

#include <map>
#include <random>
#include <set>

#include "client_sdk/src/errand.h"
#include "client_sdk/src/outbox.h"
#include "sortie/world.h"

namespace sortie::sdk {

// Keeps a world on a server. It sends the outbox, and when the stream is lost, silent or draining,
// it has errands greet another replica and load the ledger there. It gives up when that cannot
// help.
class Connection {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    // A new stream is being told what the ledger has now. The rest goes through the outbox.
    virtual void BeginStream() = 0;
    virtual void NoteBreak(const std::string& what) = 0;
    // The outbox's tick will soon be sent, though changes that go ahead of it may hold it back.
    virtual void AddLastChanges() = 0;
    // It is sent as soon as this returns, so no change may be added.
    virtual void FinishTick() = 0;
    virtual void Take(const v1::Reply& reply) = 0;
  };

  Connection(const Options& options, Outbox& outbox, Ledger& ledger, Owner& owner);

  // The outbox's tick is whole, and may be sent until the next change.
  void SetTickReady(bool ready) { tick_ready_ = ready; }

  // Waits until there is a stream to send on, the deadline has passed, or it has given up.
  void AwaitStream(Clock::time_point deadline);
  // Sends and receives until the tick is answered, there is no stream or the deadline has passed,
  // and then takes in whatever else has arrived.
  void Pump(uint64_t awaited_tick, Clock::time_point deadline);

  uint64_t answered_tick() const { return answered_tick_; }
  uint64_t breaks() const { return breaks_; }
  bool failed() const { return status_.code == Status::Code::kFailed; }
  const Status& status() const { return status_; }
  const v1::Greeting& greeting() const { return greeting_; }
  const std::string& server() const { return replica_.target; }
  void SetToken(const std::string& token);

 private:
  // What holds for one stream alone.
  struct Stream {
    std::unique_ptr<Link> link;
    bool answered = false;
    bool draining = false;
    bool has_last_changes = false;  // For the tick that waits.
    std::deque<uint64_t> unanswered;
    std::optional<Clock::time_point> silent_since;  // While it owes an answer.
    std::optional<uint64_t> held_from;  // Outbox::changes_added, when a tick first had to wait.
  };

  // Gives up if the options could never lead to a server.
  void CheckOptions();
  std::chrono::milliseconds Patience() const;
  // From when another server should be looked for.
  Clock::time_point RestlessAt() const;
  // Takes what errands have brought, and starts the next that is due.
  void RunErrands();
  void TakeGreeting();
  void MoveIn(Errand::Result greeted);
  void TakeLoaded();

  // Returns how much work it was, in bytes.
  size_t WriteNext(bool may_send_backlog);
  void TakeResponse();
  bool HasFallenBehind();

  void EndStream();
  void CountBreak(const std::string& reason);
  void Lose(const Link::Ending& ending);
  void BackOff();
  bool IsFinal(const Link::Ending& ending);
  void NoteFailure(const Link::Ending& ending, Clock::time_point since);

  Options options_;
  Outbox& outbox_;
  Ledger& ledger_;
  Owner& owner_;
  Replicas replicas_;
  std::shared_ptr<void> library_;
  SideThread side_thread_;
  std::unique_ptr<Errand> greeter_;
  std::unique_ptr<Errand> loader_;
  std::optional<Clock::time_point> greeted_at_;  // By the greeter, whose result may have to wait.
  Stream stream_;
  Replica replica_;
  v1::Greeting greeting_;
  std::map<std::string, std::string> failures_;  // Why each replica failed, since the last reply.
  std::set<std::string> refusers_;               // Those that would do so again.
  Status status_;
  bool tick_ready_ = false;
  uint64_t answered_tick_ = 0;
  uint64_t breaks_ = 0;
  uint64_t changes_at_last_pump_ = 0;
  std::optional<Clock::time_point> broken_since_;
  Clock::time_point retry_at_;
  std::chrono::milliseconds back_off_;
  std::chrono::milliseconds errand_patience_;
  std::minstd_rand jitter_;
};

}  // namespace sortie::sdk
