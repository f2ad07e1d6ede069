#include "hosts/common/side_by_side.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <future>
#include <thread>
#include <vector>

namespace sortie::hosts {

void RunSideBySide(int count, const std::function<void(int, RunControl&)>& run) {
  std::vector<RunControl> controls(count);
  std::atomic<int> next = 0;
  const auto take_runs = [&] {
    try {
      for (int index = next++; index < count && !controls[index].abandoned; index = next++) {
        run(index, controls[index]);
        controls[index].done_share = 1;
      }
    } catch (...) {
      for (RunControl& control : controls) control.abandoned = true;
      throw;
    }
  };
  // More than there are cores, because each run spends half its time waiting for the server.
  const int at_once =
      std::clamp(4 * static_cast<int>(std::thread::hardware_concurrency()), 1, std::min(count, 64));
  std::vector<std::future<void>> threads(at_once);
  for (auto& thread : threads) thread = std::async(std::launch::async, take_runs);

  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  for (auto& thread : threads) {
    while (thread.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
      double done = 0;
      for (const RunControl& control : controls) done += control.done_share;
      if (on_terminal) std::fprintf(stderr, "\rflying: %3.0f%%", 100 * done / count);
    }
  }
  if (on_terminal) std::fputs("\r            \r", stderr);
  for (auto& thread : threads) thread.get();
}

}  // namespace sortie::hosts
