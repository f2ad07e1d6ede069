#pragma once

#include <atomic>
#include <future>
#include <memory>

#include "client_sdk/src/ledger.h"
#include "client_sdk/src/link.h"
#include "client_sdk/src/side_thread.h"

namespace sortie::sdk {

// One of the two long steps of moving in with a server, done on the side thread.
class Errand {
 public:
  struct Result {
    std::unique_ptr<Link> link;  // Null after a failure.
    Link::Ending failure;
    v1::Greeting greeting;
  };

  // Each fails when the server has been silent for `patience`.
  static std::unique_ptr<Errand> Greet(SideThread& thread, const Replica& replica,
                                       const Options& options, std::chrono::milliseconds patience);
  // Builds the snapshot's world on a link that has been greeted.
  static std::unique_ptr<Errand> Load(SideThread& thread, Result greeted, Ledger::Snapshot snapshot,
                                      uint64_t tick, std::chrono::milliseconds patience);

  // Calls it off, and waits some milliseconds for it to stop.
  ~Errand();

  const Replica& replica() const { return replica_; }
  Clock::time_point began_at() const { return began_at_; }
  // Returns whether it is done. With a deadline in the past, it only looks.
  bool Await(Clock::time_point deadline) const;
  Result TakeResult() { return result_.get(); }

 private:
  explicit Errand(Replica replica) : replica_(std::move(replica)) {}

  Replica replica_;
  Clock::time_point began_at_ = Clock::now();
  std::atomic<bool> called_off_ = false;
  std::future<Result> result_;
};

}  // namespace sortie::sdk
