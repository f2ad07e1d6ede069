#pragma once

#include <atomic>
#include <functional>

namespace sortie::hosts {

// What a run tells its supervisor, and hears from it.
struct RunControl {
  std::atomic<double> done_share{0};
  std::atomic<bool> abandoned{false};  // Another run failed, so this one should return.
};

// Calls `run` for 0 to `count`, several at a time, and shows progress on a terminal. Rethrows the
// first exception.
void RunSideBySide(int count, const std::function<void(int index, RunControl&)>& run);

}  // namespace sortie::hosts
