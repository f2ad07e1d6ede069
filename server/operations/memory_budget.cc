#include "server/operations/memory_budget.h"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/limits.h"
#include "server/operations/machine.h"

namespace sortie::server {
namespace {

// The rest is for the kernel's buffers, and for growth between two measurements.
constexpr double kDefaultShareOfUsable = 0.9;
constexpr double kShareForNewWorlds = 0.85;
constexpr double kNearlyEmptyShare = 0.15;
// A respawn or a new order is not worth a measurement, nor the end of a world.
constexpr uint64_t kSmallGrowthBytes = 500'000;
constexpr double kGrowthHalfLifeS = 10;

uint64_t ShareOf(uint64_t bytes, double share) {
  return static_cast<uint64_t>(static_cast<double>(bytes) * share);
}

}  // namespace

void ShapeTheHeap() {
#ifdef __GLIBC__
  // A world's ticks run on many threads. With a heap for each, a new ship could not have the memory
  // of one that has gone.
  mallopt(M_ARENA_MAX, 1);
  // Left to itself, glibc raises both once a large block is freed, and then keeps up to 64 MB. A
  // large world's tick stays under them.
  constexpr int kLargeBlockBytes = 8 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargeBlockBytes / 2);
  mallopt(M_TRIM_THRESHOLD, kLargeBlockBytes);
#endif
}

MemoryBudget::MemoryBudget(uint64_t limit_bytes)
    : limit_bytes_(limit_bytes > 0 ? limit_bytes
                                   : ShareOf(UsableMemoryBytes(), kDefaultShareOfUsable)),
      empty_bytes_(ResidentBytes()),
      resident_bytes_(empty_bytes_) {}

bool MemoryBudget::HasRoomForAWorld() const {
  return resident_bytes_ + reserved_bytes_ < ShareOf(limit_bytes_, kShareForNewWorlds);
}

void MemoryBudget::Measure() { resident_bytes_ = ResidentBytes(); }

void MemoryBudget::Trim() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  Measure();
}

bool MemoryBudget::Reserve(uint64_t bytes) {
  const uint64_t reserved = reserved_bytes_ += bytes;
  if (resident_bytes_ + reserved > limit_bytes_) Trim();
  if (resident_bytes_ + reserved <= limit_bytes_) return true;
  reserved_bytes_ -= bytes;
  return false;
}

void MemoryBudget::Release(uint64_t bytes) {
  Measure();
  reserved_bytes_ -= bytes;
}

bool MemoryBudget::IsNearlyEmpty() const {
  return resident_bytes_ + reserved_bytes_ <
         empty_bytes_ + ShareOf(limit_bytes_, kNearlyEmptyShare);
}

absl::Status MemoryBudget::Refusal(uint64_t grown_bytes, bool came_to_an_empty_server) const {
  const uint64_t limit_mb = limit_bytes_ / kBytesPerMb;
  // Growth may be twice what was reckoned. But a large world that is moving in with others has
  // flown before, and may well fit elsewhere.
  if (empty_bytes_ + (came_to_an_empty_server ? 2 : 1) * grown_bytes > limit_bytes_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the world needs more memory than this server's limit of ", limit_mb,
                     " MB allows; send less, or raise --max-memory-mb"));
  }
  return absl::UnavailableError(
      absl::StrCat("the server is out of memory, at its limit of ", limit_mb, " MB; try another"));
}

absl::Status MemoryClaim::Grow(uint64_t bytes) {
  if (bytes == 0) return absl::OkStatus();
  const Clock::time_point now = Clock::now();
  const double growth_bytes = RecentGrowth(now) + static_cast<double>(bytes);
  {
    const std::lock_guard lock(mutex_);
    growth_bytes_ = growth_bytes;
    grew_at_ = now;
  }
  announced_bytes_ += bytes;
  if (announced_bytes_ < kSmallGrowthBytes) return absl::OkStatus();
  if (!budget_.Reserve(announced_bytes_ - reserved_bytes_))
    return Refusal(std::max(announced_bytes_, static_cast<uint64_t>(growth_bytes)));
  reserved_bytes_ = announced_bytes_;
  return absl::OkStatus();
}

void MemoryClaim::Settle() {
  announced_bytes_ = 0;
  if (reserved_bytes_ > 0) budget_.Release(std::exchange(reserved_bytes_, 0));
}

double MemoryClaim::Blame(Clock::time_point now) const {
  return RecentGrowth(now) + static_cast<double>(working_bytes_);
}

double MemoryClaim::RecentGrowth(Clock::time_point now) const {
  const std::lock_guard lock(mutex_);
  return growth_bytes_ * std::exp2(-Seconds(now - grew_at_) / kGrowthHalfLifeS);
}

}  // namespace sortie::server
