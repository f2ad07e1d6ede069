#include "server/operations/machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

#include "absl/strings/str_split.h"

namespace sortie::server {
namespace {

namespace fs = std::filesystem;

// Empty for a missing file, and for "max" and -1, which both mean no limit.
std::optional<double> ReadLimit(const fs::path& file, int word = 0) {
  std::ifstream in(file);
  double number = 0;
  for (int i = 0; i <= word; ++i) in >> number;
  return in && number > 0 ? std::optional(number) : std::nullopt;
}

template <class Number>
void Tighten(std::optional<Number>& limit, Number other) {
  limit = std::min(limit.value_or(other), other);
}

void ReadGroup(const fs::path& group, CgroupLimits& limits) {
  const auto take_cores = [&](std::optional<double> quota, std::optional<double> period) {
    if (quota && period) Tighten(limits.cores, *quota / *period);
  };
  take_cores(ReadLimit(group / "cpu.max"), ReadLimit(group / "cpu.max", 1));
  take_cores(ReadLimit(group / "cpu.cfs_quota_us"), ReadLimit(group / "cpu.cfs_period_us"));
  // Version 1 says "no limit" with a number near 2^63.
  constexpr double kMostBytes = 1e18;
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    if (const auto bytes = ReadLimit(group / file); bytes && *bytes < kMostBytes)
      Tighten(limits.memory_bytes, static_cast<uint64_t>(*bytes));
  }
}

Clock::duration ReadClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

CgroupLimits ReadCgroupLimits(const std::string& root) {
  CgroupLimits limits;
  std::ifstream memberships(fs::path(root) / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // Hierarchy, controllers and path. Version 2 names no controllers, and is mounted at the top.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    for (const absl::string_view controller : absl::StrSplit(fields[1], ',')) {
      if (!controller.empty() && controller != "cpu" && controller != "memory") continue;
      // In a container, the mount itself is often the group, and the path leads nowhere.
      fs::path group = fs::path(root) / "sys/fs/cgroup" / std::string(controller);
      ReadGroup(group, limits);
      for (const fs::path& step : fs::path(fields[2]).relative_path())
        ReadGroup(group /= step, limits);
    }
  }
  return limits;
}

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
