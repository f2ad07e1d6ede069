#pragma once

#include <atomic>

#include "server/operations/memory_budget.h"
#include "server/operations/metrics.h"
#include "server/options.h"
#include "server/worker_pool.h"

namespace sortie::server {

// What all of a server's worlds share.
struct Facilities {
  const ServerOptions& options;
  WorkerPool& pool;
  Recorder* recorder;  // May be null.
  MemoryBudget& memory;
  Metrics& metrics;
  const std::atomic<bool>& draining;
};

}  // namespace sortie::server
