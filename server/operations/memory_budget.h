#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "absl/status/status.h"
#include "server/clock.h"

namespace sortie::server {

// Makes resident memory follow what is in use. Call it before the process has a second thread.
void ShapeTheHeap();

// Holds the process's resident memory under a limit. Any thread may call.
class MemoryBudget {
 public:
  // 0 leaves a margin under what the process may use.
  explicit MemoryBudget(uint64_t limit_bytes);

  uint64_t limit_bytes() const { return limit_bytes_; }
  // These two go by the last measurement. The worlds that are there need room to grow, so new ones
  // are turned away before the limit.
  bool HasRoomForAWorld() const;
  bool IsExceeded() const { return resident_bytes_ > limit_bytes_; }

  void Measure();
  // Returns freed memory to the system, which takes some milliseconds, and measures.
  void Trim();

  // Sets memory aside for what is about to be built, if there is room.
  bool Reserve(uint64_t bytes);
  void Release(uint64_t bytes);

  // Whether most of the memory is free for one more world.
  bool IsNearlyEmpty() const;
  // What to end a world with that has lately grown by so much: for good if it would be too large
  // for a server like this one anywhere, and otherwise so that it tries another.
  absl::Status Refusal(uint64_t grown_bytes, bool came_to_an_empty_server) const;

 private:
  uint64_t limit_bytes_;
  uint64_t empty_bytes_;
  std::atomic<uint64_t> resident_bytes_;
  std::atomic<uint64_t> reserved_bytes_ = 0;
};

// One world's dealings with the budget. Only Blame and Refusal may be called from another thread.
class MemoryClaim {
 public:
  explicit MemoryClaim(MemoryBudget& budget)
      : budget_(budget), came_to_an_empty_server_(budget.IsNearlyEmpty()) {}
  ~MemoryClaim() { Settle(); }

  // Call before building. After an error, the world must end instead.
  absl::Status Grow(uint64_t bytes);
  // What was announced has been built, and so shows in the measurements.
  void Settle();
  // What the world holds that no message announced, such as its route searches.
  void SetWorkingBytes(uint64_t bytes) { working_bytes_ = bytes; }
  // How much of an excess is this world's doing: its recent growth, and its working memory.
  double Blame(Clock::time_point now) const;
  absl::Status Refusal(uint64_t grown_bytes) const {
    return budget_.Refusal(grown_bytes, came_to_an_empty_server_);
  }

 private:
  // Bytes, each counting for less as the seconds pass.
  double RecentGrowth(Clock::time_point now) const;

  MemoryBudget& budget_;
  bool came_to_an_empty_server_;
  uint64_t announced_bytes_ = 0;
  uint64_t reserved_bytes_ = 0;
  std::atomic<uint64_t> working_bytes_ = 0;
  mutable std::mutex mutex_;
  double growth_bytes_ = 0;
  Clock::time_point grew_at_;
};

}  // namespace sortie::server
