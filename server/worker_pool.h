#pragma once

#include <functional>
#include <memory>

#include "pilot/workers.h"

namespace sortie::server {

// The threads on which all worlds fly, and among which one world's pilots are shared out.
class WorkerPool final : public pilot::Workers {
 public:
  // 0 means one for each core that the process may use.
  explicit WorkerPool(int threads);
  // Waits for what has been started.
  ~WorkerPool() override;

  int size() const override;
  void ForEach(size_t count, Job job) override;

  // Returns at once.
  void Start(std::function<void()> task);

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace sortie::server
