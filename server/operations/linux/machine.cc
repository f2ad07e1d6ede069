#include "server/operations/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <thread>

#include "server/operations/linux/cgroups.h"

namespace sortie::server {
namespace {

Clock::duration ReadClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

int UsableCores() {
  cpu_set_t allowed;
  double cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : static_cast<int>(std::thread::hardware_concurrency());
  cores = std::min(cores, ReadCgroupLimits().cores.value_or(cores));
  return std::max(1, static_cast<int>(std::ceil(cores)));
}

uint64_t UsableMemoryBytes() {
  const uint64_t installed = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  return std::min(installed, ReadCgroupLimits().memory_bytes.value_or(installed));
}

void RaiseFileLimit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

uint64_t ResidentBytes() {
  uint64_t mapped_pages = 0;
  uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * getpagesize();
}

// getrusage would count the program that this one was forked from.
uint64_t PeakResidentBytes() {
  std::ifstream status("/proc/self/status");
  uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:" && status >> kibibytes) break;
  }
  return kibibytes * 1024;
}

Clock::duration ProcessCpuTime() { return ReadClock(CLOCK_PROCESS_CPUTIME_ID); }

Clock::duration ThreadCpuTime() { return ReadClock(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace sortie::server
