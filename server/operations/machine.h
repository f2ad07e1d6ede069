// What the system lets this process use, and what it is using.
#pragma once

#include <cstdint>

#include "server/clock.h"

namespace sortie::server {

// The fewer of the cores in the affinity mask and any cgroup's quota, rounded up.
int UsableCores();
uint64_t UsableMemoryBytes();

// Each world has a connection, and the usual soft limit is below --max-worlds.
void RaiseFileLimit();

uint64_t ResidentBytes();
uint64_t PeakResidentBytes();
Clock::duration ProcessCpuTime();
Clock::duration ThreadCpuTime();

}  // namespace sortie::server
