#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "server/clock.h"

namespace sortie::server {

// A queue whose tasks begin in order, `width` at a time. A task that has run for `slice` keeps its
// thread but stops counting, so the next begins beside it and the kernel shares out the processor.
// A fixed pool cannot do that: once each of its threads has a long task, all else waits.
class RunQueue {
 public:
  RunQueue(int width, Clock::duration slice);
  // Waits for what has been started.
  ~RunQueue();

  // The task must not throw.
  void Start(std::function<void()> task);
  int CountRunningSince(Clock::time_point time) const;

 private:
  struct Worker {
    std::thread thread;
    std::condition_variable wake;
    bool summoned = false;
    std::optional<Clock::time_point> busy_since;
  };

  struct Room {
    int free;
    Clock::time_point next_free_at;  // At the latest.
  };

  Room RoomAt(Clock::time_point now) const;
  // Returns a worker to be woken, if the queue needs one more.
  Worker* Summon(Clock::time_point now);
  void Run(Worker& self);
  void EmptyQueue(Worker& self, std::unique_lock<std::mutex>& lock);

  int width_;
  Clock::duration slice_;
  mutable std::mutex mutex_;
  std::deque<std::function<void()>> queue_;
  std::list<Worker> workers_;
  std::vector<Worker*> idle_;  // The last in is the first out, since its caches are warm.
  int summoned_ = 0;
  bool watched_ = false;  // Whether a worker is waiting for a slice to run out.
  bool quitting_ = false;
};

}  // namespace sortie::server
