#include "server/run_queue.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace sortie::server {
namespace {

// With this many tasks past their slice, more threads would only slow those down.
constexpr size_t kMostOverrunning = 12;

}  // namespace

RunQueue::RunQueue(int width, Clock::duration slice) : width_(width), slice_(slice) {
  idle_.reserve(width + kMostOverrunning);
  // One from the start, so that a task is run even if no further thread can be made.
  Worker& first = workers_.emplace_back();
  idle_.push_back(&first);
  first.thread = std::thread([this, &first] { Run(first); });
}

RunQueue::~RunQueue() {
  {
    const std::lock_guard lock(mutex_);
    quitting_ = true;
  }
  for (Worker& worker : workers_) worker.wake.notify_one();
  for (Worker& worker : workers_) worker.thread.join();
}

RunQueue::Room RunQueue::RoomAt(Clock::time_point now) const {
  Room room{width_, now + slice_};
  for (const Worker& worker : workers_) {
    if (!worker.busy_since || *worker.busy_since + slice_ <= now) continue;
    --room.free;
    room.next_free_at = std::min(room.next_free_at, *worker.busy_since + slice_);
  }
  return room;
}

RunQueue::Worker* RunQueue::Summon(Clock::time_point now) {
  if (quitting_ || std::ssize(queue_) <= summoned_) return nullptr;
  // Without room, one worker is enough to watch for it.
  if ((watched_ || summoned_ > 0) && RoomAt(now).free <= summoned_) return nullptr;
  if (idle_.empty()) {
    if (workers_.size() >= width_ + kMostOverrunning) return nullptr;
    Worker& added = workers_.emplace_back();
    try {
      added.thread = std::thread([this, &added] { Run(added); });
    } catch (const std::system_error&) {
      workers_.pop_back();
      return nullptr;
    }
    idle_.push_back(&added);
  }
  Worker* worker = idle_.back();
  idle_.pop_back();
  worker->summoned = true;
  ++summoned_;
  return worker;
}

void RunQueue::Start(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  queue_.push_back(std::move(task));
  Worker* worker = Summon(Clock::now());
  lock.unlock();
  if (worker != nullptr) worker->wake.notify_one();
}

void RunQueue::Run(Worker& self) {
  std::unique_lock lock(mutex_);
  for (;;) {
    self.wake.wait(lock, [&] { return self.summoned || quitting_; });
    if (!std::exchange(self.summoned, false)) return;
    --summoned_;
    EmptyQueue(self, lock);
    idle_.push_back(&self);
  }
}

void RunQueue::EmptyQueue(Worker& self, std::unique_lock<std::mutex>& lock) {
  while (!queue_.empty()) {
    const Clock::time_point now = Clock::now();
    if (const Room room = RoomAt(now); room.free <= 0) {
      if (std::exchange(watched_, true)) return;
      self.wake.wait_until(lock, room.next_free_at);
      watched_ = false;
      continue;
    }
    std::function<void()> task = std::move(queue_.front());
    queue_.pop_front();
    self.busy_since = now;
    Worker* next = Summon(now);
    lock.unlock();
    if (next != nullptr) next->wake.notify_one();
    task();
    task = nullptr;
    lock.lock();
    self.busy_since.reset();
  }
}

int RunQueue::CountRunningSince(Clock::time_point time) const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(std::ranges::count_if(workers_, [&](const Worker& worker) {
    return worker.busy_since && *worker.busy_since <= time;
  }));
}

}  // namespace sortie::server
