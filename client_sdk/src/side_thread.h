#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace sortie::sdk {

// Does one world's slow work, in order. It is there from the start, since even making a thread is
// too slow for a frame.
class SideThread {
 public:
  SideThread() : thread_(&SideThread::Serve, this) {}
  // Waits for the work that it has been given.
  ~SideThread();

  // What `work` holds is freed on the thread too.
  template <class Work>
  auto Run(Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task(
        [work = std::move(work)]() mutable { return Work(std::move(work))(); });
    auto result = task.get_future();
    Add(std::packaged_task<void()>([task = std::move(task)]() mutable { task(); }));
    return result;
  }

  // For what takes long to free: a link, or a backlog of changes.
  template <class Thing>
  void Scrap(Thing thing) {
    Run([thing = std::move(thing)] {});
  }

 private:
  void Add(std::packaged_task<void()> job);
  void Serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::packaged_task<void()>> jobs_;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace sortie::sdk
