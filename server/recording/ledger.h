#pragma once

#include <cstdint>
#include <string>

#include "server/operations/locked_counter.h"

namespace sortie::server {

// The bytes of the recordings in a directory, as counted by all the servers that write there. The
// count is in a hidden file, which is locked for as long as this object lasts. It may be too high,
// as after a crash or when files have been moved away, and Recount then mends it.
class Ledger {
 public:
  // Counted for each file beyond its size, so that its last record always fits.
  static constexpr uint64_t kEndBytes = 256;

  // Waits for the lock. This, Set and Recount throw std::runtime_error.
  explicit Ledger(const std::string& directory);

  uint64_t bytes() const { return bytes_; }
  void Set(uint64_t bytes);
  void Recount();

  // Removes the file, unless it is in use. Whoever needs it next counts afresh.
  static void Discard(const std::string& directory);

 private:
  std::string directory_;
  LockedCounter counter_;
  uint64_t bytes_ = 0;
};

}  // namespace sortie::server
