#pragma once

#include <functional>
#include <memory>

#include "pilot/core/workers.h"
#include "server/clock.h"

namespace sortie::server {

// The threads on which all worlds fly, and among which one world's pilots are shared out.
class WorkerPool final : public pilot::Workers {
 public:
  // 0 means one for each core that the process may use, and no help for a short task.
  explicit WorkerPool(int threads);
  // Waits for what has been started.
  ~WorkerPool() override;

  int size() const override;
  // On the calling thread, with the help of any cores that no task needs.
  void ForEach(size_t count, Job job) override;

  // Returns at once. A task queues only behind those of about its own expected length, and not for
  // long behind one that overruns. It must not throw.
  void Start(std::function<void()> task, Clock::duration expected);

  // Whether as many tasks as there are threads have each been running for this long.
  bool IsWedged(Clock::duration patience) const;
  // Summed over all threads.
  double busy_s() const;

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace sortie::server
