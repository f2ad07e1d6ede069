#include "hosts/load/trial.h"

#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <future>

namespace sortie::load {
namespace {

constexpr size_t kRssSamples = 40;
constexpr std::chrono::milliseconds kWatchEvery{100};

double OwnCpuS() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The worlds of one trial.
class Fleet {
 public:
  Fleet(const Plan& plan, const Battlefield& field) {
    for (int i = 0; i < plan.worlds; ++i) loops_.emplace_back(plan, field, i);
  }

  void Open() {
    OnEach([](GameLoop& loop) { loop.Open(); }, [] {});
  }

  // Calls `watch` now and then with the share that is done.
  Tally Fly(const char* doing, double seconds, const std::function<void(double)>& watch) {
    // Time for the threads to start.
    const Clock::time_point start = Clock::now() + std::chrono::milliseconds(5) +
                                    std::chrono::microseconds(200) * std::ssize(loops_);
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    std::mutex mutex;
    Tally total;
    OnEach(
        [&](GameLoop& loop) {
          const Tally tally = loop.Fly(seconds, start, stop_);
          const std::lock_guard lock(mutex);
          total += tally;
        },
        [&] {
          double done = 0;
          for (const GameLoop& loop : loops_) done += loop.done_share();
          done /= static_cast<double>(loops_.size());
          if (on_terminal) std::fprintf(stderr, "\r%s: %3.0f%%", doing, 100 * done);
          watch(done);
        });
    if (on_terminal) std::fputs("\r                \r", stderr);
    return total;
  }

  std::vector<std::string> Recordings() const {
    std::vector<std::string> names;
    for (const GameLoop& loop : loops_)
      names.insert(names.end(), loop.recordings().begin(), loop.recordings().end());
    return names;
  }

 private:
  // Rethrows the first exception, once the others have stopped.
  void OnEach(const std::function<void(GameLoop&)>& work, const std::function<void()>& watch) {
    std::vector<std::future<void>> threads;
    for (GameLoop& loop : loops_) {
      threads.push_back(std::async(std::launch::async, [&] {
        try {
          work(loop);
        } catch (...) {
          stop_ = true;
          throw;
        }
      }));
    }
    for (auto& thread : threads) {
      while (thread.wait_for(kWatchEvery) != std::future_status::ready) watch();
    }
    for (auto& thread : threads) thread.get();
  }

  std::deque<GameLoop> loops_;
  std::atomic<bool> stop_ = false;
};

}  // namespace

double ServerUse::RssGrowthBytes() const {
  const auto quarter = std::max<ptrdiff_t>(std::ssize(rss_bytes) / 4, 1);
  const auto second = rss_bytes.begin() + std::ssize(rss_bytes) / 4;
  return Median({rss_bytes.end() - quarter, rss_bytes.end()}) - Median({second, second + quarter});
}

Trial RunTrial(const Plan& plan, const Battlefield& field, const Gauge& gauge) {
  Trial trial{.pilots = plan.pilots};
  ServerUse use;
  if (gauge) use.idle = gauge();
  // One of several servers may end without ending the run.
  const auto read = [&] {
    try {
      if (gauge && trial.gauge_fault.empty()) return gauge();
    } catch (const std::runtime_error& error) {
      trial.gauge_fault = error.what();
    }
    return Usage();
  };

  Fleet fleet(plan, field);
  fleet.Open();
  const Tally warm_up = fleet.Fly("warming up", plan.warm_up_s, [](double /*done*/) {});

  use.before = read();
  const Clock::time_point start = Clock::now();
  const double cpu_before_s = OwnCpuS();
  trial.tally = warm_up.Faults();
  trial.tally += fleet.Fly("flying", plan.seconds, [&](double done) {
    if (done * kRssSamples >= static_cast<double>(use.rss_bytes.size() + 1))
      use.rss_bytes.push_back(read().rss_bytes);
  });
  trial.wall_s = std::chrono::duration<double>(Clock::now() - start).count();
  trial.host_cpu_s = OwnCpuS() - cpu_before_s;
  use.after = read();
  use.rss_bytes.push_back(use.after.rss_bytes);

  if (gauge && trial.gauge_fault.empty()) trial.server = use;
  trial.recordings = fleet.Recordings();
  return trial;
}

int FindCapacity(int least, int first, int most, const std::function<bool(int)>& holds) {
  int held = 0;
  int failed = 0;
  for (int pilots = first;;) {
    (holds(pilots) ? held : failed) = pilots;
    if (held == most || failed == least) return held;
    if (held > 0 && failed > 0 && failed - held <= std::max(1, held / 20)) return held;
    pilots = std::clamp(failed == 0 ? 2 * held : (held + failed) / 2, least, most);
  }
}

}  // namespace sortie::load
