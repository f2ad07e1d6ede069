// What Linux lets this process use, and what it is using.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/clock.h"

namespace sortie::server {

// The tightest of those on the process's cgroup and its ancestors, of version 1 or 2.
struct CgroupLimits {
  std::optional<double> cores;
  std::optional<uint64_t> memory_bytes;
};

// `root` is the directory that holds proc/ and sys/.
CgroupLimits ReadCgroupLimits(const std::string& root = "/");

// The fewer of the cores in the affinity mask and the cgroup's quota, rounded up.
int UsableCores();
uint64_t UsableMemoryBytes();

uint64_t ResidentBytes();
uint64_t PeakResidentBytes();
Clock::duration ProcessCpuTime();
Clock::duration ThreadCpuTime();

}  // namespace sortie::server
