#include "server/worker_pool.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <condition_variable>
#include <mutex>

namespace sortie::server {
namespace {

// Fewer pilots than this are flown sooner than another thread could be woken.
constexpr size_t kPilotsPerJob = 4;

}  // namespace

struct WorkerPool::Threads {
  explicit Threads(int threads)
      : count(threads),
        // TBB counts the main thread, which does none of this work.
        allowance(tbb::global_control::max_allowed_parallelism, threads + 1),
        // Ticks come before the indexing of a shape, which Embree does on the same threads.
        arena(threads, /*reserved_for_masters=*/0, tbb::task_arena::priority::high) {}

  int count;
  tbb::global_control allowance;
  tbb::task_arena arena;
  std::mutex mutex;
  std::condition_variable idle;
  int started = 0;
};

WorkerPool::WorkerPool(int threads)
    : threads_(
          std::make_unique<Threads>(threads > 0 ? threads : tbb::info::default_concurrency())) {}

WorkerPool::~WorkerPool() {
  std::unique_lock lock(threads_->mutex);
  threads_->idle.wait(lock, [&] { return threads_->started == 0; });
}

int WorkerPool::size() const { return threads_->count; }

void WorkerPool::ForEach(size_t count, Job job) {
  if (threads_->count == 1 || count <= kPilotsPerJob) return job(0, count, 0);
  threads_->arena.execute([&] {
    // Without isolation, a thread that waits here could pick up another world's whole tick.
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(
          tbb::blocked_range<size_t>(0, count, kPilotsPerJob), [&](const auto& range) {
            job(range.begin(), range.end(), tbb::this_task_arena::current_thread_index());
          });
    });
  });
}

void WorkerPool::Start(std::function<void()> task) {
  {
    const std::lock_guard lock(threads_->mutex);
    ++threads_->started;
  }
  threads_->arena.enqueue([threads = threads_.get(), task = std::move(task)] {
    task();
    const std::lock_guard lock(threads->mutex);
    if (--threads->started == 0) threads->idle.notify_all();
  });
}

}  // namespace sortie::server
