#include "server/worker_pool.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <array>
#include <atomic>

#include "server/operations/machine.h"
#include "server/run_queue.h"

namespace sortie::server {
namespace {

using namespace std::chrono_literals;

// Fewer pilots than this are flown sooner than another thread could be woken.
constexpr size_t kPilotsPerJob = 4;

// A helper spins before it sleeps, which adds a fifth to the cost of a shorter task.
constexpr Clock::duration kLeastSharedTask = 2ms;
thread_local bool is_short_task = false;

// A task goes into the first queue whose slice is twice its expected length, or into the last.
constexpr std::array<Clock::duration, 4> kSlices = {2ms, 10ms, 50ms, 250ms};

}  // namespace

struct WorkerPool::Threads {
  Threads(int threads, bool thrifty)
      : count(threads),
        is_thrifty(thrifty),
        // TBB's own threads only ever help: in ForEach, and Embree with the indexing of a shape.
        allowance(tbb::global_control::max_allowed_parallelism, threads),
        arenas(threads, /*reserved_for_masters=*/1U, tbb::task_arena::priority::high) {
    for (const Clock::duration slice : kSlices) queues.emplace_back(threads, slice);
  }

  void AddBusyTime(Clock::time_point since) {
    busy.fetch_add((Clock::now() - since).count(), std::memory_order_relaxed);
  }

  int count;
  bool is_thrifty;
  tbb::global_control allowance;
  // One for each calling thread, so that none waits for a place, or takes up another world's work.
  tbb::enumerable_thread_specific<tbb::task_arena> arenas;
  std::atomic<int> unfinished = 0;
  std::atomic<Clock::rep> busy = 0;
  std::deque<RunQueue> queues;
};

WorkerPool::WorkerPool(int threads)
    : threads_(std::make_unique<Threads>(threads > 0 ? threads : UsableCores(), threads <= 0)) {}

WorkerPool::~WorkerPool() {
  // A task may start another, in any queue.
  while (threads_->unfinished > 0) std::this_thread::sleep_for(1ms);
}

int WorkerPool::size() const { return threads_->count; }

void WorkerPool::ForEach(size_t count, Job job) {
  const bool core_to_spare = std::max(threads_->unfinished.load(), 1) < threads_->count;
  if (!core_to_spare || is_short_task || count <= kPilotsPerJob) return job(0, count, 0);
  threads_->arenas.local().execute([&] {
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count, kPilotsPerJob), [&](const auto& range) {
      const int worker = tbb::this_task_arena::current_thread_index();
      if (worker == 0) return job(range.begin(), range.end(), worker);
      const Clock::time_point began = Clock::now();
      job(range.begin(), range.end(), worker);
      threads_->AddBusyTime(began);
    });
  });
}

void WorkerPool::Start(std::function<void()> task, Clock::duration expected) {
  size_t queue = 0;
  while (queue + 1 < kSlices.size() && 2 * expected > kSlices[queue]) ++queue;
  ++threads_->unfinished;
  threads_->queues[queue].Start([threads = threads_.get(), task = std::move(task), expected] {
    const Clock::time_point began = Clock::now();
    is_short_task = threads->is_thrifty && expected < kLeastSharedTask;
    task();
    threads->AddBusyTime(began);
    --threads->unfinished;
  });
}

bool WorkerPool::IsWedged(Clock::duration patience) const {
  int stuck = 0;
  for (const RunQueue& queue : threads_->queues)
    stuck += queue.CountRunningSince(Clock::now() - patience);
  return stuck >= threads_->count;
}

double WorkerPool::busy_s() const { return Seconds(Clock::duration(threads_->busy)); }

}  // namespace sortie::server
